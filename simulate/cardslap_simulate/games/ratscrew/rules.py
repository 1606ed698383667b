"""Ratscrew's rules as a config writes them, and the ways in which they can contradict each other."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from pydantic import Field

from cardslap_simulate.games.ratscrew.patterns import MAX_PATTERNS, Pattern, read_pattern
from cardslap_simulate.players.player import Player
from cardslap_simulate.players.reflex import Shifted
from cardslap_simulate.settings.cards import CARD_LIST, DECK, JOKER, MAX_CARDS, PACK, RANK, RANK_LIST, Card, read_card
from cardslap_simulate.settings.reading import (
    COMMON,
    LISTED,
    MS,
    Fault,
    Ms,
    Name,
    Settings,
    Switch,
    count,
    distinct_keys,
    find_name,
    keyword,
    number,
    unknown,
)
from cardslap_simulate.tables.setups import Setup, check
from cardslap_simulate.tables.unknowns import unknowns

ROTATE = "rotate"
PLAYER_SETTINGS = (
    "reflex", "miss", "shift_ms", "difficulty_miss", "difficulty_ms", "false_slap", "out_of_turn", "flip_ms",
    "own_card_ms", "cards", "slaps", "gamble", "slap_share", "age", "form_ms", "pace", "toll", "hands",
)  # fmt: skip

Cards = Annotated[tuple[str, ...], CARD_LIST]
Challenges = Annotated[dict[Annotated[str, RANK], Annotated[int, count(1, 20)]], distinct_keys(RANK)]


class Rules(Settings):
    """Egyptian Ratscrew."""

    _EMPTY_FORMS: ClassVar = {"slaps": "[]", "challenges": "{}"}

    packs: Annotated[int, count(1, 8)] = Field(1, description="52-card packs")
    jokers: Annotated[int, count(0, 16)] = Field(0, description="Jokers added to the packs, in all")
    deck: Annotated[tuple[str, ...], DECK] | None = Field(
        None, description="A custom deck in place of packs and jokers"
    )
    deal: Annotated[tuple[Cards, ...], LISTED] | None = Field(None, description="Fixed hands, top card first")
    first: Name | None = Field(None, description="Who lays first: a player's name, or rotate")
    direction: Annotated[str, keyword("clockwise", "counterclockwise")] = Field(
        "clockwise", description="Clockwise is the order in which the players are listed"
    )
    leftovers: Annotated[str, keyword("dealt", "pile")] = Field(
        "dealt", description="Cards that do not divide evenly are dealt, or start the pile"
    )
    challenges: Challenges = Field({"J": 1, "Q": 2, "K": 3, "A": 4}, description="Cards owed per rank")
    stoppers: Annotated[tuple[str, ...], RANK_LIST] = Field((), description="Ranks that cancel a challenge")
    short_payer: Annotated[str, keyword("next_continues", "challenger_collects")] = Field(
        "next_continues", description="The next player goes on paying, or the challenger takes the pile"
    )
    slaps: Annotated[tuple[Pattern, ...], LISTED, COMMON] = Field(
        default_factory=lambda: (read_pattern("double"), read_pattern("sandwich")),
        description="The patterns that can be slapped",
    )
    slap_last_card: Switch = Field(True, description="Whether a card that pays off a challenge can be slapped")
    window_ms: Annotated[float | None, MS] = Field(None, description="A later hand is too late")
    slap_in: Annotated[str, keyword("always", "never", "same_pile"), COMMON] = Field(
        "always", description="May a player with no cards slap? Same pile is until the next pile is taken"
    )
    strikes: Annotated[int | None, count(1, 10**6)] = Field(
        None, description="False slaps with no cards after which a player cannot slap in"
    )
    penalty_cards: Annotated[int, count(0, 10), COMMON] = Field(1, description="Cards paid for a mistake")
    penalty_to: Annotated[str, keyword("pile", "opponents", "layer")] = Field(
        "pile", description="Under the pile, to each opponent, or to whoever laid the last card"
    )
    lockout: Switch = Field(False, description="A false slap bars slapping until the next collection")
    burned_cards: Annotated[str, keyword("dead", "bottom")] = Field(
        "dead", description="Burned cards are dead, or the lowest counts as the pile's bottom card"
    )
    pickup: Annotated[str, keyword("in_order", "shuffled")] = Field(
        "in_order", description="Whether a pile is shuffled as it is taken"
    )
    ending: Annotated[str, keyword("last_holder", "last_turn", "all_cards")] = Field(
        "last_holder", description="The last one with cards wins at once, after one more card, or on taking them all"
    )
    time_limit_min: Annotated[float | None, number(0, 10**6, unit=" minutes"), COMMON] = Field(
        None, description="After this time, the player with most cards wins"
    )
    max_cards: Annotated[int, count(1, 10**7)] = Field(10**6, description="A longer game is unfinished")
    pickup_ms: Ms = Field(2000, description="Time that a collection takes")
    penalty_ms: Ms = Field(1500, description="Time that a mistake takes")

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


def first_player(setup: Setup[Rules]) -> str | None:
    """Who lays first, or None if that rotates."""
    first = setup.rules.first
    if first is None:
        return None if setup.rules.deal is None else setup.names[0]
    return None if first == ROTATE else find_name(first, setup.names)


def own_patterns(player: Player, rules: Rules) -> list[str]:
    """The names of the patterns that this player may slap."""
    names = rules.pattern_names
    allowed = names if player.slaps is None else [find_name(name, names) for name in player.slaps]
    return [name for name in names if name in allowed]


def seated(setup: Setup[Rules]) -> tuple[Player, ...]:
    """The players as they play: slap shares become reflexes with which each wins exactly that share."""
    shares = [player.slap_share for player in setup.players if player.slap_share is not None]
    if not shares:
        return setup.players
    players = []
    for player, share in zip(setup.players, shares, strict=True):
        if not share:
            players.append(player.model_copy(update={"slaps": ()}))
            continue
        scale = 600 * max(len(shares) * share / sum(shares), 1e-20) ** (-1 / 8)
        mean, square = scale * math.gamma(1 + 1 / 8), scale**2 * math.gamma(1 + 2 / 8)
        reflex = Shifted(dist="weibull", mean=round(mean, 6), sd=round(math.sqrt(square - mean**2), 6))
        flawless = dict.fromkeys(("miss", "difficulty_miss", "difficulty_ms"), 0)
        players.append(player.model_copy(update={"reflex": reflex, "slap_share": share / sum(shares), **flawless}))
    return tuple(players)


def rules_in_force(setup: Setup[Rules]) -> dict[str, Any]:
    return setup.rules.model_dump(mode="json") | {"first": first_player(setup) or ROTATE}


@check("deal", "deck", "packs", "jokers")
def _one_source_of_cards(setup: Setup[Rules]) -> Iterator[Fault]:
    rules = setup.rules
    replaced = {"deck": rules.deal and rules.deck, "packs": rules.packs != 1, "jokers": rules.jokers}
    for key, is_set in replaced.items():
        if is_set and (rules.deal or rules.deck):
            yield Fault(
                ("rules", key),
                f"cannot be used with {'deal' if rules.deal else 'deck'}, which lists every card",
            )


@check("deal", "deck", "packs", "jokers", "cards")
def _cards_go_round(setup: Setup[Rules]) -> Iterator[Fault]:
    rules, players = setup.rules, setup.players
    deck_size = len(rules.cards)
    fixed = {seat: player.cards for seat, player in enumerate(players) if player.cards is not None}
    left, others = deck_size - sum(fixed.values()), len(players) - len(fixed)
    where = ("players", max(fixed), "cards") if fixed else ("rules", "deck")
    if rules.deal is not None:
        if len(rules.deal) != len(players):
            yield Fault(("rules", "deal"), f"needs one hand for each of {len(players)} players, not {len(rules.deal)}")
        elif any(cards != len(rules.deal[seat]) for seat, cards in fixed.items()):
            yield Fault(where, "cannot be used with deal, which fixes every hand")
        if deck_size > MAX_CARDS:
            yield Fault(("rules", "deal"), f"{deck_size:,} cards are over the limit of {MAX_CARDS}")
    elif not others and left:
        yield Fault(
            where,
            f"everyone has cards, so they must add up to the deck's {deck_size}, not {deck_size - left}",
        )
    elif left < others:
        yield Fault(where, f"everyone needs a card, which takes {deck_size - left + others}; the deck has {deck_size}")


@check("first", "name")
def _first_is_a_player(setup: Setup[Rules]) -> Iterator[Fault]:
    first, known = setup.rules.first, [*setup.names, ROTATE]
    if first is not None and find_name(first, known) is None:
        yield Fault(("rules", "first"), unknown("player", first, known))


@check("stoppers", "challenges")
def _stoppers_do_not_challenge(setup: Setup[Rules]) -> Iterator[Fault]:
    for rank in setup.rules.stoppers:
        if rank in setup.rules.challenges:
            yield Fault(("rules", "stoppers"), f"{rank} is also a challenge rank, and cannot be both")


@check("slaps")
def _patterns_are_known(setup: Setup[Rules]) -> Iterator[Fault]:
    names = setup.rules.pattern_names
    if len(names) > MAX_PATTERNS:
        yield Fault(("rules", "slaps"), f"{len(names):,} patterns are over the limit of {MAX_PATTERNS}")
    for name, times in Counter(names).items():
        if times > 1:
            yield Fault(("rules", "slaps"), f"'{name}' is listed {times} times. Give each its own name")
    for seat, player in enumerate(setup.players):
        for name in player.slaps or ():
            if find_name(name, names) is None:
                yield Fault(("players", seat, "slaps"), f"not in rules.slaps: {unknown('pattern', name, names)}")


@check("false_slap", "out_of_turn")
def _one_mistake_at_most(setup: Setup[Rules]) -> Iterator[Fault]:
    for seat, player in enumerate(setup.players):
        if player.false_slap + player.out_of_turn > 1 + 1e-12:
            yield Fault(
                ("players", seat, "false_slap"),
                f"false_slap ({player.false_slap:g}) and out_of_turn ({player.out_of_turn:g}) add up to more than 1",
            )


@check("slap_share")
def _all_have_shares_or_none(setup: Setup[Rules]) -> Iterator[Fault]:
    if all(player.slap_share == 0 for player in setup.players):
        yield Fault(("players", 0, "slap_share"), "must be above 0 for someone. For no slapping, write slaps: []")
    if any(player.slap_share is not None for player in setup.players):
        for seat, player in enumerate(setup.players):
            if player.slap_share is None:
                yield Fault(("players", seat, "slap_share"), "is needed for all players or for none")


@check("slap_share")
def _shares_need_exact_players(setup: Setup[Rules]) -> Iterator[Fault]:
    if setup.players[0].slap_share is not None and (setup.is_typical or unknowns(setup, PLAYER_SETTINGS)):
        yield Fault(
            ("players", 0, "slap_share"),
            "goes with neither ranges nor uncertainty: typical. Note the slaps under played, as in "
            f"played: [{{games: 3, slaps: {{{setup.names[0]}: 25, ...}}}}]",
        )


CHECKS = (
    _one_source_of_cards,
    _cards_go_round,
    _first_is_a_player,
    _stoppers_do_not_challenge,
    _patterns_are_known,
    _one_mistake_at_most,
    _all_have_shares_or_none,
    _shares_need_exact_players,
)
