"""Step 3 of a card: the race for a pattern."""

from numpy import uint64

from cardslap_sim.simulate.bits import NOBODY, choose, has, lowest, without_lowest
from cardslap_sim.simulate.jit import Array, inlined
from cardslap_sim.simulate.ratscrew.hands import rank_of
from cardslap_sim.simulate.ratscrew.patterns import MAX_PATTERNS
from cardslap_sim.simulate.ratscrew.recorder import record
from cardslap_sim.simulate.ratscrew.state import NEVER, SUIT_SHIFT, Clause, Game, Happening, Lookups, Table
from cardslap_sim.simulate.stream import draw, happens, reflex_time, tie_breaker


@inlined
def may_slap(game: Game) -> int:
    return (game.holders | game.let_in) & ~game.locked_out


@inlined
def who_gambles(table: Table, game: Game, card: int) -> int:
    laid, gamblers = game.row.cards - game.pile_began, 0
    for seat in range(table.players):
        player = table.seats[seat]
        gamblers |= ((player.gamble_ranks & game.pile_ranks != 0) | (laid >= player.gamble_pile)) << seat
    game.pile_ranks |= 1 << rank_of(card)
    return gamblers & game.holders & may_slap(game)


@inlined
def race(
    table: Table, lookups: Lookups, game: Game, log: Array, layer: int, showing: int, gamblers: int
) -> int:
    """Returns whose hand lands first, or NOBODY."""
    allowed, earliest = may_slap(game), NEVER
    for seat in range(table.players):
        player = table.seats[seat]
        open_to_them = choose(has(allowed, seat), showing & player.patterns, 0)
        easiest = lowest(open_to_them | 1 << MAX_PATTERNS)
        bits = draw(game.stream)
        sees = happens(bits, player.sees[easiest])
        time = reflex_time(bits, lookups.reflexes, player.reflex_first, player.reflex_length)
        time = max(time + player.delay[easiest] + choose(seat == layer, player.own_card_time, 0), 0)
        if has(gamblers, seat):
            sees, time = open_to_them != 0, player.gamble_time
        # Time, then lot, then seat in one integer: the smallest is the winner, with ties at random.
        hand = choose(sees, time << 20 | tie_breaker(bits) << 4 | seat, NEVER)
        earliest = choose(hand < earliest, hand, earliest)

    time, winner = earliest >> 20, earliest & 15
    if time > table.window:
        record(game, log, Happening.NO_SLAP, NOBODY, 0, showing)
        return NOBODY
    slapped = showing & table.seats[winner].patterns
    count_patterns(game.slapped, slapped)
    game.row.clock += time
    game.row.slaps += 1
    game.slaps_won[winner] += 1
    game.row.slap_ins += not has(game.holders, winner)
    game.slapped_in |= 1 << winner & ~game.holders
    record(game, log, Happening.SLAP, winner, time, slapped)
    return winner


@inlined
def count_patterns(counts: Array, patterns: int) -> None:
    while patterns:
        counts[uint64(lowest(patterns))] += 1
        patterns = without_lowest(patterns)


@inlined
def confirm(table: Table, lookups: Lookups, game: Game, showing: int) -> int:
    """Tests the patterns that tie ranks to suits, like `10H|9S`. A table of four whole cards would be huge."""
    unsure = showing & table.unsure_patterns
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
