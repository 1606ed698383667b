"""A scenario's inputs as plain data, which is all that analysis knows of them."""

from fractions import Fraction
from typing import Any, NamedTuple

MICROSECONDS_PER_MINUTE = 60_000_000


class SeriesInputs(NamedTuple):
    games: int
    step: int
    handicap: str | None  # the players' setting that the ladder moves, if the game has a ladder
    break_min: float = 0


class Standing(NamedTuple):
    """What says how well a player is doing."""

    column: str  # `cards` or `score`
    worst: str  # the column of a game's row that says how far behind they fell
    sign: int = 1  # -1 if less is better

    @property
    def is_of_cards(self) -> bool:
        return self.column == "cards"


COLLECTING, SHEDDING, SCORING = Standing("cards", "low"), Standing("cards", "high", -1), Standing("score", "deficit")


class Inputs(NamedTuple):
    rules: dict[str, Any]
    players: list[dict[str, Any]]
    comeback: float  # how far behind a winner must have been
    own_rules: list[str]  # those that differ from the default
    series: SeriesInputs | None
    unknowns: list[str]  # their paths. With any, each block is played by a draw of its own
    block: int  # games in a row that depend on each other
    has_tokens: bool = False
    draws_in_turn: int = 1  # so many of the first draws take series in turn, until each has its block
    period: int = 0  # moving everyone so many seats on gives the same table. 0 if no such move does
    standing: Standing | None = None  # None in a game that does not say who is behind

    @property
    def is_nameless(self) -> bool:
        """Whether the players were only counted, so that they stand for any such people."""
        return self.period == 1 and self.names == [f"P{number}" for number in range(1, len(self.players) + 1)]

    @property
    def legs(self) -> int:
        return self.series.games if self.series else 1

    @property
    def games_in_turn(self) -> int:
        return self.draws_in_turn * self.block if self.draws_in_turn > 1 else 0

    def unit_at(self, game: int) -> int:
        """From this game on, games are played in multiples of so many."""
        return self.legs if game < self.games_in_turn else self.block

    @property
    def names(self) -> list[str]:
        return [player["name"] for player in self.players]

    @property
    def exact_comeback(self) -> Fraction:
        """The threshold as it was typed: in floats, 0.1 times 30 is more than 3."""
        return Fraction(str(self.comeback))


class Description(NamedTuple):
    """A scenario's inputs in plain words."""

    who: str  # a sentence that names the players
    card: Any  # the rules as html/templates/card.html lays them out
    rules: list[str]
    players: list[str]
    not_known: list[str]
    measured: list[str]
    given: list[str]
    fitted: list[str]
    assumed: list[str]
