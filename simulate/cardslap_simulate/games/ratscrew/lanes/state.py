"""What the Ratscrew lanes kernel is compiled for, and each lane's record. Names are as in the scalar kernel's."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from numpy import int32, uint64

from cardslap_simulate.compiling.jit import Array, layout
from cardslap_simulate.compiling.lanes.memory import LONGEST_COPY
from cardslap_simulate.games.ratscrew.patterns import BuiltIn
from cardslap_simulate.games.ratscrew.scalar import state as scalar
from cardslap_simulate.kernels.lanes_reactions import Reactions
from cardslap_simulate.kernels.lanes_series import Lane, PerSeat
from cardslap_simulate.players.player import MAX_TOLL
from cardslap_simulate.slapping.rules import DIFFICULTY_LEVELS

MOST_PLAYERS = 8  # with more, lanes are no quicker
MOST_PATTERNS = 16
MOST_CARDS = LONGEST_COPY
MOST_BURNED = 32  # at once
assert MAX_TOLL <= MOST_BURNED

NEVER = (1 << 31) - 1
SUIT_SHIFT = 4  # a card is a byte: its rank, and its suit above that
CARDS_A_PASS = 6  # at most. More would mostly be laid by lanes that have stopped
LAID_NUMBERS = math.ceil(CARDS_A_PASS / 4)  # that hold those, four cards to a number

PerPattern = Annotated[list[int32], "patterns"]
PerDifficultyAndSeat = Annotated[list[list[int32]], DIFFICULTY_LEVELS, "players"]


def as_bytes(cards: Array) -> Array:
    """From the scalar kernel's cards."""
    ranks, suits = cards & 15, (cards >> scalar.SUIT_SHIFT) & 15
    return ranks | (suits << SUIT_SHIFT)


class Shape(NamedTuple):
    players: int
    deck_size: int
    demands: tuple[tuple[int, int], ...]  # by rank
    patterns: tuple[BuiltIn, ...]  # from the easiest up
    has_tokens: bool
    has_tactics: bool  # any at all, so that a search among them needs only one more shape
    has_quitters: bool

    @property
    def by_difficulty(self) -> dict[int, int]:
        """The patterns of each difficulty that has any."""
        sets: dict[int, int] = {}
        for number, pattern in enumerate(self.patterns):
            sets[pattern.difficulty] = sets.get(pattern.difficulty, 0) | (1 << number)
        return sets

    @property
    def has_bottom(self) -> bool:
        return any(pattern.pattern == "top_bottom" for pattern in self.patterns)

    @property
    def room(self) -> int:
        """The bytes that are copied to move the whole deck."""
        return 64 if self.deck_size <= 64 else MOST_CARDS

    @property
    def stretch(self) -> int:
        """The bytes for the pile, and for each hand.

        A hand moves along its stretch as cards leave the top and join the bottom. It is moved back once its top is two
        rooms along, and two more rooms hold its cards and the copy of a pile. The pile starts two rooms along, and
        grows both ways.
        """
        return 5 * self.room

    @property
    def bytes(self) -> int:
        return (self.players + 1) * self.stretch

    @property
    def lane(self) -> np.dtype:
        return layout(Game, players=self.players, patterns=len(self.patterns))


class Game(Lane):
    is_on: int32  # whether a game is being played
    first: int32
    top: PerSeat  # where each hand's top card lies
    held: PerSeat
    upcoming: PerSeat  # each hand's top four cards, the next one in the lowest byte
    laid: Annotated[list[int32], LAID_NUMBERS]  # in this pass
    goes_on: int32  # laying, in this pass
    stop_at: int32
    pile_start: int32
    pile_end: int32
    turn: int32  # the layer, from step 1 until step 6
    challenger: int32
    owed: int32
    demand: int32  # of the last card
    recent: int32  # the last four cards, the top one in the lowest byte
    bottom: int32
    showing: int32
    collector: int32
    holders: int32
    holders_before: int32
    may_come_back: int32
    locked_out: int32
    elapsed: int32  # in this pass

    pile_began: int32
    pile_kinds: int32  # the ranks laid before the top card
    awaited: int32  # the ranks after which someone may gamble
    gamblers: int32  # on the top card
    retired: int32
    gives_up_after: Annotated[list[int], "players"]
    gives_up_at: Annotated[list[int], "players"]  # on the clock, while they have no cards

    reactions: Annotated[list[Reactions], "players"]
    flip_time: PerSeat
    own_card_time: PerSeat
    notices: PerDifficultyAndSeat
    delay: PerDifficultyAndSeat
    race_draw: Annotated[list[uint64], "players"]
    mistake_gap: Annotated[list[float], "players"]
    false_slap_share: PerSeat
    next_gap: float
    next_mistake: int32
    mistake_at: PerSeat
    strikes: PerSeat

    winner: int32
    cards: int32
    piles: int32
    clock: int
    time_limit: int
    slap_ins: int32
    slapped_in: int32
    mistakes: int32
    leader: int32
    leaders: int32
    decided: int
    timed_out: int32
    fewest: PerSeat
    slaps_won: PerSeat
    time_out: Annotated[list[int], "players"]
    shown: PerPattern
    unslapped: PerPattern
