"""What the reflex test's own file adds to the times, even after a spreadsheet has rearranged it."""

import re

import numpy as np
from numpy.typing import NDArray

from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files.cells import DIFFICULTY, plain
from cardslap_sim.people.lab_files.columns import Column
from cardslap_sim.people.lab_files.headings import words
from cardslap_sim.people.messages import warn
from cardslap_simulate.settings.reading import unknown


def find_patterns(columns: list[Column]) -> Column | None:
    """The column that says which cards were doubles and sandwiches, whatever its heading."""
    headings = {words(column.heading.partition("(")[0]) for column in columns}
    for column in columns:
        patterns = [plain(cell) for cell in column.cells[:500] if cell]
        is_headed = "pattern" in words(column.heading).split()
        if is_headed and headings >= {"card", "rt ms"}:
            return column
        known = [pattern for pattern in patterns if pattern in DIFFICULTY]
        # Other tasks have a `double` and a `none` too.
        if len(known) > 0.8 * len(patterns) and ("sandwich" in known or (is_headed and "double" in known)):
            return column
    return None


def warn_if_patterns_are_lost(columns: list[Column]) -> None:
    headings = {words(column.heading.partition("(")[0]) for column in columns}
    if "rt ms" in headings and ("card" in headings or headings >= {"player", "round", "trial"}):
        warn(
            "This looks like the reflex test's file without its 'pattern' column, so false slaps and sandwiches "
            "are pooled with doubles. Use the file as it was saved."
        )


def difficulties(patterns: Column) -> NDArray[np.int_]:
    difficulty = patterns.cells.map(plain).map(DIFFICULTY)
    if len(odd := patterns.cells[difficulty.isna()]):
        raise InputError(f"line {odd.index[0]}: {unknown('pattern', odd.iloc[0], DIFFICULTY)}")
    return difficulty.to_numpy(int)


def as_typed(name: str) -> str:
    """Takes off the apostrophe with which the page keeps a name from being a formula."""
    return re.sub(r"^'(?=[-=+@'])", "", name)
