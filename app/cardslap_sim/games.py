"""Joins the two halves of each game, so that nothing else needs to know which game is being played."""

from dataclasses import dataclass
from typing import Any

from cardslap_analysis.game import Analysis
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.ratscrew import game as ratscrew_analysis
from cardslap_analysis.ratuki import game as ratuki_analysis
from cardslap_simulate.game import Simulation
from cardslap_simulate.ratscrew.game import RATSCREW
from cardslap_simulate.ratuki.game import RATUKI
from cardslap_simulate.setups import Setup


@dataclass(frozen=True)
class Game:
    name: str
    simulation: Simulation[Any]
    analysis: Analysis

    def inputs(self, setup: Setup, comeback: float) -> Inputs:
        """The rules and players in force, as plain data."""
        settings = {"name", "profile", *self.simulation.player_settings}
        players = [player.model_dump(mode="json", include=settings) for player in self.simulation.seated(setup)]
        own_rules = list(setup.rules.model_dump(exclude_defaults=True))
        return Inputs(self.simulation.rules_in_force(setup), players, comeback, own_rules)


_ALL = Game("ratscrew", RATSCREW, ratscrew_analysis.RATSCREW), Game("ratuki", RATUKI, ratuki_analysis.RATUKI)
GAMES = {game.name: game for game in _ALL}
