"""Reads a data file or a DataFrame into each person's sittings."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files import screens, slaps
from cardslap_sim.measuring.lab_files.cells import why_unreadable
from cardslap_sim.measuring.lab_files.columns import Column, columns_of
from cardslap_sim.measuring.lab_files.headings import Hint, is_sitting, person_hint
from cardslap_sim.measuring.lab_files.layout import TrialRows, find_layout
from cardslap_sim.measuring.lab_files.names import choose_names, names_by_row, warn_of_pooling, warn_of_titles
from cardslap_sim.measuring.lab_files.sheets import Sheet, read_sheets, sheet_of
from cardslap_sim.measuring.lab_files.timeouts import find_timeouts
from cardslap_sim.measuring.lab_files.times import choose_times, in_ms
from cardslap_sim.measuring.lab_files.wide import with_a_row_per_trial

_ROWS_FOR_A_CAUSE = 500  # in which to look for why a sheet has no numbers


class Times(NamedTuple):
    """A time per trial, NaN where there is none. The reflex test also gives each card's `difficulty`."""

    ms: NDArray[np.float64]
    timed_out: NDArray[np.bool_]
    difficulty: NDArray[np.int_] | None


class Reading(NamedTuple):
    """The trials, with the column and unit that they were read from, and the column that named the people."""

    source: str  # what messages call the file or the DataFrame
    column: str
    unit: str
    by: str | None
    people: dict[str, list[Times]]


def read_trials(
    data: Path | pd.DataFrame, source: str, column: str | None, unit: str | None, by: str | None
) -> Reading:
    layouts = _find_layouts(read_sheets(data) if isinstance(data, Path) else [sheet_of(data)])
    if column is None:
        layouts = [with_a_row_per_trial(layout) for layout in layouts]
    columns = columns_of(layouts, unit)
    times = choose_times(columns, column)
    ms, unit = in_ms(times)
    beside = [other for other in columns if other.layout is times.layout and other is not times]
    patterns = slaps.find_patterns([*beside, times])

    person = choose_names(columns, times, by)
    if person:
        rows_by_name = _rows_by_name(person, times, is_reflex_test=patterns is not None)
    else:
        rows_by_name = {_lone_name(data, source): np.arange(len(ms))}

    if patterns:
        trials = Times(ms, timed_out=np.zeros(len(ms), bool), difficulty=slaps.difficulties(patterns))
    else:
        slaps.warn_if_patterns_are_lost([times, *beside])
        ms = screens.only_responses(ms, times, beside)
        trials = Times(ms, timed_out=find_timeouts(ms, beside, rows_by_name.values()), difficulty=None)

    reactions = np.where(trials.timed_out, np.nan, ms)
    if not patterns:
        screens.warn_of_pauses(reactions)
    is_surely_named = person is not None and person_hint(person.heading) == Hint.STRONG
    if by is None and len(rows_by_name) == 1 and not is_surely_named:
        warn_of_pooling([other for other in beside if other is not patterns], reactions)
        warn_of_titles(times)

    sitting_numbers = _sitting_numbers(beside, len(ms), is_reflex_test=patterns is not None)
    people = {name: _split(trials, rows, sitting_numbers[rows]) for name, rows in rows_by_name.items()}
    return Reading(source, times.label, unit, person.label if person else None, people)


def _lone_name(data: Path | pd.DataFrame, source: str) -> str:
    """For times that name nobody. Two DataFrames are two people, as two files are."""
    return (data.stem.strip() or "Player") if isinstance(data, Path) else source.replace("DataFrame", "Player")


def _find_layouts(sheets: list[Sheet]) -> list[TrialRows]:
    found = [find_layout(sheet) for sheet in sheets]
    layouts = [layout for layout in found if layout]
    if not layouts:
        cells = [cell for sheet in sheets for cell in sheet.cells[:_ROWS_FOR_A_CAUSE].to_numpy().flat if cell]
        advice = "It should hold reaction times, as a list or in a column"
        if any(sheet.separator for sheet in sheets):  # it is text, and not a workbook
            advice += ". If it does, save it as UTF-8"
        raise InputError(f"has no numbers. {why_unreadable(cells) or advice}")
    return layouts


def _rows_by_name(person: Column, times: Column, *, is_reflex_test: bool) -> dict[str, NDArray[np.int_]]:
    """In the order in which the people first appear."""
    names = names_by_row(person, times)
    positions = names.groupby(names.to_numpy()).indices
    rows_by_name = {}
    for name in names.dropna().unique():
        typed_name = slaps.as_typed(name) if is_reflex_test else name
        rows_by_name[typed_name] = positions[name]
    return rows_by_name


def _sitting_numbers(columns: list[Column], trials: int, *, is_reflex_test: bool) -> NDArray[np.int_]:
    """Each row's sitting. An empty cell takes the one above it."""
    for column in columns:
        if is_sitting(column.heading, is_reflex_test):
            filled_in = column.cells.mask(column.cells == "").ffill().bfill()
            numbers, _ = pd.factorize(filled_in)
            return numbers
    return np.zeros(trials, int)


def _split(trials: Times, rows: NDArray[np.int_], sitting_numbers: NDArray[np.int_]) -> list[Times]:
    """One person's `rows` of all the trials, by sitting."""
    sittings = []
    for number in pd.unique(sitting_numbers):
        chosen = rows[sitting_numbers == number]
        difficulty = None if trials.difficulty is None else trials.difficulty[chosen]
        sittings.append(Times(trials.ms[chosen], trials.timed_out[chosen], difficulty))
    return sittings
