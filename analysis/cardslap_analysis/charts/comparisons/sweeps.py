"""A metric over a sweep: lines for one path, a heat map for two, and several heat maps for more."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from cardslap_analysis.charts import canvas, palette, parts
from cardslap_analysis.charts.canvas import LINE_STYLES, label
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.charts.comparisons.scales import is_in_fair_shares, is_in_hundredths, scale_label, scaled
from cardslap_analysis.findings.comparison import extremes
from cardslap_analysis.findings.cut_short import CutEffect, cut_effect, cut_effect_on_any
from cardslap_analysis.findings.figures import amount, hundredths
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome, any_two_differ
from cardslap_analysis.text import OWN_RULES, spoken

_MOST_PANELS = 12
MOST_PATHS_IN_A_TITLE = 2
_MARKERS = "osD^vPX*"
_MOST_MARKERS = 30  # on a line
_RATIO_FOR_LOG_SCALE = 50

# In characters.
_WHOLE_WIDTH = 40
_PANEL_WIDTH = 19
_CELL_WIDTH = 5.5
_TICK_WIDTH = 6
_LONG_VALUE = 8

Groups = dict[str, list[Outcome]]  # the scenarios of each line or heat map, by its name


def _values(outcomes: Sequence[Outcome], path: str) -> list[str]:
    return list(dict.fromkeys(spoken(outcome.sweep[path]) for outcome in outcomes))


def _paths(view: View) -> list[str]:
    """The paths that vary, those with most values first. If none varies, any one."""
    paths = sorted(view.first.sweep, key=lambda path: -len(_values(view.outcomes, path)))
    return [path for path in paths if len(_values(view.outcomes, path)) > 1] or paths[:1]


def _groups(view: View) -> Groups:
    """One for each variant, and for each value of the paths that get no axis."""
    has_variants = len({outcome.variant for outcome in view.outcomes}) > 1
    other_paths = _paths(view)[2:]
    groups: Groups = {}
    for outcome in view.outcomes:
        name = [OWN_RULES if outcome.variant == "baseline" else outcome.variant] if has_variants else []
        name += [outcome.settings_in_words({path: outcome.sweep[path]}) for path in other_paths]
        groups.setdefault(", ".join(name), []).append(outcome)
    return groups


def _height(view: View) -> float:
    if len(_paths(view)) == 1:
        return canvas.HEIGHT_INCHES + 0.4
    panels = min(len(_groups(view)), _MOST_PANELS)
    if panels == 1:
        return canvas.HEIGHT_INCHES + 0.3
    return 1.2 + 2.1 * math.ceil(panels / 2)


def _draw(ax: Axes, view: View) -> str:
    if view.spec.is_of_a_player and any(one.groups != view.first.groups for one in view.outcomes):
        # Averaged with their like at only some points, a player would seem to gain or lose by the luck of the draws.
        view = view._replace(outcomes=[one.as_played for one in view.outcomes])
    groups = _groups(view)
    if len(_paths(view)) == 1:
        drawn = dict(list(groups.items())[: len(LINE_STYLES)])
        _draw_lines(ax, view, drawn)
    else:
        drawn = dict(list(groups.items())[:_MOST_PANELS])
        _draw_heat_maps(ax, view, drawn)
    if len(drawn) < len(groups):
        return f"{_finding(view)} (the first {len(drawn)} of {len(groups):,} are drawn)"
    return _finding(view)


def _finding(view: View) -> str:
    if not is_in_fair_shares(view):
        return extremes(view.outcomes, view.metric, with_places=len(view.first.sweep) <= MOST_PATHS_IN_A_TITLE)
    values = [scaled(view, outcome).value or 0 for outcome in view.outcomes]
    least, most = amount(Estimate(min(values))), amount(Estimate(max(values)))
    finding = f"{view.spec.label}: from {least} to {most} times a fair share"
    return cut_effect_on_any(view.outcomes, "unfairness").qualify(finding)


def _name_ticks(axis: Any, names: Sequence[str], room: int) -> None:
    """Names as many ticks as fit. `room` is the axis's length in characters."""
    longest_word = max(len(word) for name in names for word in name.split(" "))
    tick_width = max(longest_word, _TICK_WIDTH) if axis.axis_name == "x" else _TICK_WIDTH
    most_ticks = max(room // tick_width, 2)
    places = range(0, len(names), math.ceil(len(names) / most_ticks))
    width = max(room // len(places) - 1, _TICK_WIDTH) if axis.axis_name == "x" else 2 * _TICK_WIDTH
    axis.set_ticks(places, [label(names[place], width, 4) for place in places])


def _draw_lines(ax: Axes, view: View, groups: Groups) -> None:
    path = _paths(view)[0]
    names = _values(view.outcomes, path)
    is_numeric = all(type(outcome.sweep[path]) in (int, float) for outcome in view.outcomes)

    def place(outcome: Outcome) -> float:
        return outcome.sweep[path] if is_numeric else names.index(spoken(outcome.sweep[path]))

    lines = []
    for index, outcomes in enumerate(groups.values()):
        in_order = sorted(outcomes, key=place)
        lines.append(_draw_line(ax, view, in_order, [place(one) for one in in_order], index))

    notes = [label(view.first.path_in_words(path, with_unit=True), canvas.X_LABEL_WIDTH)]
    notes.append(f"bands are {view.first.level} intervals")
    if effect := cut_effect_on_any(view.outcomes, view.metric):
        notes.append(f"ringed: {effect.qualify('this much')}")
    canvas.style(ax, "\n".join(notes), scale_label(view))
    ax.yaxis.set_major_locator(parts.round_ticks(6))
    if is_numeric:
        ax.xaxis.set_major_locator(parts.round_ticks(5, integer=all("." not in name for name in names)))
    else:
        _name_ticks(ax.xaxis, names, _WHOLE_WIDTH)
    values = [outcome.value(view.metric) for outcome in view.outcomes]
    if min(values) > 0 and max(values) > _RATIO_FOR_LOG_SCALE * min(values) and not view.spec.is_percent:
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter("{x:,.10g}")
    if len(groups) > 1:
        canvas.legend(ax, lines, list(groups))


def _draw_line(ax: Axes, view: View, outcomes: Sequence[Outcome], places: Sequence[float], index: int) -> Line2D:
    xs = np.array(places)
    values, lows, highs = np.array([scaled(view, one) for one in outcomes], float).T
    colour = palette.scenario(index)
    marker = _MARKERS[index] if len(xs) <= _MOST_MARKERS else ""
    ax.fill_between(xs, lows, highs, color=colour, alpha=0.2, linewidth=0)
    (line,) = ax.plot(xs, values, color=colour, linestyle=LINE_STYLES[index], marker=marker, markersize=4.5)
    is_cut = np.array([bool(cut_effect(one, view.metric)) for one in outcomes])
    if is_cut.any():
        ax.plot(xs[is_cut], values[is_cut], "o", color=colour, markerfacecolor="none", markersize=10)
    return line


def _draw_heat_maps(ax: Axes, view: View, groups: Groups) -> None:
    values = [scaled(view, outcome).value or 0 for outcome in view.outcomes]
    shades = Normalize(min(values), max(values))
    if not any_two_differ(view.outcomes, view.metric):  # shades that span only noise would look like a finding
        shades.vmin = min(0, *values)
    is_alone = len(groups) == 1
    panels = [ax] if is_alone else canvas.panels(ax, len(groups))
    for index, (name, outcomes) in enumerate(groups.items()):
        panel = panels[index]
        cells = _draw_heat_map(panel, view, outcomes, shades, is_alone)
        if index % 2:  # on the right, where it shares its neighbour's labels
            panel.set(yticklabels=[], ylabel="")
        if name:
            panel.set_title(label(name, _WHOLE_WIDTH if is_alone else _PANEL_WIDTH, 3), fontsize="medium")

    key = scale_label(view)
    if effect := cut_effect_on_any(view.outcomes, view.metric):
        key += f"\n{effect.sign} is {effect.qualify('this much')}"
    if is_alone and ax.texts:  # every cell has its figure
        ax.set_title("\n".join(filter(None, [ax.get_title(), key])), fontsize="medium")
    else:
        bar = ax.figure.colorbar(cells, ax=panels, location="bottom", pad=0.02, aspect=25, ticks=MaxNLocator(5))
        bar.set_label(key)


def _draw_heat_map(ax: Axes, view: View, outcomes: Sequence[Outcome], shades: Normalize, is_alone: bool) -> QuadMesh:
    def has_long_values(path: str) -> bool:
        return any(len(value) > _LONG_VALUE for value in _values(view.outcomes, path))

    across, down = sorted(_paths(view)[:2], key=has_long_values)  # long values go down the side, where there is room
    columns, rows = _values(view.outcomes, across), _values(view.outcomes, down)
    room = _WHOLE_WIDTH if is_alone else _PANEL_WIDTH
    most_rows_with_text = 12 if is_alone else 7
    has_room_for_text = len(columns) * _CELL_WIDTH <= room + 3 and len(rows) <= most_rows_with_text

    colours = LinearSegmentedColormap.from_list("", [palette.tint(palette.player(0), 0.06), palette.player(0)])
    grid = np.full((len(rows), len(columns)), np.nan)
    for outcome in outcomes:
        row = rows.index(spoken(outcome.sweep[down]))
        column = columns.index(spoken(outcome.sweep[across]))
        grid[row, column] = scaled(view, outcome).value or 0
        if has_room_for_text:
            ink = palette.text_on(colours(shades(grid[row, column])))
            ax.text(column, row, _cell_text(view, outcome), ha="center", va="center", color=ink)
    edges = [np.arange(len(names) + 1) - 0.5 for names in (columns, rows)]
    gap = 1.5 if has_room_for_text else 0
    cells = ax.pcolormesh(*edges, grid, cmap=colours, norm=shades, edgecolors=palette.paper(), linewidth=gap)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    ax.grid(visible=False)
    _name_ticks(ax.xaxis, columns, room)
    _name_ticks(ax.yaxis, rows, room)
    ax.set_xlabel(label(view.first.path_in_words(across, with_unit=True), room, 3))
    ax.set_ylabel(label(view.first.path_in_words(down, with_unit=True), 20))
    return cells


def _cell_text(view: View, outcome: Outcome) -> str:
    effect = cut_effect(outcome, view.metric)
    down = effect is CutEffect.TOO_LOW
    if is_in_hundredths(view):
        text = hundredths(outcome.as_known(view.metric), down=down)
    else:
        decimals = 2 if view.spec.is_a_scale else 1
        text = amount(outcome.with_doubt(scaled(view, outcome)), most_decimals=decimals, down=down)
    return effect.sign + text.replace("under ", "<").replace("over ", ">").replace("unknown", "–")


SWEEP = Chart(_draw, takes_metric=lambda _metric: True, height=_height, compares=True)
