"""The chance of a comeback, in sentences. Those without a full stop are also the titles of charts."""

import math
from typing import NamedTuple

from cardslap_analysis.findings.cut_short import CutEffect, figure_text, up_to_the_cut
from cardslap_analysis.findings.figures import exact_percent, percent
from cardslap_analysis.findings.sentences import fair_share
from cardslap_analysis.findings.uncertainty import plausibly
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome

CHANCE = "comeback_chance"

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LONG_ODDS = 5.5  # "1 time in 5" could be a tenth out, so a better chance is given as a percentage
_FEW_DRAWS = 0.02  # the share of games with no winner that leaves a fair share much as it is


class Setback(NamedTuple):
    """What it is to fall behind, under one scenario's rules."""

    words: str  # as in "one who falls to a quarter of their cards"
    of_winners: str  # a sentence about how many winners had done so
    depth: int | None  # at which it counts, if that is the same for all players and games
    axis: str  # the label of depths in a chart
    winners: str  # the histogram of the winners' depths. That of everyone's is `depth`
    is_a_low: bool = False  # so that less is deeper


def in_words(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def share_in_words(share: float) -> str:
    return {0.25: "a quarter", 0.5: "half"}.get(share, exact_percent(share))


def has_a_chance(outcome: Outcome) -> bool:
    """Whether there is one to speak of."""
    if CHANCE not in outcome.specs or outcome.is_settled(CHANCE):
        return False
    return outcome.metrics[CHANCE].value is not None and fair_share(outcome) > 0


def _one_in(outcome: Outcome, metric: str) -> str:
    """Such as `11` or `1,400`. Nothing where a percentage says it better."""
    chance = outcome.value(metric)
    if not chance or 1 / chance < _LONG_ODDS:
        return ""
    digits = 1 if (outcome.metrics[metric].half_width or chance) > chance / 3 and chance < 0.05 else 2
    return f"{round(1 / chance, min(digits - 1 - math.floor(math.log10(1 / chance)), 0)):,.0f}"


def _nearly_all_are_won(outcome: Outcome) -> bool:
    return fair_share(outcome) * len(outcome.names) > 1 - _FEW_DRAWS


def at_the_start(outcome: Outcome) -> str:
    return f"1 in {len(outcome.names)}" if _nearly_all_are_won(outcome) else percent(Estimate(fair_share(outcome)))


def chance_of_a_comeback(outcome: Outcome, setback: Setback) -> str:
    players = len(outcome.names)
    who, cut = f"Of {in_words(players)} players, one who {setback.words}", up_to_the_cut(outcome, CHANCE)
    if not outcome.value(CHANCE):
        return f"{who} never won in these games{cut}"
    one_in = _one_in(outcome, CHANCE)
    if one_in not in ("", str(players)) and _nearly_all_are_won(outcome):
        return f"{who} still wins 1 time in {one_in}{cut}, against {at_the_start(outcome)} at the start"
    own, fair = percent(outcome.as_known(CHANCE)), percent(Estimate(fair_share(outcome)))
    return f"{who} still wins {own} of the time{cut}, against {fair} at the start"


def with_its_range(outcome: Outcome, setback: Setback) -> str:
    among = "From table to table" if outcome.inputs.is_nameless else "Plausibly"
    return f"{chance_of_a_comeback(outcome, setback)}." + plausibly(outcome, CHANCE, among + " their chance is {}.")


def sentences(outcome: Outcome, setback: Setback) -> list[str]:
    if not has_a_chance(outcome):
        return []
    return [with_its_range(outcome, setback) + _who_comes_back(outcome)]


def _who_comes_back(outcome: Outcome) -> str:
    """A sentence to follow another, where players clearly differ in it."""
    own: dict[str, Estimate] = {name: outcome.metrics[f"{CHANCE}.{name}"] for name in outcome.one_of_each_group}
    known = [name for name, found in own.items() if found.low is not None]
    if len(known) < 2:
        return ""
    worst, *_, best = sorted(known, key=lambda name: own[name].value or 0)
    if (own[best].low or 0) <= (own[worst].high or 0):
        return ""
    most, least = (figure_text(outcome, f"{CHANCE}.{name}", CutEffect.NONE) for name in (best, worst))
    best, worst = outcome.with_their_like(best), outcome.with_their_like(worst)
    cut = up_to_the_cut(outcome, CHANCE)
    return f" It depends on who falls: {best} comes back {most} of the time{cut}, and {worst} {least}."
