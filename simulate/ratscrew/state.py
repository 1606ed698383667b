"""The records that the Ratscrew kernel reads and writes. Times are microseconds; sets are bits.

Seats are numbered in the direction of play, so the kernel only ever goes upwards.
"""

from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from cardslap_sim.simulate.cards import MAX_CARDS
from cardslap_sim.simulate.jit import Array
from cardslap_sim.simulate.players import MAX_PLAYERS
from cardslap_sim.simulate.ratscrew.patterns import MAX_PATTERNS, MAX_SLOTS
from cardslap_sim.simulate.stream import Stream

NEVER = 1 << 62

# Hands and the pile are linked lists in one array, so that collecting is a splice.
# Its first places are the lists' heads: one per seat, then the pile's. A place for each card follows.
PILE = MAX_PLAYERS
FIRST_PLACE = PILE + 1

# A card is one integer that carries all that laying it needs, so that takes no further lookup.
# Rank and suit lie 32 bits apart, and one shift pushes both into `Game.recent`.
FACE = 15 | 15 << 32
SUIT_SHIFT, DEMAND_SHIFT, PLACE_SHIFT = 32, 8, 48
NO_CARD, PLAIN_RANK = 0, 15  # A to K are 1 to 13 and a joker is 14; suits are 1 to 4
STOPPER = -1  # a stopper's demand: it leaves nothing owed, and nothing paid off

PerSeat = Annotated[list[int], MAX_PLAYERS]
PerPattern = Annotated[list[int], MAX_PATTERNS + 1]  # the last entry stands for "no pattern"


class Seat:
    player: int  # their place in the config's list
    hand_size: PerSeat  # by the seat that lays first
    flip_time: int
    own_card_time: int
    reflex_first: int
    reflex_length: int
    patterns: int  # those that they may slap
    sees: PerPattern  # a chance
    delay: PerPattern  # shift_ms and difficulty_ms
    slip_gap: float  # scales the number of cards between their mistakes
    false_slap_share: int  # the chance that a mistake is a false slap
    gamble_ranks: int
    gamble_pile: int
    gamble_time: int


class Table:
    """One scenario's rules and players."""

    players: int
    seats: Annotated[list[Seat], MAX_PLAYERS]
    seat_of: PerSeat  # by player
    deck_size: int
    deck: Annotated[list[int], MAX_CARDS]
    shuffled_deal: int
    first: int  # a seat, or NOBODY to rotate
    recent_mask: int  # keeps of `Game.recent` what some pattern looks at
    ranks_only: int  # no pattern looks at a suit or at the bottom card
    bottom_patterns: int
    unsure_patterns: int  # those for which the tables only say "perhaps"
    gamblers: int
    challenger_collects: int
    slap_last_card: int
    window: int
    may_slap_in: int
    same_pile_only: int
    strikes: int
    penalty_cards: int
    penalty_to_opponents: int
    lockout: int
    burned_is_bottom: int
    shuffled_pickup: int
    sole_holder_collects: int
    sole_layer_collects: int
    time_limit: int
    max_cards: int
    pickup_time: int
    penalty_time: int


class Clause:
    """One order of the slots of a user's pattern that names suits, from the top card down."""

    pattern: int
    slots: int
    ranks: Annotated[
        list[int], MAX_SLOTS * 5
    ]  # the ranks that each slot takes, in no suit and in each of four
    letter: Annotated[list[int], MAX_SLOTS]  # 0 for none


class Lookups(NamedTuple):
    """The tables whose size varies. Patterns are numbered from the easiest up."""

    by_ranks: Array  # the patterns that the recent ranks allow
    by_suits: Array  # the patterns that the recent suits allow
    clauses: Array
    reflexes: Array


class Row:
    """What a game records."""

    winner: int  # a player, or NOBODY
    first: int
    cards: int
    piles: int
    clock: int
    slaps: int
    slap_ins: int
    mistakes: int
    lead_changes: int
    winner_start: int
    winner_low: int
    winner_slapped_in: int
    timed_out: int


class Game:
    """The game being played. Only `shown`, `slapped` and `events` carry on from one game to the next."""

    row: Row
    stream: Stream
    link: Annotated[list[int], FIRST_PLACE + MAX_CARDS]  # the card that follows each place
    last: Annotated[list[int], PILE + 1]  # the place at the end of each list
    held: Annotated[list[int], PILE + 1]
    loose: Annotated[list[int], MAX_CARDS]  # cards being shuffled
    turn: int
    challenger: int
    owed: int  # negative while no challenge is open
    recent: int  # the faces last laid on this pile, the top card in the lowest four bits
    bottom: int  # the rank that top_bottom compares with
    pile_began: int  # `row.cards` at the last collection
    pile_ranks: int  # the ranks laid on this pile; kept only for gamblers
    holders: int
    let_in: int  # who may slap even with no cards
    locked_out: int
    slapped_in: int
    leader: int
    winner: int
    next_slip: int  # the earliest of `slip_at`
    slip_at: PerSeat  # the card on which each would next make a mistake
    strikes: PerSeat
    fewest: PerSeat
    slaps_won: PerSeat
    time_out: PerSeat
    shown: PerPattern
    slapped: PerPattern
    events: int


class Happening(IntEnum):
    DEAL = 0
    LAY = 1
    SLAP = 2
    NO_SLAP = 3
    FALSE_SLAP = 4
    OUT_OF_TURN = 5
    COLLECT = 6


class Event:
    """A line of a replay, with the state just after it."""

    clock: int
    patterns: int
    amount: int  # the card laid, the time of a slap, or the cards paid or collected
    kind: np.int8
    seat: np.int8
    owed: np.int8
    held: Annotated[list[np.int16], PILE + 1]
