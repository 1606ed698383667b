"""What both games take from a chunk of games: for the tally, and for the stored rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cardslap_analysis.histogram import Histogram
from cardslap_analysis.inputs import MICROSECONDS_PER_MINUTE
from cardslap_analysis.tally import Quantities

Arrays = dict[str, NDArray[Any]]

STATUSES = ("finished", "draw", "unfinished")
NULLABLE_COUNT = pa.float64()  # pandas would read integers as floats in just those runs that have a null


def by_seat(quantity: str, values: Sequence[Any] | NDArray[Any]) -> dict[str, Any]:
    return {f"{quantity}.{seat}": value for seat, value in enumerate(values)}


def common_quantities(
    arrays: Arrays, players: int, comeback: NDArray[np.bool_], unfinished: NDArray[np.bool_]
) -> Quantities:
    winner = arrays["winner"].astype(np.int8)
    wins = [winner == seat for seat in range(players)]
    return Quantities(
        per_game={
            **{name: arrays[name] for name in ("cards", "clock", "lead_changes")},
            "comeback_rate": comeback,
            "unfinished_rate": unfinished,
            **by_seat("win_rate", wins),
            **by_seat("comeback_rate", [won & comeback for won in wins]),
        },
        histograms={name: Histogram.of(arrays[name]) for name in ("cards", "clock")},
        totals={},
    )


def labels(indices: NDArray[Any], names: Sequence[str]) -> pa.Array:
    """A column of names, null where the index is negative."""
    narrow = indices.astype(np.int8)
    return pa.DictionaryArray.from_arrays(pa.array(narrow, mask=narrow < 0), pa.array(names, pa.string()), safe=False)


def counts(values: NDArray[Any], missing: NDArray[np.bool_] | None = None) -> pa.Array:
    return pa.array(values.astype(np.int32), mask=missing if missing is not None and missing.any() else None)


def minutes(clock: NDArray[Any]) -> pa.Array:
    return pa.array(clock / MICROSECONDS_PER_MINUTE)
