"""A slap game's rules as a config writes them."""

from collections import Counter
from typing import Annotated

from cardslap_simulate.games.slap.deck import DECK, KINDS, USUAL_DECK
from cardslap_simulate.games.slap.spelling import Card, card_of, key_of, kinds_of, parts_of
from cardslap_simulate.games.slap.triggers import Sum, Trigger, is_built_in, read_trigger
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.cards import MAX_CARDS
from cardslap_simulate.settings.declaring import Settings, setting
from cardslap_simulate.settings.readers import LISTED, Ms, Switch, count, keyword
from cardslap_simulate.slapping.rules import (
    MaxCards,
    TimeLimit,
    hand_sizes,
    max_cards_rule,
    penalty_ms_rule,
    pickup_ms_rule,
    time_limit_rule,
)
from cardslap_simulate.slapping.shares import with_slap_shares
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.slowdown import Slowdown, slowdown_rule
from cardslap_simulate.tables.tokens import (
    BigPile,
    MaxTokens,
    big_pile_rule,
    catch_up_rule,
    max_tokens_rule,
    token_ms_rule,
)


class Rules(Settings):
    """A slap game of your own. With none of these, it is Snap on one pile."""

    deck: Annotated[dict[str, int], DECK] = setting(
        USUAL_DECK,
        "How many there are of each card: as counts, a list with repeats, or a CSV file",
        label="the deck",
        test_values=[
            {"A": 6, "2 A": 3, "3 a": 2, "2": 5, "4 K": 2, "K": 3, "タコ": 2, "joker": 0},
            {"A + K": 4, "2 A + -1 K + 2": 3, "-1 A": 3, "3 K + 2 K": 2, "2": 4, "K": 3, "2 A": 4},
        ],
    )
    hand: Annotated[int | None, count(1, MAX_CARDS)] = setting(
        None, "Cards for each player, with the rest set aside", label="cards each", off=None, test_values=[1, 6]
    )
    piles: Annotated[str, keyword("one", "own")] = setting(
        "one", "All lay on one pile, or each on their own", is_common=True, test_values=["own"]
    )
    chant: Annotated[tuple[str, ...], KINDS] = setting(
        (),
        "Kinds that are called round and round, one with each card",
        label="the chant",
        test_values=[["A", "2", "K"], ["2"]],
    )
    slaps: Annotated[tuple[Trigger, ...], LISTED] = setting(
        (read_trigger("pair"),),
        "What starts a race",
        label="what to slap",
        is_common=True,
        test_values=[
            ["sandwich", {"pattern": "pair", "difficulty": 1, "action_ms": 300}],
            ["chant", "pair"],
            [{"name": "royal", "cards": ["K", "A"], "action_ms": 700}, "pair"],
            [{"name": "two", "sum": 2}, {"pattern": "pair", "difficulty": 3}],
            [{"name": "three", "sum": 3, "difficulty": 0}],
        ],
    )
    aim: Annotated[str, keyword("collect", "shed")] = setting(
        "collect",
        "Collect: the first hand takes the cards, and wants them. Shed: the slowest takes them, and does not",
        label="the aim",
        is_common=True,
        test_values=["shed"],
    )
    racers: Annotated[str, keyword("all", "pair")] = setting(
        "all",
        "Everyone races for a pair, or only the owners of those piles",
        label="who races",
        off="all",
        test_values=["pair"],
    )
    stake: Annotated[str, keyword("all", "pair")] = setting(
        "all",
        "A pair wins all the piles, or only the paired ones",
        label="the piles at stake",
        off="all",
        test_values=["pair"],
    )
    penalty: Annotated[str, keyword("burn", "pay")] = setting(
        "burn",
        "When collecting, a false slap costs one card to the pot, or one to each other player",
        label="the penalty",
        off="burn",
        test_values=["pay"],
    )
    slap_in: Switch = setting(
        False,
        "When collecting, may a player with no cards slap?",
        label="slapping back in",
        off=False,
        test_values=[True],
    )
    turn_over: Switch = setting(
        False,
        "Someone with nothing to lay turns their own pile over",
        label="turning a pile over",
        off=False,
        test_values=[True],
    )
    ending: Annotated[str, keyword("last_holder", "last_two")] = setting(
        "last_holder",
        "When collecting, play until one is left, or until one of the last two takes cards",
        label="the ending",
        off="last_holder",
        test_values=["last_two"],
    )
    last_slap: Switch = setting(
        False,
        "When shedding, you must also be first in a race once your cards are gone",
        label="a last slap to win",
        off=False,
        test_values=[True],
    )
    time_limit_min: TimeLimit = time_limit_rule("After this time, whoever is ahead wins")
    catch_up: Switch = catch_up_rule("Whoever does well in a race takes a token. Once all have one, each puts one back")
    big_pile: BigPile = big_pile_rule("pile")
    max_tokens: MaxTokens = max_tokens_rule()
    token_ms: Ms = token_ms_rule(200)
    max_cards: MaxCards = max_cards_rule()
    pickup_ms: Ms = pickup_ms_rule()
    penalty_ms: Ms = penalty_ms_rule()
    slowdown: Slowdown = slowdown_rule()

    @property
    def cards(self) -> list[Card]:
        """The whole deck, with each kind as its key. The order in which it was typed makes no difference."""
        return sorted(card_of(spelling) for spelling, copies in self.deck.items() for _ in range(copies))

    @property
    def deck_size(self) -> int:
        return sum(self.deck.values())

    @property
    def kinds(self) -> dict[str, str]:
        """Each kind as it was first typed, by its key. One of which the deck has 0 is among them."""
        found: dict[str, str] = {}
        for spelling in self.deck:
            for kind, _ in parts_of(spelling):
                found.setdefault(key_of(kind), kind)
        return found

    @property
    def copies_of_kinds(self) -> Counter[str]:
        """How many cards are of each, by its key."""
        return Counter(kind for card in self.cards for kind in kinds_of(card))

    @property
    def has_sums(self) -> bool:
        return any(isinstance(trigger, Sum) for trigger in self.slaps)

    @property
    def sheds(self) -> bool:
        return self.aim == "shed"

    @property
    def has_own_piles(self) -> bool:
        return self.piles == "own"

    def has_trigger(self, pattern: str) -> bool:
        return any(is_built_in(trigger, pattern) for trigger in self.slaps)


def starting_hands(setup: Setup[Rules], first: int = 0) -> list[int]:
    """By seat, when the seat `first` lays first."""
    rules, fixed = setup.rules, [player.cards for player in setup.players]
    sizes = hand_sizes(fixed, rules.deck_size, first, deals_leftovers=rules.hand is None)
    return [own or min(size, rules.hand or size) for own, size in zip(fixed, sizes, strict=True)]


def dealt_hand(setup: Setup[Rules]) -> int | None:
    """`hand`, or the even share that is dealt in its place."""
    shares = (size for size, player in zip(starting_hands(setup), setup.players, strict=True) if player.cards is None)
    return setup.rules.hand and next(shares, setup.rules.hand)


def seated(setup: Setup[Rules]) -> tuple[Player, ...]:
    return with_slap_shares(setup.players, never_slaps={"miss": 1})
