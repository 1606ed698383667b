"""Ratuki's charts."""

import functools
import operator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from cardslap_analysis.charts import canvas, comebacks, distributions, palette, parts, players
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.findings.cut_short import cut_effect
from cardslap_analysis.findings.figures import amount, from_to, percent
from cardslap_analysis.games.ratuki import findings
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import listed

_HATCH = "////"


def _score_ridges(ax: Axes, outcome: Outcome, quantity: str, xlabel: str, when: str) -> str:
    names = players.group_labels(outcome)
    by_seat = [outcome.tally.histograms[f"{quantity}.{seat}"] for seat in range(len(outcome.names))]
    histograms = [functools.reduce(operator.add, by_seat[first :: len(names)]) for first in range(len(names))]
    canvas.style(ax, f"{xlabel} (points); lines mark the medians", grid="x")
    if not histograms[0].total:
        return "No round was finished"
    edges = parts.bin_edges(histograms, last_quantile=0.9995)
    medians = [histogram.quantile(0.5) for histogram in histograms]
    parts.ridges(ax, names, edges, [parts.shares_in_bins(histogram, edges) for histogram in histograms], medians)
    best, worst = int(np.argmax(medians)), int(np.argmin(medians))
    if medians[best] == medians[worst] or not outcome.anyone_stands_out("score"):
        everyone = functools.reduce(operator.add, histograms)
        low, usual, high = (f"{everyone.quantile(level):,.0f}" for level in (0.1, 0.5, 0.9))
        span = f", and eight times in ten from {low} to {high}" if low != high else ""
        return f"A player usually scores about {usual} points {when}{span}"
    last = outcome.with_their_like(outcome.names[worst])
    return f"{names[best]} usually scores {medians[best]:,.0f} points {when}, and {last} {medians[worst]:,.0f}"


def _scores(ax: Axes, view: View) -> str:
    finding = _score_ridges(ax, view.first, "score", "Final score", "in a game")
    return cut_effect(view.first, f"score.{view.first.names[0]}").qualify(finding)


def _round_scores(ax: Axes, view: View) -> str:
    return _score_ridges(ax, view.first, "round_score", "Score in one round", "in a round")


def _endings_of_a_round(view: View) -> list[str]:
    outcome = view.first
    groups = ["someone"] if outcome.all_are_alike else [listed(group, "or") for group in outcome.groups]
    on_the_clock = [] if outcome.inputs.rules["time_limit_min"] is None else ["time is up"]
    return [*(f"{group} goes out" for group in groups), "play stalls", *on_the_clock]


def _by_group(outcome: Outcome, total: str) -> Floats:
    """By player in a group, and then by group."""
    return np.reshape(outcome.tally.totals[total], (-1, len(outcome.groups))).astype(float)


def _endings(ax: Axes, view: View) -> str:
    outcome = view.first
    stalls = outcome.tally.sum("stalled_rounds")
    rounds, counts = outcome.tally.sum("rounds"), [*_by_group(outcome, "rounds_ended").sum(axis=0), stalls]
    if len(counts) < len(_endings_of_a_round(view)):
        counts.append(rounds - sum(counts))
    shares = [Estimate(count / max(rounds, 1)) for count in counts]
    colours = [palette.player(row) if row < len(outcome.groups) else palette.grey() for row in range(len(counts))]
    parts.bars(ax, _endings_of_a_round(view), shares, [percent(share) for share in shares], colours)
    canvas.style(ax, "Share of rounds that end this way", grid="x")
    parts.percent_axis(ax)
    if 0 < stalls < rounds and outcome.inputs.rules["time_limit_min"] is None:
        return f"{findings.stalling(outcome)}; the others end when someone goes out"
    return findings.stalling(outcome)


def _takes(ax: Axes, view: View) -> str:
    outcome = view.first
    rounds = max(outcome.tally.sum("rounds"), 1)
    fives = _by_group(outcome, "five_takes").mean(axis=0) / rounds
    wilds = _by_group(outcome, "wild_takes").mean(axis=0) / rounds
    seats = range(len(outcome.groups))
    colours = [palette.player(seat) for seat in seats]
    ax.barh(seats, fives, parts.BAR_THICKNESS, color=colours, edgecolor=colours)
    ax.barh(seats, wilds, parts.BAR_THICKNESS, left=fives, color=palette.paper(), edgecolor=colours, hatch=_HATCH)
    keys = [Patch(color=palette.grey()), Patch(facecolor=palette.paper(), edgecolor=palette.grey(), hatch=_HATCH)]
    canvas.legend(ax, keys, ["with a 5", "with a wild"])
    parts.name_rows(ax, players.group_labels(outcome))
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
    "comeback": comebacks.chart(findings.setback),
    "decided": distributions.DECIDED,
    "endings": Chart(_endings, height=lambda view: parts.rows_height(_endings_of_a_round(view))),
    "takes": Chart(_takes, height=players.bars_height),
}
