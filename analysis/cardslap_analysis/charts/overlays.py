"""Several scenarios as lines in one chart."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from cardslap_analysis.findings.run import scenario_heading
from cardslap_analysis.statistics.intervals import cautious_difference
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome

MOST_LINES = 6


def comparable(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Those that count the same thing as the first: few cards are good in one game, and bad in another."""
    return [one for one in outcomes if one.inputs.standing == outcomes[0].inputs.standing]


def few_of(outcomes: Sequence[Outcome], figure: Callable[[Outcome], float]) -> list[Outcome]:
    """As many as can be told apart: the first, and others spread from the lowest figure to the highest."""
    first, *others = outcomes
    if len(outcomes) <= MOST_LINES:
        return list(outcomes)
    ranked = sorted(others, key=figure)
    chosen = {ranked[round(place)] for place in np.linspace(0, len(ranked) - 1, MOST_LINES - 1)}
    return [first, *(one for one in others if one in chosen)]


def how_many_are_shown(shown: Sequence[Outcome], outcomes: Sequence[Outcome]) -> str:
    """A line to add to an axis's label, if some are not."""
    return f"\n({len(shown)} of {len(outcomes):,} scenarios)" if len(shown) < len(outcomes) else ""


def where(outcome: Outcome, among: Sequence[Outcome]) -> str:
    """Such as `with 2 players`."""
    heading = scenario_heading(outcome, among)
    return heading[:1].lower() + heading[1:]


def best_and_worst(chances: Mapping[Outcome, Estimate], who: str, text: Callable[[Outcome], str]) -> str:
    """A title, from the chance that `who` has in two scenarios or more."""
    worst, *_, best = sorted(chances, key=lambda one: chances[one].value or 0)
    if text(best) == text(worst):
        return f"{who} wins about {text(best)} of the time, whichever the rules"
    if not cautious_difference(chances[best], chances[worst]).is_clear:
        return f"{who} wins {text(worst)} to {text(best)} of the time, and no rules are clearly best"
    among = list(chances)
    return f"{who} wins {text(best)} of the time {where(best, among)}, and {text(worst)} {where(worst, among)}"
