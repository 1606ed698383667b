"""Egyptian Ratscrew's parts, as one value."""

from cardslap_simulate.game import Kernel, Simulation
from cardslap_simulate.games.ratscrew import idle, options, rules
from cardslap_simulate.games.ratscrew.words import card, examples, model
from cardslap_simulate.players.player import MAX_PLAYERS


def _kernel() -> Kernel:
    from cardslap_simulate.games.ratscrew import packing, replay

    return Kernel(packing.pack, packing.play, replay.replay, packing.expect)


RATSCREW = Simulation(
    name="ratscrew",
    title="Egyptian Ratscrew",
    model=1,
    seats=range(2, MAX_PLAYERS + 1),
    rules=rules.Rules,
    counted="slaps",
    card=card.card,
    kernel=_kernel,
    deserves_its_title=rules.is_ratscrew,
    checks=rules.CHECKS,
    idle_settings=idle.idle_settings,
    seated=rules.seated,
    resolved_rules=lambda setup: {"first": rules.first_player(setup) or rules.ROTATE},
    ladder=options.LADDER,
    treats_seats_alike=lambda setup: rules.first_player(setup) is None and setup.rules.deal is None,
    describe_player=model.describe_player,
    assumptions=model.assumptions,
    likely_slips=model.likely_slips,
    examples=examples.examples,
    advice=options.ADVICE,
    learning_games=900_000,
)
