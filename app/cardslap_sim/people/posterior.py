"""From tables that were tried and the records that they gave, to tables that are plausible given a real record.

Arrays go by table, then by unknown or feature. The prior is a standard normal.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.statistics.histogram import Floats

TINY = 1e-9  # added to an sd, which may be 0, before dividing by it

_KEPT_SHARE = 0.15
_FEWEST_KEPT = 300
_WIDENING = 4  # a proposal's variance over the posterior's
_LEAST_VARIANCE = 1e-4
_PRIOR_VARIANCE = 1
_FURTHEST_SDS = 5


class Normal(NamedTuple):
    """A multivariate normal distribution, from which tables are drawn. `sds` are along its principal `axes`."""

    mean: Floats
    axes: Floats
    sds: Floats

    @classmethod
    def standard(cls, unknowns: int) -> Self:
        return cls(np.zeros(unknowns), np.eye(unknowns), np.ones(unknowns))

    @classmethod
    def around(cls, tables: Floats, weights: Floats) -> Self:
        """Wider than these tables, so that none gets a large weight, and like the prior where nothing is learned."""
        mean = np.average(tables, axis=0, weights=weights)
        covariance = np.atleast_2d(np.cov(tables.T, aweights=weights, ddof=0))
        variances, axes = np.linalg.eigh(covariance)
        widened = (_WIDENING * variances).clip(_LEAST_VARIANCE, _PRIOR_VARIANCE)
        return cls(mean, axes, np.sqrt(widened))

    def at(self, normals: Floats) -> Floats:
        """Turns standard normal draws into draws from this distribution."""
        return self.mean + normals @ (self.axes * self.sds) @ self.axes.T

    def squared_lengths(self, differences: Floats) -> Floats:
        """How long each difference between two tables is, measured in this distribution's sds."""
        return ((differences @ self.axes / self.sds) ** 2).sum(axis=1)

    def log_density(self, tables: Floats) -> Floats:
        """Apart from a constant."""
        return -self.squared_lengths(tables - self.mean) / 2


def nearest(tables: Floats, features: Floats, real: Floats, proposal: Normal) -> tuple[Floats, Floats]:
    """The tables whose records came nearest to the real one, each corrected for what it missed by, and weights."""
    target = real.clip(features.min(axis=0), features.max(axis=0))  # a regression is no guide beyond its data
    misses = (features - target) / (features.std(axis=0) + TINY)
    # Two records are near if they imply the same unknowns. That leaves out features that are only noise.
    distances = proposal.squared_lengths(misses @ _slopes(misses, tables))
    kept = _are_smallest(distances)
    corrected = tables[kept] - misses[kept] @ _slopes(misses[kept], tables[kept])
    corrected = corrected.clip(-_FURTHEST_SDS, _FURTHEST_SDS)
    return corrected, _importance_weights(corrected, proposal)


def _are_smallest(distances: Floats) -> NDArray[np.bool_]:
    wanted = max(int(_KEPT_SHARE * len(distances)), _FEWEST_KEPT)
    furthest = np.sort(distances)[:wanted][-1]
    return distances <= furthest * (1 + TINY) + TINY**2  # with all ties, even those that rounding has split


def _importance_weights(tables: Floats, proposal: Normal) -> Floats:
    """They make up for drawing the tables from the proposal, and not from the prior."""
    log_prior = -(tables**2).sum(axis=1) / 2
    log_weights = log_prior - proposal.log_density(tables)
    weights = np.exp(log_weights - log_weights.max())
    cap = weights.mean() * np.sqrt(len(weights))  # Ionides's truncation, so that no stray table outweighs the rest
    return np.minimum(weights, cap)


def _slopes(features: Floats, tables: Floats) -> Floats:
    """Least squares, with a little ridge, since some features never vary and some add up to others."""
    centred = features - features.mean(axis=0)
    ridge = np.eye(centred.shape[1])
    return np.linalg.solve(centred.T @ centred + ridge, centred.T @ tables)


def resampled(tables: Floats, weights: Floats, lots: Floats) -> Floats:
    """Systematic resampling: as many equally likely tables as there are `lots`, random numbers that shuffle them."""
    places = (np.argsort(lots) + 0.5) / len(lots)
    cumulative_shares = weights.cumsum() / weights.sum()
    return tables[np.searchsorted(cumulative_shares, places)]
