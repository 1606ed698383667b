"""How far each figure differs among the tables that the players might really be, and which unknown is why."""

import itertools
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.intervals import student
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS, Estimate, Metric, Plausible
from cardslap_analysis.statistics.tally import Tally

_PERCENTILES = (0.05, 0.95)
_NEIGHBOURHOOD = 0.1  # the share of all draws, nearest in value, that says how noisy a draw is
_DRAWS_PER_UNKNOWN = 5  # the fewest with which their shares of the doubt are worked out
_CLEAR_DEVIATIONS = 3.5  # between two shares. It is high, since the largest of many is compared with all the others


def by_draw(specs: Mapping[str, Metric], tally: Tally) -> dict[str, Floats]:
    """The means, rates, shares and unfairness of each kept draw's own games."""
    values = {}
    for name, spec in _ratios(specs).items():
        values[name], _ = _values_and_noise(spec, tally)
    values = {name: of_draws[: tally.blocks] for name, of_draws in _with_unfairness(values).items()}
    if tally.is_open:
        return values | {name: np.full(tally.blocks, np.nan) for name in values if specs[name].needs_whole_draws}
    return values


def plausible_ranges(specs: Mapping[str, Metric], tally: Tally) -> dict[str, Plausible]:
    if not tally.has_draws or tally.is_open or tally.blocks < FEWEST_BLOCKS:
        return {}
    values = {name: _without_noise(*_values_and_noise(spec, tally)) for name, spec in _ratios(specs).items()}
    ranges = {}
    for name, of_draws in _with_unfairness(values).items():
        known = of_draws[~np.isnan(of_draws)]
        if len(known):
            ranges[name] = Plausible(*np.quantile(known, _PERCENTILES).tolist())
    return ranges


class SharesOfDoubt(NamedTuple):
    """How much of the doubt about some figures goes with each unknown."""

    shares: dict[str, Estimate]  # by path: the leaders first, and then from the largest down
    leaders: list[str]  # the largest, and all that cannot be told from it. Empty if no share is clearly above 0


def shares_of_doubt(
    figures: Floats, unknowns: Mapping[str, Floats], confidence: float, counted_as: Callable[[str], str] = str
) -> SharesOfDoubt | None:
    """`figures` has a row for each figure and a column for each draw. None if there are too few draws to tell.

    Unknowns that are `counted_as` one path have their shares added up.
    """
    paths = list(dict.fromkeys(map(counted_as, unknowns)))
    adding_up = np.array([[counted_as(unknown) == path for path in paths] for unknown in unknowns], float)
    values = np.array(list(unknowns.values()))
    draws = figures.shape[1]
    if draws < max(FEWEST_BLOCKS, _DRAWS_PER_UNKNOWN * len(unknowns)):
        return None
    shares = _shares(figures, values) @ adding_up

    # The jackknife: how far the shares move when each group of draws is left out says how noisy they are.
    group = np.arange(draws) % FEWEST_BLOCKS
    repeats = np.array([_shares(figures[:, group != out], values[:, group != out]) for out in range(FEWEST_BLOCKS)])
    repeats = repeats @ adding_up
    halves = student(FEWEST_BLOCKS - 1, confidence) * _jackknife_error(repeats)
    estimates = {
        path: Estimate(share, max(share - half, 0.0), min(share + half, 1.0))
        for path, share, half in zip(paths, shares.tolist(), halves.tolist(), strict=True)
    }

    largest = int(shares.argmax())
    leaders = []
    if estimates[paths[largest]].is_clear:
        errors_of_gaps = _jackknife_error(repeats[:, [largest]] - repeats)
        is_level = shares[largest] - shares <= _CLEAR_DEVIATIONS * errors_of_gaps
        leaders = list(itertools.compress(paths, is_level))
        # Their order is luck, so all get their average, and one interval that takes in each of theirs.
        own, lows, highs = np.array([estimates[path] for path in leaders]).T
        estimates |= dict.fromkeys(leaders, Estimate(float(own.mean()), float(lows.min()), float(highs.max())))
    others = sorted((path for path in paths if path not in leaders), key=lambda path: -(estimates[path].value or 0))
    return SharesOfDoubt({path: estimates[path] for path in leaders + others}, leaders)


def _jackknife_error(repeats: Floats) -> Floats:
    return repeats.std(axis=0) * np.sqrt(len(repeats) - 1)


def _shares(figures: Floats, unknowns: Floats) -> Floats:
    """From one regression on all the unknowns, so that none takes credit for another that rose with it by chance.

    It uses their ranks, so that their scales do not matter. The shares add up to 1 at most.
    """
    ranks = np.array([np.searchsorted(np.sort(values), values) for values in unknowns], float).T
    ranks = (ranks - ranks.mean(axis=0)) / np.maximum(ranks.std(axis=0), 1)
    centred = figures.T - figures.mean(axis=1)
    inverse = np.linalg.pinv(ranks.T @ ranks)
    slopes = inverse @ ranks.T @ centred
    spare_draws = len(ranks) - len(unknowns) - 1
    unexplained = ((centred - ranks @ slopes) ** 2).sum() / spare_draws
    by_chance = np.diag(inverse) * unexplained
    explained = ((slopes**2).sum(axis=1) - by_chance).clip(0)
    return explained / (explained.sum() + unexplained or 1)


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
