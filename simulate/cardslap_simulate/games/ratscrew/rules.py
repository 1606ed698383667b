"""Ratscrew's rules as a config writes them, and the ways in which they can contradict each other."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from cardslap_simulate.games.ratscrew.patterns import TEST_PATTERNS, Pattern, read_pattern
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.cards import CARD_LIST, DECK, JOKER, MAX_CARDS, PACK, RANK, RANK_LIST, Card, read_card
from cardslap_simulate.settings.declaring import Settings, setting
from cardslap_simulate.settings.messages import Message, named, predicate
from cardslap_simulate.settings.readers import LISTED, MS, Ms, Name, Switch, count, distinct_keys, keyword
from cardslap_simulate.settings.reading import Fault, find_name, unknown
from cardslap_simulate.slapping.rules import (
    MaxCards,
    TimeLimit,
    faults_of_pattern_names,
    faults_of_the_deal,
    hand_sizes,
    max_cards_rule,
    penalty_ms_rule,
    pickup_ms_rule,
    time_limit_rule,
)
from cardslap_simulate.slapping.shares import share_checks, with_slap_shares
from cardslap_simulate.tables.setups import Setup, constraint
from cardslap_simulate.tables.slowdown import Slowdown, slowdown_rule
from cardslap_simulate.tables.tokens import (
    BigPile,
    MaxTokens,
    big_pile_rule,
    catch_up_rule,
    max_tokens_rule,
    token_ms_rule,
    tokens_are_within_the_limit,
)

ROTATE = "rotate"

Cards = Annotated[tuple[str, ...], CARD_LIST]
Challenges = Annotated[dict[Annotated[str, RANK], Annotated[int, count(1, 20)]], distinct_keys(RANK)]


class Rules(Settings):
    """Egyptian Ratscrew."""

    packs: Annotated[int, count(1, 8)] = setting(1, "52-card packs", test_values=[2, 8])
    jokers: Annotated[int, count(0, 16)] = setting(0, "Jokers added to the packs, in all", test_values=[3, 16])
    deck: Annotated[tuple[str, ...], DECK] | None = setting(
        None,
        "A custom deck in place of packs and jokers",
        label="the deck",
        off=None,
        test_values=["2H 2S 3H 3S 4 4 5H 6H 9 10H 10 JS QH KH A joker - -"],
    )
    deal: Annotated[tuple[Cards, ...], LISTED] | None = setting(
        None,
        "Fixed hands, top card first",
        label="the fixed hands",
        off=None,
        test_values=[["2 J 3H 5 K 5", "3H 2 Q 10 -"]],
    )
    first: Name | None = setting(
        None, "Who lays first: a player's name, or rotate", label="who lays first", test_values=[ROTATE, "P2"]
    )
    direction: Annotated[str, keyword("clockwise", "counterclockwise")] = setting(
        "clockwise",
        "Clockwise is the order in which the players are listed",
        label="direction of play",
        test_values=["counterclockwise"],
    )
    leftovers: Annotated[str, keyword("dealt", "pile")] = setting(
        "dealt",
        "Cards that do not divide evenly are dealt, or start the pile",
        label="leftover cards",
        test_values=["pile"],
    )
    challenges: Challenges = setting(
        {"J": 1, "Q": 2, "K": 3, "A": 4},
        "Cards owed per rank",
        empty_form="{}",
        test_values=[{}, {"J": 2, "2": 1, "joker": 3}],
    )
    stoppers: Annotated[tuple[str, ...], RANK_LIST] = setting(
        (), "Ranks that cancel a challenge", label="cards that stop a challenge", test_values=[["10"], ["5", "6"]]
    )
    short_payer: Annotated[str, keyword("next_continues", "challenger_collects")] = setting(
        "next_continues",
        "The next player goes on paying, or the challenger takes the pile",
        label="a payer who runs out",
        test_values=["challenger_collects"],
    )
    slaps: Annotated[tuple[Pattern, ...], LISTED] = setting(
        (read_pattern("double"), read_pattern("sandwich")),
        "The patterns that can be slapped",
        label="slap patterns",
        empty_form="[]",
        is_common=True,
        test_values=TEST_PATTERNS,
    )
    slap_last_card: Switch = setting(
        True,
        "Whether a card that pays off a challenge can be slapped",
        label="slapping the last card paid",
        off=True,
        test_values=[False],
    )
    window_ms: Annotated[float | None, MS] = setting(
        None, "A later hand is too late", label="time to slap", off=None, test_values=[505, 560]
    )
    slap_in: Annotated[str, keyword("always", "never", "same_pile")] = setting(
        "always",
        "May a player with no cards slap? Same pile is until the next pile is taken",
        label="slapping back in",
        is_common=True,
        test_values=["never", "same_pile"],
    )
    strikes: Annotated[int | None, count(1, 10**6)] = setting(
        None, "False slaps with no cards after which a player cannot slap in", off=None, test_values=[1, 2]
    )
    max_slap_ins: Annotated[int | None, count(1, 10**6)] = setting(
        None,
        "How often in a game one player may slap back in",
        label="most slaps back in",
        off=None,
        test_values=[1, 3],
    )
    penalty_cards: Annotated[int, count(0, 10)] = setting(
        1, "Cards paid for a mistake", is_common=True, test_values=[0, 2, 10]
    )
    penalty_to: Annotated[str, keyword("pile", "opponents", "layer")] = setting(
        "pile",
        "Under the pile, to each opponent, or to whoever laid the last card",
        label="where penalties go",
        off="pile",
        test_values=["opponents", "layer"],
    )
    false_slap_pile: Annotated[str, keyword("stays", "given")] = setting(
        "stays",
        "After a false slap the pile stays, or is given to whoever laid the last card",
        label="the pile after a false slap",
        off="stays",
        test_values=["given"],
    )
    lockout: Switch = setting(
        False, "A false slap bars slapping until the next collection", off=False, test_values=[True]
    )
    burned_cards: Annotated[str, keyword("dead", "bottom")] = setting(
        "dead", "Burned cards are dead, or the lowest counts as the pile's bottom card", test_values=["bottom"]
    )
    pickup: Annotated[str, keyword("in_order", "shuffled")] = setting(
        "in_order",
        "Whether a pile is shuffled as it is taken",
        label="how piles are picked up",
        off="in_order",
        test_values=["shuffled"],
    )
    leads: Annotated[str, keyword("collector", "next")] = setting(
        "collector",
        "Whoever took the pile starts the new one, or the next player does",
        label="who starts a new pile",
        off="collector",
        test_values=["next"],
    )
    ending: Annotated[str, keyword("last_holder", "last_turn", "all_cards")] = setting(
        "last_holder",
        "The last one with cards wins at once, after one more card, or on taking them all",
        label="the ending",
        test_values=["last_turn", "all_cards"],
    )
    time_limit_min: TimeLimit = time_limit_rule("After this time, the player with most cards wins")
    catch_up: Switch = catch_up_rule("Whoever wins a slap takes a token. Once everyone has one, each puts one back")
    big_pile: BigPile = big_pile_rule("pile")
    max_tokens: MaxTokens = max_tokens_rule()
    token_ms: Ms = token_ms_rule(200)
    max_cards: MaxCards = max_cards_rule()
    pickup_ms: Ms = pickup_ms_rule()
    penalty_ms: Ms = penalty_ms_rule()
    slowdown: Slowdown = slowdown_rule()

    @property
    def cards(self) -> list[Card]:
        """The whole deck, before any shuffle."""
        if self.deal is not None:
            return [read_card(card) for hand in self.deal for card in hand]
        if self.deck is not None:
            return [read_card(card) for card in self.deck]
        return list(PACK) * self.packs + [Card(JOKER)] * self.jokers

    @property
    def pattern_names(self) -> list[str]:
        return [pattern.name for pattern in self.slaps]


def is_ratscrew(setup: Setup[Rules]) -> bool:
    """Slapjack, say, is not."""
    return setup.rules.deck is None and setup.rules.challenges == Rules().challenges


def first_player(setup: Setup[Rules]) -> str | None:
    """Who lays first, or None if that rotates."""
    rules = setup.rules
    if rules.first is None and rules.deal is not None:
        return setup.names[0]
    if rules.first in (None, ROTATE):
        return None
    return find_name(rules.first, setup.names)


def own_patterns(player: Player, rules: Rules) -> list[str]:
    """The names of the patterns that this player may slap."""
    names = rules.pattern_names
    if player.slaps is None:
        return names
    allowed = [find_name(name, names) for name in player.slaps]
    return [name for name in names if name in allowed]


def anyone_gives_up(setup: Setup[Rules]) -> bool:
    return any(player.gives_up_min is not None for player in setup.players)


def seated(setup: Setup[Rules]) -> tuple[Player, ...]:
    return with_slap_shares(setup.players, never_slaps={"slaps": ()})


@constraint("deal", "deck", "packs", "jokers")
def _one_source_of_cards(setup: Setup[Rules]) -> Iterator[Fault]:
    rules = setup.rules
    if not (rules.deal or rules.deck):
        return
    message = predicate(
        f"cannot be used with {'a fixed deal' if rules.deal else 'a deck of your own'}, which lists every card"
    )
    if rules.deal and rules.deck:
        yield Fault(("rules", "deck"), message)
    if rules.packs != 1:
        yield Fault(("rules", "packs"), message)
    if rules.jokers:
        yield Fault(("rules", "jokers"), message)


@constraint("deal", "deck", "packs", "jokers", "cards")
def _cards_go_round(setup: Setup[Rules]) -> Iterator[Fault]:
    rules, players = setup.rules, setup.players
    deck_size = len(rules.cards)
    fixed = {seat: player.cards for seat, player in enumerate(players) if player.cards is not None}
    if rules.deal is not None:
        if len(rules.deal) != len(players):
            yield Fault(
                ("rules", "deal"),
                predicate(f"needs one hand for each of {len(players)} players, not {len(rules.deal)}"),
            )
        elif any(cards != len(rules.deal[seat]) for seat, cards in fixed.items()):
            yield Fault(
                ("players", max(fixed), "cards"), predicate("cannot be used with a fixed deal, which fixes every hand")
            )
        if deck_size > MAX_CARDS:
            yield Fault(("rules", "deal"), f"{deck_size:,} cards are over the limit of {MAX_CARDS}")
    else:
        yield from faults_of_the_deal(players, deck_size, deals_all=True)


@constraint("first", "name")
def _first_is_a_player(setup: Setup[Rules]) -> Iterator[Fault]:
    first, known = setup.rules.first, [*setup.names, ROTATE]
    if first is not None and find_name(first, known) is None:
        yield Fault(("rules", "first"), unknown("player", first, known))


@constraint("stoppers", "challenges")
def _stoppers_do_not_challenge(setup: Setup[Rules]) -> Iterator[Fault]:
    for rank in setup.rules.stoppers:
        if rank in setup.rules.challenges:
            yield Fault(("rules", "stoppers"), f"{rank} is also a challenge rank, and cannot be both")


@constraint("slaps")
def _patterns_are_known(setup: Setup[Rules]) -> Iterator[Fault]:
    names = setup.rules.pattern_names
    yield from faults_of_pattern_names(names)
    for seat, player in enumerate(setup.players):
        for name in player.slaps or ():
            if find_name(name, names) is None:
                which = unknown("pattern", name, names, are_keywords=True)
                message = predicate("names a pattern that is not one that the table slaps: ", which)
                yield Fault(("players", seat, "slaps"), message)


@constraint("false_slap", "out_of_turn")
def _one_mistake_at_most(setup: Setup[Rules]) -> Iterator[Fault]:
    for seat, player in enumerate(setup.players):
        if player.false_slap + player.out_of_turn > 1 + 1e-12:
            message = Message(
                named(f"players.{player.name}.false_slap"),
                f" ({player.false_slap:g}) and ",
                named(f"players.{player.name}.out_of_turn"),
                f" ({player.out_of_turn:g}) add up to more than 1",
            )
            yield Fault(("players", seat, "false_slap"), message)


@constraint("gamble")
def _gambles_wait_for_ranks(setup: Setup[Rules]) -> Iterator[Fault]:
    for seat, player in enumerate(setup.players):
        try:
            RANK_LIST.read(player.gamble.after or () if player.gamble else ())
        except ValueError as error:
            yield Fault(("players", seat, "gamble", "after"), str(error))


@constraint("holds", "deal", "deck", "packs", "jokers", "cards", "leftovers", "first", "direction", "name")
def _sure_cards_can_be_dealt(setup: Setup[Rules]) -> Iterator[Fault]:
    rules = setup.rules
    if not any(player.holds for player in setup.players) or any(_cards_go_round.faults(setup)):
        return
    in_deck, asked_for = _by_card_and_rank(rules.cards), Counter[Card]()
    for seat, player in enumerate(setup.players):
        if not player.holds:
            continue
        where, hand = ("players", seat, "holds"), _smallest_hand(setup, seat)
        own = _by_card_and_rank([read_card(card) for card in player.holds])
        asked_for += own
        if rules.deal:
            yield Fault(where, predicate("cannot be used with a fixed deal, which fixes every hand"))
        elif len(player.holds) > hand:
            yield Fault(where, f"{len(player.holds)} cards are more than the {hand} that {player.name} is dealt")
        elif short := [card for card in own if asked_for[card] > in_deck[card]]:
            card = short[0]
            yield Fault(where, f"the hands would need {asked_for[card]} × {card}, and the deck has {in_deck[card]}")


def _by_card_and_rank(cards: list[Card]) -> Counter[Card]:
    """A card with a suit counts as itself, and as one of its rank."""
    return Counter([*(card for card in cards if card.suit), *(Card(card.rank) for card in cards)])


def _smallest_hand(setup: Setup[Rules], seat: int) -> int:
    """Over all who may lay first."""
    rules = setup.rules
    order = list(range(len(setup.players)))[:: 1 if rules.direction == "clockwise" else -1]
    fixed, first = [setup.players[one].cards for one in order], first_player(setup)
    starts = [place for place, one in enumerate(order) if first in (None, setup.names[one])]
    deals = (hand_sizes(fixed, len(rules.cards), start, rules.leftovers == "dealt") for start in starts)
    return min(sizes[order.index(seat)] for sizes in deals)


CHECKS = (
    _one_source_of_cards,
    _cards_go_round,
    _first_is_a_player,
    _stoppers_do_not_challenge,
    _patterns_are_known,
    _one_mistake_at_most,
    _gambles_wait_for_ranks,
    _sure_cards_can_be_dealt,
    tokens_are_within_the_limit,
    *share_checks("ratscrew"),
)
