"""Everyone's cards or score through one game."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cardslap_analysis.charts import canvas
from cardslap_analysis.charts.common import LINE_STYLES
from cardslap_analysis.statistics.histogram import Floats, Ints

_MOST_POINTS = 20_000


def draw_replay(
    minutes: Floats, amounts: Mapping[str, Ints], ylabel: str, title: str | None, ax: Axes | None
) -> Figure:
    with canvas.drawing(ax) as axes:
        _draw(axes, minutes, amounts, ylabel)
        return canvas.finish(axes, title)


def _draw(ax: Axes, minutes: Floats, amounts: Mapping[str, Ints], ylabel: str) -> None:
    backwards = slice(None, None, -(1 + len(minutes) // _MOST_POINTS))  # from the end, which must not be thinned out
    lines = [
        ax.step(
            minutes[backwards][::-1],
            series[backwards][::-1],
            where="post",
            color=canvas.colour(seat),
            linestyle=LINE_STYLES[seat // 4],
            linewidth=1.4,
        )[0]
        for seat, series in enumerate(amounts.values())
    ]
    canvas.style(ax, "Minutes since the start", ylabel)
    ax.yaxis.set_major_locator(MaxNLocator(8, integer=True))
    canvas.legend(ax, lines, list(amounts), width=16)
