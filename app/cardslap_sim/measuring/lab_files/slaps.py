"""What the reflex test's own file adds to the times, even after a spreadsheet has rearranged it."""

import re

import numpy as np
from numpy.typing import NDArray

from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files.cells import DIFFICULTY, plain
from cardslap_sim.measuring.lab_files.columns import Column
from cardslap_sim.measuring.lab_files.headings import words, words_before_unit
from cardslap_sim.measuring.messages import warn
from cardslap_simulate.settings.reading import unknown

_SAMPLE_ROWS = 500
_KNOWN_SHARE = 0.8  # of a column's cells, more than this must name a pattern


def find_patterns(columns: list[Column]) -> Column | None:
    """The column that says which cards were doubles and sandwiches, whatever its heading."""
    headings = {words_before_unit(column.heading) for column in columns}
    for column in columns:
        patterns = [plain(cell) for cell in column.cells[:_SAMPLE_ROWS] if cell]
        is_headed = "pattern" in words(column.heading).split()
        if is_headed and headings >= {"card", "rt ms"}:
            return column
        known = [pattern for pattern in patterns if pattern in DIFFICULTY]
        is_mostly_known = len(known) > _KNOWN_SHARE * len(patterns)
        # Other tasks have a `double` and a `none` too.
        is_our_task = "sandwich" in known or (is_headed and "double" in known)
        if is_mostly_known and is_our_task:
            return column
    return None


def warn_if_patterns_are_lost(columns: list[Column]) -> None:
    headings = {words_before_unit(column.heading) for column in columns}
    if "rt ms" in headings and ("card" in headings or headings >= {"player", "round", "trial"}):
        warn(
            "This looks like the reflex test's file without its 'pattern' column, so false slaps and sandwiches "
            "are pooled with doubles. Use the file as it was saved."
        )


def difficulties(patterns: Column) -> NDArray[np.int_]:
    difficulty = patterns.cells.map(plain).map(DIFFICULTY)
    odd = patterns.cells[difficulty.isna()]
    if not odd.empty:
        problem = unknown("pattern", odd.iloc[0], DIFFICULTY)
        raise InputError(f"line {odd.index[0]}: {problem}")
    return difficulty.to_numpy(int)


def as_typed(name: str) -> str:
    """Takes off the apostrophe with which the page keeps a name from being a formula."""
    return re.sub(r"^'(?=[-=+@'])", "", name)
