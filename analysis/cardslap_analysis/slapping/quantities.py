"""From the arrays that both slapping kernels give to a tally's quantities and to stored rows."""

import functools
import math
from fractions import Fraction

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cardslap_analysis.counting.quantities import (
    Arrays,
    add_setbacks,
    by_name,
    by_seat,
    common_quantities,
    counts,
    decided_at,
    labels,
    minutes,
    of_the_winner,
    statuses,
)
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.statistics.histogram import Histogram, Ints
from cardslap_analysis.statistics.tally import Quantities


@functools.lru_cache(maxsize=8)
def _comeback_lows(threshold: Fraction, largest_hand: int) -> Ints:
    """For each starting hand, the most cards that count as having fallen behind."""
    return np.array([math.floor(threshold * start) for start in range(largest_hand + 1)])


def fell_far(arrays: Arrays, inputs: Inputs) -> NDArray[np.bool_]:
    """By player and game."""
    starts = arrays["start"]
    return arrays["low"] <= _comeback_lows(inputs.exact_comeback, int(starts.max())).take(starts, mode="wrap")


def quantities(arrays: Arrays, inputs: Inputs, behind: NDArray[np.bool_], depths: Ints) -> Quantities:
    unfinished = arrays["winner"] < 0
    found = common_quantities(arrays, len(inputs.players), of_the_winner(behind, arrays["winner"]), unfinished)
    add_setbacks(found, behind, depths)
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


def columns(arrays: Arrays, inputs: Inputs, behind: NDArray[np.bool_]) -> dict[str, pa.Array]:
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
        "comeback": pa.array(of_the_winner(behind, arrays["winner"])),
        "decided_at": pa.array(decided_at(arrays)),
        **by_name("slaps", arrays["slaps_won"], inputs.names),
        **{f"out_minutes.{name}": minutes(own) for name, own in zip(inputs.names, arrays["time_out"], strict=True)},
    }
