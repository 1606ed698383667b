"""What a Ratscrew scenario shows, in sentences."""

from cardslap_analysis.findings.cut_short import figure_text
from cardslap_analysis.findings.run import GameFindings, Highlights, comebacks
from cardslap_analysis.slapping import findings as shared
from cardslap_analysis.statistics.outcome import Outcome

_LONG_WAIT = 2  # minutes


def _sentences(outcome: Outcome) -> list[str]:
    sentences = shared.sentences(outcome, _comebacks(outcome))
    if _giving_up_would_matter(outcome):
        sentences.append(
            "The model assumes that people with no cards wait for ever to slap back in. Here they wait long enough "
            "for that to matter: if yours give up, expect shorter games and fewer comebacks."
        )
    return sentences


def _giving_up_would_matter(outcome: Outcome) -> bool:
    inputs = outcome.inputs
    if outcome.is_settled("slap_ins") or inputs.rules["slap_in"] != "always" or outcome.value("slap_ins") < 1:
        return False
    waits = zip(inputs.players, outcome.by_player("out_minutes"), strict=True)
    return any(player["gives_up_min"] is None and (wait.value or 0) >= _LONG_WAIT for player, wait in waits)


def _advice(outcome: Outcome) -> list[str]:
    if not _giving_up_would_matter(outcome):
        return []
    change = f"players.*.gives_up_min: {_LONG_WAIT}"
    return [f"To see how much giving up matters, add variants: {{giving up: {{{change}}}}}."]


def _highlights(outcome: Outcome) -> Highlights:
    return comebacks(outcome, shared.fell_far(outcome))


def _comebacks(outcome: Outcome) -> list[str]:
    finding = _highlights(outcome)["comeback_rate"]["sentence"]
    if outcome.is_settled("slap_in_win_rate"):
        return [finding]
    slapped_in = outcome.value("slap_in_win_rate")
    if not slapped_in:
        return [f"{finding} No winner had slapped back in."]
    share = figure_text(outcome, "slap_in_win_rate")
    return [f"{finding} In {share} of games they had run out and slapped back in."]


FINDINGS = GameFindings(sentences=_sentences, highlights=_highlights, advice=_advice)
