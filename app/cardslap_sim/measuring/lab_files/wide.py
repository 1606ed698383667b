"""A row per person, with a column per trial, turned into a row per trial."""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

from cardslap_sim.measuring.lab_files.cells import is_number
from cardslap_sim.measuring.lab_files.headings import Hint, is_design, person_hint, time_hint, words
from cardslap_sim.measuring.lab_files.layout import TrialRows

_MIN_COLUMNS = 3
_SAMPLE_ROWS = 100
_TRIAL = re.compile(r"(t|trial|try|attempt|go|versuch|essai) #")


def with_a_row_per_trial(layout: TrialRows) -> TrialRows:
    """The layout itself, unless its times run along the rows under headings such as rt1 to rt20."""
    time_columns = _numbered_time_columns(layout.headings)
    if not time_columns or not _has_a_row_per_person(layout, time_columns):
        return layout

    rows = layout.trials
    trials_per_row = len(time_columns)
    other_columns = [index for index in range(len(layout.headings)) if index not in time_columns]
    others = rows[other_columns].to_numpy().repeat(trials_per_row, axis=0)
    times = rows[time_columns].to_numpy().ravel()
    headings = [layout.headings[index] for index in other_columns]
    headings.append(f"{layout.headings[time_columns[0]]} to {layout.headings[time_columns[-1]]}")
    cells = np.column_stack([others, times])
    return layout.with_trials(headings, pd.DataFrame(cells, index=rows.index.repeat(trials_per_row), dtype=object))


def _numbered_time_columns(headings: list[str]) -> list[int]:
    """The columns whose headings differ only in a number, if just one such set may hold the times."""
    by_pattern = defaultdict(list)
    for index, heading in enumerate(headings):
        pattern, numbers = re.subn(r"\d+", "#", words(heading))
        if numbers and (time_hint(heading) > Hint.NONE or _TRIAL.fullmatch(pattern)):
            by_pattern[pattern].append(index)
    best_hint = max(Hint.NONE, *map(time_hint, headings))
    likely = [
        columns
        for columns in by_pattern.values()
        if len(columns) >= _MIN_COLUMNS and time_hint(headings[columns[0]]) == best_hint
    ]
    return likely[0] if len(likely) == 1 else []


def _has_a_row_per_person(layout: TrialRows, time_columns: list[int]) -> bool:
    """Numbered columns may instead be a trial's several responses, or a tool's screens, with many rows a person."""
    rows = layout.trials
    if rows.empty:
        return False
    times_in_row = rows[time_columns][:_SAMPLE_ROWS].map(is_number).to_numpy().sum(axis=1)
    if times_in_row.mean() < 2:
        return False
    name_columns = [index for index, heading in enumerate(layout.headings) if person_hint(heading) > Hint.NONE]
    if not name_columns and 0 not in time_columns and not is_design(layout.headings[0]):
        name_columns = [0]
    rows_per_person = min((rows[index].value_counts().max() for index in name_columns), default=len(rows))
    return rows_per_person < len(time_columns)
