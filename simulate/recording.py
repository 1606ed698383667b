"""One game played by the usual kernel, with its recorder on."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from cardslap_sim.simulate.jit import Array, records


class Line(NamedTuple):
    """An event in a player's terms."""

    event: str
    player: str | None
    card: str | None
    text: str


class Recording(NamedTuple):
    arrays: dict[str, Array]  # as `play` gives them, for the one game
    corrections: dict[str, Any]  # what the game's row has in a replay and not in a run
    clock: Array  # by event
    lines: Callable[[], Iterator[Line]]
    state: dict[str, Array]  # more columns of the events


def record(
    play: Callable[..., dict[str, Array]], event: type, tables: Any, seed: int, game: int
) -> tuple[dict[str, Array], Array]:
    """Plays the game twice: to count its events, and then to write them down."""
    events = play(tables, seed, game, 1, records(event, 1))["events"][0]
    log = records(event, events)
    return play(tables, seed, game, 1, log), log


def in_blocks(log: Array) -> Iterator[tuple[Any, ...]]:
    """Events as plain tuples, which are quicker to read, without converting millions at once."""
    for start in range(0, len(log), 10_000):
        yield from log[start : start + 10_000].tolist()
