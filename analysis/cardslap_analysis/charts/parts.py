"""The pieces that charts are made of: rows of names, bars, ridges, marks and axes."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from cardslap_analysis.charts import canvas, palette
from cardslap_analysis.charts.canvas import label
from cardslap_analysis.statistics.histogram import Floats, Histogram
from cardslap_analysis.statistics.metrics import Estimate, Metric

BAR_THICKNESS = 0.66  # of a row
_NAME_WIDTH = 17  # characters
_NAME_LINES = 4
_MOST_BINS_OF_ONE = 60  # a count that spans no more than this gets a bin for each number
_MOST_BINS = 80
_ROUND_STEPS = [1, 2, 5, 10]

# In inches.
_LEAST_HEIGHT = 1.7
_AXIS_HEIGHT = 0.9
_LINE_HEIGHT = 0.17
_ROW_GAP = 0.04

# As shares of the axis's length.
_CHARACTER_WIDTH = 0.028
_SHORTEST_BARS = 0.35
_FLAG_LINE = 0.085


def round_ticks(most: int, *, integer: bool = False) -> MaxNLocator:
    return MaxNLocator(most, steps=_ROUND_STEPS, integer=integer)


def percent_axis(ax: Axes, which: str = "x") -> None:
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_formatter(lambda share, _: f"{share * 100:.3g}%")
    if axis.get_view_interval()[1] > 1:  # no tick goes past 100%
        axis.set_ticks(np.linspace(0, 1, 3 if which == "x" else 6))


def axis_label(spec: Metric) -> str:
    if spec.is_a_scale:
        return label(spec.label, canvas.X_LABEL_WIDTH, 3)
    if spec.is_in_points:
        unit = "points"
    elif spec.is_percent:
        unit = "%"
    else:
        unit = spec.unit or "per game"
    text = spec.label if unit in spec.label.lower() else f"{spec.label} ({unit})"
    return label(text, canvas.X_LABEL_WIDTH, 3)


def rows_height(
    names: Sequence[str], least_row: float = 0.3, width: int = _NAME_WIDTH, lines: int = _NAME_LINES
) -> float:
    """The height of a chart with a row for each name, in inches."""
    most_lines = max((label(name, width, lines).count("\n") + 1 for name in names), default=1)
    row = max(least_row, _ROW_GAP + _LINE_HEIGHT * most_lines)
    return max(_LEAST_HEIGHT, _AXIS_HEIGHT + row * len(names))


def name_rows(ax: Axes, names: Sequence[str], width: int = _NAME_WIDTH, lines: int = _NAME_LINES) -> None:
    """A row for each name, from the top down."""
    ax.set_yticks(range(len(names)), [label(name, width, lines) for name in names])
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)


def bars(
    ax: Axes, names: Sequence[str], estimates: Sequence[Estimate], texts: Sequence[str], colours: Sequence[str]
) -> None:
    """A bar for each name, with its interval and a text."""
    bars_with_intervals(ax, names, estimates, colours)
    write_after_bars(ax, [estimate.high or estimate.value or 0 for estimate in estimates], texts)


def bars_with_intervals(ax: Axes, names: Sequence[str], estimates: Sequence[Estimate], colours: Sequence[str]) -> None:
    ax.barh(range(len(names)), [estimate.value or 0 for estimate in estimates], BAR_THICKNESS, color=colours)
    for row, estimate in enumerate(estimates):
        if estimate.low is not None and estimate.high is not None:
            ax.plot([estimate.low, estimate.high], [row, row], "|-", color=palette.ink(), linewidth=1)
    name_rows(ax, names)


def write_after_bars(ax: Axes, ends: Sequence[float], texts: Sequence[str]) -> None:
    backing = {"facecolor": palette.paper(), "edgecolor": "none", "pad": 1}  # hides the grid
    for row, (end, text) in enumerate(zip(ends, texts, strict=True)):
        ax.annotate(text, (end, row), (6, 0), textcoords="offset points", va="center", bbox=backing)
    leave_room(ax, max(ends, default=0), texts)


def leave_room(ax: Axes, longest_bar: float, texts: Sequence[str]) -> None:
    """Ends the axis far enough past the longest bar for any of the texts."""
    longest_text = max(map(len, texts), default=0)
    share_for_bars = max(0.95 - _CHARACTER_WIDTH * longest_text, _SHORTEST_BARS)
    ax.set_xlim(0, longest_bar / share_for_bars or 1)
    ax.xaxis.set_major_locator(round_ticks(4))


def write_in_a_column(ax: Axes, texts: Sequence[str]) -> None:
    """To the right of the rows, where no line can cross them."""
    for row, text in enumerate(texts):
        ax.annotate(text, (1, row), (8, 0), ax.get_yaxis_transform(), "offset points", va="center")


def mark_above(ax: Axes, x: float, text: str) -> None:
    """An upright line, named over the axes."""
    ax.axvline(x, color=palette.ink(), linewidth=1, linestyle="--", zorder=2.5)
    left, right = ax.get_xlim()
    side = "left" if x - left < 0.4 * (right - left) else "center"
    name = ax.annotate(text, (x, 1), (0, 3), ax.get_xaxis_transform(), "offset points", ha=side, va="bottom")
    name.set_gid(canvas.ABOVE_THE_AXES)


def flag(ax: Axes, marks: Sequence[tuple[float, str]]) -> None:
    """Upright lines from left to right, each lower than the last and named on its right, clear of what is drawn."""
    left, right = ax.get_xlim()
    top = 1.0
    for x, text in marks:
        lines = text.splitlines()
        ax.axvline(x, ymax=top, color=palette.ink(), linewidth=1, linestyle="--", zorder=2.5)
        ax.annotate(text, (x, top), (4, 0), ax.get_xaxis_transform(), "offset points", va="top")
        top -= _FLAG_LINE * (len(lines) + 0.3)
        room = min(_CHARACTER_WIDTH * max(map(len, lines)), 1 - _SHORTEST_BARS)
        right = max(right, left + (x - left) / (1 - room))
    ax.set(xlim=(left, right), ylim=(0, ax.dataLim.ymax / top))


def bin_edges(histograms: Sequence[Histogram], per: int = 1, last_quantile: float = 0.995) -> Floats:
    """Round bins over nearly all the values, in tallied units. Each holds the whole numbers between its edges."""
    low = min(histogram.quantile(0.0005) for histogram in histograms)
    high = max(histogram.quantile(last_quantile) for histogram in histograms)
    if 0 < low < high / 5:  # near enough to start at 0
        low = 0
    if high - low <= _MOST_BINS_OF_ONE and per == 1:
        return np.arange(math.floor(low) - 1.5, math.ceil(high) + 1, dtype=np.float64)
    margin = max(high * 0.02 - (high - low), 0)  # so that games of one length still get an axis
    edges = round_ticks(_MOST_BINS, integer=per == 1).tick_values((low - margin) / per, (high + margin + 1) / per)
    return np.asarray(edges) * per - 0.5


def shares_in_bins(histogram: Histogram, edges: Floats) -> Floats:
    return np.diff(histogram.count_up_to(edges)) / max(histogram.total, 1)


def ridges(ax: Axes, names: Sequence[str], edges: Floats, heights: Sequence[Floats], middles: Sequence[float]) -> None:
    """A distribution for each player, each on a row and a scale of its own, with a line at its middle."""
    halo = withStroke(linewidth=2.5, foreground=palette.paper())  # a ridge may be as dark, or as light, as the ink
    for seat, (curve, middle) in enumerate(zip(heights, middles, strict=True)):
        floor = seat + 0.4  # rows run downwards, so a ridge rises from here towards smaller numbers
        tops = floor - 0.85 * curve / (curve.max() or 1)
        ax.stairs(tops, edges, baseline=floor, fill=True, color=palette.player(seat))
        ax.plot([middle, middle], [floor, floor - 0.88], color=palette.ink(), linewidth=1, path_effects=[halo])
    ax.set_xlim(edges[0], edges[-1])
    ax.xaxis.set_major_locator(round_ticks(5))
    name_rows(ax, names)
