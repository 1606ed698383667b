"""How hard a search works. That depends on the kind of table, and is decided here, once."""

from typing import NamedTuple

from cardslap_simulate.tables.unknowns import GAMES_PER_DRAW


class Approach(NamedTuple):
    first_games: int  # for a new candidate
    proof_games: int  # that the choice must have played and still meet the goals
    side_games: int  # for each change to someone's reflexes, and for each idle player
    effort: float  # the share of the game's `Advice.cards` that it may play
    generation: int  # how many new candidates exploring tries at a time
    patience: int  # generations with no better choice, after which exploring stops
    explores: bool  # whether to try small changes at all
    polishes: bool  # whether to explore even though the goals are met, for simpler rules
    guards_each_player: bool  # against rules under which someone hardly takes part
    usual_trials: int  # roughly, to show the share done by


def approach_for(
    players: int, *, is_uncertain: bool, has_own_options: bool, has_own_goals: bool, is_night: bool
) -> Approach:
    usual = _usual_approach(players, is_uncertain, has_own_options)
    if is_night and not has_own_options:  # a family is waiting to play, and the levers are made for their goals
        return usual._replace(explores=has_own_goals, polishes=False, usual_trials=30)
    return usual


def _usual_approach(players: int, is_uncertain: bool, has_own_options: bool) -> Approach:
    exact = Approach(
        first_games=200,
        proof_games=0,
        side_games=20_000,
        effort=min(max(players - 2, 1), 3) / 4,
        generation=60,
        patience=10,
        explores=True,
        polishes=True,
        guards_each_player=True,
        usual_trials=1500,
    )
    if is_uncertain:
        # A candidate needs many draws, which costs too much to be spent on polish. And a few draws can miss the rare
        # family that the rules cannot help, so the choice needs more.
        return exact._replace(
            first_games=10 * GAMES_PER_DRAW,
            proof_games=160 * GAMES_PER_DRAW,
            side_games=40 * GAMES_PER_DRAW,
            generation=12,
            patience=5,
            polishes=False,
            usual_trials=60,
        )
    if has_own_options:  # whoever writes options has said what they would put up with
        return exact._replace(effort=1, patience=60, guards_each_player=False)
    return exact
