"""Joins the two halves of each game, so that nothing else needs to know which game is being played."""

from dataclasses import dataclass
from typing import Any

from cardslap_analysis.game import Analysis
from cardslap_analysis.games.ratscrew import game as ratscrew_analysis
from cardslap_analysis.games.ratuki import game as ratuki_analysis
from cardslap_analysis.inputs import Inputs, SeriesInputs
from cardslap_simulate.game import Simulation
from cardslap_simulate.games.ratscrew.game import RATSCREW
from cardslap_simulate.games.ratuki.game import RATUKI
from cardslap_simulate.settings.reading import as_json
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.unknowns import Unknown, block_of, unknowns


@dataclass(frozen=True)
class Game:
    name: str
    simulation: Simulation[Any]
    analysis: Analysis

    def unknowns(self, setup: Setup) -> list[Unknown]:
        return unknowns(setup, self.simulation.player_settings)

    def block(self, setup: Setup) -> int:
        return block_of(setup, self.simulation.player_settings)

    def seated(self, setup: Setup) -> Setup:
        """With the players as they play."""
        return setup._replace(players=self.simulation.seated(setup))

    def inputs(self, setup: Setup, comeback: float) -> Inputs:
        """The rules and players in force, as plain data."""
        settings = {"name", "profile", *self.simulation.player_settings}
        players = [
            {key: as_json(value) for key, value in one if key in settings} for one in self.simulation.seated(setup)
        ]
        return Inputs(
            self.simulation.rules_in_force(setup),
            players,
            comeback,
            own_rules=list(setup.rules.model_dump(exclude_defaults=True)),
            series=SeriesInputs(setup.legs, setup.step, self.simulation.ladder.handicap) if setup.series else None,
            unknowns=[unknown.path for unknown in self.unknowns(setup)],
            block=self.block(setup),
        )


_ALL = Game("ratscrew", RATSCREW, ratscrew_analysis.RATSCREW), Game("ratuki", RATUKI, ratuki_analysis.RATUKI)
GAMES = {game.name: game for game in _ALL}
