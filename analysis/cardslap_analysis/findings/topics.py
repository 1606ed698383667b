"""What each finding is about. A report gives a topic one panel, with its findings and its chart."""

from typing import NamedTuple


class Topic(NamedTuple):
    heading: str
    chart: str = ""
    is_asked_for: bool = False  # by the config, so that even a report that compares scenarios draws it
    is_told_by_its_chart: bool = False  # whose title says what no finding does

    def says(self, *texts: str) -> list["Finding"]:
        return [Finding(self, text) for text in texts]


class Finding(NamedTuple):
    topic: Topic
    text: str


PLAYERS = Topic("")  # it stands under the title
LENGTH = Topic("How long", "length")
WINS = Topic("Who wins", "wins")
COMEBACKS = Topic("Comebacks", "comeback")
SERIES = Topic("Through a series", "ladder", is_asked_for=True, is_told_by_its_chart=True)
CHECKS = Topic("Your own games", "checks", is_asked_for=True, is_told_by_its_chart=True)
CHANCES = Topic("Chances from here", "chances")
DEAL = Topic("What the deal is worth", "deal", is_asked_for=True)
COURSE = Topic("The course of a game", "course", is_asked_for=True)
RATES = Topic("Your own rates", "rates")
UNKNOWNS = Topic("What is not known")
