"""Ratuki's parts, as one value."""

from cardslap_simulate.game import Kernel, Simulation
from cardslap_simulate.games.ratuki import options, rules, words


def _kernel() -> Kernel:
    from cardslap_simulate.games.ratuki import packing, replay

    return Kernel(packing.pack, packing.play, replay.replay, packing.needs_compiling)


RATUKI = Simulation(
    title="Ratuki",
    model=1,
    seats=range(2, rules.MAX_SEATS + 1),
    rules=rules.Rules,
    checks=rules.CHECKS,
    player_settings=rules.PLAYER_SETTINGS,
    seated=lambda setup: setup.players,
    rules_in_force=rules.rules_in_force,
    handicaps=options.HANDICAPS,
    ladder=options.LADDER,
    counted="scores",
    words=words,
    default_options=options.default_options,
    levers=options.levers,
    search_cards=12 * 10**8,
    learning_games=360_000,
    kernel=_kernel,
)
