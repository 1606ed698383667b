"""Joins the two halves of each game, so that nothing else needs to know which game is being played."""

from dataclasses import dataclass
from typing import Any

from cardslap_analysis.game import Analysis
from cardslap_analysis.games.ratscrew import game as ratscrew_analysis
from cardslap_analysis.games.ratuki import game as ratuki_analysis
from cardslap_analysis.games.slap import game as slap_analysis
from cardslap_analysis.inputs import Inputs, SeriesInputs, Standing
from cardslap_simulate.game import Simulation
from cardslap_simulate.games.ratscrew.game import RATSCREW
from cardslap_simulate.games.ratuki.game import RATUKI
from cardslap_simulate.games.slap.game import SLAP
from cardslap_simulate.settings.declaring import as_json
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import uses_tokens
from cardslap_simulate.tables.unknowns import Unknown, block_of, unknowns


@dataclass(frozen=True, eq=False)
class Game:
    simulation: Simulation[Any]
    analysis: Analysis

    @property
    def name(self) -> str:
        return self.simulation.name

    @property
    def ladder_handicap(self) -> str | None:
        """The trait that its ladder moves, if it has one."""
        ladder = self.simulation.ladder
        return ladder.handicap if ladder else None

    def unknowns(self, setup: Setup) -> list[Unknown]:
        return unknowns(setup, self.simulation.traits)

    def block(self, setup: Setup) -> int:
        return block_of(setup, self.simulation.traits)

    def standing(self, setup: Setup) -> Standing | None:
        return self.analysis.standing(vars(setup.rules))

    def seated(self, setup: Setup) -> Setup:
        """With the players as they play."""
        return setup._replace(players=self.simulation.seated(setup))

    def inputs(self, setup: Setup, comeback: float) -> Inputs:
        """The rules and players in force, as plain data."""
        used = {"name", *self.simulation.traits}
        rules = setup.rules.saved() | self.simulation.resolved_rules(setup)
        players = [{key: as_json(value) for key, value in one if key in used} for one in self.simulation.seated(setup)]
        return Inputs(
            rules=rules,
            players=players,
            comeback=comeback,
            own_rules=list(setup.rules.model_dump(exclude_defaults=True)),
            series=SeriesInputs(setup.legs, setup.step, self.ladder_handicap, setup.break_min)
            if setup.series
            else None,
            unknowns=[unknown.path for unknown in self.unknowns(setup)],
            block=self.block(setup),
            has_tokens=uses_tokens(setup),
            draws_in_turn=setup.draws_in_turn,
            standing=self.analysis.standing(rules),
            period=_period(setup, players) if self.simulation.treats_seats_alike(setup) else 0,
        )


def _period(setup: Setup, players: list[dict[str, Any]]) -> int:
    kinds = [(player | {"name": ""}, setup.typical_sds.get(player["name"])) for player in players]
    return next((move for move in range(1, len(kinds)) if kinds[move:] + kinds[:move] == kinds), 0)


_ALL = [
    Game(RATSCREW, ratscrew_analysis.RATSCREW),
    Game(RATUKI, ratuki_analysis.RATUKI),
    Game(SLAP, slap_analysis.SLAP),
]
GAMES = {game.name: game for game in _ALL}
