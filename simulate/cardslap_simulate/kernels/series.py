"""What carries on through a series, in every scalar kernel: the block's draw, the ladder and the tokens."""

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
    first_tokens: Annotated[list[int], MAX_PLAYERS]  # of the first leg
    tokens: Annotated[list[int], MAX_PLAYERS]  # as they stand
    token_time: int
    catch_up: int
    big_pile: int  # a taking of so many cards costs two tokens
    max_tokens: int


@inlined
def begin_game(standing: Standing, draws: Array, index: int) -> int:
    """Returns which of the `draws` plays the chunk's game `index`."""
    if index % standing.legs == 0:
        for seat in range(draws.shape[1]):
            standing.handicap[seat] = standing.start[seat]
            standing.tokens[seat] = standing.first_tokens[seat]
    return index // standing.block % len(draws) if len(draws) > 1 else 0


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


@inlined
def take_tokens(standing: Standing, players: int, takers: int, still_in: int, cards: int) -> None:
    """With `catch_up`, for a set of takers. If everyone who is still in then has a token, each puts one back."""
    each = 2 if cards >= standing.big_pile else 1
    all_have_one = True
    for seat in range(players):
        standing.tokens[seat] += each * has(takers, seat)
        if has(still_in, seat) and standing.tokens[seat] == 0:
            all_have_one = False
    for seat in range(players):
        if all_have_one and has(still_in, seat):
            standing.tokens[seat] -= 1
        standing.tokens[seat] = min(standing.tokens[seat], standing.max_tokens)
