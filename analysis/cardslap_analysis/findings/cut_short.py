"""A scenario's figures for sentences. Where games were cut short, they say no more than those games can show."""

import math
from collections.abc import Sequence
from enum import Enum

from cardslap_analysis.findings.figures import figure, size_of_change, unsigned
from cardslap_analysis.statistics.metrics import Metric
from cardslap_analysis.statistics.outcome import Outcome

_LOST_IN_ROUNDING = 0.005  # the relative change that three digits do not show
_TOO_FEW_FOR_A_PERCENTAGE = 0.0005  # this share of games moves one by under half its last digit
_FEW_CUT = 0.01


class CutEffect(Enum):
    """How a figure may be wrong because games were cut short. The values are how it is then written."""

    NONE = "{}"
    TOO_LOW = "at least {}"
    EITHER_WAY = "{} up to the cut"

    def __bool__(self) -> bool:
        return self is not CutEffect.NONE

    def qualify(self, text: str) -> str:
        return self.value.format(text)

    @property
    def sign(self) -> str:
        """For a cell, which has no room for words."""
        return {CutEffect.NONE: "", CutEffect.TOO_LOW: "≥", CutEffect.EITHER_WAY: "~"}[self]


def cut_effect(outcome: Outcome, metric: str) -> CutEffect:
    spec = outcome.specs[metric]
    cut_games = outcome.tally.sum("unfinished_rate")
    if not cut_games or metric == "unfinished_rate" or (spec.kind == "share" and not spec.is_a_chance):
        return CutEffect.NONE
    if spec.kind == "quantile" and not _could_move_quantile(outcome, spec, cut_games):
        return CutEffect.NONE
    # A cut game adds at most one to a rate, but any amount to a mean.
    if spec.kind != "quantile" and spec.is_percent and cut_games / outcome.games < _TOO_FEW_FOR_A_PERCENTAGE:
        return CutEffect.NONE
    return CutEffect.TOO_LOW if spec.only_grows else CutEffect.EITHER_WAY


def _could_move_quantile(outcome: Outcome, spec: Metric, cut_games: int) -> bool:
    """A tally does not say where the cut games lie, so each may shift the quantile by a rank."""
    histogram = outcome.tally.histograms[spec.source]
    games = histogram.total
    rank = math.ceil(round(spec.level * games, 6))
    lowest_rank = rank if spec.only_grows else rank - cut_games
    highest_rank = rank + cut_games
    if lowest_rank < 1 or highest_rank > games:
        return True
    if spec.limited_by:
        _, least_of_the_longest = histogram.ranked(games - cut_games + 1)
        if least_of_the_longest >= outcome.inputs.rules[spec.limited_by]:
            return False  # the cut games lie at the limit, above all the others
    (least, most), _ = histogram.ranked([lowest_rank, highest_rank])
    return bool(most - least > _LOST_IN_ROUNDING * least)


def cut_effect_on_any(outcomes: Sequence[Outcome], metric: str) -> CutEffect:
    for outcome in outcomes:
        if effect := cut_effect(outcome, metric):
            return effect
    return CutEffect.NONE


def cut_effects_on_change(outcome: Outcome, metric: str) -> tuple[CutEffect, CutEffect]:
    """On a scenario's figure and on its baseline's."""
    baseline = outcome.baseline or outcome
    cut_share = outcome.value("unfinished_rate") + baseline.value("unfinished_rate")
    noise = outcome.versus_baseline[metric].half_width or 0
    if outcome.specs[metric].is_percent and cut_share < min(noise, _FEW_CUT):
        return CutEffect.NONE, CutEffect.NONE
    return cut_effect(outcome, metric), cut_effect(baseline, metric)


def up_to_the_cut(outcome: Outcome, metric: str) -> str:
    """Words to add to a statement that rests on this metric, if games that were cut short could change it."""
    return " up to the cut" if cut_effect(outcome, metric) else ""


def figure_text(outcome: Outcome, metric: str, effect: CutEffect | None = None) -> str:
    """Such as `7.5 minutes` or `at least 12%`. An `effect` replaces the scenario's own."""
    if effect is None:
        effect = cut_effect(outcome, metric)
    return effect.qualify(figure(outcome.specs[metric], outcome.as_known(metric), down=effect is CutEffect.TOO_LOW))


def share_of(outcome: Outcome, metric: str, whole: str) -> str:
    """Such as `12% of games`. Any word of the cut comes before or after all that, and never inside it."""
    effect = cut_effect(outcome, metric)
    share = figure(outcome.specs[metric], outcome.as_known(metric), down=effect is CutEffect.TOO_LOW)
    return effect.qualify(f"{share} of {whole}")


def change_text(outcome: Outcome, metric: str) -> str | None:
    """The size of the change from the baseline. None where games cut short leave even its direction open."""
    change = outcome.versus_baseline[metric]
    on_ours, on_baseline = cut_effects_on_change(outcome, metric)
    on_higher, on_lower = (on_ours, on_baseline) if (change.value or 0) > 0 else (on_baseline, on_ours)
    if on_lower or on_higher is CutEffect.EITHER_WAY:
        return None
    if on_higher and not outcome.is_clear(metric):
        return None
    size = outcome.with_doubt(unsigned(change))
    return on_higher.qualify(size_of_change(outcome.specs[metric], size, down=bool(on_higher)))
