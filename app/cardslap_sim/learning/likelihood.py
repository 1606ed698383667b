"""How likely a table makes the noted games, by a regression on what other tables gave when they played them.

Wins follow a multinomial logit. Totals and minutes are normal, given the wins, since a winner has usually slapped more.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from cardslap_analysis.statistics.histogram import Floats
from cardslap_sim.learning.pooling import Group, Sums

_TINY = 1e-9
_LEAST_SD = 0.01  # of a transformed total. Without it, one that never varies would be matched without end
_MOST_WITH_PRODUCTS = 20  # unknowns. With more, the regression has their squares but not their products
_CURVES_END_AT = 3  # standard deviations. Further out it goes on in straight lines, which cannot bend back
_PENALTY_ON_SLOPES, _PENALTY_ON_CURVES = 0.5, 30  # ridge
_MOST_ITERATIONS = 100
_RARE = 0.001


class Rehearsed(NamedTuple):
    """A group's games, or some of them, as the tables played them."""

    games: int
    sums: Sums


class Likelihood:
    def __init__(
        self, offsets: Floats, groups: Sequence[Group], played: Sequence[Rehearsed], draws_count: bool
    ) -> None:
        """`offsets` has a row for each table. `draws_count` is whether the model has games that nobody wins."""
        self._terms = _Terms(offsets)
        terms, penalties = self._terms.of(offsets), self._terms.penalties
        self._fits = [
            _Fit(terms, penalties, group, of_group, draws_count) for group, of_group in zip(groups, played, strict=True)
        ]

    def log(self, offsets: Floats) -> Floats:
        """For each table, apart from a constant."""
        terms = self._terms.of(offsets)
        return np.sum([fit.log(terms) for fit in self._fits], axis=0)

    def foretells(self, offsets: Floats, played: Sequence[Sums]) -> NDArray[np.bool_]:
        """Whether each table's wins are, within luck, what the regression says. The better half always count so."""
        terms = self._terms.of(offsets)
        misses = np.hstack([fit.misses_in_wins(terms, sums) for fit, sums in zip(self._fits, played, strict=True)])
        chi_squares = (misses**2).sum(axis=1)
        return chi_squares <= max(special.chdtri(misses.shape[1] - len(played), _RARE), np.median(chi_squares))


class _Terms:
    """What the regression is on: a constant, the unknowns, and their squares and products."""

    def __init__(self, offsets: Floats) -> None:
        self._mean = offsets.mean(axis=0)
        sds = offsets.std(axis=0) + _TINY
        variances, axes = np.linalg.eigh(np.atleast_2d(np.cov((offsets / sds).T)))
        self._to_standard = axes / np.sqrt(variances.clip(_TINY)) / sds[:, np.newaxis]
        unknowns = offsets.shape[1]
        has_products = unknowns <= _MOST_WITH_PRODUCTS
        self._left, self._right = np.triu_indices(unknowns) if has_products else np.diag_indices(unknowns)
        self.penalties = np.array([_TINY] + [_PENALTY_ON_SLOPES] * unknowns + [_PENALTY_ON_CURVES] * len(self._left))

    def of(self, offsets: Floats) -> Floats:
        standard = ((offsets - self._mean) @ self._to_standard).T  # by unknown, whose rows multiply quickly
        bounded = _CURVES_END_AT * np.tanh(standard / _CURVES_END_AT)
        return np.vstack([np.ones(len(offsets)), standard, bounded[self._left] * bounded[self._right]]).T


class _Fit:
    """For one group of games."""

    def __init__(self, terms: Floats, penalties: Floats, group: Group, played: Rehearsed, draws_count: bool) -> None:
        # A draw that the model cannot give says nothing about who wins.
        self._outcomes = slice(None) if draws_count else slice(-1)
        self._wins = group.noted.wins[0, self._outcomes] * group.kind.has_wins
        wins = self._wins_in(played.sums)
        self._win_slopes = _logit_slopes(terms, penalties, wins)

        amounts, noted = _amounts(group, played)
        luck = self._luck(wins, self._log_chances(terms))
        with_luck = np.hstack([terms, luck])
        ridge = np.diag(np.append(penalties, np.full(luck.shape[1], _PENALTY_ON_SLOPES)))
        slopes = np.linalg.solve(with_luck.T @ with_luck + ridge, with_luck.T @ amounts)
        self._slopes, self._luck_slopes = np.split(slopes, [len(penalties)])
        self._amounts = noted.clip(amounts.min(axis=0), amounts.max(axis=0))  # it is no guide beyond its data

        misses = amounts - with_luck @ slopes
        covariance = misses.T @ misses / len(misses) * played.games / group.games
        covariance += _LEAST_SD**2 * np.eye(len(covariance))
        self._to_standard = np.linalg.inv(np.linalg.cholesky(covariance)).T

    def _wins_in(self, sums: Sums) -> Floats:
        """Zeros, if no winner was noted."""
        return sums.wins[:, self._outcomes] * self._wins.any()

    def misses_in_wins(self, terms: Floats, played: Sums) -> Floats:
        """By table and outcome, in standard deviations."""
        wins = self._wins_in(played)
        expected = wins.sum(axis=1, keepdims=True) * np.exp(self._log_chances(terms))
        return (wins - expected) / np.sqrt(expected + 1)

    def _log_chances(self, terms: Floats) -> Floats:
        return special.log_softmax(terms @ self._win_slopes, axis=1)

    @staticmethod
    def _luck(wins: Floats, log_chances: Floats) -> Floats:
        """How far each share of the wins is above its chance."""
        games = wins.sum(axis=-1, keepdims=True)
        return (wins - games * np.exp(log_chances)) / np.maximum(games, 1)

    def log(self, terms: Floats) -> Floats:
        log_chances = self._log_chances(terms)
        expected = terms @ self._slopes + self._luck(self._wins, log_chances) @ self._luck_slopes
        misses = (self._amounts - expected) @ self._to_standard
        return log_chances @ self._wins - (misses**2).sum(axis=1) / 2


def _amounts(group: Group, played: Rehearsed) -> tuple[Floats, Floats]:
    """The played and the noted amounts per game, on a scale where their noise is about the same at any size."""
    totals = np.vstack([played.sums.totals / played.games, group.noted.totals / group.games])
    minutes = np.vstack([played.sums.minutes / played.games, group.noted.minutes / group.games])
    columns = [np.empty((len(totals), 0))]
    if group.trusts_only_shares:
        if group.noted.totals.any():
            columns.append(np.sqrt(totals / (totals.sum(axis=1, keepdims=True) + _TINY)))
    elif group.kind.has_totals:
        are_counts = totals.min() >= 0  # scores can be negative
        columns.append(np.sqrt(totals) if are_counts else totals)
    if group.kind.has_minutes:
        columns.append(np.log(minutes + _TINY))
    amounts = np.hstack(columns)
    return amounts[:-1], amounts[-1]


def _logit_slopes(terms: Floats, penalties: Floats, wins: Floats) -> Floats:
    """By term and outcome."""
    shape = terms.shape[1], wins.shape[1]
    games = wins.sum(axis=1, keepdims=True)
    ridge = np.maximum(penalties, 1 / len(terms))[:, np.newaxis]  # so that someone who never wins has a finite logit
    unit = 1 / math.sqrt(1 + games.sum())  # of a slope, in which the optimiser's first steps are about right
    wins = np.asfortranarray(wins)  # each outcome's column in one piece, since sums along short rows are slow

    def cost(scaled: Floats) -> tuple[float, Floats]:
        slopes = unit * scaled.reshape(shape)
        log_chances = special.log_softmax(np.asfortranarray(terms @ slopes), axis=1)
        gradient = terms.T @ (games * np.exp(log_chances) - wins) + ridge * slopes
        return (ridge * slopes**2).sum() / 2 - (wins * log_chances).sum(), unit * gradient.ravel()

    start = np.zeros(math.prod(shape))
    found = optimize.minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": _MOST_ITERATIONS})
    return unit * found.x.reshape(shape)
