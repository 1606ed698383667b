"""Who notices a pattern, and when their hand lands."""

from cardslap_simulate.compiling.bits import lowest, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined, unsigned
from cardslap_simulate.compiling.stream import draw, tie_breaker
from cardslap_simulate.kernels.reactions import add_form, prefetch_reaction
from cardslap_simulate.slapping.scalar.state import Game, Seat

# A hand in a race is one integer: its time, then a tie-breaker, then its seat. So the smallest wins, ties at random.
_SEAT_BITS = 4
_TIME_SHIFT = _SEAT_BITS + 16


@inlined
def seat_racer(game: Game, seat: int, player: Seat) -> None:
    """Puts a draw's player into the table, laid out as the steps read them."""
    table = game.table
    table.reactions[seat] = player.reactions
    add_form(game.stream, table.reactions[seat])
    for pattern in range(table.pattern_count):
        table.notices[pattern][seat] = player.notices[table.difficulty[pattern]]
        table.delay[pattern][seat] = player.delay[table.difficulty[pattern]]
    table.own_card_time[seat] = player.own_card_time
    table.mistake_gap[seat] = player.mistake_gap
    table.time_limit = player.time_limit


@inlined
def draw_next_race(game: Game, reflexes: Array, seats: int) -> None:
    """Draws how these players will do in their next race. Drawn a race ahead, it is never waited for."""
    while seats:
        seat = lowest(seats)
        game.race_draw[seat] = draw(game.stream)
        prefetch_reaction(reflexes, game.table.reactions[seat], game.race_draw[seat])
        seats = without_lowest(seats)


@inlined
def as_hand(time: int, bits: int, seat: int) -> int:
    """`bits` are the player's draw for this race."""
    return (time << _TIME_SHIFT) | (tie_breaker(bits) << _SEAT_BITS) | seat


@inlined
def delayed(hand: int, time: int) -> int:
    return hand + (time << _TIME_SHIFT)


@inlined
def time_of(hand: int) -> int:
    return hand >> _TIME_SHIFT


@inlined
def seat_of(hand: int) -> int:
    return hand & ((1 << _SEAT_BITS) - 1)


@inlined
def count_patterns(counts: Array, patterns: int) -> None:
    while patterns:
        counts[unsigned(lowest(patterns))] += 1
        patterns = without_lowest(patterns)
