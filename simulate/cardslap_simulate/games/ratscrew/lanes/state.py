"""What the Ratscrew lanes kernel is compiled for, and each lane's record. Names are as in the scalar kernel's."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy import int32, uint64

from cardslap_simulate.compiling.jit import layout
from cardslap_simulate.compiling.lanes.chunk import Lane, PerSeat
from cardslap_simulate.games.ratscrew.patterns import BuiltIn

MOST_PLAYERS, MOST_CARDS, MOST_PATTERNS = 6, 128, 16
SUIT_SHIFT = 4  # a card is a byte: its rank, and its suit above that

PerPattern = Annotated[list[int32], "patterns"]
PerDifficultyAndSeat = Annotated[list[list[int32]], 4, "players"]


class Variant(NamedTuple):
    players: int
    deck_size: int
    demands: tuple[tuple[int, int], ...]  # by rank
    patterns: tuple[BuiltIn, ...]  # from the easiest up

    @property
    def by_difficulty(self) -> dict[int, int]:
        """The patterns of each difficulty that has any."""
        levels = [pattern.difficulty for pattern in self.patterns]
        return {level: sum(1 << bit for bit, own in enumerate(levels) if own == level) for level in levels}

    @property
    def has_bottom(self) -> bool:
        return any(pattern.pattern == "top_bottom" for pattern in self.patterns)

    @property
    def room(self) -> int:
        """For the whole deck."""
        return 64 if self.deck_size <= 64 else MOST_CARDS

    @property
    def stretch(self) -> int:
        """The bytes of the pile, and then of each hand. Hands creep along theirs, and the pile grows both ways."""
        return 5 * self.room

    @property
    def bytes(self) -> int:
        return (self.players + 1) * self.stretch

    @property
    def lane(self) -> np.dtype:
        return layout(Game, players=self.players, patterns=len(self.patterns))


class Game(Lane):
    is_on: int32
    first: int32
    top: PerSeat  # where each hand's top card lies
    held: PerSeat
    upcoming: PerSeat  # each hand's top four cards, the next one in the lowest byte
    laid: Annotated[list[int32], 2]  # in this pass, four cards to a number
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
    let_in: int32
    locked_out: int32
    elapsed: int32  # in this pass

    flip_time: PerSeat
    own_card_time: PerSeat
    sees: PerDifficultyAndSeat
    delay: PerDifficultyAndSeat
    luck: Annotated[list[uint64], "players"]
    slip_gap: Annotated[list[float], "players"]
    false_slap_share: PerSeat
    next_gap: float
    next_slip: int32
    slip_at: PerSeat
    strikes: PerSeat

    winner: int32
    cards: int32
    piles: int32
    clock: int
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
