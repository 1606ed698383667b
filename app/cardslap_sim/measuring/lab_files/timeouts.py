"""Finds the trials whose time is a deadline, not a response."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.fitting.deadlines import OVERRUN_MS, at_a_deadline
from cardslap_analysis.text import counted
from cardslap_sim.measuring.lab_files.cells import is_no_response
from cardslap_sim.measuring.lab_files.columns import Column
from cardslap_sim.measuring.lab_files.headings import is_response, words
from cardslap_sim.measuring.lab_files.units import to_ms
from cardslap_sim.measuring.messages import warn

Mask = NDArray[np.bool_]

_TIMED_OUT = re.compile(r"(is )?(timed? ?out|too (slow|late)|no ?resp(onse)?|omission)")
_DEADLINE = re.compile(r"\b(deadline|timeout|limit|max (rt|time)|rt max|trial duration)\b")
_YES = ("1", "1.0", "true", "yes")
_SECONDS_BELOW = 50  # a smaller deadline is in seconds
_ROUNDING_MS = 0.5


def find_timeouts(ms: NDArray[np.float64], beside: list[Column], people: Iterable[NDArray[np.int_]]) -> Mask:
    """By what the other columns say, and by piles of one slow time among everyone's trials or one person's."""
    found = at_a_deadline(ms)
    for rows in people:
        found[rows] |= at_a_deadline(ms[rows])
    for column in beside:
        found |= _marked(column, ms) | _at_stated_deadline(column, ms)
    if found.any():
        low = f"{ms[found].min():.0f}"
        high = f"{ms[found].max():.0f}"
        span = low if low == high else f"{low} to {high}"
        warn(f"Left out {counted(found.sum(), 'time')} of {span} ms as timeouts: a deadline is not a response.")
    return found


def _marked(column: Column, ms: NDArray[np.float64]) -> Mask:
    """Trials that a cell calls timeouts. Their times must bear it out, as a condition may be called `no response`."""
    heading = words(column.heading)
    timed = ms > 0
    distinct = column.cells[timed].unique()

    marks = [cell for cell in distinct if _says_timeout(cell)]
    if _TIMED_OUT.fullmatch(heading):
        marks += [cell for cell in distinct if cell.lower() in _YES]
    marked = column.cells.isin(marks).to_numpy() & timed
    if _are_slower(ms[marked], ms[timed & ~marked], quantile=0.75):
        return marked

    if is_response(column.heading):
        blanks = [cell for cell in distinct if is_no_response(cell)]
        unanswered = column.cells.isin(blanks).to_numpy() & timed
        if _are_slower(ms[unanswered], ms[timed & ~unanswered], quantile=1):
            return unanswered
    return np.zeros(len(ms), bool)


def _says_timeout(cell: str) -> bool:
    if not cell or cell[-1].isdigit():  # most cells are numbers, and `words` is slow
        return False
    return bool(_TIMED_OUT.fullmatch(words(cell)))


def _are_slower(times: NDArray[np.float64], others: NDArray[np.float64], quantile: float) -> bool:
    """Whether the median of `times` reaches this quantile of the `others`."""
    return len(times) > 0 and len(others) > 0 and bool(np.median(times) >= np.quantile(others, quantile))


def _at_stated_deadline(column: Column, ms: NDArray[np.float64]) -> Mask:
    if not _DEADLINE.search(words(column.heading)):
        return np.zeros(len(ms), bool)
    limits = column.numbers.values
    whole_unit = "0.1ms" if column.given_unit == "0.1ms" else "ms"
    limits_ms = np.where(limits < _SECONDS_BELOW, to_ms(limits, "s"), to_ms(limits, whole_unit))
    overrun = ms - limits_ms
    early = overrun < -_ROUNDING_MS
    reached = (overrun > -_ROUNDING_MS) & (overrun <= OVERRUN_MS)
    passed = overrun > OVERRUN_MS
    # A limit that many times pass is no deadline, and nor is one that ends with each response.
    is_deadline = passed.sum() < reached.sum() < early.sum()
    return reached & is_deadline
