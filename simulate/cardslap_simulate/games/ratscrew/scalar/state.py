"""The records that the Ratscrew kernel reads and writes. Times are microseconds; sets are bits.

Seats are numbered in the direction of play, so the kernel only ever goes upwards.
"""

from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from cardslap_simulate.compiling.jit import Array
from cardslap_simulate.games.ratscrew.patterns import MAX_SLOTS
from cardslap_simulate.players.player import MAX_PLAYERS
from cardslap_simulate.settings.cards import MAX_CARDS
from cardslap_simulate.slapping.scalar import state as shared
from cardslap_simulate.slapping.scalar.state import PerSeat

PILE = MAX_PLAYERS  # its list follows the hands
FIRST_PLACE = PILE + 1

# A card is one integer that carries all that laying it needs, so that takes no further lookup. From the lowest bit
# up, it has its rank, the cards that it demands, its place among the links, its suit, and whether it demands any.
DEMAND_SHIFT = 8
SUIT_SHIFT = 32
HAS_DEMAND = -1 << 63  # the sign, which is the cheapest bit to test
RANK = 15
FACE = RANK | (15 << SUIT_SHIFT)  # rank and suit lie so far apart that one shift pushes both into `Game.recent`
NO_CARD, PLAIN_RANK = 0, 15  # A to K are 1 to 13 and a joker is 14; suits are 1 to 4
SUIT_CODE_COUNT = 5  # with 0 for no suit
STOPPER = -1  # a stopper's demand: it leaves nothing owed, and nothing paid off

# While cards are laid, one integer counts both the time, in its low bits, and the cards above them.
COUNT_SHIFT = 39  # above any pile's time, and leaving room for any game's cards


class Seat(shared.Seat):
    false_slap_share: int
    gives_up_after: int
    memory: int  # a chance
    ready_time: int


class SureCard:
    """One that a player `holds`."""

    seat: int
    number: int  # among that player's
    face: int
    looks_at: int  # the bits of a card that must be as in `face`


class Table(shared.Table):
    seat_of: PerSeat  # by place in the config's list
    player_in: PerSeat
    lay_step: PerSeat  # the time to lay a card, plus one card shifted by COUNT_SHIFT
    patterns: PerSeat  # those that each may slap
    false_slap_share: PerSeat  # the chance that a mistake is a false slap
    gives_up_after: PerSeat  # so much time out
    memory: PerSeat  # a chance
    ready_time: PerSeat
    sure_cards: Annotated[list[SureCard], MAX_CARDS]  # those with a suit first, since the others can do without them

    is_general: int  # whether any setting is in use that the plain copy of the kernel does not support

    shuffled_deal: int
    first: int  # a seat, or NOBODY to rotate
    recent_mask: int  # keeps of `Game.recent` what some pattern looks at
    bottom_patterns: int
    unsure_patterns: int  # those for which the tables only say "perhaps"
    sure_card_count: int
    remember: int  # a set of seats
    may_give_up: int  # a set of seats
    challenger_collects: int
    last_card_is_safe: int
    window: int
    may_slap_in: int
    same_pile_only: int
    strikes: int
    max_slap_ins: int
    false_slap_gives_pile: int
    next_leads: int
    penalty_cards: int
    penalty_to_opponents: int
    penalty_to_layer: int
    lockout: int
    burned_is_bottom: int
    shuffled_pickup: int
    sole_holder_collects: int
    sole_layer_collects: int


class Clause:
    """One order of the slots of a user's pattern that names suits, from the top card down."""

    pattern: int
    slots: int
    ranks: Annotated[list[int], MAX_SLOTS * SUIT_CODE_COUNT]  # that each slot takes, in each suit
    letter: Annotated[list[int], MAX_SLOTS]  # 0 for none


class Lookups(NamedTuple):
    """The tables whose size varies. Patterns are numbered from the easiest up."""

    by_suits: Array  # the patterns that the recent suits allow
    clauses: Array
    reflexes: Array


class Row(shared.Row):
    slap_ins: int
    winner_slapped_in: int


class Game(shared.Game):
    table: Table
    row: Row
    next_holder: PerSeat
    turn: int
    stop_at: int  # the card at which laying must stop even if nothing shows
    challenger: int
    owed: int  # negative while no challenge is open
    recent: int  # the faces last laid on this pile, the top card in the lowest four bits
    bottom: int  # the rank that top_bottom compares with
    may_come_back: int  # who may slap even with no cards
    retired: int  # who may never again in this game
    locked_out: int
    slapped_in: int
    strikes: PerSeat
    slap_ins: PerSeat
    out_since: PerSeat  # the clock when each last ran out of cards
    is_marked: Annotated[list[int], FIRST_PLACE + MAX_CARDS]  # by place; kept only for those who remember
    is_sure: Annotated[list[int], MAX_CARDS]  # in `loose`, during the deal
    by_ranks: Annotated[list[np.uint32], 16**MAX_SLOTS]  # the patterns that the recent ranks allow


class Happening(IntEnum):
    DEAL = 0
    LAY = 1
    SLAP = 2
    NO_SLAP = 3
    FALSE_SLAP = 4
    OUT_OF_TURN = 5
    COLLECT = 6
    TOLL = 7
    GIVE_UP = 8
    GAMBLE = 9
    LET_GO = 10
    READY = 11


class Event:
    """A line of a replay, with the state just after it."""

    clock: int
    patterns: int
    amount: int  # the card laid, the time of a slap, or the cards paid, burned or collected
    kind: np.int8
    seat: np.int8
    owed: np.int8
    held: Annotated[list[np.int16], PILE + 1]
    tokens: Annotated[list[np.int8], MAX_PLAYERS]
