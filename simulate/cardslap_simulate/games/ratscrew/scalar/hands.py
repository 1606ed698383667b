"""Ratscrew's cards, its deal, and burning."""

import numpy as np

from cardslap_simulate.compiling.bits import next_after
from cardslap_simulate.compiling.jit import inlined, unsigned
from cardslap_simulate.compiling.stream import below, shuffle
from cardslap_simulate.games.ratscrew.scalar.state import DEMAND_SHIFT, PILE, Game
from cardslap_simulate.slapping.scalar.hands import deal_hands, fetch_deck, link_up, place_of, take_top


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
def deal(game: Game, first: int) -> None:
    fetch_deck(game, game.table.shuffled_deal != 0)
    if game.table.sure_card_count:
        _put_in_sure_cards(game, first)
    dealt = deal_hands(game, first)
    link_up(game, PILE, dealt, game.table.deck_size - dealt)
    find_next_holders(game)


@inlined
def _put_in_sure_cards(game: Game, first: int) -> None:
    """Swaps each into the stretch of the deck that its player is dealt. Which card of a rank that is goes by chance."""
    table, loose = game.table, game.loose
    for index in range(table.deck_size):
        game.is_sure[index] = False
    for number in range(table.sure_card_count):
        sure = table.sure_cards[number]
        place = sure.number
        for seat in range(sure.seat):
            place += table.hand_size[first][seat]
        found = below(game.stream, table.deck_size)
        while game.is_sure[found] or loose[found] & sure.looks_at != sure.face:
            found = below(game.stream, table.deck_size)
        loose[place], loose[found] = loose[found], loose[place]
        game.is_sure[place] = True
    start = 0
    for seat in range(table.players):
        shuffle(game.stream, loose[start:], table.hand_size[first][seat])
        start += table.hand_size[first][seat]


@inlined
def find_next_holders(game: Game) -> None:
    for seat in range(game.table.players):
        game.next_holder[seat] = next_after(seat, game.holders)


@inlined
def note_if_empty(game: Game, seat: int) -> None:
    """Must follow `take_top`, before any card is added to that hand."""
    if game.held[unsigned(seat)] == 0:
        game.last[unsigned(seat)] = seat
        game.holders &= ~(1 << seat)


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
