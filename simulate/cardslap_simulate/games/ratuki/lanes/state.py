"""What the Ratuki lanes kernel is compiled for, and each lane's record. Names are as in the scalar kernel's."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy import int32

from cardslap_simulate.compiling.jit import Array, layout
from cardslap_simulate.compiling.lanes.sets import first_bits
from cardslap_simulate.games.ratuki.rules import MAX_SEATS
from cardslap_simulate.kernels.lanes_reactions import Reactions
from cardslap_simulate.kernels.lanes_series import Lane, PerSeat

RING = 64  # a player's draw and junk piles follow each other round a ring of this many bytes

# A hand is one number with six bits for each slot, of which a card sets that of its kind. A set of plays has the
# same slots, with a bit for each place and one for a new stack. A slot is named by the number of its first bit.
SLOT = 6
KINDS = first_bits(SLOT)
ONE, TWO, THREE, FOUR, FIVE, WILD = KINDS
MOST_STACKS = SLOT - 1
NEW_STACK = 1 << MOST_STACKS
assert MAX_SEATS <= MOST_STACKS  # by default there is a stack for each

MOST_SLOTS = 31 // SLOT
SLOT_MASK = (1 << SLOT) - 1
FIRST_BIT_OF_EACH_SLOT = sum(1 << (SLOT * slot) for slot in range(MOST_SLOTS))
NO_SLOT = -1

GOES_ON, STALLED, TIME_IS_UP = 0, -1, -2  # how a round ends, unless by a seat going out
NOTHING, LAND, DRAW, LOOK, CHOOSE = range(5)  # the step that a lane waits for

PerKind = Annotated[list[int32], len(KINDS)]


def as_bytes(cards: Array) -> Array:
    """From the scalar kernel's cards, whose kinds are numbered from 1."""
    return 1 << (cards - 1)


class Shape(NamedTuple):
    players: int
    places: int
    wild_captures: bool
    has_tokens: bool
    has_preferences: bool  # among plays of numbers

    @property
    def bytes(self) -> int:
        return self.players * RING

    @property
    def lane(self) -> np.dtype:
        return layout(Game, players=self.players, places=self.places)


class Seat:
    reactions: Reactions
    miss: int32
    reach_time: int32
    draw_time: int32
    junk_time: int32
    careful: int32
    keeps: int32
    prefers_high: int32
    prefers_big_stack: int32
    wild_min: int32
    patience: int32


class Hand:
    cards: int32
    ring: int32  # where it lies
    draw_top: int32
    junk_start: int32
    junk_end: int32
    unshuffled: int32
    taken: int32
    idle_looks: int32
    in_flight: int32  # the slot of the card in flight, or NO_SLOT
    aim: int32  # its place, or none once that stack has been taken


class Game(Lane):
    seats: Annotated[list[Seat], "players"]
    hands: Annotated[list[Hand], "players"]
    due: PerSeat  # from now
    now: int
    time_limit: int
    time_left: int
    seat: int32  # whose event it is
    to_do: int32
    aims: int32  # whether the look found a play
    options: int32  # those plays, or else the cards to junk from
    chosen: int32
    to_fill: int32  # the slot that they then draw to
    ending: int32
    stacks: int32
    showing: Annotated[list[int32], 4]
    height: Annotated[list[int32], "places"]
    takes: PerKind
    unplayed: PerKind

    is_on: int32  # whether a game is being played
    has_reached_end: int32
    winner: int32
    leader: int32
    drawn: int32
    timed_out: int32
    rounds: int32
    stalled_rounds: int32
    clock: int
    cards: int32
    lost_races: int32
    lead_changes: int32
    decided: int
    total: PerSeat
    deficit: PerSeat
    five_takes: PerSeat  # in this round
    wild_takes: PerSeat
