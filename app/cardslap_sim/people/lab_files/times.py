"""Chooses the column of reaction times and its unit, and refuses to guess where it cannot tell."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cardslap_analysis.fitting.estimates import FASTEST_MS, SLOWEST_MS
from cardslap_analysis.text import counted, listed
from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files.cells import MS_PER_UNIT, Numbers, counts_up
from cardslap_sim.people.lab_files.columns import Column, columns_named
from cardslap_sim.people.lab_files.headings import Hint, odd_unit_in, time_hint, unit_in
from cardslap_sim.people.messages import some, warn
from cardslap_simulate.fields import quoted

# A median below the first is in seconds, and one from the second up is in ms.
_SECONDS_BELOW, _MS_FROM = 10, 50
_MAX_ODD_SHARE = 0.2
_MAX_LISTED = 8


def choose_times(columns: list[Column], typed: str | None) -> Column:
    """The column that --column names, or else the one whose heading and values best suit reaction times."""
    hint = max(Hint.NONE, *(time_hint(column.heading) for column in columns))
    if typed is None:
        candidates = [column for column in columns if time_hint(column.heading) == hint]
    else:
        candidates = columns_named(typed, columns, "--column")
        hint = max(time_hint(column.heading) for column in candidates)
    sizes = {column: size for column in candidates if (size := len(column.numbers.positive))}
    if not sizes and (typed or hint == Hint.STRONG):
        raise InputError(f"has no number above 0 in {_labels(candidates)}. Name another with --column")
    likely = [column for column in sizes if typed or _may_be_times(column, hint)]
    if not likely:
        headings = _labels(columns, _MAX_LISTED)
        raise InputError(f"has no column that looks like reaction times. Name one with --column: {headings}")

    chosen, *others = sorted(likely, key=lambda column: -sizes[column])
    others = [column for column in others if not _is_copy(column.numbers, chosen.numbers)]
    # Lab tools time every screen, so the instructions have reaction times too, though far fewer.
    if others and (hint < Hint.STRONG or sizes[chosen] < 2 * sizes[others[0]]):
        options = [f"{quoted(c.label)} (number {c.index + 1}, {counted(sizes[c], 'value')})" for c in [chosen, *others]]
        raise InputError(
            f"the reaction times could be in {listed(options[:_MAX_LISTED], 'or')}. Choose one with --column"
        )
    if others:
        warn(f"Took {quoted(chosen.label)}, the fullest. --column can take {_labels(others)} instead.")
    elif not typed and hint < Hint.STRONG and len(chosen.layout.headings) > 1:
        warn(f"No heading says reaction time. Took {quoted(chosen.label)} by its values; --column overrides.")
    return chosen


def in_ms(column: Column) -> tuple[NDArray[np.float64], str]:
    """The times in ms, and the unit that the file has them in."""
    _check_unreadable(column)
    values, units = column.numbers.values, column.numbers.units
    bare = (units == "") & (values > 0)
    unit = (column.given_unit or _find_unit(column, values[bare])) if bare.any() else str(units[units != ""][0])
    _check_one_unit(column, np.where(bare, values, np.nan))
    in_seconds = np.where(units == "", unit, units) == "s"
    # Rounded, so that 0.512 s and 512 ms are the same number.
    return np.round(values * np.where(in_seconds, MS_PER_UNIT["s"], 1), 9), unit


def _may_be_times(column: Column, hint: Hint) -> bool:
    """The less that the heading says, the more the values must look the part."""
    values = column.numbers.positive
    if hint == Hint.STRONG:
        return not (counts_up(values) and values.min() == 1)
    if counts_up(values):
        return False
    # A clock only rises. So does a sorted list of times, but less far.
    if np.all(np.diff(values) >= 0) and values[-1] > 10 * values[0]:
        return False
    if len(column.layout.headings) == 1:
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


def _check_one_unit(column: Column, values: NDArray[np.float64]) -> None:
    """Two people's files joined, one in seconds, would else lose one of them as anticipations."""
    as_seconds = (values * 1000 >= FASTEST_MS) & (values < 5) & (values % 1 != 0)
    as_ms = (values >= FASTEST_MS) & (values < 5000) & (values != 999)
    fewer = min(as_seconds, as_ms, key=np.sum)
    if not fewer.any():
        return
    one, other = (_first(column.cells[which]) for which in (as_seconds, as_ms))
    message = f"{quoted(column.label)} seems to mix seconds ({one}) and ms ({other})"
    if fewer.sum() > 0.05 * np.count_nonzero(values > 0):
        raise InputError(f"{message}. Use one unit, or write the unit in each cell")
    warn(f"{message}; the {fewer.sum():,} in the rarer unit are not used.")


def _check_unreadable(column: Column) -> None:
    odd = column.cells[column.numbers.unreadable]
    if odd.empty:
        return
    garbled = odd[odd.str.contains(r"\d")]
    example = _first(odd if garbled.empty else garbled)
    message = f"{quoted(column.label)} has no readable number in {counted(len(odd), 'cell')}, such as {example}"
    if len(garbled) > _MAX_ODD_SHARE * len(column.numbers.positive):
        raise InputError(f"{message}. Write times as 512, 0.512 or 512 ms")
    warn(f"{message}; each counts as no response.")


def _first(cells: pd.Series) -> str:
    return f"{quoted(cells.iloc[0])} on line {cells.index[0]}"


def _labels(columns: list[Column], most: int = 3) -> str:
    return some((column.label for column in columns), most, "or")
