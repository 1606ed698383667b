"""Cards, and moving them between the hands and the pile."""

import numpy as np
from numpy import uint64

from cardslap_sim.simulate.bits import choose
from cardslap_sim.simulate.jit import inlined
from cardslap_sim.simulate.ratscrew.state import DEMAND_SHIFT, PILE, PLACE_SHIFT, Game
from cardslap_sim.simulate.stream import shuffle


@inlined
def rank_of(card: int) -> int:
    return card & 15


@inlined
def demand_of(card: int) -> int:
    """The cards that it makes the next player owe: 0 for most, or STOPPER."""
    return np.int64(np.int8(card >> DEMAND_SHIFT))  # type: ignore[return-value]


@inlined
def place_of(card: int) -> int:
    return (card >> PLACE_SHIFT) & 0xFFFF


@inlined
def take_top(game: Game, seat: int) -> int:
    card = game.link[uint64(seat)]
    game.link[uint64(seat)] = game.link[place_of(card)]
    game.held[uint64(seat)] -= 1
    return card


@inlined
def end_of(game: Game, seat: int) -> uint64:
    """The place that a card added to this list follows. `take_top` leaves `last` stale on an emptied list."""
    return uint64(choose(game.held[uint64(seat)] == 0, seat, game.last[uint64(seat)]))


@inlined
def append(game: Game, seat: int, card: int) -> None:
    """Puts a card under a hand, or on top of the pile."""
    game.link[end_of(game, seat)] = card
    game.last[seat] = place_of(card)
    game.held[seat] += 1


@inlined
def put_under_pile(game: Game, card: int) -> None:
    game.link[place_of(card)] = game.link[PILE]
    game.link[PILE] = card
    game.held[PILE] += 1


@inlined
def take_pile(game: Game, seat: int) -> None:
    """The pile, bottom card first, goes under a hand."""
    game.link[end_of(game, seat)] = game.link[PILE]
    game.last[uint64(seat)] = game.last[PILE]
    game.held[uint64(seat)] += game.held[PILE]
    game.held[PILE] = 0


@inlined
def shuffle_pile(game: Game) -> None:
    cards = game.held[PILE]
    for index in range(cards):
        game.loose[index] = take_top(game, PILE)
    shuffle(game.stream, game.loose, cards)
    for index in range(cards):
        append(game, PILE, game.loose[index])
