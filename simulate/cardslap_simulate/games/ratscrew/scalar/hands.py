"""Cards, and moving them between the hands and the pile."""

import numpy as np

from cardslap_simulate.compiling.bits import next_after
from cardslap_simulate.compiling.jit import inlined, unsigned
from cardslap_simulate.compiling.stream import shuffle
from cardslap_simulate.games.ratscrew.scalar.state import DEMAND_SHIFT, PILE, PLACE_SHIFT, Game


@inlined
def rank_of(card: int) -> int:
    return card & 0xFF


@inlined
def has_demand(card: int) -> bool:
    return card < 0


@inlined
def demand_of(card: int) -> int:
    """The cards that it makes the next player owe: 0 for most, or STOPPER."""
    return np.int64(np.int8(card >> DEMAND_SHIFT))  # type: ignore[return-value]


@inlined
def place_of(card: int) -> int:
    return (card >> PLACE_SHIFT) & 0xFFFF


@inlined
def deal(game: Game, first: int) -> None:
    """A shuffled deck makes any order of dealing as good as another, so each hand is one stretch of it."""
    table = game.table
    for index in range(table.deck_size):
        game.loose[index] = table.deck[index]
    if table.shuffled_deal:
        shuffle(game.stream, game.loose, table.deck_size)
    dealt = 0
    for seat in range(table.players):
        game.fewest[seat] = table.hand_size[first][seat]
        link_up(game, seat, dealt, game.fewest[seat])
        dealt += game.fewest[seat]
    link_up(game, PILE, dealt, table.deck_size - dealt)
    game.holders = table.everyone
    find_next_holders(game)


@inlined
def link_up(game: Game, seat: int, first: int, cards: int) -> None:
    """Makes a hand, or the pile, of some loose cards."""
    place = seat
    for index in range(first, first + cards):
        card = game.loose[unsigned(index)]
        game.link[unsigned(place)] = card
        place = place_of(card)
    game.last[seat] = place
    game.held[seat] = cards


@inlined
def find_next_holders(game: Game) -> None:
    for seat in range(game.table.players):
        game.next_holder[seat] = next_after(seat, game.holders)


@inlined
def take_top(game: Game, seat: int) -> int:
    card = game.link[unsigned(seat)]
    game.link[unsigned(seat)] = game.link[place_of(card)]
    game.held[unsigned(seat)] -= 1
    return card


@inlined
def note_if_empty(game: Game, seat: int) -> None:
    """Must follow `take_top`, before any card is added to that hand."""
    if game.held[unsigned(seat)] == 0:
        game.last[unsigned(seat)] = seat
        game.holders &= ~(1 << seat)


@inlined
def append(game: Game, seat: int, card: int) -> None:
    """Puts a card under a hand."""
    game.link[unsigned(game.last[unsigned(seat)])] = card
    game.last[seat] = place_of(card)
    game.held[seat] += 1


@inlined
def burn(game: Game, seat: int, cards: int) -> None:
    """Puts cards from the top of a hand under the pile, one at a time."""
    for _ in range(cards):
        card = take_top(game, seat)
        if game.held[PILE] == 0:
            game.last[PILE] = place_of(card)
        game.link[place_of(card)] = game.link[PILE]
        game.link[PILE] = card
        game.held[PILE] += 1
        if game.table.burned_is_bottom:
            game.bottom = rank_of(card)


@inlined
def take_pile(game: Game, seat: int) -> None:
    """The pile, bottom card first, goes under a hand."""
    game.link[unsigned(game.last[unsigned(seat)])] = game.link[PILE]
    game.last[unsigned(seat)] = game.last[PILE]
    game.held[unsigned(seat)] += game.held[PILE]
    game.last[PILE] = PILE
    game.held[PILE] = 0


@inlined
def shuffle_pile(game: Game) -> None:
    cards = game.held[PILE]
    for index in range(cards):
        game.loose[index] = take_top(game, PILE)
    shuffle(game.stream, game.loose, cards)
    link_up(game, PILE, 0, cards)
