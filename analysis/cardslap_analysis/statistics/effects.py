"""Which rule matters: each path's and each pair's share of a metric's variance over a sweep.

Every effect is linear in the points' values. So it is taken of each batch's errors too, which says how much of it is
noise, however the points' games are correlated.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cardslap_analysis.findings.cut_short import any_reach
from cardslap_analysis.findings.figures import figure, percent
from cardslap_analysis.statistics.estimates import batch_errors
from cardslap_analysis.statistics.histogram import Floats, Ints
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import listed, spelled, spoken

_MOST_COLUMNS = 1500  # of a sample's regression
_POINTS_PER_LEVEL = 8  # in a sample, neighbouring values of a long range are pooled to about this many points
_WORTH_TELLING = 0.05
_CLEAR = 3  # standard deviations

Term = tuple[int, ...]  # one path, or two


class Effect(NamedTuple):
    paths: tuple[str, ...]
    share: float


def points_of(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The baseline's, if two paths or more vary among them."""
    points = [one for one in outcomes if one.variant == outcomes[0].variant]
    return points if points and len(_levels(points)) > 1 else []


def _levels(points: Sequence[Outcome]) -> dict[str, Ints]:
    """For each path that varies, which of its values each point has. Numbers are in rising order."""
    found = {}
    for path in points[0].sweep:
        values = [one.sweep[path] for one in points]
        is_numeric = all(type(value) in (int, float) for value in values)
        found[path] = np.unique(values if is_numeric else list(map(spelled, values)), return_inverse=True)[1]
    return {path: levels for path, levels in found.items() if levels.any()}


def effects(points: Sequence[Outcome], metric: str) -> list[Effect]:
    """From the largest down."""
    levels = _levels(points)
    table = np.array([[one.value(metric), *batch_errors(one.specs[metric], one.sample)] for one in points])
    table -= table.mean(axis=0)
    codes = np.array(list(levels.values())).T
    is_whole = len(points) == math.prod((codes.max(axis=0) + 1).tolist())
    sizes = dict(_in_full(codes, table) if is_whole else _from_sample(codes, table))
    total = _clear_signal(table / np.sqrt(len(table)))
    if not total:
        sizes = dict.fromkeys(sizes, 0.0)
    whole, paths = max(total, sum(max(size, 0) for size in sizes.values())) or 1, list(levels)
    found = [
        Effect(tuple(paths[at] for at in term), max(size, 0) / whole if size else 0.0) for term, size in sizes.items()
    ]
    return sorted(found, key=lambda effect: -effect.share)


def _signal(table: Floats) -> float:
    """The sum of squares of the first column, less its noise. The other columns are each batch's errors."""
    squares = (table**2).sum(axis=0)
    return float(squares[0] - squares[1:].sum() * (len(squares) - 1) / (len(squares) - 2))


def _clear_signal(table: Floats) -> float:
    """0 if noise alone could have given it."""
    signal, errors = _signal(table), table[:, 1:]
    return signal if signal > _CLEAR * np.sqrt(2 * ((errors.T @ errors) ** 2).sum()) else 0.0


def _terms(paths: int) -> list[Term]:
    return [*((path,) for path in range(paths)), *itertools.combinations(range(paths), 2)]


def _in_full(codes: Ints, table: Floats) -> Iterator[tuple[Term, float]]:
    """An analysis of variance."""
    grid = np.empty((*codes.max(axis=0) + 1, table.shape[1]))
    grid[tuple(codes.T)] = table
    for term in _terms(codes.shape[1]):
        means = grid.mean(axis=tuple(axis for axis in range(codes.shape[1]) if axis not in term))
        for axis in range(len(term)):
            means = means - means.mean(axis=axis, keepdims=True)
        cells = means.reshape(-1, table.shape[1])
        yield term, _clear_signal(cells / np.sqrt(len(cells)))


def _from_sample(codes: Ints, table: Floats) -> Iterator[tuple[Term, float]]:
    """Least squares, on contrasts that would be orthonormal over the whole sweep."""
    contrasts = []
    for levels in codes.T:
        count = min(levels.max() + 1, max(len(codes) // _POINTS_PER_LEVEL, 4), 16)
        basis = np.linalg.qr(np.c_[np.ones(count), np.eye(count)[:, 1:]])[0][:, 1:] * np.sqrt(count)
        contrasts.append(basis[levels * count // (levels.max() + 1)])
    columns = {
        term: contrasts[term[0]]
        if len(term) == 1
        else np.einsum("ni,nj->nij", *(contrasts[at] for at in term)).reshape(len(codes), -1)
        for term in _terms(len(contrasts))
    }
    alone: dict[Term, Floats] = {term: own for term, own in columns.items() if len(term) == 1}
    if sum(own.shape[1] for own in columns.values()) <= _MOST_COLUMNS:
        columns = alone | {term: columns[term] for term in _estimable(columns)}
    else:
        columns = alone
    design, places = _design(columns)
    solver = np.linalg.pinv(design)
    fitted, spare = solver @ table, len(codes) - np.linalg.matrix_rank(design)
    # What the model leaves out is, to a sample, one more kind of noise.
    misfit = max(_signal(table - design @ fitted), 0) / spare if spare else 0
    for term in _estimable(columns):
        yield term, _clear_signal(fitted[places[term]]) - misfit * (solver[places[term]] ** 2).sum()


def _design(columns: dict[Term, Floats]) -> tuple[Floats, dict[Term, slice]]:
    stops = 1 + np.cumsum([own.shape[1] for own in columns.values()])
    places = {term: slice(stop - own.shape[1], stop) for (term, own), stop in zip(columns.items(), stops, strict=True)}
    return np.column_stack([np.ones(len(next(iter(columns.values())))), *columns.values()]), places


def _estimable(columns: dict[Term, Floats]) -> list[Term]:
    """Those that the points tell apart from all the others."""
    design, places = _design(columns)
    told_apart = np.einsum("ij,ji->i", np.linalg.pinv(design, rcond=1e-9), design)
    return [term for term, place in places.items() if (told_apart[place] > 1 - 1e-6).all()]


def named(lead: Outcome, effect: Effect) -> str:
    return " × ".join(lead.words(path, False) for path in effect.paths)


def what_matters(points: Sequence[Outcome], metric: str) -> tuple[str, str]:
    """The rule that matters most, and then which way and any pair that acts together."""
    lead, found = points[0], effects(points, metric)
    spec, way = lead.specs[metric], any_reach(points, metric)
    top = next((one for one in found if len(one.paths) == 1), None)
    if top is None:
        return f"{spec.label}: there are too few points to tell the rules apart", ""
    pair = next((one for one in found if len(one.paths) == 2 and one.share >= _WORTH_TELLING), None)
    together = (
        f" {listed(lead.words(path, False) for path in pair.paths)} act together ({percent(Estimate(pair.share))})."
        if pair
        else ""
    )
    together = together[:2].upper() + together[2:]
    if top.share < _WORTH_TELLING:
        return f"{spec.label}: no rule clearly matters{' by itself' * bool(pair)}", together
    (path,), groups = top.paths, dict[str, list[float]]()
    for point in points:
        groups.setdefault(spoken(point.sweep[path]), []).append(point.value(metric))
    ends = [choose(groups, key=lambda value: float(np.mean(groups[value]))) for choose in (min, max)]
    low, high = (f"{figure(spec, Estimate(float(np.mean(groups[end]))))} ({end})" for end in ends)
    title = (
        f"{spec.label}: what matters most is {named(lead, top)}, with {percent(Estimate(top.share))} of the variation"
    )
    return title + " up to the cut" * bool(way), f" It averages from {low} to {high}.{together}"


def findings(points: Sequence[Outcome], metrics: Sequence[str]) -> list[str]:
    if not points:
        return []
    sentences = [".".join(what_matters(points, metric)) for metric in metrics]
    if len(effects(points, metrics[0])) < len(_terms(len(_levels(points)))):
        sentences.append("This sample is too small to tell every pair of rules apart, so these shares are rough.")
    return sentences
