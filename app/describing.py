"""A setup in plain words, for `check` and for reports."""

import warnings

from cardslap_sim.analysis.scene import Inputs
from cardslap_sim.config.plan import Plan
from cardslap_sim.games import Game
from cardslap_sim.simulate import words
from cardslap_sim.simulate.setups import Setup

_MOST_DOUBTS = 5


def describe(game: Game, setup: Setup) -> Inputs:
    players, settings = game.rules.seated(setup), game.rules.PLAYER_SETTINGS
    measured, given, assumed = words.provenance(players, settings)
    return Inputs(
        who=words.who(players, settings),
        rules=game.words.rules(setup),
        players=[game.words.player(player) for player in players],
        measured=measured,
        given=given,
        assumed=assumed + game.words.assumptions(setup),
    )


def warn_of_doubts(plan: Plan) -> None:
    """Of what is valid but looks like a slip, in each variant at the sweep's last point."""
    game, doubts = plan.game, []
    for scenario in {scenario.variant: scenario for scenario in plan.scenarios}.values():
        setup = scenario.setup
        doubts += [*words.doubts(game.rules.seated(setup)), *game.words.doubts(setup)]
        baseline = plan.scenarios[scenario.baseline or 0].setup
        if scenario.changes and game.scene(setup, 0) == game.scene(baseline, 0):
            doubts.append(f"The variant '{scenario.variant}' changes nothing in {game.words.TITLE}.")
    for doubt in list(dict.fromkeys(doubts))[:_MOST_DOUBTS]:
        warnings.warn(doubt, stacklevel=4)
