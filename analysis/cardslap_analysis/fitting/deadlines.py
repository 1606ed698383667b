"""Spots trials that timed out, where a tool recorded its deadline as their time."""

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.fitting.families import Times

OVERRUN_MS = 20  # a tool may notice its deadline a frame late
_MIN_PILE = 3
_MIN_DISTINCT_TIMES = 4
_ROUND_MS = 50  # deadlines are multiples of this
_VERY_ROUND_MS = 250
_ROUND_ENDINGS = (0, 1, 50, 99)  # the last two digits of 1000, 1001, 1250 and a code such as 999
_PILE_RATIO = 3  # a pile has this many times as many trials as any stretch like it
_NEARBY_SHARE = 0.25  # times within this share of a pile's are its neighbours


def at_a_deadline(trials: Times) -> NDArray[np.bool_]:
    """Which trials are piled up at one slow time, as reactions never are."""
    found = np.zeros(len(trials), bool)
    times = np.sort(trials[trials > 0])
    values, counts = np.unique(times, return_counts=True)
    if len(values) < _MIN_DISTINCT_TIMES:
        return found
    slowest = values[-1]

    # On a fine clock, even two slowest times that are the same round number are no accident.
    is_fine_clock = np.mean(values % 10 == 0) < 0.5
    if is_fine_clock and slowest % _VERY_ROUND_MS == 0 and counts[-1] > np.median(counts):
        found |= trials == slowest

    # Slower screens or blocks may lie beyond a deadline, but it is then a round number.
    may_be_deadline = np.isin(values % 100, _ROUND_ENDINGS) | (values == slowest)
    spans = [(ms, ms) for ms in values[may_be_deadline & (counts >= _MIN_PILE)]]
    nearest_round = _ROUND_MS * np.round(slowest / _ROUND_MS)
    if abs(slowest - nearest_round) <= OVERRUN_MS:
        spans.append((slowest - OVERRUN_MS, slowest))
    for low, high in spans:
        if _is_pile(times, low, high):
            found |= (trials >= low) & (trials <= high)
    return found


def _is_pile(times: Times, low: float, high: float) -> bool:
    """Whether far more of these sorted times are from `low` to `high` than chance would put there."""
    inside = (times >= low) & (times <= high)
    others = times[~inside]
    if len(others) < _MIN_PILE or low <= np.quantile(others, 0.75):
        return False
    is_one_time = low == high
    is_slowest = high == times[-1]

    # A coarse clock repeats every time, so the pile must dwarf both the usual repeats and its neighbours.
    _, repeats = np.unique(others, return_counts=True)
    neighbours = others[np.abs(others - low) <= _NEARBY_SHARE * low]
    width = OVERRUN_MS / 4 if is_one_time and not is_slowest else high - low
    usual = max(np.median(repeats), _most_within(neighbours, width))

    is_coarse_clock = np.diff(np.unique(times)).min() >= OVERRUN_MS
    if is_coarse_clock:
        margin = _MIN_PILE
    elif is_one_time and is_slowest:
        margin = 0
    else:
        margin = 1
    return bool(inside.sum() >= _PILE_RATIO * usual + margin)


def _most_within(times: Times, width: float) -> int:
    """The most of these sorted times that any stretch of this width holds."""
    ends = np.searchsorted(times, times + width, side="right")
    starts = np.arange(len(times))
    return int(np.max(ends - starts, initial=0))
