"""The built-in patterns as comparisons, which in lanes are quicker than the scalar kernel's tables."""

import itertools
from typing import Any

from cardslap_simulate.compiling.lanes.sets import union
from cardslap_simulate.games.ratscrew.lanes.state import SUIT_SHIFT
from cardslap_simulate.games.ratscrew.scalar.matching import RANK_CODES, runs
from cardslap_simulate.games.ratscrew.scalar.state import NO_CARD
from cardslap_simulate.settings.cards import JOKER

KNOWN = (
    "double", "sandwich", "hoagie", "top_bottom", "marriage", "divorce", "tens", "ten_sandwich", "run", "flush", "joker"
)  # fmt: skip

_KING_AND_QUEEN = (1 << RANK_CODES["K"]) | (1 << RANK_CODES["Q"])


def rank_of(card: Any) -> Any:
    return card & 15


def shows(pattern: Any, recent: Any, bottom: Any) -> Any:
    cards = [recent >> (8 * depth) for depth in range(4)]  # from the top down
    ranks = [rank_of(card) for card in cards]
    top, second, third, fourth = ranks
    match pattern.pattern:
        case "double":
            return top == second
        case "sandwich":
            return (top == third) & (top != second)
        case "hoagie":
            return top == fourth
        case "top_bottom":
            return top == bottom
        case "marriage":
            return _are_king_and_queen(top, second)
        case "divorce":
            return _are_king_and_queen(top, third)
        case "tens":
            return _add_up_to_ten(pattern, top, second)
        case "ten_sandwich":
            return _add_up_to_ten(pattern, top, third)
        case "run":
            return _is_run(pattern, ranks[: pattern.length])
        case "flush":
            suits = [(card >> SUIT_SHIFT) & 15 for card in cards[: pattern.length]]
            return (suits[0] != NO_CARD) & ~union(suit != suits[0] for suit in suits[1:])
        case "joker":
            return top == RANK_CODES[JOKER]
    raise NotImplementedError(pattern.pattern)


def _are_king_and_queen(rank: Any, other: Any) -> Any:
    return ((1 << rank) | (1 << other)) == _KING_AND_QUEEN


def _add_up_to_ten(tens: Any, rank: Any, other: Any) -> Any:
    least = 1 if tens.ace else 2
    return (rank + other == 10) & (rank >= least) & (other >= least)


def _is_run(run: Any, ranks: list[Any]) -> Any:
    laid = union(1 << rank for rank in ranks)
    sets_of_ranks = {sum(1 << rank for rank in case) for case in runs(run)}
    is_run = union(laid == wanted for wanted in sorted(sets_of_ranks))
    if not run.any_order:
        # Of a run's cards, those in order take equal steps, where a step from K to A is 13 too short.
        steps = [upper - lower for upper, lower in itertools.pairwise(ranks)]
        for first, second in itertools.pairwise(steps):
            is_run &= (first == second) | (first == second + 13) | (first == second - 13)
    return is_run
