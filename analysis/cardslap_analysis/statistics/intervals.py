"""Intervals. docs/statistics.md gives the methods and their measured coverage."""

import bisect
import functools
import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy import special  # not scipy.stats, whose import is a tenth of a small run's time

from cardslap_analysis.statistics.histogram import Floats, Histogram
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS, Estimate

_DEGREES_OF_FREEDOM = 63  # of most differences, which come from 64 batches
_NORMAL_95 = 1.959963984540054
_MOST_CONTENDERS = 2
_FEWEST_BATCHES = 10  # that say anything of how a chance varies


def _same_everywhere(number: float) -> float:
    """Drops the last digits, in which scipy's results differ between processors."""
    return float(f"{number:.9g}")


@functools.lru_cache(maxsize=1024)
def student(degrees: int, confidence: float) -> float:
    return _same_everywhere(special.stdtrit(degrees, (1 + confidence) / 2))


@functools.cache
def _normal(confidence: float) -> float:
    return _NORMAL_95 if confidence == 0.95 else _same_everywhere(special.ndtri((1 + confidence) / 2))


def for_mean(mean: float, variance: float, blocks: int, effective_games: float, confidence: float) -> Estimate:
    """Student's interval, widened as Wilson's is for an event so rare that it has hardly been seen.

    `effective_games` is how many independent games would be as likely to show such an event.
    """
    usual_half = student(blocks - 1, confidence) * math.sqrt(variance / blocks)
    half = max(usual_half, _normal(confidence) ** 2 / effective_games)
    return Estimate(mean, mean - half, mean + half)


def effective_trials(hits: int, trials: int, blocks: int, variance: float, confidence: float) -> float:
    """How many independent trials would be as precise as these, given the `variance` of a block's hits.

    With no hits, a block counts as one trial, since a block that was not played might be all hits.
    """
    effective = _as_precise(hits / trials, trials, blocks, variance * blocks / trials**2)
    return effective * _allowance_for_few(blocks, confidence)


def _as_precise(rate: float, trials: int, blocks: float, variance_of_the_rate: float) -> float:
    one_hit = 1 / trials
    variance_of_a_trial = rate * (1 - rate) + one_hit
    return variance_of_a_trial / (variance_of_the_rate + one_hit / blocks)


def _allowance_for_few(blocks: int, confidence: float) -> float:
    return (_normal(confidence) / student(blocks - 1, confidence)) ** 2


def for_rate(hits: float, games: float, confidence: float) -> Estimate:
    """Wilson's interval."""
    z = _normal(confidence)
    middle = (hits + z * z / 2) / (games + z * z)
    half = z * math.sqrt(hits * (games - hits) / games + z * z / 4) / (games + z * z)
    low = middle - half if hits else 0.0
    high = middle + half if hits < games else 1.0
    return Estimate(hits / games, low, high)


def for_chance(hits: Sequence[int], trials: Sequence[int], confidence: float) -> Estimate:
    """From their sums by batch, where a block has any number of trials, and those may all go the same way.

    It is Wilson's interval, for as many independent trials as would be as precise. With no hits, or hardly any batches
    to go by, a block counts as one trial.
    """
    total, batches = sum(trials), sum(map(bool, trials))
    if not total:
        return Estimate(None)
    chance = sum(hits) / total
    # Blocks fall into batches at random, so the batches are as uneven as the blocks with trials are few.
    unevenness = (len(trials) * sum(count * count for count in trials) - total * total) / (len(trials) - 1)
    effective = blocks = min(total * total / max(unevenness, 1), total)
    if batches >= _FEWEST_BATCHES:
        errors = math.fsum((hit - chance * count) ** 2 for hit, count in zip(hits, trials, strict=True))
        variance = errors * batches / (batches - 1) / total**2
        effective = _as_precise(chance, total, blocks, variance) * _allowance_for_few(batches, confidence)
    return for_rate(chance * effective, effective, confidence)._replace(value=chance)


@functools.lru_cache(maxsize=1024)
def _bounding_ranks(games: int, level: float, confidence: float) -> tuple[int, int]:
    """The ranks of the two games between which the true quantile lies."""

    def binomial_cdf(count: int) -> float:
        return float(special.betainc(games - count, count + 1, 1 - level))

    tails = round((1 - confidence) / 2, 9), round((1 + confidence) / 2, 9)
    low, high = (bisect.bisect_left(range(games), tail, key=binomial_cdf) for tail in tails)
    return low, high + 1


def for_quantile(histogram: Histogram, level: float, per: int, effective_games: int, confidence: float) -> Estimate:
    """Between two order statistics, each rounded outward to the edge of its bin.

    `effective_games` is how many independent games would be as precise as the histogram's.
    """
    games = histogram.total
    first, last = (rank * games // effective_games for rank in _bounding_ranks(effective_games, level, confidence))
    middle = math.ceil(Fraction(str(level)) * games)
    lows, highs = histogram.ranked([first, middle, last])
    value = int(lows[1] + highs[1]) / 2 / per
    if first < 1 or last > games:
        return Estimate(value)
    return Estimate(value, int(lows[0]) / per, int(highs[2]) / per)


@functools.cache
def _tukey(players: int, confidence: float) -> float:
    """A quantile of the range of so many normal variables, divided by √2, to four places."""
    # The chance that the range is within a width is an integral over where the highest variable lies.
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
        variance = more + fewer - gap * gap / games + 1  # the 1 keeps the interval from having no width
        half = _tukey(len(wins), confidence) * math.sqrt(variance)
        low = max(low, gap - half)
        high = max(high, gap + half)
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
    least_variance: float  # added for a rate or a count, to allow for events too rare to have been seen

    def __sub__(self, other: "Batched") -> "Batched":
        return Batched(
            self.value - other.value,
            self.errors - other.errors,
            min(self.blocks, other.blocks),
            min(self.batches, other.batches),
            self.least_variance + other.least_variance,
        )

    def times(self, factor: float) -> "Batched":
        return self._replace(
            value=self.value * factor, errors=self.errors * factor, least_variance=self.least_variance * factor**2
        )

    def estimate(self, confidence: float) -> Estimate:
        if self.blocks < FEWEST_BLOCKS:
            return Estimate(self.value)
        variance = math.fsum((self.errors * self.errors).tolist()) * self.batches / (self.batches - 1)
        half = student(self.batches - 1, confidence) * math.sqrt(variance + self.least_variance)
        return Estimate(self.value, self.value - half, self.value + half)


def for_range_in_series(wins: Sequence[Batched], confidence: float) -> Estimate:
    """Like `for_range`, with each pair's error from batches: a ladder shares wins out more evenly than chance."""
    value = low = high = 0.0
    for fewer, more in itertools.combinations(sorted(wins, key=lambda one: one.value), 2):
        gap = more - fewer
        plain_half = gap.estimate(confidence).half_width or 0
        half = plain_half * _tukey(len(wins), confidence) / _normal(confidence)
        value = max(value, gap.value)
        low = max(low, gap.value - half)
        high = max(high, gap.value + half)
    return Estimate(value, low, min(high, 1.0))


def cautious_difference(first: Estimate, second: Estimate) -> Estimate:
    """For figures whose errors may go together in any way. It holds whenever both intervals do."""
    if first.value is None or second.value is None:
        return Estimate(None)
    if first.low is None or first.high is None or second.low is None or second.high is None:
        return Estimate(first.value - second.value)
    return Estimate(first.value - second.value, first.low - second.high, first.high - second.low)


def correlated_difference(
    first: Estimate, second: Estimate, first_errors: Floats, second_errors: Floats, confidence: float
) -> Estimate:
    """From the two intervals, and the correlation of what each block adds to their errors (Newcombe's method)."""
    value, low, high = (np.array([one or 0.0, other or 0.0]) for one, other in zip(first, second, strict=True))
    together, first_squares, second_squares = (
        math.fsum((one * other).tolist())
        for one, other in ((first_errors, second_errors), (first_errors, first_errors), (second_errors, second_errors))
    )
    # The 1 is as if one game had differed, so that a correlation is never taken for perfect.
    correlation = together / math.sqrt((first_squares + 1) * (second_squares + 1))
    allowance_for_few_blocks = student(len(first_errors) - 1, confidence) / _normal(confidence)

    def joint(one: float, other: float) -> float:
        return allowance_for_few_blocks * math.sqrt(one * one + other * other - 2 * correlation * one * other)

    below, above = (value - low).tolist(), (high - value).tolist()
    change = float(value[0] - value[1])
    return Estimate(change, change - joint(below[0], above[1]), change + joint(above[0], below[1]))


def between_largest(first: Sequence[Batched], second: Sequence[Batched], confidence: float) -> Estimate:
    """The largest of some figures less the largest of others. It allows for each that could truly be the largest."""

    def contenders(figures: Sequence[Batched]) -> list[Batched]:
        top = max(figures, key=lambda figure: figure.value)
        near = [figure for figure in figures if not (top - figure).estimate(confidence).is_clear]
        near.sort(key=lambda figure: figure.value)
        return near[:_MOST_CONTENDERS] + near[_MOST_CONTENDERS:][-_MOST_CONTENDERS:]  # the ends decide the interval

    ours, theirs = contenders(first), contenders(second)
    changes = [(one - other).estimate(confidence) for one in ours for other in theirs]
    low, high = min(change.low or 0 for change in changes), max(change.high or 0 for change in changes)
    return Estimate(ours[-1].value - theirs[-1].value, low, high)


def p_value(change: Estimate, confidence: float) -> float:
    """The chance of a change this far from 0 where there is none, read off its interval as if that were Student's."""
    if change.value is None or change.low is None or change.high is None or not change.value:
        return 1.0
    margin_towards_0 = change.value - change.low if change.value > 0 else change.high - change.value
    if not margin_towards_0:
        return 0.0
    standard_errors = abs(change.value) / margin_towards_0 * student(_DEGREES_OF_FREEDOM, confidence)
    return float(2 * special.stdtr(_DEGREES_OF_FREEDOM, -standard_errors))


def holm_cutoff(p_values: Sequence[float], confidence: float) -> float:
    """The p-value at or below which a change is clear, after allowing for how many were looked at."""
    for rank, p in enumerate(sorted(p_values)):
        cutoff = (1 - confidence) / (len(p_values) - rank)
        if p > cutoff:
            return cutoff
    return 1 - confidence
