"""From the arrays that both slapping kernels give to a tally's quantities and to stored rows."""

import functools
import math
from fractions import Fraction

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cardslap_analysis.counting.quantities import (
    Arrays,
    by_seat,
    common_quantities,
    counts,
    decided_at,
    labels,
    minutes,
    statuses,
)
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.statistics.histogram import Histogram, Ints
from cardslap_analysis.statistics.tally import Quantities


@functools.lru_cache(maxsize=8)
def _comeback_lows(threshold: Fraction, largest_hand: int) -> Ints:
    """For each starting hand, the most cards that a winner can fall to in a comeback."""
    return np.array([math.floor(threshold * start) for start in range(largest_hand + 1)])


def fell_far(arrays: Arrays, inputs: Inputs) -> NDArray[np.bool_]:
    starts = arrays["winner_start"]
    limits = _comeback_lows(inputs.exact_comeback, int(starts.max()))
    return (arrays["winner_low"] <= limits[starts]) & (arrays["winner"] >= 0)


def quantities(arrays: Arrays, inputs: Inputs, comeback: NDArray[np.bool_]) -> Quantities:
    unfinished = arrays["winner"] < 0
    found = common_quantities(arrays, len(inputs.players), comeback, unfinished)
    found.per_game.update(
        {name: arrays[name] for name in ("piles", "slaps", "mistakes")},
        first_win_rate=arrays["winner"] == arrays["first"],
        timed_out_rate=arrays["timed_out"] != 0,
        time_out=arrays["time_out"].sum(axis=0),
        **by_seat("slaps", arrays["slaps_won"]),
        **by_seat("time_out", arrays["time_out"]),
    )
    for name in ("winner_start", "winner_low"):
        found.histograms[name] = Histogram.of(arrays[name][~unfinished])
    found.totals.update(shown=arrays["shown"], slapped=arrays["slapped"])
    return found


def columns(arrays: Arrays, inputs: Inputs, comeback: NDArray[np.bool_]) -> dict[str, pa.Array]:
    unfinished = arrays["winner"] < 0
    return {
        "status": statuses(unfinished),
        "winner": labels(arrays["winner"], inputs.names),
        "first": labels(arrays["first"], inputs.names),
        **{name: counts(arrays[name]) for name in ("cards", "piles")},
        "minutes": minutes(arrays["clock"]),
        **{name: counts(arrays[name]) for name in ("slaps", "mistakes", "lead_changes")},
        **{name: counts(arrays[name], missing=unfinished) for name in ("winner_start", "winner_low")},
        "timed_out": pa.array(arrays["timed_out"] != 0),
        "comeback": pa.array(comeback),
        "decided_at": pa.array(decided_at(arrays)),
        **{f"slaps.{name}": counts(own) for name, own in zip(inputs.names, arrays["slaps_won"], strict=True)},
        **{f"out_minutes.{name}": minutes(own) for name, own in zip(inputs.names, arrays["time_out"], strict=True)},
    }
