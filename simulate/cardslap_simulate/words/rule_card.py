"""The rules in force as a card that a stranger to the game could play from. It speaks of cards and hands only."""

from typing import NamedTuple

from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.players import series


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
    handicap: str
    starts: dict[str, int]  # each player's handicap in the first game
    games: int  # in a series, or 1

    @property
    def lines(self) -> list[str]:
        """All of it, with words in place of the pictures."""
        lines = []
        for _, (first, *rest), examples in self.sections:
            shown = [f"{example.name} ({example.meaning})" for example in examples]
            lines += [f"{first} {series(shown)}." if shown else first, *rest]
        return [*lines, *self.personal, *self.ladder]


def ladder_lines(setup: Setup, ladder: Ladder) -> list[str]:
    if not setup.step:
        return [f"Play {setup.legs} games in a row."] if setup.series else []
    handicap, starts = ladder.handicap, ladder.standing(setup)
    move = f"the winner's {handicap}" if ladder.raises_winner else f"everyone else's {handicap}"
    winner = starts.index(min(starts) if ladder.raises_winner else max(starts))  # so that the second step shows too
    steps = starts, ladder.raised(setup, winner), ladder.moved(setup, winner)
    before, between, after = (", ".join(map(str, numbers)) for numbers in steps)
    return [
        f"Play {setup.legs} games in a row. After each game that has a winner, {move} goes up by {setup.step}.",
        f"Then take the smallest {handicap} off everyone's, so that someone has 0. None stays above {ladder.most:,}.",
        f"For example, if {setup.names[winner]} wins the first game, "
        f"the numbers, in seating order, go from {before} to {between}"
        + f", and then to {after}" * (after != between)
        + ".",
    ]
