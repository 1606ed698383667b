"""Everyone's cards or score through one game."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cardslap_analysis.charts import canvas, palette
from cardslap_analysis.statistics.histogram import Floats, Ints

_MOST_POINTS = 20_000


def draw_replay(
    minutes: Floats, amounts: Mapping[str, Ints], ylabel: str, title: str | None, ax: Axes | None
) -> Figure:
    with canvas.drawing(ax) as axes:
        _draw(axes, minutes, amounts, ylabel)
        return canvas.finish(axes, title)


def _draw(ax: Axes, minutes: Floats, amounts: Mapping[str, Ints], ylabel: str) -> None:
    every = 1 + len(minutes) // _MOST_POINTS
    kept = slice((len(minutes) - 1) % every, None, every)  # thins out a long game, but keeps its end
    lines = []
    for seat, amount in enumerate(amounts.values()):
        colour, dashes = palette.player(seat), canvas.player_dashes(seat)
        lines += ax.step(minutes[kept], amount[kept], where="post", color=colour, linestyle=dashes, linewidth=1.4)
    canvas.style(ax, "Minutes since the start", ylabel)
    ax.yaxis.set_major_locator(MaxNLocator(8, integer=True))
    canvas.legend(ax, lines, list(amounts), canvas.PLAYER_KEY_WIDTH)
