"""All that the statistics need of any number of games, in fixed memory.

Everything is a whole number, so tallies add up to the same in any order and however games are chunked.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.histogram import Histogram, Ints

BATCHES = 64
MAX_CHUNK = 1 << 16  # a chunk's squares fit 64 bits, and its arrays the processor's cache
_LIMB = 23

Part = TypeVar("Part")


class Quantities(NamedTuple):
    """What a game's `quantities` takes from a chunk of games."""

    per_game: dict[str, NDArray[Any]]  # whole numbers or flags
    histograms: dict[str, Histogram]
    totals: dict[str, Ints]


def batch_of(games: NDArray[np.uint64]) -> NDArray[np.uint8]:
    """By a hash, since the game's number modulo 64 would go in step with who lays first."""
    mixed = games * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(32)
    mixed *= np.uint64(0xBF58476D1CE4E5B9)
    return (mixed >> np.uint64(58)).astype(np.uint8)


@dataclass(frozen=True)
class Tally:
    batch_games: Ints
    batch_sums: dict[str, list[int]]  # by quantity. Python's integers do not overflow
    squares: dict[str, int]
    histograms: dict[str, Histogram]
    totals: dict[str, list[int]]

    @classmethod
    def of(cls, quantities: Quantities, first_game: int, games: int) -> Self:
        batches = batch_of(np.arange(first_game, first_game + games, dtype=np.uint64))
        order = np.argsort(batches, kind="stable")
        batch_games = np.bincount(batches, minlength=BATCHES)
        used = np.flatnonzero(batch_games)
        starts = (batch_games.cumsum() - batch_games)[used]
        row, sums, squares = np.zeros(BATCHES, np.int64), {}, {}
        for name, values in quantities.per_game.items():
            values = values.take(order, mode="wrap")  # quicker than checking the bounds
            row[used] = np.add.reduceat(values, starts, dtype=np.int64)
            sums[name], squares[name] = (
                row.tolist(),
                int(row.sum()) if values.dtype == bool else _sum_of_squares(values),
            )
        totals = {name: counts.tolist() for name, counts in quantities.totals.items()}
        return cls(batch_games, sums, squares, quantities.histograms, totals)

    def __add__(self, other: "Tally") -> "Tally":
        """By name. What only one has, such as a quantity that is newer than a stopped run, is dropped."""
        return Tally(
            self.batch_games + other.batch_games,
            _joined(self.batch_sums, other.batch_sums, _add_lists),
            _joined(self.squares, other.squares, operator.add),
            _joined(self.histograms, other.histograms, operator.add),
            _joined(self.totals, other.totals, _add_lists),
        )

    @property
    def games(self) -> int:
        return int(self.batch_games.sum())

    def sum(self, quantity: str) -> int:
        return sum(self.batch_sums[quantity])

    def variance(self, quantity: str) -> float:
        return (self.games * self.squares[quantity] - self.sum(quantity) ** 2) / (self.games * (self.games - 1))

    def to_json(self) -> dict[str, Any]:
        histograms = {name: histogram.to_json() for name, histogram in self.histograms.items()}
        return vars(self) | {"batch_games": self.batch_games.tolist(), "histograms": histograms}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        histograms = {name: Histogram.from_json(histogram) for name, histogram in saved["histograms"].items()}
        batch_games = np.array(saved["batch_games"], np.int64)
        return cls(batch_games, saved["batch_sums"], saved["squares"], histograms, saved["totals"])


def _joined(ours: dict[str, Part], theirs: dict[str, Part], join: Callable[[Part, Part], Part]) -> dict[str, Part]:
    return {name: join(part, theirs[name]) for name, part in ours.items() if name in theirs}


def _add_lists(ours: list[int], theirs: list[int]) -> list[int]:
    return list(map(operator.add, ours, theirs))


def _sum_of_squares(values: Ints) -> int:
    """Exact: values too large to square, such as a clock's, are split into limbs."""
    limbs = [values]
    for _ in range((max(int(values.max()), -int(values.min())).bit_length() - 1) // _LIMB):
        limbs[-1:] = limbs[-1] & ((1 << _LIMB) - 1), limbs[-1] >> _LIMB
    return sum(
        (int(np.dot(limbs[high], limbs[low])) << (_LIMB * (high + low))) * (1 if high == low else 2)
        for high in range(len(limbs))
        for low in range(high + 1)
    )
