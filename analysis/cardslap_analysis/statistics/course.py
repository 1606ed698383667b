"""All that the statistics need of the games that are followed. Like a tally, it adds up exactly."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from cardslap_analysis.inputs import Standing
from cardslap_analysis.statistics.histogram import Ints

# A game is looked at when it starts, and after each of so many equal parts. They divide evenly among up to six rounds.
PARTS = 60
KEPT_TRACKS = 3
PER_UNIT = 4  # between two positions, the winner's standing is counted in quarters


@dataclass(frozen=True)
class Counts:
    """How often each value came up in each of some cells. Only pairs that did come up take any room."""

    cells: int
    keys: Ints  # value times `cells`, plus cell, in order
    times: Ints

    @classmethod
    def of(cls, values: Ints, cell_of: Ints, cells: int) -> Self:
        """Counts each value once, in its cell."""
        if not len(values):
            return cls(cells, np.zeros(0, np.int64), np.zeros(0, np.int64))
        keys = np.multiply(values, cells, dtype=np.int64)
        keys += cell_of
        lowest = int(values.min()) * cells
        if int(values.max()) * cells - lowest > len(keys):  # few and far apart
            return cls(cells, *np.unique(keys, return_counts=True))
        keys -= lowest
        times = np.bincount(keys)
        seen = np.flatnonzero(times)
        return cls(cells, seen + lowest, times[seen])

    def __add__(self, other: "Counts") -> "Counts":
        keys = np.concatenate([self.keys, other.keys])
        order = np.argsort(keys, kind="stable")
        keys = keys[order]
        firsts = np.flatnonzero(np.diff(keys, prepend=keys[:1] - 1))
        times = np.concatenate([self.times, other.times])[order]
        return Counts(self.cells, keys[firsts], np.add.reduceat(times, firsts))

    def values_and_cells(self) -> tuple[Ints, Ints]:
        """One of each for each of `times`, from the lowest value up."""
        return np.divmod(self.keys, self.cells)

    def to_json(self) -> dict[str, Any]:
        return {"cells": self.cells, "steps": np.diff(self.keys, prepend=0).tolist(), "times": self.times.tolist()}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        return cls(saved["cells"], np.cumsum(saved["steps"], dtype=np.int64), np.array(saved["times"], np.int64))


class Track(NamedTuple):
    """How one game's winner stood after each of its `PARTS`."""

    game: int
    values: list[float]


@dataclass(frozen=True)
class Course:
    standing: Standing
    games: int
    # By what a player had, such as `cards` or `dealt.J`, and then by seat. A cell is twice the game's batch, plus 1 if
    # that player won it.
    visits: dict[str, list[Counts]]
    winners: Counts  # how they stood, times `PER_UNIT`. A cell is the number of parts played
    tracks: list[Track]  # of the first games that had a winner
    cards_in_play: int  # 0 in a game of scores

    def __add__(self, later: "Course") -> "Course":
        return Course(
            self.standing,
            self.games + later.games,
            {
                by: [ours + theirs for ours, theirs in zip(counts, later.visits[by], strict=True)]
                for by, counts in self.visits.items()
            },
            self.winners + later.winners,
            (self.tracks + later.tracks)[:KEPT_TRACKS],
            max(self.cards_in_play, later.cards_in_play),
        )

    def winners_quantiles(self, levels: list[float]) -> Any:
        """By level and parts played. Some game must have had a winner."""
        values, parts = self.winners.values_and_cells()
        by_part = []
        for part in range(PARTS + 1):
            seen, times = values[parts == part], self.winners.times[parts == part]
            # Each value stands at the middle of its share, so that a quantile moves smoothly between them.
            by_part.append(np.interp(levels, (times.cumsum() - times / 2) / times.sum(), seen))
        return np.transpose(by_part) / PER_UNIT

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "standing": self.standing._asdict(),
            "visits": {by: [counts.to_json() for counts in by_seat] for by, by_seat in self.visits.items()},
            "winners": self.winners.to_json(),
        }

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        parts: dict[str, Any] = {
            "standing": Standing(**saved["standing"]),
            "visits": {by: list(map(Counts.from_json, by_seat)) for by, by_seat in saved["visits"].items()},
            "winners": Counts.from_json(saved["winners"]),
            "tracks": [Track(*track) for track in saved["tracks"]],
        }
        return cls(**(saved | parts))
