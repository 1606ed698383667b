"""A slap game's metrics and columns."""

import math
from collections.abc import Sequence

from cardslap_analysis.counting.columns import COUNT, NULLABLE_COUNT, NUMBER, SWITCH, TEXT
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.slapping import metrics as shared
from cardslap_analysis.statistics.metrics import COMEBACKS, Metric


def sheds(inputs: Inputs) -> bool:
    return inputs.rules["aim"] == "shed"


def metrics(names: Sequence[str]) -> list[Metric]:
    return shared.metrics(names, "False slaps", has_slap_ins=False)


def settled(inputs: Inputs) -> set[str]:
    """The metrics that these rules leave no room to vary."""
    names = set()
    if inputs.rules["time_limit_min"] is None:
        names.add("timed_out_rate")
    if sheds(inputs) and not inputs.rules["last_slap"]:  # whoever has no cards has won
        names |= {"out_minutes", "out_share"}
    if inputs.comeback == (0 if sheds(inputs) else 1):  # every winner has had their starting cards
        names |= COMEBACKS
    if not sheds(inputs) and not inputs.rules["slap_in"] and inputs.exact_comeback * _largest_hand(inputs) < 1:
        names |= COMEBACKS  # it would be a comeback from no cards, and whoever has none is out
    return names


def _largest_hand(inputs: Inputs) -> int:
    own = [player["cards"] for player in inputs.players if player["cards"]]
    sharing = len(inputs.players) - len(own)
    share = math.ceil((sum(inputs.rules["deck"].values()) - sum(own)) / sharing) if sharing else 0
    return max([*own, min(share, inputs.rules["hand"] or share)])


def player_guards(inputs: Inputs) -> dict[str, dict[str, float]]:
    guards = shared.player_guards(inputs)
    if sheds(inputs):  # whoever has no cards still races
        del guards["out_share"]
    return guards


def schema(names: Sequence[str]) -> dict[str, str]:
    """The stored columns of a run with these players."""
    return {
        **dict.fromkeys(("status", "winner", "first"), TEXT),
        **dict.fromkeys(("cards", "piles"), COUNT),
        "minutes": NUMBER,
        **dict.fromkeys(("slaps", "mistakes", "lead_changes"), COUNT),
        **dict.fromkeys(("winner_start", "winner_low", "winner_high"), NULLABLE_COUNT),
        **dict.fromkeys(("timed_out", "comeback"), SWITCH),
        "decided_at": NUMBER,
        **shared.players_columns(names),
    }
