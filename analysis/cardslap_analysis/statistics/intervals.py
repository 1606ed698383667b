"""Intervals. docs/statistics.md gives the methods and their measured coverage."""

import bisect
import functools
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special  # not scipy.stats, whose import is a tenth of a small run's time

from cardslap_analysis.statistics.histogram import Floats, Histogram
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS, Estimate

_DEGREES = 63  # of most differences, which come from batches


def _tidy(number: float) -> float:
    """Drops the last digits, in which scipy's results differ between processors."""
    return float(f"{number:.9g}")


@functools.lru_cache(maxsize=1024)
def _student(degrees: int, confidence: float) -> float:
    return _tidy(special.stdtrit(degrees, (1 + confidence) / 2))


@functools.cache
def _normal(confidence: float) -> float:
    return 1.959963984540054 if confidence == 0.95 else _tidy(special.ndtri((1 + confidence) / 2))


def for_mean(mean: float, variance: float, blocks: int, worth: float, confidence: float) -> Estimate:
    """Student's interval. A count's leaves room for an event so rare that it has hardly been seen, as Wilson's does.

    For that, the games are `worth` so many independent ones.
    """
    half = max(_student(blocks - 1, confidence) * math.sqrt(variance / blocks), _normal(confidence) ** 2 / worth)
    return Estimate(mean, mean - half, mean + half)


def worth_in_trials(hits: int, trials: int, blocks: int, variance: float, confidence: float) -> float:
    """How many independent trials would be as precise as these, given the `variance` of a block's hits.

    With no hits to go by, a block is worth one trial, since all of one that has not been seen might be hits.
    """
    rate, unseen = hits / trials, 1 / trials
    worth = (rate * (1 - rate) + unseen) / (variance * blocks / trials**2 + unseen / blocks)
    return worth * (_normal(confidence) / _student(blocks - 1, confidence)) ** 2


def for_rate(hits: float, games: float, confidence: float) -> Estimate:
    """Wilson's interval."""
    z = _normal(confidence)
    middle = (hits + z * z / 2) / (games + z * z)
    half = z * math.sqrt(hits * (games - hits) / games + z * z / 4) / (games + z * z)
    return Estimate(hits / games, middle - half if hits else 0.0, middle + half if hits < games else 1.0)


@functools.lru_cache(maxsize=1024)
def _bounding_ranks(games: int, level: float, confidence: float) -> tuple[int, int]:
    def binomial_cdf(count: int) -> float:
        return float(special.betainc(games - count, count + 1, 1 - level))

    tails = round((1 - confidence) / 2, 9), round((1 + confidence) / 2, 9)
    low, high = (bisect.bisect_left(range(games), tail, key=binomial_cdf) for tail in tails)
    return low, high + 1


def for_quantile(histogram: Histogram, level: float, per: int, worth: int, confidence: float) -> Estimate:
    """Between two order statistics, each rounded outward to the edge of its bin.

    The games are `worth` so many independent ones.
    """
    games = histogram.total
    first, last = (rank * games // worth for rank in _bounding_ranks(worth, level, confidence))
    lows, highs = histogram.ranked([first, -(-round(level * 100) * games // 100), last])
    value = int(lows[1] + highs[1]) / 2 / per
    return Estimate(value) if first < 1 or last > games else Estimate(value, int(lows[0]) / per, int(highs[2]) / per)


@functools.cache
def _tukey(players: int, confidence: float) -> float:
    """A quantile of the range of so many normals, over √2, to four places."""
    highest, step = np.linspace(-9, 9, 361, retstep=True)
    weights = players * step * np.exp(-(highest**2) / 2) / math.sqrt(2 * math.pi)

    def range_cdf(ten_thousandths: int) -> float:
        width = (ten_thousandths + 0.5) / 10_000 * math.sqrt(2)
        return float(weights @ (special.ndtr(highest) - special.ndtr(highest - width)) ** (players - 1))

    return bisect.bisect_left(range(100_000), confidence, key=range_cdf) / 10_000


def for_range(wins: Sequence[int], games: int, confidence: float) -> Estimate:
    """The highest win rate less the lowest, from bounds that hold for all pairs of players at once."""
    value = (max(wins) - min(wins)) / games
    if games < FEWEST_BLOCKS:
        return Estimate(value)
    low = high = 0.0
    for fewer, more in itertools.combinations(sorted(wins), 2):
        gap = more - fewer
        half = _tukey(len(wins), confidence) * math.sqrt(more + fewer - gap * gap / games + 1)  # + 1: never of no width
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

    def times(self, factor: float) -> "Batched":
        return self._replace(value=self.value * factor, errors=self.errors * factor, floor=self.floor * factor**2)

    def estimate(self, confidence: float) -> Estimate:
        if self.blocks < FEWEST_BLOCKS:
            return Estimate(self.value)
        variance = math.fsum((self.errors * self.errors).tolist()) * self.batches / (self.batches - 1)
        half = _student(self.batches - 1, confidence) * math.sqrt(variance + self.floor)
        return Estimate(self.value, self.value - half, self.value + half)


def for_range_in_series(wins: Sequence[Batched], confidence: float) -> Estimate:
    """Like `for_range`, with each pair's error from batches: a ladder shares wins out more evenly than chance."""
    gaps = [
        (more - fewer).estimate(confidence)
        for fewer, more in itertools.combinations(sorted(wins, key=lambda one: one.value), 2)
    ]
    reaches = [
        (gap.value or 0, (gap.half_width or 0) * _tukey(len(wins), confidence) / _normal(confidence)) for gap in gaps
    ]
    low, high = (max(gap + side * reach for gap, reach in reaches) for side in (-1, 1))
    return Estimate(max(gap for gap, _ in reaches), max(low, 0.0), min(high, 1.0))


def cautious_difference(first: Estimate, second: Estimate) -> Estimate:
    """For figures that have no batches. It holds whenever both intervals do."""
    if first.value is None or second.value is None:
        return Estimate(None)
    if first.low is None or first.high is None or second.low is None or second.high is None:
        return Estimate(first.value - second.value)
    return Estimate(first.value - second.value, first.low - second.high, first.high - second.low)


def p_value(change: Estimate, confidence: float) -> float:
    """The chance of a change this far from 0 where there is none, read off its interval as if that were Student's."""
    if change.value is None or change.low is None or change.high is None or not change.value:
        return 1.0
    reach = change.value - change.low if change.value > 0 else change.high - change.value
    return (
        float(2 * special.stdtr(_DEGREES, -abs(change.value) / reach * _student(_DEGREES, confidence)))
        if reach
        else 0.0
    )


def holm_cutoff(p_values: Sequence[float], confidence: float) -> float:
    """The p-value at or below which a change is clear, after allowing for how many were looked at."""
    for rank, p in enumerate(sorted(p_values)):
        if p > (cutoff := (1 - confidence) / (len(p_values) - rank)):
            return cutoff
    return 1 - confidence
