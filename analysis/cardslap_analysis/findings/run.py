"""All the findings of a run, the few that a glance should take in, and what a game adds to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardslap_analysis.findings import sentences, topics, uncertainty
from cardslap_analysis.findings.comebacks import CHANCE, Setback, has_a_chance, with_its_range
from cardslap_analysis.findings.comparison import Comparison, what_changes
from cardslap_analysis.findings.cut_short import figure_text
from cardslap_analysis.findings.tonight import Expected, what_to_expect
from cardslap_analysis.findings.topics import Finding
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import OWN_RULES, capitalised, page, section

_MOST_PATHS_NAMED = 3

Highlights = dict[str, dict[str, str]]  # by metric: a `heading`, a `figure` and a `sentence`


class Findings(NamedTuple):
    """A run in words, for the terminal and the report.

    Only `advice` may name a config's keys or a command, since the page shows the rest to people who see neither.
    """

    title: str
    subtitle: str
    notices: Sequence[str]
    heading: str = ""  # names the first scenario, if there are several
    of_the_first: Sequence[Finding] = ()  # scenario
    effects: Sequence[str] = ()  # which rule of a sweep matters
    comparison: Comparison = Comparison("", [], [])
    caveats: Sequence[str] = ()
    advice: Sequence[str] = ()  # for whoever writes the config. Only the terminal shows it

    @property
    def sentences(self) -> list[str]:
        return [one.text for one in self.of_the_first]

    def as_list(self) -> list[str]:
        """With no headings to stand under, each finding says by itself which scenarios it is about."""
        about_the_first = [f"{self.heading}: {one}" if self.heading else one for one in self.sentences]
        changes = [
            f"{one.removesuffix('.')} (compared with {self.comparison.against})." for one in self.comparison.changes
        ]
        comparing = [*self.effects, *changes, *self.comparison.remarks]
        return [*self.notices, *about_the_first, *comparing, *self.caveats]

    def as_text(self) -> str:
        return page(
            [f"{self.title}: {self.subtitle}", *self.notices],
            section(self.heading, self.sentences),
            section("Which rule matters", self.effects),
            section(self.comparison.heading, self.comparison.changes + self.comparison.remarks),
            [" ".join(self.caveats)] if self.caveats else [],
            section("What you can do next", self.advice),
        )


def scenario_heading(outcome: Outcome, among: Sequence[Outcome]) -> str:
    """Words that say which of a run's scenarios a finding is about, such as `With 2 players`."""
    if len(outcome.sweep) > _MOST_PATHS_NAMED and outcome is among[0]:
        return "In the first scenario"
    has_variants = any(other.variant != outcome.variant for other in among)
    variant = f"Under {OWN_RULES}" if outcome.variant == "baseline" else f"In “{outcome.variant}”"
    if has_variants and outcome.sweep:
        return f"{variant}, with {outcome.point}"
    if has_variants:
        return variant
    return f"With {outcome.point}" if outcome.sweep else ""


def highlight(outcome: Outcome, metric: str, heading: str, sentence: str) -> Highlights:
    return {metric: {"heading": heading, "figure": figure_text(outcome, metric), "sentence": sentence}}


def comebacks(outcome: Outcome, setback: Setback) -> Highlights:
    """The game gives the `setback`, since each has its own idea of one."""
    plausible = uncertainty.range_of_it(outcome, "comeback_rate")
    found = highlight(outcome, "comeback_rate", "Comebacks", f"{setback.of_winners}.{plausible}")
    if not has_a_chance(outcome):
        return found
    return highlight(outcome, CHANCE, "Chance of a comeback", with_its_range(outcome, setback)) | found


def main_figures(found: Highlights) -> list[str]:
    """The metrics that have a tile of their own on the page. Players' wins are shown inside that of `unfairness`."""
    left_out = ("change", "comeback_rate") if CHANCE in found else ("change",)
    return [metric for metric in found if metric not in left_out and not metric.startswith("win_rate.")]


def highlights(outcome: Outcome, of_the_game: Highlights) -> Highlights:
    """Those that all games have, the game's own, skill once it is known, and how they differ from the baseline's."""
    found = highlight(outcome, "minutes.median", "How long", " ".join(sentences.length(outcome)))
    found |= highlight(outcome, "unfairness", "Who wins", f"{sentences.verdict(outcome)}.")
    for name in outcome.names:
        metric = f"win_rate.{name}"
        found |= highlight(outcome, metric, name, uncertainty.plausibly(outcome, metric, "Plausibly {}.").strip())
    found |= of_the_game
    if uncertainty.has_skill(outcome):
        sentence = "At 0 winning is pure luck. At 1 a table's best player always wins."
        found["skill"] = {"heading": "Skill", "figure": uncertainty.skill_text(outcome), "sentence": sentence}
    if outcome.baseline:
        change = what_changes(outcome, main_figures(found), says_if_too_early=True)
        if not change.startswith(tuple(outcome.names)):  # a name stays as it was typed
            change = capitalised(change)
        found["change"] = {"heading": "What changes", "figure": "", "sentence": f"{change}."}
    return found


def _shared_sentences(outcome: Outcome) -> list[Finding]:
    return [*topics.LENGTH.says(*sentences.length(outcome)), *sentences.wins(outcome), *sentences.decided(outcome)]


def _nothing(_outcome: Outcome) -> dict[str, Any]:
    return {}


def _no_sentences(_outcome: Outcome) -> list[str]:
    return []


@dataclass(frozen=True)
class GameFindings:
    """What a game says of one scenario. The defaults suit any game."""

    sentences: Callable[[Outcome], list[Finding]] = _shared_sentences
    highlights: Callable[[Outcome], Highlights] = _nothing  # besides how long it takes and who wins
    setback: Callable[[Outcome], Setback] | None = None  # in a game that has `comeback_chance`
    advice: Callable[[Outcome], list[str]] = _no_sentences  # for whoever writes the config
    given_shares: Callable[[Outcome], dict[str, float]] = _nothing  # by player, how much of their score is a bonus
    gifts: Callable[[Outcome], list[str]] = _no_sentences  # for the card, where much of a score is not earned

    def expected(self, outcome: Outcome) -> Expected:
        """For the card."""
        return what_to_expect(outcome, self.gifts(outcome))
