"""All that the statistics need of any number of games, in fixed memory.

Everything is a whole number, so tallies add up to the same however games are chunked.
"""

import itertools
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.statistics.histogram import Histogram, Ints

BATCHES = 64
MAX_CHUNK = 1 << 16  # games. A chunk's squares then fit 64 bits, and its arrays fit the processor's cache
KEPT_DRAWS = 4096
_DIGIT_BITS = 23  # the products of two such digits, summed over a chunk, fit 64 bits

Part = TypeVar("Part")


class Quantities(NamedTuple):
    """What a game's `quantities` takes from a chunk of games."""

    per_game: dict[str, NDArray[Any]]  # whole numbers or flags
    histograms: dict[str, Histogram]
    totals: dict[str, Ints]  # sums over the whole chunk, which get no interval


def batch_of(games: NDArray[np.uint64]) -> NDArray[np.uint8]:
    """The top six bits of a hash. The game's number modulo 64 would go in step with who lays first."""
    mixed = games * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(32)
    mixed *= np.uint64(0xBF58476D1CE4E5B9)
    return (mixed >> np.uint64(58)).astype(np.uint8)


def first_half(block: int, legs: int) -> int:
    """How many games are in a block's first half, which is made of whole series."""
    return block // legs // 2 * legs


@dataclass(frozen=True)
class Tally:
    """Sums are of whole blocks, since only blocks are independent. Without series or draws, a block is one game."""

    batch_games: Ints
    batch_sums: dict[str, list[int]]  # by quantity. Python's integers do not overflow
    squares: dict[str, int]  # by quantity, the sum of the squares of the blocks' sums
    histograms: dict[str, Histogram]
    totals: dict[str, list[int]]
    block: int = 1  # games in a block
    square_histograms: dict[str, Histogram] = field(default_factory=dict)  # see `_square_histograms`
    # By quantity, and for `games`: a row for each kept draw, with the sums of its two halves.
    halves: dict[str, Ints] = field(default_factory=dict)

    @classmethod
    def of(cls, quantities: Quantities, first_game: int, games: int, block: int = 1, half: int | None = None) -> Self:
        """Where each block is a draw, `half` is the number of games in its first half."""
        first_block = first_game // block
        blocks = games // block
        batches = batch_of(np.arange(first_block, first_block + blocks, dtype=np.uint64))
        blocks_per_batch = np.bincount(batches, minlength=BATCHES)

        # Once the blocks are sorted by batch, each batch is one stretch to add up.
        by_batch = np.argsort(batches, kind="stable")
        used = np.flatnonzero(blocks_per_batch)
        starts = (blocks_per_batch.cumsum() - blocks_per_batch)[used]
        batch_sums, squares = {}, {}
        sums = np.zeros(BATCHES, np.int64)
        for name, values in quantities.per_game.items():
            if block > 1:
                values = values.reshape(blocks, block).sum(axis=1)
            values = values.take(by_batch, mode="wrap")  # quicker than checking the bounds
            sums[used] = np.add.reduceat(values, starts, dtype=np.int64)
            batch_sums[name] = sums.tolist()
            squares[name] = int(sums.sum()) if values.dtype == bool else _sum_of_squares(values)

        kept_draws = min(max(KEPT_DRAWS - first_block, 0), blocks)
        return cls(
            batch_games=blocks_per_batch * block,
            batch_sums=batch_sums,
            squares=squares,
            histograms=quantities.histograms,
            totals={name: counts.tolist() for name, counts in quantities.totals.items()},
            block=block,
            square_histograms=_square_histograms(quantities, block) if block > 1 else {},
            halves={} if half is None else _halves(quantities, kept_draws, block, half),
        )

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

    @property
    def has_draws(self) -> bool:
        """Whether the players are uncertain, so that each block is played by a table of its own."""
        return bool(self.halves)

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
            parts[part] = {name: Histogram.from_json(histogram) for name, histogram in saved[part].items()}
        parts["halves"] = {name: np.array(sums, np.int64).reshape(-1, 2) for name, sums in saved["halves"].items()}
        return cls(**parts)


def _square_histograms(quantities: Quantities, block: int) -> dict[str, Histogram]:
    """Histograms that give the variance of a quantile.

    That needs the square of k, summed over blocks, where k of a block's games are at most some value. The first k odd
    numbers add up to k squared. So if a block's k-th smallest value counts 2k - 1 times, `count_up_to` gives that sum.
    """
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
    """Exact. Values too large to square, such as a clock's, are split into digits and multiplied the long way."""
    largest = max(int(values.max()), -int(values.min()))
    digits = []  # the least significant first
    for _ in range((largest.bit_length() - 1) // _DIGIT_BITS):
        digits.append(values & ((1 << _DIGIT_BITS) - 1))
        values = values >> _DIGIT_BITS
    digits.append(values)

    total = 0
    for low, high in itertools.combinations_with_replacement(range(len(digits)), 2):
        product = int(np.dot(digits[low], digits[high])) << (_DIGIT_BITS * (low + high))
        total += product if low == high else 2 * product
    return total
