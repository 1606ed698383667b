"""Moving cards in lanes. A hand or the pile is a row of bytes, top card first in a hand and last in the pile."""

from typing import Any

from cardslap_simulate.compiling.lanes.sets import first_bits, number_of, union
from cardslap_simulate.compiling.lanes.stream import shuffle
from cardslap_simulate.compiling.lanes.vectors import choose, maximum, minimum, only
from cardslap_simulate.games.ratscrew.lanes.patterns import rank_of
from cardslap_simulate.games.ratscrew.lanes.state import LAID_NUMBERS, MOST_BURNED
from cardslap_simulate.kernels.lanes_series import DECK_AT, AllLanes


def _pile_home(chunk: AllLanes, game: Any) -> Any:
    return game.base + 2 * chunk.shape.room


def _hand_homes(chunk: AllLanes, game: Any) -> dict[int, Any]:
    return {seat: game.base + number * chunk.shape.stretch for number, seat in enumerate(chunk.seats, start=1)}


def deal(chunk: AllLanes, game: Any) -> None:
    """The deck is shuffled as the pile, and what is not dealt stays there."""
    shape, pile = chunk.shape, _pile_home(chunk, game)
    chunk.cards.copy(DECK_AT, pile, shape.room)
    shuffle(game.stream, chunk.cards, pile, shape.deck_size)
    game.pile_start = pile
    game.pile_end = pile + shape.deck_size
    for number, (seat, home) in enumerate(_hand_homes(chunk, game).items()):
        chunk.cards.copy(game.pile_start, home, shape.room)
        game.top[seat] = home
        game.held[seat] = chunk.table.hand_size[number_of(game.first)][number]
        game.pile_start += game.held[seat]
    game.holders = sum(chunk.seats)


def peek(chunk: AllLanes, game: Any) -> None:
    """Reads the top four cards of each hand, with 0 for any that it lacks."""
    for seat in chunk.seats:
        # A byte of ones for each card held. The top bit is never part of a card.
        held_bits = 0x7FFFFFFF >> maximum(31 - 8 * game.held[seat], 0)
        game.upcoming[seat] = chunk.cards.read(game.top[seat], 4) & held_bits


def put_on_pile(game: Any, card: Any, number: int) -> None:
    """It waits in `laid` for the pass's other cards."""
    four, place = divmod(number, 4)
    game.laid[1 << four] |= card << (8 * place)


def move_laid(chunk: AllLanes, game: Any) -> None:
    """Moves the pass's cards from the hands to the pile, and counts the time that laying them took."""
    for number, four in enumerate(first_bits(LAID_NUMBERS)):
        chunk.cards.write(game.pile_end + 4 * number, game.laid[four], 4)
        game.laid[four] = 0
    for seat in chunk.seats:
        still_upcoming = sum(game.upcoming[seat] >= (1 << (8 * place)) for place in range(4))
        laid = minimum(game.held[seat], 4) - still_upcoming
        game.top[seat] += laid
        game.held[seat] -= laid
        game.pile_end += laid
        game.elapsed += laid * game.flip_time[seat]
    find_holders(chunk, game)


def find_holders(chunk: AllLanes, game: Any) -> None:
    game.holders = union(choose(game.held[seat], seat, 0) for seat in chunk.seats)


def burn(chunk: AllLanes, game: Any, seat: Any, cards: Any) -> None:
    """Puts cards from the top of a hand under the pile, one at a time."""
    chunk.cards.copy(game.top[seat], game.pile_start - MOST_BURNED, MOST_BURNED, backwards=True)
    game.top[seat] += cards
    game.held[seat] -= cards
    game.pile_start -= cards
    with only(cards):
        note_burned(chunk, game)


def note_burned(chunk: AllLanes, game: Any) -> None:
    if chunk.shape.has_bottom:
        with only(chunk.table.burned_is_bottom):
            game.bottom = rank_of(chunk.cards.read(game.pile_start))


def take_pile(chunk: AllLanes, game: Any, seat: Any) -> None:
    """The pile, bottom card first, goes under a hand."""
    chunk.cards.copy(game.pile_start, game.top[seat] + game.held[seat], chunk.shape.room)
    game.held[seat] += game.pile_end - game.pile_start
    game.pile_start = game.pile_end = _pile_home(chunk, game)


def has_moved_far(chunk: AllLanes, game: Any) -> Any:
    return union(game.top[seat] > home + 2 * chunk.shape.room for seat, home in _hand_homes(chunk, game).items())


def move_hands_home(chunk: AllLanes, game: Any) -> None:
    for seat, home in _hand_homes(chunk, game).items():
        chunk.cards.copy(game.top[seat], home, chunk.shape.room)
        game.top[seat] = home
