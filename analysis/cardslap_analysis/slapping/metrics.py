"""The metrics and columns of a game in which players race for cards."""

from collections.abc import Sequence

from cardslap_analysis.counting.columns import COUNT, NUMBER
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.statistics.metrics import (
    Metric,
    comeback_chances,
    common,
    count,
    ending_rate,
    per_player,
    time_spent,
)


def metrics(names: Sequence[str], mistakes: str, has_slap_ins: bool) -> list[Metric]:
    """`mistakes` is their label."""
    time_out = time_spent("out_minutes", "time_out", "Time out of cards")
    return [
        *common(names, cards_limited_by="max_cards"),
        *comeback_chances(names),
        count("piles", "Piles collected"),
        count("slaps", "Slaps won"),
        *([count("slap_ins", "Slaps back in")] if has_slap_ins else []),
        count("mistakes", mistakes),
        ending_rate("first_win_rate", "Games won by whoever laid first"),
        *([ending_rate("slap_in_win_rate", "Games whose winner had slapped back in")] if has_slap_ins else []),
        ending_rate("timed_out_rate", "Games ended by the time limit"),
        *per_player(Metric("slap_share", "share", "slaps", "Share of slaps", of="slaps"), names),
        *per_player(time_out, names),
        *per_player(Metric("out_share", "share", "time_out", "Share of the time out of cards", of="clock"), names),
        time_out._replace(label="Time out of cards, per player", per=time_out.per * len(names)),
    ]


def player_guards(inputs: Inputs) -> dict[str, dict[str, float]]:
    return {"out_share": {"max": 0.4}, "slap_share": {"min": 1 / (3 * len(inputs.players))}}


def players_columns(names: Sequence[str]) -> dict[str, str]:
    return {f"slaps.{name}": COUNT for name in names} | {f"out_minutes.{name}": NUMBER for name in names}
