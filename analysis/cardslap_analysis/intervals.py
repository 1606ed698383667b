"""95% intervals. docs/statistics.md gives the methods and their measured coverage."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special, stats

from cardslap_analysis.histogram import Floats, Histogram
from cardslap_analysis.metrics import FEWEST_BLOCKS, Estimate

_Z = 1.959963984540054


def _tidy(number: float) -> float:
    """Drops the last digits, in which scipy's results differ between processors."""
    return float(f"{number:.9g}")


@functools.lru_cache(maxsize=1024)
def _student(degrees: int) -> float:
    return _tidy(special.stdtrit(degrees, 0.975))


def for_mean(mean: float, variance: float, blocks: int, worth: float) -> Estimate:
    """Student's interval. A count's leaves room for an event so rare that it has hardly been seen, as Wilson's does.

    For that, the games are `worth` so many independent ones.
    """
    half = max(_student(blocks - 1) * math.sqrt(variance / blocks), _Z * _Z / worth)
    return Estimate(mean, mean - half, mean + half)


def worth_in_trials(hits: int, trials: int, blocks: int, variance: float) -> float:
    """How many independent trials would be as precise as these, given the `variance` of a block's hits.

    With no hits to go by, a block is worth one trial, since all of one that has not been seen might be hits.
    """
    rate, unseen = hits / trials, 1 / trials
    worth = (rate * (1 - rate) + unseen) / (variance * blocks / trials**2 + unseen / blocks)
    return worth * (_Z / _student(blocks - 1)) ** 2


def for_rate(hits: float, games: float) -> Estimate:
    """Wilson's interval."""
    middle = (hits + _Z * _Z / 2) / (games + _Z * _Z)
    half = _Z * math.sqrt(hits * (games - hits) / games + _Z * _Z / 4) / (games + _Z * _Z)
    return Estimate(hits / games, middle - half if hits else 0.0, middle + half if hits < games else 1.0)


@functools.lru_cache(maxsize=1024)
def _bounding_ranks(games: int, level: float) -> tuple[int, int]:
    low, high = stats.binom.ppf([0.025, 0.975], games, level)
    return int(low), int(high) + 1


def for_quantile(histogram: Histogram, level: float, per: int, worth: int) -> Estimate:
    """Between two order statistics, each rounded outward to the edge of its bin.

    The games are `worth` so many independent ones.
    """
    games = histogram.total
    first, last = (rank * games // worth for rank in _bounding_ranks(worth, level))
    lows, highs = histogram.ranked([first, -(-round(level * 100) * games // 100), last])
    value = int(lows[1] + highs[1]) / 2 / per
    return Estimate(value) if first < 1 or last > games else Estimate(value, int(lows[0]) / per, int(highs[2]) / per)


@functools.cache
def _tukey(players: int) -> float:
    return round(float(stats.studentized_range.ppf(0.95, players, np.inf)) / math.sqrt(2), 4)


def for_range(wins: Sequence[int], games: int) -> Estimate:
    """The highest win rate less the lowest, from bounds that hold for all pairs of players at once."""
    value = (max(wins) - min(wins)) / games
    if games < FEWEST_BLOCKS:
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
    blocks: int
    batches: int
    floor: float  # variance added to a difference of rates or counts, for events too rare to have been seen

    def __sub__(self, other: "Batched") -> "Batched":
        return Batched(
            self.value - other.value,
            self.errors - other.errors,
            min(self.blocks, other.blocks),
            min(self.batches, other.batches),
            self.floor + other.floor,
        )

    def estimate(self) -> Estimate:
        if self.blocks < FEWEST_BLOCKS:
            return Estimate(self.value)
        variance = math.fsum((self.errors * self.errors).tolist()) * self.batches / (self.batches - 1)
        half = _student(self.batches - 1) * math.sqrt(variance + self.floor)
        return Estimate(self.value, self.value - half, self.value + half)


def for_range_in_series(wins: Sequence[Batched]) -> Estimate:
    """Like `for_range`, with each pair's error from batches: a ladder shares wins out more evenly than chance."""
    gaps = [
        (more - fewer).estimate() for fewer, more in itertools.combinations(sorted(wins, key=lambda one: one.value), 2)
    ]
    reaches = [(gap.value or 0, (gap.half_width or 0) * _tukey(len(wins)) / _Z) for gap in gaps]
    low, high = (max(gap + side * reach for gap, reach in reaches) for side in (-1, 1))
    return Estimate(max(gap for gap, _ in reaches), max(low, 0.0), min(high, 1.0))


def cautious_difference(first: Estimate, second: Estimate) -> Estimate:
    """For figures that have no batches. It holds whenever both intervals do."""
    if first.value is None or second.value is None:
        return Estimate(None)
    if first.low is None or first.high is None or second.low is None or second.high is None:
        return Estimate(first.value - second.value)
    return Estimate(first.value - second.value, first.low - second.high, first.high - second.low)
