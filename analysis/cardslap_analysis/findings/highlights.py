"""The few figures that a glance should take in, each with the finding that goes with it."""

from collections.abc import Sequence

from cardslap_analysis.findings import sentences, uncertainty
from cardslap_analysis.findings.comparison import effects
from cardslap_analysis.findings.cut_short import told
from cardslap_analysis.statistics.outcome import Outcome


def highlight(outcome: Outcome, metric: str, heading: str, sentence: str) -> dict[str, dict[str, str]]:
    return {metric: {"heading": heading, "figure": told(outcome, metric), "sentence": sentence}}


def comebacks(outcome: Outcome, finding: str) -> dict[str, dict[str, str]]:
    """Each game has its own idea of one."""
    sentence = f"{finding}.{uncertainty.plausibly(outcome, 'comeback_rate', 'Plausibly that is {}.')}"
    return highlight(outcome, "comeback_rate", "Comebacks", sentence)


def highlights(outcome: Outcome, own: dict[str, dict[str, str]], headlines: Sequence[str]) -> dict[str, dict[str, str]]:
    """`own` are the game's."""
    found = highlight(outcome, "minutes.median", "How long", " ".join(sentences.length(outcome)))
    found |= highlight(outcome, "unfairness", "Who wins", f"{sentences.verdict(outcome)}.")
    for name in outcome.names:
        metric = f"win_rate.{name}"
        found |= highlight(outcome, metric, name, uncertainty.plausibly(outcome, metric, "Plausibly {}.").strip())
    if outcome.baseline:
        change = effects(outcome, headlines)
        is_a_name = change.startswith(tuple(outcome.names))
        sentence = f"{change if is_a_name else change[0].upper() + change[1:]}."
        own = own | {"change": {"heading": "What changes", "figure": "", "sentence": sentence}}
    return found | own
