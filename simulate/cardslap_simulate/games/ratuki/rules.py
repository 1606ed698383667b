"""Ratuki's rules as a config writes them, and the ways in which they can contradict each other."""

from collections.abc import Iterator
from typing import Annotated

from cardslap_simulate.players.player import MAX_HAND
from cardslap_simulate.players.tactics import RATUKI_CARDS, read_ratuki_card
from cardslap_simulate.settings.declaring import Settings, setting
from cardslap_simulate.settings.messages import predicate
from cardslap_simulate.settings.readers import Ms, Reader, Switch, count, distinct_keys, duration, keyword
from cardslap_simulate.settings.reading import Fault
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

MAX_SEATS, MAX_STACKS, MAX_DECK = 5, 8, 500
KINDS = RATUKI_CARDS
MAX_MISS = 0.99

_KIND = Reader(read_ratuki_card, {"enum": list(KINDS)})
Deck = Annotated[dict[Annotated[str, _KIND], Annotated[int, count(0, MAX_DECK)]], distinct_keys(_KIND)]


class Rules(Settings):
    """Ratuki."""

    deck: Deck = setting(
        {"1": 7, "2": 8, "3": 8, "4": 7, "5": 3, "wild": 2},
        "Each player's cards. The usual split is assumed, so count yours",
        label="the deck",
        is_common=True,
        test_values=[
            {1: 6},
            {"wild": 6},
            {1: 1, 2: 9, 5: 4},
            {1: 12, 2: 12, 3: 12, 4: 12, 5: 8, "wild": 8},
            {1: 100, 2: 100, 3: 100, 4: 100, 5: 60, "wild": 40},
        ],
    )
    hand_size: Annotated[int, count(1, MAX_HAND)] = setting(
        3, "Cards in each player's hand", is_common=True, test_values=[1, 2, MAX_HAND]
    )
    stacks: Annotated[int | None, count(1, MAX_STACKS)] = setting(
        None,
        "Most stacks on the table at once. Default: the number of players",
        label="most stacks",
        off=None,
        test_values=[1, 5, MAX_STACKS],
    )
    wild: Annotated[str, keyword("captures", "any_number")] = setting(
        "captures",
        "A wild takes any stack, or stands for the top card plus one",
        label="what a wild does",
        is_common=True,
        test_values=["any_number"],
    )
    junk: Annotated[str, keyword("shuffled", "in_order")] = setting(
        "shuffled", "How the junk pile becomes the draw pile", label="the junk pile", test_values=["in_order"]
    )
    round_ends: Annotated[str, keyword("piles_empty", "all_cards")] = setting(
        "piles_empty",
        "When someone's piles are empty, or their hand too",
        label="when a round ends",
        test_values=["all_cards"],
    )
    hand_counts: Switch = setting(
        False, "Whether cards in hand count against the score", label="cards in hand count", test_values=[True]
    )
    floor_at_zero: Switch = setting(True, "A negative round scores 0", label="no score below 0", test_values=[False])
    target: Annotated[int, count(1, 10**9)] = setting(
        100, "Points that end the game", label="target score", is_common=True, test_values=[1, 30]
    )
    rounds: Annotated[int | None, count(1, 10_000)] = setting(
        None, "Rounds to play, in place of a target", is_common=True, off=None, test_values=[1, 2]
    )
    ties: Annotated[str, keyword("draw", "play_on")] = setting(
        "draw", "Equal top scores at the end", test_values=["play_on"]
    )
    time_limit_min: Annotated[float | None, duration()] = setting(
        None,
        "After this time the round is scored as it stands, and the highest total wins",
        label="time limit",
        off=None,
        is_common=True,
        test_values=[0, 0.5, 3],
    )
    catch_up: Switch = catch_up_rule("Whoever takes a stack takes a token. Once everyone has one, each puts one back")
    big_pile: BigPile = big_pile_rule("stack")
    max_tokens: MaxTokens = max_tokens_rule()
    token_ms: Ms = token_ms_rule(600)
    max_rounds: Annotated[int, count(1, 10_000)] = setting(
        200, "A longer game is unfinished", label="most rounds", test_values=[1, 2]
    )
    pickup_ms: Ms = setting(1500, "Time to gather a stack", label="time to pick up", test_values=[0, 60_000])
    shuffle_ms: Ms = setting(
        45_000, "Time to score, sort and shuffle, once per round", label="time between rounds", test_values=[0, 10**6]
    )
    slowdown: Slowdown = slowdown_rule()

    @property
    def deck_size(self) -> int:
        return sum(self.deck.values())


def stacks_allowed(setup: Setup[Rules]) -> int:
    return setup.rules.stacks or len(setup.players)


@constraint("deck", "hand_size")
def _deck_can_be_played(setup: Setup[Rules]) -> Iterator[Fault]:
    rules, where = setup.rules, ("rules", "deck")
    if rules.deck_size > MAX_DECK:
        yield Fault(where, f"{rules.deck_size:,} cards are over the limit of {MAX_DECK}")
    if rules.deck_size <= rules.hand_size:
        yield Fault(where, predicate(f"needs more cards than a hand of {rules.hand_size}, and has {rules.deck_size}"))
    for seat, player in enumerate(setup.players):
        if rules.deck_size <= (player.hand_size or 0):
            yield Fault(
                ("players", seat, "hand_size"), predicate(f"must be less than the deck's {rules.deck_size} cards")
            )
    if not (rules.deck.get("1") or rules.deck.get("wild")):
        yield Fault(where, predicate("has no card that opens a stack. It needs a 1 or a wild"))


@constraint("rounds", "max_rounds")
def _rounds_fit(setup: Setup[Rules]) -> Iterator[Fault]:
    rules = setup.rules
    if rules.rounds and rules.rounds > rules.max_rounds:
        yield Fault(
            ("rules", "rounds"),
            f"{rules.rounds:,} is more than the most rounds ({rules.max_rounds:,})",
        )


@constraint("miss")
def _everyone_sees_something(setup: Setup[Rules]) -> Iterator[Fault]:
    for seat, player in enumerate(setup.players):
        if player.miss > MAX_MISS:
            yield Fault(
                ("players", seat, "miss"), predicate(f"is at most {MAX_MISS} in Ratuki, or nothing is ever played")
            )


CHECKS = (_deck_can_be_played, _rounds_fit, _everyone_sees_something, tokens_are_within_the_limit)
