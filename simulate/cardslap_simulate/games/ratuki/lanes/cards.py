"""Where Ratuki's cards lie, in lanes: a player's hand and piles, and the stacks on the table."""

from typing import Any

from numpy import int32

from cardslap_simulate.compiling.lanes.memory import variable
from cardslap_simulate.compiling.lanes.sets import first_bits, has_bit, union, with_most
from cardslap_simulate.compiling.lanes.stream import below
from cardslap_simulate.compiling.lanes.vectors import choose, only, repeat, vector
from cardslap_simulate.games.ratuki.lanes.state import (
    FIRST_BIT_OF_EACH_SLOT,
    FIVE,
    FOUR,
    KINDS,
    NEW_STACK,
    NO_SLOT,
    ONE,
    RING,
    SLOT,
    SLOT_MASK,
    THREE,
    TWO,
    WILD,
)
from cardslap_simulate.kernels.lanes_series import DECK_AT, AllLanes

SHOWN = (ONE, TWO, THREE, FOUR)


def deal(chunk: AllLanes, game: Any) -> None:
    table = chunk.table
    for number, seat in enumerate(chunk.seats):
        hand = game.hands[seat]
        hand.ring = game.base + number * RING
        chunk.cards.copy(DECK_AT, hand.ring, RING)
        hand.cards = hand.draw_top = hand.taken = hand.idle_looks = 0
        hand.junk_start = hand.junk_end = table.deck_size
        hand.unshuffled = True
        hand.in_flight = NO_SLOT
        slot = variable(vector(0, int32))
        for _ in repeat(lambda: slot.value < SLOT * table.seats[number].hand_size):  # noqa: B023 - called at once
            draw_card(chunk, game, hand, slot.value)
            slot.value += SLOT


def slots_of(hand: Any) -> dict[int, Any]:
    """The slots that hold each kind."""
    return {kind: (hand.cards >> number) & FIRST_BIT_OF_EACH_SLOT for number, kind in enumerate(KINDS)}


def card_in(hand: Any, slot: Any) -> Any:
    return (hand.cards >> slot) & SLOT_MASK


def in_piles(hand: Any) -> Any:
    return hand.junk_end - hand.draw_top


def _in_ring(hand: Any, position: Any) -> Any:
    return hand.ring + (position & (RING - 1))


def draw_card(chunk: AllLanes, game: Any, hand: Any, slot: Any) -> None:
    """Fills a slot from piles that are not both empty."""
    draw_top = hand.draw_top
    with only(draw_top == hand.junk_start):
        hand.junk_start = hand.junk_end
        hand.unshuffled = chunk.table.shuffled_junk
    with only(hand.unshuffled):
        depth = choose(hand.unshuffled, below(game.stream, hand.junk_start - draw_top), 0)
    top, chosen = _in_ring(hand, draw_top), _in_ring(hand, draw_top + depth)
    hand.cards |= chunk.cards.read(chosen) << slot
    chunk.cards.write(chosen, chunk.cards.read(top))
    hand.draw_top = draw_top + 1


def give_up(hand: Any, slot: Any) -> None:
    hand.cards &= ~(SLOT_MASK << slot)


def junk_card(chunk: AllLanes, hand: Any, slot: Any) -> None:
    chunk.cards.write(_in_ring(hand, hand.junk_end), card_in(hand, slot))
    hand.junk_end += 1
    give_up(hand, slot)


def clear_table(chunk: AllLanes, game: Any) -> None:
    for place in first_bits(chunk.shape.places):
        game.height[place] = 0
    for number, kind in enumerate(KINDS, start=1):
        game.unplayed[kind] = chunk.table.copies[number] * len(chunk.seats)
    every_place = -1
    show(chunk, game, every_place, 0)


def number_on(game: Any, place: Any) -> Any:
    return union(choose(has_bit(game.showing[number], place), number, 0) for number in SHOWN)


def show(chunk: AllLanes, game: Any, place: Any, number: Any) -> None:
    """Makes the stack in this place show a number, or takes it off the table. Then finds the "Legal plays"."""
    showing = {}
    for kind in SHOWN:
        showing[kind] = choose(number == kind, game.showing[kind] | place, game.showing[kind] & ~place)
        game.showing[kind] = showing[kind]
    stacks = union(showing.values())
    game.stacks = stacks
    opening = choose(stacks != sum(first_bits(chunk.shape.places)), NEW_STACK, 0)
    game.takes[ONE] = showing[TWO] | opening
    game.takes[TWO] = showing[ONE] | showing[THREE]
    game.takes[THREE] = showing[TWO] | showing[FOUR]
    game.takes[FOUR] = showing[THREE]
    game.takes[FIVE] = showing[FOUR]
    game.takes[WILD] = stacks | opening


def is_stalled(game: Any) -> Any:
    return union(choose(game.unplayed[kind], game.takes[kind], 0) for kind in KINDS) == 0


def biggest(chunk: AllLanes, game: Any, places: Any, at_least: Any) -> Any:
    """Those of `places` with the most cards, if that is `at_least`."""
    heights = {
        place: choose(has_bit(places, place), game.height[place], -1) for place in first_bits(chunk.shape.places)
    }
    return with_most(heights, at_least)
