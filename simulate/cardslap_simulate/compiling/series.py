"""What every scalar kernel does between games: find the block's draw, and move the ladder."""

from collections.abc import Callable
from typing import Annotated

from cardslap_simulate.compiling.bits import has
from cardslap_simulate.compiling.jit import Array, inlined
from cardslap_simulate.players.player import MAX_PLAYERS


class Standing:
    """Where a series stands. A lone game is a series of one."""

    block: int  # games that belong together
    legs: int  # games in a series
    step: int
    most: int  # that a handicap can be
    start: Annotated[list[int], MAX_PLAYERS]  # the handicaps of the first leg
    handicap: Annotated[list[int], MAX_PLAYERS]  # the toll or the bonus, as it stands


@inlined
def begin_game(standing: Standing, draws: Array, index: int) -> int:
    """Returns which of the `draws` plays the chunk's game `index`."""
    if index % standing.legs == 0:
        for seat in range(draws.shape[1]):
            standing.handicap[seat] = standing.start[seat]
    return index // standing.block if len(draws) > 1 else 0


@inlined
def move_ladder(standing: Standing, players: int, raised: int) -> None:
    """Raises the handicaps of a set of seats by a step, then takes the smallest off all."""
    if standing.step == 0:
        return
    smallest = standing.most + standing.step
    for seat in range(players):
        if has(raised, seat):
            standing.handicap[seat] += standing.step
        smallest = min(smallest, standing.handicap[seat])
    for seat in range(players):
        standing.handicap[seat] = min(standing.handicap[seat] - smallest, standing.most)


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
