"""Draws: tables whose unknowns are fixed. Draw i of a player's setting depends on the seed, the name and i alone."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import special

from cardslap_simulate.game import Lineups
from cardslap_simulate.players.timing import Floats
from cardslap_simulate.settings.reading import MAX_MS, folded
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.unknowns import Unknown, block_of, unknowns

_PACED = ("flip_ms", "reach_ms", "draw_ms", "junk_ms")
_CHANCES = ("miss", "difficulty_miss", "false_slap", "out_of_turn")
_LIMITS = {
    **dict.fromkeys(("shift_ms", "own_card_ms"), (-MAX_MS, MAX_MS)),
    **dict.fromkeys(("difficulty_ms", "form_ms", *_PACED), (0, MAX_MS)),
    **dict.fromkeys(_CHANCES, (0, 1)),
    "pace": (0.01, 100),
}


@dataclass(frozen=True)
class Draws:
    """`offsets` are from each unknown's centre, by path: draw i takes entry i of all, round and round."""

    in_force: dict[str, list[float]]  # by setting, then player
    unknowns: Sequence[Unknown]
    block: int
    seed: int
    offsets: Mapping[str, Floats]

    @classmethod
    def of(cls, setup: Setup, settings: Sequence[str], seed: int, offsets: Mapping[str, Floats]) -> Self:
        """The players must be as they play."""
        in_force = {setting: [float(getattr(player, setting)) for player in setup.players] for setting in _LIMITS}
        own, by_path = unknowns(setup, settings), {folded(path): known for path, known in offsets.items()}
        offsets = {one.path: by_path[folded(one.path)] for one in own if folded(one.path) in by_path}
        return cls(in_force, own, block_of(setup, settings), seed, offsets)

    def values(self, first: int, count: int) -> dict[str, Floats]:
        """Each unknown's, by path, in so many draws."""
        numbers, found = np.arange(first, first + count, dtype=np.uint64), {}
        for unknown in self.unknowns:
            known = self.offsets.get(unknown.path)
            offsets = (
                unknown.sd * normals(self.seed, unknown.path, numbers) if known is None else known[numbers % len(known)]
            )
            place = (unknown.centre + offsets).clip(*(-np.inf, np.inf) if unknown.scale == "ms" else (-50, 50))
            values = (
                place if unknown.scale == "ms" else np.exp(place) if unknown.scale == "logs" else special.expit(place)
            )
            # Single precision drops the last bits, in which one machine's libm differs from another's.
            found[unknown.path] = values.astype(np.float32).astype(float).clip(*_LIMITS[unknown.setting])
        return found

    def lineups(self, first_game: int, games: int) -> Lineups:
        first = first_game // self.block
        count = (first_game + games - 1) // self.block + 1 - first if self.unknowns else 1
        habits = {setting: np.tile(values, (count, 1)) for setting, values in self.in_force.items()}
        for unknown, values in zip(self.unknowns, self.values(first, count).values(), strict=True):
            habits[unknown.setting][:, unknown.seat] = values
        for setting in _PACED:
            habits[setting] = np.minimum(habits[setting] * habits["pace"], MAX_MS)
        return Lineups(habits, self.block)


def normals(seed: int, stream: str, numbers: np.ndarray) -> Floats:
    """Standard normal draws: SplitMix64 at these places of a stream of its own."""
    start = np.frombuffer(hashlib.sha256(f"{seed} {stream}".encode()).digest(), "<u8")[0]
    mixed = start + numbers * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return special.ndtri(((mixed >> np.uint64(12)) + 0.5) / 2**52)
