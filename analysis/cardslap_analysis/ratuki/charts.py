"""Ratuki's charts."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from cardslap_analysis import canvas, charts
from cardslap_analysis.charts import Chart, View
from cardslap_analysis.metrics import Estimate
from cardslap_analysis.outcome import Outcome
from cardslap_analysis.phrases import percent
from cardslap_analysis.ratuki import findings


def _score_ridges(ax: Axes, outcome: Outcome, quantity: str, xlabel: str, what: str) -> str:
    names = outcome.names
    histograms = [outcome.tally.histograms[f"{quantity}.{seat}"] for seat in range(len(names))]
    canvas.style(ax, f"{xlabel} (points); lines mark the medians", grid="x")
    if not histograms[0].total:
        return "No round was finished"
    edges, medians = (
        charts.bin_edges(histograms, last=0.9995),
        [histogram.quantile(0.5) for histogram in histograms],
    )
    charts.ridges(ax, names, edges, [charts.shares(histogram, edges) for histogram in histograms], medians)
    best, worst = int(np.argmax(medians)), int(np.argmin(medians))
    if medians[best] - medians[worst] <= 1:
        return f"Everyone usually scores about {medians[best]:,.0f} points {what}"
    return f"{names[best]} usually scores {medians[best]:,.0f} points {what}, and {names[worst]} {medians[worst]:,.0f}"


def _scores(ax: Axes, view: View) -> str:
    return _score_ridges(ax, view.lead, "score", "Final score", "in a game")


def _round_scores(ax: Axes, view: View) -> str:
    return _score_ridges(ax, view.lead, "round_score", "Score in one round", "in a round")


def _comeback(ax: Axes, view: View) -> str:
    outcome, rules = view.lead, view.lead.inputs.rules
    deficits = outcome.tally.histograms["winner_deficit"]
    threshold = None if rules["rounds"] else max(math.ceil(outcome.inputs.exact_comeback * rules["target"]), 1)
    points = np.unique(np.linspace(1, max(deficits.quantile(0.999) if deficits.total else 0, 5), 400).round())
    share = (deficits.total - deficits.count_up_to(points - 1)) / outcome.games
    xlabel = "The winner had trailed by this many points or more"
    charts.comeback_curve(ax, points, share, xlabel, threshold, outcome.metrics["comeback_rate"])
    return findings.comeback(outcome)


def _endings(ax: Axes, view: View) -> str:
    outcome = view.lead
    counts = [*outcome.tally.totals["rounds_ended"], outcome.tally.sum("stalled_rounds")]
    shares = [Estimate(count / max(sum(counts), 1)) for count in counts]
    names = [*(f"{name} goes out" for name in outcome.names), "play stalls"]
    colours = [*map(canvas.colour, range(len(outcome.names))), canvas.GREY]
    charts.bars(ax, names, shares, [percent(share) for share in shares], colours)
    canvas.style(ax, "Share of rounds that end this way", grid="x")
    charts.percent_axis(ax)
    return f"{findings.stalling(outcome)}; the others end when someone goes out"


def _takes(ax: Axes, view: View) -> str:
    outcome, rounds = view.lead, max(view.lead.tally.sum("rounds"), 1)
    fives, wilds = (np.array(outcome.tally.totals[key], float) / rounds for key in ("five_takes", "wild_takes"))
    seats = range(len(outcome.names))
    colours = [canvas.colour(seat) for seat in seats]
    ax.barh(seats, fives, 0.66, color=colours, edgecolor=colours)
    ax.barh(seats, wilds, 0.66, left=fives, color="white", edgecolor=colours, hatch="////")
    keys = [Patch(color=canvas.GREY), Patch(facecolor="white", edgecolor=canvas.GREY, hatch="////")]
    canvas.legend(
        ax,
        keys,
        ["with a 5", "with a wild"],
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=2,
        borderaxespad=0,
    )
    charts.name_rows(ax, outcome.names)
    ax.set_xlim(0, (fives + wilds).max() * 1.05 or 1)
    canvas.style(ax, "Stacks taken per round", grid="x")
    taken = fives.sum() + wilds.sum()
    if not taken:
        return "No stack is ever taken"
    return f"A 5 takes {percent(Estimate(fives.sum() / taken))} of the stacks, and a wild the rest"


CHARTS = {
    "spread": charts.distribution("spread", findings.spread),
    "margin": charts.distribution("margin", findings.margin),
    "scores": Chart(_scores, height=charts.ridges_height),
    "round_scores": Chart(_round_scores, height=charts.ridges_height),
    "rounds": charts.distribution("rounds", findings.rounds),
    "length": charts.LENGTH,
    "wins": charts.WINS,
    "comeback": Chart(_comeback),
    "endings": Chart(_endings, height=lambda view: charts.rows_height(len(view.lead.names) + 1)),
    "takes": Chart(_takes, height=charts.by_players),
}
