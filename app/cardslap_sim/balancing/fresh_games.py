"""The games that are played once a search has chosen. Its own figures flatter the winner."""

import math
from collections.abc import Sequence

from cardslap_analysis.statistics.estimates import difference
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.statistics.wins import Wins
from cardslap_sim.balancing.answer import Choice, Nudge, wins_among
from cardslap_sim.balancing.budget import Budget
from cardslap_sim.balancing.exploits import Exploiter, Gain, gains_of
from cardslap_sim.balancing.idling import idle_setups, idle_wins
from cardslap_sim.balancing.trials import SearchOver
from cardslap_sim.searching.bench import Bench, Tables
from cardslap_sim.searching.playbook import Playbook
from cardslap_sim.searching.replies import Replies
from cardslap_simulate.tables.setups import Setup

_NUDGE_MS = 50


def affordable_games(bench: Bench, cards_per_game: float) -> int:
    """The default budget is in cards, and very long games must not break it once the search is over."""
    return int(bench.plan.game.simulation.advice.cards / 2 / cards_per_game)


class FreshGames:
    def __init__(self, bench: Bench, choice: Choice, budget: Budget, exploiter: Exploiter) -> None:
        self.games = 0
        self._bench = bench
        self._choice = choice
        self._budget = budget
        self._exploiter = exploiter
        self._most_games = math.inf
        if budget.search_games is None:
            self._most_games = affordable_games(bench, choice.most_cards)

    def of_the_choice(self, setup: Setup) -> Outcome:
        return self._play([setup], self._choice.fresh_games)[0]

    def of_the_rules_before(self, setup: Setup) -> Outcome:
        return self._play([setup], int(min(self._budget.fresh_games, self._most_games / 2 + 1)))[0]

    def idle_wins(self, setup: Setup) -> dict[str, Estimate]:
        if not (self._choice.goals.guards_idling and self._budget.idle_games):
            return {}
        games = self._side(self._budget.idle_games)
        return idle_wins(setup, self._wins([(idle, games) for idle in idle_setups(self._bench.plan.game, setup)]))

    def gains(self, setup: Setup, usual: Outcome) -> list[Gain] | None:
        """By each player's best way to play. None if that is not asked for, or if the budget is spent."""
        if not (self._choice.goals.bounds_exploit_at(setup) and self._budget.trick_games):
            return None
        playbook = Playbook(self._bench.plan.game, setup, usual.value("cards"))
        try:
            ways = self._exploiter.best_ways(setup, playbook)
        except SearchOver:
            return None
        fresh = Replies(playbook, self._wins, self._budget.first_trick_games)
        return gains_of(playbook, ways, fresh, self._side(self._budget.trick_games))

    def nudged_wins(self, setup: Setup, usual: Outcome) -> dict[Nudge, dict[str, Estimate]]:
        """These games meet few families, so they give only the change, which is added to the `usual` figure."""
        if not self._budget.nudged_games:
            return {}
        nudges = [Nudge(name, ms) for name in setup.names for ms in (-_NUDGE_MS, _NUDGE_MS)]
        tables = [setup.shifted(setup.names.index(name), ms) for name, ms in nudges]
        same, *nudged = self._play([setup, *tables], self._side(self._budget.nudged_games))
        return {
            nudge: {
                name: _moved(figure, difference(same.specs[name], outcome.sample, same.specs[name], same.sample))
                for name, figure in wins_among(usual.metrics).items()
            }
            for nudge, outcome in zip(nudges, nudged, strict=True)
        }

    def _side(self, games: int) -> int:
        return int(min(games, self._most_games / 16 + 1))

    def _wins(self, tables: Tables) -> list[Wins]:
        played = self._bench.wins(tables, self._bench.plan.seed)
        self.games += sum(wins.games for wins in played)
        return played

    def _play(self, setups: Sequence[Setup], games: int) -> list[Outcome]:
        outcomes = []
        for outcome in self._bench.play([(setup, games) for setup in setups], self._bench.plan.seed):
            outcomes.append(outcome)
            self.games += outcome.games * self._bench.plan.plays_per_game
            self._bench.share_done += (1 - self._bench.share_done) / 8
        return outcomes


def _moved(share: Estimate, change: Estimate) -> Estimate:
    if share.value is None or change.value is None:
        return Estimate(None)
    value = min(max(share.value + change.value, 0), 1)
    if share.half_width is None or change.half_width is None:
        return Estimate(value)
    half = math.hypot(share.half_width, change.half_width)
    return Estimate(value, max(value - half, 0), min(value + half, 1))
