"""What a Ratscrew player decides or remembers. The other files say what the rules then do."""

from cardslap_simulate.compiling.bits import lowest, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined
from cardslap_simulate.compiling.stream import draw, happens
from cardslap_simulate.games.ratscrew.scalar.hands import rank_of
from cardslap_simulate.games.ratscrew.scalar.recorder import record_for_each
from cardslap_simulate.games.ratscrew.scalar.state import FIRST_PLACE, PILE, Game, Happening
from cardslap_simulate.slapping.scalar.decisions import who_would_gamble, who_would_let_go
from cardslap_simulate.slapping.scalar.hands import place_of


@inlined
def who_gambles(game: Game, log: Array, card: int, allowed: int) -> int:
    """Those who slap this card unseen."""
    gamblers = who_would_gamble(game, 1 << rank_of(card), allowed, game.holders)
    record_for_each(game, log, Happening.GAMBLE, gamblers, 0)
    return gamblers


@inlined
def who_lets_go(game: Game, log: Array, racers: int, showing: int) -> int:
    letting_go = who_would_let_go(game, racers, game.held[PILE])
    record_for_each(game, log, Happening.LET_GO, letting_go, showing)
    return letting_go


@inlined
def who_is_ready(game: Game, log: Array, racers: int, showing: int) -> int:
    """Those who saw the top card coming."""
    ready = 0
    seats = game.table.remember & racers
    while seats and game.is_marked[game.last[PILE]]:
        ready |= happens(draw(game.stream), game.table.memory[lowest(seats)]) << lowest(seats)
        seats = without_lowest(seats)
    record_for_each(game, log, Happening.READY, ready, showing)
    return ready


@inlined
def forget_all(game: Game) -> None:
    for index in range(game.table.deck_size):
        game.is_marked[FIRST_PLACE + index] = False


@inlined
def remember_pile(game: Game, was_slapped: bool) -> None:
    """As it is collected. The cards that were laid on it lose their marks, and burned ones keep theirs."""
    burned = game.held[PILE] - (game.row.cards - game.pile_began)
    place = PILE
    for depth in range(game.held[PILE]):
        place = place_of(game.link[place])
        if depth >= burned:
            game.is_marked[place] = False
    game.is_marked[place] = was_slapped
