"""Moves cards between hands and piles, which are lists. A hand starts at its top card, and a pile at its bottom."""

from cardslap_simulate.compiling.jit import inlined, unsigned
from cardslap_simulate.compiling.stream import shuffle
from cardslap_simulate.slapping.scalar.state import PLACE_SHIFT, Game


@inlined
def place_of(card: int) -> int:
    return (card >> PLACE_SHIFT) & 0xFFFF


@inlined
def fetch_deck(game: Game, is_shuffled: bool) -> None:
    """Into `loose`."""
    table = game.table
    for index in range(table.deck_size):
        game.loose[index] = table.deck[index]
    if is_shuffled:
        shuffle(game.stream, game.loose, table.deck_size)


@inlined
def deal_hands(game: Game, first: int) -> int:
    """Returns how many cards that took. In a shuffled deck, one stretch makes as good a hand as any other cards."""
    table = game.table
    dealt = 0
    for seat in range(table.players):
        game.fewest[seat] = table.hand_size[first][seat]
        link_up(game, seat, dealt, game.fewest[seat])
        dealt += game.fewest[seat]
    game.holders = table.everyone
    return dealt


@inlined
def link_up(game: Game, owner: int, first: int, cards: int) -> None:
    """Makes a list of some loose cards."""
    place = owner
    for index in range(first, first + cards):
        card = game.loose[unsigned(index)]
        game.link[unsigned(place)] = card
        place = place_of(card)
    game.last[owner] = place
    game.held[owner] = cards


@inlined
def take_top(game: Game, owner: int) -> int:
    """If that empties the list, its `last` must be set to its head before any card is added."""
    card = game.link[unsigned(owner)]
    game.link[unsigned(owner)] = game.link[place_of(card)]
    game.held[unsigned(owner)] -= 1
    return card


@inlined
def append(game: Game, owner: int, card: int) -> None:
    """Puts a card under a hand, or on a pile."""
    game.link[unsigned(game.last[unsigned(owner)])] = card
    game.last[unsigned(owner)] = place_of(card)
    game.held[unsigned(owner)] += 1


@inlined
def take_pile(game: Game, seat: int, pile: int) -> None:
    """A pile that is not empty goes under a hand, bottom card first."""
    game.link[unsigned(game.last[unsigned(seat)])] = game.link[unsigned(pile)]
    game.last[unsigned(seat)] = game.last[unsigned(pile)]
    game.held[unsigned(seat)] += game.held[unsigned(pile)]
    game.last[unsigned(pile)] = pile
    game.held[unsigned(pile)] = 0


@inlined
def shuffle_pile(game: Game, pile: int) -> None:
    cards = game.held[pile]
    for index in range(cards):
        game.loose[index] = take_top(game, pile)
    shuffle(game.stream, game.loose, cards)
    link_up(game, pile, 0, cards)
