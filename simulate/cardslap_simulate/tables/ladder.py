"""How a series evens a table out. Kernels make the same move, in `compiling/series.py` and `lanes/chunk.py`."""

from collections.abc import Sequence
from typing import NamedTuple

from cardslap_simulate.tables.setups import Setup


class Ladder(NamedTuple):
    handicap: str  # the trait that it moves
    raises_winner: bool  # or else everyone but the winner
    most: int  # that a handicap can be
    default_step: int
    steps: Sequence[int]  # for `balance` to try, from the gentlest up
    fine_step: int  # with which `balance` solves for the handicaps

    def standing(self, setup: Setup) -> list[int]:
        """Each player's handicap in the first game."""
        return [getattr(player, self.handicap) for player in setup.players]

    def raised(self, setup: Setup, winner: int) -> list[int]:
        """The first half of a move, before the smallest is taken off all."""
        handicaps = self.standing(setup)
        for seat in range(len(handicaps)):
            if (seat == winner) == self.raises_winner:
                handicaps[seat] += setup.step
        return handicaps

    def moved(self, setup: Setup, winner: int) -> list[int]:
        """The handicaps for the game after one that this seat won."""
        if not setup.step:
            return self.standing(setup)
        return self.moved_beside(setup, winner, [])

    def moved_beside(self, setup: Setup, winner: int, away: Sequence[int]) -> list[int]:
        """The same, and then the handicaps of those who sat out, from `away`.

        They neither won nor lost, so they keep their distance from the average of those who played.
        """
        raised = self.raised(setup, winner)
        rise = _level(raised) - _level(self.standing(setup))
        everyones = [*raised, *(handicap + rise for handicap in away)]
        return [min(handicap - min(everyones), self.most) for handicap in everyones]


def _level(handicaps: Sequence[int]) -> int:
    """The average is rounded, and not its rise, so that rounding does not add up from game to game."""
    return sum(handicaps) // len(handicaps)
