"""Histograms of whole numbers that add up exactly: a bin per number up to 512, then 256 bins per doubling.

The middle of a bin is within 0.2% of all that is in it, and the edges are integers on every machine.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_EXACT = 512  # smaller numbers have a bin each
_BITS = 8  # after the leading one, that a larger number's bin keeps
_PER_DOUBLING = 1 << _BITS

# How a 64-bit float is laid out.
_FRACTION_BITS = 52
_EXPONENT_BIAS = 1023


def bins_of(values: Ints) -> Ints:
    """The bin of each value. A negative value's mirrors that of its size."""
    if values.min() > -_EXACT and values.max() < _EXACT:
        return values
    sizes = np.abs(values)
    # Read as an integer, a float starts with its exponent and its leading bits, which together number the bins.
    leading = sizes.astype(np.float64).view(np.int64) >> (_FRACTION_BITS - _BITS)
    offset = (_EXPONENT_BIAS + _BITS - 1) << _BITS  # so that 512 goes in bin 512
    bins = np.where(sizes < _EXACT, sizes, leading - offset)
    return bins * np.sign(values) if values.min() < 0 else bins


def _least_size(bins: Ints) -> Ints:
    """The smallest value in each of these bins, which are not negative."""
    leading_bits = _PER_DOUBLING + bins % _PER_DOUBLING
    doublings = np.maximum(bins // _PER_DOUBLING - 1, 0)
    return np.where(bins < _EXACT, bins, leading_bits << doublings)


def _edges(bins: Ints) -> tuple[Ints, Ints]:
    """The lowest and highest value of each bin."""
    least = _least_size(np.abs(bins))
    most = _least_size(np.abs(bins) + 1) - 1
    return np.where(bins < 0, -most, least), np.where(bins < 0, -least, most)


@dataclass(frozen=True)
class Histogram:
    first_bin: int
    counts: Ints

    @classmethod
    def of(cls, values: Ints, times: Ints | None = None) -> Self:
        """Counts each value once, or as many `times` as given."""
        if times is not None:
            values, times = values[times > 0], times[times > 0]
        if not len(values):
            return cls(0, np.zeros(0, np.int64))
        bins = bins_of(np.ascontiguousarray(values))
        first = int(bins.min())
        return cls(first, np.bincount(bins - first, times).astype(np.int64, copy=False))

    @classmethod
    def of_bins(cls, bins: Ints, times: Ints) -> Self:
        first = int(bins.min())
        return cls(first, np.bincount(bins - first, times).astype(np.int64))

    def __add__(self, other: "Histogram") -> "Histogram":
        if not len(self.counts):
            return other
        if not len(other.counts):
            return self
        first = min(self.first_bin, other.first_bin)
        stop = max(part.first_bin + len(part.counts) for part in (self, other))
        counts = np.zeros(stop - first, np.int64)
        for part in (self, other):
            start = part.first_bin - first
            counts[start : start + len(part.counts)] += part.counts
        return Histogram(first, counts)

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    def ranked(self, ranks: ArrayLike) -> tuple[Ints, Ints]:
        """Bounds on the values of these ranks, where the smallest has rank 1."""
        return _edges(self.first_bin + np.searchsorted(self.counts.cumsum(), ranks))

    def bin_at(self, level: float) -> int:
        """The one that holds this quantile."""
        return self.first_bin + int(np.searchsorted(self.counts.cumsum(), max(np.ceil(level * self.total), 1)))

    def quantile(self, level: float) -> float:
        low, high = self.ranked(max(np.ceil(level * self.total), 1))
        return float(low + high) / 2

    def count_up_to(self, values: ArrayLike) -> Floats:
        """How many are at most each value, taking a wide bin's to be evenly spread."""
        if not len(self.counts):
            return np.zeros_like(values, float)
        low, high = _edges(self.first_bin + np.arange(len(self.counts)))
        return np.interp(np.floor(values), np.r_[low[0] - 1, high], np.r_[0, self.counts.cumsum()])

    def to_json(self) -> dict[str, Any]:
        return {"first_bin": self.first_bin, "counts": self.counts.tolist()}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        return cls(saved["first_bin"], np.array(saved["counts"], np.int64))
