"""Charts across scenarios: differences from the baseline, and a metric over a sweep."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.ticker import MaxNLocator

from cardslap_analysis.charts import canvas, common
from cardslap_analysis.charts.canvas import ACCENT, GREY, INK, label, style
from cardslap_analysis.charts.common import LINE_STYLES, Chart, View, axis_label
from cardslap_analysis.findings.comparison import extremes
from cardslap_analysis.findings.cut_short import Reach, any_reach, change_reach, reach, told_change
from cardslap_analysis.findings.figures import amount, hundredths, percent
from cardslap_analysis.statistics import effects
from cardslap_analysis.statistics.metrics import Estimate, Metric
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import counted, spoken

_MOST_ROWS, _ROW_WIDTH, _ROW_LINES = 20, 22, 4
_MOST_PANELS = _MOST_EFFECTS = 12
_MOST_PATHS = 3  # that a report lays out point by point
_MOST_RATES = 4  # with charts of their own
_CELL_WIDTH = 5.5  # in characters
_MARKERS = "osD^vPX*"


def comparison_charts(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> dict[str, Chart]:
    """The first headline metric has each chart's plain name. Users' rates go by number, since files take the names."""
    rates = [metric for metric in headlines if metric.startswith("rate.")]
    suffixes = {metric: f"_{metric}" * bool(index) for index, metric in enumerate(headlines) if metric not in rates}
    suffixes |= {metric: f"_rate_{number}" for number, metric in enumerate(rates[:_MOST_RATES], start=1)}
    kinds: dict[str, Chart] = {}
    if effects.points_of(outcomes):
        kinds["effects"] = Chart(_effects, "", _has_effects, lambda view: 1 + 0.42 * len(_ranked_effects(view)))
    if outcomes[0].sweep and len(outcomes) > 1:
        kinds["sweep"] = Chart(
            _sweep, height=_sweep_height, takes=lambda _: True, in_report=len(outcomes[0].sweep) <= _MOST_PATHS
        )
    if any(outcome.baseline for outcome in outcomes):
        is_screening = len(outcomes[0].sweep) > _MOST_PATHS
        kinds["differences"] = Chart(
            _differences,
            "",
            lambda _: True,
            _rows_height,
            shows=lambda one: one.baseline,
            needs="compared with a baseline",
            in_report=not is_screening,
        )
    found = {
        kind + suffix: chart._replace(metric=metric, compares=True)
        for kind, chart in kinds.items()
        for metric, suffix in suffixes.items()
    }
    return found | ({"lengths": common.LENGTH._replace(compares=True)} if len(outcomes) > 1 else {})


def _has_effects(metric: Metric) -> bool:
    return metric.kind in ("mean", "rate", "share", "range")


def _ranked_effects(view: View) -> list[effects.Effect]:
    points = effects.points_of(view.outcomes)
    found = effects.effects(points, view.metric) if points else []
    return [one for one in found if len(one.paths) == 1 or one.share >= 0.01][:_MOST_EFFECTS]


def _effects(ax: Axes, view: View) -> str:
    found, points = _ranked_effects(view), effects.points_of(view.outcomes)
    names, shares = [effects.named(view.lead, one) for one in found], [Estimate(one.share) for one in found]
    if found:
        texts = [percent(share) if (share.value or 0) >= 0.01 else "under 1%" for share in shares]
        common.bars(ax, names, shares, texts, [ACCENT if len(one.paths) == 1 else canvas.colour(1) for one in found])
        common.name_rows(ax, names, _ROW_WIDTH + 4)
    style(ax, "Share of the variation over the sweep", grid="x")
    common.percent_axis(ax)
    return effects.what_matters(points, view.metric)[0] if points else "These scenarios differ in fewer than two paths"


def _scale(view: View) -> int:
    return 100 if view.spec.is_percent and not _in_fair_shares(view) else 1


def _in_fair_shares(view: View) -> bool:
    return view.metric.startswith("win_rate.") and len({len(one.names) for one in view.outcomes}) > 1


def _times(estimate: Estimate, factor: float) -> Estimate:
    return Estimate(*(number and number * factor for number in estimate))


def _shown(view: View, outcome: Outcome) -> Estimate:
    """On the chart's scale."""
    return _times(outcome.metrics[view.metric], len(outcome.names) if _in_fair_shares(view) else _scale(view))


def _value_label(view: View) -> str:
    spec = view.spec._replace(label=view.spec.full_label)
    return f"{spec.label} (times a fair share)" if _in_fair_shares(view) else axis_label(spec)


def _changes(view: View) -> list[tuple[Outcome, Estimate]]:
    """From the largest down."""
    changes = [(one, one.change(view.metric)) for one in view.outcomes if view.metric in one.versus_baseline]
    if _in_fair_shares(view):  # on one scale
        changes = [
            (one, own if one.is_in_fair_shares(view.metric) else _times(own, len(one.names))) for one, own in changes
        ]
    known = [(outcome, change) for outcome, change in changes if change and change.value is not None]
    return sorted(known, key=lambda pair: -abs(pair[1].value or 0))


def _rows_height(view: View) -> float:
    names = [outcome.short_name for outcome, _ in _changes(view)[:_MOST_ROWS]]
    return 0.6 + common.rows_height(names, 0.26, _ROW_WIDTH, _ROW_LINES)


def _differences(ax: Axes, view: View) -> str:
    spec, changes, scale = view.spec, _changes(view), _scale(view)
    rows = sorted(changes[:_MOST_ROWS], key=lambda pair: pair[1].value or 0)
    ax.axvline(0, color=GREY, linewidth=1)
    is_cut = [any(change_reach(outcome, view.metric)) for outcome, _ in rows]
    for row, (outcome, change) in enumerate(rows):
        if change.low is not None and change.high is not None:
            ax.plot([change.low * scale, change.high * scale], [row, row], "|-", color=ACCENT, linewidth=1.5)
        fill = ACCENT if outcome.is_clear(view.metric) else "white"
        ax.plot((change.value or 0) * scale, row, "s" if is_cut[row] else "o", color=ACCENT, mfc=fill)
    common.name_rows(ax, [outcome.short_name for outcome, _ in rows], _ROW_WIDTH, _ROW_LINES)
    unit = "fair shares" if _in_fair_shares(view) else "points" if spec.is_percent else spec.unit or "per game"
    part = f"\nthe {len(rows)} largest of {len(changes):,}" if len(rows) < len(changes) else ""
    part += "\nsquare: up to the cut" * any(is_cut)
    style(
        ax, f"Change from the baseline\n({unit}), {view.lead.level} intervals\nhollow: no clear change{part}", grid="x"
    )
    ax.xaxis.set_major_locator(MaxNLocator(4))
    sizes = [told_change(outcome, view.metric) for outcome, _ in changes]
    hidden = f"the cut hides the change in {counted(sizes.count(None), 'scenario')}" * (None in sizes)
    for (outcome, change), size in zip(changes, sizes, strict=True):
        if size and outcome.is_clear(view.metric):
            size = f"{amount(Estimate(abs(change.value or 0)))} of a fair share" if _in_fair_shares(view) else size
            way = "up" if (change.value or 0) > 0 else "down"
            largest = f"the largest clear change is {way} {size}, with {outcome.short_name}"
            return f"{spec.full_label}: {hidden}{'; otherwise ' * bool(hidden)}{largest}"
    return f"{spec.full_label}: {hidden or 'no clear change in any scenario'}"


def _values(outcomes: Sequence[Outcome], path: str) -> list[str]:
    return list(dict.fromkeys(spoken(outcome.sweep[path]) for outcome in outcomes))


def _paths(view: View) -> list[str]:
    """The paths that vary, those with most values first."""
    paths = sorted(view.lead.sweep, key=lambda path: -len(_values(view.outcomes, path)))
    return [path for path in paths if len(_values(view.outcomes, path)) > 1] or paths[:1]


def _groups(view: View) -> dict[str, list[Outcome]]:
    """The scenarios of each line or panel."""
    has_variants, others = len({outcome.variant for outcome in view.outcomes}) > 1, _paths(view)[2:]
    groups: dict[str, list[Outcome]] = {}
    for outcome in view.outcomes:
        point = [outcome.settings({path: outcome.sweep[path]}) for path in others]
        groups.setdefault(", ".join([outcome.variant] * has_variants + point), []).append(outcome)
    return groups


def _sweep_height(view: View) -> float:
    panels = min(len(_groups(view)), _MOST_PANELS)
    return (
        canvas.HEIGHT_INCHES + 0.4 * len(_paths(view)[:2])
        if len(_paths(view)) == 1 or panels == 1
        else 1.2 + 2.1 * math.ceil(panels / 2)
    )


def _sweep(ax: Axes, view: View) -> str:
    is_line, groups = len(_paths(view)) == 1, _groups(view)
    shown = dict(list(groups.items())[: len(LINE_STYLES) if is_line else _MOST_PANELS])
    (_lines if is_line else _heat_maps)(ax, view, shown)
    part = f" (the first {len(shown)} of {len(groups):,} are drawn)" if len(shown) < len(groups) else ""
    if _in_fair_shares(view):
        least, most = (
            amount(Estimate(pick(_shown(view, one).value or 0 for one in view.outcomes))) for pick in (min, max)
        )
        return (
            any_reach(view.outcomes, "unfairness").say(f"{view.spec.label}: from {least} to {most} times a fair share")
            + part
        )
    return extremes(view.outcomes, view.metric, with_places=False) + part


def _name_ticks(axis: Any, names: Sequence[str], room: int) -> None:
    """Names as many ticks as fit. `room` is the axis's length in characters."""
    places = range(0, len(names), math.ceil(len(names) / (room // 6)))
    width = max(room // len(places) - 1, 6) if axis.axis_name == "x" else 12
    axis.set_ticks(places, [label(names[place], width, 4) for place in places])


def _lines(ax: Axes, view: View, groups: dict[str, list[Outcome]]) -> None:
    path = _paths(view)[0]
    names = _values(view.outcomes, path)
    is_numeric = all(type(outcome.sweep[path]) in (int, float) for outcome in view.outcomes)
    lines = []
    for index, outcomes in enumerate(groups.values()):
        places = [one.sweep[path] if is_numeric else names.index(spoken(one.sweep[path])) for one in outcomes]
        order = np.argsort(places)
        xs = np.array(places)[order]
        value, low, high = np.array([_shown(view, one) for one in outcomes], float)[order].T
        shade, marker = canvas.scenario_colour(index), _MARKERS[index] * (len(xs) <= 30)
        ax.fill_between(xs, low, high, color=shade, alpha=0.2, linewidth=0)
        lines += ax.plot(xs, value, color=shade, linestyle=LINE_STYLES[index], marker=marker, markersize=4.5)
        is_cut = np.array([bool(reach(one, view.metric)) for one in outcomes])[order]
        if is_cut.any():
            ax.plot(xs[is_cut], value[is_cut], "o", color=shade, mfc="none", markersize=10)
    rings = f"\nringed: {way.say('this much')}" if (way := any_reach(view.outcomes, view.metric)) else ""
    xlabel = f"{label(view.lead.words(path, True), 34)}\nbands are {view.lead.level} intervals{rings}"
    style(ax, xlabel, _value_label(view))
    if is_numeric:
        ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=all("." not in name for name in names)))
    else:
        _name_ticks(ax.xaxis, names, 40)
    values = [outcome.value(view.metric) for outcome in view.outcomes]
    if min(values) > 0 and max(values) > 50 * min(values) and not view.spec.is_percent:
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter("{x:,.10g}")
    if len(groups) > 1:
        canvas.legend(ax, lines, list(groups))


def _heat_maps(ax: Axes, view: View, groups: dict[str, list[Outcome]]) -> None:
    # Long values go down the side, where there is room for them.
    across, down = sorted(_paths(view)[:2], key=lambda path: max(map(len, _values(view.outcomes, path))) > 8)
    columns, rows = _values(view.outcomes, across), _values(view.outcomes, down)
    values = [_shown(view, outcome).value or 0 for outcome in view.outcomes]
    shades = Normalize(min(values), max(values))
    panels = [ax] if len(groups) == 1 else canvas.panels(ax, len(groups))
    room = 40 if len(panels) == 1 else 19
    for panel, (name, outcomes) in zip(panels, groups.items(), strict=True):
        grid = np.full((len(rows), len(columns)), np.nan)
        for outcome in outcomes:
            row, column = (
                rows.index(spoken(outcome.sweep[down])),
                columns.index(spoken(outcome.sweep[across])),
            )
            grid[row, column] = _shown(view, outcome).value or 0
            if len(columns) * _CELL_WIDTH <= room + 3 and len(rows) <= (12 if len(panels) == 1 else 7):
                ink = "white" if shades(grid[row, column]) > 0.55 else INK
                panel.text(column, row, _cell(view, outcome), ha="center", va="center", color=ink)
        image = panel.imshow(grid, cmap="Blues", norm=shades, aspect="auto", origin="lower")
        _name_ticks(panel.xaxis, columns, room)
        _name_ticks(panel.yaxis, rows, room)
        panel.set_xlabel(label(view.lead.words(across, True), room, 3))
        panel.set_ylabel(label(view.lead.words(down, True), 20))
        if panels.index(panel) % 2:
            panel.set(yticklabels=[], ylabel="")
        if name:
            panel.set_title(label(name, room, 3), fontsize="medium")
    bar = ax.figure.colorbar(image, ax=panels, location="bottom", pad=0.02, aspect=25, ticks=MaxNLocator(5))
    key = f"\n{way.sign} is {way.say('this much')}" if (way := any_reach(view.outcomes, view.metric)) else ""
    bar.set_label(_value_label(view) + key)


def _cell(view: View, outcome: Outcome) -> str:
    way, found = reach(outcome, view.metric), outcome.metrics[view.metric]
    down = way is Reach.RAISE
    text = hundredths(found, down=down) if _scale(view) == 100 else amount(_shown(view, outcome), 1, 1, down=down)
    return way.sign + text.replace("under ", "<").replace("over ", ">").replace("unknown", "–")
