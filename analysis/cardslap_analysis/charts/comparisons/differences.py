"""Each scenario's change from its baseline, as a dot with its interval."""

import math

from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, palette, parts
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.charts.comparisons.scales import is_in_fair_shares, is_in_hundredths
from cardslap_analysis.findings.cut_short import change_text, cut_effects_on_change
from cardslap_analysis.findings.figures import amount
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import counted

_MOST_ROWS = 20
_NAME_WIDTH = 22
_NAME_LINES = 4

Changes = list[tuple[Outcome, Estimate]]


def _changes(view: View) -> Changes:
    """From the largest down."""
    changes = []
    for outcome in view.outcomes:
        if not outcome.can_be_compared(view.metric):
            continue
        change = outcome.change(view.metric)
        if is_in_fair_shares(view) and not outcome.is_in_fair_shares(view.metric):  # all go on one scale
            change = change.times(len(outcome.names))
        if change.value is not None:
            changes.append((outcome, change))
    return sorted(changes, key=lambda pair: -abs(pair[1].value or 0))


def _height(view: View) -> float:
    names = [outcome.short_name for outcome, _ in _changes(view)[:_MOST_ROWS]]
    return 0.6 + parts.rows_height(names, 0.26, _NAME_WIDTH, _NAME_LINES)


def _draw(ax: Axes, view: View) -> str:
    changes = _changes(view)
    rows = sorted(changes[:_MOST_ROWS], key=lambda pair: pair[1].value or 0)
    is_cut = [any(cut_effects_on_change(outcome, view.metric)) for outcome, _ in rows]
    ax.axvline(0, color=palette.grey(), linewidth=1)
    for row, (outcome, change) in enumerate(rows):
        value, low, high = change.times(100) if is_in_hundredths(view) else change
        if low is not None and high is not None:
            ax.plot([low, high], [row, row], "|-", color=palette.accent(), linewidth=1.5)
        fill = palette.accent() if outcome.is_clear(view.metric) else palette.paper()
        ax.plot(value or 0, row, "s" if is_cut[row] else "o", color=palette.accent(), markerfacecolor=fill)
    parts.name_rows(ax, [outcome.short_name for outcome, _ in rows], _NAME_WIDTH, _NAME_LINES)

    parts.write_in_a_column(ax, [_size(view, outcome, change) for outcome, change in rows])

    notes = ["Change from the baseline", f"({_unit(view)}), {view.first.level} intervals"]
    if not all(outcome.is_clear(view.metric) for outcome, _ in rows):
        notes.append("hollow: no clear change")
    if len(rows) < len(changes):
        notes.append(f"the {len(rows)} largest of {len(changes):,}")
    if any(is_cut):
        notes.append("square: up to the cut")
    canvas.style(ax, "\n".join(notes), grid="x")
    ax.xaxis.set_major_locator(parts.round_ticks(5))
    return f"{view.spec.full_label}: {_finding(view, changes)}"


def _size(view: View, outcome: Outcome, change: Estimate) -> str:
    """Of a clear change, in the unit of the axis."""
    if not (change.value and outcome.is_clear(view.metric)):
        return ""
    size = amount(change, math.copysign(100 if is_in_hundredths(view) else 1, change.value))
    return ("+" if change.value > 0 else "−") + size.replace("under ", "<")


def _unit(view: View) -> str:
    if is_in_fair_shares(view):
        return "fair shares"
    if view.spec.is_share_of_a_game:
        return "% of a game"
    if view.spec.is_percent:
        return "points"
    if view.spec.is_a_scale:
        return "scale of 0 to 1"
    return view.spec.unit or "per game"


def _finding(view: View, changes: Changes) -> str:
    if not changes and any(outcome.is_settled(view.metric) for outcome in view.outcomes):
        return "set by the rules, so there is nothing to compare"
    if changes and all(change.low is None for _, change in changes):
        return "there are too few games to tell what changes"
    clauses = []
    hidden = sum(change_text(outcome, view.metric) is None for outcome, _ in changes)
    if hidden:
        clauses.append(f"the cut hides the change in {counted(hidden, 'scenario')}")
    for outcome, change in changes:
        size = change_text(outcome, view.metric)
        if size and change.value and outcome.is_clear(view.metric):
            if is_in_fair_shares(view):
                size = f"{amount(Estimate(abs(change.value)))} of a fair share"
            direction = "up" if change.value > 0 else "down"
            clauses.append(f"the largest clear change is {direction} {size}, with {outcome.short_name}")
            break
    return "; otherwise ".join(clauses) or "no clear change in any scenario"


DIFFERENCES = Chart(
    _draw,
    takes_metric=lambda _metric: True,
    height=_height,
    compares=True,
    is_informative=lambda view: bool(_changes(view)),
    applies_to=lambda outcome: outcome.baseline is not None,
    needs="compared with a baseline",
)
