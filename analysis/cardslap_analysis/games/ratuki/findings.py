"""What a Ratuki scenario shows, in sentences."""

import math

from cardslap_analysis.findings import topics
from cardslap_analysis.findings.comebacks import Setback
from cardslap_analysis.findings.cut_short import CutEffect, cut_effect, figure_text
from cardslap_analysis.findings.figures import exact_percent, percent, with_unit
from cardslap_analysis.findings.run import GameFindings, Highlights, comebacks, highlight
from cardslap_analysis.findings.sentences import decided, how_many_winners, length, wins
from cardslap_analysis.findings.topics import Finding, Topic
from cardslap_analysis.statistics.estimates import estimate
from cardslap_analysis.statistics.metrics import Estimate, Metric
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import listed

_SCORES = Topic("First to last", "spread")
_STALLS = Topic("How rounds end", "endings")
_SOME_STALLS = 0.05
_MUCH_OF_A_SCORE = 0.25
_STALL_SHARE = Metric("stall_share", "share", "stalled_rounds", "Rounds that stall", of="rounds")


def _sentences(outcome: Outcome) -> list[Finding]:
    found = topics.LENGTH.says(*length(outcome))
    if not outcome.is_settled("rounds"):
        found += topics.LENGTH.says(f"{rounds(outcome)}.")
    if "timed_out_rate" in outcome.specs and outcome.value("timed_out_rate"):
        found += topics.LENGTH.says(f"The time limit ends {figure_text(outcome, 'timed_out_rate')} of games.")
    found += wins(outcome)
    if outcome.value("draw_rate"):
        found += topics.WINS.says(f"Of all games, {figure_text(outcome, 'draw_rate')} end in a draw.")
    highlights = _highlights(outcome)
    found += _SCORES.says(highlights["spread.median"]["sentence"])
    if can_come_back(outcome):
        found += topics.COMEBACKS.says(highlights["comeback_rate"]["sentence"])
    return [*found, *decided(outcome), *_STALLS.says(*_stalls(outcome))]


def _highlights(outcome: Outcome) -> Highlights:
    scores = f"{spread(outcome)}."
    if has_a_margin_of_its_own(outcome):
        scores += f" {margin(outcome)}."
    return highlight(outcome, "spread.median", "First to last", scores) | comebacks(outcome, setback(outcome))


def has_a_margin_of_its_own(outcome: Outcome) -> bool:
    """Between two players, the winning margin is the gap from first to last."""
    return len(outcome.names) > 2


def can_come_back(outcome: Outcome) -> bool:
    """Not if a game is one round, by its rules or because its target is so low."""
    is_one_round = outcome.value("rounds.p90") <= 1 and not outcome.value("comeback_rate")
    return not (outcome.is_settled("comeback_rate") or is_one_round)


def rounds(outcome: Outcome) -> str:
    usual, long = figure_text(outcome, "rounds.median"), figure_text(outcome, "rounds.p99")
    if outcome.is_settled("rounds"):
        return f"Under these rules a game has {usual}"
    if long == usual or outcome.metrics["rounds.p99"].high is None:
        return f"A game usually has {usual}"
    if cut_effect(outcome, "rounds.p99"):
        return f"A game usually has {usual}, and one in a hundred has {long}"
    return f"A game usually has {usual}, and hardly ever more than {long}"


def spread(outcome: Outcome) -> str:
    effect = cut_effect(outcome, "spread.median") or cut_effect(outcome, "spread.p90")
    usual = figure_text(outcome, "spread.median", CutEffect.NONE)  # the whole sentence is qualified instead
    wide = figure_text(outcome, "spread.p90", CutEffect.NONE)
    verb = "stand" if effect else "finish"
    finding = f"First and last usually {verb} {usual} apart"
    if wide != usual:
        finding += f", and in one game in ten {wide} or more"
    return effect.qualify(finding)


def margin(outcome: Outcome) -> str:
    what = "lead" if cut_effect(outcome, "margin.median") else "winning margin"
    return f"The {what} is usually {figure_text(outcome, 'margin.median')}"


def setback(outcome: Outcome) -> Setback:
    inputs = outcome.inputs
    if inputs.rules["rounds"]:
        share = exact_percent(inputs.comeback)
        depth, deficit, words = None, f"{share} of their final score", f"falls behind by {share} of the winning score"
    else:
        depth = max(math.ceil(inputs.exact_comeback * inputs.rules["target"]), 1)
        deficit = with_unit(f"{depth:,}", "points")
        words = f"falls {deficit} behind"
    of_winners = f"{how_many_winners(outcome, 'comeback_rate')} had trailed by {deficit} or more"
    if not can_come_back(outcome):
        of_winners = "Nobody can come back in a game of one round"
    return Setback(words, of_winners, depth, "Trailed by so many points or more", "winner_deficit")


def _stall_share(outcome: Outcome) -> Estimate:
    return outcome.with_doubt(estimate(_STALL_SHARE, outcome.sample))


def stalling(outcome: Outcome) -> str:
    share = _stall_share(outcome)
    return "No round was finished" if share.value is None else f"Play stalls in {percent(share)} of rounds"


def _stalls(outcome: Outcome) -> list[str]:
    """A few are no finding."""
    if (_stall_share(outcome).value or 0) < _SOME_STALLS:
        return []
    finding = f"{stalling(outcome)}, with no legal card left anywhere. Here such a round is simply scored."
    if "deck" not in outcome.inputs.own_rules:
        finding += " That depends on the deck's split among the numbers, which is assumed, so count one player's cards."
    return [finding]


def _advice(outcome: Outcome) -> list[str]:
    if "deck" in outcome.inputs.own_rules:
        return []
    split = ", ".join(f"{kind}: {copies}" for kind, copies in outcome.inputs.rules["deck"].items())
    return [f"To enter your own deck, write it under rules in the form deck: {{{split}}}."]


def _given_shares(outcome: Outcome) -> dict[str, float]:
    """For each player with a bonus, the share of their score that it makes up."""
    shares = {}
    for seat, name in enumerate(outcome.names):
        bonus = outcome.tally.totals["bonus_points"][seat]
        score = outcome.tally.sum(f"score.{seat}")
        if bonus:
            shares[name] = min(bonus / max(score, 1), 1.0)
    return shares


def _gifts(outcome: Outcome) -> list[str]:
    """A gift is a bonus, and what a card scores beyond what it would for the player who gets least."""
    bonus_shares = _given_shares(outcome)
    least_worth = min(player["points_per_card"] for player in outcome.inputs.players)
    gifts = []
    for player in outcome.inputs.players:
        from_cards = 1 - bonus_shares.get(player["name"], 0)
        given = 1 - from_cards * least_worth / player["points_per_card"]
        if given >= _MUCH_OF_A_SCORE:
            gifts.append(f"{given:.0%} of {player['name']}'s")
    if not gifts:
        return []
    return [f"Much of a score is a gift, and not earned by play: about {listed(gifts)}."]


FINDINGS = GameFindings(
    sentences=_sentences,
    highlights=_highlights,
    setback=setback,
    advice=_advice,
    given_shares=_given_shares,
    gifts=_gifts,
)
