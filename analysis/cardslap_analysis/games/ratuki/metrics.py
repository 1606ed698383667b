"""Ratuki's metrics and columns."""

from collections.abc import Sequence

from cardslap_analysis.counting.columns import COUNT, NULLABLE_COUNT, NUMBER, SWITCH, TEXT
from cardslap_analysis.statistics.metrics import (
    Metric,
    Wording,
    common,
    count,
    ending_rate,
    mean,
    per_player,
    with_quantiles,
)

_ROUNDS = count("rounds", "Rounds", "rounds")._replace(limited_by="max_rounds")
_SPREAD = mean("spread", "Score of first less last", "points")._replace(
    wording=Wording(
        "Spread", "score spread", "first and last finish {} further apart", "first and last finish {} closer"
    )
)


def metrics(names: Sequence[str]) -> list[Metric]:
    return [
        *common(names),
        *with_quantiles(_ROUNDS),
        count("stalled_rounds", "Rounds that stalled", "rounds"),
        count("lost_races", "Cards that landed too late"),
        *with_quantiles(_SPREAD),
        *with_quantiles(mean("margin", "Score of first less second", "points")),
        ending_rate("draw_rate", "Games drawn"),
        *per_player(mean("score", "Final score", "points")._replace(signed=True), names),
    ]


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
    }
