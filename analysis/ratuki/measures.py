"""From the Ratuki kernel's arrays to a tally's measures and to stored rows."""

import math
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cardslap_sim.analysis.histogram import Histogram
from cardslap_sim.analysis.measures import (
    NULLABLE_COUNT,
    STATUSES,
    Arrays,
    by_seat,
    common_measures,
    counts,
    labels,
    minutes,
)
from cardslap_sim.analysis.scene import Scene
from cardslap_sim.analysis.tally import Measures


def _is_comeback(arrays: Arrays, scene: Scene) -> NDArray[np.bool_]:
    goals = arrays["scores"].max(axis=0) if scene.rules["rounds"] else np.array([scene.rules["target"]])
    distinct, which = np.unique(goals, return_inverse=True)
    threshold = scene.exact_comeback
    needed = np.array([max(math.ceil(threshold * goal), 1) for goal in distinct.tolist()])
    return arrays["winner_deficit"] >= needed[which]


def measure(arrays: Arrays, scene: Scene) -> Measures:
    won, drawn = arrays["winner"] >= 0, arrays["drawn"] != 0
    measures = common_measures(arrays, len(scene.players), _is_comeback(arrays, scene), ~won & ~drawn)
    measures.per_game.update(
        {name: arrays[name] for name in ("rounds", "stalled_rounds", "lost_races", "spread", "margin")},
        draw_rate=drawn,
        **by_seat("score", arrays["scores"]),
    )
    round_scores = map(Histogram.of, arrays["round_score_values"], arrays["round_score_counts"])
    measures.histograms.update(
        {name: Histogram.of(arrays[name]) for name in ("rounds", "spread", "margin")},
        winner_deficit=Histogram.of(arrays["winner_deficit"][won]),
        **by_seat("score", [Histogram.of(scores) for scores in arrays["scores"]]),
        **by_seat("round_score", list(round_scores)),
    )
    measures.totals.update({name: arrays[name] for name in ("rounds_ended", "five_takes", "wild_takes")})
    return measures


def columns(arrays: Arrays, scene: Scene) -> dict[str, pa.Array]:
    no_winner = arrays["winner"] < 0
    without_winner = np.where(arrays["drawn"], STATUSES.index("draw"), STATUSES.index("unfinished"))
    return {
        "status": labels(no_winner * without_winner, STATUSES),
        "winner": labels(arrays["winner"], scene.names),
        **{name: counts(arrays[name]) for name in ("rounds", "stalled_rounds")},
        "minutes": minutes(arrays["clock"]),
        **{name: counts(arrays[name]) for name in ("cards", "lost_races")},
        **{f"score.{name}": counts(scores) for name, scores in zip(scene.names, arrays["scores"], strict=True)},
        **{name: counts(arrays[name]) for name in ("spread", "margin")},
        "winner_deficit": counts(arrays["winner_deficit"], missing=no_winner),
        "lead_changes": counts(arrays["lead_changes"]),
        "comeback": pa.array(_is_comeback(arrays, scene)),
    }


def schema(names: Sequence[str]) -> dict[str, pa.DataType]:
    """The stored columns of a run with these players."""
    return {
        **dict.fromkeys(("status", "winner"), pa.string()),
        **dict.fromkeys(("rounds", "stalled_rounds"), pa.int32()),
        "minutes": pa.float64(),
        **dict.fromkeys(("cards", "lost_races", *(f"score.{name}" for name in names)), pa.int32()),
        **dict.fromkeys(("spread", "margin"), pa.int32()),
        "winner_deficit": NULLABLE_COUNT,
        "lead_changes": pa.int32(),
        "comeback": pa.bool_(),
    }
