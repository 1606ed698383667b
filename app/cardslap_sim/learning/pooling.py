"""The noted games, pooled, so that neither their order nor how they are split into entries changes anything."""

import itertools
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from cardslap_analysis.statistics.histogram import Floats
from cardslap_sim.config.plan import Noted, digest
from cardslap_simulate.tables.setups import Setup


class Sums(NamedTuple):
    """What some games add up to. Each array has a row for each table that played them, or one for the real games."""

    wins: Floats  # by player, and last the games that nobody won
    totals: Floats  # of slaps or scores, by player
    minutes: Floats  # one column

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))


class Part(NamedTuple):
    """Games with the very same rules and handicaps."""

    key: str  # the same for any equal setup
    setup: Setup
    games: int


class Kind(NamedTuple):
    """Who played, and what was noted."""

    names: tuple[str, ...]
    has_wins: bool
    has_totals: bool
    has_minutes: bool


class Group(NamedTuple):
    """Games of one kind."""

    kind: Kind
    parts: list[Part]
    noted: Sums  # with zeros for what was not
    trusts_only_shares: bool = False  # of the slaps, and not how many there were

    @property
    def games(self) -> int:
        return sum(part.games for part in self.parts)

    def thinned(self, most_games: int) -> "Group":
        """With at most so many of its games, evenly spread. `noted` is still that of them all."""
        ends = np.cumsum([part.games for part in self.parts])
        games = min(self.games, most_games)
        chosen = np.searchsorted(ends, (np.arange(games) + 0.5) * self.games / games)
        counts = Counter(chosen.tolist())
        return self._replace(parts=[self.parts[index]._replace(games=count) for index, count in counts.items()])


def _key(setup: Setup, traits: Collection[str]) -> str:
    saved = setup.saved()
    return digest(saved | {"players": [{key: one[key] for key in ("name", *traits)} for one in saved["players"]]})


def pooled(entries: Sequence[Noted], traits: Collection[str]) -> list[Group]:
    """Only the `traits` that the game uses tell two tables apart."""
    setups = {id(entry.setup): entry.setup for entry in entries}  # a long record shares a few among its entries
    keys = {number: _key(setup, traits) for number, setup in setups.items()}

    def key_of(entry: Noted) -> str:
        return keys[id(entry.setup)]

    groups = []
    in_order = sorted(entries, key=lambda entry: (_kind_of(entry), key_of(entry)))
    for kind, found in itertools.groupby(in_order, _kind_of):
        of_this_kind = list(found)
        parts = []
        for key, alike in itertools.groupby(of_this_kind, key_of):
            first, *others = alike
            parts.append(Part(key, first.setup, first.games + sum(entry.games for entry in others)))
        groups.append(Group(kind, parts, _sums_of(of_this_kind, len(kind.names))))
    return groups


def _kind_of(entry: Noted) -> Kind:
    return Kind(tuple(entry.setup.names), bool(entry.wins), bool(entry.totals), bool(entry.minutes))


def _sums_of(entries: list[Noted], players: int) -> Sums:
    nothing = [0] * players
    wins = np.sum([entry.wins or nothing for entry in entries], axis=0)
    not_won = sum(entry.games for entry in entries) - wins.sum()
    totals = np.sum([entry.totals or nothing for entry in entries], axis=0)
    minutes = sum((entry.minutes or 0) * entry.games for entry in entries)
    rounded_minutes = float(f"{minutes:.6g}")  # an average that was typed to a few places then adds up the same
    return Sums(*(np.array([row], float) for row in ([*wins, not_won], totals, [rounded_minutes])))
