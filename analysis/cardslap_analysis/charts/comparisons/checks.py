"""The games played at home, beside what the model expects of them."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from cardslap_analysis.charts import canvas, palette
from cardslap_analysis.charts.chart import Chart
from cardslap_analysis.charts.parts import name_rows, rows_height
from cardslap_analysis.statistics.checks import SLAPS_PER_GAME, Check
from cardslap_analysis.text import listed

_HEADINGS = {
    "wins": "Games won",
    "slaps": "Share of the slaps",
    "scores": "Average score",
    SLAPS_PER_GAME: "Slaps",
    "minutes": "Minutes",
}
_ALARM = "#d55e00"
_ROW_INCHES = 0.27
_BAND_THICKNESS = 0.62  # of a row
_THINNEST_BAND = 0.02  # of the axis
_TEXT_AT, _AXIS_END = 1.1, 2.05  # the marks take from 0 to 1
_MOST_IN_A_TITLE = 2


def checks_chart(checks: Sequence[Check]) -> Chart:
    rows = _rows(checks)
    return Chart(
        lambda ax, _view: _draw(ax, checks),
        height=lambda _view: rows_height([_name(row) for row in rows], _ROW_INCHES) - 0.7,  # it has no axis
    )


def _rows(checks: Sequence[Check]) -> list[Check | str]:
    """Each topic's heading, and then its checks."""
    rows: list[Check | str] = []
    for topic in dict.fromkeys(check.topic for check in checks):
        rows += [_HEADINGS[topic], *(check for check in checks if check.topic == topic)]
    return rows


def _name(row: Check | str) -> str:
    return "" if isinstance(row, str) else row.name or "a game"


def _band_colour() -> str:
    return palette.tint(palette.player(0), 0.35)


def _draw(ax: Axes, checks: Sequence[Check]) -> str:
    rows = _rows(checks)
    for place, row in enumerate(rows):
        if isinstance(row, str):
            ax.text(0, place + 0.1, row, weight="bold", va="center")
        else:
            _draw_row(ax, place, row, [check for check in checks if check.topic == row.topic])
    name_rows(ax, [_name(row) for row in rows])
    ax.set(xlim=(-0.05, _AXIS_END), xticks=[])
    ax.spines[:].set_visible(False)
    keys = [Line2D([], [], marker="o", linestyle="", color=palette.ink()), Patch(color=_band_colour())]
    canvas.legend(ax, keys, ["you noted", "(it expects)"])

    misfits = [check.label for check in checks if not check.fits]
    if not misfits:
        return "Your games fit the model: every dot is on its band"
    if len(misfits) > _MOST_IN_A_TITLE:
        return f"The model does not fit your games in {len(misfits)} ways, each marked with a cross"
    return f"The model does not fit {listed(misfits, 'or')}"


def _draw_row(ax: Axes, place: int, check: Check, on_one_scale: Sequence[Check]) -> None:
    numbers = [number for one in on_one_scale for number in (0, one.noted, one.low, one.high)]
    start, length = min(numbers), max(numbers) - min(numbers) or 1
    low, noted, high = ((number - start) / length for number in (check.low, check.noted, check.high))
    colour = palette.ink() if check.fits else _ALARM
    ax.plot([0, 1], [place, place], color=palette.pale(), linewidth=1, zorder=0)
    ax.barh(place, high - low + 2 * _THINNEST_BAND, _BAND_THICKNESS, left=low - _THINNEST_BAND, color=_band_colour())
    ax.plot(noted, place, "o" if check.fits else "X", color=colour, markersize=6 if check.fits else 9)
    ax.text(_TEXT_AT, place, f"{check.text(check.noted)} ({check.range_text})", va="center", color=colour)
