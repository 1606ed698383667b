"""A file's columns, and how an option names one."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files.cells import Numbers, plain, read_numbers
from cardslap_sim.measuring.lab_files.headings import unit_in, words, words_before_unit
from cardslap_sim.measuring.lab_files.layout import TrialRows
from cardslap_simulate.settings.reading import unknown

_MAX_OFFERED = 200  # columns, in an error


@dataclass(eq=False)
class Column:
    """`label` is what --column takes: the heading, after the sheet's name if there are several."""

    layout: TrialRows
    index: int
    heading: str
    label: str
    given_unit: str | None

    @cached_property
    def cells(self) -> pd.Series:
        return self.layout.trials[self.index]

    @cached_property
    def numbers(self) -> Numbers:
        return read_numbers(self.cells, self.given_unit or unit_in(self.heading))


def columns_of(layouts: list[TrialRows], unit: str | None) -> list[Column]:
    columns = []
    for layout in layouts:
        for index, heading in enumerate(layout.headings):
            label = _heading_or_number(heading, index)
            if len(layouts) > 1:
                label = f"{layout.sheet.name}!{label}"
            columns.append(Column(layout, index, heading, label, unit))
    return columns


def columns_named(typed: str, columns: list[Column], option: str) -> list[Column]:
    """The columns that an option names, by heading or else by number from 1."""
    for simplify in (str, plain, words):  # from an exact match to a loose one
        wanted = simplify(typed)
        found = [
            column
            for column in columns
            if wanted in (simplify(column.label), simplify(_heading_or_number(column.heading, column.index)))
        ]
        if wanted and found:
            return found
    wanted = words(typed)
    found = [column for column in columns if wanted in (words_before_unit(column.heading), str(column.index + 1))]
    if wanted and found:
        return found
    problem = unknown("column", typed, [column.label for column in columns[:_MAX_OFFERED]])
    raise InputError(f"{option}: {problem}")


def _heading_or_number(heading: str, index: int) -> str:
    return heading or f"column {index + 1}"
