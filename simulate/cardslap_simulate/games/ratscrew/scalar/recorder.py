"""Writes a game's events down for a replay."""

from cardslap_simulate.compiling.jit import Array, inlined
from cardslap_simulate.games.ratscrew.scalar.state import PILE, Game, Happening


@inlined
def record(game: Game, log: Array, kind: Happening, seat: int, amount: int, patterns: int) -> None:
    """Does nothing without a log. Events that do not fit are only counted."""
    if len(log):
        if game.events < len(log):
            event = log[game.events]
            event.kind, event.seat, event.amount, event.patterns = kind.value, seat, amount, patterns
            event.clock, event.owed = game.row.clock, max(game.owed, -1)
            for holder in range(PILE + 1):
                event.held[holder] = game.held[holder]
        game.events += 1
