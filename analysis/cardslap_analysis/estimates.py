"""From a scenario's tally to its metrics, and to their differences from another's."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cardslap_analysis import intervals
from cardslap_analysis.intervals import FEWEST_GAMES, Batched
from cardslap_analysis.metrics import Estimate, Metric
from cardslap_analysis.tally import Tally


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
    tally, games = sample.tally, sample.tally.games
    match metric.kind:
        case "rate":
            return intervals.for_rate(tally.sum(metric.source), games)
        case "quantile":
            return intervals.for_quantile(tally.histograms[metric.source], metric.level, metric.per)
        case "range":
            wins = [tally.sum(name) for name in tally.batch_sums if name.startswith(f"{metric.source}.")]
            return intervals.for_range(wins, games)
        case "mean":
            mean = tally.sum(metric.source) / (games * metric.per)
            if games < FEWEST_GAMES:
                return Estimate(mean)
            found = intervals.for_mean(mean, tally.variance(metric.source) / metric.per**2, games, metric.per == 1)
        case _:
            batched = _batched(metric, sample)
            found = batched.estimate() if batched else Estimate(None)
    if found.low is None or found.high is None or metric.signed:
        return found
    return Estimate(found.value, max(found.low, 0.0), min(found.high, 1.0) if metric.is_percent else found.high)


def difference(metric: Metric, sample: Sample, base_metric: Metric, base: Sample) -> Estimate:
    """The metrics are one by name, but its player may sit elsewhere in the base."""
    if metric.kind in ("quantile", "range"):
        return intervals.cautious_difference(estimate(metric, sample), estimate(base_metric, base))
    ours, theirs = _batched(metric, sample), _batched(base_metric, base)
    return (ours - theirs).estimate() if ours and theirs else Estimate(None)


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
    return Batched(ratio / metric.per, errors, tally.games, int(np.count_nonzero(tally.batch_games)), floor)
