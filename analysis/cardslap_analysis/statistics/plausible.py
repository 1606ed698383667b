"""How far each figure differs among the tables that the players might really be."""

from collections.abc import Mapping

import numpy as np

from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS, Metric, Plausible
from cardslap_analysis.statistics.tally import Tally

_PERCENTILES = (0.05, 0.95)
_NEIGHBOURHOOD = 0.1  # the share of all draws, nearest in value, that says how noisy a draw is


def by_draw(specs: Mapping[str, Metric], tally: Tally) -> dict[str, Floats]:
    """The means, rates, shares and unfairness of each kept draw's own games."""
    values = {}
    for name, spec in _ratios(specs).items():
        values[name], _ = _values_and_noise(spec, tally)
    return _with_unfairness(values)


def plausible_ranges(specs: Mapping[str, Metric], tally: Tally) -> dict[str, Plausible]:
    if not tally.has_draws or tally.blocks < FEWEST_BLOCKS:
        return {}
    values = {name: _without_noise(*_values_and_noise(spec, tally)) for name, spec in _ratios(specs).items()}
    ranges = {}
    for name, of_draws in _with_unfairness(values).items():
        known = of_draws[~np.isnan(of_draws)]
        if len(known):
            ranges[name] = Plausible(*np.quantile(known, _PERCENTILES).tolist())
    return ranges


def share_of_variance(figures: Floats, unknown: Floats) -> float:
    """How much of the variance of some figures, a row each and a column for each draw, goes with an unknown.

    It fits a straight line in the unknown's rank, so that its scale does not matter.
    """
    ranks = np.searchsorted(np.sort(unknown), unknown).astype(float)
    ranks -= ranks.mean()
    figures = figures - figures.mean(axis=1, keepdims=True)
    whole = (ranks @ ranks) * (figures**2).sum()
    return float(((figures @ ranks) ** 2).sum() / whole) if whole else 0.0


def _ratios(specs: Mapping[str, Metric]) -> dict[str, Metric]:
    return {name: spec for name, spec in specs.items() if spec.kind in ("mean", "rate", "share")}


def _with_unfairness(values: dict[str, Floats]) -> dict[str, Floats]:
    win_rates = [of_draws for name, of_draws in values.items() if name.startswith("win_rate.")]
    return values | {"unfairness": np.ptp(win_rates, axis=0)}


def _values_and_noise(spec: Metric, tally: Tally) -> tuple[Floats, Floats]:
    """Each draw's value, and the variance of its noise, from how its two halves differ. NaN for a share of nothing."""
    games = tally.halves["games"].astype(float)
    parts = tally.halves[spec.source].astype(float)
    wholes = tally.halves[spec.of or "games"].astype(float)
    whole = wholes.sum(axis=1)
    with np.errstate(invalid="ignore", divide="ignore"):
        ratio = parts.sum(axis=1) / whole
        excess_of_first_half = (parts[:, 0] - ratio * wholes[:, 0]) / whole / spec.per
    noise = excess_of_first_half**2 * games.sum(axis=1) ** 2 / games.prod(axis=1)
    return ratio / spec.per, noise


def _without_noise(values: Floats, noise: Floats) -> Floats:
    """Moves the draws towards their mean until they vary as much as the tables do, and not as their games do.

    A draw moves by the noise of those like it, and so one that always or never wins stays where it is.
    """
    known = np.count_nonzero(~np.isnan(values))
    order = np.argsort(values, kind="stable")[:known]  # NaN sorts last
    ordered = values[order]
    variance = ordered.var(ddof=1) if known > 1 else 0
    if not variance:
        return values
    # No more than the average: among rare events, the draws that were lucky also look noisier than they are.
    nearby_noise = np.minimum(_running_mean(noise[order]), noise[order].mean())
    kept = np.sqrt((1 - nearby_noise / variance).clip(0))  # of each draw's distance from the mean
    moved = values.copy()
    moved[order] += (ordered - ordered.mean()) * (kept - 1)
    return moved


def _running_mean(values: Floats) -> Floats:
    """Of each value and its neighbours."""
    each_side = int(len(values) * _NEIGHBOURHOOD / 2) + 1
    places = np.arange(len(values))
    first = (places - each_side).clip(0)
    stop = (places + each_side + 1).clip(0, len(values))
    sums = np.r_[0, values.cumsum()]
    return (sums[stop] - sums[first]) / (stop - first)
