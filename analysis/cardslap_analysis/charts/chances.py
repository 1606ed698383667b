"""The chance of winning: from a position, and from what was dealt."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, overlays, palette, parts
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.charts.line_labels import Line, label_lines
from cardslap_analysis.findings import chances as findings
from cardslap_analysis.findings.sentences import group_label
from cardslap_analysis.statistics.chances import Chance, chances, course_of, is_followed, is_known
from cardslap_analysis.statistics.outcome import Outcome

HEIGHT_INCHES = 3.1
FOLLOWED = "followed, as with follow: 100_000"

_MOST_POINTS = 20  # on each side of a level score
_RARE = 0.002  # the share of positions that is left off each end of an axis of points
_MOST_KINDS = 5
_LEAST_SPAN = 0.08  # of an axis of chances, so that no gap looks larger than anyone would notice
_ROOM_FOR_NAMES = 0.3  # as a share of the axis


def _draw_line(ax: Axes, name: str, found: Sequence[Chance], colour: str, marker: str = "") -> Line:
    """With its interval as a band. It has a gap where too little is known."""
    xs = np.array([one.value for one in found])
    known = np.array([is_known(one, findings.KNOWN_WITHIN) for one in found], bool)
    ys, lows, highs = np.where(known, np.array([one.estimate for one in found], float).reshape(-1, 3).T, np.nan)
    ax.fill_between(xs, lows, highs, color=colour, alpha=0.15, linewidth=0)
    ax.plot(xs, ys, color=colour, linewidth=1.8, marker=marker, markersize=4)
    return Line(name, xs[known], ys[known], colour)


def _to_draw(outcome: Outcome, names: Sequence[str] = ()) -> list[Chance]:
    if findings.measure(outcome) == "cards":
        return chances(outcome, "cards", names)
    reach = _usual_reach(outcome)
    width = math.ceil(reach / _MOST_POINTS)
    pooled = chances(outcome, "lead", names, lambda leads: np.sign(leads) * np.ceil(abs(leads) / width))
    # Most of those who are level are so at the start, with everyone at once, which is a case of its own.
    return [one for one in pooled if 0 < abs(one.value) <= reach]


def _usual_reach(outcome: Outcome) -> int:
    """How far ahead a player can be, short of a rarity. Past that, nothing is left to chance."""
    ahead = [one for one in chances(outcome, "lead") if one.value > 0]
    so_far = np.cumsum([one.positions for one in ahead])
    if not ahead:
        return 1
    rare = ahead[int(np.searchsorted(so_far, (1 - _RARE) * so_far[-1]))].value
    still_open = max((one.value for one in ahead if (one.estimate.high or 1) < 0.99), default=0)
    return round(min(rare, max(1.3 * still_open, 5)) if still_open else rare)


def _chances(ax: Axes, view: View) -> str:
    followed = [one for one in view.outcomes if findings.has_positions(one)] or [
        next(filter(is_followed, view.outcomes))
    ]
    candidates = overlays.comparable(followed)
    first = candidates[0]
    known = {one: findings.known_chances(one) for one in candidates}
    bad = findings.a_bad_position(first, known[first])
    there = {one: own[bad] for one, own in known.items() if bad is not None and bad in own}
    outcomes = overlays.few_of(candidates, lambda one: (there[one].value or 0) if one in there else 0)

    if len(view.outcomes) > 1:
        lines = [
            _draw_line(ax, one.label, _to_draw(one), palette.scenario(index)) for index, one in enumerate(outcomes)
        ]
        finding = f"{findings.from_here(first)} ({overlays.where(first, view.outcomes)})"
        if bad is not None and len(there) > 1:
            who = f"A player {findings.position_in_words(first, bad)}"
            finding = overlays.best_and_worst(there, who, lambda one: findings.chance_text(one, there[one]))
    elif first.all_are_alike:
        lines, finding = [_draw_line(ax, "", _to_draw(first), palette.accent())], findings.from_here(first)
        if bad is not None:
            ax.plot(bad, there[first].value or 0, "o", color=palette.accent(), clip_on=False)
            lines.append(
                Line(findings.chance_text(first, there[first]), [bad], [there[first].value or 0], palette.accent())
            )
    else:
        lines = [
            _draw_line(ax, group_label(first, group[0]), _to_draw(first, group), palette.player(seat))
            for seat, group in enumerate(first.groups)
        ]
        finding = findings.by_player(first)

    is_of_cards = course_of(first).standing.is_of_cards
    reach = max(np.max(np.abs(line.xs), initial=1) for line in lines)
    ax.set(xlim=(0 if is_of_cards else -reach, reach), ylim=(0, 1))
    ax.xaxis.set_major_locator(parts.round_ticks(6, integer=True))
    if not is_of_cards:
        ax.axvline(0, color=palette.pale(), linewidth=1, zorder=1)
    xlabel = "Cards held" if is_of_cards else "Lead before a round (points)"
    shown = overlays.how_many_are_shown(outcomes, view.outcomes)
    canvas.style(ax, f"{xlabel}\nShaded: {first.level} interval{shown}", "Chance of winning")
    parts.percent_axis(ax, "y")
    label_lines(ax, lines)
    return finding


def _deal(ax: Axes, view: View) -> str:
    outcome = view.first
    by_kind = findings.dealt_chances(outcome)
    if len(by_kind) > _MOST_KINDS:  # the title names the first and the last
        ranked = findings.by_worth(by_kind)
        by_kind = {kind: by_kind[kind] for kind in (*ranked[: _MOST_KINDS - 1], ranked[-1])}
    lines = [
        _draw_line(ax, findings.kind_in_words(outcome, kind), found, palette.scenario(index), "o")
        for index, (kind, found) in enumerate(by_kind.items())
    ]
    most = max((round(found[-1].value) for found in by_kind.values()), default=1)
    low, high = ax.get_ylim() if lines else (0, 1)
    margin = max(0.05 * (high - low), (_LEAST_SPAN - (high - low)) / 2)
    ax.set(xlim=(-0.04 * most, (1 + _ROOM_FOR_NAMES) * most), ylim=(max(low - margin, 0), min(high + margin, 1)))
    ax.set_xticks([tick for tick in parts.round_ticks(8, integer=True).tick_values(0, most) if 0 <= tick <= most])
    ax.yaxis.set_major_locator(parts.round_ticks(6))
    canvas.style(ax, f"How many a player is dealt\nShaded: {outcome.level} interval", "Chance of winning")
    parts.percent_axis(ax, "y")
    label_lines(ax, lines)
    return findings.of_the_deal(outcome)


CHANCES = Chart(
    _chances,
    height=lambda _view: HEIGHT_INCHES,
    compares=True,
    applies_to=is_followed,
    needs=FOLLOWED,
    is_informative=lambda view: any(map(findings.has_positions, view.outcomes)),
)
DEAL = Chart(
    _deal,
    height=lambda _view: HEIGHT_INCHES,
    applies_to=lambda outcome: is_followed(outcome) and bool(findings.dealt_kinds(outcome)),
    needs=f"{FOLLOWED}, and that has challenge ranks or triggers that list cards",
    is_informative=lambda view: bool(findings.dealt_chances(view.first)),
)
