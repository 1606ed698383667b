"""How far each figure differs among the tables that the players might really be."""

from collections.abc import Mapping

import numpy as np

from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS, Metric, Plausible
from cardslap_analysis.statistics.tally import Tally

_NEIGHBOURHOOD = 0.1  # the share of all draws, nearest in value, that says how noisy a draw is


def by_draw(specs: Mapping[str, Metric], tally: Tally) -> dict[str, Floats]:
    """The means, rates, shares and unfairness of each kept draw's own games."""
    return _with_unfairness({name: _measured(spec, tally)[0] for name, spec in _ratios(specs).items()})


def plausible_ranges(specs: Mapping[str, Metric], tally: Tally) -> dict[str, Plausible]:
    if not tally.halves or tally.blocks < FEWEST_BLOCKS:
        return {}
    values = _with_unfairness({name: _without_noise(*_measured(spec, tally)) for name, spec in _ratios(specs).items()})
    known = {name: own[~np.isnan(own)] for name, own in values.items()}
    return {name: Plausible(*np.quantile(own, [0.05, 0.95]).tolist()) for name, own in known.items() if len(own)}


def _ratios(specs: Mapping[str, Metric]) -> dict[str, Metric]:
    return {name: spec for name, spec in specs.items() if spec.kind in ("mean", "rate", "share")}


def _with_unfairness(values: dict[str, Floats]) -> dict[str, Floats]:
    return values | {
        "unfairness": np.ptp([own for name, own in values.items() if name.startswith("win_rate.")], axis=0)
    }


def _measured(spec: Metric, tally: Tally) -> tuple[Floats, Floats]:
    """Each draw's value, and the variance of its noise, from how its two halves differ. NaN for a share of nothing."""
    games, parts, wholes = (tally.halves[name].astype(float) for name in ("games", spec.source, spec.of or "games"))
    whole = wholes.sum(axis=1)
    with np.errstate(invalid="ignore", divide="ignore"):
        ratio = parts.sum(axis=1) / whole
        excess = (parts[:, 0] - ratio * wholes[:, 0]) / whole / spec.per
    return ratio / spec.per, excess**2 * games.sum(axis=1) ** 2 / games.prod(axis=1)


def _without_noise(values: Floats, noise: Floats) -> Floats:
    """Moves the draws towards their mean until they vary as much as the tables do, and not as their games do.

    A draw moves by the noise of those like it, and so one that always or never wins stays where it is.
    """
    order = np.argsort(values, kind="stable")[: np.count_nonzero(~np.isnan(values))]
    if len(order) < 2 or not (variance := values[order].var(ddof=1)):
        return values
    reach, places = int(len(order) * _NEIGHBOURHOOD / 2) + 1, np.arange(len(order))
    first, stop, running = (
        (places - reach).clip(0),
        (places + reach + 1).clip(0, len(order)),
        np.r_[0, noise[order].cumsum()],
    )
    # No more than the average: among rare events, the draws that were lucky also look noisier than they are.
    nearby = np.minimum((running[stop] - running[first]) / (stop - first), noise[order].mean())
    moved = values.copy()
    moved[order] += (values[order] - values[order].mean()) * (np.sqrt((1 - nearby / variance).clip(0)) - 1)
    return moved
