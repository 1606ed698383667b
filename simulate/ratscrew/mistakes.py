"""Step 4 of a card: false slaps, cards out of turn, and what they cost.

Mistakes are rare, so each player draws how many cards pass until their next slip, not a chance on every card.
A slip that falls on a card with a pattern is dropped, which leaves the chance on other cards as it was.
"""

from cardslap_sim.simulate.bits import has, lowest, next_after, size, without_lowest
from cardslap_sim.simulate.jit import Array, inlined
from cardslap_sim.simulate.ratscrew.hands import append, put_under_pile, rank_of, take_top
from cardslap_sim.simulate.ratscrew.recorder import record
from cardslap_sim.simulate.ratscrew.slapping import may_slap
from cardslap_sim.simulate.ratscrew.state import NEVER, Game, Happening, Table
from cardslap_sim.simulate.stream import draw, exponential, happens


@inlined
def plan_slips(table: Table, game: Game, seats: int) -> None:
    while seats:
        seat = lowest(seats)
        gap = min(exponential(game.stream) * table.seats[seat].slip_gap, 1e15)
        game.slip_at[seat] = game.row.cards + 1 + int(gap)
        seats = without_lowest(seats)
    earliest = NEVER
    for seat in range(table.players):
        earliest = min(earliest, game.slip_at[seat])
    game.next_slip = earliest


@inlined
def slipping(table: Table, game: Game) -> int:
    """Those whose slip falls on this card."""
    seats = 0
    for seat in range(table.players):
        seats |= (game.slip_at[seat] == game.row.cards) << seat
    return seats


@inlined
def make_mistakes(table: Table, game: Game, log: Array, layer: int, slips: int, gamblers: int) -> None:
    offenders = slips | gamblers
    while offenders:
        seat = next_after((layer - 1) & 15, offenders)
        offenders ^= 1 << seat
        if has(gamblers, seat) or happens(draw(game.stream), table.seats[seat].false_slap_share):
            if not (has(may_slap(game), seat) and table.seats[seat].patterns):
                continue
            kind = Happening.FALSE_SLAP
            game.locked_out |= table.lockout << seat
            game.strikes[seat] += not has(game.holders, seat)
            game.let_in &= ~((game.strikes[seat] >= table.strikes) << seat)
        elif has(game.holders, seat):
            kind = Happening.OUT_OF_TURN
        else:
            continue
        record(game, log, kind, seat, penalise(table, game, seat), 0)


@inlined
def penalise(table: Table, game: Game, offender: int) -> int:
    """Returns the cards paid."""
    game.row.mistakes += 1
    game.row.clock += table.penalty_time
    before = game.held[offender]
    if table.penalty_to_opponents:
        opponents = game.holders & ~(1 << offender)
        seat = offender
        for _ in range(min(table.penalty_cards * size(opponents), before)):
            seat = next_after(seat, opponents)
            game.fewest[seat] = min(game.fewest[seat], game.held[seat])
            append(game, seat, take_top(game, offender))
    else:
        for _ in range(min(table.penalty_cards, before)):
            card = take_top(game, offender)
            put_under_pile(game, card)
            if table.burned_is_bottom:
                game.bottom = rank_of(card)
    game.holders &= ~((game.held[offender] == 0) << offender)
    return before - game.held[offender]
