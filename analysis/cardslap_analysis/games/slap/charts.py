"""A slap game's charts."""

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis.charts import parts
from cardslap_analysis.charts.chart import View
from cardslap_analysis.findings.cut_short import figure_text
from cardslap_analysis.games.slap import findings
from cardslap_analysis.games.slap.metrics import sheds
from cardslap_analysis.games.slap.quantities import comeback_high
from cardslap_analysis.slapping import charts as shared

_SHORTEST_AXIS = 4  # cards


def _comeback(ax: Axes, view: View) -> str:
    outcome = view.first
    if not sheds(outcome.inputs):
        return shared.draw_falls(ax, view)
    gains, starts = (outcome.tally.histograms[name] for name in ("winner_gain", "winner_start"))
    needed = set()
    if starts.total:
        needed = {comeback_high(outcome.inputs, start) - start for start in map(int, map(starts.quantile, (0, 1)))}
    cards = np.arange(max([gains.quantile(0.999) if gains.total else 0, _SHORTEST_AXIS, *needed]) + 1)
    shares = (gains.total - gains.count_up_to(cards - 1)) / outcome.games
    threshold = needed.pop() if len(needed) == 1 else None
    xlabel = "The winner had held at least this many cards more than at the start"
    parts.comeback_curve(ax, cards, shares, xlabel, threshold, figure_text(outcome, "comeback_rate"))
    return findings.comeback(outcome)


CHARTS = shared.CHARTS | {"comeback": shared.CHARTS["comeback"]._replace(draw=_comeback)}
