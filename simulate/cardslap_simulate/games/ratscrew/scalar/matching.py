"""Turns patterns into tables, indexed by the last ranks and suits laid, of the patterns that show."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cardslap_simulate.compiling.jit import Array, fill, records
from cardslap_simulate.games.ratscrew.patterns import ANY_CARD, LETTERS, AnyPattern, Custom, Flush, Run, Tens
from cardslap_simulate.games.ratscrew.scalar.state import NO_CARD, SUIT_CODE_COUNT, SUIT_SHIFT, Clause
from cardslap_simulate.settings.cards import JOKER, PLAIN, RANKS, SUITS, read_card

RANK_CODES = {rank: code for code, rank in enumerate((*RANKS, JOKER, PLAIN), start=1)}
SUIT_CODES = {suit: code for code, suit in enumerate(("", *SUITS))}

_RANKED = [code for rank, code in RANK_CODES.items() if rank != PLAIN]
_ANY = list(RANK_CODES.values())
_KING, _QUEEN = RANK_CODES["K"], RANK_CODES["Q"]


class _Needs(NamedTuple):
    """What a pattern needs of the top cards: an axis of 16 codes for each, the top card last."""

    ranks: Array
    suits: Array = np.ones((), bool)


class Matcher(NamedTuple):
    by_ranks: Array
    by_suits: Array
    clauses: Array
    recent_mask: int
    bottom_patterns: int
    unsure_patterns: int


@functools.lru_cache(maxsize=16)
def matcher(patterns: tuple[AnyPattern, ...]) -> Matcher:
    needs = [_needs(pattern) for pattern in patterns]
    by_ranks = _table([one.ranks for one in needs], least_depth=1)
    by_suits = _table([one.suits for one in needs], least_depth=0)
    unsure = {bit: one for bit, one in enumerate(patterns) if isinstance(one, Custom) and _looks_at_suits(one)}
    return Matcher(
        by_ranks,
        by_suits,
        _clauses(unsure),
        recent_mask=(len(by_ranks) - 1) | ((len(by_suits) - 1) << SUIT_SHIFT),
        bottom_patterns=sum(1 << bit for bit, one in enumerate(patterns) if _looks_at_bottom(one)),
        unsure_patterns=sum(1 << bit for bit in unsure),
    )


def needs_only_ranks(patterns: Sequence[AnyPattern]) -> bool:
    """Whether the ranks of the top cards tell all that shows."""
    return not any(_looks_at_suits(one) or _looks_at_bottom(one) for one in patterns)


def _looks_at_suits(pattern: AnyPattern) -> bool:
    return _needs(pattern).suits.ndim > 0


def _looks_at_bottom(pattern: AnyPattern) -> bool:
    return not isinstance(pattern, Custom) and pattern.pattern == "top_bottom"


def _table(grids: Sequence[Array], least_depth: int) -> Array:
    """For each sequence of codes, the set of the grids that allow it."""
    depth = max([least_depth, *(grid.ndim for grid in grids)])
    table = np.zeros((16,) * depth, np.uint32)
    for bit, grid in enumerate(grids):
        table |= grid.astype(np.uint32) << np.uint32(bit)
    return table.ravel()


def _grid(depth: int, cases: Iterable[Sequence[Sequence[int] | int]]) -> Array:
    """True for each case: a code, or a choice of codes, for each card in the order laid."""
    grid = np.zeros((16,) * depth, bool)
    for case in cases:
        grid[np.ix_(*map(np.atleast_1d, case))] = True
    return grid


@functools.lru_cache(maxsize=64)
def _needs(pattern: AnyPattern) -> _Needs:
    if isinstance(pattern, Custom):
        return _custom_needs(pattern)
    if isinstance(pattern, Flush):
        suits = _grid(pattern.length, ([SUIT_CODES[suit]] * pattern.length for suit in SUITS))
        return _Needs(np.ones((), bool), suits)
    if isinstance(pattern, Run):
        return _Needs(_grid(pattern.length, runs(pattern)))
    if isinstance(pattern, Tens):
        between = [_ANY] if pattern.pattern == "ten_sandwich" else []
        lowest = 1 if pattern.ace else 2
        return _Needs(_grid(2 + len(between), ([low, *between, 10 - low] for low in range(lowest, 11 - lowest))))
    cases: dict[str, list[list[Sequence[int] | int]]] = {
        "double": [[rank, rank] for rank in _RANKED],
        "sandwich": [[rank, [other for other in _ANY if other != rank], rank] for rank in _RANKED],
        "hoagie": [[rank, _ANY, _ANY, rank] for rank in _RANKED],
        "marriage": [[_KING, _QUEEN], [_QUEEN, _KING]],
        "divorce": [[_KING, _ANY, _QUEEN], [_QUEEN, _ANY, _KING]],
        "joker": [[RANK_CODES[JOKER]]],
        "top_bottom": [[NO_CARD]],  # never by the table: the kernel compares with the bottom card
    }
    return _Needs(_grid(len(cases[pattern.pattern][0]), cases[pattern.pattern]))


def runs(run: Run) -> Iterable[Sequence[int]]:
    """Every sequence of ranks that makes one."""
    ace, others = [RANK_CODES["A"]], [RANK_CODES[rank] for rank in RANKS[1:]]
    orders = {"low": ace + others, "high": others + ace, "both": ace + others + ace}
    order = (ace + others) * 2 if run.wrap else orders[run.ace]
    for bottom in range(len(order) - run.length + 1):
        rising = order[bottom : bottom + run.length]
        yield from itertools.permutations(rising) if run.any_order else (rising, rising[::-1])


def _orders(pattern: Custom) -> list[tuple[str, ...]]:
    slots = tuple(pattern.cards.split())
    return sorted(set(itertools.permutations(slots))) if pattern.any_order else [slots]


@functools.lru_cache(maxsize=256)
def _accepted(slot: str) -> Array:
    """Whether a slot takes a card, by suit and rank."""
    accepted = np.zeros((16, 16), bool)
    if slot in (ANY_CARD, *LETTERS):
        accepted[:, _RANKED] = True
    else:
        choices = (choice.replace(ANY_CARD, rank) for choice in slot.split("|") for rank in RANKS)
        for card in map(read_card, choices):
            accepted[SUIT_CODES[card.suit] if card.suit else slice(None), RANK_CODES[card.rank]] = True
    return accepted


def _custom_needs(pattern: Custom) -> _Needs:
    """Exact unless the pattern names suits. Then it is what ranks and suits each allow, taken apart."""
    depth = len(pattern.cards.split())
    codes = np.ix_(*[np.arange(16)] * depth)
    ranks = np.zeros((16,) * depth, bool)
    suits = np.zeros((16,) * depth, bool)
    for slots in _orders(pattern):
        needs = [_accepted(slot).any(axis=0)[code] for slot, code in zip(slots, codes, strict=True)]
        for (slot, code), (other_slot, other_code) in itertools.combinations(zip(slots, codes, strict=True), 2):
            if slot in LETTERS and other_slot in LETTERS:
                needs.append((code == other_code) == (slot == other_slot))
        ranks |= functools.reduce(np.logical_and, needs)
        needs = [_accepted(slot).any(axis=1)[code] for slot, code in zip(slots, codes, strict=True)]
        suits |= functools.reduce(np.logical_and, needs)
    names_suits = any(suit in pattern.cards for suit in SUITS)
    return _Needs(ranks, suits) if names_suits else _Needs(ranks)


def _clauses(patterns: dict[int, Custom]) -> Array:
    orders = [(bit, slots[::-1]) for bit, pattern in patterns.items() for slots in _orders(pattern)]
    clauses = records(Clause, len(orders))
    for clause, (bit, slots) in zip(clauses, orders, strict=True):
        fill(clause, pattern=bit, slots=len(slots))
        for index, slot in enumerate(slots):
            ranks_by_suit = _accepted(slot)[:SUIT_CODE_COUNT] @ (1 << np.arange(16))  # each row as a set of bits
            first = SUIT_CODE_COUNT * index
            clause["ranks"][first : first + SUIT_CODE_COUNT] = ranks_by_suit
            clause["letter"][index] = LETTERS.index(slot) + 1 if slot in LETTERS else 0
    return clauses
