"""Every candidate tried so far, ranked.

Candidates compete within a level of effort, so simple rules are not crowded out by elaborate ones. Each kind of
candidate has one place in its level, so the search does not settle on the first kind that looks good.
"""

import math
from collections import defaultdict
from typing import Any

from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.balancing.trials import Trial

_UNTRIED_DOUBT = 8  # after this many tries of a kind, its best is hoped to be twice as far off as it could be


class Archive:
    def __init__(self, space: Space, goals: Goals, most_games: int, fresh_games: int) -> None:
        self._space, self._goals = space, goals
        self._most_games, self._fresh_games = most_games, fresh_games
        self.trials: dict[Candidate, Trial] = {}
        self.safe: dict[Candidate, Trial] = {}  # those that the fresh games should confirm
        self._ranks: dict[Candidate, tuple[float, float, Candidate]] = {}
        self._by_kind: dict[Any, set[Candidate]] = defaultdict(set)
        self._champions: dict[Any, list[Trial]] = {}  # by kind: its best at each level

    def enter(self, trial: Trial) -> None:
        candidate, goals = trial.candidate, self._goals
        # Margins for the noise of the fresh games, and for that of the search's own: as it is, or as it could get.
        fresh, final = (math.sqrt(trial.games / games) for games in (self._fresh_games, self._most_games))
        self.trials[candidate] = trial
        self._ranks[candidate] = (
            goals.miss(trial.figures, fresh + final),
            goals.cost(trial.figures),
            candidate,
        )
        self.safe.pop(candidate, None)
        if goals.are_safe(trial.figures, fresh + 1):
            self.safe[candidate] = trial
        kind = self._space.kind(candidate)
        self._by_kind[kind].add(candidate)
        self._champions[kind] = list({self._level(one): one for one in reversed(self.kin(trial))}.values())

    def kin(self, trial: Trial) -> list[Trial]:
        """The trials of the same kind, best first."""
        kin = sorted(self._by_kind[self._space.kind(trial.candidate)], key=self._ranks.__getitem__)
        return [self.trials[candidate] for candidate in kin]

    def rank(self, trial: Trial) -> tuple[float, float, Candidate]:
        return self._ranks[trial.candidate]

    def miss(self, trial: Trial) -> float:
        return self.rank(trial)[0]

    def hope(self, trial: Trial) -> float:
        """How near its kind might come with more tuning. Lower is better."""
        tries = len(self._by_kind[self._space.kind(trial.candidate)])
        return self.miss(trial) * tries / (tries + _UNTRIED_DOUBT)

    def preference(self, trial: Trial) -> tuple[float, ...]:
        """Among those that meet the goals. Lower is better."""
        cost, plainness = self._goals.cost(trial.figures), (trial.is_a_gift, trial.step, trial.effort)
        return (cost, *plainness) if self._goals.objective else (*plainness, round(trial.given, 1), cost)

    def _level(self, trial: Trial) -> int:
        return 0 if self._goals.objective else trial.effort

    def levels(self) -> dict[int, list[Trial]]:
        """The best of each kind, by level and best first."""
        levels = defaultdict(list)
        for trial in sorted((one for champions in self._champions.values() for one in champions), key=self.rank):
            levels[self._level(trial)].append(trial)
        return dict(levels)
