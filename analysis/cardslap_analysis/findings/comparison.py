"""How scenarios differ from the baseline, in sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from cardslap_analysis.findings.cut_short import change_text, cut_effect_on_any, cut_effects_on_change, figure_text
from cardslap_analysis.findings.figures import about, amount, percent
from cardslap_analysis.findings.uncertainty import plausible_text
from cardslap_analysis.statistics.metrics import ChangeWords, Estimate
from cardslap_analysis.statistics.outcome import Outcome, any_two_differ, first_of_each_variant, lowest_and_highest
from cardslap_analysis.text import OWN_RULES, listed

_MOST_SENTENCES = 20
_MOST_SENTENCES_OF_SEVERAL_PATHS = 3  # such a point says little by itself, and "which rule matters" says the rest
_MANY_COMPARISONS = 5
_MANY_UNFINISHED = 0.01
_NOTICEABLE = 0.1  # a change of ten points in a percentage, or of a tenth in any other figure


class Comparison(NamedTuple):
    """Scenarios against their baseline. It is empty with one scenario."""

    against: str  # what they are compared with
    changes: list[str]  # a sentence for each scenario, from the largest change down
    remarks: list[str]

    @property
    def heading(self) -> str:
        return f"Compared with {self.against}, largest effect first"


def ranked(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> list[Outcome]:
    """Those with a baseline, from the largest change down."""
    compared = [outcome for outcome in outcomes if outcome.baseline]
    return sorted(compared, key=lambda one: -_largest_change(one, headlines))


def _largest_change(outcome: Outcome, headlines: Sequence[str]) -> float:
    return max(map(outcome.relative_change, _metrics_to_mention(outcome, headlines)), default=0)


def _metrics_to_mention(outcome: Outcome, headlines: Sequence[str]) -> list[str]:
    """The headlines, and where they clearly change, the win rate that moves most and the skill edge."""
    compared = outcome.versus_baseline
    win_rates = [name for name in compared if name.startswith("win_rate.")]
    moves_most = max(win_rates, key=outcome.relative_change, default="")
    extras = [name for name in (moves_most, "skill_edge") if name in compared and outcome.is_clear(name)]
    return [name for name in (*headlines, *extras) if outcome.can_be_compared(name)]


def what_changes(outcome: Outcome, headlines: Sequence[str], *, says_if_too_early: bool = False) -> str:
    return "; ".join(each_change(outcome, headlines, says_if_too_early=says_if_too_early))


def each_change(outcome: Outcome, headlines: Sequence[str], *, says_if_too_early: bool = False) -> list[str]:
    """What differs from the baseline and by how much, largest first, and then what does not clearly differ.

    "No clear change" needs an interval, and with `says_if_too_early` one that rules out a large change.
    """
    clauses, unchanged, undecided = [], [], []
    for metric in sorted(_metrics_to_mention(outcome, headlines), key=lambda name: -outcome.relative_change(name)):
        if clause := _clause(outcome, metric):
            clauses.append(clause)
        elif outcome.versus_baseline[metric].low is None or (says_if_too_early and _could_be_large(outcome, metric)):
            undecided.append(wording_of(outcome, metric).topic)
        else:
            unchanged.append(wording_of(outcome, metric).topic)
    if unchanged:
        clauses.append(f"no clear change in {listed(unchanged, 'or')}")
    if undecided:
        clauses.append(f"with so few games we cannot tell yet what happens to {listed(undecided, 'or')}")
    if outcome.value("unfinished_rate") > _MANY_UNFINISHED:
        clauses.append(f"but {figure_text(outcome, 'unfinished_rate')} of its games are cut short with no winner")
    return clauses


def _could_be_large(outcome: Outcome, metric: str) -> bool:
    """Whether the interval of the change from the baseline leaves room for one that a family would notice."""
    _, low, high = outcome.versus_baseline[metric]
    if low is None or high is None or outcome.baseline is None:
        return True
    whole = 1 if outcome.specs[metric].is_of_a_whole else abs(outcome.baseline.value(metric))
    return max(-low, high) > _NOTICEABLE * whole


def _clause(outcome: Outcome, metric: str) -> str | None:
    """How one metric differs from the baseline's, or None if it does not clearly."""
    baseline = outcome.baseline or outcome
    subject = _subject(outcome, metric)
    if outcome.is_in_fair_shares(metric):
        clause = (
            f"{subject} {_fair_shares(outcome, metric)} times a fair share, against {_fair_shares(baseline, metric)}"
        )
        return cut_effect_on_any([outcome, baseline], "unfairness").qualify(clause)
    size = change_text(outcome, metric)
    if size is None:
        return f"{subject} {figure_text(outcome, metric)}, against {figure_text(baseline, metric)}"
    if not outcome.is_clear(metric):
        return None

    wording = wording_of(outcome, metric)
    template = wording.rose if outcome.value(metric) > baseline.value(metric) else wording.fell
    before, _, after = template.rpartition("{}")  # not `format`, since a name may have braces
    clause = before + size + after + _in_proportion(outcome, metric)
    if metric.startswith("win_rate.") and metric in outcome.plausible:
        clause += f", to a plausible {plausible_text(outcome, metric)}"
    return clause


def _fair_shares(outcome: Outcome, win_rate: str) -> str:
    return amount(Estimate(outcome.value(win_rate) * len(outcome.names)))


def _as_compared(outcome: Outcome, name: str) -> str:
    """A player, with those who are like them if they are so in the baseline too."""
    return outcome.with_their_like(name) if (outcome.baseline or outcome).groups == outcome.groups else name


def _subject(outcome: Outcome, metric: str) -> str:
    """The words that go before the metric's value."""
    if metric.startswith("win_rate."):
        return f"{_as_compared(outcome, metric.removeprefix('win_rate.'))} wins"
    label = outcome.specs[metric].full_label
    return f"{label[0].lower()}{label[1:]}:"


def wording_of(outcome: Outcome, metric: str) -> ChangeWords:
    """The metric's own, or else one made from its label."""
    spec = outcome.specs[metric]
    if spec.wording:
        return spec.wording
    if metric.startswith(("win_rate.", "rate.")):
        kind, _, name = metric.partition(".")
        topic = spec.label
        if kind == "win_rate":
            who = _as_compared(outcome, name)
            topic = f"{name}'s win rate" if who == name else f"the win rate of {who}"
        return ChangeWords(spec.label, topic, topic + " rises by {}", topic + " falls by {}")
    subject = _subject(outcome, metric)
    note = ""
    probed_in_baseline = (outcome.baseline or outcome).names[0]
    if metric == "skill_edge" and probed_in_baseline != outcome.names[0]:
        note = f" (from what {probed_in_baseline}'s gained)"
    return ChangeWords(
        spec.label, subject.removesuffix(":"), subject + " up by {}" + note, subject + " down by {}" + note
    )


def _in_proportion(outcome: Outcome, metric: str) -> str:
    """Such as ` (+12%)`. Nothing for a percentage or a scale, or where games were cut short."""
    before = outcome.baseline.value(metric) if outcome.baseline else 0
    if not before or outcome.specs[metric].is_of_a_whole or any(cut_effects_on_change(outcome, metric)):
        return ""
    size = outcome.relative_change(metric)
    has_risen = outcome.value(metric) > before
    if has_risen and size >= 1:
        return f" ({amount(Estimate(1 + size))} times as much)"
    text = percent(Estimate(size))
    if not text[0].isdigit():  # such as "under 0.1%"
        return f" ({text})"
    return f" (+{text})" if has_risen else f" (−{text})"


def comparisons(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> Comparison:
    compared = ranked(outcomes, headlines)
    if not compared:
        return Comparison("", [], [])
    first = outcomes[0]
    has_swept_variants = bool(first.sweep) and compared[0].variant != first.variant

    to_mention, most = compared, _MOST_SENTENCES
    if has_swept_variants:  # a sentence for each variant, or one variant's points would crowd out the others
        to_mention = first_of_each_variant(compared)
    elif len(first.sweep) > 1:
        most = _MOST_SENTENCES_OF_SEVERAL_PATHS
    changes = [f"{_scenario(one, first, headlines)}: {what_changes(one, headlines)}." for one in to_mention[:most]]
    remarks = []
    if len(to_mention) > most:
        remarks.append(f"There are {len(to_mention) - most:,} more, none with a larger effect.")

    baseline_points = [one for one in outcomes if one.variant == first.variant]
    if len(baseline_points) > 2:
        where = f" under {OWN_RULES}" if has_swept_variants else ""
        remarks.append(f"{extremes(baseline_points, headlines[0])}{where}.")
    if len(compared) >= _MANY_COMPARISONS:
        remarks.append(
            f"With {len(compared):,} comparisons, some would look different by chance. These sentences allow for "
            "that, and the tables do not."
        )
    return Comparison(_what_is_compared_with(first, has_swept_variants), list(dict.fromkeys(changes)), remarks)


def _what_is_compared_with(first: Outcome, has_swept_variants: bool) -> str:
    if has_swept_variants:
        return f"{OWN_RULES} with the same other settings"
    if len(first.sweep) > 2:
        return "the first scenario"
    return first.point or OWN_RULES


def _scenario(outcome: Outcome, first: Outcome, headlines: Sequence[str]) -> str:
    """The words that open a scenario's sentence."""
    if outcome.variant == first.variant:
        return f"With {outcome.point}"
    name = outcome.variant
    if outcome.changes:
        name += f" [{outcome.settings_in_words(outcome.changes)}]"
    if not outcome.sweep:
        return name
    if _largest_change(outcome, headlines):
        return f"{name}, most of all with {outcome.point}"
    return f"{name}, for instance with {outcome.point}"


def extremes(outcomes: Sequence[Outcome], metric: str, *, with_places: bool = True) -> str:
    """The lowest and highest value of a metric, and `with_places`, the scenarios that have them."""
    label = outcomes[0].specs[metric].full_label
    known = [one for one in outcomes if one.metrics[metric].value is not None]
    if not known:
        return f"{label}: no game has any"
    lowest, highest = lowest_and_highest(known, metric)
    effect = cut_effect_on_any(known, metric)  # any scenario that was cut may really be the highest
    low, high = figure_text(lowest, metric), figure_text(highest, metric, effect)
    remark = "" if effect or any_two_differ(known, metric) else ", with no clear change"
    if low == high:
        return f"{label}: {about(low)} throughout{remark}"
    if with_places and not remark:
        return f"{label}: from {low} ({lowest.label}) to {high} ({highest.label})"
    return f"{label}: from {low} to {high}{remark}"
