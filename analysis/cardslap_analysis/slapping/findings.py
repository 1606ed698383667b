"""What a game in which players race for cards shows, in sentences."""

import math
from collections.abc import Callable

import numpy as np

from cardslap_analysis.findings import topics
from cardslap_analysis.findings.comebacks import Setback, share_in_words
from cardslap_analysis.findings.cut_short import figure_text, up_to_the_cut
from cardslap_analysis.findings.figures import percent
from cardslap_analysis.findings.sentences import (
    decided,
    fair_share,
    group_label,
    how_many_winners,
    length,
    ranking,
    wins,
)
from cardslap_analysis.findings.topics import Finding, Topic
from cardslap_analysis.findings.uncertainty import plausible_text
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome

_SITTING_OUT = Topic("Sitting out", "time_out")
_SHORT_WAIT = 0.01  # of a game
_NOTICEABLY_LONGER = 1.1
_EVEN_SLAPS = 0.01  # the gap between the highest and the lowest share


def sentences(outcome: Outcome, of_comebacks: list[str]) -> list[Finding]:
    found = topics.LENGTH.says(*length(outcome))
    if outcome.value("timed_out_rate"):
        found += topics.LENGTH.says(f"The time limit ends {figure_text(outcome, 'timed_out_rate')} of games.")
    found += wins(outcome)
    if has_comebacks(outcome):
        found += topics.COMEBACKS.says(*of_comebacks)
    found += decided(outcome)
    if can_sit_out(outcome):
        found += _SITTING_OUT.says(f"{sitting_out(outcome)}.")
    return found


def has_comebacks(outcome: Outcome) -> bool:
    return not outcome.is_settled("comeback_rate") and fair_share(outcome) > 0


def setback(outcome: Outcome) -> Setback:
    share = share_in_words(outcome.inputs.comeback)
    return Setback(
        words=f"falls to {share} of their cards" if outcome.inputs.comeback else "runs out of cards",
        of_winners=(
            f"{how_many_winners(outcome, 'comeback_rate')} had been down to {share} of their starting cards or fewer"
        ),
        depth=for_any_hand(outcome, lambda hand: math.floor(outcome.inputs.exact_comeback * hand)),
        axis="Fell to this many cards or fewer",
        winners="winner_low",
        is_a_low=True,
    )


def for_any_hand(outcome: Outcome, depth_of: Callable[[int], int]) -> int | None:
    """The depth of a comeback, if it is the same whatever the winner was dealt."""
    hands = outcome.tally.histograms["winner_start"]
    depths = {depth_of(int(hands.quantile(end))) for end in (0, 1)} if hands.total else set()
    return depths.pop() if len(depths) == 1 else None


def is_never_out_for_long(outcome: Outcome) -> bool:
    longest = max(found.value or 0 for found in outcome.by_player("out_minutes"))
    return longest <= _SHORT_WAIT * outcome.value("minutes")


def can_sit_out(outcome: Outcome) -> bool:
    """Between two players, a game is as good as over when one runs out."""
    return not outcome.is_settled("out_minutes") and (len(outcome.names) > 2 or not is_never_out_for_long(outcome))


def sitting_out(outcome: Outcome) -> str:
    if is_never_out_for_long(outcome):
        return "Nobody spends long out of cards" + up_to_the_cut(outcome, "out_minutes")
    (longest, most), *_, (shortest, least) = ranking(outcome, "out_minutes")
    if outcome.anyone_stands_out("out_minutes") and (most.value or 0) > _NOTICEABLY_LONGER * (least.value or 0):
        long, short = (figure_text(outcome, f"out_share.{name}") for name in (longest, shortest))
        longest, shortest = group_label(outcome, longest), outcome.with_their_like(shortest)
        return f"{longest} sits out longest, for {long} of the time; {shortest} for {short}"
    shares = np.array([[number or 0 for number in share] for share in outcome.by_player("out_share")]).mean(axis=0)
    return f"On average a player sits out for {percent(outcome.with_doubt(Estimate(*shares.tolist())))} of the time"


def who_wins_slaps(outcome: Outcome) -> str:
    (best, most), *_, (worst, least) = ranking(outcome, "slap_share")
    if most.value is None:
        return "Nobody wins a slap"
    if outcome.all_are_alike:
        return f"An average game has {figure_text(outcome, 'slaps')} slaps, and each player is as likely to win one"
    stands_out = outcome.anyone_stands_out("slap_share")
    first, last = group_label(outcome, best), outcome.with_their_like(worst)
    if f"slap_share.{best}" in outcome.plausible:
        if not stands_out:
            return "It is not known who wins most of the slaps"
        highest, lowest = (plausible_text(outcome, f"slap_share.{name}") for name in (best, worst))
        return f"{first} plausibly wins {highest} of the slaps, and {last} {lowest}"
    if most.value - (least.value or 0) <= _EVEN_SLAPS:
        return f"An average game has {figure_text(outcome, 'slaps')} slaps, shared about evenly"
    highest, lowest = (figure_text(outcome, f"slap_share.{name}") for name in (best, worst))
    if stands_out:
        return f"{first} wins {highest} of the slaps, and {last} {lowest}"
    return f"Each player wins from {lowest} to {highest} of the slaps, with no clear difference"
