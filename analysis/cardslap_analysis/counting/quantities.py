"""What every game takes from a chunk of games: for the tally, and for the stored rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cardslap_analysis.counting.columns import STATUSES
from cardslap_analysis.inputs import MICROSECONDS_PER_MINUTE
from cardslap_analysis.statistics.histogram import Histogram
from cardslap_analysis.statistics.metrics import WHOLE_GAME
from cardslap_analysis.statistics.tally import Quantities

Arrays = dict[str, NDArray[Any]]


def by_seat(quantity: str, values: Sequence[Any] | NDArray[Any]) -> dict[str, Any]:
    return {f"{quantity}.{seat}": value for seat, value in enumerate(values)}


def decided_at(arrays: Arrays) -> NDArray[np.float64]:
    """The share of each game's time that had passed when the lead last changed. 1 if nobody won."""
    is_known = (arrays["winner"] >= 0) & (arrays["clock"] > 0)
    return np.divide(arrays["decided"], arrays["clock"], out=np.ones(len(is_known)), where=is_known)


def of_the_winner(flags: NDArray[np.bool_], winner: NDArray[Any]) -> NDArray[np.bool_]:
    """From flags by player and game. False where nobody won."""
    seats = np.arange(len(flags), dtype=np.int8)[:, np.newaxis]
    return np.logical_or.reduce(flags & (winner.astype(np.int8) == seats))


def add_setbacks(found: Quantities, behind: NDArray[np.bool_], depths: NDArray[Any]) -> None:
    """Both go by player and game: whether each fell behind, and how far they did fall."""
    found.per_game.update(behind=behind.sum(axis=0, dtype=np.int8).astype(np.int64), **by_seat("behind", behind))
    found.histograms["depth"] = Histogram.of(depths.ravel())


def by_name(column: str, values: NDArray[Any], names: Sequence[str]) -> dict[str, pa.Array]:
    """A column of whole numbers for each player."""
    return {f"{column}.{name}": counts(own) for name, own in zip(names, values, strict=True)}


def common_quantities(
    arrays: Arrays, players: int, comeback: NDArray[np.bool_], unfinished: NDArray[np.bool_]
) -> Quantities:
    winner = arrays["winner"].astype(np.int8)
    wins = [winner == seat for seat in range(players)]
    decided = (decided_at(arrays) * WHOLE_GAME + 0.5).astype(np.int64)
    return Quantities(
        per_game={
            **{name: arrays[name] for name in ("cards", "clock", "lead_changes")},
            "decided_at": decided,
            "comeback_rate": comeback,
            "unfinished_rate": unfinished,
            **by_seat("win_rate", wins),
            **by_seat("comeback_rate", [won & comeback for won in wins]),
        },
        histograms={
            "cards": Histogram.of(arrays["cards"]),
            "clock": Histogram.of(arrays["clock"]),
            "decided_at": Histogram.of(decided),
        },
        totals={},
    )


def labels(indices: NDArray[Any], names: Sequence[str]) -> pa.Array:
    """A column of names, null where the index is negative."""
    narrow = indices.astype(np.int8)
    return pa.DictionaryArray.from_arrays(pa.array(narrow, mask=narrow < 0), pa.array(names, pa.string()), safe=False)


def statuses(unfinished: NDArray[np.bool_], drawn: NDArray[np.bool_] | None = None) -> pa.Array:
    """The column `status`."""
    indices = np.full(len(unfinished), STATUSES.index("finished"), np.int8)
    indices[unfinished] = STATUSES.index("unfinished")
    if drawn is not None:
        indices[drawn] = STATUSES.index("draw")
    return labels(indices, STATUSES)


def counts(values: NDArray[Any], missing: NDArray[np.bool_] | None = None) -> pa.Array:
    """A column of whole numbers, null where they are `missing`."""
    has_nulls = missing is not None and missing.any()
    return pa.array(values.astype(np.int32), mask=missing if has_nulls else None)


def minutes(clock: NDArray[Any]) -> pa.Array:
    return pa.array(clock / MICROSECONDS_PER_MINUTE)
