"""A row per person, with a column per trial, turned into a row per trial."""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

from cardslap_sim.people.lab_files.cells import is_number
from cardslap_sim.people.lab_files.headings import Hint, is_design, person_hint, time_hint, words
from cardslap_sim.people.lab_files.layout import Layout

_MIN_COLUMNS = 3
_TRIAL = re.compile(r"(t|trial|try|attempt|go|versuch|essai) #")


def lengthened(layout: Layout) -> Layout:
    """The layout itself, unless its times run along the rows under headings such as rt1 to rt20."""
    numbered = defaultdict(list)
    for index, heading in enumerate(layout.headings):
        stem, numbers = re.subn(r"\d+", "#", words(heading))
        if numbers and (time_hint(heading) > Hint.NONE or _TRIAL.fullmatch(stem)):
            numbered[stem].append(index)
    best = max(Hint.NONE, *map(time_hint, layout.headings))
    runs = [run for run in numbered.values() if len(run) >= _MIN_COLUMNS and time_hint(layout.headings[run[0]]) == best]
    if len(runs) != 1 or not _has_a_row_each(layout, runs[0]):
        return layout

    run, rows = runs[0], layout.trials
    rest = [index for index in range(len(layout.headings)) if index not in run]
    cells = np.column_stack([rows[rest].to_numpy().repeat(len(run), axis=0), rows[run].to_numpy().ravel()])
    headings = [*(layout.headings[index] for index in rest), f"{layout.headings[run[0]]} to {layout.headings[run[-1]]}"]
    long = Layout(layout.sheet, headings, rows)
    long.trials = pd.DataFrame(cells, index=rows.index.repeat(len(run)), dtype=object)
    return long


def _has_a_row_each(layout: Layout, run: list[int]) -> bool:
    """Numbered columns may instead be a trial's several responses, or a tool's screens, with many rows a person."""
    rows = layout.trials
    if rows.empty or rows[run][:100].map(is_number).to_numpy().sum(axis=1).mean() < 2:
        return False
    names = [index for index, heading in enumerate(layout.headings) if person_hint(heading) > Hint.NONE]
    if not names and 0 not in run and not is_design(layout.headings[0]):
        names = [0]
    return min((rows[index].value_counts().max() for index in names), default=len(rows)) < len(run)
