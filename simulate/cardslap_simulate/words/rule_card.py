"""What a rule card holds. It speaks of cards and hands only, so that a stranger to the game could play from it."""

from typing import NamedTuple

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

    @property
    def lines(self) -> list[str]:
        """The rules in force, with words in place of the pictures."""
        lines = [line for section in self.sections for line in _with_examples(section)]
        names_by_task: dict[str, list[str]] = {}
        for name, tasks in self.tasks.items():
            for task in tasks:
                names_by_task.setdefault(f"{task.text} {task.detail}".rstrip(), []).append(name)
        lines += [f"{listed(names)}: {task}" for task, names in names_by_task.items()]
        lines += [line for section in self.corrections for line in section.lines]
        return [*lines, *self.series]


def _with_examples(section: Section) -> list[str]:
    if not section.examples:
        return section.lines
    first, *rest = section.lines
    examples = [f"{example.name} ({example.meaning})" for example in section.examples]
    return [f"{first} {listed(examples)}.", *rest]
