"""What is believed before any game is noted.

A *table* is one value for each unknown. Here it is a row of numbers that are each standard normal beforehand.
"""

from collections.abc import Sequence

import numpy as np

from cardslap_analysis.statistics.histogram import Floats
from cardslap_sim.games import Game
from cardslap_sim.learning.pooling import Group
from cardslap_simulate.settings.ranges import Range

# These are assumed.
_TAIL = 0.01  # one person in 80 is then over 3.5 standard deviations from their age, and one in 400 over 5.4
_FURTHEST_SDS = 8


class Prior:
    """A player's range is taken at its word. Typical doubt, and the table's slowdown, have longer tails."""

    def __init__(self, game: Game, groups: Sequence[Group]) -> None:
        sds: dict[str, float] = {}
        typical: set[str] = set()
        for setup in (part.setup for group in groups for part in group.parts):
            for unknown in game.unknowns(setup):
                is_given = unknown.seat is not None and isinstance(unknown.value_in(setup), Range)
                if unknown.path not in sds and not is_given:
                    typical.add(unknown.path)
                sds.setdefault(unknown.path, unknown.sd)
        self.paths = list(sds)
        self._sds = np.array(list(sds.values()))
        self._is_typical = np.array([path in typical for path in self.paths], bool)

    @property
    def size(self) -> int:
        """How many numbers make a table."""
        return len(self.paths)

    def offsets(self, tables: Floats) -> Floats:
        """By table and path, how far each unknown is from its setting, on its own scale."""
        return self._sds * np.where(self._is_typical, _with_long_tails(tables), tables)

    def by_path(self, tables: Floats) -> dict[str, Floats]:
        return dict(zip(self.paths, self.offsets(tables).T, strict=True))


def _with_long_tails(normals: Floats) -> Floats:
    squares = normals * normals
    return (normals * (1 + _TAIL * squares * squares)).clip(-_FURTHEST_SDS, _FURTHEST_SDS)
