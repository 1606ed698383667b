"""Reads a data file into each person's trials."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cardslap_sim.errors import InputError
from cardslap_sim.people import times
from cardslap_sim.people.cells import plain
from cardslap_sim.people.headings import Hint, person_hint, words
from cardslap_sim.people.people import choose_person_column, names_by_row
from cardslap_sim.people.sheets import read_sheets
from cardslap_sim.people.table import Table, find_table
from cardslap_sim.people.times import Column
from cardslap_simulate.fields import quoted, unknown

_REFLEX_TEST_HEADINGS = {"card", "pattern", "rt ms"}
_DIFFICULTY = {"none": -1, "double": 0, "sandwich": 1}


@dataclass(frozen=True)
class Trials:
    """A time per trial, NaN where there is none. The reflex test also gives each card's `difficulty`."""

    ms: NDArray[np.float64]
    difficulty: NDArray[np.int_] | None


@dataclass(frozen=True)
class Recording:
    """The trials, with the column and unit that they were read from, and the column that named the people."""

    column: str
    unit: str
    by: str | None
    people: dict[str, Trials]


def read_recording(path: Path, column: str | None, unit: str | None, by: str | None) -> Recording:
    tables = [table for sheet in read_sheets(path) if (table := find_table(sheet))]
    if not tables:
        raise InputError("has no numbers. It should hold reaction times, as a list or in a column")
    columns = times.columns_of(tables)
    timed = times.likeliest_columns(columns) if column is None else times.columns_named(column, columns, "--column")
    personal = _person_columns(columns, by)
    patterned = [c for c in columns if words(c.heading) == "pattern" and _is_reflex_test(c.table)]
    cells = _read_cells(tables, [*timed, *personal, *patterned])

    numbers = {c: times.read_column(c, cells[c], unit) for c in timed}
    chosen = times.choose_column(numbers, columns, named=column is not None)
    ms, unit = times.in_ms(chosen, cells[chosen], numbers[chosen], unit)

    beside = {c: cells[c] for c in personal if c.table is chosen.table and c is not chosen}
    if by is not None and personal and not beside:
        raise InputError(f"--by: {quoted(by)} must be another column of the table that holds the times")
    person = choose_person_column(beside) if by is None else next(iter(beside), None)
    pattern = next((c for c in patterned if c.table is chosen.table), None)
    difficulty = _difficulties(cells[pattern]) if pattern else None

    rows = {path.stem.strip() or "Player": np.arange(len(ms))}
    if person:
        names = names_by_row(person, cells[person].map(_as_typed) if pattern else cells[person], ms > 0)
        groups = names.groupby(names.to_numpy()).indices
        rows = {name: groups[name] for name in names.dropna().unique()}
    people = {name: Trials(ms[at], None if difficulty is None else difficulty[at]) for name, at in rows.items()}
    return Recording(chosen.label, unit, person.label if person else None, people)


def _person_columns(columns: list[Column], by: str | None) -> list[Column]:
    if by is None:
        return [column for column in columns if person_hint(column.heading) > Hint.NONE]
    return [] if plain(by) == "none" else times.columns_named(by, columns, "--by")


def _read_cells(tables: list[Table], wanted: list[Column]) -> dict[Column, pd.Series]:
    """One pass over each table that is needed."""
    cells: dict[Column, pd.Series] = {}
    for table in tables:
        if own := [column for column in wanted if column.table is table]:
            frame = table.read(column.index for column in own)
            cells |= {column: frame[column.index] for column in own}
    return cells


def _is_reflex_test(table: Table) -> bool:
    return set(map(words, table.headings)) >= _REFLEX_TEST_HEADINGS


def _difficulties(patterns: pd.Series) -> NDArray[np.int_]:
    difficulty = patterns.map(plain).map(_DIFFICULTY)
    odd = patterns[difficulty.isna()]
    if len(odd):
        raise InputError(f"line {odd.index[0]}: {unknown('pattern', odd.iloc[0], _DIFFICULTY)}")
    return difficulty.to_numpy(int)


def _as_typed(name: str) -> str:
    """Takes off the apostrophe with which the page keeps a name from being a formula."""
    return re.sub(r"^'(?=[-=+@'])", "", name)
