"""The house rules that a search may try."""

import bisect
import functools
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardslap_sim.balancing.approach import approach_for
from cardslap_sim.balancing.seatings import other_seatings
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import Change, resolve
from cardslap_sim.config.setups import Built, build, value_at
from cardslap_sim.config.sweeps import Axis, Steps
from cardslap_sim.config.typed_table import changed
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_simulate.game import Options
from cardslap_simulate.settings.declaring import as_json
from cardslap_simulate.settings.messages import Message
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import tokens_move

# For each option that it changes, the index of the option and of its value. () is the config as it is.
Candidate = tuple[tuple[int, int], ...]

GAMES, STEP, CATCH_UP, SEATING = "series.games", "series.step", "rules.catch_up", "players"
FEWEST_GAMES, MOST_GAMES = 2, 100  # in a series
_RULES_OF_TOKENS = (CATCH_UP, "rules.max_tokens", "rules.big_pile")
_MOST_TO_LIST = 300  # a space with no more candidates is tried whole


class Space:
    def __init__(self, loaded: Loaded) -> None:
        self._loaded = loaded
        own = build(loaded.base, loaded.common)
        if own.setup is None:
            faults = [ConfigFault(Message(one.message, " (without the sweep)"), path=one.path) for one in own.problems]
            raise ConfigError(*faults)
        self.own: Setup = own.setup  # the table as the config has it
        self.minutes = loaded.search.minutes
        self.has_default_options = not loaded.search.options
        self._simulation = loaded.plan.game.simulation
        self._without = loaded.top.balance.without
        is_uncertain = bool(loaded.plan.game.unknowns(self.own))
        self.approach = approach_for(
            len(self.own.players),
            is_uncertain=is_uncertain,
            has_own_options=not self.has_default_options,
            has_own_goals=bool(loaded.search.goals),
            is_night=bool(self.minutes),
        )

        self.options = self._welcome_options()
        self.can_change_rules = any(_name_in_without(option.path) == "rules" for option in self.options)
        # No fixed rule is fair for people whom we do not know exactly. But whoever writes options has said what to try.
        needs_a_series = is_uncertain and self.has_default_options and not self.own.series
        fixed = self._handicaps_taken_off()
        self.is_welcome_as_it_is = not any(_name_in_without(path) in self._without for path in fixed)
        self._of_the_night: set[str] = set()  # the paths that say how long it is
        if self.minutes:
            self._add_options_of_a_night()
            fixed[GAMES] = FEWEST_GAMES
        elif needs_a_series:
            fixed[GAMES] = max(3 * len(self.own.players), 12)
        fixed |= self._settle_ladder(
            may_choose=needs_a_series or bool(self.minutes or (is_uncertain and self.own.series))
        )
        self._fixed = [Change(path, value, ("fixed", path)) for path, value in fixed.items()]

        base = self._built([])
        self.base: Setup = base.setup or self.own  # with the changes that every candidate has
        self._listed: Setup = base.listed or loaded.listed
        self.plain: Setup = self._without_handicaps()

        self.is_numeric = [_is_numeric(option.values) for option in self.options]
        self.own_values = [self._own_value(option) for option in self.options]
        self._contradictory: set[Candidate] = set()
        self.setup = functools.lru_cache(maxsize=512)(self._setup)

    def _without_handicaps(self) -> Setup:
        """The table's own rules, in single games."""
        declared = self._simulation.traits
        plain = self.own._replace(series=None, rules=self.own.rules.model_copy(update={"catch_up": False}))
        for seat in range(len(plain.players)):
            plain = plain.with_traits(seat, **{name: declared[name].off for name in self._simulation.handicaps})
        return plain

    def own_handicaps(self) -> dict[str, Any]:
        """By path, the config's own values that a night takes off, since it chooses afresh."""
        paths = [change.path for change in self._fixed if change.path != GAMES]
        listed = self._loaded.listed
        values = {path: as_json(value_at(listed, resolve(path, tuple(listed.names)).locations[0])) for path in paths}
        return {path: value for path, value in values.items() if value is not None}

    def _welcome_options(self) -> list[Axis]:
        options = self._loaded.search.options or _axes(self._default_options())
        return [option for option in options if self._is_welcome(option.path)]

    def _default_options(self) -> Options:
        advice = self._simulation.advice
        options = advice.options(self.own)
        if advice.seats_matter(self.own) and len(self.own.players) > 2:
            typed = changed(self._loaded.base, self._loaded.common).table["players"]
            options[SEATING] = other_seatings(typed, self.own.names)
        return options

    def _is_welcome(self, path: str) -> bool:
        name = _name_in_without(path)
        if path in _RULES_OF_TOKENS and not self.minutes:  # a night chooses its tokens, whatever the other rules
            return name not in self._without and "rules" not in self._without
        return name not in self._without

    def _add_options_of_a_night(self) -> None:
        """How many games it has, and how each ends. The config's own options for those come first."""
        lengths = self._simulation.advice.endings | {GAMES: range(FEWEST_GAMES, MOST_GAMES + 1)}
        self._of_the_night = set(lengths)
        if self.has_default_options:
            self.options = [option for option in self.options if option.path not in lengths]
        self.options += [option for option in _axes(lengths) if not self.values_of(option.path)]

    def _handicaps_taken_off(self) -> dict[str, Any]:
        """Those that are not welcome. A night chooses all of them afresh, so none is left over from an older card."""
        starts_afresh = self.minutes and self.has_default_options
        taken_off: dict[str, Any] = {
            f"players.{player.name}.{handicap}": None
            for player in self.own.players
            for handicap in self._simulation.handicaps
            if (starts_afresh or handicap in self._without) and handicap in player.own_traits()
        }
        if "tokens" in self._without and tokens_move(self.own):
            taken_off[CATCH_UP] = False
        return taken_off

    def _settle_ladder(self, may_choose: bool) -> dict[str, Any]:
        """Makes its step an option or takes it out of them, and returns any step that all candidates start from."""
        ladder = self._simulation.ladder
        if ladder is None or not (may_choose or self.own.step):
            return {}
        if ladder.handicap in self._without:
            self.options = [option for option in self.options if option.path != STEP]
            return {STEP: 0}
        if may_choose and all(option.path not in (STEP, "series") for option in self.options):
            self.options.append(Axis(STEP, list(ladder.steps), (STEP,)))
        if self.minutes:
            return {STEP: 0}
        return {} if self.own.series else {STEP: ladder.default_step}

    def _built(self, changes: Sequence[Change]) -> Built:
        return build(self._loaded.base, [*self._loaded.common, *self._fixed, *changes])

    def _setup(self, candidate: Candidate) -> Setup | None:
        """None where the changes contradict each other."""
        setup = None if candidate in self._contradictory else self._built(self.changes(candidate)).setup
        if setup is None:
            self._contradictory.add(candidate)
        return setup

    def _in_force(self, path: str) -> Any:
        return value_at(self._listed, resolve(path, tuple(self._listed.names)).locations[0])

    def _own_value(self, option: Axis) -> int | None:
        """Which of an option's values the config has anyway."""
        indices: Sequence[int] = range(len(option.values))
        if _is_numeric(option.values):  # there may be millions, so only the nearest is tried
            own = self._in_force(option.path)
            if not isinstance(own, int | float):
                return None
            indices = [min(bisect.bisect_left(option.values, own), len(indices) - 1)]
        for index in indices:
            if self._built([Change(option.path, option.values[index], option.origin)]).setup == self.base:
                return index
        return None

    @property
    def skipped(self) -> int:
        return len(self._contradictory)

    @property
    def is_small(self) -> bool:
        """Enough to try whole."""
        return not self.minutes and math.prod(len(option.values) + 1 for option in self.options) <= _MOST_TO_LIST

    def candidate(self, chosen: Mapping[int, int | None]) -> Candidate:
        """From a value for some options. None, or the config's own value, is no change."""
        changed = [(at, value) for at, value in chosen.items() if value is not None and value != self.own_values[at]]
        return tuple(sorted(changed))

    def everything(self) -> Iterator[Candidate]:
        choices = [[None, *range(len(option.values))] for option in self.options]
        for values in itertools.product(*choices):
            yield self.candidate(dict(enumerate(values)))

    def nearest(self, wanted: Mapping[str, Any]) -> Candidate:
        """As much of these values by path as the options allow."""
        chosen = {}
        for index, (path, values, _) in enumerate(self.options):
            if path not in wanted or wanted[path] == self._in_force(path):
                continue
            if self.is_numeric[index]:
                chosen[index] = _index_of_nearest(values, wanted[path])
            elif wanted[path] in values:
                chosen[index] = values.index(wanted[path])
        return self.candidate(chosen)

    def values_of(self, path: str) -> Sequence[Any]:
        return next((option.values for option in self.options if option.path == path), ())

    def changes(self, candidate: Candidate) -> list[Change]:
        chosen = [(self.options[option], value) for option, value in candidate]
        return [Change(option.path, option.values[value], option.origin) for option, value in chosen]

    def all_changes(self, candidate: Candidate) -> list[Change]:
        """With the series that uncertain players are given, and the handicaps that are taken off."""
        changes = {change.path: change for change in self.changes(candidate)}
        for change in self._fixed:
            changes.setdefault(change.path, change)
        return list(changes.values())

    def is_a_nights_own(self, option: int) -> bool:
        """Any night has a length, and some number of tokens for each player. Those are no burden on a card."""
        path = self.options[option].path
        return bool(self.minutes) and (path in self._of_the_night or _name_in_without(path) == "tokens")

    def count_changes(self, candidate: Candidate) -> int:
        """On a night's card, the same handicap for several people is one thing to learn."""
        if not self.minutes:
            return len(candidate)
        changes = self.changes(tuple(change for change in candidate if not self.is_a_nights_own(change[0])))
        return len({(change.path.rpartition(".")[2], str(change.value)) for change in changes})

    def kind(self, candidate: Candidate) -> tuple[Any, ...]:
        """What a candidate changes, whatever numbers it puts in."""
        return tuple(option if self.is_numeric[option] else (option, value) for option, value in candidate)

    def numbers(self, candidate: Candidate) -> dict[int, int]:
        """For each of its options that is a number, where that lies in the option's range."""
        return {option: value for option, value in candidate if self.is_numeric[option]}


def _axes(options: Mapping[str, Sequence[Any]]) -> list[Axis]:
    return [Axis(path, values, (path,)) for path, values in options.items()]


def _name_in_without(path: str) -> str:
    """The handicap that a path belongs to, or else its section."""
    if path in _RULES_OF_TOKENS:
        return "tokens"
    return path.rpartition(".")[2] if path.startswith("players.") else path.partition(".")[0]


def _is_numeric(values: Sequence[Any]) -> bool:
    """Numbers come in rising order, so a small step among them is a small change."""
    return isinstance(values, Steps | range) or all(type(value) in (int, float) for value in values)


def _index_of_nearest(numbers: Sequence[float], wanted: float) -> int:
    above = min(bisect.bisect_left(numbers, wanted), len(numbers) - 1)
    below = max(above - 1, 0)
    return min(below, above, key=lambda index: abs(numbers[index] - wanted))
