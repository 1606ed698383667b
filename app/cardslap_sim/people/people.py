"""Finds whose each trial is."""

import warnings

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cardslap_analysis.text import counted, listed, shown
from cardslap_sim.errors import InputError
from cardslap_sim.people.cells import plain
from cardslap_sim.people.headings import Hint, person_hint, words
from cardslap_sim.people.times import Column
from cardslap_simulate.fields import quoted


def choose_person_column(candidates: dict[Column, pd.Series]) -> Column | None:
    """The column that tells people apart, among those whose headings suggest it."""
    # An `id` or a `name` that hardly repeats belongs to the row or the picture.
    filled = {
        column: cells
        for column, cells in candidates.items()
        if (people := cells[cells != ""].nunique())
        and (person_hint(column.heading) == Hint.STRONG or people <= max(len(cells) / 3, 1))
    }
    if not filled:
        return None
    # Where a name and a number agree, the name is the better label.
    chosen, *others = sorted(
        filled, key=lambda column: ("name" not in words(column.heading), -person_hint(column.heading))
    )
    groups = pd.factorize(_as_first_spelled(filled[chosen]))[0]
    if any(not np.array_equal(pd.factorize(_as_first_spelled(filled[column]))[0], groups) for column in others):
        options = listed((quoted(column.label) for column in filled), "or")
        raise InputError(f"the people could be in {options}. Choose one with --by, or pool them with --by none")
    return chosen


def names_by_row(column: Column, cells: pd.Series, has_time: NDArray[np.bool_]) -> pd.Series:
    """Each row's person, or NaN."""
    names = _as_first_spelled(cells)
    people = names.dropna().unique()
    if not len(people):
        raise InputError(f"--by: {quoted(column.label)} is empty")
    if len(people) == 1:
        names = names.ffill().bfill()
    elif names.count() == len(people):  # each name heads its block, as merged cells do
        names = names.ffill()
    nameless = names.index[names.isna() & has_time]
    if len(nameless):
        message = f"Left out {counted(len(nameless), 'time')} with no {quoted(column.label)} (line {nameless[0]})."
        warnings.warn(shown(message), stacklevel=1)
    encoding = column.table.sheet.guessed_encoding
    if encoding and not "".join(people).isascii():
        warnings.warn(f"Read the names as {encoding}. If they look wrong, save the file as UTF-8.", stacklevel=1)
    return names


def _as_first_spelled(cells: pd.Series) -> pd.Series:
    """`mia` is `Mia`, as in a config."""
    spellings: dict[str, str] = {}
    return cells.map({name: spellings.setdefault(plain(name), name) for name in cells.unique() if name})
