"""Ratscrew's metrics and columns."""

from collections.abc import Sequence

from cardslap_analysis.counting.columns import COUNT, NULLABLE_COUNT, NUMBER, SWITCH, TEXT
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.slapping import metrics as shared
from cardslap_analysis.statistics.metrics import COMEBACKS, Metric


def metrics(names: Sequence[str]) -> list[Metric]:
    return shared.metrics(names, "False slaps and cards out of turn", has_slap_ins=True)


def settled(inputs: Inputs) -> set[str]:
    """The metrics that these rules leave no room to vary."""
    rules = inputs.rules
    names = set()
    if not rules["slaps"]:
        names |= {"slaps", "slap_share"}
    if not rules["slaps"] or rules["slap_in"] == "never":
        names |= {"slap_ins", "slap_in_win_rate"}
    if rules["time_limit_min"] is None:
        names.add("timed_out_rate")
    if inputs.comeback >= 1:  # every winner has been down to their starting cards
        names |= COMEBACKS
    return names


def schema(names: Sequence[str]) -> dict[str, str]:
    """The stored columns of a run with these players."""
    return {
        **dict.fromkeys(("status", "winner", "first"), TEXT),
        **dict.fromkeys(("cards", "piles"), COUNT),
        "minutes": NUMBER,
        **dict.fromkeys(("slaps", "slap_ins", "mistakes", "lead_changes"), COUNT),
        **dict.fromkeys(("winner_start", "winner_low"), NULLABLE_COUNT),
        **dict.fromkeys(("winner_slapped_in", "timed_out", "comeback"), SWITCH),
        "decided_at": NUMBER,
        **shared.players_columns(names),
    }
