"""How a series evens a table out. The kernels make the same move, in `blocks.py` and `lanes/chunk.py`."""

from collections.abc import Sequence
from typing import NamedTuple

from cardslap_simulate.tables.setups import Setup


class Ladder(NamedTuple):
    handicap: str  # the player's setting that it moves
    raises_winner: bool  # or else everyone but the winner
    most: int
    default_step: int
    steps: Sequence[int]  # for `balance` to try, from the gentlest up
    fine_step: int  # with which it solves for the handicaps

    def standing(self, setup: Setup) -> list[int]:
        return [getattr(player, self.handicap) for player in setup.players]

    def raised(self, setup: Setup, winner: int) -> list[int]:
        starts = enumerate(self.standing(setup))
        return [start + setup.step * ((seat == winner) == self.raises_winner) for seat, start in starts]

    def moved(self, setup: Setup, winner: int) -> list[int]:
        """The handicaps for the game after one that this seat won."""
        raised = self.raised(setup, winner)
        return [min(one - min(raised), self.most) for one in raised] if setup.step else raised
