"""Ratuki's rules as a config writes them, and the ways in which they can contradict each other."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from cardslap_simulate.players.player import MAX_HAND
from cardslap_simulate.settings.reading import (
    COMMON,
    Fault,
    Ms,
    Reader,
    Settings,
    Switch,
    count,
    distinct_keys,
    folded,
    keyword,
    unknown,
)
from cardslap_simulate.tables.setups import Setup, check

MAX_SEATS, MAX_STACKS, MAX_DECK = 5, 8, 500
KINDS = ("1", "2", "3", "4", "5", "wild")
PLAYER_SETTINGS = (
    "reflex", "miss", "shift_ms", "reach_ms", "draw_ms", "junk_ms", "points_per_card", "bonus", "style",
    "wild_min", "patience", "age", "form_ms", "pace", "hand_size",
)  # fmt: skip

MAX_MISS = 0.99


def _read_kind(typed: object) -> str:
    if folded(typed) not in KINDS:
        raise ValueError(unknown("card", typed, KINDS))
    return folded(typed)


_KIND = Reader(_read_kind, {"enum": list(KINDS)})
Deck = Annotated[dict[Annotated[str, _KIND], Annotated[int, count(0, MAX_DECK)]], distinct_keys(_KIND)]


class Rules(Settings):
    """Ratuki."""

    deck: Annotated[Deck, COMMON] = Field(
        {"1": 7, "2": 8, "3": 8, "4": 7, "5": 3, "wild": 2},
        description="Each player's cards. The usual split is assumed, so count yours",
    )
    hand_size: Annotated[int, count(1, MAX_HAND), COMMON] = Field(3, description="Cards in each player's hand")
    stacks: Annotated[int | None, count(1, MAX_STACKS)] = Field(
        None, description="Most stacks on the table at once. Default: the number of players"
    )
    wild: Annotated[str, keyword("captures", "any_number"), COMMON] = Field(
        "captures", description="A wild takes any stack, or stands for the top card plus one"
    )
    junk: Annotated[str, keyword("shuffled", "in_order")] = Field(
        "shuffled", description="How the junk pile becomes the draw pile"
    )
    round_ends: Annotated[str, keyword("piles_empty", "all_cards")] = Field(
        "piles_empty", description="When someone's piles are empty, or their hand too"
    )
    hand_counts: Switch = Field(False, description="Whether cards in hand count against the score")
    floor_at_zero: Switch = Field(True, description="A negative round scores 0")
    target: Annotated[int, count(1, 10**9), COMMON] = Field(100, description="Points that end the game")
    rounds: Annotated[int | None, count(1, 10_000), COMMON] = Field(
        None, description="Rounds to play, in place of target"
    )
    ties: Annotated[str, keyword("draw", "play_on")] = Field("draw", description="Equal top scores at the end")
    max_rounds: Annotated[int, count(1, 10_000)] = Field(200, description="A longer game is unfinished")
    pickup_ms: Ms = Field(1500, description="Time to gather a stack")
    shuffle_ms: Ms = Field(45_000, description="Time to score, sort and shuffle, once per round")

    @property
    def deck_size(self) -> int:
        return sum(self.deck.values())


def stacks_allowed(setup: Setup[Rules]) -> int:
    return setup.rules.stacks or len(setup.players)


def rules_in_force(setup: Setup[Rules]) -> dict[str, Any]:
    return setup.rules.model_dump(mode="json") | {"stacks": stacks_allowed(setup)}


@check("deck", "hand_size")
def _deck_can_be_played(setup: Setup[Rules]) -> Iterator[Fault]:
    rules, where = setup.rules, ("rules", "deck")
    if rules.deck_size > MAX_DECK:
        yield Fault(where, f"{rules.deck_size:,} cards are over the limit of {MAX_DECK}")
    if rules.deck_size <= rules.hand_size:
        yield Fault(where, f"needs more cards than hand_size ({rules.hand_size}), and has {rules.deck_size}")
    for seat, player in enumerate(setup.players):
        if rules.deck_size <= (player.hand_size or 0):
            yield Fault(("players", seat, "hand_size"), f"must be less than the deck's {rules.deck_size} cards")
    if not (rules.deck.get("1") or rules.deck.get("wild")):
        yield Fault(where, "has no card that opens a stack. It needs a 1 or a wild")


@check("rounds", "max_rounds")
def _rounds_fit(setup: Setup[Rules]) -> Iterator[Fault]:
    rules = setup.rules
    if rules.rounds and rules.rounds > rules.max_rounds:
        yield Fault(("rules", "rounds"), f"{rules.rounds:,} is more than max_rounds ({rules.max_rounds:,})")


@check("miss")
def _everyone_sees_something(setup: Setup[Rules]) -> Iterator[Fault]:
    for seat, player in enumerate(setup.players):
        if player.miss > MAX_MISS:
            yield Fault(("players", seat, "miss"), f"is at most {MAX_MISS} in Ratuki, or nothing is ever played")


CHECKS = (_deck_can_be_played, _rounds_fit, _everyone_sees_something)
