"""The charts of a game in which players race for cards."""

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, comebacks, distributions, palette, parts, players
from cardslap_analysis.charts.chart import Chart, View, unless_settled
from cardslap_analysis.findings.cut_short import cut_effect
from cardslap_analysis.findings.figures import amount, percent
from cardslap_analysis.slapping import findings
from cardslap_analysis.statistics.metrics import Estimate

_SHARE_OF_A_GAME = 0.1  # the least that the axis of time out shows


def _slaps(ax: Axes, view: View) -> str:
    players.player_bars(ax, view.first, "slap_share", "Share of slaps won")
    return findings.who_wins_slaps(view.first)


def _pattern_names(view: View) -> list[str]:
    return [pattern["name"] for pattern in view.first.inputs.rules["slaps"]]


def _patterns(ax: Axes, view: View) -> str:
    outcome = view.first
    names = _pattern_names(view)
    shown = np.array(outcome.tally.totals["shown"], float) / outcome.games
    slapped = np.array(outcome.tally.totals["slapped"], float) / outcome.games
    effect = cut_effect(outcome, "cards")  # as for any count per game

    def times(mean: float) -> str:
        return amount(Estimate(mean), down=bool(effect))

    rows = np.arange(len(names))
    shown_bars = ax.barh(rows, shown, 0.7, color=palette.pale())
    slapped_bars = ax.barh(rows, slapped, 0.4, color=palette.accent())
    parts.write_after_bars(ax, shown.tolist(), [f"{times(slapped[row])} of {times(shown[row])}" for row in rows])
    parts.name_rows(ax, names or ["no patterns"])
    canvas.style(ax, "Times per game, at least" if effect else "Times per game", grid="x")
    if not shown.any():
        return "No pattern shows in any game played"
    canvas.legend(ax, [shown_bars[0], slapped_bars[0]], ["showed", "was slapped"])
    top = int(shown.argmax())
    share_slapped = outcome.with_doubt(Estimate(slapped[top] / shown[top]))
    return (
        f"The commonest pattern is {names[top]}: it shows {effect.qualify(times(shown[top]))} times a game, "
        f"and {percent(share_slapped)} of those are slapped"
    )


def _time_out(ax: Axes, view: View) -> str:
    players.player_bars(ax, view.first, "out_share", "Share of time out of cards")
    if findings.is_never_out_for_long(view.first):  # or a second or two would fill the chart
        ax.set_xlim(0, _SHARE_OF_A_GAME)
    return findings.sitting_out(view.first)


CHARTS = {
    "length": distributions.LENGTH,
    "still_going": distributions.STILL_GOING,
    "wins": players.WINS,
    "comeback": comebacks.chart(findings.setback),
    "decided": distributions.DECIDED,
    "slaps": Chart(
        _slaps,
        height=players.bars_height,
        is_informative=lambda view: players.tells_players_apart(view) and not view.first.is_settled("slaps"),
    ),
    "patterns": Chart(
        _patterns, height=lambda view: parts.rows_height(_pattern_names(view)), is_informative=unless_settled("slaps")
    ),
    "time_out": Chart(
        _time_out,
        height=players.bars_height,
        is_informative=lambda view: players.tells_players_apart(view) and findings.can_sit_out(view.first),
    ),
    "reflexes": players.REFLEXES,
}
