"""What a player decides in a slap game. The other files say what the rules then do."""

from cardslap_simulate.compiling.jit import Array, inlined
from cardslap_simulate.games.slap.scalar.recorder import record_for_each
from cardslap_simulate.games.slap.scalar.state import Game, Happening
from cardslap_simulate.slapping.scalar.decisions import who_would_gamble, who_would_let_go


@inlined
def who_gambles(game: Game, log: Array, allowed: int) -> int:
    """Those who slap the card just laid unseen. When shedding, nobody is ever out."""
    have_cards = game.table.everyone if game.table.sheds else game.holders
    gamblers = who_would_gamble(game, game.laid_kinds, allowed, have_cards)
    record_for_each(game, log, Happening.GAMBLE, gamblers, 0, 0)
    return gamblers


@inlined
def who_lets_go(game: Game, log: Array, racers: int, showing: int, cards: int) -> int:
    letting_go = who_would_let_go(game, racers, cards)
    record_for_each(game, log, Happening.LET_GO, letting_go, cards, showing)
    return letting_go
