"""Ratuki's metrics and columns."""

from collections.abc import Sequence

from cardslap_analysis.counting.columns import COUNT, NULLABLE_COUNT, NUMBER, SWITCH, TEXT
from cardslap_analysis.statistics.metrics import Metric, common, mean, per_player, rate, with_quantiles


def metrics(names: Sequence[str]) -> list[Metric]:
    return [
        *common(names),
        *with_quantiles(mean("rounds", "Rounds", "rounds")),
        mean("stalled_rounds", "Rounds that stalled", "rounds"),
        mean("lost_races", "Cards that landed too late"),
        *with_quantiles(mean("spread", "Score of first less last", "points")),
        *with_quantiles(mean("margin", "Score of first less second", "points")),
        rate("draw_rate", "Games drawn"),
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
