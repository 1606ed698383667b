"""The house rules that a search may try, and the moves from one candidate to its neighbours."""

import bisect
import functools
import itertools
import math
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import Change, resolve
from cardslap_sim.config.setups import build, value_at
from cardslap_sim.config.sweeps import Axis, Steps
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_simulate.tables.setups import Setup

# For each option that it changes, the index of the option and of its value. () is the config as it is.
Candidate = tuple[tuple[int, int], ...]
STEP = "series.step"
_LISTABLE = 300


class Space:
    def __init__(self, loaded: Loaded) -> None:
        self._build = functools.partial(build, loaded.base)
        base = self._build(loaded.common)
        if base.setup is None:
            raise ConfigError(
                *(ConfigFault(f"without the sweep, {one.message}", path=one.path) for one in base.problems)
            )
        game, self.own = loaded.plan.game, base.setup
        self.is_uncertain = bool(game.unknowns(self.own))
        self.is_plain = bool(loaded.search.options) and not self.is_uncertain
        defaults = game.simulation.default_options(self.own).items()
        options = loaded.search.options or [Axis(path, values, (path,)) for path, values in defaults]
        without, ladder = loaded.top.balance.without, game.simulation.ladder
        self._options = [option for option in options if _kind(option.path) not in without]
        fixed: dict[str, Any] = {
            f"players.{player.name}.{handicap}": None
            for player in self.own.players
            for handicap in game.simulation.handicaps
            if handicap in without and handicap in player.own_traits()
        }
        if self.is_uncertain and not self.own.series:  # no fixed rule is fair for people whom we do not know exactly
            fixed |= {"series.games": max(3 * len(self.own.players), 12), STEP: ladder.default_step}
        if ladder.handicap in without and (self.is_uncertain or self.own.step):
            fixed[STEP], self._options = 0, [option for option in self._options if option.path != STEP]
        elif self.is_uncertain and all(option.path not in (STEP, "series") for option in self._options):
            self._options.append(Axis(STEP, list(ladder.steps), (STEP,)))
        self._fixed = [Change(path, value, ("fixed", path)) for path, value in fixed.items()]
        self._common = [*loaded.common, *self._fixed]
        self.base: Setup = self._build(self._common).setup or self.own
        self._is_numeric = [_is_numeric(option.values) for option in self._options]
        self._own = [self._own_index(option) for option in self._options]
        self._contradictory: set[Candidate] = set()
        self.setup = functools.lru_cache(maxsize=512)(self._setup)

    @property
    def skipped(self) -> int:
        return len(self._contradictory)

    @property
    def is_listable(self) -> bool:
        """Whether it is small enough to try whole."""
        return math.prod(len(option.values) + 1 for option in self._options) <= _LISTABLE

    def all_changes(self, candidate: Candidate) -> list[Change]:
        """With the series that uncertain players are given, and the handicaps that are taken off."""
        changes = {change.path: change for change in (*self.changes(candidate), *self._fixed, *self.changes(candidate))}
        return list(changes.values())

    def values_of(self, path: str) -> Sequence[Any]:
        return next((option.values for option in self._options if option.path == path), ())

    def nearest(self, wanted: Mapping[str, Any]) -> Candidate:
        """As much of these values by path as the options allow."""
        chosen: dict[int, int | None] = {}
        for index, (path, values, _) in enumerate(self._options):
            if path not in wanted or wanted[path] == self._in_force(path):
                continue
            if self._is_numeric[index]:
                above = min(bisect.bisect_left(values, wanted[path]), len(values) - 1)
                chosen[index] = min(max(above - 1, 0), above, key=lambda at: abs(values[at] - wanted[path]))
            elif wanted[path] in values:
                chosen[index] = values.index(wanted[path])
        return self._candidate(chosen)

    def _in_force(self, path: str) -> Any:
        return value_at(self.base, resolve(path, tuple(self.base.names)).locations[0])

    def changes(self, candidate: Candidate) -> list[Change]:
        chosen = [(self._options[option], value) for option, value in candidate]
        return [Change(option.path, option.values[value], option.origin) for option, value in chosen]

    def _setup(self, candidate: Candidate) -> Setup | None:
        """None where the changes contradict each other."""
        if candidate in self._contradictory:
            return None
        setup = self._build([*self._common, *self.changes(candidate)]).setup
        if setup is None:
            self._contradictory.add(candidate)
        return setup

    def _own_index(self, option: Axis) -> int | None:
        """Which of an option's values the config has anyway."""
        indices: Sequence[int] = range(len(option.values))
        if _is_numeric(option.values):
            own = self._in_force(option.path)
            if not isinstance(own, int | float):
                return None
            indices = [min(bisect.bisect_left(option.values, own), len(indices) - 1)]
        for index in indices:
            if (
                self._build([*self._common, Change(option.path, option.values[index], option.origin)]).setup
                == self.base
            ):
                return index
        return None

    def _candidate(self, chosen: dict[int, int | None]) -> Candidate:
        return tuple(sorted((at, value) for at, value in chosen.items() if value not in (None, self._own[at])))

    def everything(self) -> Iterator[Candidate]:
        for values in itertools.product(*([None, *range(len(option.values))] for option in self._options)):
            yield self._candidate(dict(enumerate(values)))

    def kind(self, candidate: Candidate) -> tuple[Any, ...]:
        """What a candidate changes, whatever numbers it puts in."""
        return tuple(option if self._is_numeric[option] else (option, value) for option, value in candidate)

    def numbers(self, candidate: Candidate) -> list[int]:
        """Where each of its numbers lies in its option's range."""
        return [value for option, value in candidate if self._is_numeric[option]]

    def renumbered(self, candidate: Candidate, numbers: Iterable[float]) -> Candidate:
        """The same kind of candidate, with these `numbers` or the nearest in range."""
        chosen: dict[int, int | None] = dict(candidate)
        for option, number in zip(
            (option for option, _ in candidate if self._is_numeric[option]), numbers, strict=True
        ):
            chosen[option] = min(max(int(number), 0), len(self._options[option].values) - 1)
        return self._candidate(chosen)

    def tuned(self, candidate: Candidate, boldness: float, rng: random.Random) -> Candidate:
        """The same kind of candidate, with some of its numbers moved. `boldness` runs from 0 to 1."""
        chosen: dict[int, int | None] = dict(candidate)
        numbers = [(option, value) for option, value in candidate if self._is_numeric[option]]
        reach = rng.random() ** (3 - 2 * boldness)  # mostly small steps, since fair rules are narrow
        for option, value in rng.sample(numbers, rng.randint(1, len(numbers))) if numbers else ():
            chosen[option] = self._stepped(option, value, reach, rng)
        return self._candidate(chosen)

    def varied(self, candidate: Candidate, other: Candidate, rng: random.Random) -> Candidate:
        """Another kind: with an option dropped, added or changed, or with one of the `other` candidate's."""
        chosen: dict[int, int | None] = dict(candidate)
        for _ in range(rng.choice((1, 1, 2, 2, 3))):
            move, option = rng.random(), rng.randrange(len(self._options))
            if move < 0.3 and candidate:
                chosen[rng.choice(candidate)[0]] = None
            elif move < 0.45 and other:
                chosen.update([rng.choice(other)])
            elif self._is_numeric[option] and (own := self._own[option]) is not None:
                chosen[option] = self._stepped(option, own, rng.random() ** 0.5, rng)
            else:
                chosen[option] = rng.randrange(len(self._options[option].values))
        varied = self._candidate(chosen)
        return self.tuned(varied, 0.5, rng) if rng.random() < 0.5 else varied

    def _stepped(self, option: int, value: int, reach: float, rng: random.Random) -> int:
        """`reach` runs from 0, a step of one, to 1, anywhere in the range."""
        last = len(self._options[option].values) - 1
        step = 1 + int(rng.random() * max(last, 1) ** reach)
        step *= 1 if value == 0 else -1 if value == last else rng.choice((-1, 1))
        return min(max(value + step, 0), last)


def _kind(path: str) -> str:
    """What `without` calls an option."""
    return path.rpartition(".")[2] if path.startswith("players.") else path.partition(".")[0]


def _is_numeric(values: Sequence[Any]) -> bool:
    """Numbers come in rising order, so a small step among them is a small change."""
    return isinstance(values, Steps | range) or all(type(value) in (int, float) for value in values)
