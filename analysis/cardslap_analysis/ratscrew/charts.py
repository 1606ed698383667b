"""Ratscrew's charts."""

import math

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis import canvas, charts
from cardslap_analysis.charts import Chart, View, by_players
from cardslap_analysis.findings import ranking, stands_out
from cardslap_analysis.metrics import Estimate
from cardslap_analysis.phrases import amount, percent
from cardslap_analysis.ratscrew import findings


def _comeback(ax: Axes, view: View) -> str:
    outcome = view.lead
    lows, starts = outcome.tally.histograms["winner_low"], outcome.tally.histograms["winner_start"]
    cards = np.arange(max(starts.quantile(1) if starts.total else 0, 4) + 1)
    # One line marks the comebacks only where all winners' starting hands give the same limit.
    limits = {math.floor(outcome.inputs.exact_comeback * int(starts.quantile(end))) for end in (0, 1)}
    threshold = limits.pop() if len(limits) == 1 and starts.total else None
    xlabel = "The winner fell to this many cards or fewer"
    charts.comeback_curve(
        ax,
        cards,
        lows.count_up_to(cards) / outcome.games,
        xlabel,
        threshold,
        outcome.metrics["comeback_rate"],
    )
    return findings.comeback(outcome)


def _slaps(ax: Axes, view: View) -> str:
    outcome = view.lead
    charts.player_bars(ax, outcome, "slap_share", "Share of slaps won")
    ranked = ranking(outcome, "slap_share")
    (best, most), (worst, least) = ranked[0], ranked[-1]
    if most.value is None:
        return "Nobody wins a slap"
    if stands_out(ranked) and most.value - (least.value or 0) > 0.01:
        return f"{best} wins {percent(most)} of the slaps, and {worst} {percent(least)}"
    return f"The {amount(outcome.metrics['slaps'], most_decimals=1)} slaps of an average game are shared about evenly"


def _patterns(ax: Axes, view: View) -> str:
    outcome = view.lead
    names = [pattern["name"] for pattern in outcome.inputs.rules["slaps"]]
    shown, slapped = (np.array(outcome.tally.totals[key], float) / outcome.games for key in ("shown", "slapped"))
    rows = np.arange(len(names))
    handles = [ax.barh(rows, shown, 0.7, color=canvas.PALE), ax.barh(rows, slapped, 0.4, color=canvas.ACCENT)]
    for row in rows:
        text = f"{amount(Estimate(slapped[row]))} of {amount(Estimate(shown[row]))}"
        ax.annotate(text, (shown[row], row), (5, 0), textcoords="offset points", va="center", fontsize=9)
    ax.set_xlim(0, shown.max(initial=0) * 1.25 or 1)
    charts.name_rows(ax, names or ["no patterns"])
    canvas.style(ax, "Times per game", grid="x")
    if not shown.any():
        return "No pattern ever shows"
    boxes = [container[0] for container in handles]
    canvas.legend(
        ax,
        boxes,
        ["showed", "was slapped"],
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=2,
        borderaxespad=0,
    )
    top = int(shown.argmax())
    return (
        f"The commonest pattern is {names[top]}: it shows {amount(Estimate(shown[top]))} times a game, "
        f"and {percent(Estimate(slapped[top] / shown[top]))} of those are slapped"
    )


def _time_out(ax: Axes, view: View) -> str:
    charts.player_bars(ax, view.lead, "out_minutes", "Minutes out of cards per game")
    return findings.sitting_out(view.lead)


CHARTS = {
    "length": charts.LENGTH,
    "still_going": charts.STILL_GOING,
    "wins": charts.WINS,
    "comeback": Chart(_comeback),
    "slaps": Chart(_slaps, height=by_players),
    "patterns": Chart(_patterns, height=lambda view: charts.rows_height(len(view.lead.inputs.rules["slaps"]))),
    "time_out": Chart(_time_out, height=by_players),
    "reflexes": charts.REFLEXES,
}
