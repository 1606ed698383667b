"""The records that the slap kernel reads and writes, beside those that it shares with Ratscrew's."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from cardslap_simulate.games.slap.deck import MAX_KINDS
from cardslap_simulate.games.slap.spelling import MAX_NUMBER, MAX_PARTS
from cardslap_simulate.players.player import MAX_PLAYERS
from cardslap_simulate.settings.cards import MAX_CARDS
from cardslap_simulate.slapping.scalar import state as shared
from cardslap_simulate.slapping.scalar.state import PerPattern, PerSeat

# The lists are a stock for each seat, then a pile for each, the one pile in the middle, and the pot.
OWN_PILE = MAX_PLAYERS  # add the seat
MIDDLE = 2 * MAX_PLAYERS
POT = MIDDLE + 1
FIRST_PLACE = POT + 1

# A card is one integer. From the lowest bit up, it has its first part, its place among the links, and any more parts.
# A part is a kind, and then a number as a signed byte.
NUMBER_SHIFT = 7
PART_BITS = 15
MORE_SHIFT = 32
NO_KIND = MAX_KINDS
MAX_SUM = MAX_NUMBER * MAX_PARTS * MAX_PLAYERS

PerKind = Annotated[list[int], MAX_KINDS + 1]  # the last entry is NO_KIND's
# For what changes with every card. A processor guesses which store a wider load reads, and cards defeat it.
ShortPerKind = Annotated[list[np.int16], MAX_KINDS + 1]


class Table(shared.Table):
    flip_time: PerSeat
    has_parts: int  # some card has several
    own_piles: int
    sheds: int
    pair_races: int  # only the owners of the paired piles race
    pair_is_stake: int
    pays: int  # a penalty goes to the other holders
    slap_in: int
    turn_over: int
    last_two: int
    last_slap: int

    # Triggers are the shared records' patterns. These are sets of them.
    pair_triggers: int
    sandwich_triggers: int
    chant_triggers: int
    triggers_of_kind: PerKind
    triggers_of_sum: Annotated[list[np.uint32], 2 * MAX_SUM + 1]  # from -MAX_SUM up

    action_time: PerPattern
    chant_length: int
    chant: Annotated[list[int], MAX_CARDS]  # kinds


class Row(shared.Row):
    winner_high: int


class Game(shared.Game):
    table: Table
    row: Row
    stocked: int  # those who have a stock
    with_pile: int  # those who have a pile of their own
    call: int  # the place in the chant of the next kind to call
    laid_kinds: int  # the set of those of the card just laid
    top_kinds: int  # the set of those of the top card in the middle
    second_kinds: int
    top: PerSeat  # the top card of each one's own pile
    topped_by: ShortPerKind  # the set of seats whose piles have that kind on top; kept only for pairs
    top_sum: ShortPerKind  # of the numbers on those cards
    gamblers: int  # on the card just laid
    summed: int  # the set of kinds whose sum is one that a trigger wants
    hand: PerSeat  # in this race
    cards: PerSeat  # as `count_cards` left them
    most: PerSeat  # cards that each has been up to
    emptied_at: PerSeat  # the card with which each last finished a stock


class Happening(IntEnum):
    DEAL = 0
    LAY = 1
    SLAP = 2
    NO_SLAP = 3
    FALSE_SLAP = 4
    SLOWEST = 5
    COLLECT = 6
    TURN_OVER = 7
    SHUFFLE = 8
    GAMBLE = 9
    LET_GO = 10


class Event:
    """A line of a replay, with the state just after it."""

    clock: int
    triggers: int
    amount: int  # the card laid, the time of a hand, or the cards paid or taken
    kind: np.int8
    seat: np.int8
    call: np.int16
    held: Annotated[list[np.int16], FIRST_PLACE]
    tokens: Annotated[list[np.int8], MAX_PLAYERS]
