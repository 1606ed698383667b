"""Which rule of a sweep matters: a bar for each path, and for each pair that acts together."""

from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, palette, parts
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.findings.effects import effect_name, what_matters
from cardslap_analysis.findings.figures import rough_percent
from cardslap_analysis.statistics.effects import Effect, effects, points_of
from cardslap_analysis.statistics.metrics import Estimate

_MOST_BARS = 12
_SMALLEST_PAIR = 0.01
_NAME_WIDTH = 26


def _largest_effects(view: View) -> list[Effect]:
    points = points_of(view.outcomes)
    if not points:
        return []
    found = [one for one in effects(points, view.metric) if len(one.paths) == 1 or one.share >= _SMALLEST_PAIR]
    return found[:_MOST_BARS]


def _draw(ax: Axes, view: View) -> str:
    found = _largest_effects(view)
    if found:
        names = [effect_name(view.first, one) for one in found]
        colours = [palette.accent() if len(one.paths) == 1 else palette.player(1) for one in found]
        shares = [Estimate(one.share) for one in found]
        parts.bars(ax, names, shares, [rough_percent(share) for share in shares], colours)
        parts.name_rows(ax, names, _NAME_WIDTH)
    canvas.style(ax, "Share of the variation among the scenarios", grid="x")
    parts.percent_axis(ax)
    points = points_of(view.outcomes)
    if not points:
        return "These scenarios differ in fewer than two settings"
    return f"{view.spec.label}: {what_matters(points, view.metric)[0]}"


EFFECTS = Chart(
    _draw,
    takes_metric=lambda metric: metric.kind in ("mean", "rate", "share", "range"),
    height=lambda view: 1 + 0.42 * len(_largest_effects(view)),
    compares=True,
)
