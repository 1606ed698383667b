"""95% intervals. docs/statistics.md gives the methods and their measured coverage."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special, stats

from cardslap_analysis.histogram import Floats, Histogram
from cardslap_analysis.metrics import Estimate

FEWEST_GAMES = 30  # with fewer, intervals for skewed means cover too little
_Z = 1.959963984540054


def _tidy(number: float) -> float:
    """Drops the last digits, in which scipy's results differ between processors."""
    return float(f"{number:.9g}")


@functools.lru_cache(maxsize=1024)
def _student(degrees: int) -> float:
    return _tidy(special.stdtrit(degrees, 0.975))


def for_mean(mean: float, variance: float, games: int, is_count: bool) -> Estimate:
    """Student's interval. A count's leaves room for an event so rare that it has hardly been seen, as Wilson's does."""
    half = max(_student(games - 1) * math.sqrt(variance / games), _Z * _Z / games if is_count else 0)
    return Estimate(mean, mean - half, mean + half)


def for_rate(hits: int, games: int) -> Estimate:
    """Wilson's interval."""
    middle = (hits + _Z * _Z / 2) / (games + _Z * _Z)
    half = _Z * math.sqrt(hits * (games - hits) / games + _Z * _Z / 4) / (games + _Z * _Z)
    return Estimate(hits / games, middle - half if hits else 0.0, middle + half if hits < games else 1.0)


@functools.lru_cache(maxsize=1024)
def _bounding_ranks(games: int, level: float) -> tuple[int, int]:
    low, high = stats.binom.ppf([0.025, 0.975], games, level)
    return int(low), int(high) + 1


def for_quantile(histogram: Histogram, level: float, per: int) -> Estimate:
    """Between two order statistics, each rounded outward to the edge of its bin."""
    games = histogram.total
    first, last = _bounding_ranks(games, level)
    lows, highs = histogram.ranked([first, -(-round(level * 100) * games // 100), last])
    value = int(lows[1] + highs[1]) / 2 / per
    return Estimate(value) if first < 1 or last > games else Estimate(value, int(lows[0]) / per, int(highs[2]) / per)


@functools.cache
def _tukey(players: int) -> float:
    return round(float(stats.studentized_range.ppf(0.95, players, np.inf)) / math.sqrt(2), 4)


def for_range(wins: Sequence[int], games: int) -> Estimate:
    """The highest win rate less the lowest, from bounds that hold for all pairs of players at once."""
    value = (max(wins) - min(wins)) / games
    if games < FEWEST_GAMES:
        return Estimate(value)
    low = high = 0.0
    for fewer, more in itertools.combinations(sorted(wins), 2):
        gap = more - fewer
        half = _tukey(len(wins)) * math.sqrt(more + fewer - gap * gap / games + 1)  # + 1: never of no width
        low, high = max(low, gap - half), max(high, gap + half)
    return Estimate(value, low / games, min(high / games, 1.0))


class Batched(NamedTuple):
    """A figure, with what each batch of games adds to its error.

    Scenarios share a seed, so game i is correlated with game i of another. It is in the same batch in
    both, and so a difference taken batch by batch has the right error, whatever the correlation.
    """

    value: float
    errors: Floats
    games: int
    batches: int
    floor: float  # variance added to a difference of rates or counts, for events too rare to have been seen

    def __sub__(self, other: "Batched") -> "Batched":
        return Batched(
            self.value - other.value,
            self.errors - other.errors,
            min(self.games, other.games),
            min(self.batches, other.batches),
            self.floor + other.floor,
        )

    def estimate(self) -> Estimate:
        if self.games < FEWEST_GAMES:
            return Estimate(self.value)
        variance = math.fsum((self.errors * self.errors).tolist()) * self.batches / (self.batches - 1)
        half = _student(self.batches - 1) * math.sqrt(variance + self.floor)
        return Estimate(self.value, self.value - half, self.value + half)


def cautious_difference(first: Estimate, second: Estimate) -> Estimate:
    """For figures that have no batches. It holds whenever both intervals do."""
    if first.value is None or second.value is None:
        return Estimate(None)
    if first.low is None or first.high is None or second.low is None or second.high is None:
        return Estimate(first.value - second.value)
    return Estimate(first.value - second.value, first.low - second.high, first.high - second.low)
