"""The records that the Ratuki kernel reads and writes. Times are microseconds; sets are bits."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from cardslap_simulate.compiling.stream import Stream
from cardslap_simulate.games.ratuki.rules import MAX_DECK, MAX_SEATS, MAX_STACKS
from cardslap_simulate.kernels.reactions import Reactions
from cardslap_simulate.kernels.series import Standing
from cardslap_simulate.players.player import MAX_HAND

MAX_EVENTS = 10_000_000
SHORTEST_REACTION = 1000
NO_LIMIT = 1 << 62
WILD = 6  # number cards are their numbers

# A play is one bit: the slot of the hand times SLOT, plus the stack's place on the table or NEW_STACK.
# So the slots that hold a card, times the places that take it, is the set of all its plays.
SLOT = 12
NEW_STACK = MAX_STACKS
NO_PLAY = -1
FIRST_BIT_OF_EACH_SLOT = sum(1 << (SLOT * slot) for slot in range(MAX_HAND))
assert NEW_STACK < SLOT and SLOT * MAX_HAND < 64

RING = 512  # a player's draw and junk piles follow each other round a ring of this many places
assert MAX_DECK <= RING

PerSeat = Annotated[list[int], MAX_SEATS]
PerKind = Annotated[list[int], WILD + 1]
PerStack = Annotated[list[int], MAX_STACKS + 1]


class Seat:
    """A player's settings in one draw."""

    reactions: Reactions
    miss: int  # a chance
    reach_time: int
    draw_time: int
    junk_time: int
    points_per_card: int
    forgiven: int
    hand_size: int
    careful: int
    keeps: int  # a set of kinds
    prefers_high: int
    prefers_big_stack: int
    wild_min: int
    patience: int
    time_limit: int  # the same for all, but a draw's own, since its pauses leave more or less time to play


class Table:
    """One scenario's rules and players."""

    players: int
    seats: Annotated[list[Seat], MAX_SEATS]  # put in afresh for each game
    deck_size: int
    deck: Annotated[list[int], MAX_DECK]
    copies: PerKind
    places: int  # the set of places for a stack
    wild_captures: int
    shuffled_junk: int
    play_out_hand: int
    hand_counts: int
    lowest_score: int  # of a round, before the bonus: 0 if it is floored
    score_count: int  # how many different scores a round can have
    target: int
    rounds: int
    play_on: int
    max_rounds: int
    pickup_time: int
    shuffle_time: int


class Hand:
    """One player's cards in this round, and what they are doing."""

    slots: PerKind  # the slots that hold each kind
    card_in: Annotated[list[int], MAX_HAND]  # by slot
    held: int
    ring: Annotated[list[int], RING]
    draw_top: int  # the draw pile runs from here to `junk_start`, and the junk pile from there to `junk_end`
    junk_start: int
    junk_end: int
    unshuffled: int  # the draw pile is yet to be shuffled, which is done a card at a time
    taken: int  # cards in their score pile
    idle_looks: int
    play: int  # the one in flight, or NO_PLAY
    aimed_at: int  # the `serial` of its stack


class Row:
    """What a game records."""

    winner: int  # a player, or NOBODY
    drawn: int
    timed_out: int
    rounds: int
    stalled_rounds: int
    clock: int
    cards: int
    lost_races: int
    spread: int
    margin: int
    winner_deficit: int
    lead_changes: int
    decided: int  # the clock when the leader last changed


class Game:
    """The game being played. The last five fields carry on from one game to the next."""

    row: Row
    stream: Stream
    hands: Annotated[list[Hand], MAX_SEATS]
    due: PerSeat  # when each next looks or lands
    now: int  # in this round
    events_left: int
    time_left: int  # as the round began
    stacks: int  # the places in use
    showing: PerKind  # the places that show each number
    top: PerStack
    height: PerStack
    serial: PerStack  # goes up when a stack is taken, which tells it from the next one in that place
    takes: PerKind  # the places, or NEW_STACK, where each kind is legal
    unplayed: PerKind  # in all hands and piles
    total: PerSeat
    deficit: PerSeat
    standing: Standing
    rounds_ended: PerSeat
    five_takes: PerSeat
    wild_takes: PerSeat
    events: int


class Happening(IntEnum):
    ROUND = 0
    OPEN = 1
    BUILD = 2
    TAKE = 3
    LOST_RACE = 4
    JUNK = 5
    OUT = 6
    STALL = 7
    SCORE = 8
    TIME = 9


class Event:
    """A line of a replay, with the state just after it."""

    clock: int
    amount: np.int32  # the cards in the stack, or the points scored
    round: np.int16
    kind: np.int8
    seat: np.int8
    card: np.int8
    stack: np.int8
    shows: np.int8
    left: Annotated[list[np.int16], MAX_SEATS]  # in hand, draw pile and junk pile
    taken: Annotated[list[np.int16], MAX_SEATS]
    total: Annotated[list[np.int32], MAX_SEATS]
    tokens: Annotated[list[np.int8], MAX_SEATS]
