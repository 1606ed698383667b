"""Reads a data file into each person's sittings."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files import slaps
from cardslap_sim.people.lab_files.cells import why_unreadable
from cardslap_sim.people.lab_files.columns import Column, columns_of
from cardslap_sim.people.lab_files.headings import Hint, is_sitting, person_hint
from cardslap_sim.people.lab_files.layout import find_layout
from cardslap_sim.people.lab_files.names import choose_names, names_by_row, warn_of_pooling
from cardslap_sim.people.lab_files.sheets import Sheet, read_sheets
from cardslap_sim.people.lab_files.timeouts import find_timeouts
from cardslap_sim.people.lab_files.times import choose_times, in_ms
from cardslap_sim.people.lab_files.wide import lengthened


class Sitting(NamedTuple):
    """A time per trial, NaN where there is none. The reflex test also gives each card's `difficulty`."""

    ms: NDArray[np.float64]
    timed_out: NDArray[np.bool_]
    difficulty: NDArray[np.int_] | None


class Reading(NamedTuple):
    """The trials, with the column and unit that they were read from, and the column that named the people."""

    path: Path
    column: str
    unit: str
    by: str | None
    people: dict[str, list[Sitting]]


def read_file(path: Path, column: str | None, unit: str | None, by: str | None) -> Reading:
    columns = _read_columns(read_sheets(path), unit, as_they_are=column is not None)
    times = choose_times(columns, column)
    ms, unit = in_ms(times)
    beside = [other for other in columns if other.layout is times.layout and other is not times]
    patterns = slaps.find_patterns([*beside, times])

    rows = {path.stem.strip() or "Player": np.arange(len(ms))}
    if person := choose_names(columns, times, by):
        names = names_by_row(person, times)
        groups = names.groupby(names.to_numpy()).indices
        rows = {slaps.as_typed(name) if patterns else name: groups[name] for name in names.dropna().unique()}
    if by is None and len(rows) == 1 and not (person and person_hint(person.heading) == Hint.STRONG):
        warn_of_pooling([other for other in beside if other is not patterns], ms)

    if patterns:
        difficulty, timed_out = slaps.difficulties(patterns), np.zeros(len(ms), bool)
    else:
        slaps.warn_if_patterns_are_lost([times, *beside])
        difficulty, timed_out = None, find_timeouts(ms, beside, rows.values())
    sittings = _sitting_numbers(beside, len(ms), is_reflex_test=patterns is not None)
    people = {
        name: [
            Sitting(ms[at], timed_out[at], None if difficulty is None else difficulty[at])
            for at in (own[sittings[own] == number] for number in pd.unique(sittings[own]))
        ]
        for name, own in rows.items()
    }
    return Reading(path, times.label, unit, person.label if person else None, people)


def _read_columns(sheets: list[Sheet], unit: str | None, *, as_they_are: bool) -> list[Column]:
    layouts = [layout for sheet in sheets if (layout := find_layout(sheet))]
    if not layouts:
        cause = why_unreadable(cell for sheet in sheets for cell in sheet.cells[:500].to_numpy().flat if cell)
        advice = "It should hold reaction times, as a list or in a column. If it does, save it as UTF-8"
        raise InputError(f"has no numbers. {cause or advice}")
    return columns_of(layouts if as_they_are else [lengthened(layout) for layout in layouts], unit)


def _sitting_numbers(columns: list[Column], trials: int, *, is_reflex_test: bool) -> NDArray[np.int_]:
    column = next((column for column in columns if is_sitting(column.heading, is_reflex_test)), None)
    return pd.factorize(column.cells.mask(column.cells == "").ffill().bfill())[0] if column else np.zeros(trials, int)
