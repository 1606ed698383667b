"""A figure from the games played at home, beside what the model expects of those games."""

from collections.abc import Sequence
from typing import NamedTuple

from cardslap_analysis.text import listed

SLAPS_PER_GAME = "slaps_per_game"
_MOST_NAMED = 4
_LABELS = {
    "wins": "{}'s wins",
    "slaps": "{}'s share of the slaps",
    "scores": "{}'s average score",
    SLAPS_PER_GAME: "the slaps in an average game",
    "minutes": "the minutes of an average game",
}
_DOUBTED = {"minutes": "how long a game takes", SLAPS_PER_GAME: "how many slaps a game has"}


class Check(NamedTuple):
    what: str  # wins.NAME, slaps.NAME, scores.NAME, slaps_per_game or minutes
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
        if self.topic in ("minutes", SLAPS_PER_GAME) and number < 10:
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
    doubted = dict.fromkeys(_DOUBTED.get(one.topic, "who wins") for one in misfits)
    to_check = ["that any time is for one game", "that any rule that was different is noted"]
    if any(one.topic == SLAPS_PER_GAME for one in misfits):
        to_check[0] = "that slaps are totals over all the games that are noted together"
    return [
        f"The model does not fit your games in {listed(named)}. "
        f"Do not trust what it says about {listed(doubted, 'or')}. "
        f"Check the games for a slip, {', and '.join(to_check)}."
    ]
