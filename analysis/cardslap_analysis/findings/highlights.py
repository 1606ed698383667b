"""The few figures that a glance should take in, each with the finding that goes with it."""

from cardslap_analysis.findings import sentences, uncertainty
from cardslap_analysis.findings.comparison import what_changes
from cardslap_analysis.findings.cut_short import figure_text
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import capitalised

Highlights = dict[str, dict[str, str]]  # by metric: a `heading`, a `figure` and a `sentence`


def highlight(outcome: Outcome, metric: str, heading: str, sentence: str) -> Highlights:
    return {metric: {"heading": heading, "figure": figure_text(outcome, metric), "sentence": sentence}}


def comebacks(outcome: Outcome, finding: str) -> Highlights:
    """The game gives the `finding`, since each has its own idea of a comeback."""
    plausible = uncertainty.plausibly(outcome, "comeback_rate", "Plausibly that is {}.")
    return highlight(outcome, "comeback_rate", "Comebacks", f"{finding}.{plausible}")


def main_figures(found: Highlights) -> list[str]:
    """The metrics that have a tile of their own. Players' wins are shown inside that of `unfairness`."""
    return [metric for metric in found if metric != "change" and not metric.startswith("win_rate.")]


def highlights(outcome: Outcome, of_the_game: Highlights) -> Highlights:
    """Those that all games have, then the game's own, and last how those same figures differ from the baseline's."""
    found = highlight(outcome, "minutes.median", "How long", " ".join(sentences.length(outcome)))
    found |= highlight(outcome, "unfairness", "Who wins", f"{sentences.verdict(outcome)}.")
    for name in outcome.names:
        metric = f"win_rate.{name}"
        found |= highlight(outcome, metric, name, uncertainty.plausibly(outcome, metric, "Plausibly {}.").strip())
    found |= of_the_game
    if outcome.baseline:
        change = what_changes(outcome, main_figures(found), says_if_too_early=True)
        if not change.startswith(tuple(outcome.names)):  # a name stays as it was typed
            change = capitalised(change)
        found["change"] = {"heading": "What changes", "figure": "", "sentence": f"{change}."}
    return found
