"""Reads a data file into each person's trials."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files.cells import plain
from cardslap_sim.people.lab_files.columns import Column, columns_of
from cardslap_sim.people.lab_files.headings import words
from cardslap_sim.people.lab_files.layout import find_layout
from cardslap_sim.people.lab_files.names import choose_names, names_by_row
from cardslap_sim.people.lab_files.sheets import read_sheets
from cardslap_sim.people.lab_files.times import choose_times, in_ms
from cardslap_simulate.fields import unknown

_DIFFICULTY = {"none": -1, "double": 0, "sandwich": 1}


class Trials(NamedTuple):
    """A time per trial, NaN where there is none. The reflex test also gives each card's `difficulty`."""

    ms: NDArray[np.float64]
    difficulty: NDArray[np.int_] | None


class Reading(NamedTuple):
    """The trials, with the column and unit that they were read from, and the column that named the people."""

    column: str
    unit: str
    by: str | None
    people: dict[str, Trials]


def read_file(path: Path, column: str | None, unit: str | None, by: str | None) -> Reading:
    columns = columns_of([layout for sheet in read_sheets(path) if (layout := find_layout(sheet))], unit)
    if not columns:
        raise InputError("has no numbers. It should hold reaction times, as a list or in a column")
    times = choose_times(columns, column)
    ms, unit = in_ms(times)
    difficulty = _difficulties([other for other in columns if other.layout is times.layout])

    rows = {path.stem.strip() or "Player": np.arange(len(ms))}
    if person := choose_names(columns, times, by):
        names = names_by_row(person, times)
        groups = names.groupby(names.to_numpy()).indices
        rows = {name if difficulty is None else _as_typed(name): groups[name] for name in names.dropna().unique()}
    people = {name: Trials(ms[at], None if difficulty is None else difficulty[at]) for name, at in rows.items()}
    return Reading(times.label, unit, person.label if person else None, people)


def _difficulties(columns: list[Column]) -> NDArray[np.int_] | None:
    """Each card's difficulty, if the columns are the reflex test's."""
    headed = {words(column.heading): column for column in columns}
    if not headed.keys() >= {"card", "pattern", "rt ms"}:
        return None
    patterns = headed["pattern"].cells
    difficulty = patterns.map(plain).map(_DIFFICULTY)
    if len(odd := patterns[difficulty.isna()]):
        raise InputError(f"line {odd.index[0]}: {unknown('pattern', odd.iloc[0], _DIFFICULTY)}")
    return difficulty.to_numpy(int)


def _as_typed(name: str) -> str:
    """Takes off the apostrophe with which the page keeps a name from being a formula."""
    return re.sub(r"^'(?=[-=+@'])", "", name)
