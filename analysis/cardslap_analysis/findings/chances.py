"""What the games that were followed show, in sentences. Those without a full stop are also the titles of charts."""

from collections.abc import Sequence

import numpy as np

from cardslap_analysis.findings import topics
from cardslap_analysis.findings.comebacks import in_words
from cardslap_analysis.findings.cut_short import up_to_the_cut
from cardslap_analysis.findings.figures import percent
from cardslap_analysis.findings.topics import Finding
from cardslap_analysis.statistics.chances import DEALT, Chance, chances, course_of, is_followed, is_known
from cardslap_analysis.statistics.course import PARTS
from cardslap_analysis.statistics.intervals import cautious_difference
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import counted, listed

KNOWN_WITHIN = 0.1  # the widest half of an interval with which a chance is still given or drawn
TOO_FEW = "Too few games were followed to say"

_ROUND_NUMBERS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000)
_SOME_CHANCE = 0.02
_WORTH_LITTLE = 0.04  # a gap between two chances
_RANKS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace", "10": "ten", "joker": "joker"}


def sentences(outcome: Outcome) -> list[Finding]:
    if not is_followed(outcome):
        return []
    found = []
    if has_positions(outcome):
        found += topics.CHANCES.says(f"{from_here(outcome)}.{_sign_of_skill(outcome)}")
    if dealt_chances(outcome):
        found += topics.DEAL.says(f"{of_the_deal(outcome)}.{_sign_of_a_handicap(outcome)}")
    if has_a_course(outcome):
        found += topics.COURSE.says(f"{halfway(outcome)}.")
    return found


def measure(outcome: Outcome) -> str:
    """What positions are told apart by."""
    return "cards" if course_of(outcome).standing.is_of_cards else "lead"


def has_positions(outcome: Outcome) -> bool:
    """Other than at the start, as a game of one round has not."""
    return is_followed(outcome) and course_of(outcome).visits["lead"][0].times.sum() > course_of(outcome).games


def has_a_course(outcome: Outcome) -> bool:
    return has_positions(outcome) and bool(course_of(outcome).tracks)


def known_chances(outcome: Outcome, names: Sequence[str] = ()) -> dict[int, Estimate]:
    found = chances(outcome, measure(outcome), names)
    return {round(one.value): one.estimate for one in found if is_known(one, KNOWN_WITHIN)}


def chance_text(outcome: Outcome, chance: Estimate) -> str:
    """With no more than two digits, since the next value has much the same."""
    return percent(Estimate(chance.value) if (chance.value or 0) >= 0.1 else outcome.with_doubt(chance))


def a_bad_position(outcome: Outcome, known: dict[int, Estimate]) -> int | None:
    """One of these values, at which a player is well behind but often is. It is a round number if that can be."""
    course = course_of(outcome)
    if not known:
        return None
    if not course.standing.is_of_cards:
        behind = [-points for points in _ROUND_NUMBERS if -points in known]
        still_open = [lead for lead in behind if (known[lead].value or 0) >= _SOME_CHANCE]
        return min(still_open) if still_open else max((lead for lead in known if lead < 0), default=None)
    share = course.cards_in_play / len(outcome.names)
    most = share / 2 if course.standing.sign > 0 else share * 2
    wanted = max((cards for cards in _ROUND_NUMBERS if cards <= most), default=1)
    return min(known, key=lambda cards: abs(cards - wanted))


def position_in_words(outcome: Outcome, value: int) -> str:
    """To follow `a player`."""
    if course_of(outcome).standing.is_of_cards:
        return f"with {counted(value, 'card')}"
    return f"who starts a round {counted(abs(value), 'point')} {'behind' if value < 0 else 'ahead'}"


def from_here(outcome: Outcome) -> str:
    if not has_positions(outcome):
        return "Every game is over before anyone is behind"
    known = known_chances(outcome)
    bad = a_bad_position(outcome, known)
    if bad is None:
        return f"{TOO_FEW} what a player's chances are"
    chance, cut = chance_text(outcome, known[bad]), up_to_the_cut(outcome, "unfairness")
    finding = f"A player {position_in_words(outcome, bad)} goes on to win {chance} of the time{cut}"
    standing = course_of(outcome).standing
    if not standing.is_of_cards:
        return f"{finding}, and as far ahead, {chance_text(outcome, known[-bad])}" if -bad in known else finding
    even = [value for value, found in known.items() if (found.value or 0) >= 0.5]
    if len(outcome.names) == 2 or not even or bad in even:
        return finding
    if standing.sign < 0:
        return f"{finding}, and must be down to {max(even)} for an even chance"
    return f"{finding}, and needs {min(even)} for an even chance"


def by_player(outcome: Outcome) -> str:
    """For players who are not all alike: the one who does best from a bad position, and the one who does worst."""
    bad = a_bad_position(outcome, known_chances(outcome))
    own = {group[0]: known_chances(outcome, group) for group in outcome.groups}
    there = {name: known[bad] for name, known in own.items() if bad is not None and bad in known}
    if bad is None or len(there) < 2:
        return from_here(outcome)
    worst, *_, best = sorted(there, key=lambda name: there[name].value or 0)
    if not cautious_difference(there[best], there[worst]).is_clear:
        return from_here(outcome)
    where = position_in_words(outcome, bad).replace("who starts", "starting")
    most, least = (chance_text(outcome, there[name]) for name in (best, worst))
    best, worst, cut = (
        outcome.with_their_like(best),
        outcome.with_their_like(worst),
        up_to_the_cut(outcome, "unfairness"),
    )
    return f"{where[0].upper()}{where[1:]}, {best} goes on to win {most} of the time{cut}, and {worst} {least}"


def _sign_of_skill(outcome: Outcome) -> str:
    """A sentence to follow another."""
    if outcome.all_are_alike and "skill" not in outcome.specs:
        return ""
    standing = course_of(outcome).standing
    sign = "being behind is" if not standing.is_of_cards else f"{'few' if standing.sign > 0 else 'many'} cards are"
    return f" Among unlike people, {sign} also a sign of a slow player, so a quick one has a better chance than that."


def dealt_kinds(outcome: Outcome) -> list[str]:
    return [by.removeprefix(DEALT) for by in course_of(outcome).visits if by.startswith(DEALT)]


def dealt_chances(outcome: Outcome) -> dict[str, list[Chance]]:
    """By kind, for those of which two numbers or more are known well enough to tell the kinds apart."""
    within = KNOWN_WITHIN * min(2 / len(outcome.names), 0.5)
    found = {
        kind: [one for one in chances(outcome, DEALT + kind) if is_known(one, within)] for kind in dealt_kinds(outcome)
    }
    return {kind: known for kind, known in found.items() if len(known) > 1}


def by_worth(found: dict[str, list[Chance]]) -> list[str]:
    """The kind that makes most difference is first. The last is the one to set beside it: the ace, or the least."""
    first, *others = sorted(found, key=lambda kind: -abs(_worth(found[kind])))
    return [first, *sorted(others, key=lambda kind: kind == "A")]


def _worth(known: list[Chance]) -> float:
    """What one more adds to the chance."""
    values, wins = [one.value for one in known], [one.estimate.value or 0 for one in known]
    return float(np.polyfit(values, wins, 1, w=np.sqrt([one.positions for one in known]))[0])


def kind_in_words(outcome: Outcome, kind: str, count: int = 2) -> str:
    """Such as `jacks`. A user's own kinds stay as they were typed."""
    if "challenges" not in outcome.inputs.rules:
        return f"“{kind}” card" + "s" * (count != 1)
    return _RANKS.get(kind, kind) + "s" * (count != 1)


def of_the_deal(outcome: Outcome) -> str:
    found = dealt_chances(outcome)
    if not found:
        return f"{TOO_FEW} what the deal is worth"
    kind, *others = by_worth(found)
    fewest, *_, most = found[kind]
    if not cautious_difference(most.estimate, fewest.estimate).is_clear:
        kinds = listed((kind_in_words(outcome, one) for one in found), "or") if len(found) <= 4 else "such cards"
        return f"It makes no clear difference how many {kinds} a player is dealt"

    def hand(kind: str, one: Chance) -> str:
        return f"{in_words(round(one.value))} {kind_in_words(outcome, kind, round(one.value))}"

    chance, cut = chance_text(outcome, most.estimate), up_to_the_cut(outcome, "unfairness")
    if abs((most.estimate.value or 0) - (fewest.estimate.value or 0)) < _WORTH_LITTLE:
        others, start = [], "The deal is worth little: dealt"
    else:
        start = "Dealt"
    rivals = [(other, one) for other in others[-1:] for one in found[other] if one.value == most.value]
    against = listed(
        f"{chance_text(outcome, one.estimate)} with {hand(its, one)}" for its, one in [*rivals, (kind, fewest)]
    )
    return f"{start} {hand(kind, most)}, a player wins {chance} of games{cut}, against {against}"


def _sign_of_a_handicap(outcome: Outcome) -> str:
    """A sentence to follow another."""
    deals = {repr((player.get("cards"), player.get("holds"))) for player in outcome.inputs.players}
    return " The players are not dealt alike, so a hand also says whose it is." if len(deals) > 1 else ""


def _lead_in_words(lead: float) -> str:
    points = round(lead)
    return f"{counted(abs(points), 'point')} {'behind' if points < 0 else 'ahead'}" if points else "level"


def halfway(outcome: Outcome) -> str:
    course = course_of(outcome)
    if not course.tracks:
        return "Nobody won a game that was followed"
    by_part = course.winners_quantiles([0.5, 0.1 if course.standing.sign > 0 else 0.9])
    usual, bad = by_part[:, PARTS // 2]
    if course.standing.is_of_cards:
        usual, bad = (f"{cards / course.cards_in_play:.0%}" for cards in (usual, bad))
        finding = f"Halfway through, the winner usually holds {usual} of the cards"
        worse = f"{bad} or more" if course.standing.sign < 0 else "none" if bad == "0%" else f"{bad} or less"
        return finding if bad == usual else f"{finding}, but one in ten has {worse}"
    if not has_positions(outcome):
        return f"In its one round, the winner usually ends up {_lead_in_words(by_part[0, -1])}"
    finding = f"Halfway through, the winner is usually {_lead_in_words(usual)}"
    if round(bad) < 0:
        return f"{finding}, but one in ten trails by {-round(bad):,} or more"
    return f"{finding}, and at the end {_lead_in_words(by_part[0, -1])}"
