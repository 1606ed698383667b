"""A table's rules and players, and what each game's `rules` module offers about them."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from cardslap_simulate.fields import Fault, Settings
from cardslap_simulate.players import Player

Rules = TypeVar("Rules", bound=Settings)


class Setup(NamedTuple, Generic[Rules]):
    """All that decides how games go, apart from the seed."""

    rules: Rules
    players: tuple[Player, ...]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def saved(self) -> dict[str, Any]:
        return {"rules": self.rules.saved(), "players": [player.saved() for player in self.players]}

    def shifted(self, seat: int, ms: float) -> "Setup[Rules]":
        """The same table with one player that much slower."""
        player = self.players[seat]
        slower = player.model_copy(update={"shift_ms": player.shift_ms + ms})
        return Setup(self.rules, (*self.players[:seat], slower, *self.players[seat + 1 :]))


class Check(NamedTuple):
    """Finds settings that contradict each other. It is skipped when a setting that it `reads` is itself wrong."""

    reads: tuple[str, ...]
    faults: Callable[[Setup], Iterator[Fault]]


def check(*reads: str) -> Callable[[Callable[[Setup], Iterator[Fault]]], Check]:
    return lambda faults: Check(reads, faults)
