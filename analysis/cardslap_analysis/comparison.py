"""How scenarios differ from the baseline, in sentences."""

from collections.abc import Sequence

from cardslap_analysis.intervals import cautious_difference
from cardslap_analysis.outcome import Outcome
from cardslap_analysis.phrases import figure, percent, size_of_change, unsigned
from cardslap_analysis.text import listed, spelled

MOST_SENTENCES = 20
_MANY_SCENARIOS = 5
_MANY_UNFINISHED = 0.01

# For a headline metric: what it is about, and how to say that it rose or fell.
_WORDING = {
    "minutes": ("length", "games average {} longer", "games average {} shorter"),
    "comeback_rate": ("comebacks", "comebacks rise by {}", "comebacks fall by {}"),
    "unfairness": ("fairness", "the gap in win rates widens by {}", "the gap in win rates narrows by {}"),
    "spread": ("score spread", "first and last finish {} further apart", "first and last finish {} closer"),
}


def effect(outcome: Outcome, metric: str) -> float:
    """The size of a clear change: in points for a rate, and otherwise relative to the baseline."""
    change = outcome.versus_baseline[metric]
    if not change.is_clear or change.value is None or outcome.baseline is None:
        return 0.0
    whole = 1 if outcome.specs[metric].is_percent else outcome.baseline.value(metric) or outcome.value(metric)
    return abs(change.value / whole)


def ranked(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> list[Outcome]:
    """Those with a baseline, from the largest effect down."""
    compared = [outcome for outcome in outcomes if outcome.baseline]
    return sorted(compared, key=lambda one: -max(effect(one, name) for name in [*headlines, *_win_rates(one)]))


def _win_rates(outcome: Outcome) -> list[str]:
    return [name for name in outcome.versus_baseline if name.startswith("win_rate.")]


def changes_of(outcome: Outcome) -> str:
    return ", ".join(f"{path} = {spelled(value)}" for path, value in outcome.changes.items())


def effects(outcome: Outcome, headlines: Sequence[str]) -> str:
    """What differs from the baseline and by how much, largest first, and what does not clearly."""
    clauses, unclear = [], []
    mover = sorted(_win_rates(outcome), key=lambda name: -effect(outcome, name))[:1]
    for metric in sorted([*headlines, *mover], key=lambda name: -effect(outcome, name)):
        change, spec = outcome.versus_baseline[metric], outcome.specs[metric]
        size, rose = size_of_change(spec, unsigned(change)), (change.value or 0) > 0
        about = spec.label.lower()
        wording = _WORDING.get(metric, (about, f"{about}: up by {{}}", f"{about}: down by {{}}"))
        if metric in mover:
            if change.is_clear:
                clauses.append(f"{metric.partition('.')[2]}'s win rate {'rises' if rose else 'falls'} by {size}")
        elif change.is_clear:
            relative = "" if spec.is_percent else f" ({_relative(effect(outcome, metric), rose)})"
            clauses.append(wording[1 if rose else 2].format(size) + relative)
        else:
            unclear.append(wording[0])
    if unclear:
        clauses.append(f"no clear change in {listed(unclear, 'or')}")
    if outcome.value("unfinished_rate") > _MANY_UNFINISHED:
        clauses.append(f"but {percent(outcome.metrics['unfinished_rate'])} of its games are cut short with no winner")
    return "; ".join(clauses)


def _relative(size: float, rose: bool) -> str:
    if size >= 1 and rose:
        return f"{1 + size:,.1f} times"
    return f"{'+' if rose else '−'}{size:.0%}" if size >= 0.01 else "under 1%"


def comparisons(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> tuple[str, list[str]]:
    """A heading and its sentences. Both are empty with one scenario."""
    order = ranked(outcomes, headlines)
    if not order:
        return "", []
    comparisons_made, first = len(order), outcomes[0]
    has_both = bool(first.sweep) and order[0].variant != first.variant
    if has_both:  # a sentence per variant, or one variant's points would crowd out the others
        order = list({outcome.variant: outcome for outcome in reversed(order)}.values())
        order = ranked(order, headlines)
    sentences = []
    for outcome in order[:MOST_SENTENCES]:
        changes = f" [{changes_of(outcome)}]" if outcome.changes else ""
        subject = f"{outcome.variant}{changes}" if outcome.variant != first.variant else "With"
        point = f"{', most of all with' * has_both} {point_of(outcome)}" if outcome.sweep else ""
        sentences.append(f"{subject}{point}: {effects(outcome, headlines)}.")
    if rest := order[MOST_SENTENCES:]:
        sentences.append(f"The summary has {len(rest):,} more, with smaller effects.")
    if len(swept := [one for one in outcomes if one.variant == first.variant]) > 2:
        sentences.append(f"{extremes(swept, headlines[0])}{' in the baseline' * has_both}.")
    if comparisons_made >= _MANY_SCENARIOS:
        sentences.append(
            f"With {comparisons_made:,} comparisons, some will look different by chance: about one figure in "
            "twenty where nothing has really changed."
        )
    against = "the baseline at the same sweep point" if has_both else point_of(first) or "the baseline"
    return f"Compared with {against}, largest effect first", sentences


def point_of(outcome: Outcome) -> str:
    return ", ".join(f"{path}={spelled(value)}" for path, value in outcome.sweep.items())


def extremes(outcomes: Sequence[Outcome], metric: str, *, with_places: bool = True) -> str:
    """The lowest and highest value of a metric."""
    ends = [choose(outcomes, key=lambda outcome: outcome.value(metric)) for choose in (min, max)]
    spec, (least, most) = ends[0].specs[metric], (end.metrics[metric] for end in ends)
    if not cautious_difference(most, least).is_clear:
        return f"{spec.full_label}: about {figure(spec, least)} throughout, with no clear change"
    places = [f" ({point_of(end) or end.name})" * with_places for end in ends]
    return f"{spec.full_label}: from {figure(spec, least)}{places[0]} to {figure(spec, most)}{places[1]}"
