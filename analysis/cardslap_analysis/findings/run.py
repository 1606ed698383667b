"""All the findings of a run, and what a game adds to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardslap_analysis.findings import sentences
from cardslap_analysis.findings.comparison import Comparison
from cardslap_analysis.findings.highlights import Highlights
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import page, section

_MOST_PATHS_NAMED = 3


class Findings(NamedTuple):
    """A run in words, for the terminal and the report. Only `advice` may name a config's keys, or a command."""

    title: str
    subtitle: str
    notices: Sequence[str]
    heading: str = ""  # names the first scenario, if there are several
    sentences: Sequence[str] = ()  # about the first scenario
    effects: Sequence[str] = ()  # which rule of a sweep matters
    comparison: Comparison = Comparison("", [], [])
    caveats: Sequence[str] = ()
    advice: Sequence[str] = ()  # for whoever writes the config. Only the terminal shows it

    def as_list(self) -> list[str]:
        """With no headings to stand under, each finding says by itself which scenarios it is about."""
        about_the_first = [f"{self.heading}: {one}" if self.heading else one for one in self.sentences]
        changes = [
            f"{one.removesuffix('.')} (compared with {self.comparison.against})." for one in self.comparison.changes
        ]
        return [*self.notices, *about_the_first, *self.effects, *changes, *self.comparison.remarks, *self.caveats]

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
    """Words that say which of a run's scenarios a finding is about, such as `With players: 2`."""
    if len(outcome.sweep) > _MOST_PATHS_NAMED and outcome is among[0]:
        return "In the first scenario"
    has_variants = any(other.variant != outcome.variant for other in among)
    variant = "the baseline" if outcome.variant == "baseline" else f"“{outcome.variant}”"
    if has_variants and outcome.sweep:
        return f"In {variant}, with {outcome.point}"
    if has_variants:
        return f"In {variant}"
    return f"With {outcome.point}" if outcome.sweep else ""


def _shared_sentences(outcome: Outcome) -> list[str]:
    return [*sentences.length(outcome), *sentences.wins(outcome), *sentences.decided(outcome)]


def _nothing(_outcome: Outcome) -> dict[str, Any]:
    return {}


def _no_advice(_outcome: Outcome) -> list[str]:
    return []


@dataclass(frozen=True)
class GameFindings:
    """What a game says of one scenario. The defaults suit any game."""

    sentences: Callable[[Outcome], list[str]] = _shared_sentences
    highlights: Callable[[Outcome], Highlights] = _nothing  # besides how long it takes and who wins
    advice: Callable[[Outcome], list[str]] = _no_advice  # for whoever writes the config
    given_shares: Callable[[Outcome], dict[str, float]] = _nothing  # by player, how much of their score is a bonus
