"""Spots times that a tool set, and no person: the deadline of a trial that timed out, or a fixed pause."""

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.fitting.families import Times

OVERRUN_MS = 20  # a tool may notice its deadline a frame late
_MIN_PILE = 3
_MIN_DISTINCT_TIMES = 4
_MAX_LATE_ANSWERS = 3
_FINE_TICK_MS = 10
_MIN_PAUSE_SHARE = 0.15
_MIN_PAUSES = 8
_ROUND_MS = 50  # deadlines are multiples of this
_VERY_ROUND_MS = 250
_ROUND_ENDINGS = (0, 1, 50, 99)  # the last two digits of 1000, 1001, 1250 and a code such as 999
_PILE_RATIO = 3  # a pile has this many times as many trials as any stretch like it
_NEARBY_SHARE = 0.25  # times within this share of a pile's are its neighbours


def at_a_deadline(trials: Times) -> NDArray[np.bool_]:
    """Which trials are piled up at one slow time, as reactions never are."""
    times = np.sort(trials[trials > 0])
    spans = _deadlines(times)
    # A tool may still take an answer just after its deadline, and the pile is then not the slowest time.
    for late in range(1, _MAX_LATE_ANSWERS + 1):
        spans += [(low, high) for low, high in _deadlines(times[:-late]) if _is_beyond_doubt(times, low, high)]
    found = np.zeros(len(trials), bool)
    for low, high in spans:
        found |= (trials >= low) & (trials <= high)
    return found


def fixed_time(trials: Times) -> float | None:
    """The time, fast or slow, that far too many trials share to within a frame of the screen. None if there is none."""
    times = np.sort(trials[trials > 0])
    if len(np.unique(times)) < _MIN_DISTINCT_TIMES or _tick(times) >= OVERRUN_MS:
        return None
    counts = _counts_within(times, OVERRUN_MS)
    first = counts.argmax()
    pile = times[first : first + counts[first]]
    if len(pile) < max(_MIN_PAUSES, _MIN_PAUSE_SHARE * len(times)) or len(times) - len(pile) < _MIN_PAUSES:
        return None
    if not _is_pile(times, pile[0], pile[0] + OVERRUN_MS):
        return None
    return float(np.median(pile))


def _deadlines(times: Times) -> list[tuple[float, float]]:
    """The first and last time of each slow pile among these sorted times."""
    values, counts = np.unique(times, return_counts=True)
    if len(values) < _MIN_DISTINCT_TIMES:
        return []
    slowest = values[-1]

    # Slower screens or blocks may lie beyond a deadline, but it is then a round number.
    may_be_deadline = np.isin(values % 100, _ROUND_ENDINGS) | (values == slowest)
    candidates = [(ms, ms) for ms in values[may_be_deadline & (counts >= _MIN_PILE)]]
    nearest_round = _ROUND_MS * np.round(slowest / _ROUND_MS)
    if abs(slowest - nearest_round) <= OVERRUN_MS:
        candidates.append((slowest - OVERRUN_MS, slowest))
    spans = [(low, high) for low, high in candidates if _is_slow(times, low, high) and _is_pile(times, low, high)]

    # On a fine clock, even two slowest times that are the same round number are no accident.
    is_fine_clock = np.mean(values % 10 == 0) < 0.5
    if is_fine_clock and slowest % _VERY_ROUND_MS == 0 and counts[-1] > np.median(counts):
        spans.append((slowest, slowest))
    return spans


def _is_beyond_doubt(times: Times, low: float, high: float) -> bool:
    """Each further look could find a pile by chance, so one that has times beyond it must pass a harder test."""
    size = np.count_nonzero((times >= low) & (times <= high))
    is_very_round = low == high and low % _VERY_ROUND_MS == 0
    is_fine_clock = _tick(times) < _FINE_TICK_MS  # a coarse one repeats times, and lands on round ones, by itself
    if is_very_round and is_fine_clock:
        return bool(size >= _MIN_PILE)
    if is_very_round:
        return bool(size > _MIN_PILE) and _is_pile(times[times <= high], low, high)
    return bool(size > _MIN_PILE) and is_fine_clock


def _is_slow(times: Times, low: float, high: float) -> bool:
    others = times[(times < low) | (times > high)]
    return len(others) >= _MIN_PILE and bool(low > np.quantile(others, 0.75))


def _tick(times: Times) -> float:
    """The smallest step between two of the times, which shows how fine their clock is."""
    return float(np.diff(np.unique(times)).min())


def _is_pile(times: Times, low: float, high: float) -> bool:
    """Whether far more of these sorted times are from `low` to `high` than chance would put there."""
    inside = (times >= low) & (times <= high)
    others = times[~inside]
    is_one_time = low == high
    is_slowest = high == times[-1]

    # A coarse clock repeats every time, so the pile must dwarf both the usual repeats and its neighbours.
    _, repeats = np.unique(others, return_counts=True)
    neighbours = others[np.abs(others - low) <= _NEARBY_SHARE * low]
    width = OVERRUN_MS / 4 if is_one_time and not is_slowest else high - low
    usual = max(np.median(repeats), _counts_within(neighbours, width).max(initial=0))

    if _tick(times) >= OVERRUN_MS:
        margin = _MIN_PILE
    elif is_one_time and is_slowest:
        margin = 0
    else:
        margin = 1
    return bool(inside.sum() >= _PILE_RATIO * usual + margin)


def _counts_within(times: Times, width: float) -> NDArray[np.int_]:
    """For each of these sorted times, how many lie in the stretch of this width that starts at it."""
    ends = np.searchsorted(times, times + width, side="right")
    return ends - np.arange(len(times))
