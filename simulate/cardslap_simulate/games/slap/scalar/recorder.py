"""Writes a game's events down for a replay."""

from cardslap_simulate.compiling.bits import lowest, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined, seldom
from cardslap_simulate.games.slap.scalar.state import FIRST_PLACE, Game, Happening


@inlined
def record(game: Game, log: Array, kind: Happening, seat: int, amount: int, triggers: int) -> None:
    if len(log):
        _write_down(game, log, kind, seat, amount, triggers)


@seldom
def _write_down(game: Game, log: Array, kind: Happening, seat: int, amount: int, triggers: int) -> None:
    """Events that do not fit are only counted."""
    if game.events < len(log):
        event = log[game.events]
        event.kind = kind.value
        event.seat = seat
        event.amount = amount
        event.triggers = triggers
        event.clock = game.row.clock
        event.call = game.call
        for owner in range(FIRST_PLACE):
            event.held[owner] = game.held[owner]
        for player in range(game.table.players):
            event.tokens[player] = game.standing.tokens[player]
    game.events += 1


@inlined
def record_for_each(game: Game, log: Array, kind: Happening, seats: int, amount: int, triggers: int) -> None:
    """A choice that some players made."""
    while len(log) and seats:
        record(game, log, kind, lowest(seats), amount, triggers)
        seats = without_lowest(seats)
