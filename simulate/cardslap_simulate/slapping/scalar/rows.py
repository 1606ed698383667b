"""Keeps a game's row: who leads, and who sits out for how long."""

from cardslap_simulate.compiling.bits import NOBODY, choose, has, lowest, without_lowest
from cardslap_simulate.compiling.jit import inlined
from cardslap_simulate.slapping.scalar.state import Game


@inlined
def begin_row(game: Game) -> None:
    row = game.row
    row.cards = row.piles = row.clock = row.slaps = row.mistakes = row.timed_out = row.decided = 0
    row.winner_start = row.winner_low = game.leaders = 0
    game.winner = game.leader = NOBODY
    for seat in range(game.table.players):
        game.slaps_won[seat] = game.time_out[seat] = 0


@inlined
def note_leader(game: Game, leader: int) -> None:
    game.leaders += leader != game.leader
    game.row.decided = choose(leader != game.leader, game.row.clock, game.row.decided)
    game.leader = leader


@inlined
def update_time_out(game: Game, seats: int) -> None:
    """For those whom this card put out or brought back. Going out subtracts the clock, and coming back adds it."""
    while seats:
        seat = lowest(seats)
        game.time_out[seat] += choose(has(game.holders, seat), game.row.clock, -game.row.clock)
        seats = without_lowest(seats)


@inlined
def add_up_row(game: Game) -> None:
    row = game.row
    for seat in range(game.table.players):
        row.slaps += game.slaps_won[seat]
        game.time_out[seat] += choose(has(game.holders, seat), 0, row.clock)
    row.lead_changes = max(game.leaders - 1, 0)
