"""Chooses the column of reaction times and its unit, and refuses to guess where it cannot tell."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cardslap_analysis.fitting.estimates import FASTEST_MS, SLOWEST_MS
from cardslap_analysis.text import counted, listed, shown
from cardslap_sim.errors import InputError
from cardslap_sim.people.cells import MS_PER_UNIT, Numbers, counts_up, plain, read_numbers
from cardslap_sim.people.headings import Hint, odd_unit_in, time_hint, unit_in, words
from cardslap_sim.people.table import Table
from cardslap_simulate.fields import quoted, unknown

# A median below the first is in seconds, and one from the second up is in ms.
_SECONDS_BELOW, _MS_FROM = 10, 50
_MAX_ODD_SHARE = 0.2
_MAX_LISTED = 8


@dataclass(frozen=True, eq=False)
class Column:
    """`label` is what --column takes: the heading, after the sheet's name if there are several."""

    table: Table
    index: int
    label: str

    @property
    def heading(self) -> str:
        return self.table.headings[self.index]


def columns_of(tables: Sequence[Table]) -> list[Column]:
    return [
        Column(table, index, f"{table.sheet.name}!" * (len(tables) > 1) + table.name(index))
        for table in tables
        for index in range(len(table.headings))
    ]


def columns_named(typed: str, columns: Sequence[Column], option: str) -> list[Column]:
    """The columns that an option names, by heading or else by number from 1."""
    for spell in (str, plain, words):
        wanted = spell(typed)
        found = [c for c in columns if wanted and wanted in (spell(c.label), spell(c.table.name(c.index)))]
        if found:
            return found
    found = [c for c in columns if words(typed) in (words(c.heading.partition("(")[0]), str(c.index + 1))]
    if not found or not words(typed):
        raise InputError(f"{option}: {unknown('column', typed, (c.label for c in columns[:200]))}")
    return found


def likeliest_columns(columns: Sequence[Column]) -> list[Column]:
    """The columns whose headings best say that they hold reaction times."""
    hints = [time_hint(column.heading) for column in columns]
    best = max(*hints, Hint.NONE)
    return [column for column, hint in zip(columns, hints, strict=True) if hint == best]


def choose_column(candidates: dict[Column, Numbers], columns: Sequence[Column], *, named: bool) -> Column:
    """The one candidate that holds the times. `named` is whether the user named them among `columns`."""
    filled = {column: numbers for column, numbers in candidates.items() if len(numbers.positive)}
    hint = max((time_hint(column.heading) for column in candidates), default=Hint.NONE)
    if candidates and not filled and (named or hint == Hint.STRONG):
        raise InputError(f"has no number above 0 in {_labels(list(candidates))}. Name another with --column")
    if not named:
        filled = {c: numbers for c, numbers in filled.items() if _may_be_times(numbers, hint, len(c.table.headings))}
    if not filled:
        headings = _labels(columns, _MAX_LISTED)
        raise InputError(f"has no column that looks like reaction times. Name one with --column: {headings}")

    chosen, *others = sorted(filled, key=lambda column: -len(filled[column].positive))
    others = [column for column in others if not _is_copy(filled[column], filled[chosen])]
    # Lab tools time every screen, so the instructions have reaction times too, though far fewer.
    lead = 2 if hint == Hint.STRONG else np.inf
    rivals = [c for c in others if len(filled[chosen].positive) < lead * len(filled[c].positive)]
    if rivals:
        options = [
            f"{quoted(c.label)} (number {c.index + 1}, {counted(len(filled[c].positive), 'value')})"
            for c in [chosen, *others][:_MAX_LISTED]
        ]
        raise InputError(f"the reaction times could be in {listed(options, 'or')}. Choose one with --column")
    if others:
        _warn(f"Took {quoted(chosen.label)}, the fullest. --column can take {_labels(others)} instead.")
    elif not named and hint < Hint.STRONG and len(chosen.table.headings) > 1:
        _warn(f"No heading says reaction time. Took {quoted(chosen.label)} by its values; --column overrides.")
    return chosen


def read_column(column: Column, cells: pd.Series, unit: str | None) -> Numbers:
    return read_numbers(cells.to_numpy(), unit or unit_in(column.heading))


def in_ms(column: Column, cells: pd.Series, numbers: Numbers, unit: str | None) -> tuple[NDArray[np.float64], str]:
    """The times in ms, and the unit that the file has them in."""
    _check_unreadable(column, cells, numbers)
    stated = numbers.units[numbers.units != ""]
    bare = (numbers.units == "") & (numbers.values > 0)
    if not bare.any():
        unit = str(stated[0])
    elif unit is None:
        unit = _find_unit(column, numbers.values[bare])
    if bare.any():
        _check_one_unit(column, cells[bare], numbers.values[bare])
    in_seconds = np.where(numbers.units == "", unit, numbers.units) == "s"
    # Rounded, so that 0.512 s and 512 ms are the same number.
    return np.round(numbers.values * np.where(in_seconds, MS_PER_UNIT["s"], 1), 9), unit


def _may_be_times(numbers: Numbers, hint: Hint, table_width: int) -> bool:
    """The less that the heading says, the more the values must look the part."""
    values = numbers.positive
    if hint == Hint.STRONG:
        return not (counts_up(values) and values.min() == 1)
    if counts_up(values):
        return False
    # A clock only rises. So does a sorted list of times, but less far.
    if np.all(np.diff(values) >= 0) and values[-1] > 10 * values[0]:
        return False
    if table_width == 1:
        return True
    scale = MS_PER_UNIT["s" if np.median(values) < _SECONDS_BELOW and np.any(values % 1) else "ms"]
    in_range = np.count_nonzero((values * scale >= FASTEST_MS) & (values * scale <= SLOWEST_MS))
    is_varied = len(np.unique(values)) > min(len(values) / 3, 10)  # unlike a code or a setting
    return bool(is_varied and in_range >= (1 - _MAX_ODD_SHARE) * len(values))


def _is_copy(one: Numbers, other: Numbers) -> bool:
    """Whether two columns hold the same times, perhaps in different units."""
    return one.values.shape == other.values.shape and any(
        np.allclose(one.values * scale, other.values, rtol=0.005, equal_nan=True) for scale in (1, 1e3, 1e-3)
    )


def _find_unit(column: Column, values: NDArray[np.float64]) -> str:
    middle = np.median(values)
    typical = f"{quoted(column.label)} has a median of {middle:,g}"
    if odd := odd_unit_in(column.heading):
        raise InputError(f"{quoted(column.label)} seems to be in {odd}. Convert it to seconds or ms, or give --unit")
    by_size = "s" if middle < _SECONDS_BELOW else "ms" if middle >= _MS_FROM else None
    stated = unit_in(column.heading)
    if stated and by_size and stated != by_size:
        raise InputError(f"{typical}, which suggests {by_size}, but its heading says {stated}. Give --unit")
    if stated:
        return stated
    if by_size is None or (by_size == "s" and not np.any(values % 1)):
        raise InputError(f"{typical}, which is unlike a reaction time in seconds or in ms. Give --unit or --column")
    return by_size


def _check_one_unit(column: Column, cells: pd.Series, values: NDArray[np.float64]) -> None:
    """Two people's files joined, one in seconds, would else lose one of them as anticipations."""
    as_seconds = (values * 1000 >= FASTEST_MS) & (values < 5) & (values % 1 != 0)
    as_ms = (values >= FASTEST_MS) & (values < 5000) & (values != 999)
    fewer = min(as_seconds, as_ms, key=np.sum)
    if not fewer.any():
        return
    one, other = (f"{quoted(cells[which].iloc[0])} on line {cells[which].index[0]}" for which in (as_seconds, as_ms))
    message = f"{quoted(column.label)} seems to mix seconds ({one}) and ms ({other})"
    if fewer.mean() > 0.05:
        raise InputError(f"{message}. Use one unit, or write the unit in each cell")
    _warn(f"{message}; the {fewer.sum():,} in the rarer unit are not used.")


def _check_unreadable(column: Column, cells: pd.Series, numbers: Numbers) -> None:
    odd = cells[numbers.unreadable]
    if odd.empty:
        return
    garbled = odd[odd.str.contains(r"\d")]
    example = odd if garbled.empty else garbled
    message = (
        f"{quoted(column.label)} has no readable number in {counted(len(odd), 'cell')}, "
        f"such as {quoted(example.iloc[0])} on line {example.index[0]}"
    )
    if len(garbled) > _MAX_ODD_SHARE * len(numbers.positive):
        raise InputError(f"{message}. Write times as 512, 0.512 or 512 ms")
    _warn(f"{message}; each counts as no response.")


def _labels(columns: Sequence[Column], most: int = 3) -> str:
    more = [f"{len(columns) - most} more"] if len(columns) > most else []
    return listed([*(quoted(column.label) for column in columns[:most]), *more], "or")


def _warn(message: str) -> None:
    warnings.warn(shown(message), stacklevel=1)
