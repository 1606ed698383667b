"""Step 3 of a card: the race for a pattern."""

from cardslap_simulate.compiling.bits import NOBODY, choose, has, lowest, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined, prefetch, unsigned
from cardslap_simulate.compiling.stream import draw, happens, reflex_index, tie_breaker
from cardslap_simulate.games.ratscrew.patterns import MAX_PATTERNS
from cardslap_simulate.games.ratscrew.scalar.hands import rank_of
from cardslap_simulate.games.ratscrew.scalar.recorder import record
from cardslap_simulate.games.ratscrew.scalar.state import (
    NEVER,
    SUIT_SHIFT,
    TIME_SHIFT,
    Clause,
    Game,
    Happening,
    Lookups,
)

_LOT_AND_SEAT = (1 << TIME_SHIFT) - 1


@inlined
def may_slap(game: Game) -> int:
    return (game.holders | game.let_in) & ~game.locked_out


@inlined
def who_gambles(game: Game, card: int) -> int:
    table, laid, gamblers = game.table, game.row.cards - game.pile_began, 0
    for seat in range(table.players):
        gamblers |= ((table.gamble_ranks[seat] & game.pile_ranks != 0) | (laid >= table.gamble_pile[seat])) << seat
    game.pile_ranks |= 1 << rank_of(card)
    return gamblers & game.holders & may_slap(game)


@inlined
def get_ready(game: Game, lookups: Lookups, seats: int) -> None:
    """Draws how these players will do in their next race. Drawn a race ahead, it is never waited for."""
    while seats:
        seat, bits = lowest(seats), draw(game.stream)
        game.luck[seat] = bits
        game.reflex_at[seat] = reflex_index(bits, game.table.reflex_first[seat], game.table.reflex_length[seat])
        prefetch(lookups.reflexes, game.reflex_at[seat])
        seats = without_lowest(seats)


@inlined
def race(game: Game, lookups: Lookups, log: Array, layer: int, showing: int, gamblers: int, rare: bool) -> int:
    """Returns whose hand lands first, or NOBODY."""
    table, earliest, racers = game.table, NEVER, may_slap(game)
    seats = racers
    while seats:
        seat = lowest(seats)
        easiest = lowest(showing & table.patterns[seat] | 1 << MAX_PATTERNS) if rare else lowest(showing)
        sees = happens(game.luck[seat], table.sees[easiest][seat])
        reflex = lookups.reflexes[unsigned(game.reflex_at[seat])]
        hand = (reflex << TIME_SHIFT | tie_breaker(game.luck[seat]) << 4 | seat) + table.delay[easiest][seat]
        if rare:
            hand += choose(seat == layer, table.own_card_time[seat], 0)
            hand = choose(hand < 0, hand & _LOT_AND_SEAT, hand)
            if has(gamblers, seat):
                sees, hand = easiest != MAX_PATTERNS, table.gamble_time[seat] | hand & _LOT_AND_SEAT
        hand = choose(sees, hand, NEVER)
        earliest = choose(hand < earliest, hand, earliest)
        seats = without_lowest(seats)
    get_ready(game, lookups, racers)

    time, winner = earliest >> TIME_SHIFT, earliest & 15
    if time > table.window:
        record(game, log, Happening.NO_SLAP, NOBODY, 0, showing)
        return NOBODY
    if rare:
        count_patterns(game.unslapped, showing & ~table.patterns[winner])
    game.row.clock += time
    game.slaps_won[winner] += 1
    game.row.slap_ins += not has(game.holders, winner)
    game.slapped_in |= 1 << winner & ~game.holders
    record(game, log, Happening.SLAP, winner, time, showing & table.patterns[winner])
    return winner


@inlined
def count_patterns(counts: Array, patterns: int) -> None:
    while patterns:
        counts[unsigned(lowest(patterns))] += 1
        patterns = without_lowest(patterns)


@inlined
def confirm(game: Game, lookups: Lookups, showing: int) -> int:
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
        rank, suit = (recent >> 4 * slot) & 15, (recent >> SUIT_SHIFT + 4 * slot) & 15
        if not has(clause.ranks[5 * slot + suit], rank):
            return False
        for above in range(slot):
            same_letter, same_rank = (
                clause.letter[above] == clause.letter[slot],
                (recent >> 4 * above) & 15 == rank,
            )
            if clause.letter[above] and clause.letter[slot] and same_letter != same_rank:
                return False
    return True
