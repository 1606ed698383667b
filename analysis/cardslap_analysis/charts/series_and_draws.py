"""The charts of series and of draws, in any game."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cardslap_analysis.charts import canvas, common
from cardslap_analysis.charts.common import LINE_STYLES, Chart, View
from cardslap_analysis.findings import uncertainty
from cardslap_analysis.findings.cut_short import reach
from cardslap_analysis.findings.figures import percent
from cardslap_analysis.statistics.metrics import Estimate

_MOST_UNKNOWNS = 6


def _ladder(ax: Axes, view: View) -> str:
    outcome, series = view.lead, view.lead.inputs.series
    assert series
    wins, handicaps = (
        np.reshape(outcome.tally.totals[name], (-1, series.games)) * series.games / outcome.games
        for name in ("wins_by_leg", "handicaps_by_leg")
    )
    panels, legs = canvas.panels(ax, 2, across=1), np.arange(1, series.games + 1)
    for panel, curves in zip(panels, (wins, handicaps), strict=True):
        lines = [
            panel.plot(
                legs, curve, color=canvas.colour(seat), linestyle=LINE_STYLES[seat // 4], marker="." * (len(legs) < 30)
            )[0]
            for seat, curve in enumerate(curves)
        ]
        panel.set_ylim(0, curves.max() * 1.08 or 1)
        panel.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    canvas.style(panels[0], "", "Games won")
    canvas.style(panels[1], "Game of the series", f"Average {series.handicap}")
    common.percent_axis(panels[0], "y")
    canvas.legend(panels[0], lines, outcome.names, 16)
    best = int(wins[:, 0].argmax())
    first, last = (percent(Estimate(share)) for share in wins[best, [0, -1]])
    scope = " up to the cut" * bool(reach(outcome, "unfairness"))
    return f"{outcome.names[best]} wins {first} of first games{scope}, and {last} of last ones"


def _unknowns(ax: Axes, view: View) -> str:
    question, shares = uncertainty.explained(view.lead)
    shown = {view.lead.words(path, False): Estimate(share) for path, share in list(shares.items())[:_MOST_UNKNOWNS]}
    texts = [percent(share) if (share.value or 0) >= 0.01 else "under 1%" for share in shown.values()]
    common.bars(ax, list(shown), list(shown.values()), texts, [canvas.ACCENT] * len(shown))
    canvas.style(ax, f"Share of the doubt about {question or 'the length'} that goes with it", grid="x")
    common.percent_axis(ax)
    return uncertainty.what_matters(view.lead)


CHARTS = {
    "ladder": Chart(
        _ladder,
        height=lambda view: 3.9 + 0.1 * len(view.lead.names),
        shows=lambda outcome: outcome.inputs.series,
        needs="played in series",
    ),
    "unknowns": Chart(
        _unknowns,
        height=lambda view: 1.1 + 0.4 * min(len(view.lead.inputs.unknowns), _MOST_UNKNOWNS),
        shows=lambda outcome: outcome.plausible,
        needs="played in 30 draws or more",
    ),
}
