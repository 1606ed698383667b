"""Step 4 of a card: false slaps, cards out of turn, and what they cost.

Mistakes are rare, so each player draws how many cards pass until their next slip, not a chance on every card.
A slip that falls on a card with a pattern is dropped, which leaves the chance on other cards as it was.
"""

from cardslap_simulate.compiling.bits import choose, has, lowest, next_after, size, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined
from cardslap_simulate.compiling.stream import draw, exponential, happens
from cardslap_simulate.games.ratscrew.scalar.hands import append, burn, note_if_empty, take_top
from cardslap_simulate.games.ratscrew.scalar.recorder import record
from cardslap_simulate.games.ratscrew.scalar.slapping import may_slap
from cardslap_simulate.games.ratscrew.scalar.state import NEVER, Game, Happening


@inlined
def plan_slips(game: Game, seats: int) -> None:
    while seats:
        seat = lowest(seats)
        game.slip_at[seat] = game.row.cards + 1 + int(min(game.next_gap * game.table.slip_gap[seat], 1e15))
        game.next_gap = exponential(game.stream)
        seats = without_lowest(seats)
    earliest, slipping, seats = NEVER, 0, game.table.everyone
    while seats:
        seat = lowest(seats)
        card = game.slip_at[seat]
        slipping = choose(card < earliest, 0, slipping) | (card <= earliest) << seat
        earliest = choose(card < earliest, card, earliest)
        seats = without_lowest(seats)
    game.next_slip, game.slipping = earliest, slipping


@inlined
def make_mistakes(game: Game, log: Array, layer: int, slips: int, gamblers: int) -> None:
    offenders = slips | gamblers
    while offenders:
        seat = next_after((layer - 1) & 15, offenders)
        offenders ^= 1 << seat
        if has(gamblers, seat) or happens(draw(game.stream), game.table.false_slap_share[seat]):
            if not (has(may_slap(game), seat) and game.table.patterns[seat]):
                continue
            kind = Happening.FALSE_SLAP
            game.locked_out |= game.table.lockout << seat
            game.strikes[seat] += not has(game.holders, seat)
            game.let_in &= ~((game.strikes[seat] >= game.table.strikes) << seat)
        elif has(game.holders, seat):
            kind = Happening.OUT_OF_TURN
        else:
            continue
        record(game, log, kind, seat, penalise(game, seat, layer), 0)


@inlined
def penalise(game: Game, offender: int, layer: int) -> int:
    """Returns the cards paid."""
    table, before = game.table, game.held[offender]
    game.row.mistakes += 1
    game.row.clock += table.penalty_time
    paid = (
        (table.penalty_to_layer << layer | table.penalty_to_opponents * table.everyone)
        & game.holders
        & ~(1 << offender)
    )
    if paid or table.penalty_to_opponents:
        seat = offender
        for _ in range(min(table.penalty_cards * size(paid), before)):
            seat = next_after(seat, paid)
            game.fewest[seat] = min(game.fewest[seat], game.held[seat])
            append(game, seat, take_top(game, offender))
    else:
        burn(game, offender, min(table.penalty_cards, before))
    note_if_empty(game, offender)
    return before - game.held[offender]
