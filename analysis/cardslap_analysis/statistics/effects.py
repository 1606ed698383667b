"""Which rule matters: each path's and each pair's share of a metric's variance over a sweep.

The arithmetic works on a table with a row for each point of the sweep. Its first column is the metric's value, and
the others are the errors of the 64 batches. An effect is linear in the values, so the same sums, done on the errors,
say how much of it is noise, however the points' games are correlated.
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardslap_analysis.statistics.estimates import batch_errors
from cardslap_analysis.statistics.histogram import Floats, Ints
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import spelled

_CLEAR_DEVIATIONS = 3  # an effect within so many standard deviations of its noise counts as 0
_MOST_COLUMNS = 1500  # of a sample's regression. With more, pairs are left out

# In a sample, neighbouring values of a long range are pooled into levels of about so many points.
_POINTS_PER_LEVEL = 8
_FEWEST_POOLED_LEVELS = 4
_MOST_POOLED_LEVELS = 16

Term = tuple[int, ...]  # the index of one path, or of two


class Effect(NamedTuple):
    paths: tuple[str, ...]
    share: float


def points_of(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The baseline's points of the sweep, or none unless two paths or more vary among them."""
    points = [one for one in outcomes if one.variant == outcomes[0].variant]
    return points if points and len(_levels(points)) > 1 else []


def effects(points: Sequence[Outcome], metric: str) -> list[Effect]:
    """From the largest down."""
    levels_by_path = _levels(points)
    paths = list(levels_by_path)
    levels = np.array(list(levels_by_path.values())).T  # a row for each point, a column for each path
    table = np.array([[one.value(metric), *batch_errors(one.specs[metric], one.sample)] for one in points])
    table -= table.mean(axis=0)

    combinations = math.prod((levels.max(axis=0) + 1).tolist())
    if len(points) == combinations:
        variances = _variances_in_whole_sweep(levels, table)
    else:
        variances = _variances_in_sample(levels, table)

    shares = _as_shares(variances, total=_clear_signal(table / np.sqrt(len(table))))
    found = [Effect(tuple(paths[index] for index in term), share) for term, share in shares.items()]
    return sorted(found, key=lambda effect: -effect.share)


def has_every_pair(points: Sequence[Outcome], metric: str) -> bool:
    """False for a sample that is too small to tell the effects of all paths and pairs apart."""
    return len(effects(points, metric)) == len(_terms(len(_levels(points))))


def _levels(points: Sequence[Outcome]) -> dict[str, Ints]:
    """For each path that varies, which of its values each point has. Numbers are in rising order."""
    found = {}
    for path in points[0].sweep:
        values = [one.sweep[path] for one in points]
        if not all(type(value) in (int, float) for value in values):
            values = [spelled(value) for value in values]
        distinct, levels = np.unique(values, return_inverse=True)
        if len(distinct) > 1:
            found[path] = levels
    return found


def _terms(paths: int) -> list[Term]:
    singles: list[Term] = [(path,) for path in range(paths)]
    return singles + list(itertools.combinations(range(paths), 2))


def _as_shares(variances: dict[Term, float], total: float) -> dict[Term, float]:
    if not total:
        return dict.fromkeys(variances, 0.0)
    positive = {term: max(variance, 0.0) for term, variance in variances.items()}
    whole = max(total, sum(positive.values()))  # noise can take the parts past the total
    return {term: variance / whole for term, variance in positive.items()}


def _signal(table: Floats) -> float:
    """The sum of squares of the values, less what their noise adds to it."""
    squares = (table**2).sum(axis=0)
    batches = len(squares) - 1
    return float(squares[0] - squares[1:].sum() * batches / (batches - 1))


def _clear_signal(table: Floats) -> float:
    """The signal, or 0 if noise alone could have given it."""
    signal = _signal(table)
    errors = table[:, 1:]
    deviation = np.sqrt(2 * ((errors.T @ errors) ** 2).sum())
    return signal if signal > _CLEAR_DEVIATIONS * deviation else 0.0


def _variances_in_whole_sweep(levels: Ints, table: Floats) -> dict[Term, float]:
    """An analysis of variance."""
    paths, columns = levels.shape[1], table.shape[1]
    grid = np.empty((*levels.max(axis=0) + 1, columns))  # an axis for each path
    grid[tuple(levels.T)] = table
    variances = {}
    for term in _terms(paths):
        other_paths = tuple(path for path in range(paths) if path not in term)
        means = grid.mean(axis=other_paths)
        for axis in range(len(term)):  # takes off what a pair's paths do by themselves
            means = means - means.mean(axis=axis, keepdims=True)
        cells = means.reshape(-1, columns)
        variances[term] = _clear_signal(cells / np.sqrt(len(cells)))
    return variances


def _variances_in_sample(levels: Ints, table: Floats) -> dict[Term, float]:
    """By least squares. It leaves out the terms that the sample cannot tell apart."""
    columns = _regression_columns(levels)
    design, places = _design(columns)
    solver = np.linalg.pinv(design)
    coefficients = solver @ table

    # To a sample, whatever the regression leaves out is one more kind of noise.
    spare_points = len(levels) - np.linalg.matrix_rank(design)
    unexplained = max(_signal(table - design @ coefficients), 0)
    misfit = unexplained / spare_points if spare_points else 0
    return {
        term: _clear_signal(coefficients[places[term]]) - misfit * (solver[places[term]] ** 2).sum()
        for term in _estimable(columns)
    }


def _regression_columns(levels: Ints) -> dict[Term, Floats]:
    """For every path, and for the pairs that can be estimated."""
    contrasts = [_contrasts(of_one_path) for of_one_path in levels.T]
    singles: dict[Term, Floats] = {(path,): own for path, own in enumerate(contrasts)}
    everything = dict(singles)
    for first, second in itertools.combinations(range(len(contrasts)), 2):
        products = np.einsum("ni,nj->nij", contrasts[first], contrasts[second])
        everything[first, second] = products.reshape(len(levels), -1)
    if sum(own.shape[1] for own in everything.values()) > _MOST_COLUMNS:
        return singles
    return singles | {term: everything[term] for term in _estimable(everything)}


def _contrasts(levels: Ints) -> Floats:
    """One path's columns of the regression. Over the whole sweep they would be orthonormal."""
    distinct = levels.max() + 1
    affordable = max(len(levels) // _POINTS_PER_LEVEL, _FEWEST_POOLED_LEVELS)
    pooled = min(distinct, affordable, _MOST_POOLED_LEVELS)
    constant_first = np.c_[np.ones(pooled), np.eye(pooled)[:, 1:]]
    orthonormal, _ = np.linalg.qr(constant_first)
    without_constant = orthonormal[:, 1:] * np.sqrt(pooled)
    return without_constant[levels * pooled // distinct]


def _design(columns: dict[Term, Floats]) -> tuple[Floats, dict[Term, slice]]:
    """The regression's matrix, which starts with a constant, and where each term's columns are in it."""
    places = {}
    start = 1
    for term, own in columns.items():
        places[term] = slice(start, start + own.shape[1])
        start += own.shape[1]
    points = len(next(iter(columns.values())))
    return np.column_stack([np.ones(points), *columns.values()]), places


def _estimable(columns: dict[Term, Floats]) -> list[Term]:
    """The terms that the points tell apart from all the others."""
    design, places = _design(columns)
    # The diagonal of this product is 1 for a column that no mix of the others can imitate.
    diagonal = np.einsum("ij,ji->i", np.linalg.pinv(design, rcond=1e-9), design)
    return [term for term, place in places.items() if (diagonal[place] > 1 - 1e-6).all()]
