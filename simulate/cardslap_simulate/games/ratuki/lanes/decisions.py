"""What a Ratuki player decides in a look, in lanes. It follows `scalar/decisions.py`."""

from typing import Any

from cardslap_simulate.compiling.lanes.sets import lowest_bit, union
from cardslap_simulate.compiling.lanes.vectors import choose
from cardslap_simulate.games.ratuki.lanes import cards
from cardslap_simulate.games.ratuki.lanes.state import (
    FIRST_BIT_OF_EACH_SLOT,
    FIVE,
    FOUR,
    MOST_SLOTS,
    ONE,
    SLOT,
    SLOT_MASK,
    THREE,
    TWO,
    WILD,
)
from cardslap_simulate.kernels.lanes_series import AllLanes


def best_plays(chunk: AllLanes, game: Any, player: Any, hand: Any) -> Any:
    """The plays of the first kind that exists."""
    slots, takes = cards.slots_of(hand), game.takes
    has_five = (slots[FIVE] != 0) & (takes[FIVE] != 0)
    within_reach = choose(has_five, takes[FIVE], game.stacks) if chunk.shape.wild_captures else takes[FIVE]
    worth_taking = cards.biggest(chunk, game, within_reach, choose(has_five, 0, player.wild_min))
    taking = choose(has_five, slots[FIVE], slots[WILD]) * worth_taking
    fours = slots[FOUR] * takes[FOUR]
    numbers = union(slots[kind] * takes[kind] for kind in (ONE, TWO, THREE))
    numbers |= choose((player.careful != 0) & (slots[FIVE] == 0), 0, fours)
    if chunk.shape.has_preferences:
        numbers = choose(player.prefers_high, _of_the_highest_card(slots, numbers), numbers)
        numbers = choose(player.prefers_big_stack, _on_the_biggest_stack(chunk, game, numbers), numbers)
    last_resort = choose(hand.idle_looks >= player.patience, fours | slots[WILD] * takes[WILD], 0)
    return choose(taking, taking, choose(numbers, numbers, last_resort))


def _of_the_highest_card(slots: dict[int, Any], plays: Any) -> Any:
    best = plays
    for kind in (TWO, THREE, FOUR):
        of_this_kind = plays & (slots[kind] * SLOT_MASK)
        best = choose(of_this_kind, of_this_kind, best)
    return best


def _on_the_biggest_stack(chunk: AllLanes, game: Any, plays: Any) -> Any:
    places = cards.biggest(chunk, game, union(plays >> (SLOT * slot) for slot in range(MOST_SLOTS)), 0)
    return choose(places, plays & (FIRST_BIT_OF_EACH_SLOT * places), plays)  # with none, all open a stack


def least_wanted(player: Any, hand: Any) -> Any:
    """The cards of their hand from which this player junks."""
    kept = (player.keeps >> 1) * FIRST_BIT_OF_EACH_SLOT  # the scalar kernel numbers the kinds from 1
    one_five = choose(player.careful, lowest_bit(hand.cards & (FIVE * FIRST_BIT_OF_EACH_SLOT)), 0)
    spare = hand.cards & ~(kept | one_five)
    return choose(spare, spare, hand.cards)
