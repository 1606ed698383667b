"""Plays one game with the kernel's recorder on, and reads its log."""

from collections.abc import Callable, Iterator
from typing import Any

from cardslap_simulate.compiling.jit import Array, records
from cardslap_simulate.tables.lineups import Games, Lineups


def record(
    play: Callable[..., dict[str, Array]], event: type, packed: Any, lineups: Lineups, seed: int, game: int
) -> tuple[dict[str, Array], Array]:
    """Plays the game twice: to count its events, and then to write them down."""
    events = play(packed, lineups, Games(seed, game, 1), records(event, 1))["events"][0]
    log = records(event, events)
    return play(packed, lineups, Games(seed, game, 1), log), log


def as_tuples(log: Array) -> Iterator[tuple[Any, ...]]:
    """Events as plain tuples, which are quicker to read, without converting millions at once."""
    for start in range(0, len(log), 10_000):
        yield from log[start : start + 10_000].tolist()
