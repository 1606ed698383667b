"""Ratscrew's metrics and columns."""

from collections.abc import Sequence

from cardslap_analysis.counting.columns import COUNT, NULLABLE_COUNT, NUMBER, SWITCH, TEXT
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.statistics.metrics import Metric, common, count, ending_rate, per_player, time_spent


def metrics(names: Sequence[str]) -> list[Metric]:
    time_out = time_spent("out_minutes", "time_out", "Time out of cards")
    return [
        *common(names, cards_limited_by="max_cards"),
        count("piles", "Piles collected"),
        count("slaps", "Slaps won"),
        count("slap_ins", "Slaps back in"),
        count("mistakes", "False slaps and cards out of turn"),
        ending_rate("first_win_rate", "Games won by whoever laid first"),
        ending_rate("slap_in_win_rate", "Games whose winner had slapped back in"),
        ending_rate("timed_out_rate", "Games ended by the time limit"),
        *per_player(Metric("slap_share", "share", "slaps", "Share of slaps", of="slaps"), names),
        *per_player(time_out, names),
        *per_player(Metric("out_share", "share", "time_out", "Share of the time out of cards", of="clock"), names),
        time_out._replace(label="Time out of cards, per player", per=time_out.per * len(names)),
    ]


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
        names.add("comeback_rate")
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
        **{f"slaps.{name}": COUNT for name in names},
        **{f"out_minutes.{name}": NUMBER for name in names},
    }
