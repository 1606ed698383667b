"""A file's columns, and how an option names one."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files.cells import Numbers, plain, read_numbers
from cardslap_sim.people.lab_files.headings import unit_in, words
from cardslap_sim.people.lab_files.layout import Layout
from cardslap_simulate.settings.reading import unknown


@dataclass(eq=False)
class Column:
    """`label` is what --column takes: the heading, after the sheet's name if there are several."""

    layout: Layout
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


def columns_of(layouts: list[Layout], unit: str | None) -> list[Column]:
    return [
        Column(layout, i, heading, f"{layout.sheet.name}!" * (len(layouts) > 1) + (heading or f"column {i + 1}"), unit)
        for layout in layouts
        for i, heading in enumerate(layout.headings)
    ]


def columns_named(typed: str, columns: list[Column], option: str) -> list[Column]:
    """The columns that an option names, by heading or else by number from 1."""
    for spell in (str, plain, words):
        wanted = spell(typed)
        found = [c for c in columns if wanted in (spell(c.label), spell(c.heading or f"column {c.index + 1}"))]
        if wanted and found:
            return found
    found = [c for c in columns if words(typed) in (words(c.heading.partition("(")[0]), str(c.index + 1))]
    if not found or not words(typed):
        raise InputError(f"{option}: {unknown('column', typed, (c.label for c in columns[:200]))}")
    return found
