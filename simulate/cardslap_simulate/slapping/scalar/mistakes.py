"""When players make mistakes.

Those are rare, so each player draws how many cards pass until their next one, not a chance on every card.
A mistake that falls on a card with a pattern is dropped, which leaves the chance on other cards as it was.
"""

from cardslap_simulate.compiling.bits import choose, lowest, without_lowest
from cardslap_simulate.compiling.jit import inlined
from cardslap_simulate.compiling.stream import exponential
from cardslap_simulate.slapping.scalar.state import NEVER, Game

_LONGEST_GAP = 1e15  # in cards: longer than any game, and short of overflowing


@inlined
def plan_mistakes(game: Game, seats: int) -> None:
    """Draws the card of these players' next mistake, and finds whose comes first of all."""
    while seats:
        seat = lowest(seats)
        gap = min(game.next_gap * game.table.mistake_gap[seat], _LONGEST_GAP)
        game.mistake_at[seat] = game.row.cards + 1 + int(gap)
        game.next_gap = exponential(game.stream)
        seats = without_lowest(seats)

    earliest, offenders = NEVER, 0
    seats = game.table.everyone
    while seats:
        seat = lowest(seats)
        card = game.mistake_at[seat]
        offenders = choose(card < earliest, 0, offenders) | ((card <= earliest) << seat)
        earliest = choose(card < earliest, card, earliest)
        seats = without_lowest(seats)
    game.next_mistake = earliest
    game.next_offenders = offenders
