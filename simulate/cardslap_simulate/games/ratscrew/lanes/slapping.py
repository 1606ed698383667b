"""Steps 3 and 4 of a card, in lanes: the race for a pattern, and mistakes."""

from typing import Any

from numpy import int32

from cardslap_simulate.compiling.lanes.chunk import Chunk
from cardslap_simulate.compiling.lanes.memory import variable
from cardslap_simulate.compiling.lanes.sets import NOBODY, has, lowest, members, next_after, number_of, union
from cardslap_simulate.compiling.lanes.stream import draw, exponential, happens, reflex_index, tie_breaker
from cardslap_simulate.compiling.lanes.vectors import choose, maximum, minimum, only, rarely, repeat
from cardslap_simulate.games.ratscrew.lanes.hands import burn, find_holders

_NEVER = (1 << 31) - 1


def may_slap(game: Any) -> Any:
    return (game.holders | game.let_in) & ~game.locked_out


def is_safe(chunk: Chunk, game: Any) -> Any:
    """Whether the top card skips steps 3 and 4."""
    return (game.owed == 0) & (chunk.table.last_card_is_safe != 0)


def get_ready(chunk: Chunk, game: Any, seats: Any) -> None:
    """Draws how these players will do in their next race."""
    for seat in chunk.seats:
        with only(has(seats, seat)):
            game.luck[seat] = draw(game.stream)


def race(chunk: Chunk, game: Any) -> None:
    """Makes whoever's hand lands first the collector."""
    table = chunk.table
    racers = choose((game.showing != 0) & ~is_safe(chunk, game), may_slap(game), NOBODY)
    earliest, best_lot, winner, slapped = minimum(table.window + 1, _NEVER).to(int32), -1, NOBODY, 0
    for number, seat in enumerate(chunk.seats):
        open_to_them = game.showing & table.patterns[number].to(int32)
        sees, time = _reaction(chunk, game, number, open_to_them)
        lot = tie_breaker(game.luck[seat])
        is_first = has(racers, seat) & sees & ((time < earliest) | (time == earliest) & (lot < best_lot))
        earliest, best_lot = choose(is_first, time, earliest), choose(is_first, lot, best_lot)
        winner, slapped = choose(is_first, seat, winner), choose(is_first, open_to_them, slapped)
    get_ready(chunk, game, racers)

    game.collector = winner
    game.elapsed += choose(winner, earliest, 0)
    game.slaps_won[winner] += 1
    game.slap_ins += has(winner, ~game.holders)
    game.slapped_in |= winner & ~game.holders
    for pattern in members(len(chunk.variant.patterns)):
        game.shown[pattern] += has(game.showing, pattern)
        game.unslapped[pattern] += has(game.showing & ~slapped, pattern)


def _reaction(chunk: Chunk, game: Any, number: int, patterns: Any) -> tuple[Any, Any]:
    """Whether a player notices the easiest of these patterns, and when their hand then lands."""
    table, seat, chance, delay = chunk.table, 1 << number, 0, 0
    for difficulty, those in reversed(chunk.variant.by_difficulty.items()):
        chance = choose(patterns & those, game.sees[1 << difficulty][seat], chance)
        delay = choose(patterns & those, game.delay[1 << difficulty][seat], delay)
    reflex = chunk.reflexes[reflex_index(game.luck[seat], table.reflex_first[number], table.reflex_length[number])]
    own_card = choose(game.turn == seat, game.own_card_time[seat], 0)
    return happens(game.luck[seat], chance), maximum(reflex + delay + own_card, 0)


def plan_slips(chunk: Chunk, game: Any, seats: Any) -> None:
    left = variable(seats)
    for _ in repeat(lambda: left.value):
        seat = lowest(left.value)
        left.value ^= seat
        game.slip_at[seat] = game.cards + 1 + minimum(game.next_gap * game.slip_gap[seat], 1e9).to(int32)
        game.next_gap = exponential(game.stream)
    game.next_slip = minimum(*(game.slip_at[seat] for seat in chunk.seats))


def make_mistakes(chunk: Chunk, game: Any) -> None:
    table = chunk.table
    slips = union(choose(game.slip_at[seat] == game.cards, seat, 0) for seat in chunk.seats)
    offenders = variable(choose((game.showing == 0) & ~is_safe(chunk, game), slips, NOBODY))
    for _ in repeat(lambda: offenders.value):
        seat = choose(offenders.value & game.turn, game.turn, next_after(game.turn, offenders.value))
        offenders.value ^= seat
        is_slap, has_cards = happens(draw(game.stream), game.false_slap_share[seat]), has(game.holders, seat)
        with rarely(choose(is_slap, has(may_slap(game), seat) & (table.patterns[number_of(seat)] != 0), has_cards)):
            with only(is_slap):
                game.locked_out |= choose(table.lockout, seat, NOBODY)
                game.strikes[seat] += ~has_cards
                game.let_in &= ~choose(game.strikes[seat] >= table.strikes, seat, NOBODY)
            game.mistakes += 1
            game.elapsed += table.penalty_time
            burn(chunk, game, seat, minimum(table.penalty_cards, game.held[seat]))
            find_holders(chunk, game)
    plan_slips(chunk, game, slips)
