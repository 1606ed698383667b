"""From tables that were tried and the records that they gave, to tables that are plausible given a real record.

Arrays go by table, then by unknown or feature. The prior is a standard normal.
"""

from typing import NamedTuple, Self

import numpy as np

from cardslap_analysis.statistics.histogram import Floats

_KEPT_SHARE = 0.15
_FEWEST_KEPT = 300
_WIDENING = 4  # a proposal's variance over the posterior's, up to the prior's
_FURTHEST = 5


class Normal(NamedTuple):
    """Where tables are drawn from."""

    mean: Floats
    axes: Floats
    sds: Floats

    @classmethod
    def standard(cls, unknowns: int) -> Self:
        return cls(np.zeros(unknowns), np.eye(unknowns), np.ones(unknowns))

    @classmethod
    def around(cls, tables: Floats, weights: Floats) -> Self:
        """Wider than these tables, so that none gets a large weight, and like the prior where nothing is learned."""
        variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(tables.T, aweights=weights, ddof=0)))
        return cls(np.average(tables, axis=0, weights=weights), axes, np.sqrt((_WIDENING * variances).clip(1e-4, 1)))

    def at(self, normals: Floats) -> Floats:
        return self.mean + normals @ (self.axes * self.sds) @ self.axes.T

    def log_density(self, tables: Floats) -> Floats:
        return -(((tables - self.mean) @ self.axes / self.sds) ** 2).sum(axis=1) / 2


def nearest(tables: Floats, features: Floats, real: Floats, proposal: Normal) -> tuple[Floats, Floats]:
    """The tables whose records came nearest, each corrected for what it missed by, and their weights."""
    misses = (features - real.clip(features.min(axis=0), features.max(axis=0))) / (features.std(axis=0) + 1e-9)
    # Records are near where they say the same of the unknowns, which leaves out what is only noise.
    distances = (((misses @ _slopes(misses, tables)) @ proposal.axes / proposal.sds) ** 2).sum(axis=1)
    furthest = np.sort(distances)[min(max(int(_KEPT_SHARE * len(tables)), _FEWEST_KEPT), len(tables)) - 1]
    kept = distances <= furthest * (1 + 1e-9) + 1e-18
    found = (tables[kept] - misses[kept] @ _slopes(misses[kept], tables[kept])).clip(-_FURTHEST, _FURTHEST)
    logs = -(found**2).sum(axis=1) / 2 - proposal.log_density(found)
    weights = np.exp(logs - logs.max())
    return found, np.minimum(weights, weights.mean() * np.sqrt(len(weights)))  # Ionides's cap on stray weights


def _slopes(features: Floats, tables: Floats) -> Floats:
    """Least squares, with a little ridge, since some features never vary and some add up to others."""
    centred = features - features.mean(axis=0)
    return np.linalg.solve(centred.T @ centred + np.eye(centred.shape[1]), centred.T @ tables)


def resampled(tables: Floats, weights: Floats, lots: Floats) -> Floats:
    """As many equally likely tables as there are `lots`, which give their order."""
    places = (np.argsort(lots) + 0.5) / len(lots)
    return tables[np.searchsorted(weights.cumsum() / weights.sum(), places)]
