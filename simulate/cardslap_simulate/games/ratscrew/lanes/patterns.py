"""The built-in patterns as comparisons, which in lanes are quicker than the scalar kernel's tables."""

import itertools
from typing import Any

from cardslap_simulate.compiling.lanes.sets import union
from cardslap_simulate.games.ratscrew.lanes.state import SUIT_SHIFT
from cardslap_simulate.games.ratscrew.scalar.matching import RANK_CODES, runs
from cardslap_simulate.games.ratscrew.scalar.state import NO_CARD
from cardslap_simulate.settings.cards import JOKER

_KING_AND_QUEEN = 1 << RANK_CODES["K"] | 1 << RANK_CODES["Q"]


def rank_of(card: Any) -> Any:
    return card & 15


def shows(pattern: Any, recent: Any, bottom: Any) -> Any:
    top, second, third, fourth = ranks = [rank_of(recent >> 8 * depth) for depth in range(4)]
    match pattern.pattern:
        case "double":
            return top == second
        case "sandwich":
            return (top == third) & (top != second)
        case "hoagie":
            return top == fourth
        case "top_bottom":
            return top == bottom
        case "marriage" | "divorce":
            return 1 << top | 1 << (second if pattern.pattern == "marriage" else third) == _KING_AND_QUEEN
        case "tens" | "ten_sandwich":
            other, lowest = second if pattern.pattern == "tens" else third, 1 if pattern.ace else 2
            return (top + other == 10) & (top >= lowest) & (other >= lowest)
        case "run":
            return _is_run(pattern, ranks[: pattern.length])
        case "flush":
            suits = [recent >> 8 * depth + SUIT_SHIFT & 15 for depth in range(pattern.length)]
            return (suits[0] != NO_CARD) & ~union(suit != suits[0] for suit in suits[1:])
    return top == RANK_CODES[JOKER]


def _is_run(run: Any, ranks: list[Any]) -> Any:
    laid = union(1 << rank for rank in ranks)
    is_run = union(laid == wanted for wanted in sorted({sum(1 << rank for rank in case) for case in runs(run)}))
    if not run.any_order:
        # Of a run's cards, those in order take equal steps, where a step from K to A is 13 too short.
        for first, second in itertools.pairwise(upper - lower for upper, lower in itertools.pairwise(ranks)):
            is_run &= (first == second) | (first == second + 13) | (first == second - 13)
    return is_run
