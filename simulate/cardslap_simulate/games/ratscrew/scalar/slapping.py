"""Step 3 of a card: the race for a pattern."""

from cardslap_simulate.compiling.bits import NOBODY, choose, has, lowest, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined
from cardslap_simulate.compiling.stream import happens
from cardslap_simulate.games.ratscrew.scalar.decisions import who_is_ready, who_lets_go
from cardslap_simulate.games.ratscrew.scalar.recorder import record
from cardslap_simulate.games.ratscrew.scalar.state import (
    PILE,
    SUIT_CODE_COUNT,
    SUIT_SHIFT,
    Clause,
    Game,
    Happening,
    Lookups,
)
from cardslap_simulate.kernels.reactions import reaction_time
from cardslap_simulate.kernels.series import take_tokens
from cardslap_simulate.slapping.scalar.races import as_hand, count_patterns, draw_next_race, seat_of, time_of
from cardslap_simulate.slapping.scalar.state import NEVER, NO_PATTERN


@inlined
def may_slap(game: Game) -> int:
    return (game.holders | game.may_come_back) & ~game.locked_out


@inlined
def retire(game: Game, seat: int) -> None:
    """They may not slap again with no cards in this game."""
    game.retired |= 1 << seat
    game.may_come_back &= ~game.retired


@inlined
def race(game: Game, lookups: Lookups, log: Array, layer: int, showing: int, gamblers: int, general: bool) -> int:
    """Returns whose hand lands first, or NOBODY."""
    table, earliest = game.table, NEVER
    racers = seats = may_slap(game)
    ready = 0
    if general and table.tactics.choosy | table.remember:
        seats &= ~who_lets_go(game, log, racers & ~gamblers, showing)
        ready = who_is_ready(game, log, seats & ~gamblers, showing)
    while seats:
        hand = _hand(game, lookups, lowest(seats), layer, showing, gamblers, ready, general)
        earliest = choose(hand < earliest, hand, earliest)
        seats = without_lowest(seats)
    draw_next_race(game, lookups.reflexes, racers)

    time, winner = time_of(earliest), seat_of(earliest)
    if time > table.window:
        record(game, log, Happening.NO_SLAP, NOBODY, 0, showing)
        return NOBODY
    if general:
        count_patterns(game.unslapped, showing & ~table.patterns[winner])
    game.row.clock += time
    game.slaps_won[winner] += 1
    game.row.slap_ins += not has(game.holders, winner)
    game.slapped_in |= (1 << winner) & ~game.holders
    if general and not has(game.holders, winner):
        game.slap_ins[winner] += 1
        if game.slap_ins[winner] >= table.max_slap_ins:
            retire(game, winner)
    if general and game.standing.catch_up:
        still_in = game.holders | game.may_come_back | (1 << winner)
        take_tokens(game.standing, table.players, 1 << winner, still_in, game.held[PILE])
    record(game, log, Happening.SLAP, winner, time, showing & table.patterns[winner])
    return winner


@inlined
def _hand(
    game: Game, lookups: Lookups, seat: int, layer: int, showing: int, gamblers: int, ready: int, general: bool
) -> int:
    """One player's hand in a race, or NEVER if they do not slap."""
    table, bits = game.table, game.race_draw[seat]
    if general:
        showing = (showing & table.patterns[seat]) | (1 << NO_PATTERN)
    easiest = lowest(showing)
    slaps = happens(bits, table.notices[easiest][seat])
    delay = table.delay[easiest][seat]
    if general and has(ready, seat):
        slaps = easiest != NO_PATTERN
        delay = -table.ready_time[seat]
    if general:
        delay += choose(seat == layer, table.own_card_time[seat], 0)
    time = reaction_time(lookups.reflexes, table.reactions[seat], bits, delay, 0)
    if general and has(gamblers, seat):
        slaps = easiest != NO_PATTERN
        time = table.tactics.gamble_time[seat]
    if general:
        time += game.standing.tokens[seat] * game.standing.token_time
    return choose(slaps, as_hand(time, bits, seat), NEVER)


@inlined
def confirm_suits(game: Game, lookups: Lookups, showing: int) -> int:
    """Tests the patterns that tie ranks to suits, like `10H|9S`. A table of four whole cards would be huge."""
    unsure = showing & game.table.unsure_patterns
    if unsure:
        showing ^= unsure
        for index in range(len(lookups.clauses)):
            clause = lookups.clauses[index]
            if has(unsure, clause.pattern) and _matches(clause, game.recent):
                showing |= 1 << clause.pattern
    return showing


@inlined
def _matches(clause: Clause, recent: int) -> bool:
    for slot in range(clause.slots):
        rank = _code_at(recent, slot)
        suit = _code_at(recent >> SUIT_SHIFT, slot)
        if not has(clause.ranks[SUIT_CODE_COUNT * slot + suit], rank):
            return False
        for above in range(slot):
            are_letters = clause.letter[above] != 0 and clause.letter[slot] != 0
            same_letter = clause.letter[above] == clause.letter[slot]
            same_rank = _code_at(recent, above) == rank
            if are_letters and same_letter != same_rank:
                return False
    return True


@inlined
def _code_at(codes: int, depth: int) -> int:
    """The rank or suit of the card that lies so far under the top one."""
    return (codes >> (4 * depth)) & 15
