"""Reads the figures that a sentence states."""

import re
from typing import NamedTuple

FIGURE = re.compile(r"(at least |under |over |about )?(?<![\w=.,])(-?\d[\d,]*\.?\d*)(%| seconds?| hours?)?")
UNITS = {"%": 1, "second": 1 / 60, "hour": 60}


class Stated(NamedTuple):
    """A figure in a sentence. Times are in minutes, and shares in hundredths."""

    value: float
    step: float  # of its last digit, taking it to have two at least
    word: str

    def fits(self, value):
        if self.word == "at least":
            return -1e-9 <= value - self.value <= self.step
        if self.word in ("under", "over"):
            return abs(value) < self.value if self.word == "under" else value > self.value
        is_at_an_end = self.value == 0 and value != 0
        return abs(value - self.value) <= self.step / 2 + 1e-9 and not is_at_an_end


def stated(text):
    found = []
    for word, digits, unit in FIGURE.findall(" ".join(text.split())):
        digits, scale = digits.replace(",", "").rstrip("."), UNITS.get(unit.strip().rstrip("s"), 1)
        step = 10 ** -len(digits.partition(".")[2]) if "." in digits else 10 ** max(len(digits.lstrip("-")) - 2, 0)
        found.append(Stated(float(digits) * scale, step * scale, word.strip()))
    return found


def states(text, *values):
    """Whether the text's figures are these, in this order."""
    figures = stated(text)
    return len(figures) == len(values) and all(map(Stated.fits, figures, values))
