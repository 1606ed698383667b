"""Ratscrew's charts."""

import math

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, common
from cardslap_analysis.charts.common import Chart, View, by_players
from cardslap_analysis.findings.cut_short import reach, told
from cardslap_analysis.findings.figures import amount, percent
from cardslap_analysis.findings.sentences import ranking, stands_out
from cardslap_analysis.findings.uncertainty import span
from cardslap_analysis.games.ratscrew import findings
from cardslap_analysis.statistics.metrics import Estimate


def _comeback(ax: Axes, view: View) -> str:
    outcome = view.lead
    lows, starts = outcome.tally.histograms["winner_low"], outcome.tally.histograms["winner_start"]
    cards = np.arange(max(starts.quantile(1) if starts.total else 0, 4) + 1)
    # One line marks the comebacks only where all winners' starting hands give the same limit.
    limits = {math.floor(outcome.inputs.exact_comeback * int(starts.quantile(end))) for end in (0, 1)}
    threshold = limits.pop() if len(limits) == 1 and starts.total else None
    xlabel = "The winner fell to this many cards or fewer"
    common.comeback_curve(
        ax,
        cards,
        lows.count_up_to(cards) / outcome.games,
        xlabel,
        threshold,
        told(outcome, "comeback_rate"),
    )
    return findings.comeback(outcome)


def _slaps(ax: Axes, view: View) -> str:
    outcome = view.lead
    common.player_bars(ax, outcome, "slap_share", "Share of slaps won")
    ranked = ranking(outcome, "slap_share")
    (best, most), (worst, least) = ranked[0], ranked[-1]
    if f"slap_share.{best}" in outcome.plausible:
        highest, lowest = (span(outcome, f"slap_share.{name}") for name in (best, worst))
        return f"{best} plausibly wins {highest} of the slaps, and {worst} {lowest}"
    if most.value is None:
        return "Nobody wins a slap"
    if most.value - (least.value or 0) <= 0.01:
        return f"An average game has {told(outcome, 'slaps')} slaps, shared about evenly"
    if stands_out(ranked):
        return f"{best} wins {percent(most)} of the slaps, and {worst} {percent(least)}"
    return f"Each player wins from {percent(least)} to {percent(most)} of the slaps, with no clear difference"


def _pattern_names(view: View) -> list[str]:
    return [pattern["name"] for pattern in view.lead.inputs.rules["slaps"]]


def _patterns(ax: Axes, view: View) -> str:
    outcome = view.lead
    names = _pattern_names(view)
    shown, slapped = (np.array(outcome.tally.totals[key], float) / outcome.games for key in ("shown", "slapped"))
    rows = np.arange(len(names))
    handles = [ax.barh(rows, shown, 0.7, color=canvas.PALE), ax.barh(rows, slapped, 0.4, color=canvas.ACCENT)]
    way = reach(outcome, "cards")  # as for any count per game

    def times(mean: float) -> str:
        return amount(Estimate(mean), down=bool(way))

    texts = [f"{times(slapped[row])} of {times(shown[row])}" for row in rows]
    for row in rows:
        ax.annotate(texts[row], (shown[row], row), (5, 0), textcoords="offset points", va="center")
    common.room_for(ax, shown.max(initial=0), texts)
    common.name_rows(ax, names or ["no patterns"])
    canvas.style(ax, "Times per game" + ", at least" * bool(way), grid="x")
    if not shown.any():
        return "No pattern shows in any game played"
    boxes = [container[0] for container in handles]
    canvas.legend(ax, boxes, ["showed", "was slapped"])
    top = int(shown.argmax())
    return (
        f"The commonest pattern is {names[top]}: it shows {way.say(times(shown[top]))} times a game, "
        f"and {percent(Estimate(slapped[top] / shown[top]))} of those are slapped"
    )


def _time_out(ax: Axes, view: View) -> str:
    common.player_bars(ax, view.lead, "out_minutes", "Minutes out of cards per game")
    return findings.sitting_out(view.lead)


CHARTS = {
    "length": common.LENGTH,
    "still_going": common.STILL_GOING,
    "wins": common.WINS,
    "comeback": Chart(_comeback),
    "decided": common.DECIDED,
    "slaps": Chart(_slaps, height=by_players),
    "patterns": Chart(_patterns, height=lambda view: common.rows_height(_pattern_names(view))),
    "time_out": Chart(_time_out, height=by_players),
    "reflexes": common.REFLEXES,
}
