"""Shares a config's `budget` out among the search and the games that confirm its choice."""

from typing import NamedTuple

from cardslap_analysis.statistics.metrics import EXPLOIT, FEWEST_BLOCKS
from cardslap_sim.balancing.space import Space
from cardslap_sim.config.plan import Plan
from cardslap_sim.config.searches import Search
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_sim.searching.bench import FEWEST_FRESH_GAMES
from cardslap_simulate.settings.messages import predicate

_GAMES_OF_A_TRICK, _FEWEST_OF_A_TRICK = 500, 32  # in a first heat
_FIRST_HEATS_OF_A_PLAYER = 300  # as much as the search for their best way to play takes, about


class Budget(NamedTuple):
    fresh_games: int  # that confirm the choice, and as many of the rules as they were
    nudged_games: int  # for each change to someone's reflexes. With 0 those are left out
    idle_games: int  # for each player who does not try. With 0 nobody can say that trying pays
    trick_games: int  # for each player's best way to play. With 0 nobody can say that a card holds
    first_trick_games: int  # for each tactic that is tried
    search_games: int | None  # all that the search may play. With None it is capped in cards


def share_out(plan: Plan, space: Space, search: Search) -> Budget:
    budget, asked = search.budget, search.goals
    fresh_games, side_games = max(plan.games, FEWEST_FRESH_GAMES), space.approach.side_games
    if budget is None:
        return Budget(fresh_games, side_games, side_games, FEWEST_FRESH_GAMES, _GAMES_OF_A_TRICK, None)

    # Games are played in whole blocks, so each part may need a block more than it asks for.
    block = max(plan.game.block(space.base), plan.game.block(space.own))
    games, spare = budget // plan.plays_per_game, block - 1
    if games < 3 * block:
        least = 3 * block * plan.plays_per_game
        message = predicate(f"must be at least {least:,} for this table and goals")
        raise ConfigError(ConfigFault(message, path="balance.budget"))

    def part(wanted: int, most: int) -> int:
        return max(min(wanted, most - spare), 1)

    nudges = 2 * len(space.base.players) + 1  # and the table that they are compared with
    fresh_games = part(fresh_games, games // 4)
    nudged_games = part(side_games, games // 8 // nudges)
    if nudged_games < FEWEST_BLOCKS * block:  # too few to have an interval
        nudged_games = 0
    players = len(space.base.players)
    idle_games = 0
    if space.has_default_options and games // 16 // players >= block:
        idle_games = part(side_games, games // 16 // players)

    trick_games = 0
    if (space.has_default_options or EXPLOIT.name in asked) and games // 32 // (players + 1) >= block:
        trick_games = part(FEWEST_FRESH_GAMES, games // 32 // (players + 1))
    first_trick_games = min(
        max(games // 8 // players // _FIRST_HEATS_OF_A_PLAYER, _FEWEST_OF_A_TRICK), _GAMES_OF_A_TRICK
    )

    def most_played(asked: int) -> int:
        if asked <= 1:
            return asked * block
        return asked + spare

    confirming = 2 * most_played(fresh_games) + nudges * most_played(nudged_games)
    confirming += 2 * players * most_played(idle_games)  # the rules as they were may be tried for that too
    confirming += 2 * (players + 1) * most_played(trick_games)
    search_games = budget - confirming * plan.plays_per_game
    return Budget(fresh_games, nudged_games, idle_games, trick_games, first_trick_games, search_games)
