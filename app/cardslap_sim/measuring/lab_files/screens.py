"""Files with a row for each screen that was shown. Only a screen that a response ended has a reaction time."""

import re

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.fitting.deadlines import fixed_time
from cardslap_analysis.fitting.estimates import MIN_TIMES
from cardslap_analysis.text import counted
from cardslap_sim.measuring.lab_files.cells import is_no_response, plain
from cardslap_sim.measuring.lab_files.columns import Column
from cardslap_sim.measuring.lab_files.headings import Hint, is_response, time_hint, words
from cardslap_sim.measuring.messages import some, warn
from cardslap_simulate.settings.reading import quoted

Mask = NDArray[np.bool_]

_DURATION = re.compile(r"(screen )?duration( ms| s)?")
_SCREEN = re.compile(r"(sender|screen|display)( name)?")
_ENDING = re.compile(r"end(ed)? (on|by|reason)")
_LEAST_PAUSE_SHARE = 0.2  # a table in which fewer rows lack a response has a row for each trial
_MAX_SCREENS = 4  # that a warning names


def screen_durations(columns: list[Column]) -> list[Column]:
    """The columns that say how long each screen lasted, and that vary where a response ended it."""
    found = []
    for column in columns:
        if not _DURATION.fullmatch(words(column.heading)):
            continue
        answered = _answered(column, [other for other in columns if other.layout is column.layout])
        if answered is not None and len(np.unique(column.numbers.values[answered])) > answered.sum() / 2:
            found.append(column)
    return found


def only_responses(ms: NDArray[np.float64], times: Column, beside: list[Column]) -> NDArray[np.float64]:
    """The times, with NaN for pauses and other screens that nobody answered."""
    if time_hint(times.heading) == Hint.STRONG:  # a tool leaves such a column empty for a pause
        return ms
    answered = _answered(times, beside)
    if answered is None:
        _warn_of_mixed_screens(ms, times, beside)
        return ms
    left_out = (ms > 0) & ~answered
    rows = counted(left_out.sum(), "row")
    warn(
        f"Left out {quoted(times.label)} in {rows}, such as line {times.cells.index[left_out][0]}, "
        "as pauses or other screens that are not a response to a trial."
    )
    return np.where(answered, ms, np.nan)


def _warn_of_mixed_screens(ms: NDArray[np.float64], times: Column, table: list[Column]) -> None:
    """Pauses of random length look just like reactions, so only the names of the screens give them away."""
    for column in table:
        if not _SCREEN.fullmatch(words(column.heading)):
            continue
        showings = column.cells[ms > 0].value_counts()
        usual = showings.index[showings >= MIN_TIMES]
        if len(usual) > 1:
            warn(
                f"Counted {quoted(times.label)} as a reaction on every screen: {some(usual, _MAX_SCREENS, 'and')}. "
                "If some of them are pauses, export only the rows of responses."
            )


def warn_of_pauses(ms: NDArray[np.float64]) -> None:
    """For a file in which nothing but their length tells pauses from responses."""
    pause = fixed_time(ms)
    if pause is not None:
        warn(
            f"Many of the times are about {pause:,.0f} ms, as a fixed pause would be, and they count as reactions. "
            "If the file has a row for each screen, export only the rows of responses."
        )


def _answered(times: Column, table: list[Column]) -> Mask | None:
    """The rows of responses to trials. None unless the table has a row for each screen."""
    values = times.numbers.values
    timed = values > 0
    for has_response in _signs_of_a_response(table):
        answered = timed & has_response
        unanswered = timed & ~has_response
        if answered.sum() < MIN_TIMES or unanswered.sum() < _LEAST_PAUSE_SHARE * timed.sum():
            continue
        are_timeouts = values[unanswered].min() >= values[answered].max()  # which `timeouts` counts as such
        if are_timeouts and not _DURATION.fullmatch(words(times.heading)):
            continue
        return _without_rare_screens(answered, table)
    return None


def _signs_of_a_response(table: list[Column]) -> list[Mask]:
    """What each column says of which rows have a response. How a screen ended is the surest sign."""
    signs = []
    for column in table:
        if _ENDING.fullmatch(words(column.heading)):
            signs.append(column.cells.map(plain).eq("response").to_numpy(bool))
    for column in table:
        if is_response(column.heading):
            signs.append(~column.cells.map(is_no_response).to_numpy(bool))
    return signs


def _without_rare_screens(answered: Mask, table: list[Column]) -> Mask:
    """A key also ends the instructions, but those are shown only once or twice."""
    for column in table:
        if _SCREEN.fullmatch(words(column.heading)):
            showings = column.cells[answered].value_counts()
            is_usual = column.cells.isin(showings.index[showings >= MIN_TIMES]).to_numpy()
            if (answered & is_usual).sum() > answered.sum() / 2:  # or else each trial's screen has its own name
                return answered & is_usual
    return answered
