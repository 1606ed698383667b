"""How scenarios differ from the baseline, in sentences."""

from collections.abc import Sequence
from functools import partial

from cardslap_analysis.findings.cut_short import any_reach, change_reach, told, told_change
from cardslap_analysis.findings.figures import amount, percent
from cardslap_analysis.findings.uncertainty import span
from cardslap_analysis.statistics.intervals import cautious_difference, holm_cutoff, p_value
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import listed

MOST_SENTENCES = 20
_MANY_SCENARIOS, _FEW_SENTENCES = 5, 3
_MANY_UNFINISHED = 0.01

# For a headline metric: what it is about, and how to say that it rose or fell.
_WORDING = {
    "minutes": ("length", "games average {} longer", "games average {} shorter"),
    "comeback_rate": ("comebacks", "comebacks rise by {}", "comebacks fall by {}"),
    "unfairness": ("fairness", "the gap in win rates widens by {}", "the gap in win rates narrows by {}"),
    "decided_at": ("when it is decided", "it is decided {} later in the game", "it is decided {} earlier in the game"),
    "spread": ("score spread", "first and last finish {} further apart", "first and last finish {} closer"),
}


def effect(outcome: Outcome, metric: str) -> float:
    """The size of a clear change: in points for a rate, and otherwise relative to the baseline."""
    change = outcome.change(metric)
    if not outcome.is_clear(metric) or change.value is None or outcome.baseline is None:
        return 0.0
    whole = 1 if outcome.specs[metric].is_percent else outcome.baseline.value(metric) or outcome.value(metric)
    return abs(change.value / whole) / (len(outcome.names) if outcome.is_in_fair_shares(metric) else 1)


def ranked(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> list[Outcome]:
    """Those with a baseline, from the largest effect down."""
    compared = [outcome for outcome in outcomes if outcome.baseline]
    return sorted(compared, key=lambda one: -_largest_effect(one, headlines))


def _largest_effect(outcome: Outcome, headlines: Sequence[str]) -> float:
    return max(effect(outcome, name) for name in _worth_telling(outcome, headlines))


def _worth_telling(outcome: Outcome, headlines: Sequence[str]) -> list[str]:
    """The headlines, and where they clearly change, the skill edge and the win rate that moves most."""
    changes = outcome.versus_baseline
    mover = max((name for name in changes if name.startswith("win_rate.")), key=partial(effect, outcome), default="")
    return [*headlines, *(name for name in (mover, "skill_edge") if name in changes and outcome.is_clear(name))]


def cutoff(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> float:
    """Holm's, over every change that the findings look at."""
    looked_at = [
        outcome.p_value(name)
        for outcome in outcomes
        for name in outcome.versus_baseline
        if name in headlines or name.startswith(("win_rate.", "skill_edge"))
    ]
    return holm_cutoff(looked_at, outcomes[0].specs["cards"].confidence)


def changes_of(outcome: Outcome) -> str:
    return outcome.settings(outcome.changes)


def effects(outcome: Outcome, headlines: Sequence[str]) -> str:
    """What differs from the baseline and by how much, largest first, and what does not clearly."""
    clauses, unclear, base = [], [], outcome.baseline or outcome
    for metric in sorted(_worth_telling(outcome, headlines), key=lambda name: -effect(outcome, name)):
        change, size = outcome.versus_baseline[metric], told_change(outcome, metric)
        about, up, down = _wording(outcome, metric)
        if outcome.is_in_fair_shares(metric):
            now, before = (amount(Estimate(one.value(metric) * len(one.names))) for one in (outcome, base))
            clauses.append(
                any_reach([outcome, base], "unfairness").say(f"{about} {now} times a fair share, against {before}")
            )
        elif size is None:
            clauses.append(f"{about} {told(outcome, metric)}, against {told(base, metric)}")
        elif outcome.is_clear(metric):
            before, _, after = (up if (change.value or 0) > 0 else down).rpartition("{}")
            plausible = (
                f", to a plausible {span(outcome, metric)}"
                if metric in outcome.plausible and metric.startswith("win_rate.")
                else ""
            )
            clauses.append(before + size + after + _relative(outcome, metric) + plausible)
        else:
            unclear.append(_WORDING.get(metric, [about.removesuffix(":")])[0])
    if unclear:
        clauses.append(f"no clear change in {listed(unclear, 'or')}")
    if outcome.value("unfinished_rate") > _MANY_UNFINISHED:
        clauses.append(f"but {percent(outcome.metrics['unfinished_rate'])} of its games are cut short with no winner")
    return "; ".join(clauses)


def _wording(outcome: Outcome, metric: str) -> tuple[str, str, str]:
    """What leads up to the metric's value, and how to say that it rose or fell."""
    kind, _, player = metric.partition(".")
    if kind == "win_rate":
        return f"{player} wins", f"{player}'s win rate rises by {{}}", f"{player}'s win rate falls by {{}}"
    if kind == "rate":
        return f"“{player}”:", f"“{player}” rises by {{}}", f"“{player}” falls by {{}}"
    label = outcome.specs[metric].full_label
    about = f"{label[0].lower()}{label[1:]}:"
    if metric == "skill_edge":
        base = (outcome.baseline or outcome).names[0]
        other = f" (from what {base}'s gained)" * (base != outcome.names[0])
        return about, f"{about} up by {{}}{other}", f"{about} down by {{}}{other}"
    _, up, down = _WORDING.get(metric, ("", f"{about} up by {{}}", f"{about} down by {{}}"))
    return about, up, down


def _relative(outcome: Outcome, metric: str) -> str:
    base = outcome.baseline and outcome.baseline.value(metric)
    if not base or outcome.specs[metric].is_percent or any(change_reach(outcome, metric)):
        return ""
    size, rose = effect(outcome, metric), outcome.value(metric) > base
    if size >= 1 and rose:
        return f" ({amount(Estimate(1 + size))} times as much)"
    text = percent(Estimate(size))
    return f" ({text})" if text[0].isalpha() else f" ({'+' if rose else '−'}{text})"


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
    # A point of several paths says little by itself, and the effects have said what matters.
    sentences, most = [], _FEW_SENTENCES if len(first.sweep) > 1 and not has_both else MOST_SENTENCES
    for outcome in order[:most]:
        changes = f" [{changes_of(outcome)}]" if outcome.changes else ""
        subject = f"{outcome.variant}{changes}" if outcome.variant != first.variant else "With"
        which = ", most of all with" if _largest_effect(outcome, headlines) else ", for instance with"
        point = f"{which * has_both} {outcome.point}" if outcome.sweep else ""
        sentences.append(f"{subject}{point}: {effects(outcome, headlines)}.")
    if rest := order[most:]:
        sentences.append(f"The summary has {len(rest):,} more, none with a larger effect.")
    if len(swept := [one for one in outcomes if one.variant == first.variant]) > 2:
        sentences.append(f"{extremes(swept, headlines[0])}{' in the baseline' * has_both}.")
    if comparisons_made >= _MANY_SCENARIOS:
        sentences.append(
            f"With {comparisons_made:,} comparisons, some would look different by chance. These sentences allow for "
            "that, and the tables do not."
        )
    own = "the first scenario" if len(first.sweep) > 2 else first.point or "the baseline"
    against = "the baseline at the same sweep point" if has_both else own
    return f"Compared with {against}, largest effect first", sentences


def extremes(outcomes: Sequence[Outcome], metric: str, *, with_places: bool = True) -> str:
    """The lowest and highest value of a metric."""
    label, known = outcomes[0].specs[metric].full_label, [o for o in outcomes if o.metrics[metric].value is not None]
    if not known:
        return f"{label}: no game has any"
    least, most = (choose(known, key=lambda outcome: outcome.value(metric)) for choose in (min, max))
    way = any_reach(known, metric)  # any scenario that was cut may really be the highest
    lowest, highest = told(least, metric), told(most, metric, way)
    remark = "" if way or _differ(known, metric) else ", with no clear change"
    if lowest == highest:
        return f"{label}: {'about ' * lowest[0].isdigit()}{lowest} throughout{remark}"
    places = [f" ({end.point or end.name})" * (with_places and not remark) for end in (least, most)]
    return f"{label}: from {lowest}{places[0]} to {highest}{places[1]}{remark}"


def _differ(outcomes: Sequence[Outcome], metric: str) -> bool:
    """Whether any two clearly do, by their own intervals or by the sharper comparison with a baseline."""
    least, most = (choose(outcomes, key=lambda one: one.value(metric)).metrics[metric] for choose in (min, max))
    confidence, among = outcomes[0].specs[metric].confidence, set(outcomes)
    if p_value(cautious_difference(most, least), confidence) * len(outcomes) <= 1 - confidence:
        return True
    return any(one.is_clear(metric) for one in outcomes if one.baseline in among and metric in one.versus_baseline)
