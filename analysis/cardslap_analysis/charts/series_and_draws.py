"""The charts of series and of draws, in any game."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from cardslap_analysis.charts import canvas, palette, parts, players
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.findings import uncertainty
from cardslap_analysis.findings.cut_short import up_to_the_cut
from cardslap_analysis.findings.figures import percent, rough_percent
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS, Estimate
from cardslap_analysis.statistics.outcome import Outcome

_MOST_UNKNOWNS = 6
_MOST_DOTTED_LEGS = 29
_INCHES_BY_PANELS = {1: canvas.HEIGHT_INCHES, 2: 3.9, 3: 5.3}


def _ladder(ax: Axes, view: View) -> str:
    """Each player's wins through a series, and under them their handicaps, if the game has any."""
    outcome = view.first
    handicaps = _what_moves(outcome)
    panels = canvas.panels(ax, 1 + len(handicaps), across=1)
    wins = outcome.averages_by_leg("wins_by_leg")
    lines = _draw_by_leg(panels[0], wins)
    for panel, total in zip(panels[1:], handicaps, strict=True):
        _draw_by_leg(panel, outcome.averages_by_leg(total))
    for panel, label in zip(panels, ["Games won", *handicaps.values()], strict=True):
        canvas.style(panel, "Game of the series" if panel is panels[-1] else "", label)
    parts.percent_axis(panels[0], "y")
    canvas.legend(panels[0], lines, players.group_labels(outcome), canvas.PLAYER_KEY_WIDTH)

    best = int(wins[:, 0].argmax())
    first, last = percent(Estimate(wins[best, 0])), percent(Estimate(wins[best, -1]))
    cut = up_to_the_cut(outcome, "unfairness")
    return f"{players.group_labels(outcome)[best]} wins {first} of first games{cut}, and {last} of last ones"


def _what_moves(outcome: Outcome) -> dict[str, str]:
    """The handicaps that get a panel under the wins: each one's total, and the label of its axis."""
    series = outcome.inputs.series
    assert series
    tokens_move = bool(outcome.inputs.rules.get("catch_up"))
    panels = {}
    if series.handicap and (series.step or not tokens_move):
        panels["handicaps_by_leg"] = f"Average {series.handicap}"
    if tokens_move:
        panels["tokens_by_leg"] = "Tokens at the start"
    return panels


def _draw_by_leg(ax: Axes, curves: Floats) -> list[Line2D]:
    legs = np.arange(1, curves.shape[1] + 1)
    marker = "." if len(legs) <= _MOST_DOTTED_LEGS else ""
    lines = []
    for seat, curve in enumerate(curves):
        lines += ax.plot(legs, curve, color=palette.player(seat), linestyle=canvas.player_dashes(seat), marker=marker)
    ax.set_ylim(0, curves.max() * 1.08 or 1)
    ax.xaxis.set_major_locator(parts.round_ticks(6, integer=True))
    return lines


def _ladder_height(view: View) -> float:
    panels_height = _INCHES_BY_PANELS[1 + len(_what_moves(view.first))]
    return panels_height + 0.1 * len(view.first.groups)


def _unknowns(ax: Axes, view: View) -> str:
    outcome = view.first
    question, doubt = uncertainty.main_doubt(outcome)
    xlabel = f"Share of the doubt about {question} that goes with it"
    if doubt:
        shares = dict(list(doubt.shares.items())[:_MOST_UNKNOWNS])
        names = [uncertainty.unknown_in_words(outcome, path) for path in shares]
        texts = [rough_percent(share) for share in shares.values()]
        parts.bars(ax, names, list(shares.values()), texts, [palette.accent()] * len(shares))
        xlabel += f", with {outcome.level} intervals"
    else:
        ax.set_yticks([])
    canvas.style(ax, xlabel, grid="x")
    parts.percent_axis(ax)
    return uncertainty.what_matters(outcome, question, doubt)


def _unknowns_height(view: View) -> float:
    names = {uncertainty.unknown_in_words(view.first, path) for path in view.first.inputs.unknowns}
    longest = sorted(names, key=len)[-_MOST_UNKNOWNS:]
    return 0.3 + parts.rows_height(longest, least_row=0.4)


def _says_what_matters(view: View) -> bool:
    _, doubt = uncertainty.main_doubt(view.first)
    return bool(doubt and doubt.leaders)


CHARTS = {
    "ladder": Chart(
        _ladder,
        height=_ladder_height,
        is_informative=players.tells_players_apart,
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
