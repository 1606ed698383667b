"""Which rule of a sweep matters, in sentences."""

from collections.abc import Sequence

import numpy as np

from cardslap_analysis.findings.cut_short import cut_effect_on_any
from cardslap_analysis.findings.figures import figure, percent
from cardslap_analysis.statistics.effects import Effect, effects, has_every_pair
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import capitalised, listed, spoken

_SMALLEST_TO_MENTION = 0.05  # of the variation
_ABOUT_AS_MUCH = 0.9  # of the largest share


def findings(points: Sequence[Outcome], metrics: Sequence[str]) -> list[str]:
    if not points:
        return []
    can_vary = [metric for metric in metrics if not all(point.is_settled(metric) for point in points)]
    found = []
    for metric in can_vary:
        sentences = " ".join(f"{sentence}." for sentence in what_matters(points, metric))
        found.append(f"{points[0].specs[metric].label}: {sentences}")
    return found + doubts(points, metrics)


def doubts(points: Sequence[Outcome], metrics: Sequence[str]) -> list[str]:
    if not points or has_every_pair(points, metrics[0]):
        return []
    return ["Too few combinations were played to tell every pair of rules apart, so these shares are rough."]


def effect_name(outcome: Outcome, effect: Effect) -> str:
    return " × ".join(outcome.path_in_words(path, with_unit=False) for path in effect.paths)


def what_matters(points: Sequence[Outcome], metric: str) -> list[str]:
    """The rule that matters most, what it does, and any pair that acts together.

    They have no full stops, and the first has no capital, since it may follow the metric's label.
    """
    first = points[0]
    found = effects(points, metric)
    singles = [one for one in found if len(one.paths) == 1]
    pairs = [one for one in found if len(one.paths) == 2 and one.share >= _SMALLEST_TO_MENTION]
    if not singles:
        return ["there are too few scenarios to tell the rules apart"]

    top = singles[0]
    if top.share >= _SMALLEST_TO_MENTION:
        share = percent(Estimate(top.share))
        what = "what matters most" if top is found[0] else "what matters most by itself"
        main = f"{what} is {effect_name(first, top)}, with {share} of the variation"
        if cut_effect_on_any(points, metric):
            main += " up to the cut"
        sentences = [main, _what_it_does(points, metric, top.paths[0])]
        if level := [one for one in singles[1:] if one.share >= _ABOUT_AS_MUCH * top.share]:
            sentences.append(f"About as much comes from {listed(effect_name(first, one) for one in level)}")
    elif pairs:
        sentences = ["no rule clearly matters by itself"]
    else:
        sentences = ["no rule clearly matters"]

    if pairs:
        rules = listed(first.path_in_words(path, with_unit=False) for path in pairs[0].paths)
        sentences.append(f"{capitalised(rules)} act together ({percent(Estimate(pairs[0].share))})")
    return sentences


def _what_it_does(points: Sequence[Outcome], metric: str, path: str) -> str:
    """The metric's average at the path's lowest and highest setting."""
    by_setting: dict[str, list[float]] = {}
    for point in points:
        by_setting.setdefault(spoken(point.as_it_acts(path, point.sweep[path])), []).append(point.value(metric))
    averages = {setting: float(np.mean(values)) for setting, values in by_setting.items()}

    def average_at(setting: str) -> str:
        return f"{figure(points[0].specs[metric], Estimate(averages[setting]))} ({setting})"

    lowest = min(averages, key=lambda setting: averages[setting])
    highest = max(averages, key=lambda setting: averages[setting])
    return f"It averages from {average_at(lowest)} to {average_at(highest)}"
