"""Ratuki's metrics and columns."""

from collections.abc import Sequence

from cardslap_analysis.counting.columns import COUNT, NULLABLE_COUNT, NUMBER, SWITCH, TEXT
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.statistics.metrics import (
    COMEBACKS,
    ChangeWords,
    Metric,
    comeback_chances,
    common,
    count,
    ending_rate,
    mean,
    per_player,
    with_quantiles,
)

_ROUNDS = count("rounds", "Rounds", "rounds")._replace(limited_by="max_rounds")
_SPREAD = mean("spread", "Score of first less last", "points")._replace(
    wording=ChangeWords(
        "Mean spread", "score spread", "first and last finish {} further apart", "first and last finish {} closer"
    )
)
_USUAL_SPREAD = ChangeWords(
    "Spread",
    "score spread",
    "first and last usually finish {} further apart",
    "first and last usually finish {} closer",
)


def metrics(names: Sequence[str]) -> list[Metric]:
    return [
        *common(names),
        *comeback_chances(names),
        *with_quantiles(_ROUNDS),
        count("stalled_rounds", "Rounds that stalled", "rounds"),
        count("lost_races", "Cards that landed too late"),
        *with_quantiles(_SPREAD, _USUAL_SPREAD),
        *with_quantiles(mean("margin", "Score of first less second", "points")),
        ending_rate("draw_rate", "Games drawn"),
        ending_rate("timed_out_rate", "Games ended by the time limit"),
        *per_player(mean("score", "Final score", "points")._replace(signed=True), names),
    ]


def settled(inputs: Inputs) -> set[str]:
    """The metrics that these rules leave no room to vary."""
    rules = inputs.rules
    ties_play_on = rules["ties"] == "play_on"
    names = set()
    if rules["time_limit_min"] is None:
        names.add("timed_out_rate")
    if ties_play_on:
        names.add("draw_rate")
    elif rules["rounds"] == 1 or (rules["rounds"] and rules["time_limit_min"] is None):
        names.add("rounds")
    if 1 in (rules["rounds"], rules["max_rounds"]):  # the first to lead has won
        names |= {"lead_changes", "decided_at"}
        a_third_can_catch_up = ties_play_on and len(inputs.players) > 2 and rules["max_rounds"] > 1
        if not a_third_can_catch_up:
            names |= COMEBACKS
    return names


def schema(names: Sequence[str]) -> dict[str, str]:
    """The stored columns of a run with these players."""
    return {
        **dict.fromkeys(("status", "winner"), TEXT),
        **dict.fromkeys(("rounds", "stalled_rounds"), COUNT),
        "minutes": NUMBER,
        **dict.fromkeys(("cards", "lost_races", *(f"score.{name}" for name in names)), COUNT),
        **dict.fromkeys(("spread", "margin"), COUNT),
        "winner_deficit": NULLABLE_COUNT,
        "lead_changes": COUNT,
        "comeback": SWITCH,
        "decided_at": NUMBER,
        "timed_out": SWITCH,
    }
