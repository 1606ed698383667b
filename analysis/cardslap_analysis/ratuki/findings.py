"""What a Ratuki scenario shows, in sentences."""

from cardslap_analysis.estimates import estimate
from cardslap_analysis.findings import length, wins
from cardslap_analysis.metrics import Estimate, Metric
from cardslap_analysis.outcome import Outcome
from cardslap_analysis.phrases import amount, exact_percent, percent, with_unit

_MANY_STALLS = 0.1
_STALL_SHARE = Metric("stall_share", "share", "stalled_rounds", "Rounds that stall", of="rounds")


def findings(outcome: Outcome) -> list[str]:
    drawn = outcome.metrics["draw_rate"]
    draws = [f"Of all games, {percent(drawn)} end in a draw."] if drawn.value else []
    stalls = f"{stalling(outcome)}, with no legal card left anywhere."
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
        f"{spread(outcome)}. {margin(outcome)}.",
        f"{comeback(outcome)}.",
        stalls,
        deck,
    ]


def _whole(outcome: Outcome, metric: str) -> str:
    return with_unit(amount(outcome.metrics[metric], most_decimals=0), outcome.specs[metric].unit)


def rounds(outcome: Outcome) -> str:
    usual, long = _whole(outcome, "rounds.median"), _whole(outcome, "rounds.p99")
    return f"A game usually has {usual}" + ("" if long == usual else f", and hardly ever more than {long.split()[0]}")


def spread(outcome: Outcome) -> str:
    return (
        f"First and last usually finish {_whole(outcome, 'spread.median')} apart, "
        f"and in one game in ten {_whole(outcome, 'spread.p90')} or more"
    )


def margin(outcome: Outcome) -> str:
    return f"The winning margin is usually {_whole(outcome, 'margin.median')}"


def comeback(outcome: Outcome) -> str:
    inputs = outcome.inputs
    if inputs.rules["rounds"]:
        deficit = f"{exact_percent(inputs.comeback)} of their final score"
    else:
        deficit = with_unit(f"{max(float(inputs.exact_comeback * inputs.rules['target']), 1):g}", "points")
    return f"In {percent(outcome.metrics['comeback_rate'])} of games the winner had trailed by {deficit} or more"


def stall_share(outcome: Outcome) -> Estimate:
    return estimate(_STALL_SHARE, outcome.sample)


def stalling(outcome: Outcome) -> str:
    return f"Play stalls in {percent(stall_share(outcome))} of rounds"


def given_shares(outcome: Outcome) -> dict[str, float]:
    """For each player with a bonus, the share of their score that it makes up."""
    rounds_played, tally = outcome.tally.sum("rounds"), outcome.tally
    return {
        player["name"]: min(player["bonus"] * rounds_played / max(tally.sum(f"score.{seat}"), 1), 1.0)
        for seat, player in enumerate(outcome.inputs.players)
        if player["bonus"]
    }
