"""What a rule card holds. It speaks of cards and hands only, so that a stranger to the game could play from it."""

from typing import NamedTuple

from cardslap_simulate.words.phrases import listed


class Example(NamedTuple):
    """Cards in the order laid, such as `7H`, with what they are."""

    name: str
    meaning: str
    cards: list[str]
    is_own_text: bool = False  # a designer's, in which no letter stands for a suit


class Section(NamedTuple):
    heading: str
    lines: list[str]
    examples: tuple[Example, ...] = ()  # they follow the first line


class Task(NamedTuple):
    """One thing for one person to do, in words for a child of eight."""

    picture: str  # its name in the analysis's templates/card_pictures.html
    text: str
    detail: str = ""
    number: int = 0  # that the picture shows
    examples: tuple[Example, ...] = ()  # shown in place of a picture


class ScoreSheet(NamedTuple):
    games: int  # in a series, or 1
    caption: str
    first_boxes: dict[str, str]  # by name, what is already written in the first game's box
    carried: list[str]  # a heading for each number that is noted for next time


class RuleCard(NamedTuple):
    """Its parts, in the order in which they are printed."""

    tasks: dict[str, list[Task]]  # by name
    usual_task: Task  # for the box of someone who has none
    corrections: list[Section]  # how tokens and the ladder work
    series: list[str]  # how many games to play, if that is set
    in_short: list[str]  # how a game is won, and what goes for everyone, for those who skip the full rules
    next_time: str
    guests: list[str]
    sections: list[Section]  # the full rules
    house_rules: frozenset[str]  # the lines and examples, by name, that the usual game does not have
    sheet: ScoreSheet
    tips: tuple[str, ...] = ()  # ways to play that still pay, so that nobody has them to themselves

    @property
    def tips_as_printed(self) -> list[str]:
        return [*self.tips, "The figures here are for play without these. With them, games may take longer."]

    @property
    def lines(self) -> list[str]:
        """The rules in force, with words in place of the pictures."""
        lines = [line for section in self.sections for line in _with_examples(section)]
        lines += _by_task(self.tasks)
        lines += [line for section in self.corrections for line in section.lines]
        return [*lines, *self.series]


def _by_task(tasks: dict[str, list[Task]]) -> list[str]:
    """Those who do the same share a line, and a detail is given only the first time."""
    names_by_words: dict[tuple[str, str], list[str]] = {}
    for name, own_tasks in tasks.items():
        for task in own_tasks:
            names_by_words.setdefault((task.text, task.detail), []).append(name)
    lines = []
    details_given = set()
    for (text, detail), names in names_by_words.items():
        line = f"{listed(names)}: {text}"
        if detail and detail not in details_given:
            line += f" {detail}"
            details_given.add(detail)
        lines.append(line)
    return lines


def _with_examples(section: Section) -> list[str]:
    if not section.examples:
        return section.lines
    first, *rest = section.lines
    examples = [f"{example.name} ({example.meaning})" for example in section.examples]
    return [f"{first} {listed(examples)}.", *rest]
