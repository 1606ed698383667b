"""A table's rules and players, and checks that they fit together."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import Field

from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.ranges import Range
from cardslap_simulate.settings.reading import Fault, Settings, as_json, count

Rules = TypeVar("Rules", bound=Settings)


class Series(Settings):
    """Games in a row, between which a ladder moves the handicaps."""

    games: Annotated[int, count(2, 100)] = Field(description="How many are played in a row")
    step: Annotated[int | None, count(0, 1000)] = Field(None, description="How far a win moves the ladder; 0 for not")


class Setup(NamedTuple, Generic[Rules]):
    """All that decides how games go, apart from the seed."""

    rules: Rules
    players: tuple[Player, ...]
    series: Series | None = None  # with its step filled in
    is_typical: bool = False  # whether players differ from their settings as much as real people do

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def legs(self) -> int:
        return self.series.games if self.series else 1

    @property
    def step(self) -> int:
        return (self.series and self.series.step) or 0

    def saved(self) -> dict[str, Any]:
        return {key: as_json(value) for key, value in self._asdict().items() if value}

    def shifted(self, seat: int, ms: float) -> "Setup[Rules]":
        """The same table with one player that much slower."""
        shift = self.players[seat].shift_ms
        shift = Range(shift.low + ms, shift.high + ms, "ms") if isinstance(shift, Range) else shift + ms
        slower = self.players[seat].model_copy(update={"shift_ms": shift})
        return self._replace(players=(*self.players[:seat], slower, *self.players[seat + 1 :]))


class Check(NamedTuple):
    """Finds settings that contradict each other. It is skipped when a setting that it `reads` is itself wrong."""

    reads: tuple[str, ...]
    faults: Callable[[Setup], Iterator[Fault]]


def check(*reads: str) -> Callable[[Callable[[Setup], Iterator[Fault]]], Check]:
    return lambda faults: Check(reads, faults)
