"""Joins the two halves of each game, so that nothing else needs to know which game is being played."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

from cardslap_sim.analysis.scene import Scene
from cardslap_sim.simulate.setups import Setup


def _part(package: str, module: str) -> Any:
    """A game's module, imported on first use: checking a config needs only the light ones."""

    def load(game: "Game") -> ModuleType:
        return import_module(f"cardslap_sim.{package}.{game.name}.{module}")

    return property(load)


@dataclass(frozen=True)
class Game:
    """docs/adding-a-game.md lists what each part provides."""

    name: str

    rules = _part("simulate", "rules")
    words = _part("simulate", "words")
    tables = _part("simulate", "tables")
    replay = _part("simulate", "replay")
    options = _part("simulate", "options")

    metrics = _part("analysis", "metrics")
    measures = _part("analysis", "measures")
    findings = _part("analysis", "findings")
    charts = _part("analysis", "charts")

    def scene(self, setup: Setup, comeback: float) -> Scene:
        """The rules and players in force, as plain data."""
        settings = {"name", "profile", *self.rules.PLAYER_SETTINGS}
        players = [player.model_dump(mode="json", include=settings) for player in self.rules.seated(setup)]
        own_rules = list(setup.rules.model_dump(exclude_defaults=True))
        return Scene(self.rules.rules_in_force(setup), players, comeback, own_rules)


GAMES = {name: Game(name) for name in ("ratscrew", "ratuki")}
