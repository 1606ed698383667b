"""Draws: tables whose unknowns are fixed. Draw i of a player's trait depends on the seed, the name and i alone."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from cardslap_simulate.players.player import Player
from cardslap_simulate.players.timing import Floats
from cardslap_simulate.settings.declaring import Declaration
from cardslap_simulate.settings.readers import MAX_MS, Scale
from cardslap_simulate.settings.reading import folded
from cardslap_simulate.tables.lineups import Lineups
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.slowdown import SLOWDOWN
from cardslap_simulate.tables.unknowns import Unknown, block_of, unknowns

_FURTHEST_LOG = 50  # far past any limit, and short of overflowing


@dataclass(frozen=True)
class Draws:
    in_force: dict[str, list[float]]  # by trait, then player
    unknowns: Sequence[Unknown]
    slowdown: float  # unless it is one of the unknowns
    block: int
    legs: int
    in_turn: int  # as `Setup.draws_in_turn`
    seed: int
    # What was learned: offsets from each unknown's centre, by path. Draw i takes entry i of all, round and round.
    offsets: Mapping[str, Floats]

    @classmethod
    def of(cls, setup: Setup, traits: Mapping[str, Declaration], seed: int, offsets: Mapping[str, Floats]) -> Self:
        """The players must be as they play."""
        floats = [trait for trait in traits if traits[trait].scale or Player.model_fields[trait].annotation is float]
        in_force = {trait: [_as_float(getattr(player, trait)) for player in setup.players] for trait in floats}
        own_unknowns = unknowns(setup, traits)
        learned = {folded(path): values for path, values in offsets.items()}
        own_offsets = {one.path: learned[folded(one.path)] for one in own_unknowns if folded(one.path) in learned}
        slowdown, block = float(setup.rules.slowdown), block_of(setup, traits)
        return cls(in_force, own_unknowns, slowdown, block, setup.legs, setup.draws_in_turn, seed, own_offsets)

    def values(self, draws: ArrayLike) -> dict[str, Floats]:
        """Each unknown's, by path, in the draws with these numbers."""
        numbers = np.asarray(draws, np.uint64)
        found = {}
        for unknown in self.unknowns:
            learned = self.offsets.get(unknown.path)
            if learned is None:
                offsets = unknown.sd * normals(self.seed, unknown.path, numbers)
            else:
                offsets = learned[numbers % len(learned)]
            values = _from_scale(unknown.centre + offsets, unknown.scale)
            # Single precision drops the last bits, in which one machine's libm differs from another's.
            rounded = values.astype(np.float32).astype(float)
            found[unknown.path] = rounded.clip(*unknown.limits)
        return found

    def lineups(self, first_game: int, games: int) -> Lineups:
        """The draws that play these games, which are all before the end of the turns or all after it."""
        if not self.unknowns:
            return self.of_draws([0], self.block)
        if self.in_turn > 1 and first_game < self.in_turn * self.block:
            assert first_game + games <= self.in_turn * self.block
            return self.of_draws((first_game // self.legs + np.arange(self.in_turn)) % self.in_turn, self.legs)
        return self.of_draws(
            np.arange(first_game // self.block, (first_game + games - 1) // self.block + 1), self.block
        )

    def of_draws(self, numbers: Any, block: int) -> Lineups:
        traits = {trait: np.tile(values, (len(numbers), 1)) for trait, values in self.in_force.items()}
        drawn = self.values(numbers)
        for unknown in self.unknowns:
            if unknown.seat is not None:
                traits[unknown.setting][:, unknown.seat] = drawn[unknown.path]
        for trait in traits:
            if Player.declarations()[trait].is_paced:
                traits[trait] = np.minimum(traits[trait] * traits["pace"], MAX_MS)
        return Lineups(traits, drawn.get(SLOWDOWN, np.full(len(numbers), self.slowdown)), block)


def _as_float(value: float | None) -> float:
    """A limit that is not set is never reached."""
    return np.inf if value is None else float(value)


def _from_scale(places: Floats, scale: Scale) -> Floats:
    if scale == "ms":
        return places
    places = places.clip(-_FURTHEST_LOG, _FURTHEST_LOG)
    return np.exp(places) if scale == "logs" else special.expit(places)


def normals(seed: int, stream: str, numbers: np.ndarray) -> Floats:
    """Standard normal draws with these numbers, from a SplitMix64 stream that the seed and a name pick."""
    start = np.frombuffer(hashlib.sha256(f"{seed} {stream}".encode()).digest(), "<u8")[0]
    mixed = start + numbers * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    mixed ^= mixed >> np.uint64(31)
    uniform = ((mixed >> np.uint64(12)) + 0.5) / 2**52
    return special.ndtri(uniform)
