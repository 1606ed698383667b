"""The chance of a comeback, from every depth."""

import functools
from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, overlays, palette, parts
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.charts.line_labels import Line, label_lines
from cardslap_analysis.findings.comebacks import CHANCE, Setback, at_the_start, chance_of_a_comeback, has_a_chance
from cardslap_analysis.findings.cut_short import CutEffect, cut_effect_on_any, figure_text
from cardslap_analysis.findings.sentences import fair_share
from cardslap_analysis.statistics.histogram import Floats, Histogram
from cardslap_analysis.statistics.outcome import Outcome

SetbackOf = Callable[[Outcome], Setback]

_SHORTEST_AXIS = 3
_MOST_POINTS = 200
_FEWEST_TRIES = 50  # from which a chance is drawn
_NEARLY_ALL_WINNERS = 0.998


def chart(setback_of: SetbackOf) -> Chart:
    def is_informative(view: View) -> bool:
        return any(has_a_chance(one) or one.value("comeback_rate") for one in _unsettled(view))

    return Chart(functools.partial(_draw, setback_of), compares=True, is_informative=is_informative)


def _unsettled(view: View) -> list[Outcome]:
    return [one for one in view.outcomes if not one.is_settled("comeback_rate")]


def _draw(setback_of: SetbackOf, ax: Axes, view: View) -> str:
    candidates = overlays.comparable([one for one in view.outcomes if has_a_chance(one)] or view.outcomes[:1])
    outcomes = overlays.few_of(candidates, lambda one: one.value(CHANCE))
    first, setback = outcomes[0], setback_of(outcomes[0])
    is_alone, has_chances = len(view.outcomes) == 1, CHANCE in first.specs

    lines = []
    for index, outcome in enumerate(outcomes):
        own = setback_of(outcome)
        line = Line("" if is_alone else outcome.label, *_curve(outcome, own), palette.scenario(index))
        ax.plot(line.xs, line.ys, color=line.colour, linewidth=2)
        lines.append(line)
        metric = CHANCE if has_chances else "comeback_rate"
        if own.depth is not None and own.depth in np.asarray(line.xs):
            ax.plot(own.depth, outcome.value(metric), "o", color=line.colour, clip_on=False)
            if is_alone:
                lines.append(
                    Line(
                        f"a comeback: {figure_text(outcome, metric)}", [own.depth], [outcome.value(metric)], line.colour
                    )
                )

    right = max(np.max(line.xs, initial=_SHORTEST_AXIS) for line in lines)
    top = max(np.max(line.ys, initial=0) for line in lines)
    if has_chances and len({len(one.names) for one in outcomes}) == 1:
        fair = fair_share(first)
        ax.axhline(fair, color=palette.grey(), linewidth=1, linestyle="--")
        lines.append(Line(f"at the start: {at_the_start(first)}", [right, 0], [fair, fair], palette.grey()))
        top = max(top, fair)
    ax.set(xlim=(0, right), ylim=(0, min(1.2 * top, 1.02) or 1))
    ax.xaxis.set_major_locator(parts.round_ticks(6, integer=True))
    ax.yaxis.set_major_locator(parts.round_ticks(6))
    has_dots = not is_alone and any(setback_of(one).depth is not None for one in outcomes)
    xlabel = (
        setback.axis
        + "\nDots: what counts as a comeback" * has_dots
        + overlays.how_many_are_shown(outcomes, view.outcomes)
    )
    canvas.style(ax, xlabel, "Still went on to win" if has_chances else "Games with such a winner")
    parts.percent_axis(ax, "y")
    label_lines(ax, lines)

    if len(outcomes) > 1:
        words = {setback_of(one).words for one in outcomes}
        who = f"A player who {words.pop() if len(words) == 1 else 'falls well behind'}"
        chances = {one: one.metrics[CHANCE] for one in outcomes}
        finding = overlays.best_and_worst(chances, who, lambda one: figure_text(one, CHANCE, CutEffect.NONE))
        return cut_effect_on_any(outcomes, CHANCE).qualify(finding)
    finding = chance_of_a_comeback(first, setback) if has_a_chance(first) else setback.of_winners
    return finding if is_alone else f"{finding} ({overlays.where(first, view.outcomes)})"


def _curve(outcome: Outcome, setback: Setback) -> tuple[Floats, Floats]:
    """Depths, and the share of those who fell at least so far who won.

    Games that were tallied without the losers' depths give the share of all games that had such a winner.
    """
    winners = outcome.tally.histograms[setback.winners]
    everyone = outcome.tally.histograms["depth"] if CHANCE in outcome.specs else None
    if not winners.total:
        return np.zeros(0), np.zeros(0)
    last = max(winners.quantile(1 if setback.is_a_low else _NEARLY_ALL_WINNERS), setback.depth or 0, 1)
    depths = np.unique(np.r_[np.linspace(not setback.is_a_low, last, _MOST_POINTS).round(), setback.depth or last])

    def reached(histogram: Histogram) -> Floats:
        return (
            histogram.count_up_to(depths) if setback.is_a_low else histogram.total - histogram.count_up_to(depths - 1)
        )

    tries = reached(everyone) if everyone else np.full(len(depths), outcome.games)
    is_known = tries >= max(min(_FEWEST_TRIES, tries.max()), 1)
    return depths[is_known], reached(winners)[is_known] / tries[is_known]
