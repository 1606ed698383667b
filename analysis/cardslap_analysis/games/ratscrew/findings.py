"""What a Ratscrew scenario shows, in sentences."""

from cardslap_analysis.findings.cut_short import reach, told
from cardslap_analysis.findings.figures import exact_percent
from cardslap_analysis.findings.highlights import comebacks
from cardslap_analysis.findings.sentences import decided, length, ranking, stands_out, wins
from cardslap_analysis.statistics.outcome import Outcome

_DRIVES_THE_RESULT = 0.1


def findings(outcome: Outcome) -> list[str]:
    sentences = length(outcome)
    if outcome.value("timed_out_rate"):
        sentences.append(f"The time limit ends {told(outcome, 'timed_out_rate')} of games.")
    return [*sentences, *wins(outcome), *_comebacks(outcome), *decided(outcome), f"{sitting_out(outcome)}."]


def highlights(outcome: Outcome) -> dict[str, dict[str, str]]:
    return comebacks(outcome, comeback(outcome))


def comeback(outcome: Outcome) -> str:
    share = {0.25: "a quarter", 0.5: "half"}.get(outcome.inputs.comeback, exact_percent(outcome.inputs.comeback))
    return (
        f"In {told(outcome, 'comeback_rate')} of games the winner had been down to "
        f"{share} of their starting cards or fewer"
    )


def _comebacks(outcome: Outcome) -> list[str]:
    slapped_in = outcome.metrics["slap_in_win_rate"]
    sentence = highlights(outcome)["comeback_rate"]["sentence"]
    if not slapped_in.value:
        return [f"{sentence} No winner had slapped back in."]
    share = told(outcome, "slap_in_win_rate")
    sentences = [f"{sentence} In {share} of games they had run out and slapped back in."]
    if slapped_in.value >= _DRIVES_THE_RESULT:
        sentences.append(
            "So many winners slap back in because the model assumes that nobody tires or wanders off while out "
            "of cards. If yours do, expect shorter games and fewer comebacks."
        )
    return sentences


def sitting_out(outcome: Outcome) -> str:
    ranked = ranking(outcome, "out_minutes")
    (longest, most), (shortest, least) = ranked[0], ranked[-1]
    game = f"an average game of {told(outcome, 'minutes')}"
    if (most.value or 0) < 0.01 * outcome.value("minutes") or not most.value:
        return "Nobody spends long out of cards" + " up to the cut" * bool(reach(outcome, "out_minutes"))
    if stands_out(ranked) and most.value > 1.1 * (least.value or 0):
        long, short = (told(outcome, f"out_minutes.{name}") for name in (longest, shortest))
        return f"{longest} sits out longest, for {long} of {game}; {shortest} for {short}"
    return f"On average a player sits out for {told(outcome, 'out_minutes')} of {game}"


def given_shares(_outcome: Outcome) -> dict[str, float]:
    """Ratscrew has no points, and so none that are given."""
    return {}
