"""Each person's measured times under the curve that was fitted to them."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from cardslap_analysis.charts import canvas, palette
from cardslap_analysis.fitting.estimates import Reflexes
from cardslap_analysis.fitting.families import Times

_MAX_ROWS = 16
_ROW_FILL = 0.82  # how much of its row a person's peak takes
_ROW_INCHES = 0.5
_FRAME_INCHES = 0.8
_SHOWN_SHARE = 0.995  # of each person's times, so that a stray does not stretch the axis
_LEAST_MARGIN_MS = 10
_CURVE_POINTS = 400
_FEWEST_BINS = 5
_MOST_BINS = 60
_LABEL_WIDTH = 14  # characters of a name
_TITLE_WIDTH = 30


def draw_fits(people: Mapping[str, Reflexes], ax: Axes | None = None) -> Figure:
    """A row per person, quickest on top, on one axis of time."""
    ranked = sorted(people, key=lambda name: people[name].mean.value)
    evenly_spaced = np.linspace(0, len(ranked) - 1, min(len(ranked), _MAX_ROWS))
    rows = [ranked[round(rank)] for rank in evenly_spaced]
    height = max(canvas.HEIGHT_INCHES, _FRAME_INCHES + _ROW_INCHES * len(rows))
    with canvas.drawing(ax, height) as axes:
        _draw_rows(axes, people, rows)
        return canvas.finish(axes, _finding(ranked, people))


def _draw_rows(ax: Axes, people: Mapping[str, Reflexes], rows: list[str]) -> None:
    fastest = min(people[name].times.min() for name in rows)
    slowest = max(np.quantile(people[name].times, _SHOWN_SHARE, method="higher") for name in rows)
    margin = max((slowest - fastest) * 0.1, _LEAST_MARGIN_MS)
    span = np.linspace(max(fastest - margin, 0), slowest + margin, _CURVE_POINTS)
    colours = {name: palette.player(index) for index, name in enumerate(people)}
    for row, name in enumerate(rows):
        _draw_row(ax, people[name], span, -row, colours[name])

    ax.set_yticks(
        _ROW_FILL / 3 - np.arange(len(rows)),
        [f"{canvas.label(name, _LABEL_WIDTH, 1)}\n{people[name].mean.value:,.0f} ms" for name in rows],
    )
    ax.set(xlim=(span[0], span[-1]), ylim=(0.85 - len(rows), 1))
    some = f" ({len(rows)} of {len(people):,} people)" if len(rows) < len(people) else ""
    canvas.style(ax, "Reaction time (ms)", f"Share of trials, scaled to each peak{some}", grid="x")
    ax.tick_params(axis="y", length=0)
    keys = [
        Patch(color=palette.pale()),
        Line2D([], [], color=palette.grey()),
        Line2D([], [], color=palette.ink(), marker="o", markersize=4),
    ]
    names = ["measured", "fitted", "mean, 95% interval"]
    canvas.legend(ax, keys, names)


def _draw_row(ax: Axes, person: Reflexes, span: Times, floor: int, colour: str) -> None:
    bins = int(np.clip(1.5 * np.sqrt(len(person.times)), _FEWEST_BINS, _MOST_BINS))
    bars, edges = np.histogram(person.times, bins, density=True)
    curve = person.curve.density.pdf(span) if person.curve.density else np.zeros_like(span)
    scale = _ROW_FILL / max(bars.max(), curve.max())
    ax.stairs(floor + bars * scale, edges, baseline=floor, fill=True, color=colour, alpha=0.3)
    ax.plot(span, floor + curve * scale, color=colour)
    mean = person.mean
    ax.errorbar(mean.value, floor, xerr=mean.high - mean.value, fmt="o", color=palette.ink(), markersize=4)


def _ms(gap: float) -> str:
    return "under 1" if 0 < gap < 1 else f"{gap:,.0f}"


def _finding(ranked: list[str], people: Mapping[str, Reflexes]) -> str:
    first = people[ranked[0]].mean
    name = canvas.label(ranked[0], _TITLE_WIDTH, 1)
    margin = first.high - first.value
    if len(ranked) == 1:
        return f"{name} reacts in {first.value:,.0f} ms on average, give or take {_ms(margin)} ms"
    second = people[ranked[1]].mean
    last = people[ranked[-1]].mean
    lead = second.value - first.value
    if lead > np.hypot(margin, second.high - second.value):
        return f"{name} is the quickest, by {_ms(lead)} ms on average"
    return f"Means run from {first.value:,.0f} to {last.value:,.0f} ms, with no clear quickest"
