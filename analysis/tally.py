"""All that the statistics need of any number of games, in fixed memory.

Everything is a whole number, so tallies add up to the same in any order and however games are chunked.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cardslap_sim.analysis.histogram import Histogram, Ints

BATCHES = 64
MAX_CHUNK = 1 << 16  # a chunk's squares fit 64 bits, and its arrays the processor's cache
_LIMB = 23


class Measures(NamedTuple):
    """What a game's `measure` takes from a chunk of games."""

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
    quantities: tuple[str, ...]
    batch_games: Ints
    batch_sums: NDArray[Any]  # by quantity and batch
    squares: tuple[int, ...]
    histograms: dict[str, Histogram]
    totals: dict[str, list[int]]

    @classmethod
    def of(cls, measures: Measures, first_game: int, games: int) -> Self:
        batches = batch_of(np.arange(first_game, first_game + games, dtype=np.uint64))
        order = np.argsort(batches, kind="stable")
        batch_games = np.bincount(batches, minlength=BATCHES)
        used = np.flatnonzero(batch_games)
        starts = (batch_games.cumsum() - batch_games)[used]
        sums, squares = np.zeros((len(measures.per_game), BATCHES), np.int64), []
        for row, values in zip(sums, measures.per_game.values(), strict=True):
            values = values.take(order, mode="wrap")  # quicker than checking the bounds
            row[used] = np.add.reduceat(values, starts, dtype=np.int64)
            squares.append(int(row.sum()) if values.dtype == bool else _sum_of_squares(values))
        totals = {name: counts.tolist() for name, counts in measures.totals.items()}
        return cls(tuple(measures.per_game), batch_games, sums, tuple(squares), measures.histograms, totals)

    def __add__(self, other: "Tally") -> "Tally":
        sums = self.batch_sums
        if max(np.abs(sums).max(), np.abs(other.batch_sums).max()) >= 1 << 62:
            sums = sums.astype(object)  # Python's integers do not overflow
        return Tally(
            self.quantities,
            self.batch_games + other.batch_games,
            sums + other.batch_sums,
            tuple(map(sum, zip(self.squares, other.squares, strict=True))),
            {name: histogram + other.histograms[name] for name, histogram in self.histograms.items()},
            {name: list(map(sum, zip(mine, other.totals[name], strict=True))) for name, mine in self.totals.items()},
        )

    @property
    def games(self) -> int:
        return int(self.batch_games.sum())

    def by_batch(self, quantity: str) -> NDArray[Any]:
        return self.batch_sums[self.quantities.index(quantity)]

    def sum(self, quantity: str) -> int:
        return sum(self.by_batch(quantity).tolist())

    def variance(self, quantity: str) -> float:
        games, squares = self.games, self.squares[self.quantities.index(quantity)]
        return (games * squares - self.sum(quantity) ** 2) / (games * (games - 1))

    def to_json(self) -> dict[str, Any]:
        return {
            "batch_games": self.batch_games.tolist(),
            "batch_sums": dict(zip(self.quantities, self.batch_sums.tolist(), strict=True)),
            "squares": dict(zip(self.quantities, self.squares, strict=True)),
            "histograms": {name: histogram.to_json() for name, histogram in self.histograms.items()},
            "totals": self.totals,
        }

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        sums = np.array(list(saved["batch_sums"].values()), object)
        return cls(
            tuple(saved["batch_sums"]),
            np.array(saved["batch_games"], np.int64),
            sums.astype(np.int64) if np.abs(sums).max() < 1 << 62 else sums,
            tuple(saved["squares"].values()),
            {name: Histogram.from_json(histogram) for name, histogram in saved["histograms"].items()},
            saved["totals"],
        )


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
