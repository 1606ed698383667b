"""The whole config in force: validated, with every default filled in."""

import functools
import hashlib
import json
import math
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from cardslap_analysis.counting.columns import COUNT, NUMBER, of_blocks
from cardslap_analysis.inputs import Standing
from cardslap_analysis.statistics.metrics import SERIES, Metric, of_skill, rate, skill_edge
from cardslap_sim.games import GAMES, Game
from cardslap_simulate.players.player import Player
from cardslap_simulate.tables.setups import Series, Setup
from cardslap_simulate.tables.tokens import uses_tokens

BASELINE = "baseline"
_SHARED_ROWS = 1_000_000  # that are stored by default, among all scenarios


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
    keep_games: int  # as asked for, which may be more than are played
    precision: dict[str, float]
    skill_probe_ms: float | None
    scenarios: tuple[Scenario, ...]
    played: tuple[Noted, ...] = ()  # the latest games, which learning uses
    older_entries: int = 0  # that come before those
    rates: tuple[Any, ...] = ()  # each a name and its tests, which are a column, a comparison and a value
    confidence: float = 0.95
    follow: int = 0  # games of each scenario, as asked for
    absent: frozenset[str] = frozenset()  # metrics that a folder's games were played without. This is no part of its id

    @property
    def game_title(self) -> str | None:
        """What the game is called, or None if only the config's `title` can say."""
        simulation = self.game.simulation
        is_another_game = simulation.is_a_family or not simulation.deserves_its_title(self.scenarios[0].setup)
        return None if self.title and is_another_game else simulation.title

    @property
    def name_of_game(self) -> str:
        return self.game_title or self.title or ""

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
        """The kind of each column that its games record, in any scenario."""
        setups = [scenario.setup for scenario in self.scenarios]
        in_series = _names_at([setup for setup in setups if setup.series])
        with_tokens = _names_at([setup for setup in setups if uses_tokens(setup)])
        own = self.game.analysis.schema(_names_at(setups)) | self._players_columns(lambda standing: standing.worst)
        return own | of_blocks(self.is_uncertain, self.game.ladder_handicap, in_series, with_tokens)

    @functools.cached_property
    def position_columns(self) -> dict[str, str]:
        """The same for its positions."""
        return {"step": COUNT, "minutes": NUMBER} | self._players_columns(lambda standing: standing.column)

    def _players_columns(self, prefix: Callable[[Standing], str]) -> dict[str, str]:
        tables = dict.fromkeys((self.game.standing(one.setup), tuple(one.setup.names)) for one in self.scenarios)
        return {f"{prefix(standing)}.{name}": COUNT for standing, names in tables if standing for name in names}

    def goes_on_from(self, earlier: "Plan") -> bool:
        """Whether it only asks for more games or a tighter precision, so that a fresh run would pass the same way."""
        if self.games < earlier.games:
            return False
        if self.precision:  # a fresh run must not be able to stop sooner than the earlier one did
            is_tighter = all(self.precision.get(name, math.inf) <= old for name, old in earlier.precision.items())
            if not (earlier.precision and is_tighter):
                return False
        for now, before in (self.kept_games, earlier.kept_games), (self.followed_games, earlier.followed_games):
            if now < before or (now > before and before < earlier.most_games):
                return False

        sizes = {name: getattr(earlier, name) for name in ("games", "precision", "keep_games", "follow")}
        alike = replace(self, **sizes)
        return digest(alike.to_json()) == digest(earlier.to_json())

    def games_of(self, setup: Setup) -> int:
        """In whole series, and once the first draws have had their turns, in whole draws."""
        block = self.game.block(setup)
        are_in_turn = setup.draws_in_turn > 1 and self.games < setup.draws_in_turn * block
        return in_blocks(self.games, setup.legs if are_in_turn else block)

    @functools.cached_property
    def most_games(self) -> int:
        """Of any one scenario."""
        return max(self.games_of(scenario.setup) for scenario in self.scenarios)

    @property
    def kept_games(self) -> int:
        """The rows that a scenario stores, at most."""
        return min(self.keep_games, self.most_games)

    @property
    def followed_games(self) -> int:
        """Of a scenario, at most."""
        return min(self.follow, self.most_games)

    @functools.cached_property
    def all_games(self) -> int:
        return sum(self.games_of(scenario.setup) for scenario in self.scenarios)

    def metrics(self, setup: Setup) -> dict[str, Metric]:
        metrics = self.game.analysis.metrics(setup.names)
        if setup.series:
            metrics += SERIES
        if any(unknown.seat is not None for unknown in self.game.unknowns(setup)):  # and not only the pauses
            metrics += of_skill(len(setup.players))
        if self.skill_probe_ms:
            metrics.append(skill_edge(setup.names[0], self.skill_probe_ms))
        metrics += [rate(f"rate.{name}", f"“{name}”") for name, _ in self.rates]
        return {
            metric.name: metric._replace(confidence=self.confidence)
            for metric in metrics
            if metric.name not in self.absent
        }

    def to_json(self) -> dict[str, Any]:
        """Every value in force. Its hash is a results folder's id."""
        saved = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "absent"}
        saved["game"] = self.game.name
        saved["scenarios"] = [_saved(scenario) for scenario in self.scenarios]
        saved["played"] = [_saved(entry) for entry in self.played]
        return saved

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        game = GAMES[saved["game"]]
        parts: dict[str, Any] = {
            "game": game,
            "scenarios": tuple(Scenario(**_with_setup(scenario, game)) for scenario in saved["scenarios"]),
            "played": tuple(Noted(**_with_setup(entry, game)) for entry in saved["played"]),
            "rates": tuple(saved["rates"]),
        }
        return cls(**(saved | parts))


def _saved(part: Scenario | Noted) -> dict[str, Any]:
    return vars(part) | {"setup": part.setup.saved()}


def _with_setup(saved: dict[str, Any], game: Game) -> dict[str, Any]:
    """The fields of a saved scenario or entry, with its setup made again."""
    setup = saved["setup"]
    validated = {
        "rules": game.simulation.rules.from_saved(setup["rules"]),
        "players": tuple(Player.from_saved(player) for player in setup["players"]),
        "series": Series.from_saved(setup["series"]) if setup["series"] else None,
    }
    return saved | {"setup": Setup(**setup | validated)}


def _names_at(setups: list[Setup]) -> list[str]:
    return list(dict.fromkeys(name for setup in setups for name in setup.names))


def rows_by_default(scenarios: int) -> int:
    """For each scenario."""
    return _SHARED_ROWS // max(scenarios, 1)


def in_blocks(games: int, block: int) -> int:
    """Rounded up to whole blocks."""
    return (games + block - 1) // block * block


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
