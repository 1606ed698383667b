"""Ratuki's charts."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from cardslap_analysis.charts import canvas, common
from cardslap_analysis.charts.common import Chart, View
from cardslap_analysis.findings.cut_short import reach, told
from cardslap_analysis.findings.figures import percent
from cardslap_analysis.games.ratuki import findings
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome


def _score_ridges(ax: Axes, outcome: Outcome, quantity: str, xlabel: str, what: str) -> str:
    names = outcome.names
    histograms = [outcome.tally.histograms[f"{quantity}.{seat}"] for seat in range(len(names))]
    canvas.style(ax, f"{xlabel} (points); lines mark the medians", grid="x")
    if not histograms[0].total:
        return "No round was finished"
    edges, medians = (
        common.bin_edges(histograms, last=0.9995),
        [histogram.quantile(0.5) for histogram in histograms],
    )
    common.ridges(ax, names, edges, [common.shares(histogram, edges) for histogram in histograms], medians)
    best, worst = int(np.argmax(medians)), int(np.argmin(medians))
    if medians[best] == medians[worst]:
        return f"Everyone usually scores about {medians[best]:,.0f} points {what}"
    return f"{names[best]} usually scores {medians[best]:,.0f} points {what}, and {names[worst]} {medians[worst]:,.0f}"


def _scores(ax: Axes, view: View) -> str:
    finding = _score_ridges(ax, view.lead, "score", "Final score", "in a game")
    return reach(view.lead, f"score.{view.lead.names[0]}").say(finding)


def _round_scores(ax: Axes, view: View) -> str:
    return _score_ridges(ax, view.lead, "round_score", "Score in one round", "in a round")


def _comeback(ax: Axes, view: View) -> str:
    outcome, rules = view.lead, view.lead.inputs.rules
    deficits = outcome.tally.histograms["winner_deficit"]
    threshold = None if rules["rounds"] else findings.comeback_points(outcome)
    points = np.unique(np.linspace(1, max(deficits.quantile(0.999) if deficits.total else 0, 5), 400).round())
    share = (deficits.total - deficits.count_up_to(points - 1)) / outcome.games
    xlabel = "The winner had trailed by this many points or more"
    common.comeback_curve(ax, points, share, xlabel, threshold, told(outcome, "comeback_rate"))
    return findings.comeback(outcome)


def _ways_to_end(view: View) -> list[str]:
    return [*(f"{name} goes out" for name in view.lead.names), "play stalls"]


def _endings(ax: Axes, view: View) -> str:
    outcome = view.lead
    counts = [*outcome.tally.totals["rounds_ended"], outcome.tally.sum("stalled_rounds")]
    shares = [Estimate(count / max(sum(counts), 1)) for count in counts]
    colours = [*map(canvas.colour, range(len(outcome.names))), canvas.GREY]
    common.bars(ax, _ways_to_end(view), shares, [percent(share) for share in shares], colours)
    canvas.style(ax, "Share of rounds that end this way", grid="x")
    common.percent_axis(ax)
    return findings.stalling(outcome) + "; the others end when someone goes out" * (0 < counts[-1] < sum(counts))


def _takes(ax: Axes, view: View) -> str:
    outcome, rounds = view.lead, max(view.lead.tally.sum("rounds"), 1)
    fives, wilds = (np.array(outcome.tally.totals[key], float) / rounds for key in ("five_takes", "wild_takes"))
    seats = range(len(outcome.names))
    colours = [canvas.colour(seat) for seat in seats]
    ax.barh(seats, fives, 0.66, color=colours, edgecolor=colours)
    ax.barh(seats, wilds, 0.66, left=fives, color="white", edgecolor=colours, hatch="////")
    keys = [Patch(color=canvas.GREY), Patch(facecolor="white", edgecolor=canvas.GREY, hatch="////")]
    canvas.legend(ax, keys, ["with a 5", "with a wild"])
    common.name_rows(ax, outcome.names)
    common.room_for(ax, (fives + wilds).max(), [])
    canvas.style(ax, "Stacks taken per round", grid="x")
    taken = fives.sum() + wilds.sum()
    if not taken:
        return "No stack is ever taken"
    return f"A 5 takes {percent(Estimate(fives.sum() / taken))} of the stacks" + ", and a wild the rest" * bool(
        wilds.any()
    )


CHARTS = {
    "spread": common.distribution("spread", findings.spread),
    "margin": common.distribution("margin", findings.margin),
    "scores": Chart(_scores, height=common.ridges_height),
    "round_scores": Chart(_round_scores, height=common.ridges_height),
    "rounds": common.distribution("rounds", findings.rounds),
    "length": common.LENGTH,
    "wins": common.WINS,
    "comeback": Chart(_comeback),
    "decided": common.DECIDED,
    "endings": Chart(_endings, height=lambda view: common.rows_height(_ways_to_end(view))),
    "takes": Chart(_takes, height=common.by_players),
}
