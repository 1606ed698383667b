"""A setup in plain words, for `check` and for reports."""

import warnings

from cardslap_analysis.inputs import Description
from cardslap_analysis.text import counted, page, section, spelled
from cardslap_sim.config.plan import Plan
from cardslap_sim.games import Game
from cardslap_simulate import words
from cardslap_simulate.setups import Setup

_MOST_DOUBTS = 5
_MOST_SCENARIOS = 20


def describe(game: Game, setup: Setup) -> Description:
    players, settings = game.simulation.seated(setup), game.simulation.player_settings
    measured, given, assumed = words.provenance(players, settings)
    return Description(
        who=words.who(players, settings),
        rules=game.simulation.words.rules(setup),
        players=[game.simulation.words.player(player) for player in players],
        measured=measured,
        given=given,
        assumed=assumed + game.simulation.words.assumptions(setup),
    )


def in_words(plan: Plan, name: str) -> str:
    """What `check` prints."""
    first, *others = plan.scenarios
    described = describe(plan.game, first.setup)
    games = f"{'up to ' * bool(plan.precision)}{counted(plan.games, 'game')}"
    each = f" in each of {len(plan.scenarios):,} scenarios" if others else ""
    names = [f"{one.name}: {spelled(one.changes)}" if one.changes else one.name for one in others[:_MOST_SCENARIOS]]
    more = [f"and {len(others) - len(names):,} more"] * (len(others) > len(names))
    return page(
        [f"{name} is valid: {plan.game.simulation.title}, {games}{each}, seed {plan.seed}."],
        section(f"Rules of {first.name}" if others else "Rules", described.rules),
        section("Players", described.players),
        section("Assumed", described.assumed),
        section("Other scenarios", names + more),
    )


def warn_of_doubts(plan: Plan) -> None:
    """Of what is valid but looks like a slip, in each variant at the sweep's last point."""
    game, doubts = plan.game, []
    for scenario in {scenario.variant: scenario for scenario in plan.scenarios}.values():
        setup = scenario.setup
        doubts += [*words.doubts(game.simulation.seated(setup)), *game.simulation.words.doubts(setup)]
        baseline = plan.scenarios[scenario.baseline or 0].setup
        if scenario.changes and game.inputs(setup, 0) == game.inputs(baseline, 0):
            doubts.append(f"The variant '{scenario.variant}' changes nothing in {game.simulation.title}.")
    for doubt in list(dict.fromkeys(doubts))[:_MOST_DOUBTS]:
        warnings.warn(doubt, stacklevel=4)
