"""The plain Python around every scalar kernel: it starts a series, plays whole blocks, or records one game."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from cardslap_simulate.compiling.jit import Array, fill, records
from cardslap_simulate.kernels.series import Standing
from cardslap_simulate.players.timing import microseconds
from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.lineups import Games, Lineups
from cardslap_simulate.tables.setups import Setup

_TIMES = ("clock", "decided", "time_out")
_LONGER_THAN_A_GAME_MS = 10**15
_BIGGER_THAN_ANY_PILE = 10**6


def first_standing(setup: Setup, player_in: Sequence[int], ladder: Ladder | None) -> Array:
    """A `Standing` as each series begins. `player_in` has the player of each seat."""
    handicaps = ladder.standing(setup) if ladder else [0] * len(player_in)
    standing = records(Standing)
    fill(
        standing[0],
        legs=setup.legs,
        step=setup.step,
        most=ladder.most if ladder else 0,
        start=[handicaps[player] for player in player_in],
        first_tokens=[setup.players[player].tokens for player in player_in],
        token_time=microseconds(setup.rules.token_ms),
        catch_up=setup.rules.catch_up,
        big_pile=setup.rules.big_pile or _BIGGER_THAN_ANY_PILE,
        max_tokens=setup.rules.max_tokens,
    )
    return standing


def on_the_kernels_clock(real_minutes: Any, lineups: Lineups) -> Array:
    """In microseconds, by draw and player. None or infinity is a time that never comes."""
    ms = (np.inf if real_minutes is None else real_minutes) * 60_000 / lineups.slowdown[:, np.newaxis]
    return microseconds(np.minimum(ms, _LONGER_THAN_A_GAME_MS))


def in_real_time(arrays: dict[str, Array], lineups: Lineups) -> dict[str, Array]:
    """A kernel's arrays, with each game's times stretched by its draw's slowdown."""
    games = len(arrays["clock"])
    slowdown = lineups.slowdown[0]
    if len(lineups.slowdown) > 1:
        slowdown = np.resize(lineups.slowdown.repeat(lineups.block), games)
    times = {name: stretched(arrays[name], slowdown) for name in _TIMES if name in arrays}
    if "moments" in arrays:
        times["moments"] = stretched(arrays["moments"], np.broadcast_to(slowdown, games).repeat(arrays["steps"]))
    return arrays | times


def stretched(clock: Array, slowdown: Any) -> Array:
    return (clock * slowdown + 0.5).astype(np.int64)


def play_whole_blocks(play: Callable[[int, int], int], games: int, block: int, on_pause: Callable[[int], None]) -> int:
    """Plays one block or more of so many games, and returns how many games that was.

    `play(first, stop)` is a kernel, which stops after about half a second and returns the next game to play. One
    block can take minutes, so `on_pause` hears of the games played at each stop within one, and may raise.
    """
    reported, played = 0, play(0, games)
    end_of_block = min((played + block - 1) // block * block, games)
    while played < end_of_block:
        on_pause(played - reported)
        reported, played = played, play(played, end_of_block)
    return played


def record(
    play: Callable[..., dict[str, Array]], event: type, packed: Any, lineups: Lineups, seed: int, game: int
) -> tuple[dict[str, Array], Array]:
    """Plays the game twice: to count its events, and then to write them down."""
    events = play(packed, lineups, Games(seed, game, 1), records(event, 1))["events"][0]
    log = records(event, events)
    arrays = play(packed, lineups, Games(seed, game, 1), log)
    log["clock"] = stretched(log["clock"], lineups.slowdown[0])
    return arrays, log


def as_tuples(log: Array) -> Iterator[tuple[Any, ...]]:
    """Events as plain tuples, which are quicker to read, without converting millions at once."""
    for start in range(0, len(log), 10_000):
        yield from log[start : start + 10_000].tolist()
