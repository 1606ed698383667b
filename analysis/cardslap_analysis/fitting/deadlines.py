"""Spots trials that timed out, where a tool recorded its deadline as their time."""

import numpy as np
from numpy.typing import NDArray

from cardslap_analysis.fitting.families import Times

OVERRUN_MS = 20  # a tool may notice its deadline a frame late
_MIN_PILE = 3


def at_a_deadline(trials: Times) -> NDArray[np.bool_]:
    """Which trials are piled up at one slow time, as reactions never are."""
    found = np.zeros(len(trials), bool)
    times = np.sort(trials[trials > 0])
    values, counts = np.unique(times, return_counts=True)
    if len(values) < 4:
        return found
    # On a fine clock, even two slowest times that are the same round number are no accident.
    if counts[-1] > np.median(counts) and values[-1] % 250 == 0 and np.mean(values % 10 == 0) < 0.5:
        found |= trials == values[-1]
    # Slower screens or blocks may lie beyond a deadline, but it is then a round number, or a code such as 999.
    is_round = np.isin(values % 100, (0, 1, 50, 99))
    spans = [(ms, ms) for ms in values[(counts >= _MIN_PILE) & (is_round | (values == values[-1]))]]
    if abs(times[-1] - 50 * np.round(times[-1] / 50)) <= OVERRUN_MS:
        spans.append((times[-1] - OVERRUN_MS, times[-1]))
    for low, high in spans:
        if _is_pile(times, low, high):
            found |= (trials >= low) & (trials <= high)
    return found


def _is_pile(times: Times, low: float, high: float) -> bool:
    inside = (times >= low) & (times <= high)
    others = times[~inside]
    if len(others) < _MIN_PILE or low <= np.quantile(others, 0.75):
        return False
    # A coarse clock repeats every time, so the pile must dwarf both the usual repeats and its neighbours.
    usual = np.median(np.unique(others, return_counts=True)[1])
    near = others[np.abs(others - low) <= low / 4]
    width = high - low if low < high or high == times[-1] else OVERRUN_MS / 4
    fullest = np.max(np.searchsorted(near, near + width, "right") - np.arange(len(near)), initial=0)
    is_coarse = np.diff(np.unique(times)).min() >= OVERRUN_MS
    doubt = _MIN_PILE if is_coarse else 0 if low == high == times[-1] else 1
    return bool(inside.sum() >= 3 * max(usual, fullest) + doubt)
