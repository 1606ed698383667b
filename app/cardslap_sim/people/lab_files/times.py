"""Chooses the column of reaction times and its unit, and refuses to guess where it cannot tell."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cardslap_analysis.fitting.estimates import FASTEST_MS, SLOWEST_MS
from cardslap_analysis.text import counted, listed
from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files.cells import MS_PER_UNIT, NO_STORED_VALUE, Numbers, counts_up, why_unreadable
from cardslap_sim.people.lab_files.columns import Column, columns_named
from cardslap_sim.people.lab_files.headings import Hint, odd_unit_in, person_hint, time_hint, unit_in
from cardslap_sim.people.lab_files.slaps import find_patterns
from cardslap_sim.people.messages import some, warn
from cardslap_simulate.settings.reading import quoted

# A median below the first is in seconds, and one from the second up is in ms.
_SECONDS_BELOW, _MS_FROM = 10, 50
_MAX_ODD_SHARE = 0.2
_MAX_LISTED = 8


def choose_times(columns: list[Column], typed: str | None) -> Column:
    """The column that --column names, or else the one whose heading and values best suit reaction times."""
    if typed is None:
        constants = _constants(columns)
        varied = [column for column in columns if column not in constants]
        hint = max([Hint.NONE, *(time_hint(column.heading) for column in varied)])
        candidates = [column for column in varied if time_hint(column.heading) == hint]
    else:
        constants, candidates = [], columns_named(typed, columns, "--column")
        hint = max(time_hint(column.heading) for column in candidates)
    _check_stored(candidates, is_sure=bool(typed) or hint == Hint.STRONG)
    sizes = {column: size for column in candidates if (size := len(column.numbers.positive))}
    if not sizes and (typed or hint == Hint.STRONG):
        raise InputError(f"has no number above 0 in {_labels(candidates)}. Name another with --column")
    likely = [column for column in sizes if typed or _may_be_times(column, hint)]
    passed_over = f" The values of {_labels(constants)} only repeat, as a setting's do." if constants else ""
    if not likely:
        cause, headings = f"has no column that looks like reaction times.{passed_over}", _labels(columns, _MAX_LISTED)
        raise InputError(f"{cause} Name one with --column: {headings}")

    chosen, *others = sorted(likely, key=lambda column: -sizes[column])
    others = [column for column in others if not _is_copy(column.numbers, chosen.numbers)]
    # Lab tools time every screen, so the instructions have reaction times too, though far fewer.
    if others and (hint < Hint.STRONG or sizes[chosen] < 2 * sizes[others[0]]):
        options = [f"{quoted(c.label)} (number {c.index + 1}, {counted(sizes[c], 'value')})" for c in [chosen, *others]]
        places = listed(options[:_MAX_LISTED], "or")
        raise InputError(f"the reaction times could be in {places}. Choose one with --column")
    if others:
        warn(f"Took {quoted(chosen.label)}, the fullest. --column can take {_labels(others)} instead.")
    elif not typed and hint < Hint.STRONG and len(chosen.layout.headings) > 1:
        cause = passed_over.strip() or "No heading says reaction time."
        warn(f"{cause} Took {quoted(chosen.label)} by its values; --column overrides.")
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


def _constants(columns: list[Column]) -> list[Column]:
    """Columns headed like times that repeat one value for each person or block, as an instruction screen's does."""

    def is_constant(column: Column) -> bool:
        beside = [other for other in columns if other.layout is column.layout]
        values = column.numbers.values
        timed = values > 0
        if len(beside) == 1 or timed.sum() < 3:
            return False
        names = [other.cells.to_numpy()[timed] for other in beside if person_hint(other.heading) > Hint.NONE]
        by_person = (pd.Series(values[timed]).groupby(name) for name in names)
        is_each_persons = any(group.nunique().max() == 1 and group.size().mean() > 2 for group in by_person)
        return (is_each_persons or np.mean(np.diff(values[timed]) == 0) > 0.7) and not find_patterns(beside)

    constants: list[Column] = []
    for hint in (Hint.STRONG, Hint.WEAK):
        headed = [column for column in columns if time_hint(column.heading) == hint]
        constants += filter(is_constant, headed)
        if not set(headed) <= set(constants):
            break
    return constants


def _check_stored(candidates: list[Column], *, is_sure: bool) -> None:
    """Another column would be taken in place of one whose numbers a workbook keeps from us."""
    for column in candidates:
        odd = column.cells[column.numbers.unreadable]
        # Under a vague heading, a date is just a date.
        if not is_sure and not odd.eq(NO_STORED_VALUE).any() and len(candidates) > 1:
            continue
        if len(odd) > _MAX_ODD_SHARE * len(column.numbers.positive) and (cause := why_unreadable(odd)):
            raise InputError(f"{quoted(column.label)} cannot be read, as on line {odd.index[0]}. {cause}")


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
