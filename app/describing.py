"""A setup in plain words, for `check` and for reports."""

from cardslap_sim.analysis.scene import Inputs
from cardslap_sim.games import Game
from cardslap_sim.simulate import words
from cardslap_sim.simulate.setups import Setup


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
