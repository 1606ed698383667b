"""Figures of scenarios in which games were cut short, which say no more than those games can show."""

import math
from collections.abc import Sequence
from enum import Enum

from cardslap_analysis.findings.figures import figure, size_of_change, unsigned
from cardslap_analysis.statistics.metrics import Metric
from cardslap_analysis.statistics.outcome import Outcome

_CAN_FALL = (
    "spread",
    "margin",
    "score",
    "unfairness",
    "skill_edge",
    "winless_rate",
    "decided_at",
    "rate",
)  # the others only grow as a game goes on
_LIMITS = {"cards": "max_cards", "rounds": "max_rounds"}
_ROUNDING = 0.005  # of a figure written in full


class Reach(Enum):
    """What playing the cut games to their end could do to a figure, and how the figure is then written."""

    NONE = "{}"
    RAISE = "at least {}"
    MOVE = "{} up to the cut"

    def __bool__(self) -> bool:
        return self is not Reach.NONE

    def say(self, text: str) -> str:
        return self.value.format(text)

    @property
    def sign(self) -> str:
        """For a cell, which has no room for words."""
        return {Reach.NONE: "", Reach.RAISE: "≥", Reach.MOVE: "~"}[self]


def reach(outcome: Outcome, metric: str) -> Reach:
    spec, cut = outcome.specs[metric], outcome.tally.sum("unfinished_rate")
    if not cut or metric == "unfinished_rate" or spec.kind == "share":
        return Reach.NONE
    way = Reach.MOVE if metric.partition(".")[0] in _CAN_FALL else Reach.RAISE
    if spec.kind == "quantile":
        return way if _moves_quantile(outcome, spec, cut, way) else Reach.NONE
    # A cut game adds at most one to a rate, but any amount to a mean.
    return Reach.NONE if spec.is_percent and cut / outcome.games < _ROUNDING / 10 else way


def _moves_quantile(outcome: Outcome, spec: Metric, cut: int, way: Reach) -> bool:
    """A tally does not say where the cut games lie, so each may shift the quantile by a rank."""
    histogram = outcome.tally.histograms[spec.source]
    games, rank = histogram.total, math.ceil(round(spec.level * histogram.total, 6))
    first, last = rank - cut * (way is Reach.MOVE), rank + cut
    if first < 1 or last > games:
        return True
    limit = outcome.inputs.rules.get(_LIMITS.get(spec.source, ""))
    if limit and histogram.ranked(games - cut + 1)[1] >= limit:  # they lie at the limit, above all others
        return False
    least, most = histogram.ranked([first, last])[0]
    return bool(most - least > _ROUNDING * least)


def told(outcome: Outcome, metric: str, way: Reach | None = None) -> str:
    """A scenario's figure for a sentence, with its unit."""
    way = reach(outcome, metric) if way is None else way
    return way.say(figure(outcome.specs[metric], outcome.metrics[metric], down=way is Reach.RAISE))


def told_change(outcome: Outcome, metric: str) -> str | None:
    """The size of the change from the baseline. None where the cut leaves even its direction open."""
    change, spec = outcome.versus_baseline[metric], outcome.specs[metric]
    ways = change_reach(outcome, metric)
    higher, lower = ways if (change.value or 0) > 0 else ways[::-1]
    if lower or higher is Reach.MOVE or (higher and not outcome.is_clear(metric)):
        return None
    return higher.say(size_of_change(spec, unsigned(change), down=bool(higher)))


def change_reach(outcome: Outcome, metric: str) -> list[Reach]:
    """For a scenario and its baseline."""
    sides, change = (outcome, outcome.baseline or outcome), outcome.versus_baseline[metric]
    cut = sum(side.value("unfinished_rate") for side in sides)
    is_lost_in_noise = outcome.specs[metric].is_percent and cut < min(change.half_width or 0, 0.01)
    return [Reach.NONE if is_lost_in_noise else reach(side, metric) for side in sides]


def any_reach(outcomes: Sequence[Outcome], metric: str) -> Reach:
    return next(filter(None, (reach(outcome, metric) for outcome in outcomes)), Reach.NONE)
