"""Chooses the column of reaction times and its unit, and refuses to guess where it cannot tell."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cardslap_analysis.fitting.estimates import FASTEST_MS, MIN_TIMES, SLOWEST_MS
from cardslap_analysis.text import counted, listed
from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files.cells import NO_STORED_VALUE, Numbers, counts_up, why_unreadable
from cardslap_sim.measuring.lab_files.columns import Column, columns_named
from cardslap_sim.measuring.lab_files.headings import Hint, odd_unit_in, person_hint, time_hint, unit_in
from cardslap_sim.measuring.lab_files.screens import screen_durations
from cardslap_sim.measuring.lab_files.slaps import find_patterns
from cardslap_sim.measuring.lab_files.units import to_ms
from cardslap_sim.measuring.messages import some, warn
from cardslap_simulate.settings.reading import quoted

_SECONDS_BELOW = 10  # a smaller median is in seconds
_MS_FROM = 50  # and one from here up is in ms
_MAX_ODD_SHARE = 0.2  # of cells that are unreadable, or too fast or slow
_MAX_MIXED_SHARE = 0.05  # of times that seem to be in the other unit
_SLOWEST_MIXED_MS = 5000  # slower values are no sign of either unit
_MISSING_CODE = 999
_REPEATING_SHARE = 0.7  # if more of its values repeat the one above, a column holds a setting
_CLOCK_RISE = 10  # a running clock ends at over this many times its first value
_ENOUGH_DISTINCT = 10  # more values than a code or a setting has
_COPY_TOLERANCE = 0.005  # for rounding
_MAX_CODES = 3  # different negative numbers that may stand for no response
_MAX_LISTED = 8


def choose_times(columns: list[Column], typed: str | None) -> Column:
    """The column that --column names, or else the one whose heading and values best suit reaction times."""
    if typed is not None:
        named = columns_named(typed, columns, "--column")
        hint = max(time_hint(column.heading) for column in named)
        chosen, _ = _fullest(_with_numbers(named, is_sure=True), hint)
        return chosen

    constants = _constants(columns)
    varied = [column for column in columns if column not in constants]
    hint = max([Hint.NONE, *(time_hint(column.heading) for column in varied)])
    best_headed = [column for column in varied if time_hint(column.heading) == hint]
    candidates = _with_numbers(best_headed, is_sure=hint == Hint.STRONG)
    likely = [column for column in candidates if _may_be_times(column, hint)]
    if not likely:
        likely = screen_durations(columns)

    passed_over = f"The values of {_labels(constants)} only repeat, as a setting's do." if constants else ""
    if not likely:
        cause = f"has no column that looks like reaction times. {passed_over}".strip()
        raise InputError(f"{cause} Name one with --column: {_labels(columns, _MAX_LISTED)}")
    chosen, rivals = _fullest(likely, hint)
    if not rivals and hint < Hint.STRONG and len(chosen.layout.headings) > 1:
        cause = passed_over or "No heading says reaction time."
        warn(f"{cause} Took {quoted(chosen.label)} by its values; --column overrides.")
    return chosen


def _with_numbers(candidates: list[Column], *, is_sure: bool) -> list[Column]:
    """Those with a number above 0. If it is sure that the times are among them, there must be one."""
    _check_stored(candidates, is_sure=is_sure)
    found = [column for column in candidates if _size(column)]
    if is_sure and not found:
        raise InputError(f"has no number above 0 in {_labels(candidates)}. Name another with --column")
    return found


def _fullest(likely: list[Column], hint: Hint) -> tuple[Column, list[Column]]:
    """The column with the most values, and its rivals. Refuses unless it is the clear choice."""
    chosen, *rest = sorted(likely, key=_size, reverse=True)
    rivals = [column for column in rest if not _is_copy(column.numbers, chosen.numbers)]
    if not rivals:
        return chosen, []
    # Lab tools time every screen, so the instructions have reaction times too, though far fewer.
    if hint < Hint.STRONG or _size(chosen) < 2 * _size(rivals[0]):
        options = [_described(column) for column in [chosen, *rivals]]
        places = listed(options[:_MAX_LISTED], "or")
        raise InputError(f"the reaction times could be in {places}. Choose one with --column")
    warn(f"Took {quoted(chosen.label)}, the fullest. --column can take {_labels(rivals)} instead.")
    return chosen, rivals


def _size(column: Column) -> int:
    return len(column.numbers.positive)


def _described(column: Column) -> str:
    values = counted(_size(column), "value")
    return f"{quoted(column.label)} (number {column.index + 1}, {values})"


def in_ms(column: Column) -> tuple[NDArray[np.float64], str]:
    """The times in ms, and the unit that the file has them in."""
    _check_unreadable(column)
    values = column.numbers.values
    units = column.numbers.units
    bare = (units == "") & (values > 0)  # the times whose cell gives no unit
    if not bare.any():
        unit = str(units[units != ""][0])
    elif column.given_unit:
        unit = column.given_unit
    else:
        unit = _find_unit(column, values[bare])
    _check_one_unit(column, np.where(bare, values, np.nan))
    _warn_of_negatives(column)
    ms = to_ms(values, unit)
    for stated in ("s", "ms"):
        ms[units == stated] = to_ms(values[units == stated], stated)
    return ms, unit


def _constants(columns: list[Column]) -> list[Column]:
    """Columns headed like times that repeat one value for each person or block, as an instruction screen's does."""
    constants: list[Column] = []
    for hint in (Hint.STRONG, Hint.WEAK):
        headed = [column for column in columns if time_hint(column.heading) == hint]
        found = [column for column in headed if _is_constant(column, columns)]
        constants += found
        if len(found) < len(headed):  # the times are among these, so vaguer headings do not matter
            break
    return constants


def _is_constant(column: Column, columns: list[Column]) -> bool:
    table = [other for other in columns if other.layout is column.layout]
    timed = column.numbers.values > 0
    times = pd.Series(column.numbers.values[timed])
    if len(table) == 1 or len(times) < MIN_TIMES:
        return False
    repeats = np.mean(np.diff(times) == 0) > _REPEATING_SHARE
    for other in table:
        if person_hint(other.heading) > Hint.NONE:
            by_person = times.groupby(other.cells.to_numpy()[timed])
            if by_person.nunique().max() == 1 and by_person.size().mean() > 2:
                repeats = True
    return bool(repeats and not find_patterns(table))


def _check_stored(candidates: list[Column], *, is_sure: bool) -> None:
    """Another column would be taken in place of one whose numbers a workbook keeps from us."""
    for column in candidates:
        odd = column.cells[column.numbers.unreadable]
        # Under a vague heading, a date is just a date.
        if not is_sure and not odd.eq(NO_STORED_VALUE).any() and len(candidates) > 1:
            continue
        cause = why_unreadable(odd)
        if cause and len(odd) > _MAX_ODD_SHARE * _size(column):
            raise InputError(f"{quoted(column.label)} cannot be read, as on line {odd.index[0]}. {cause}")


def _may_be_times(column: Column, hint: Hint) -> bool:
    """The less that the heading says, the more the values must look the part."""
    values = column.numbers.positive
    if hint == Hint.STRONG:
        return not (counts_up(values) and values.min() == 1)
    if counts_up(values):
        return False
    # A clock only rises. So does a sorted list of times, but less far.
    if np.all(np.diff(values) >= 0) and values[-1] > _CLOCK_RISE * values[0]:
        return False
    if len(column.layout.headings) == 1:
        return True
    in_seconds = np.median(values) < _SECONDS_BELOW and _has_fractions(values)
    ms = to_ms(values, "s" if in_seconds else "ms")
    if column.given_unit in ("0.1ms", "log_ms"):  # which their size does not give away
        ms = to_ms(values, column.given_unit)
    in_range = np.count_nonzero((ms >= FASTEST_MS) & (ms <= SLOWEST_MS))
    is_varied = len(np.unique(values)) > min(len(values) / 3, _ENOUGH_DISTINCT)
    return bool(is_varied and in_range >= (1 - _MAX_ODD_SHARE) * len(values))


def _has_fractions(values: NDArray[np.float64]) -> bool:
    return bool(np.any(values % 1))


def _is_copy(one: Numbers, other: Numbers) -> bool:
    """Whether two columns hold the same times, perhaps in different units."""
    return one.values.shape == other.values.shape and any(
        np.allclose(one.values * scale, other.values, rtol=_COPY_TOLERANCE, equal_nan=True) for scale in (1, 1e3, 1e-3)
    )


def _find_unit(column: Column, values: NDArray[np.float64]) -> str:
    middle = np.median(values)
    typical = f"{quoted(column.label)} has a median of {middle:,g}"
    if odd := odd_unit_in(column.heading):
        raise InputError(f"{quoted(column.label)} seems to be in {odd}. Convert it to seconds or ms, or give --unit")
    by_size = None
    if middle < _SECONDS_BELOW:
        by_size = "s"
    elif middle >= _MS_FROM:
        by_size = "ms"
    stated = unit_in(column.heading)
    if stated and by_size and stated != by_size:
        raise InputError(f"{typical}, which suggests {by_size}, but its heading says {stated}. Give --unit")
    if stated:
        return stated
    if by_size is None or (by_size == "s" and not _has_fractions(values)):
        raise InputError(f"{typical}, which is unlike a reaction time in seconds or in ms. Give --unit or --column")
    return by_size


def _check_one_unit(column: Column, values: NDArray[np.float64]) -> None:
    """Two people's files joined, one in seconds, would else lose one of them as anticipations."""
    ms_if_seconds = to_ms(values, "s")
    as_seconds = (ms_if_seconds >= FASTEST_MS) & (ms_if_seconds < _SLOWEST_MIXED_MS) & (values % 1 != 0)
    as_ms = (values >= FASTEST_MS) & (values < _SLOWEST_MIXED_MS) & (values != _MISSING_CODE)
    fewer = min(as_seconds, as_ms, key=np.sum)
    if not fewer.any():
        return
    one = _first(column.cells[as_seconds])
    other = _first(column.cells[as_ms])
    message = f"{quoted(column.label)} seems to mix seconds ({one}) and ms ({other})"
    if fewer.sum() > _MAX_MIXED_SHARE * np.count_nonzero(values > 0):
        raise InputError(f"{message}. Use one unit, or write the unit in each cell")
    warn(f"{message}; the {fewer.sum():,} in the rarer unit are not used.")


def _warn_of_negatives(column: Column) -> None:
    """Z-scores and logarithms of seconds would else pass for times in seconds, with many trials unanswered."""
    is_negative = column.numbers.values < 0
    if len(np.unique(column.numbers.values[is_negative])) > _MAX_CODES:
        warn(
            f"{quoted(column.label)} has {is_negative.sum():,} numbers below 0, such as "
            f"{_first(column.cells[is_negative])}; each counts as no response. "
            "If its unit is a score or a logarithm of seconds, export the raw times instead."
        )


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
