"""Draws equally likely tables, given a standard normal prior and a likelihood, by sequential Monte Carlo.

The likelihood is brought in a little at a time. After each step the tables are resampled by it, and then moved about.
"""

import math
from collections.abc import Callable

import numpy as np

from cardslap_analysis.statistics.histogram import Floats

_KEPT_WORTH = 0.5  # the effective share of the tables that a step leaves
_TRAVEL, _LAST_TRAVEL = 1, 3  # after each step. At 1, the tables have forgotten much of where they were
_MOST_MOVES = 60
_BEST_ACCEPTANCE = 0.3
_SMALLEST_POWER = 1e-12
_TINY = 1e-9


def posterior(log_likelihood: Callable[[Floats], Floats], tables: Floats, rng: np.random.Generator) -> Floats:
    """`tables` are drawn from the prior. As many come back, in random order."""
    walk = _Walk(log_likelihood, tables, rng)
    while walk.power < 1:
        walk.bring_in_more()
        travelled, moves = 0.0, 0
        while travelled < (_TRAVEL if walk.power < 1 else _LAST_TRAVEL) and moves < _MOST_MOVES:
            travelled += walk.move()
            moves += 1
    return rng.permutation(walk.tables)


class _Walk:
    def __init__(self, log_likelihood: Callable[[Floats], Floats], tables: Floats, rng: np.random.Generator) -> None:
        self.tables = tables
        self.power = 0.0  # of the likelihood, so far
        self._log_likelihood = log_likelihood
        self._logs = log_likelihood(tables)
        self._rng = rng
        self._stride = 1.0  # at 1, a move forgets where the table was

    def bring_in_more(self) -> None:
        logs = self._logs - self._logs.max()
        more = 1 - self.power
        while _worth(np.exp(more * logs)) < _KEPT_WORTH and more > _SMALLEST_POWER:
            more *= 0.8
        self.power = 1 if more == 1 - self.power else self.power + more

        shares = np.exp(more * logs).cumsum()
        places = (np.arange(len(shares)) + self._rng.random()) / len(shares)
        kept = np.searchsorted(shares / shares[-1], places)
        self.tables, self._logs = self.tables[kept], self._logs[kept]

    def move(self) -> float:
        """A Metropolis step that would always be taken if the tables were normal (preconditioned Crank-Nicolson).

        Returns how far they travelled, as a share of their variance.
        """
        mean = self.tables.mean(axis=0)
        spread = np.linalg.cholesky(np.atleast_2d(np.cov(self.tables.T)) + _TINY * np.eye(len(mean)))
        standard = (self.tables - mean) @ np.linalg.inv(spread).T
        moved = math.sqrt(1 - self._stride**2) * standard + self._stride * self._rng.standard_normal(standard.shape)
        tables = mean + moved @ spread.T
        logs = self._log_likelihood(tables)

        gain = self.power * (logs - self._logs) + _log_normal(tables) - _log_normal(self.tables)
        gain -= _log_normal(moved) - _log_normal(standard)
        is_taken = self._rng.exponential(size=len(gain)) > -gain
        self.tables = np.where(is_taken[:, np.newaxis], tables, self.tables)
        self._logs = np.where(is_taken, logs, self._logs)
        travelled = is_taken.mean() * self._stride**2
        self._stride = min(self._stride * math.exp(2 * (is_taken.mean() - _BEST_ACCEPTANCE)), 1)
        return travelled


def _worth(weights: Floats) -> float:
    """The effective sample size, as a share."""
    return weights.mean() ** 2 / (weights**2).mean()


def _log_normal(points: Floats) -> Floats:
    return -(points**2).sum(axis=1) / 2
