"""Finds the trials whose time is a deadline, not a response."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.fitting.deadlines import OVERRUN_MS, at_a_deadline
from cardslap_analysis.text import counted
from cardslap_sim.people.lab_files.cells import is_no_response
from cardslap_sim.people.lab_files.columns import Column
from cardslap_sim.people.lab_files.headings import words
from cardslap_sim.people.messages import warn

Mask = NDArray[np.bool_]

_TIMED_OUT = re.compile(r"(is )?(timed? ?out|too (slow|late)|no ?resp(onse)?|omission)")
_RESPONSE = re.compile(r"(.* )?(resp|response|keys?|key press|button|answer)")
_DEADLINE = re.compile(r"\b(deadline|timeout|limit|max (rt|time)|rt max|trial duration)\b")


def find_timeouts(ms: NDArray[np.float64], beside: list[Column], people: Iterable[NDArray[np.int_]]) -> Mask:
    """By what the other columns say, and by piles of one slow time among everyone's trials or one person's."""
    found = at_a_deadline(ms)
    for rows in people:
        found[rows] |= at_a_deadline(ms[rows])
    for column in beside:
        found |= _marked(column, ms) | _at_stated_deadline(column, ms)
    if found.any():
        low, high = (f"{end:.0f}" for end in (ms[found].min(), ms[found].max()))
        span = low if low == high else f"{low} to {high}"
        warn(f"Left out {counted(found.sum(), 'time')} of {span} ms as timeouts: a deadline is not a response.")
    return found


def _marked(column: Column, ms: NDArray[np.float64]) -> Mask:
    """Trials that a cell calls timeouts. Their times must bear it out, as a condition may be called `no response`."""
    heading, timed = words(column.heading), ms > 0
    distinct = column.cells[timed].unique()
    marks = [cell for cell in distinct if cell[-1:] and not cell[-1].isdigit() and _TIMED_OUT.fullmatch(words(cell))]
    if _TIMED_OUT.fullmatch(heading):
        marks += [cell for cell in distinct if cell.lower() in ("1", "1.0", "true", "yes")]
    blanks = [cell for cell in distinct if is_no_response(cell)] if _RESPONSE.fullmatch(heading) else []
    for cells, slower_than in ((marks, 0.75), (blanks, 1)):
        marked = column.cells.isin(cells).to_numpy() & timed
        if 0 < marked.sum() < timed.sum() and np.median(ms[marked]) >= np.quantile(ms[timed & ~marked], slower_than):
            return marked
    return np.zeros(len(ms), bool)


def _at_stated_deadline(column: Column, ms: NDArray[np.float64]) -> Mask:
    if not _DEADLINE.search(words(column.heading)):
        return np.zeros(len(ms), bool)
    limits = column.numbers.values
    overrun = ms - np.where(limits < 50, limits * 1000, limits)
    reached = (overrun > -0.5) & (overrun <= OVERRUN_MS)
    # A limit that many times pass is no deadline, and nor is one that ends with each response.
    is_deadline = np.sum(overrun > OVERRUN_MS) < reached.sum() < np.sum(overrun < -0.5)
    return reached & is_deadline
