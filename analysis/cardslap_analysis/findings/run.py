"""All the findings of a run, and what a game adds to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardslap_analysis.findings import sentences
from cardslap_analysis.findings.highlights import Highlights
from cardslap_analysis.statistics.outcome import Outcome


class Findings(NamedTuple):
    """A run in words, for the terminal and the report."""

    title: str
    subtitle: str
    notices: Sequence[str]
    heading: str = ""  # names the first scenario, if there are several
    sentences: Sequence[str] = ()  # about the first scenario
    effects: Sequence[str] = ()  # which rule of a sweep matters
    compared: str = ""  # the heading of the differences
    differences: Sequence[str] = ()
    caveats: Sequence[str] = ()


def _shared_sentences(outcome: Outcome) -> list[str]:
    return [*sentences.length(outcome), *sentences.wins(outcome), *sentences.decided(outcome)]


def _nothing(_outcome: Outcome) -> dict[str, Any]:
    return {}


@dataclass(frozen=True)
class GameFindings:
    """What a game says of one scenario. The defaults suit any game."""

    sentences: Callable[[Outcome], list[str]] = _shared_sentences
    highlights: Callable[[Outcome], Highlights] = _nothing  # besides how long it takes and who wins
    given_shares: Callable[[Outcome], dict[str, float]] = _nothing  # by player, how much of their score is a bonus
