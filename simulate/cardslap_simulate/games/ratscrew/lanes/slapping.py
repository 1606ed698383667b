"""Steps 3 and 4 of a card, in lanes: the race for a pattern, and mistakes."""

from typing import Any

from numpy import int32

from cardslap_simulate.compiling.lanes.memory import variable
from cardslap_simulate.compiling.lanes.sets import EMPTY, first_bits, has_bit, lowest_bit, next_bit, union
from cardslap_simulate.compiling.lanes.stream import draw, exponential, happens, tie_breaker
from cardslap_simulate.compiling.lanes.vectors import choose, minimum, only, rarely, repeat
from cardslap_simulate.games.ratscrew.lanes.decisions import who_lets_go
from cardslap_simulate.games.ratscrew.lanes.hands import burn, find_holders
from cardslap_simulate.games.ratscrew.lanes.state import NEVER
from cardslap_simulate.kernels.lanes_reactions import reaction_time
from cardslap_simulate.kernels.lanes_series import AllLanes

_LONGEST_GAP = 1e9  # in cards: longer than any game, and within 32 bits


def may_slap(game: Any) -> Any:
    return (game.holders | game.may_come_back) & ~game.locked_out


def is_safe(chunk: AllLanes, game: Any) -> Any:
    """Whether the top card skips steps 3 and 4."""
    return (game.owed == 0) & (chunk.table.last_card_is_safe != 0)


def draw_next_race(chunk: AllLanes, game: Any, seats: Any) -> None:
    """Draws how these players will do in their next race."""
    for seat in chunk.seats:
        with only(has_bit(seats, seat)):
            game.race_draw[seat] = draw(game.stream)


def race(chunk: AllLanes, game: Any) -> None:
    """Makes whoever's hand lands first the collector."""
    table = chunk.table
    racers = choose((game.showing != 0) & ~is_safe(chunk, game), may_slap(game), EMPTY)
    keen = racers & ~who_lets_go(chunk, game) if chunk.shape.has_tactics else racers
    # The best hand so far. At first that is one just too late, which wins every tie.
    earliest = minimum(table.window + 1, NEVER).to(int32)
    best_tie_breaker = -1
    winner = slapped = EMPTY
    for number, seat in enumerate(chunk.seats):
        open_to_them = game.showing & table.patterns[number].to(int32)
        notices, time = _hand(chunk, game, seat, open_to_them)
        own_tie_breaker = tie_breaker(game.race_draw[seat])
        is_sooner = (time < earliest) | ((time == earliest) & (own_tie_breaker < best_tie_breaker))
        is_first = has_bit(keen, seat) & notices & is_sooner
        earliest = choose(is_first, time, earliest)
        best_tie_breaker = choose(is_first, own_tie_breaker, best_tie_breaker)
        winner = choose(is_first, seat, winner)
        slapped = choose(is_first, open_to_them, slapped)
    draw_next_race(chunk, game, racers)

    game.collector = winner
    game.elapsed += choose(winner, earliest, 0)
    game.slaps_won[winner] += 1
    game.slap_ins += has_bit(winner, ~game.holders)
    game.slapped_in |= winner & ~game.holders
    chunk.take_token(game, winner, game.holders | game.may_come_back | winner, game.pile_end - game.pile_start)
    for pattern in first_bits(len(chunk.shape.patterns)):
        game.shown[pattern] += has_bit(game.showing, pattern)
        game.unslapped[pattern] += has_bit(game.showing & ~slapped, pattern)


def _hand(chunk: AllLanes, game: Any, seat: int, patterns: Any) -> tuple[Any, Any]:
    """Whether a player notices the easiest of these patterns, and when their hand then lands."""
    chance = delay = 0
    for difficulty, those in reversed(chunk.shape.by_difficulty.items()):  # the easiest last, so that it counts
        chance = choose(patterns & those, game.notices[1 << difficulty][seat], chance)
        delay = choose(patterns & those, game.delay[1 << difficulty][seat], delay)
    delay += choose(game.turn == seat, game.own_card_time[seat], 0)
    bits = game.race_draw[seat]
    slaps, time = happens(bits, chance), reaction_time(chunk, game.reactions[seat], bits, delay, 0)
    if chunk.shape.has_tactics:
        gambles = has_bit(game.gamblers, seat)
        slaps |= gambles & (patterns != EMPTY)
        time = choose(gambles, chunk.table.tactics.gamble_time[chunk.seats.index(seat)].to(int32), time)
    return slaps, time + chunk.token_time(game, seat)


def plan_mistakes(chunk: AllLanes, game: Any, seats: Any) -> None:
    left = variable(seats)
    for _ in repeat(lambda: left.value):
        seat = lowest_bit(left.value)
        left.value ^= seat
        gap = minimum(game.next_gap * game.mistake_gap[seat], _LONGEST_GAP)
        game.mistake_at[seat] = game.cards + 1 + gap.to(int32)
        game.next_gap = exponential(game.stream)
    game.next_mistake = minimum(*(game.mistake_at[seat] for seat in chunk.seats))


def has_a_mistake(game: Any) -> Any:
    return game.cards == game.next_mistake


def make_mistakes(chunk: AllLanes, game: Any) -> None:
    """From the layer round."""
    mistaken = union(choose(game.mistake_at[seat] == game.cards, seat, EMPTY) for seat in chunk.seats)
    offenders = variable(choose((game.showing == 0) & ~is_safe(chunk, game), mistaken | game.gamblers, EMPTY))
    for _ in repeat(lambda: offenders.value):
        seat = choose(offenders.value & game.turn, game.turn, next_bit(game.turn, offenders.value))
        offenders.value ^= seat
        _make_mistake(chunk, game, seat)
    plan_mistakes(chunk, game, mistaken)


def _make_mistake(chunk: AllLanes, game: Any, seat: Any) -> None:
    table = chunk.table
    with only(~has_bit(game.gamblers, seat)):
        is_slap = has_bit(game.gamblers, seat) | happens(draw(game.stream), game.false_slap_share[seat])
    has_cards = has_bit(game.holders, seat)
    have_patterns = union(choose(table.patterns[number], one, EMPTY) for number, one in enumerate(chunk.seats))
    can_slap = has_bit(may_slap(game) & have_patterns, seat)
    with rarely(choose(is_slap, can_slap, has_cards)):
        with only(is_slap):
            game.locked_out |= choose(table.lockout, seat, EMPTY)
            game.strikes[seat] += ~has_cards
            game.may_come_back &= ~choose(game.strikes[seat] >= table.strikes, seat, EMPTY)
        game.mistakes += 1
        game.elapsed += table.penalty_time
        penalty = choose(has_bit(table.forgiven, seat), 0, table.penalty_cards)
        burn(chunk, game, seat, minimum(penalty, game.held[seat]))
        find_holders(chunk, game)
