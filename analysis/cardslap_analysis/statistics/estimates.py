"""From a scenario's tally to its metrics, and to their differences from another's."""

import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cardslap_analysis.statistics import intervals
from cardslap_analysis.statistics.course import Course
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.intervals import Batched
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS, Estimate, Metric
from cardslap_analysis.statistics.tally import Tally


class Sample(NamedTuple):
    """A scenario's games, those of its skill probe if it has one, and the course of any that are followed."""

    tally: Tally
    probe: Tally | None = None
    course: Course | None = None

    def after(self, earlier: "Sample | None") -> "Sample":
        """These games added to earlier ones."""
        if earlier is None:
            return self
        probe = earlier.probe + self.probe if earlier.probe and self.probe else None
        course = earlier.course + self.course if earlier.course and self.course else earlier.course
        return Sample(earlier.tally + self.tally, probe, course)


def is_tallied(metric: Metric, tally: Tally) -> bool:
    """False if the games were played by a version that did not have this metric."""
    if metric.kind == "range":
        return True
    if metric.kind == "quantile":
        return metric.source in tally.histograms
    return metric.source in tally.batch_sums and (not metric.of or metric.of in tally.batch_sums)


def estimate_all(metrics: Iterable[Metric], sample: Sample) -> dict[str, Estimate]:
    return {metric.name: estimate(metric, sample) for metric in metrics}


def estimate(metric: Metric, sample: Sample) -> Estimate:
    tally = sample.tally
    if metric.needs_whole_draws and tally.is_open:
        return Estimate(None)
    match metric.kind:
        case "rate":
            found = _rate(metric, tally)
        case "share" if metric.is_a_chance:
            found = _chance(metric, tally)
        case "quantile":
            found = _quantile(metric, tally)
        case "range":
            found = _range(metric, tally)
        case "mean":
            found = _mean(metric, tally)
        case _:
            batched = _batched(metric, sample)
            found = batched.estimate(metric.confidence) if batched else Estimate(None)
    if tally.block > 1 and tally.blocks < FEWEST_BLOCKS:
        return Estimate(found.value)
    if found.low is None or found.high is None or metric.signed:
        return found
    high = min(found.high, 1.0) if metric.is_percent else found.high
    return Estimate(found.value, max(found.low, 0.0), high)


def _mean(metric: Metric, tally: Tally) -> Estimate:
    total = tally.sum(metric.source)
    mean = total / (tally.games * metric.per)
    if tally.blocks < FEWEST_BLOCKS:
        return Estimate(mean)
    variance = tally.variance(metric.source) / (metric.per * tally.games / tally.blocks) ** 2
    effective_games = math.inf
    if metric.per == 1:  # a count, perhaps of something rare
        # With no event seen, a block counts as one game: a block that was not played might have one in every game.
        effective_games = min(tally.blocks * (1 + abs(total)), tally.games)
    return intervals.for_mean(mean, variance, tally.blocks, effective_games, metric.confidence)


def _rate(metric: Metric, tally: Tally) -> Estimate:
    hits = tally.sum(metric.source)
    trials = tally.sum(metric.of) if metric.of else tally.games
    if trials == tally.blocks or tally.blocks < FEWEST_BLOCKS:
        return intervals.for_rate(hits, trials, metric.confidence)
    rate = hits / trials
    effective = intervals.effective_trials(hits, trials, tally.blocks, tally.variance(metric.source), metric.confidence)
    return intervals.for_rate(rate * effective, effective, metric.confidence)._replace(value=rate)


def _chance(metric: Metric, tally: Tally) -> Estimate:
    found = intervals.for_chance(tally.batch_sums[metric.source], tally.batch_sums[metric.of], metric.confidence)
    return found if tally.blocks >= FEWEST_BLOCKS else Estimate(found.value)


def _quantile(metric: Metric, tally: Tally) -> Estimate:
    histogram = tally.histograms[metric.source]
    effective_games = _effective_games_for_quantile(metric, tally)
    found = intervals.for_quantile(histogram, metric.level, metric.per, effective_games, metric.confidence)
    return found._replace(value=min(found.value or 0.0, 1.0)) if metric.is_percent else found


def _effective_games_for_quantile(metric: Metric, tally: Tally) -> int:
    """A quantile is as precise as the rate of games that are at or below it."""
    blocks = tally.blocks
    if tally.block == 1 or blocks < FEWEST_BLOCKS:
        return tally.games
    hits, variance = tally.games_up_to(metric.source, metric.level)
    return round(intervals.effective_trials(hits, tally.games, blocks, variance, metric.confidence))


def _range(metric: Metric, tally: Tally) -> Estimate:
    if tally.has_draws:
        # Each draw has its own gap. Pooled over draws, four strangers would all win equally often, and look fair.
        plain = _mean(metric._replace(source="gap"), tally)
        cautious = _mean(metric._replace(source="cautious_gap"), tally)
        if not cautious.low:
            return plain._replace(low=cautious.low)
        return plain._replace(low=min(cautious.low, plain.low or 0))
    if tally.block > 1:
        return intervals.for_range_in_series(_players_rates(metric, tally), metric.confidence)
    wins = [tally.sum(quantity) for quantity in _players_quantities(metric, tally)]
    return intervals.for_range(wins, tally.games, metric.confidence)


def _players_quantities(metric: Metric, tally: Tally) -> list[str]:
    return [name for name in tally.batch_sums if name.startswith(f"{metric.source}.")]


def _players_rates(metric: Metric, tally: Tally) -> list[Batched]:
    rates = [_ratio(metric._replace(source=quantity), tally) for quantity in _players_quantities(metric, tally)]
    return [rate for rate in rates if rate]


def difference(
    metric: Metric, sample: Sample, base_metric: Metric, base: Sample, factors: tuple[int, int] = (1, 1)
) -> Estimate:
    """The two metrics have one name, but their player may sit elsewhere in the base. `factors` multiply each side."""
    if metric.needs_whole_draws and (sample.tally.is_open or base.tally.is_open):
        return Estimate(None)
    if metric.kind in ("quantile", "range"):
        own, other = estimate(metric, sample), estimate(base_metric, base)
        cautious = intervals.cautious_difference(own, other)
        if cautious.low is None or not (sample.tally.first_bins and base.tally.first_bins):
            return cautious
        if metric.kind == "range":
            return intervals.between_largest(
                _gaps(metric, sample.tally), _gaps(base_metric, base.tally), metric.confidence
            )
        return _between_quantiles(metric, own, other, sample.tally, base.tally)
    ours, theirs = _batched(metric, sample), _batched(base_metric, base)
    if ours is None or theirs is None:
        return Estimate(None)
    return (ours.times(factors[0]) - theirs.times(factors[1])).estimate(metric.confidence)


def _gaps(metric: Metric, tally: Tally) -> list[Batched]:
    """`unfairness` is the largest of these."""
    if tally.has_draws:
        return list(filter(None, [_ratio(metric._replace(source="gap"), tally)]))
    return [more - fewer for more, fewer in itertools.permutations(_players_rates(metric, tally), 2)]


def _between_quantiles(metric: Metric, own: Estimate, other: Estimate, tally: Tally, base: Tally) -> Estimate:
    """Their own intervals give the size of each one's error. The first games show how far the two go together."""
    games = min(len(one.first_bins[metric.source]) for one in (tally, base))
    blocks = tally.layout.of_first(games)
    if tally.layout != base.layout or blocks.max() + 1 < FEWEST_BLOCKS:
        return intervals.cautious_difference(own, other)
    errors = []
    for one in (tally, base):
        is_within = one.first_bins[metric.source][:games] <= one.histograms[metric.source].bin_at(metric.level)
        errors.append(np.bincount(blocks, is_within - is_within.mean()).astype(float))
    value, low, high = intervals.correlated_difference(own, other, errors[0], errors[1], metric.confidence)
    # Each quantile is known only to within its bin, however closely the two go together.
    edges = [one.histograms[metric.source].ranked(math.ceil(metric.level * one.games)) for one in (tally, base)]
    rounding = sum(int(most - least) for least, most in edges) / 2 / metric.per
    return Estimate(value, (low or 0) - rounding, (high or 0) + rounding)


def batch_errors(metric: Metric, sample: Sample) -> Floats:
    """What each batch adds to the error of a mean, a rate or `unfairness`."""
    tally = sample.tally
    if metric.kind == "range" and not tally.has_draws:
        lowest, *_, highest = sorted(_players_rates(metric, tally), key=lambda rate: rate.value)
        return (highest - lowest).errors
    if metric.kind == "range":
        metric = metric._replace(source="gap")
    found = _ratio(metric, tally)
    return found.errors if found else np.zeros(len(tally.batch_games))


def _batched(metric: Metric, sample: Sample) -> Batched | None:
    usual = _ratio(metric, sample.tally)
    if metric.kind != "edge":
        return usual
    quicker = _ratio(metric, sample.probe) if sample.probe else None
    return quicker - usual if quicker and usual else None


def _ratio(metric: Metric, tally: Tally) -> Batched | None:
    """A sum divided by the games played, or by another sum. None if that is 0."""
    batch_wholes = tally.batch_sums[metric.of] if metric.of else tally.batch_games.tolist()
    whole = sum(batch_wholes)
    if not whole:
        return None
    ratio = tally.sum(metric.source) / whole
    excess = np.array(tally.batch_sums[metric.source], float) - ratio * np.array(batch_wholes, float)
    return Batched(
        value=ratio / metric.per,
        errors=excess / whole / metric.per,
        blocks=tally.blocks,
        batches=int(np.count_nonzero(tally.batch_games)),
        least_variance=1 / (whole * whole) if metric.per == 1 else 0.0,
    )
