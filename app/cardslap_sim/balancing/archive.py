"""Every candidate tried so far, ranked.

Candidates compete within a level of effort, so simple rules are not crowded out by elaborate ones. Each kind of
candidate has one place in its level, so the search does not settle on the first kind that looks good.
"""

import math
from collections import defaultdict
from typing import Any, NamedTuple

from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.balancing.trials import Trial

_TRIES_TO_HALVE = 8  # after so many tries of a kind, more tuning is expected to halve its miss. Before, to do more
_GAP_WORTH_A_CHANGE = 0.02  # in win rates
_TIME_WORTH_A_CHANGE = 0.1  # as a share of the night
_MISS_OF_AN_ODDITY = 0.1


class Rank(NamedTuple):
    """The one order of candidates. Lower is better."""

    miss: float  # how far it is from the goals
    drawbacks: tuple[float, ...]  # which decide among those that meet them
    candidate: Candidate  # so that there are no ties


class Archive:
    def __init__(self, space: Space, goals: Goals, most_games: int, fresh_games: int) -> None:
        self._space = space
        self._goals = goals
        self._most_games = most_games
        self._fresh_games = fresh_games
        self.trials: dict[Candidate, Trial] = {}
        self.safe: dict[Candidate, Trial] = {}  # those that the fresh games should confirm
        self._ranks: dict[Candidate, Rank] = {}
        self._by_kind: dict[Any, set[Candidate]] = defaultdict(set)
        self._best_by_kind: dict[Any, dict[int, Trial]] = {}  # and then by level

    def enter(self, trial: Trial) -> None:
        candidate, goals = trial.candidate, self._goals
        self.trials[candidate] = trial

        # Margins are in the trial's own intervals. They allow for the noise of the fresh games, and for that of the
        # search's: as it is now for being safe, and as it would be after all its games for the rank.
        fresh_noise = math.sqrt(trial.games / self._fresh_games)
        final_noise = math.sqrt(trial.games / self._most_games)
        miss = goals.miss(trial.figures, fresh_noise + final_noise)
        if miss:  # where nothing meets the goals, the nearest should still be a card that a family would accept
            miss += _MISS_OF_AN_ODDITY * trial.oddities
        self._ranks[candidate] = Rank(miss, self._drawbacks(trial), candidate)
        self.safe.pop(candidate, None)
        if goals.are_safe(trial.figures, fresh_noise + 1):
            self.safe[candidate] = trial

        kind = self._space.kind(candidate)
        self._by_kind[kind].add(candidate)
        best = self._best_by_kind[kind] = {}
        for other in self.of_its_kind(trial):
            best.setdefault(self._level(other), other)

    def of_its_kind(self, trial: Trial) -> list[Trial]:
        """Best first."""
        candidates = self._by_kind[self._space.kind(trial.candidate)]
        return sorted((self.trials[candidate] for candidate in candidates), key=self.rank)

    def rank(self, trial: Trial) -> Rank:
        return self._ranks[trial.candidate]

    def miss(self, trial: Trial) -> float:
        return self.rank(trial).miss

    def promise(self, trial: Trial) -> float:
        """The miss that its kind might reach with more tuning."""
        tries = len(self._by_kind[self._space.kind(trial.candidate)])
        return self.miss(trial) * tries / (tries + _TRIES_TO_HALVE)

    def _drawbacks(self, trial: Trial) -> tuple[float, ...]:
        cost = self._goals.cost(trial.figures)
        acceptance = trial.is_a_gift, trial.oddities, trial.step
        if self._goals.objective:
            return cost, *acceptance, trial.effort
        if self._space.minutes:  # a night is not made simpler at any price in fairness, or in games
            unused_time = 1 - (trial.figures["series_minutes"].value or 0) / self._space.minutes
            return *acceptance, trial.effort + cost / _GAP_WORTH_A_CHANGE + unused_time / _TIME_WORTH_A_CHANGE
        return *acceptance, trial.effort, round(trial.bonus_share, 1), cost

    def _level(self, trial: Trial) -> int:
        return 0 if self._goals.objective else trial.effort  # an objective comes before effort

    def levels(self) -> dict[int, list[Trial]]:
        """The best of each kind, by level and best first."""
        best = [trial for by_level in self._best_by_kind.values() for trial in by_level.values()]
        levels = defaultdict(list)
        for trial in sorted(best, key=self.rank):
            levels[self._level(trial)].append(trial)
        return dict(levels)
