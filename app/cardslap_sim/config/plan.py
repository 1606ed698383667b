"""The whole config in force: validated, with every default filled in."""

import functools
import hashlib
import json
import math
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from cardslap_analysis.counting.columns import of_blocks
from cardslap_analysis.statistics.metrics import SERIES, Metric, rate, skill_edge
from cardslap_sim.games import GAMES, Game
from cardslap_simulate.players.player import Player
from cardslap_simulate.tables.setups import Series, Setup

BASELINE = "baseline"


@dataclass(frozen=True)
class Scenario:
    """One variant at one sweep point."""

    name: str
    variant: str
    sweep: dict[str, Any]
    changes: dict[str, Any]  # the variant's
    baseline: int | None  # the index of the scenario that it is compared with
    setup: Setup


@dataclass(frozen=True)
class Noted:
    """An entry of `played`. The lists go by player, and what nobody wrote down is None."""

    setup: Setup
    games: int
    wins: list[int] | None
    totals: list[int] | None  # slaps or scores
    minutes: float | None
    changes: dict[str, Any]  # its `with`, which is in the setup already


@dataclass(frozen=True)
class Plan:
    game: Game
    model: int
    title: str | None
    games: int
    seed: int
    comeback: float
    keep_games: int
    precision: dict[str, float]
    skill_probe_ms: float | None
    scenarios: tuple[Scenario, ...]
    # What came after format 1 has a default, at which it is left out of `to_json`.
    played: tuple[Noted, ...] = ()  # the latest games, which learning uses
    older_entries: int = 0  # that come before those
    rates: tuple[Any, ...] = ()  # each a name and its tests, which are a column, a comparison and a value
    confidence: float = 0.95

    @property
    def sweep_paths(self) -> list[str]:
        return list(self.scenarios[0].sweep)

    @property
    def plays_per_game(self) -> int:
        """A skill probe plays each game a second time."""
        return 2 if self.skill_probe_ms else 1

    @functools.cached_property
    def is_uncertain(self) -> bool:
        return any(self.game.unknowns(scenario.setup) for scenario in self.scenarios)

    @functools.cached_property
    def columns(self) -> dict[str, str]:
        """What its games record, in any scenario."""
        setups = [scenario.setup for scenario in self.scenarios]
        in_series = _names_at([setup for setup in setups if setup.series])
        own = self.game.analysis.schema(_names_at(setups))
        return own | of_blocks(self.is_uncertain, self.game.ladder_handicap, in_series)

    def goes_on_from(self, earlier: "Plan") -> bool:
        """Whether it only asks for more games or a tighter precision, so that a fresh run would pass the same way."""
        if self.games < earlier.games:
            return False
        if self.precision:  # a fresh run must not be able to stop sooner than the earlier one did
            is_tighter = all(self.precision.get(name, math.inf) <= old for name, old in earlier.precision.items())
            if not (earlier.precision and is_tighter):
                return False
        kept_all = earlier.keep_games >= max(earlier.games_of(scenario.setup) for scenario in earlier.scenarios)
        if self.keep_games < earlier.keep_games or (self.keep_games > earlier.keep_games and not kept_all):
            return False
        alike = replace(self, games=earlier.games, precision=earlier.precision, keep_games=earlier.keep_games)
        return digest(alike.to_json()) == digest(earlier.to_json())

    def games_of(self, setup: Setup) -> int:
        """In whole series, or whole draws."""
        return in_blocks(self.games, self.game.block(setup))

    @functools.cached_property
    def all_games(self) -> int:
        return sum(self.games_of(scenario.setup) for scenario in self.scenarios)

    def metrics(self, setup: Setup) -> dict[str, Metric]:
        metrics = self.game.analysis.metrics(setup.names)
        if setup.series:
            metrics += SERIES
        if self.skill_probe_ms:
            metrics.append(skill_edge(setup.names[0], self.skill_probe_ms))
        metrics += [rate(f"rate.{name}", f"“{name}”") for name, _ in self.rates]
        return {metric.name: metric._replace(confidence=self.confidence) for metric in metrics}

    def to_json(self) -> dict[str, Any]:
        """Its hash is a results folder's id."""
        defaults = {field.name: field.default for field in fields(self)}
        saved = {name: getattr(self, name) for name, default in defaults.items() if getattr(self, name) != default}
        for part in saved.keys() & {"scenarios", "played"}:
            saved[part] = [vars(one) | {"setup": one.setup.saved()} for one in saved[part]]
        return saved | {"game": self.game.name}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        game = GAMES[saved["game"]]

        def setup(rules: Any, players: list[Any], series: Any = None, is_typical: bool = False) -> Setup:
            seated = tuple(map(Player.model_validate, players))
            return Setup(game.simulation.rules.model_validate(rules), seated, series and Series(**series), is_typical)

        def with_setups(kind: Any, part: str) -> Any:
            return tuple(kind(**one | {"setup": setup(**one["setup"])}) for one in saved.get(part, ()))

        return replace(
            cls(**saved),
            game=game,
            scenarios=with_setups(Scenario, "scenarios"),
            played=with_setups(Noted, "played"),
            rates=tuple(saved.get("rates", ())),
        )


def _names_at(setups: list[Setup]) -> list[str]:
    return list(dict.fromkeys(name for setup in setups for name in setup.names))


def in_blocks(games: int, block: int) -> int:
    """Rounded up to whole blocks."""
    return (games + block - 1) // block * block


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
