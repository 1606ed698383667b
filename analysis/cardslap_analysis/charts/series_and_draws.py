"""The charts of series and of draws, in any game."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from cardslap_analysis.charts import canvas, parts
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.findings import uncertainty
from cardslap_analysis.findings.cut_short import up_to_the_cut
from cardslap_analysis.findings.figures import percent, rough_percent
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS, Estimate
from cardslap_analysis.statistics.outcome import Outcome

_MOST_UNKNOWNS = 6
_MOST_DOTTED_LEGS = 29


def _ladder(ax: Axes, view: View) -> str:
    """Each player's wins through a series, and under them their handicaps, if the game has any."""
    outcome = view.first
    series = outcome.inputs.series
    assert series
    panels = canvas.panels(ax, 2 if series.handicap else 1, across=1)
    wins = _averages_by_leg(outcome, "wins_by_leg")
    lines = _draw_by_leg(panels[0], wins)
    if series.handicap:
        _draw_by_leg(panels[1], _averages_by_leg(outcome, "handicaps_by_leg"))
        canvas.style(panels[1], "Game of the series", f"Average {series.handicap}")
    canvas.style(panels[0], "" if series.handicap else "Game of the series", "Games won")
    parts.percent_axis(panels[0], "y")
    canvas.legend(panels[0], lines, outcome.names, canvas.PLAYER_KEY_WIDTH)

    best = int(wins[:, 0].argmax())
    first, last = percent(Estimate(wins[best, 0])), percent(Estimate(wins[best, -1]))
    cut = up_to_the_cut(outcome, "unfairness")
    return f"{outcome.names[best]} wins {first} of first games{cut}, and {last} of last ones"


def _averages_by_leg(outcome: Outcome, total: str) -> Floats:
    """A row for each player, and a column for each game of the series."""
    totals = np.reshape(outcome.tally.totals[total], (len(outcome.names), -1))
    legs = totals.shape[1]
    return totals * legs / outcome.games


def _draw_by_leg(ax: Axes, curves: Floats) -> list[Line2D]:
    legs = np.arange(1, curves.shape[1] + 1)
    marker = "." if len(legs) <= _MOST_DOTTED_LEGS else ""
    lines = []
    for seat, curve in enumerate(curves):
        lines += ax.plot(legs, curve, color=canvas.colour(seat), linestyle=canvas.player_dashes(seat), marker=marker)
    ax.set_ylim(0, curves.max() * 1.08 or 1)
    ax.xaxis.set_major_locator(parts.round_ticks(6, integer=True))
    return lines


def _ladder_height(view: View) -> float:
    series = view.first.inputs.series
    panels_height = 3.9 if series and series.handicap else canvas.HEIGHT_INCHES
    return panels_height + 0.1 * len(view.first.names)


def _unknowns(ax: Axes, view: View) -> str:
    outcome = view.first
    question, doubt = uncertainty.main_doubt(outcome)
    xlabel = f"Share of the doubt about {question} that goes with it"
    if doubt:
        shares = dict(list(doubt.shares.items())[:_MOST_UNKNOWNS])
        names = [outcome.path_in_words(path, with_unit=False) for path in shares]
        texts = [rough_percent(share) for share in shares.values()]
        parts.bars(ax, names, list(shares.values()), texts, [canvas.ACCENT] * len(shares))
        xlabel += f", with {outcome.level} intervals"
    else:
        ax.set_yticks([])
    canvas.style(ax, xlabel, grid="x")
    parts.percent_axis(ax)
    return uncertainty.what_matters(outcome, question, doubt)


def _unknowns_height(view: View) -> float:
    names = [view.first.path_in_words(path, with_unit=False) for path in view.first.inputs.unknowns]
    longest = sorted(names, key=len)[-_MOST_UNKNOWNS:]
    return 0.3 + parts.rows_height(longest, least_row=0.4)


def _says_what_matters(view: View) -> bool:
    _, doubt = uncertainty.main_doubt(view.first)
    return bool(doubt and doubt.leaders)


CHARTS = {
    "ladder": Chart(
        _ladder,
        height=_ladder_height,
        applies_to=lambda outcome: outcome.inputs.series is not None,
        needs="played in series",
    ),
    "unknowns": Chart(
        _unknowns,
        height=_unknowns_height,
        is_informative=_says_what_matters,
        applies_to=lambda outcome: bool(outcome.plausible),
        needs=f"played in {FEWEST_BLOCKS} draws or more",
    ),
}
