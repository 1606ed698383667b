"""Egyptian Ratscrew's parts, as one value."""

from cardslap_simulate.game import Kernel, Simulation
from cardslap_simulate.games.ratscrew import options, rules, words
from cardslap_simulate.players.player import MAX_PLAYERS


def _kernel() -> Kernel:
    from cardslap_simulate.games.ratscrew import packing, replay

    return Kernel(packing.pack, packing.play, replay.replay, packing.needs_compiling)


RATSCREW = Simulation(
    title="Egyptian Ratscrew",
    model=1,
    seats=range(2, MAX_PLAYERS + 1),
    rules=rules.Rules,
    checks=rules.CHECKS,
    player_settings=rules.PLAYER_SETTINGS,
    seated=rules.seated,
    rules_in_force=rules.rules_in_force,
    handicaps=options.HANDICAPS,
    ladder=options.LADDER,
    counted="slaps",
    words=words,
    default_options=options.default_options,
    levers=options.levers,
    search_cards=8 * 10**9,
    learning_games=900_000,
    kernel=_kernel,
)
