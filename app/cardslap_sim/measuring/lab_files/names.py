"""Finds whose each trial is."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats

from cardslap_analysis.text import counted, listed
from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files.cells import NO_STORED_VALUE, is_no_response, is_number, plain, why_unreadable
from cardslap_sim.measuring.lab_files.columns import Column, columns_named
from cardslap_sim.measuring.lab_files.headings import Hint, is_design, person_hint, time_hint, words
from cardslap_sim.measuring.lab_files.mixed_sheets import ONE_TABLE
from cardslap_sim.measuring.messages import some, warn
from cardslap_simulate.settings.reading import quoted

_MIN_TRIALS = 3  # for each person
_LONG_BLOCK = 10  # trials
_CLEARLY_DIFFERENT = 0.001  # a p-value


def choose_names(columns: list[Column], times: Column, by: str | None) -> Column | None:
    """The column that --by names, or else the one whose heading says that it tells people apart."""
    beside = [column for column in columns if column.layout is times.layout and column is not times]
    if by is not None:
        if plain(by) == "none":
            return None
        named = [column for column in columns_named(by, columns, "--by") if column in beside]
        if named:
            return named[0]
        raise InputError(f"--by: {quoted(by)} must be another column of the table that holds the times")
    likely = [column for column in beside if _may_be_names(column)]
    if not likely:
        return None
    groupings = [_grouping(column) for column in likely]
    if not all(np.array_equal(grouping, groupings[0]) for grouping in groupings):
        options = listed((quoted(column.label) for column in likely), "or")
        raise InputError(f"the people could be in {options}. Choose one with --by, or pool them with --by none")
    # Where a name and a number agree, the name is the better label.
    return max(likely, key=lambda column: ("name" in words(column.heading), person_hint(column.heading)))


def names_by_row(column: Column, times: Column) -> pd.Series:
    """Each row's person, or NaN."""
    if column.cells.eq(NO_STORED_VALUE).any():
        raise InputError(f"{quoted(column.label)} cannot be read. {why_unreadable([NO_STORED_VALUE])}")
    names = _as_first_spelled(column.cells)
    people = names.dropna().unique()
    if not len(people):
        raise InputError(f"--by: {quoted(column.label)} is empty")
    if len(people) == 1:
        names = names.ffill().bfill()
    elif names.count() == len(people):  # each name heads its block, as merged cells do
        names = names.ffill()
    nameless = names.index[names.isna() & (times.numbers.values > 0)]
    if len(nameless):
        warn(f"Left out {counted(len(nameless), 'time')} with no {quoted(column.label)} (line {nameless[0]}).")
    code_page = column.layout.sheet.code_page
    if code_page and not "".join(people).isascii():
        warn(f"Read the names as {code_page}. If they look wrong, save the file as UTF-8.")
    return names


def warn_of_pooling(columns: list[Column], ms: NDArray[np.float64]) -> None:
    """No list of headings is complete, so this goes by the cells."""
    unknown = [column for column in columns if time_hint(column.heading) <= Hint.NONE and not is_design(column.heading)]
    likely = [column.label for column in unknown if _splits_like_people(column.cells, ms)]
    if likely:
        warn(f"Read all the times as one person's. If {some(likely, 3, 'or')} names people, give it to --by.")


def warn_of_titles(times: Column) -> None:
    """A row with nothing but a word, between blocks of trials, may name the next person."""
    rows = times.layout.trials
    is_filled = rows.to_numpy().astype(bool)
    timed = times.numbers.values > 0
    is_list_under_a_name = len(times.layout.headings) == 1 and times.heading and time_hint(times.heading) == Hint.NONE
    for position in np.flatnonzero(is_filled.sum(axis=1) == 1):
        index = int(is_filled[position].argmax())
        if index == times.index and not is_list_under_a_name:  # it has been reported as an unreadable time
            continue
        cell = rows.iat[position, index]
        if is_number(cell) or is_no_response(cell):
            continue
        is_between_blocks = min(timed[:position].sum(), timed[position:].sum()) >= _MIN_TRIALS
        is_out_of_place = is_filled[timed, index].all() and not rows[index][timed].eq(cell).any()
        if is_between_blocks and is_out_of_place:
            warn(
                f"Read all the times as one person's. If {quoted(cell)} on line {rows.index[position]} starts "
                f"another person's block, {ONE_TABLE}."
            )
            return


def _splits_like_people(cells: pd.Series, ms: NDArray[np.float64]) -> bool:
    """Whether its values each have many trials, which come in one block, in turns, or at a speed of their own."""
    timed = ms > 0
    codes, values = pd.factorize(_as_first_spelled(cells).ffill()[timed])
    if not 2 <= len(values) <= timed.sum() / _MIN_TRIALS:
        return False
    changes = np.count_nonzero(np.diff(codes))
    in_blocks = changes < len(values) or changes < len(codes) / _LONG_BLOCK
    in_turns = np.array_equal(codes[len(values) :], codes[: -len(values)])
    if in_blocks or in_turns:
        return True
    if np.ptp(ms[timed]) == 0:  # which Kruskal's test refuses
        return False
    times_by_value = [group for _, group in pd.Series(ms[timed]).groupby(codes)]
    return bool(stats.kruskal(*times_by_value).pvalue < _CLEARLY_DIFFERENT)


def _may_be_names(column: Column) -> bool:
    """An `id` or a `name` that hardly repeats belongs to the row or the picture."""
    hint = person_hint(column.heading)
    if hint <= Hint.NONE:
        return False
    names = len(set(column.cells) - {""})
    if hint == Hint.STRONG:
        return names > 0
    return 0 < names <= max(len(column.cells) / _MIN_TRIALS, 1)


def _grouping(column: Column) -> NDArray[np.int_]:
    """A number for each row's value, in order of first appearance. Two columns that group rows alike give the same."""
    codes, _ = pd.factorize(_as_first_spelled(column.cells))
    return codes


def _as_first_spelled(cells: pd.Series) -> pd.Series:
    """`mia` is `Mia`, as in a config."""
    names = [name for name in cells.unique() if name]
    first_spellings: dict[str, str] = {}
    for name in names:
        first_spellings.setdefault(plain(name), name)
    return cells.map({name: first_spellings[plain(name)] for name in names})
