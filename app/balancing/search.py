"""Local search with racing: many candidates get a few games, and only those near the top get more.

Candidates compete within a level of effort, so simple rules are not crowded out by elaborate ones, and each
kind of candidate has one place in its level, so the search does not settle on the first kind that looks good.
"""

import itertools
import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.balancing.trials import Trial, Trials

FIRST_GAMES = 200
_MORE = 4  # each rung of the race has this many times the games of the last
_BROOD = 60  # new candidates in a generation
_ELITE = 6  # kinds that breed, in each level
_LEVELS = 5  # levels that breed
_PATIENCE = 60  # generations without a better choice before the search stops
_LISTABLE = 300


class Search:
    def __init__(
        self, space: Space, goals: Goals, trials: Trials, seed: int, first_games: int, fresh_games: int
    ) -> None:
        self._space, self._goals, self._trials = space, goals, trials
        self._rng = random.Random(seed)
        self._first_games, self._fresh_games = first_games, fresh_games
        self._most_games = max(min(fresh_games, 16 * 16 * FIRST_GAMES), first_games)
        self._keys: dict[Candidate, tuple[float, float]] = {}
        self._safe: dict[Candidate, Trial] = {}
        self._by_kind: dict[Any, set[Candidate]] = defaultdict(set)
        self._champions: dict[Any, Trial] = {}

    def run(self, tell: Callable[[Trial], None]) -> Trial:
        """Returns the choice. `tell` hears the best so far after each generation."""
        is_listable = self._space.size <= _LISTABLE
        can_go_on = self._try([()]) and self._race()
        idle, record = 0, self._record()
        while can_go_on and idle < _PATIENCE * (1 if self._safe else 3) and not (() in self._safe and self._goals.objective is None):
            brood = self._fresh(self._space.everything() if is_listable else self._offspring(), _BROOD)
            can_go_on = bool(brood) and self._try(brood) and self._race()
            idle, record = (0, latest) if (latest := self._record()) < record else (idle + 1, record)
            tell(self.choice())
        return self.choice()

    def choice(self) -> Trial:
        """The best that safely meets the goals, or else the nearest."""
        if self._safe:
            return min(self._safe.values(), key=self._preference)
        return min(self._champions.values(), key=lambda trial: (trial.games == self._first_games, self._key(trial)))

    def runners_up(self, most: int) -> list[Trial]:
        """Other kinds that meet the goals, and the nearest at each level of effort."""
        choice = self.choice()
        safe = sorted(
            (trial for trial in self._champions.values() if trial.candidate in self._safe), key=self._preference
        )
        nearest = [elite[0] for level, elite in sorted(self._levels().items()) if level <= choice.effort or not safe]
        distinct = {trial.candidate: trial for trial in [*safe[: most // 2], *nearest]}
        return [trial for trial in distinct.values() if trial.candidate not in ((), choice.candidate)][:most]

    def _key(self, trial: Trial) -> tuple[float, float]:
        return self._keys[trial.candidate]

    def _preference(self, trial: Trial) -> tuple[float, ...]:
        cost = self._goals.cost(trial.figures)
        return (cost, trial.effort) if self._goals.objective else (trial.effort, round(trial.given, 1), cost)

    def _record(self) -> tuple[float, ...]:
        """Falls when the choice gets really better, and not just by noise."""
        choice = self.choice()
        if not self._safe:
            return (1, round(self._key(choice)[0], 1))
        return (0, float(f"{self._goals.cost(choice.figures):.2g}") if self._goals.objective else choice.effort)

    def _fresh(self, candidates: Iterable[Candidate], most: int) -> list[Candidate]:
        found: dict[Candidate, None] = {}
        for candidate in candidates:
            if candidate not in self._trials.latest and len(found) < most and self._space.setup(candidate):
                found[candidate] = None
            if len(found) == most:
                break
        return list(found)

    def _try(self, candidates: list[Candidate]) -> bool:
        """Takes each to its next rung. Returns whether the budget allowed that."""
        latest = self._trials.latest
        games = [
            min(latest[one].games * _MORE, self._most_games) if one in latest else self._first_games
            for one in candidates
        ]
        within_budget = self._trials.run(list(zip(candidates, games, strict=True)))
        for trial in [latest[candidate] for candidate in candidates if candidate in latest]:
            candidate, kind = trial.candidate, self._space.kind(trial.candidate)
            # Margins for the noise of the fresh games, and for that of the search's: as it is, or as it could get.
            fresh, final = (math.sqrt(trial.games / games) for games in (self._fresh_games, self._most_games))
            miss = self._goals.miss(trial.figures, trial.games, fresh + final)
            self._keys[candidate] = miss, self._goals.cost(trial.figures)
            self._safe.pop(candidate, None)
            if self._goals.are_met(trial.figures, fresh + 1):
                self._safe[candidate] = trial
            self._by_kind[kind].add(candidate)
            best = min(self._by_kind[kind], key=lambda one: (self._keys[one], one))
            self._champions[kind] = latest[best]
        return within_budget

    def _levels(self) -> dict[int, list[Trial]]:
        """The best kinds at each level of effort, best first. With an objective, effort does not count."""
        levels = defaultdict(list)
        for trial in sorted(self._champions.values(), key=self._key):
            levels[0 if self._goals.objective else trial.effort].append(trial)
        return {level: trials[: _ELITE * (3 if self._goals.objective else 1)] for level, trials in levels.items()}

    def _contenders(self) -> list[list[Trial]]:
        """The levels worth games: those that could beat the choice, or while there is none, the nearest."""
        levels = self._levels()
        if self._safe and not self._goals.objective:
            effort = self.choice().effort
            return [levels[level] for level in (effort, effort - 1, effort - 2) if level in levels]
        return sorted(levels.values(), key=lambda elite: self._key(elite[0]))[:_LEVELS]

    def _race(self) -> bool:
        """Gives more games to those at the top until they have earned their places."""
        while True:
            choice = self.choice()
            unsettled = [
                trial.candidate
                for elite in self._contenders()
                for place, trial in enumerate(elite)
                if self._needs_games(trial, place, choice)
            ]
            if not unsettled:
                return True
            if not self._try(unsettled):
                return False

    def _needs_games(self, trial: Trial, place: int, choice: Trial) -> bool:
        if trial.games >= self._most_games:
            return False
        if trial.games == self._first_games:
            return True
        if self._goals.clearly_fails(trial.figures):
            return place == 0 and trial.games < _MORE**2 * self._first_games
        if trial.games < _MORE**2 * self._first_games:
            return True
        if self._safe and trial is not choice and self._preference(trial) >= self._preference(choice):
            return False
        may_pass = self._key(trial)[0] == 0
        return place < 2 and (may_pass or trial.games < _MORE**3 * self._first_games)

    def _offspring(self) -> Iterable[Candidate]:
        levels, rng = self._contenders(), self._rng
        everyone = list(itertools.chain(*levels))
        yield from (self._aimed(trial) for trial in everyone)
        for _ in range(30 * _BROOD):
            elite = rng.choice(levels)
            parent = elite[int(len(elite) * rng.random() ** 1.5)].candidate
            if rng.random() < 0.5:
                yield self._space.tuned(parent, rng)
            else:
                yield self._space.varied(parent, rng.choice(everyone).candidate, rng)

    def _aimed(self, champion: Trial) -> Candidate:
        """A Newton step: the numbers at which a plane through this kind's best trials says that all win equally."""
        here = self._space.numbers(champion.candidate)
        kin = sorted(self._by_kind[self._space.kind(champion.candidate)], key=lambda one: (self._keys[one], one))
        trials = [self._trials.latest[one] for one in kin[: 8 * (len(here) + 1)]]
        if not here or len(trials) <= len(here) + 1:
            return champion.candidate
        offsets = np.array([self._space.numbers(trial.candidate) for trial in trials]) - here
        odds = np.array([self._goals.log_odds(trial.figures, trial.games) for trial in trials])
        # Trust a trial by its games, and less where it is so unfair that a plane no longer fits.
        weights = 1 / np.sqrt([[10 / trial.games] for trial in trials] + 0.05 * odds.var(axis=1, keepdims=True) + 1e-4)
        plane = np.linalg.lstsq(np.c_[np.ones(len(trials)), offsets] * weights, odds * weights)[0]
        step = np.linalg.lstsq(plane[1:].T, -plane[0], rcond=0.01)[0]
        reach = 2 * np.abs(offsets).max(axis=0) + 1
        return self._space.renumbered(champion.candidate, here + step.clip(-reach, reach), self._rng)
