"""What a Ratuki scenario shows, in sentences."""

import math

from cardslap_analysis.findings.cut_short import Reach, reach, told
from cardslap_analysis.findings.figures import exact_percent, percent, with_unit
from cardslap_analysis.findings.highlights import comebacks, highlight
from cardslap_analysis.findings.sentences import decided, length, wins
from cardslap_analysis.findings.uncertainty import plausibly
from cardslap_analysis.statistics.estimates import estimate
from cardslap_analysis.statistics.metrics import Estimate, Metric
from cardslap_analysis.statistics.outcome import Outcome

_MANY_STALLS = 0.1
_STALL_SHARE = Metric("stall_share", "share", "stalled_rounds", "Rounds that stall", of="rounds")


def findings(outcome: Outcome) -> list[str]:
    draws = [f"Of all games, {told(outcome, 'draw_rate')} end in a draw."] if outcome.value("draw_rate") else []
    stalls = stalling(outcome) + (", with no legal card left anywhere." if stall_share(outcome).value else ".")
    if (stall_share(outcome).value or 0) > _MANY_STALLS:
        stalls += " That is a lot. The published rules do not cover it, and here the round is simply scored."
    split = ", ".join(f"{kind}: {copies}" for kind, copies in outcome.inputs.rules["deck"].items())
    deck = "The stalls depend on the deck's split among the numbers, which here is the one in your config."
    if "deck" not in outcome.inputs.own_rules:
        deck = (
            "The deck's split among the numbers is an assumption, and it drives the stalls. "
            f"Count one player's cards, and enter them under rules in the form deck: {{{split}}}."
        )
    return [
        f"{rounds(outcome)}.",
        *length(outcome),
        *wins(outcome),
        *draws,
        *(one["sentence"] for one in highlights(outcome).values()),
        *decided(outcome),
        stalls,
        deck,
    ]


def highlights(outcome: Outcome) -> dict[str, dict[str, str]]:
    average = plausibly(outcome, "spread", "At your table, that plausibly averages {}.")
    return {
        **highlight(outcome, "spread.median", "First to last", f"{spread(outcome)}.{average} {margin(outcome)}."),
        **comebacks(outcome, comeback(outcome)),
    }


def rounds(outcome: Outcome) -> str:
    usual, long = told(outcome, "rounds.median"), told(outcome, "rounds.p99")
    if long == usual or outcome.metrics["rounds.p99"].high is None:
        return f"A game usually has {usual}"
    tail = "one in a hundred has" if reach(outcome, "rounds.p99") else "hardly ever more than"
    return f"A game usually has {usual}, and {tail} {long}"


def spread(outcome: Outcome) -> str:
    way = reach(outcome, "spread.median") or reach(outcome, "spread.p90")
    usual, wide = (told(outcome, f"spread.{level}", Reach.NONE) for level in ("median", "p90"))
    tail = f", and in one game in ten {wide} or more" * (wide != usual)
    return way.say(f"First and last usually {'stand' if way else 'finish'} {usual} apart{tail}")


def margin(outcome: Outcome) -> str:
    what = "lead" if reach(outcome, "margin.median") else "winning margin"
    return f"The {what} is usually {told(outcome, 'margin.median')}"


def comeback_points(outcome: Outcome) -> int:
    """The least deficit of a comeback, in a game to a target."""
    return max(math.ceil(outcome.inputs.exact_comeback * outcome.inputs.rules["target"]), 1)


def comeback(outcome: Outcome) -> str:
    inputs = outcome.inputs
    if inputs.rules["rounds"]:
        deficit = f"{exact_percent(inputs.comeback)} of their final score"
    else:
        deficit = with_unit(f"{comeback_points(outcome):,}", "points")
    return f"In {told(outcome, 'comeback_rate')} of games the winner had trailed by {deficit} or more"


def stall_share(outcome: Outcome) -> Estimate:
    return estimate(_STALL_SHARE, outcome.sample)


def stalling(outcome: Outcome) -> str:
    share = stall_share(outcome)
    return "No round was finished" if share.value is None else f"Play stalls in {percent(share)} of rounds"


def given_shares(outcome: Outcome) -> dict[str, float]:
    """For each player with a bonus, the share of their score that it makes up."""
    given, tally = zip(outcome.names, outcome.tally.totals["bonus_points"], strict=True), outcome.tally
    return {
        name: min(points / max(tally.sum(f"score.{seat}"), 1), 1.0)
        for seat, (name, points) in enumerate(given)
        if points
    }
