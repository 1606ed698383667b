"""Ratuki's charts."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from cardslap_analysis.charts import canvas, distributions, parts, players
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.findings.cut_short import cut_effect, figure_text
from cardslap_analysis.findings.figures import amount, from_to, percent
from cardslap_analysis.games.ratuki import findings
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome

_SHORTEST_AXIS = 5  # points
_HATCH = "////"


def _score_ridges(ax: Axes, outcome: Outcome, quantity: str, xlabel: str, when: str) -> str:
    names = outcome.names
    histograms = [outcome.tally.histograms[f"{quantity}.{seat}"] for seat in range(len(names))]
    canvas.style(ax, f"{xlabel} (points); lines mark the medians", grid="x")
    if not histograms[0].total:
        return "No round was finished"
    edges = parts.bin_edges(histograms, last_quantile=0.9995)
    medians = [histogram.quantile(0.5) for histogram in histograms]
    parts.ridges(ax, names, edges, [parts.shares_in_bins(histogram, edges) for histogram in histograms], medians)
    best, worst = int(np.argmax(medians)), int(np.argmin(medians))
    if medians[best] == medians[worst]:
        return f"Everyone usually scores about {medians[best]:,.0f} points {when}"
    if not outcome.anyone_stands_out("score"):
        return f"Everyone usually scores from {medians[worst]:,.0f} to {medians[best]:,.0f} points {when}"
    return f"{names[best]} usually scores {medians[best]:,.0f} points {when}, and {names[worst]} {medians[worst]:,.0f}"


def _scores(ax: Axes, view: View) -> str:
    finding = _score_ridges(ax, view.first, "score", "Final score", "in a game")
    return cut_effect(view.first, f"score.{view.first.names[0]}").qualify(finding)


def _round_scores(ax: Axes, view: View) -> str:
    return _score_ridges(ax, view.first, "round_score", "Score in one round", "in a round")


def _comeback(ax: Axes, view: View) -> str:
    outcome = view.first
    deficits = outcome.tally.histograms["winner_deficit"]
    largest = deficits.quantile(0.999) if deficits.total else 0
    points = np.unique(np.linspace(1, max(largest, _SHORTEST_AXIS), 400).round())
    shares = (deficits.total - deficits.count_up_to(points - 1)) / outcome.games
    threshold = None if outcome.inputs.rules["rounds"] else findings.comeback_points(outcome)
    xlabel = "The winner had trailed by this many points or more"
    parts.comeback_curve(ax, points, shares, xlabel, threshold, figure_text(outcome, "comeback_rate"))
    if threshold is None and findings.can_come_back(outcome):
        # With fixed rounds no one point of the curve is the comebacks, so the title gives where it starts.
        return f"In {percent(Estimate(shares[0]))} of games the winner had been behind"
    return findings.comeback(outcome)


def _endings_of_a_round(view: View) -> list[str]:
    return [*(f"{name} goes out" for name in view.first.names), "play stalls"]


def _endings(ax: Axes, view: View) -> str:
    outcome = view.first
    stalls = outcome.tally.sum("stalled_rounds")
    counts = [*outcome.tally.totals["rounds_ended"], stalls]
    rounds = sum(counts)
    shares = [Estimate(count / max(rounds, 1)) for count in counts]
    colours = [*map(canvas.colour, range(len(outcome.names))), canvas.GREY]
    parts.bars(ax, _endings_of_a_round(view), shares, [percent(share) for share in shares], colours)
    canvas.style(ax, "Share of rounds that end this way", grid="x")
    parts.percent_axis(ax)
    if 0 < stalls < rounds:
        return f"{findings.stalling(outcome)}; the others end when someone goes out"
    return findings.stalling(outcome)


def _takes(ax: Axes, view: View) -> str:
    outcome = view.first
    rounds = max(outcome.tally.sum("rounds"), 1)
    fives = np.array(outcome.tally.totals["five_takes"], float) / rounds
    wilds = np.array(outcome.tally.totals["wild_takes"], float) / rounds
    seats = range(len(outcome.names))
    colours = [canvas.colour(seat) for seat in seats]
    ax.barh(seats, fives, parts.BAR_THICKNESS, color=colours, edgecolor=colours)
    ax.barh(seats, wilds, parts.BAR_THICKNESS, left=fives, color="white", edgecolor=colours, hatch=_HATCH)
    keys = [Patch(color=canvas.GREY), Patch(facecolor="white", edgecolor=canvas.GREY, hatch=_HATCH)]
    canvas.legend(ax, keys, ["with a 5", "with a wild"])
    parts.name_rows(ax, outcome.names)
    parts.leave_room(ax, (fives + wilds).max(), texts=[])
    canvas.style(ax, "Stacks taken per round", grid="x")

    taken = fives.sum() + wilds.sum()
    if not taken:
        return "No stack is ever taken"
    if fives.any() and wilds.any():
        return f"A 5 takes {percent(Estimate(fives.sum() / taken))} of the stacks, and a wild the rest"
    each = from_to(amount(Estimate((fives + wilds).min())), amount(Estimate((fives + wilds).max())))
    return f"Each player takes {each} stacks in an average round"


CHARTS = {
    "spread": distributions.distribution("spread", findings.spread),
    "margin": distributions.distribution("margin", findings.margin)._replace(
        is_informative=lambda view: findings.has_a_margin_of_its_own(view.first)
    ),
    "scores": Chart(_scores, height=players.ridges_height),
    "round_scores": Chart(
        _round_scores, height=players.ridges_height, is_informative=lambda view: view.first.value("rounds") > 1
    ),
    "rounds": distributions.distribution("rounds", findings.rounds),
    "length": distributions.LENGTH,
    "wins": players.WINS,
    "comeback": Chart(_comeback, is_informative=lambda view: findings.can_come_back(view.first)),
    "decided": distributions.DECIDED,
    "endings": Chart(_endings, height=lambda view: parts.rows_height(_endings_of_a_round(view))),
    "takes": Chart(_takes, height=players.bars_height),
}
