"""The rules in force as a card that a stranger to the game could play from. It speaks of cards and hands only."""

from typing import NamedTuple

from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.phrases import listed


class Example(NamedTuple):
    """Cards in the order laid, such as `7H`, with what they are."""

    name: str
    meaning: str
    cards: list[str]


class Section(NamedTuple):
    heading: str
    lines: list[str]
    examples: tuple[Example, ...] = ()  # they follow the first line


class RuleCard(NamedTuple):
    sections: list[Section]
    personal: list[str]  # what each person does differently
    ladder: list[str]
    handicap: str  # that the ladder moves, if there is one
    starts: dict[str, int]  # each player's handicap in the first game
    games: int  # in a series, or 1

    @property
    def lines(self) -> list[str]:
        """All of it, with words in place of the pictures."""
        lines = []
        for section in self.sections:
            first, *rest = section.lines
            if section.examples:
                examples = [f"{example.name} ({example.meaning})" for example in section.examples]
                first += f" {listed(examples)}."
            lines += [first, *rest]
        return [*lines, *self.personal, *self.ladder]


def rule_card(setup: Setup, sections: list[Section], personal: list[str], ladder: Ladder | None = None) -> RuleCard:
    """A game's own words, with those about the series added."""
    series = [f"Play {setup.legs} games in a row."] if setup.series else []
    if ladder is None:
        return RuleCard(sections, personal, series, "", dict.fromkeys(setup.names, 0), setup.legs)
    if setup.step:
        series = _ladder_lines(setup, ladder)
    starts = dict(zip(setup.names, ladder.standing(setup), strict=True))
    return RuleCard(sections, personal, series, ladder.handicap, starts, setup.legs)


def _ladder_lines(setup: Setup, ladder: Ladder) -> list[str]:
    handicap = ladder.handicap
    whose = "the winner's" if ladder.raises_winner else "everyone else's"
    return [
        f"Play {setup.legs} games in a row. "
        f"After each game that has a winner, {whose} {handicap} goes up by {setup.step}.",
        f"Then take the smallest {handicap} off everyone's, so that someone has 0. None stays above {ladder.most:,}.",
        _ladder_example(setup, ladder),
    ]


def _ladder_example(setup: Setup, ladder: Ladder) -> str:
    starts = ladder.standing(setup)
    # With this winner the smallest handicap rises, so the example shows both halves of a move.
    winner = starts.index(min(starts) if ladder.raises_winner else max(starts))
    raised, moved = ladder.raised(setup, winner), ladder.moved(setup, winner)
    text = f"For example, if {setup.names[winner]} wins the first game, the numbers, in seating order, go "
    text += f"from {_numbers(starts)} to {_numbers(raised)}"
    if moved != raised:
        text += f", and then to {_numbers(moved)}"
    return f"{text}."


def _numbers(handicaps: list[int]) -> str:
    return ", ".join(map(str, handicaps))
