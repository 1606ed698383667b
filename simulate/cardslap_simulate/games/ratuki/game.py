"""Ratuki's parts, as one value."""

from cardslap_simulate.game import Kernel, Simulation
from cardslap_simulate.games.ratuki import idle, options, rules, words


def _kernel() -> Kernel:
    from cardslap_simulate.games.ratuki import packing, replay

    return Kernel(packing.pack, packing.play, replay.replay, packing.expect)


RATUKI = Simulation(
    name="ratuki",
    title="Ratuki",
    model=1,
    seats=range(2, rules.MAX_SEATS + 1),
    rules=rules.Rules,
    counted="scores",
    card=words.card,
    kernel=_kernel,
    checks=rules.CHECKS,
    idle_settings=idle.idle_settings,
    resolved_rules=lambda setup: {"stacks": rules.stacks_allowed(setup)},
    ladder=options.LADDER,
    break_min=0,  # its rounds count their shuffling
    describe_player=words.describe_player,
    assumptions=words.assumptions,
    likely_slips=words.likely_slips,
    advice=options.ADVICE,
    can_draw=lambda setup: setup.rules.ties == "draw",
    learning_games=360_000,
)
