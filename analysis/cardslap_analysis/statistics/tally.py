"""All that the statistics need of any number of games, in fixed memory.

Everything is a whole number, so tallies add up to the same however games are chunked.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.statistics.histogram import Histogram, Ints

BATCHES = 64
MAX_CHUNK = 1 << 16  # a chunk's squares fit 64 bits, and its arrays the processor's cache
KEPT_DRAWS = 4096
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


def first_half(block: int, legs: int) -> int:
    """The games of a block's first half, in whole series."""
    return block // legs // 2 * legs


@dataclass(frozen=True)
class Tally:
    """The block is the unit, since only blocks are independent. Without series or draws it is one game."""

    batch_games: Ints
    batch_sums: dict[str, list[int]]  # by quantity. Python's integers do not overflow
    squares: dict[str, int]  # of the blocks' sums
    histograms: dict[str, Histogram]
    totals: dict[str, list[int]]
    block: int = 1
    # Counted up to a value, these give the sum of the squares of how many in each block are at most that.
    square_histograms: dict[str, Histogram] = field(default_factory=dict)
    halves: dict[str, Ints] = field(default_factory=dict)  # for the first draws, each half's sum, and its `games`

    @classmethod
    def of(cls, quantities: Quantities, first_game: int, games: int, block: int = 1, half: int | None = None) -> Self:
        """Where each block is a draw, `half` is the number of games in its first half."""
        first, blocks = first_game // block, games // block
        batches = batch_of(np.arange(first, first + blocks, dtype=np.uint64))
        order = np.argsort(batches, kind="stable")
        batch_blocks = np.bincount(batches, minlength=BATCHES)
        used = np.flatnonzero(batch_blocks)
        starts = (batch_blocks.cumsum() - batch_blocks)[used]
        row, sums, squares = np.zeros(BATCHES, np.int64), {}, {}
        for name, values in quantities.per_game.items():
            values = values.reshape(blocks, block).sum(axis=1) if block > 1 else values
            values = values.take(order, mode="wrap")  # quicker than checking the bounds
            row[used] = np.add.reduceat(values, starts, dtype=np.int64)
            sums[name], squares[name] = (
                row.tolist(),
                int(row.sum()) if values.dtype == bool else _sum_of_squares(values),
            )
        totals = {name: counts.tolist() for name, counts in quantities.totals.items()}
        square_histograms = _square_histograms(quantities, block) if block > 1 else {}
        halves = {} if half is None else _halves(quantities, min(max(KEPT_DRAWS - first, 0), blocks), block, half)
        return cls(batch_blocks * block, sums, squares, quantities.histograms, totals, block, square_histograms, halves)

    def __add__(self, later: "Tally") -> "Tally":
        """By name. What only one has, such as a quantity that is newer than a stopped run, is dropped."""
        return Tally(
            self.batch_games + later.batch_games,
            _joined(self.batch_sums, later.batch_sums, _add_lists),
            _joined(self.squares, later.squares, operator.add),
            _joined(self.histograms, later.histograms, operator.add),
            _joined(self.totals, later.totals, _add_lists),
            self.block,
            _joined(self.square_histograms, later.square_histograms, operator.add),
            _joined(self.halves, later.halves, lambda ours, theirs: np.concatenate([ours, theirs])),
        )

    @property
    def games(self) -> int:
        return int(self.batch_games.sum())

    @property
    def blocks(self) -> int:
        return self.games // self.block

    def sum(self, quantity: str) -> int:
        return sum(self.batch_sums[quantity])

    def variance(self, quantity: str) -> float:
        """Of a block's sum."""
        return (self.blocks * self.squares[quantity] - self.sum(quantity) ** 2) / (self.blocks * (self.blocks - 1))

    def to_json(self) -> dict[str, Any]:
        saved = vars(self) | {"batch_games": self.batch_games.tolist()}
        for part in ("histograms", "square_histograms"):
            saved[part] = {name: histogram.to_json() for name, histogram in saved[part].items()}
        return saved | {"halves": {name: sums.ravel().tolist() for name, sums in self.halves.items()}}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        parts: dict[str, Any] = dict(saved, batch_games=np.array(saved["batch_games"], np.int64))
        for part in ("histograms", "square_histograms"):
            parts[part] = {name: Histogram.from_json(histogram) for name, histogram in saved.get(part, {}).items()}
        parts["halves"] = {
            name: np.array(sums, np.int64).reshape(-1, 2) for name, sums in saved.get("halves", {}).items()
        }
        return cls(**parts)


def _square_histograms(quantities: Quantities, block: int) -> dict[str, Histogram]:
    """The first k odd numbers add up to k squared, so a block's k-th smallest value counts 2k - 1 times."""
    ordered = {
        name: np.sort(values.reshape(-1, block))
        for name, values in quantities.per_game.items()
        if name in quantities.histograms
    }
    odd = 2 * np.arange(block) + 1
    return {name: Histogram.of(values.ravel(), np.tile(odd, len(values))) for name, values in ordered.items()}


def _halves(quantities: Quantities, draws: int, block: int, half: int) -> dict[str, Ints]:
    found = {"games": np.tile([half, block - half], (draws, 1))}
    for name, values in quantities.per_game.items():
        games = values[: draws * block].reshape(draws, block)
        found[name] = np.stack([games[:, :half].sum(axis=1), games[:, half:].sum(axis=1)], axis=1)
    return found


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
