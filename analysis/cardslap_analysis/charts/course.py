"""How the winner stood through the game."""

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, overlays, palette, parts
from cardslap_analysis.charts.chances import CHANCES, DEAL, FOLLOWED, HEIGHT_INCHES
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.charts.line_labels import Line, label_lines
from cardslap_analysis.findings import chances as findings
from cardslap_analysis.statistics.chances import course_of, is_followed
from cardslap_analysis.statistics.course import PARTS
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.outcome import Outcome

_PLAYED = np.linspace(0, 1, PARTS + 1)
_BANDS = {(0.1, 0.9): 0.12, (0.25, 0.75): 0.26}  # by their levels, a tint
_BANDS_IN_WORDS = "Shaded: 5 in 10 and 8 in 10 games"
_MOST_ROUNDS_NAMED = 6


def _quantiles(outcome: Outcome, *levels: float) -> Floats:
    course = course_of(outcome)
    return course.winners_quantiles(list(levels)) / (course.cards_in_play or 1)


def _with_bands(ax: Axes, outcome: Outcome) -> list[Line]:
    course, accent = course_of(outcome), palette.accent()
    (median,) = _quantiles(outcome, 0.5)
    ax.plot(_PLAYED, median, color=accent, linewidth=2.4, zorder=3)
    lines = [Line("the usual game", _PLAYED, median, accent)]
    for levels, strength in _BANDS.items():
        lows, highs = _quantiles(outcome, *levels)
        ax.fill_between(_PLAYED, lows, highs, color=palette.tint(accent, strength), linewidth=0)
    for index, track in enumerate(course.tracks, start=1):
        values = np.divide(track.values, course.cards_in_play or 1)
        ax.plot(_PLAYED, values, color=palette.scenario(index), linewidth=0.8, alpha=0.8)
        lines.append(Line(f"game {track.game}", _PLAYED, values, palette.scenario(index)))
    return lines


def _halfway_in_each(outcomes: list[Outcome]) -> str:
    usual = {one: _quantiles(one, 0.5)[0, PARTS // 2] for one in outcomes}
    lowest, *_, highest = sorted(outcomes, key=usual.__getitem__)
    is_of_cards = course_of(lowest).standing.is_of_cards
    low, high = (f"{usual[one]:.0%}" if is_of_cards else f"{usual[one]:,.0f}" for one in (lowest, highest))
    start = f"Halfway through, the winner usually {f'holds {high} of the cards' if is_of_cards else f'leads by {high}'}"
    if low == high:
        return f"{start}, whichever the rules"
    return f"{start} {overlays.where(highest, outcomes)}, and {low} {overlays.where(lowest, outcomes)}"


def _course(ax: Axes, view: View) -> str:
    followed = overlays.comparable(list(filter(is_followed, view.outcomes)))
    won = [one for one in followed if course_of(one).tracks]
    first = (won or followed)[0]
    outcomes = overlays.few_of(won, lambda one: _quantiles(one, 0.5)[0, PARTS // 2]) if won else []
    finding = findings.halfway(first)
    if len(view.outcomes) == 1:
        lines = _with_bands(ax, first) if won else []
    else:
        lines = [
            Line(one.label, _PLAYED, _quantiles(one, 0.5)[0], palette.scenario(index))
            for index, one in enumerate(outcomes)
        ]
        for line in lines:
            ax.plot(line.xs, line.ys, color=line.colour, linewidth=2)
        finding = _halfway_in_each(won) if len(won) > 1 else f"{finding} ({overlays.where(first, view.outcomes)})"

    ax.set_xlim(0, 1)
    rounds = {one.inputs.rules.get("rounds") for one in outcomes}
    if (
        len(rounds) == 1
        and (count := rounds.pop())
        and count <= _MOST_ROUNDS_NAMED
        and not first.value("timed_out_rate")
    ):
        ax.set_xticks(np.linspace(0, 1, count + 1), [*map(str, range(count)), "end"])
        xlabel = "Rounds played"
    else:
        ax.set_xticks([0, 0.5, 1], ["start", "halfway", "end"])
        xlabel = "Through the game, by " + ("piles taken" if course_of(first).standing.is_of_cards else "rounds")
    xlabel += overlays.how_many_are_shown(outcomes, view.outcomes) if won else ""
    xlabel += f"\n{_BANDS_IN_WORDS}" if won and len(view.outcomes) == 1 else ""
    usual = "" if len(view.outcomes) == 1 else " usual"
    if course_of(first).standing.is_of_cards:
        ax.set_ylim(0, min(1.1 * ax.get_ylim()[1], 1))
        canvas.style(ax, xlabel, f"Winner's{usual} share of cards")
        parts.percent_axis(ax, "y")
    else:
        ax.axhline(0, color=palette.grey(), linewidth=0.8)
        ax.yaxis.set_major_locator(parts.round_ticks(6, integer=True))
        canvas.style(ax, xlabel, f"Winner's{usual} lead (points)")
    label_lines(ax, lines)
    return finding


COURSE = Chart(
    _course,
    height=lambda _view: HEIGHT_INCHES,
    overlays=True,
    applies_to=is_followed,
    needs=FOLLOWED,
    is_informative=lambda view: findings.has_a_course(view.first),
)

CHARTS = {"chances": CHANCES, "deal": DEAL, "course": COURSE}
