"""A table's rules and players, and checks that they fit together."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from cardslap_simulate.players.player import HANDS_MS, Player
from cardslap_simulate.settings.declaring import NO_DEFAULT, Settings, as_json, setting
from cardslap_simulate.settings.ranges import Range
from cardslap_simulate.settings.readers import count, duration
from cardslap_simulate.settings.reading import Fault

Rules = TypeVar("Rules", bound=Settings)


class Series(Settings):
    """Games in a row, between which a ladder moves the handicaps."""

    games: Annotated[int, count(2, 100)] = setting(
        NO_DEFAULT, "How many are played in a row", label="games in a series", test_values=[2, 7]
    )
    step: Annotated[int | None, count(0, 1000)] = setting(
        None, "How far a win moves the ladder; 0 for not", label="the ladder's step", test_values=[0, 3, 1000]
    )
    break_min: Annotated[float | None, duration()] = setting(
        None,
        "Real minutes for each game, to gather, shuffle and deal. Default: 1, or in Ratuki 0",
        label="time to deal",
        off=0,
        test_values=[0, 2.5],
    )


class Setup(NamedTuple, Generic[Rules]):
    """All that decides how games go, apart from the seed."""

    rules: Rules
    players: tuple[Player, ...]
    series: Series | None = None  # with its step and break filled in
    # For each player who differs from their settings as real people do: by trait, the sd of that on its scale.
    typical_sds: Mapping[str, Mapping[str, float]] = {}
    hands_ms: Mapping[str, float] = HANDS_MS  # what each place of the hands adds to a slap
    draws_in_turn: int = 1  # so many of the first draws take series in turn, so that a small run sees them all

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def legs(self) -> int:
        """The games of a series. A lone game is a series of one."""
        return self.series.games if self.series else 1

    @property
    def step(self) -> int:
        """Of the ladder, or 0 without one."""
        if self.series is None or self.series.step is None:
            return 0
        return self.series.step

    @property
    def break_min(self) -> float:
        """For each game of a series."""
        return (self.series.break_min or 0) if self.series else 0

    def saved(self) -> dict[str, Any]:
        return {key: as_json(value) for key, value in self._asdict().items()}

    def with_traits(self, seat: int, **traits: Any) -> "Setup[Rules]":
        """The same table with one player changed. The values are not validated."""
        players = list(self.players)
        players[seat] = players[seat].model_copy(update=traits)
        return self._replace(players=tuple(players))

    def shifted(self, seat: int, ms: float) -> "Setup[Rules]":
        """The same table with one player that much slower."""
        shift = self.players[seat].shift_ms
        if isinstance(shift, Range):
            return self.with_traits(seat, shift_ms=Range(shift.low + ms, shift.high + ms, "ms"))
        return self.with_traits(seat, shift_ms=shift + ms)


class Constraint(NamedTuple):
    """Finds settings that contradict each other. It is skipped when a setting that it `reads` is itself wrong."""

    reads: tuple[str, ...]
    faults: Callable[[Setup], Iterator[Fault]]


def constraint(*reads: str) -> Callable[[Callable[[Setup], Iterator[Fault]]], Constraint]:
    return lambda faults: Constraint(reads, faults)
