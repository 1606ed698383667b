"""All that the statistics need of any number of games, in fixed memory.

Everything is a whole number, so tallies add up to the same however games are chunked.
"""

import itertools
import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.statistics.histogram import Histogram, Ints, bins_of
from cardslap_analysis.statistics.whole_draws import of_whole_draws

BATCHES = 64
MAX_CHUNK = 1 << 16  # games. A chunk's squares then fit 64 bits, and its arrays fit the processor's cache
KEPT_DRAWS = 4096
_PAIRED_BLOCKS, _MOST_PAIRED_GAMES = 2000, 10_000  # see `Tally.first_bins`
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


class Blocks(NamedTuple):
    """How a scenario's games belong together."""

    size: int = 1  # games
    legs: int = 1  # games in a series
    in_turn: int = 1  # so many of the first blocks take series in turn, until they are whole
    are_draws: bool = False

    @property
    def half(self) -> int:
        """The games in a block's first half, which is made of whole series."""
        return self.size // self.legs // 2 * self.legs

    @property
    def games_in_turn(self) -> int:
        return self.in_turn * self.size if self.in_turn > 1 else 0

    @property
    def paired_games(self) -> int:
        return self.games_in_turn or min(_PAIRED_BLOCKS, _MOST_PAIRED_GAMES // self.size) * self.size

    def of_games(self, numbers: Ints) -> Ints:
        """The block of each."""
        return np.where(numbers < self.games_in_turn, numbers // self.legs % self.in_turn, numbers // self.size)

    def of_first(self, games: int) -> Ints:
        return self.of_games(np.arange(games))

    def among_first(self, games: int) -> int:
        """How many blocks have any of so many first games."""
        if games < self.games_in_turn:
            return min(math.ceil(games / self.legs), self.in_turn)
        return math.ceil(games / self.size)


@dataclass(frozen=True)
class Tally:
    """Sums are of whole blocks, since only blocks are independent. Without series or draws, a block is one game.

    While the first draws take turns it is *open*. What needs whole blocks is then left out, and is made from `halves`
    and `first_bins` when they are whole.
    """

    layout: Blocks
    batch_games: Ints
    batch_sums: dict[str, list[int]]  # by quantity. Python's integers do not overflow
    squares: dict[str, int]  # by quantity, the sum of the squares of the blocks' sums
    histograms: dict[str, Histogram]
    totals: dict[str, list[int]]
    square_histograms: dict[str, Histogram]  # see `_square_histogram`
    halves: dict[str, Ints]  # by quantity, and for `games`: a row for each kept draw, with the sums of its two halves
    # For each quantity that has quantiles, the bins of the first games, in order. They show how closely the noise of
    # two scenarios goes together.
    first_bins: dict[str, NDArray[np.int16]]
    is_open: bool = False

    @classmethod
    def of(cls, quantities: Quantities, first_game: int, games: int, layout: Blocks) -> "Tally":
        """Of whole blocks, or of whole series that all come before the end of the turns."""
        per_game = quantities.per_game
        is_open = first_game < layout.games_in_turn
        first_block, blocks = (0, layout.in_turn) if is_open else (first_game // layout.size, games // layout.size)

        halves = {}
        if layout.are_draws:
            counted = {"games": np.ones(games, bool)} | per_game
            halve = _halves_in_turn if is_open else _halves
            halves = {name: halve(values, first_game, layout) for name, values in counted.items()}
            # An open tally has those quantities too, as zeros, or they would be taken for ones that it lacks.
            halves |= {name: sums * (not is_open) for name, sums in of_whole_draws(halves).items()}
            by_block = {name: sums.sum(axis=1) for name, sums in halves.items()}
        elif layout.size > 1:
            by_block = {name: values.reshape(blocks, -1).sum(axis=1) for name, values in per_game.items()}
        else:
            by_block = dict(per_game)
        block_games = by_block.pop("games", None)

        batches = _Batches(first_block, blocks)
        batch_sums = {name: batches.sums(values) for name, values in by_block.items()}
        with_quantiles = {name: values for name, values in per_game.items() if name in quantities.histograms}
        squares, square_histograms = {}, {}
        if not is_open:
            squares = {name: _sum_of_squares(values, batch_sums[name]) for name, values in by_block.items()}
        if not is_open and layout.size > 1:
            square_histograms = {
                name: _square_histogram(bins_of(values).reshape(blocks, -1)) for name, values in with_quantiles.items()
            }
        paired = max(layout.paired_games - first_game, 0)
        tally = cls(
            layout=layout,
            batch_games=batches.blocks * layout.size if block_games is None else np.array(batches.sums(block_games)),
            batch_sums=batch_sums,
            squares=squares,
            histograms=quantities.histograms,
            totals={name: counts.tolist() for name, counts in quantities.totals.items()},
            square_histograms=square_histograms,
            halves={name: sums[: max(KEPT_DRAWS - first_block, 0)] for name, sums in halves.items()},
            first_bins={name: _as_bins(values[:paired]) for name, values in with_quantiles.items()},
            is_open=is_open,
        )
        return tally._closed_if_whole()

    def __add__(self, later: "Tally") -> "Tally":
        """By name. What only one has, such as a quantity that is newer than a stopped run, is dropped."""
        return Tally(
            self.layout,
            self.batch_games + later.batch_games,
            _joined(self.batch_sums, later.batch_sums, _add_lists),
            _joined(self.squares, later.squares, operator.add),
            _joined(self.histograms, later.histograms, operator.add),
            _joined(self.totals, later.totals, _add_lists),
            _joined(self.square_histograms, later.square_histograms, operator.add),
            _joined(self.halves, later.halves, operator.add if self.is_open else _one_after_the_other),
            _joined(self.first_bins, later.first_bins, _one_after_the_other),
            self.is_open,
        )._closed_if_whole()

    def _closed_if_whole(self) -> "Tally":
        if not self.is_open or self.games < self.layout.games_in_turn:
            return self
        more = of_whole_draws(self.halves)
        halves = self.halves | {name: sums for name, sums in more.items() if name in self.halves}
        by_block = {name: sums.sum(axis=1) for name, sums in halves.items() if name != "games"}
        batches = _Batches(0, self.layout.in_turn)
        batch_sums = {name: batches.sums(values) for name, values in by_block.items()}
        by_draw = np.argsort(self.layout.of_first(self.games), kind="stable").reshape(self.layout.in_turn, -1)
        return replace(
            self,
            batch_sums=batch_sums,
            squares={name: _sum_of_squares(values, batch_sums[name]) for name, values in by_block.items()},
            square_histograms={name: _square_histogram(bins[by_draw]) for name, bins in self.first_bins.items()},
            halves=halves,
            is_open=False,
        )

    @property
    def games(self) -> int:
        return int(self.batch_games.sum())

    @property
    def block(self) -> int:
        """The games in a whole one."""
        return self.layout.size

    @property
    def blocks(self) -> int:
        """That have any games."""
        if self.is_open:
            return min(self.games // self.layout.legs, self.layout.in_turn)
        return self.games // self.block

    @property
    def has_draws(self) -> bool:
        """Whether the players are uncertain, so that each block is played by a table of its own."""
        return self.layout.are_draws

    def sum(self, quantity: str) -> int:
        return sum(self.batch_sums[quantity])

    def variance(self, quantity: str) -> float:
        """Of a block's sum."""
        if self.is_open:
            return self._variance_of_open_blocks(self.halves[quantity].sum(axis=1))
        return (self.blocks * self.squares[quantity] - self.sum(quantity) ** 2) / (self.blocks * (self.blocks - 1))

    def games_up_to(self, quantity: str, level: float) -> tuple[int, float]:
        """How many games are at or below a quantile, and the variance of that count in a block."""
        histogram = self.histograms[quantity]
        _, quantile = histogram.ranked(math.ceil(level * self.games))
        hits = int(histogram.count_up_to(quantile))
        if self.is_open:
            is_hit = self.first_bins[quantity] <= histogram.bin_at(level)
            return hits, self._variance_of_open_blocks(np.bincount(self.layout.of_first(self.games), is_hit))
        squares = int(self.square_histograms[quantity].count_up_to(quantile))
        return hits, max(self.blocks * squares - hits**2, 0) / (self.blocks * (self.blocks - 1))

    def _variance_of_open_blocks(self, sums: NDArray[Any]) -> float:
        """Some may have had one turn more than others, which is no part of it."""
        games = self.halves["games"].sum(axis=1)[: self.blocks]
        excess = sums[: self.blocks] - games * (float(sums.sum()) / self.games)
        return math.fsum((excess * excess).tolist()) / (self.blocks - 1)

    def to_json(self) -> dict[str, Any]:
        saved = vars(self) | {"layout": self.layout._asdict(), "batch_games": self.batch_games.tolist()}
        for part in ("histograms", "square_histograms"):
            saved[part] = {name: histogram.to_json() for name, histogram in saved[part].items()}
        saved["halves"] = {name: sums.ravel().tolist() for name, sums in self.halves.items()}
        saved["first_bins"] = {name: bins.astype("<i2").tobytes().hex() for name, bins in self.first_bins.items()}
        return saved

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        parts = dict(saved)
        parts["layout"] = Blocks(**saved["layout"])
        parts["batch_games"] = np.array(saved["batch_games"], np.int64)
        for part in ("histograms", "square_histograms"):
            parts[part] = {name: Histogram.from_json(histogram) for name, histogram in saved[part].items()}
        parts["halves"] = {name: np.array(sums, np.int64).reshape(-1, 2) for name, sums in saved["halves"].items()}
        parts["first_bins"] = {
            name: np.frombuffer(bytes.fromhex(bins), "<i2") for name, bins in saved["first_bins"].items()
        }
        return cls(**parts)


class _Batches:
    """Adds up blocks by batch. Once they are sorted by it, each batch is one stretch."""

    def __init__(self, first_block: int, blocks: int) -> None:
        batches = batch_of(np.arange(first_block, first_block + blocks, dtype=np.uint64))
        self.blocks = np.bincount(batches, minlength=BATCHES)
        self._order = np.argsort(batches, kind="stable")
        self._used = np.flatnonzero(self.blocks)
        self._starts = (self.blocks.cumsum() - self.blocks)[self._used]

    def sums(self, by_block: NDArray[Any]) -> list[int]:
        sums = np.zeros(BATCHES, np.int64)
        in_order = by_block.take(self._order, mode="wrap")  # quicker than checking the bounds
        sums[self._used] = np.add.reduceat(in_order, self._starts, dtype=np.int64)
        return sums.tolist()


def _as_bins(values: Ints) -> NDArray[np.int16]:
    return (bins_of(values) if len(values) else values).astype(np.int16)


def _square_histogram(bins: NDArray[Any]) -> Histogram:
    """It gives the variance of a quantile. `bins` has a row for each block.

    That needs the square of k, summed over blocks, where k of a block's games are at most some value. The first k odd
    numbers add up to k squared. So if a block's k-th smallest value counts 2k - 1 times, `count_up_to` gives that sum.
    """
    odd = 2 * np.arange(bins.shape[1]) + 1
    return Histogram.of_bins(np.sort(bins.astype(np.int16)).ravel().astype(np.int64), np.tile(odd, len(bins)))


def _halves(values: NDArray[Any], _first_game: int, layout: Blocks) -> Ints:
    games = values.reshape(-1, layout.size)
    return np.stack([games[:, : layout.half].sum(axis=1), games[:, layout.half :].sum(axis=1)], axis=1)


def _halves_in_turn(values: NDArray[Any], first_game: int, layout: Blocks) -> Ints:
    turns = np.zeros(layout.games_in_turn // layout.legs, np.int64)
    first = first_game // layout.legs
    turns[first : first + len(values) // layout.legs] = values.reshape(-1, layout.legs).sum(axis=1)
    first_half, second_half = np.split(turns.reshape(-1, layout.in_turn), [layout.half // layout.legs])
    return np.stack([first_half.sum(axis=0), second_half.sum(axis=0)], axis=1)


def _joined(ours: dict[str, Part], theirs: dict[str, Part], join: Callable[[Part, Part], Part]) -> dict[str, Part]:
    return {name: join(part, theirs[name]) for name, part in ours.items() if name in theirs}


def _add_lists(ours: list[int], theirs: list[int]) -> list[int]:
    return list(map(operator.add, ours, theirs))


def _one_after_the_other(ours: NDArray[Any], theirs: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([ours, theirs]) if len(theirs) else ours


def _sum_of_squares(values: NDArray[Any], batch_sums: list[int]) -> int:
    """Exact. Values too large to square, such as a clock's, are split into digits and multiplied the long way."""
    if values.dtype == bool:
        return sum(batch_sums)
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
