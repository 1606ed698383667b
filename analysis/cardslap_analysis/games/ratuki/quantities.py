"""From the Ratuki kernel's arrays to a tally's quantities and to stored rows."""

import math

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
from cardslap_analysis.statistics.histogram import Histogram
from cardslap_analysis.statistics.tally import Quantities


def _is_behind(arrays: Arrays, inputs: Inputs) -> NDArray[np.bool_]:
    """By player and game: they trailed by a share of the target, or with fixed rounds, of the highest final score."""
    goals = arrays["scores"].max(axis=0) if inputs.rules["rounds"] else np.array([inputs.rules["target"]])
    # Exact fractions are slow, so each distinct goal is worked out once.
    distinct_goals, goal_of_game = np.unique(goals, return_inverse=True)
    threshold = inputs.exact_comeback
    least_deficits = np.array([max(math.ceil(threshold * goal), 1) for goal in distinct_goals.tolist()])
    return arrays["deficit"] >= least_deficits[goal_of_game]


def _is_timed_out(arrays: Arrays) -> NDArray[np.bool_]:
    """A tie that is played on and never settled is unfinished instead."""
    return (arrays["timed_out"] != 0) & ((arrays["winner"] >= 0) | (arrays["drawn"] != 0))


def quantities(arrays: Arrays, inputs: Inputs) -> Quantities:
    won, drawn = arrays["winner"] >= 0, arrays["drawn"] != 0
    behind = _is_behind(arrays, inputs)
    found = common_quantities(arrays, len(behind), of_the_winner(behind, arrays["winner"]), unfinished=~won & ~drawn)
    add_setbacks(found, behind, arrays["deficit"])
    found.per_game.update(
        {name: arrays[name] for name in ("rounds", "stalled_rounds", "lost_races", "spread", "margin")},
        draw_rate=drawn,
        timed_out_rate=_is_timed_out(arrays),
        **by_seat("score", arrays["scores"]),
    )
    found.totals["bonus_points"] = arrays["handicaps"] @ arrays["rounds"]  # a bonus is given in every round
    round_scores = map(Histogram.of, arrays["round_score_values"], arrays["round_score_counts"])
    found.histograms.update(
        {name: Histogram.of(arrays[name]) for name in ("rounds", "spread", "margin")},
        winner_deficit=Histogram.of(arrays["winner_deficit"][won]),
        **by_seat("score", [Histogram.of(scores) for scores in arrays["scores"]]),
        **by_seat("round_score", list(round_scores)),
    )
    found.totals.update({name: arrays[name] for name in ("rounds_ended", "five_takes", "wild_takes")})
    return found


def columns(arrays: Arrays, inputs: Inputs) -> dict[str, pa.Array]:
    no_winner = arrays["winner"] < 0
    drawn = arrays["drawn"] != 0
    return {
        "status": statuses(no_winner & ~drawn, drawn),
        "winner": labels(arrays["winner"], inputs.names),
        **{name: counts(arrays[name]) for name in ("rounds", "stalled_rounds")},
        "minutes": minutes(arrays["clock"]),
        **{name: counts(arrays[name]) for name in ("cards", "lost_races")},
        **by_name("score", arrays["scores"], inputs.names),
        **{name: counts(arrays[name]) for name in ("spread", "margin")},
        "winner_deficit": counts(arrays["winner_deficit"], missing=no_winner),
        "lead_changes": counts(arrays["lead_changes"]),
        "comeback": pa.array(of_the_winner(_is_behind(arrays, inputs), arrays["winner"])),
        "decided_at": pa.array(decided_at(arrays)),
        "timed_out": pa.array(_is_timed_out(arrays)),
        **by_name("deficit", arrays["deficit"], inputs.names),
    }
