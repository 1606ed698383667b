"""What is believed before any game is noted.

A *table* is one value for each unknown. Here it is a row of numbers that are each standard normal beforehand.
"""

import math
from collections.abc import Sequence

import numpy as np

from cardslap_analysis.statistics.histogram import Floats
from cardslap_sim.games import Game
from cardslap_sim.learning.pooling import Group
from cardslap_simulate.settings.ranges import Range

# These are assumed.
_TAIL = 0.01  # one person in 80 is then over 3.5 standard deviations from their age, and one in 400 over 5.4
_FURTHEST_SDS = 8
_SHARED_PACE_SD = 0.3  # in logs
_MOST_SHARED_PACE = math.log(6)


class Prior:
    """A range that the config gives is taken at its word. Typical doubt has longer tails than a normal curve."""

    def __init__(self, game: Game, groups: Sequence[Group]) -> None:
        sds: dict[str, float] = {}
        typical: set[str] = set()
        for setup in (part.setup for group in groups for part in group.parts):
            for unknown in game.unknowns(setup):
                if unknown.path not in sds and not isinstance(
                    getattr(setup.players[unknown.seat], unknown.setting), Range
                ):
                    typical.add(unknown.path)
                sds.setdefault(unknown.path, unknown.sd)
        self.paths = list(sds)
        self._sds = np.array(list(sds.values()))
        self._is_typical = np.array([path in typical for path in self.paths], bool)
        self._is_pace = self._is_typical & np.array([path.endswith(".pace") for path in self.paths], bool)
        # A whole table may be slow or quick with the cards. Only the clock can tell.
        self._has_shared_pace = bool(self._is_pace.any()) and any(group.kind.has_minutes for group in groups)

    @property
    def size(self) -> int:
        """How many numbers make a table."""
        return len(self.paths) + self._has_shared_pace

    def offsets(self, tables: Floats) -> Floats:
        """By table and path, how far each unknown is from its setting, on its own scale."""
        own = tables[:, : len(self.paths)]
        offsets = self._sds * np.where(self._is_typical, _with_long_tails(own), own)
        if self._has_shared_pace:
            shared = _SHARED_PACE_SD * _with_long_tails(tables[:, -1:])
            offsets += self._is_pace * shared.clip(-_MOST_SHARED_PACE, _MOST_SHARED_PACE)
        return offsets

    def by_path(self, tables: Floats) -> dict[str, Floats]:
        return dict(zip(self.paths, self.offsets(tables).T, strict=True))


def _with_long_tails(normals: Floats) -> Floats:
    squares = normals * normals
    return (normals * (1 + _TAIL * squares * squares)).clip(-_FURTHEST_SDS, _FURTHEST_SDS)
