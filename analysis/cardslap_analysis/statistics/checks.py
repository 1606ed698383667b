"""A figure from the games played at home, beside what the model expects of those games."""

from collections.abc import Sequence
from typing import NamedTuple

from cardslap_analysis.text import listed

_MOST_NAMED = 4
_LABELS = {
    "wins": "{}'s wins",
    "slaps": "{}'s share of the slaps",
    "scores": "{}'s average score",
    "minutes": "the minutes of an average game",
}


class Check(NamedTuple):
    what: str  # wins.NAME, slaps.NAME, scores.NAME or minutes
    noted: float
    expected: float
    low: float
    high: float
    fits: bool

    @property
    def topic(self) -> str:
        return self.what.partition(".")[0]

    @property
    def name(self) -> str:
        """Whom it is about, if anyone."""
        return self.what.partition(".")[2]

    @property
    def label(self) -> str:
        return _LABELS[self.topic].format(self.name)

    def text(self, number: float) -> str:
        """One of its numbers."""
        if self.topic == "slaps":
            return f"{number:.0%}"
        if self.topic == "minutes" and number < 10:
            return f"{number:.2g}"
        return f"{round(number):,}"

    @property
    def range_text(self) -> str:
        low, high = self.text(self.low), self.text(self.high)
        return low if low == high else f"{low} to {high}"


def misfit_in_words(checks: Sequence[Check]) -> list[str]:
    """One warning, or none if all fit."""
    misfits = [check for check in checks if not check.fits]
    if not misfits:
        return []
    named = [f"{one.label} (you noted {one.text(one.noted)}, and it expects {one.range_text})" for one in misfits]
    if len(named) > _MOST_NAMED:
        named[_MOST_NAMED:] = [f"{len(named) - _MOST_NAMED} more"]
    doubted = dict.fromkeys("how long a game takes" if one.topic == "minutes" else "who wins" for one in misfits)
    return [
        f"The model does not fit your games in {listed(named)}. "
        f"Do not trust what it says about {listed(doubted, 'or')}. "
        "Check the games for a slip, that any time is for one game, and that any rule that was different is noted."
    ]
