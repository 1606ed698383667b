"""What a Ratuki player decides in a look: what to play, or else what to junk. kernel.py says what the rules then do."""

from cardslap_simulate.compiling.bits import choose, has, without_lowest
from cardslap_simulate.compiling.jit import inlined
from cardslap_simulate.games.ratuki.scalar.cards import biggest
from cardslap_simulate.games.ratuki.scalar.state import FIRST_BIT_OF_EACH_SLOT, SLOT, WILD, Game, Hand, Seat, Table
from cardslap_simulate.players.player import MAX_HAND


@inlined
def best_plays(table: Table, game: Game, player: Seat, hand: Hand) -> int:
    """The plays of the first kind that exists."""
    slots, takes = hand.slots, game.takes
    if slots[5] * takes[5]:
        return slots[5] * biggest(game, takes[5], 0)
    if slots[WILD]:
        worth_a_wild = biggest(game, game.stacks if table.wild_captures else takes[5], player.wild_min)
        if worth_a_wild:
            return slots[WILD] * worth_a_wild
    fours = slots[4] * takes[4]
    numbers = slots[1] * takes[1] | slots[2] * takes[2] | slots[3] * takes[3]
    keeps_fours = (player.careful != 0) & (slots[5] == 0)
    numbers |= choose(keeps_fours, 0, fours)
    if player.prefers_high:
        numbers = _of_the_highest_card(game, hand, numbers)
    elif player.prefers_big_stack:
        numbers = _on_the_biggest_stack(game, numbers)
    last_resort = choose(hand.idle_looks >= player.patience, fours | slots[WILD] * takes[WILD], 0)
    return choose(numbers != 0, numbers, last_resort)


@inlined
def _of_the_highest_card(game: Game, hand: Hand, plays: int) -> int:
    best = 0
    for kind in range(1, 5):
        of_this_kind = plays & (hand.slots[kind] * game.takes[kind])
        best = choose(of_this_kind != 0, of_this_kind, best)
    return best


@inlined
def _on_the_biggest_stack(game: Game, plays: int) -> int:
    places = 0
    for slot in range(MAX_HAND):
        places |= (plays >> (SLOT * slot)) & ((1 << SLOT) - 1)
    return plays & (FIRST_BIT_OF_EACH_SLOT * biggest(game, places, 0))


@inlined
def least_wanted(player: Seat, hand: Hand) -> int:
    """The slots from which this player junks."""
    spare = whole_hand = 0
    for kind in range(1, WILD + 1):
        slots = hand.slots[kind]
        whole_hand |= slots
        if kind == 5 and player.careful:
            slots = without_lowest(slots)
        spare |= choose(has(player.keeps, kind), 0, slots)
    return choose(spare != 0, spare, whole_hand)
