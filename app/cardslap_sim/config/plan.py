"""The whole config in force: validated, with every default filled in."""

import hashlib
import json
from dataclasses import dataclass, replace
from typing import Any, Self

from cardslap_analysis.metrics import Metric, skill_edge
from cardslap_sim.games import GAMES, Game
from cardslap_simulate.players import Player
from cardslap_simulate.setups import Setup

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

    @property
    def sweep_paths(self) -> list[str]:
        return list(self.scenarios[0].sweep)

    @property
    def plays_per_game(self) -> int:
        """A skill probe plays each game a second time."""
        return 2 if self.skill_probe_ms else 1

    def metrics(self, setup: Setup) -> dict[str, Metric]:
        metrics = self.game.analysis.metrics(setup.names)
        if self.skill_probe_ms:
            metrics.append(skill_edge(setup.names[0], self.skill_probe_ms))
        return {metric.name: metric for metric in metrics}

    def to_json(self) -> dict[str, Any]:
        """Its hash is a results folder's id."""
        scenarios = [vars(scenario) | {"setup": scenario.setup.saved()} for scenario in self.scenarios]
        return vars(self) | {"game": self.game.name, "scenarios": scenarios}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        game = GAMES[saved["game"]]

        def setup(rules: dict[str, Any], players: list[dict[str, Any]]) -> Setup:
            return Setup(game.simulation.rules.model_validate(rules), tuple(map(Player.model_validate, players)))

        scenarios = tuple(Scenario(**one | {"setup": setup(**one["setup"])}) for one in saved["scenarios"])
        return replace(cls(**saved), game=game, scenarios=scenarios)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
