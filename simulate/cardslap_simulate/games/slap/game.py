"""A slap game's parts, as one value."""

from cardslap_simulate.game import Kernel, Simulation
from cardslap_simulate.games.slap import checks, idle, options, rules
from cardslap_simulate.games.slap.words import card, examples, model
from cardslap_simulate.players.player import MAX_PLAYERS


def _kernel() -> Kernel:
    from cardslap_simulate.games.slap import packing, replay

    return Kernel(packing.pack, packing.play, replay.replay)


SLAP = Simulation(
    name="slap",
    title="A slap game",
    is_a_family=True,
    model=1,
    seats=range(2, MAX_PLAYERS + 1),
    rules=rules.Rules,
    counted="slaps",
    card=card.card,
    kernel=_kernel,
    checks=checks.CHECKS,
    idle_settings=idle.idle_settings,
    seated=rules.seated,
    resolved_rules=lambda setup: {"hand": rules.dealt_hand(setup)},
    describe_player=model.describe_player,
    assumptions=model.assumptions,
    likely_slips=checks.likely_slips,
    examples=examples.examples,
    advice=options.ADVICE,
    learning_games=900_000,
)
