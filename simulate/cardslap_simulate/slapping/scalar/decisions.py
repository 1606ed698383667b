"""What players decide alike in Ratscrew and the slap games: when to slap unseen, and which piles to let go."""

from cardslap_simulate.compiling.bits import has, lowest, without_lowest
from cardslap_simulate.compiling.jit import inlined
from cardslap_simulate.compiling.stream import CERTAIN, draw, happens
from cardslap_simulate.slapping.scalar.state import Game


@inlined
def who_would_gamble(game: Game, kinds: int, allowed: int, have_cards: int) -> int:
    """Those of the seats `allowed` who slap the card just laid unseen. It is asked for every card, with its `kinds`."""
    tactics, gamblers = game.table.tactics, 0
    laid = game.row.cards - game.pile_began
    seats = allowed & ((tactics.gamble_with_cards & have_cards) | (tactics.gamble_when_out & ~have_cards))
    while seats:
        seat = lowest(seats)
        awaited, chance = tactics.gamble_after[seat], tactics.gamble_chance[seat]
        is_ripe = laid >= tactics.gamble_pile[seat] and (awaited == 0 or awaited & game.pile_kinds != 0)
        if (is_ripe or not has(have_cards, seat)) and (chance == CERTAIN or happens(draw(game.stream), chance)):
            gamblers |= 1 << seat
        seats = without_lowest(seats)
    game.pile_kinds |= kinds
    return gamblers


@inlined
def who_would_let_go(game: Game, racers: int, cards: int) -> int:
    """Those of the `racers` for whom so few cards are not worth a slap."""
    tactics, letting_go = game.table.tactics, 0
    seats = tactics.choosy & racers & game.holders
    while seats:
        seat = lowest(seats)
        letting_go |= (cards < tactics.min_pile[seat]) << seat
        seats = without_lowest(seats)
    return letting_go
