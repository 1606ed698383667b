"""What a Ratscrew scenario shows, in sentences."""

import math

from cardslap_analysis.findings import topics
from cardslap_analysis.findings.cut_short import figure_text
from cardslap_analysis.findings.run import GameFindings, Highlights, comebacks
from cardslap_analysis.findings.topics import Finding
from cardslap_analysis.slapping import findings as shared
from cardslap_analysis.statistics.outcome import Outcome

_LONG_WAIT = 2  # minutes
# With this share of games won after so long a wait, giving up shortens the usual game by a tenth. The share is that of
# games won by someone who slapped back in, times exp(-2 / the usual wait). It was fitted on 160 simulated tables, each
# played with and without `gives_up_min: 2`. At the 60 where the finding appears, the median length fell by a tenth or
# more. It stays silent at 20 others where the median did so too.
_LATE_RETURNS = 0.09


def _sentences(outcome: Outcome) -> list[Finding]:
    sentences = shared.sentences(outcome, _comebacks(outcome))
    if _giving_up_would_matter(outcome):
        sentences += topics.LENGTH.says(
            f"Here people with no cards wait for ever to slap back in. If they give up after {_LONG_WAIT} minutes, "
            "the usual game is probably shorter by a tenth or more."
        )
    return sentences


def _giving_up_would_matter(outcome: Outcome) -> bool:
    inputs = outcome.inputs
    is_patient = all(player["gives_up_min"] is None for player in inputs.players)
    if not (is_patient and inputs.rules["slap_in"] == "always" and outcome.value("out_minutes")):
        return False
    if outcome.metrics["slap_in_win_rate"].low is None:  # too few games to tell
        return False
    if outcome.value("timed_out_rate") >= 0.5:  # the clock then sets the usual length
        return False
    players = len(inputs.players)
    usual_wait = players * outcome.value("out_minutes") / (outcome.value("slap_ins") + players - 1)
    return outcome.value("slap_in_win_rate") * math.exp(-_LONG_WAIT / usual_wait) >= _LATE_RETURNS


def _advice(outcome: Outcome) -> list[str]:
    if not _giving_up_would_matter(outcome):
        return []
    change = f"players.*.gives_up_min: {_LONG_WAIT}"
    return [f"To see how much giving up matters, add variants: {{giving up: {{{change}}}}}."]


def _highlights(outcome: Outcome) -> Highlights:
    return comebacks(outcome, shared.setback(outcome))


def _comebacks(outcome: Outcome) -> list[str]:
    finding = _highlights(outcome)["comeback_rate"]["sentence"]
    if outcome.is_settled("slap_in_win_rate"):
        return [finding]
    slapped_in = outcome.value("slap_in_win_rate")
    if not slapped_in:
        return [f"{finding} No winner had slapped back in."]
    share = figure_text(outcome, "slap_in_win_rate")
    return [f"{finding} In {share} of games they had run out and slapped back in."]


FINDINGS = GameFindings(sentences=_sentences, highlights=_highlights, setback=shared.setback, advice=_advice)
