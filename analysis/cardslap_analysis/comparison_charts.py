"""Charts across scenarios: differences from the baseline, and a metric over a sweep."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.ticker import MaxNLocator

from cardslap_analysis import canvas, charts
from cardslap_analysis.canvas import ACCENT, GREY, INK, label, style
from cardslap_analysis.charts import LINE_STYLES, Chart, View, axis_label
from cardslap_analysis.comparison import extremes
from cardslap_analysis.metrics import Estimate
from cardslap_analysis.outcome import Outcome
from cardslap_analysis.phrases import amount, size_of_change, unsigned
from cardslap_analysis.text import spelled

_MOST_ROWS, _ROW_WIDTH, _ROW_LINES = 20, 36, 4
_MOST_PANELS = 12
_MOST_LABELLED_CELLS = 8
_MARKERS = "osD^vPX*"


def comparison_charts(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> dict[str, Chart]:
    """The first headline metric has each chart's plain name."""
    found: dict[str, Chart] = {}
    suffixes = {metric: f"_{metric}" * bool(index) for index, metric in enumerate(headlines)}
    if outcomes[0].sweep and len(outcomes) > 1:
        for metric, suffix in suffixes.items():
            found[f"sweep{suffix}"] = Chart(_sweep, metric, lambda _: True, _sweep_height, compares=True)
    if any(outcome.baseline for outcome in outcomes):
        for metric, suffix in suffixes.items():
            found[f"differences{suffix}"] = Chart(
                _differences, metric, lambda _: True, _rows_height, compares=True, needs_baseline=True
            )
    if len(outcomes) > 1:
        found["lengths"] = charts.LENGTH._replace(compares=True)
    return found


def _scale(view: View) -> int:
    return 100 if view.spec.is_percent else 1


def _changes(view: View) -> list[tuple[Outcome, Estimate]]:
    """From the largest down."""
    changes = [(outcome, outcome.versus_baseline.get(view.metric)) for outcome in view.outcomes]
    known = [(outcome, change) for outcome, change in changes if change and change.value is not None]
    return sorted(known, key=lambda pair: -abs(pair[1].value or 0))


def _rows_height(view: View) -> float:
    names = [label(outcome.short_name, _ROW_WIDTH, _ROW_LINES) for outcome, _ in _changes(view)[:_MOST_ROWS]]
    return 0.3 + charts.rows_height(len(names), 0.26 + 0.13 * max((name.count("\n") for name in names), default=0))


def _differences(ax: Axes, view: View) -> str:
    spec, changes, scale = view.spec, _changes(view), _scale(view)
    rows = sorted(changes[:_MOST_ROWS], key=lambda pair: pair[1].value or 0)
    ax.axvline(0, color=GREY, linewidth=1)
    for row, (_, change) in enumerate(rows):
        if change.low is not None and change.high is not None:
            ax.plot([change.low * scale, change.high * scale], [row, row], "|-", color=ACCENT, linewidth=1.5)
        ax.plot((change.value or 0) * scale, row, "o", color=ACCENT, mfc=ACCENT if change.is_clear else "white")
    charts.name_rows(ax, [outcome.short_name for outcome, _ in rows], _ROW_WIDTH, _ROW_LINES)
    unit = "points" if spec.is_percent else spec.unit or "per game"
    part = f"\nthe {len(rows)} largest of {len(changes):,}" if len(rows) < len(changes) else ""
    style(ax, f"Change from the baseline ({unit})\n95% intervals; hollow: no clear change{part}", grid="x")
    ax.xaxis.label.set_fontsize(9)
    ax.xaxis.set_major_locator(MaxNLocator(6))
    for outcome, change in changes:
        if change.is_clear:
            way = "up" if (change.value or 0) > 0 else "down"
            size = size_of_change(spec, unsigned(change))
            return f"{spec.full_label}: the largest change is with {outcome.short_name}, {way} {size}"
    return f"{spec.full_label}: no clear change in any scenario"


def _values(outcomes: Sequence[Outcome], path: str) -> list[str]:
    return list(dict.fromkeys(spelled(outcome.sweep[path]) for outcome in outcomes))


def _paths(view: View) -> list[str]:
    """The paths that vary, those with most values first."""
    paths = sorted(view.lead.sweep, key=lambda path: -len(_values(view.outcomes, path)))
    return [path for path in paths if len(_values(view.outcomes, path)) > 1] or paths[:1]


def _groups(view: View) -> dict[str, list[Outcome]]:
    """The scenarios of each line or panel."""
    has_variants, others = len({outcome.variant for outcome in view.outcomes}) > 1, _paths(view)[2:]
    groups: dict[str, list[Outcome]] = {}
    for outcome in view.outcomes:
        point = [f"{path.removeprefix('rules.')}={spelled(outcome.sweep[path])}" for path in others]
        groups.setdefault(", ".join([outcome.variant] * has_variants + point), []).append(outcome)
    return groups


def _sweep_height(view: View) -> float:
    panels = min(len(_groups(view)), _MOST_PANELS)
    return canvas.HEIGHT_INCHES + 0.3 if len(_paths(view)) == 1 or panels == 1 else 1.6 + 2.1 * math.ceil(panels / 2)


def _sweep(ax: Axes, view: View) -> str:
    is_line, groups = len(_paths(view)) == 1, _groups(view)
    shown = dict(list(groups.items())[: len(LINE_STYLES) if is_line else _MOST_PANELS])
    (_lines if is_line else _heat_maps)(ax, view, shown)
    part = f" (the first {len(shown)} of {len(groups):,} are drawn)" if len(shown) < len(groups) else ""
    return extremes(view.outcomes, view.metric, with_places=False) + part


def _name_ticks(axis: Any, names: Sequence[str], room: int) -> None:
    """Names as many ticks as fit. `room` is the axis's length in characters."""
    places = range(0, len(names), math.ceil(len(names) / (room // 6)))
    width = max(room // len(places) - 1, 6) if axis.axis_name == "x" else 20
    axis.set_ticks(places, [label(names[place], width, 4) for place in places], fontsize=8)


def _lines(ax: Axes, view: View, groups: dict[str, list[Outcome]]) -> None:
    path, scale = _paths(view)[0], _scale(view)
    names = _values(view.outcomes, path)
    is_numeric = all(type(outcome.sweep[path]) in (int, float) for outcome in view.outcomes)
    lines = []
    for index, outcomes in enumerate(groups.values()):
        places = [one.sweep[path] if is_numeric else names.index(spelled(one.sweep[path])) for one in outcomes]
        order = np.argsort(places)
        xs = np.array(places)[order]
        value, low, high = np.array([one.metrics[view.metric] for one in outcomes], float)[order].T * scale
        shade, marker = canvas.scenario_colour(index), _MARKERS[index] * (len(xs) <= 30)
        ax.fill_between(xs, low, high, color=shade, alpha=0.2, linewidth=0)
        lines += ax.plot(xs, value, color=shade, linestyle=LINE_STYLES[index], marker=marker, markersize=4.5)
    style(
        ax, f"{label(path, 60)} (bands are 95% intervals)", axis_label(view.spec._replace(label=view.spec.full_label))
    )
    if is_numeric:
        ax.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=all("." not in name for name in names)))
    else:
        _name_ticks(ax.xaxis, names, 50 if len(groups) > 1 else 70)
    values = [outcome.value(view.metric) for outcome in view.outcomes]
    if min(values) > 0 and max(values) > 50 * min(values) and not view.spec.is_percent:
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter("{x:,.10g}")
    if len(groups) > 1:
        canvas.legend(ax, lines, list(groups), width=18, loc="upper left", bbox_to_anchor=(1, 1), handlelength=3)


def _heat_maps(ax: Axes, view: View, groups: dict[str, list[Outcome]]) -> None:
    # Long values go down the side, where there is room for them.
    across, down = sorted(_paths(view)[:2], key=lambda path: max(map(len, _values(view.outcomes, path))) > 8)
    columns, rows, scale = _values(view.outcomes, across), _values(view.outcomes, down), _scale(view)
    values = [outcome.value(view.metric) * scale for outcome in view.outcomes]
    shades = Normalize(min(values), max(values))
    panels = [ax] if len(groups) == 1 else canvas.panels(ax, len(groups))
    room = 60 if len(panels) == 1 else 26
    for panel, (name, outcomes) in zip(panels, groups.items(), strict=True):
        grid = np.full((len(rows), len(columns)), np.nan)
        for outcome in outcomes:
            row, column = (
                rows.index(spelled(outcome.sweep[down])),
                columns.index(spelled(outcome.sweep[across])),
            )
            grid[row, column] = outcome.value(view.metric) * scale
            if len(columns) <= _MOST_LABELLED_CELLS - 2 * (len(panels) > 1):
                ink = "white" if shades(grid[row, column]) > 0.55 else INK
                text = amount(outcome.metrics[view.metric], scale, 1)
                panel.text(column, row, text, ha="center", va="center", fontsize=8, color=ink)
        image = panel.imshow(grid, cmap="Blues", norm=shades, aspect="auto", origin="lower")
        _name_ticks(panel.xaxis, columns, room)
        _name_ticks(panel.yaxis, rows, room)
        panel.set_xlabel(label(across, 34), fontsize=9)
        panel.set_ylabel(label(down, 26), fontsize=9)
        if panels.index(panel) % 2:
            panel.set(yticklabels=[], ylabel="")
        if name:
            panel.set_title(label(name, 26, 3), fontsize=9)
    bar = ax.figure.colorbar(image, ax=panels, aspect=20 + 4 * len(panels))
    bar.set_label(axis_label(view.spec._replace(label=view.spec.full_label)))
