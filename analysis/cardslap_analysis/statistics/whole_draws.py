"""What can be said of a draw only once it has all its games: how far apart its players are."""

from collections.abc import Mapping

import numpy as np

from cardslap_analysis.statistics.histogram import Ints


def wins_by_half(halves: Mapping[str, Ints]) -> Ints:
    """By player, draw and half."""
    return np.array([sums for name, sums in halves.items() if name.startswith("win_rate.")])


def wins_by_rank(halves: Mapping[str, Ints]) -> Ints:
    """By rank from the best down, draw and half. The other half gives the ranks, or luck would pass for skill."""
    wins = wins_by_half(halves)
    return np.take_along_axis(wins, np.argsort(-wins[..., ::-1], axis=0, kind="stable"), axis=0)


def of_whole_draws(halves: Mapping[str, Ints]) -> dict[str, Ints]:
    """More quantities, each by draw and half.

    Luck makes `gap`, between the best and worst player, too large. `cautious_gap` is too small, since it picks the two
    in the other half.
    """
    wins = wins_by_half(halves)
    other_half = wins[..., ::-1]
    best = np.take_along_axis(wins, other_half.argmax(axis=0, keepdims=True), axis=0)[0]
    worst = np.take_along_axis(wins, other_half.argmin(axis=0, keepdims=True), axis=0)[0]
    gap = np.ptp(wins.sum(axis=2), axis=0)
    return {
        "gap": np.stack([gap, np.zeros_like(gap)], axis=1),
        "cautious_gap": best - worst,
        "best_win_rate": best,
        "skill": len(wins) * best - halves["games"],  # for each game, this is the number of rivals times `skill`
    }
