"""From a scenario's tally to its metrics, and to their differences from another's."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cardslap_analysis.statistics import intervals
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.intervals import Batched
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS, Estimate, Metric
from cardslap_analysis.statistics.tally import Tally


class Sample(NamedTuple):
    """A scenario's games, and those of its skill probe if it has one."""

    tally: Tally
    probe: Tally | None = None

    def after(self, earlier: "Sample | None") -> "Sample":
        """These games added to earlier ones."""
        if earlier is None:
            return self
        return Sample(earlier.tally + self.tally, self.probe and earlier.probe and earlier.probe + self.probe)


def is_tallied(metric: Metric, tally: Tally) -> bool:
    """Not where the games were played before the metric existed."""
    if metric.kind == "quantile":
        return metric.source in tally.histograms
    return metric.kind == "range" or {metric.source, metric.of or metric.source} <= tally.batch_sums.keys()


def estimate_all(metrics: Iterable[Metric], sample: Sample) -> dict[str, Estimate]:
    return {metric.name: estimate(metric, sample) for metric in metrics}


def estimate(metric: Metric, sample: Sample) -> Estimate:
    tally = sample.tally
    match metric.kind:
        case "rate":
            found = _rate(metric, tally)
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
    return Estimate(found.value, max(found.low, 0.0), min(found.high, 1.0) if metric.is_percent else found.high)


def _mean(metric: Metric, tally: Tally) -> Estimate:
    quantity, per = metric.source, metric.per
    mean = tally.sum(quantity) / (tally.games * per)
    if tally.blocks < FEWEST_BLOCKS:
        return Estimate(mean)
    variance = tally.variance(quantity) / (per * tally.block) ** 2
    # With few events to go by, a block is worth one game: all of one that has not been seen might have them.
    worth = min(tally.blocks * (1 + abs(tally.sum(quantity))), tally.games)
    return intervals.for_mean(mean, variance, tally.blocks, worth if per == 1 else math.inf, metric.confidence)


def _rate(metric: Metric, tally: Tally) -> Estimate:
    hits, trials = tally.sum(metric.source), tally.sum(metric.of) if metric.of else tally.games
    if trials == tally.blocks or tally.blocks < FEWEST_BLOCKS:
        return intervals.for_rate(hits, trials, metric.confidence)
    worth = intervals.worth_in_trials(hits, trials, tally.blocks, tally.variance(metric.source), metric.confidence)
    return intervals.for_rate(hits / trials * worth, worth, metric.confidence)._replace(value=hits / trials)


def _quantile(metric: Metric, tally: Tally) -> Estimate:
    histogram, blocks, worth = tally.histograms[metric.source], tally.blocks, tally.games
    if tally.block > 1 and blocks >= FEWEST_BLOCKS:
        _, edge = histogram.ranked(math.ceil(metric.level * tally.games))
        hits, squares = (int(one.count_up_to(edge)) for one in (histogram, tally.square_histograms[metric.source]))
        variance = max(blocks * squares - hits**2, 0) / (blocks * (blocks - 1))
        worth = round(intervals.worth_in_trials(hits, tally.games, blocks, variance, metric.confidence))
    found = intervals.for_quantile(histogram, metric.level, metric.per, worth, metric.confidence)
    return found._replace(value=min(found.value or 0.0, 1.0)) if metric.is_percent else found


def _range(metric: Metric, tally: Tally) -> Estimate:
    if tally.halves:  # each draw has its own, and pooling would call four strangers a fair table
        plain, cautious = (_mean(metric._replace(source=name), tally) for name in ("gap", "cautious_gap"))
        return plain._replace(low=cautious.low and min(cautious.low, plain.low or 0))
    players = [metric._replace(source=name) for name in tally.batch_sums if name.startswith(f"{metric.source}.")]
    if tally.block > 1:
        return intervals.for_range_in_series(
            [wins for player in players if (wins := _ratio(player, tally))], metric.confidence
        )
    return intervals.for_range([tally.sum(player.source) for player in players], tally.games, metric.confidence)


def difference(
    metric: Metric, sample: Sample, base_metric: Metric, base: Sample, factors: tuple[int, int] = (1, 1)
) -> Estimate:
    """The metrics are one by name, but its player may sit elsewhere in the base. `factors` multiply each side."""
    if metric.kind in ("quantile", "range"):
        return intervals.cautious_difference(estimate(metric, sample), estimate(base_metric, base))
    ours, theirs = _batched(metric, sample), _batched(base_metric, base)
    return (
        (ours.times(factors[0]) - theirs.times(factors[1])).estimate(metric.confidence)
        if ours and theirs
        else Estimate(None)
    )


def batch_errors(metric: Metric, sample: Sample) -> Floats:
    """What each batch adds to the error of a mean, a rate or `unfairness`."""
    tally = sample.tally
    if metric.kind == "range" and not tally.halves:
        rates = [
            _ratio(metric._replace(source=name), tally) for name in tally.batch_sums if name.startswith("win_rate.")
        ]
        lowest, *_, highest = sorted(filter(None, rates), key=lambda rate: rate.value)
        return (highest - lowest).errors
    found = _ratio(metric._replace(source="gap") if metric.kind == "range" else metric, tally)
    return found.errors if found else np.zeros(len(tally.batch_games))


def _batched(metric: Metric, sample: Sample) -> Batched | None:
    if metric.kind != "edge":
        return _ratio(metric, sample.tally)
    quicker = sample.probe and _ratio(metric, sample.probe)
    usual = _ratio(metric, sample.tally)
    return quicker - usual if quicker and usual else None


def _ratio(metric: Metric, tally: Tally) -> Batched | None:
    """A sum over the games played, or over another sum. Batches may be empty."""
    wholes = tally.batch_sums[metric.of] if metric.of else tally.batch_games.tolist()
    whole = sum(wholes)
    if not whole:
        return None
    ratio = tally.sum(metric.source) / whole
    errors = (np.array(tally.batch_sums[metric.source], float) - ratio * np.array(wholes, float)) / whole / metric.per
    floor = 1 / (whole * whole) if metric.per == 1 else 0.0
    return Batched(ratio / metric.per, errors, tally.blocks, int(np.count_nonzero(tally.batch_games)), floor)
