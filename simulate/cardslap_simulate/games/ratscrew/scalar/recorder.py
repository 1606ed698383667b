"""Writes a game's events down for a replay."""

from cardslap_simulate.compiling.bits import lowest, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined, seldom
from cardslap_simulate.games.ratscrew.scalar.state import PILE, Game, Happening


@inlined
def record(game: Game, log: Array, kind: Happening, seat: int, amount: int, patterns: int) -> None:
    if len(log):
        _write_down(game, log, kind, seat, amount, patterns)


@seldom
def _write_down(game: Game, log: Array, kind: Happening, seat: int, amount: int, patterns: int) -> None:
    """Events that do not fit are only counted."""
    if game.events < len(log):
        event = log[game.events]
        event.kind = kind.value
        event.seat = seat
        event.amount = amount
        event.patterns = patterns
        event.clock = game.row.clock
        event.owed = max(game.owed, -1)
        for holder in range(PILE + 1):
            event.held[holder] = game.held[holder]
        for player in range(game.table.players):
            event.tokens[player] = game.standing.tokens[player]
    game.events += 1


@inlined
def record_for_each(game: Game, log: Array, kind: Happening, seats: int, patterns: int) -> None:
    """A choice that some players made. Given `patterns`, it is left out for those who may slap none of them."""
    while len(log) and seats:
        seat = lowest(seats)
        own_patterns = patterns & game.table.patterns[seat]
        if own_patterns or not patterns:
            record(game, log, kind, seat, 0, own_patterns)
        seats = without_lowest(seats)
