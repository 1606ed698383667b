"""Local search with racing: many candidates get a few games, and only those near the top get more."""

import itertools
import random
from collections.abc import Callable, Iterable

import numpy as np

from cardslap_analysis.histogram import Floats
from cardslap_sim.balancing.archive import Archive
from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.balancing.trials import Trial, Trials

FIRST_GAMES = 200
_MORE = 4  # each rung of the race has this many times the games of the last
_RUNGS = 5
_BROOD = 60  # new candidates in a generation
_ELITE = 6  # kinds that race and breed, in each level
_LEVELS = 5
_PATIENCE = 60  # generations without a better choice before the search stops; thrice that while none meets the goals
_LISTABLE = 300


class Search:
    def __init__(
        self, space: Space, goals: Goals, trials: Trials, seed: int, first_games: int, fresh_games: int
    ) -> None:
        self._space, self._goals, self._trials, self._rng = space, goals, trials, random.Random(seed)
        self._first_games = first_games
        self._most_games = max(min(fresh_games, FIRST_GAMES * _MORE ** (_RUNGS - 1)), first_games)
        self.archive = Archive(space, goals, self._most_games, fresh_games)

    def run(self, tell: Callable[[Trial], None]) -> Trial:
        """Returns the choice. `tell` hears the best so far after each generation."""
        safe, is_listable = self.archive.safe, self._space.size <= _LISTABLE
        can_go_on = self._try([()]) and self._race([])
        idle, record = 0, self._record()
        while can_go_on and idle < _PATIENCE * (1 if safe else 3) and not (() in safe and not self._goals.objective):
            brood = self._untried(self._space.everything() if is_listable else self._offspring())
            can_go_on = bool(brood) and self._try(brood) and self._race(brood)
            idle, record = (0, latest) if (latest := self._record()) < record else (idle + 1, record)
            tell(self._choice())
        return self._choice()

    def runners_up(self, most: int) -> list[Trial]:
        """Other kinds that meet the goals, and the nearest at each level of effort."""
        archive, choice, levels = self.archive, self._choice(), self.archive.levels()
        safe = sorted(
            (one for one in itertools.chain(*levels.values()) if one.candidate in archive.safe), key=archive.preference
        )
        nearest = [trials[0] for level, trials in sorted(levels.items()) if level <= choice.effort or not safe]
        distinct = {trial.candidate: trial for trial in [*safe[: most // 2], *nearest]}
        return [trial for trial in distinct.values() if trial.candidate not in ((), choice.candidate)][:most]

    def _choice(self) -> Trial:
        """The best that safely meets the goals, or else the nearest of those that have been raced."""
        if self.archive.safe:
            return min(self.archive.safe.values(), key=self.archive.preference)
        return min(
            self.archive.trials.values(), key=lambda one: (one.games == self._first_games, self.archive.rank(one))
        )

    def _record(self) -> tuple[float, ...]:
        """Falls when the choice gets really better, and not just by noise."""
        choice = self._choice()
        if not self.archive.safe:
            return (1, round(self.archive.miss(choice), 1))
        return (0, float(f"{self._goals.cost(choice.figures):.2g}") if self._goals.objective else choice.effort)

    def _untried(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        found: dict[Candidate, None] = {}
        for candidate in candidates:
            if candidate not in self.archive.trials and self._space.setup(candidate):
                found[candidate] = None
            if len(found) == _BROOD:
                break
        return list(found)

    def _try(self, candidates: list[Candidate]) -> bool:
        """Takes each to its next rung. Returns whether the budget allowed that."""
        known = self.archive.trials
        games = [
            min(known[one].games * _MORE, self._most_games) if one in known else self._first_games for one in candidates
        ]
        played = self._trials.run(list(zip(candidates, games, strict=True)), known)
        for trial in played:
            self.archive.enter(trial)
        return len(played) == len(candidates)

    def _contenders(self) -> list[list[Trial]]:
        """The levels worth games: those that could beat the choice, or while there is none, the nearest."""
        levels = self.archive.levels()
        if self.archive.safe and not self._goals.objective:
            effort = self._choice().effort
            return [levels[level] for level in (effort, effort - 1, effort - 2) if level in levels]
        return list(levels.values())[:_LEVELS]

    def _race(self, newcomers: list[Candidate]) -> bool:
        """Gives more games to those at the top until they have earned their places, and to those that could win."""
        while True:
            choice, trials = self._choice(), self.archive.trials
            tops = [(trial, place) for level in self._contenders() for place, trial in enumerate(level[:_ELITE])]
            unproven = [trial.candidate for trial, place in tops if self._is_unproven(trial, place)]
            entrants = {
                trial.candidate: trial for trial in [*map(trials.__getitem__, newcomers), *(trial for trial, _ in tops)]
            }
            hopefuls = sorted((one for one in entrants.values() if self._could_win(one, choice)), key=self.archive.rank)
            unsettled = list(dict.fromkeys([*unproven, *(trial.candidate for trial in hopefuls[:_ELITE])]))
            if not unsettled:
                return True
            if not self._try(unsettled):
                return False

    def _rung(self, trial: Trial) -> int:
        if trial.games >= self._most_games:
            return _RUNGS
        return sum(trial.games > self._first_games * _MORE**lower for lower in range(_RUNGS))

    def _is_unproven(self, trial: Trial, place: int) -> bool:
        """Of thousands of short trials, the best are mostly the lucky ones."""
        return self._rung(trial) < (2 if place == 0 else 1)

    def _could_win(self, trial: Trial, choice: Trial) -> bool:
        archive, rung = self.archive, self._rung(trial)
        if rung == _RUNGS or (archive.safe and archive.preference(trial) > archive.preference(choice)):
            return False
        # Noise makes a fair table look unfair, so early rungs get the benefit of the doubt.
        return archive.miss(trial) == 0 or (rung < 3 and not self._goals.miss(trial.figures, trial.games, -0.4))

    def _offspring(self) -> Iterable[Candidate]:
        """From the best kinds, and from those that have had too few tries to show what they can do."""
        rng, space, levels = self._rng, self._space, self._contenders()
        elites = [level[:_ELITE] for level in levels]
        tunable = [[trial for trial in level if space.numbers(trial.candidate)] for level in levels]
        hopefuls = [sorted(level, key=self.archive.hope)[:_ELITE] for level in tunable if level]
        breeders = list(itertools.chain(*elites, *hopefuls))
        yield from map(self._aimed, rng.sample(breeders, min(len(breeders), _BROOD // 3)))
        for _ in range(30 * _BROOD):
            move = rng.random()
            group = rng.choice(hopefuls if move < 0.35 and hopefuls else elites)
            parent = group[int(len(group) * rng.random() ** 1.5)]
            if move < 0.6:
                yield space.tuned(parent.candidate, min(self.archive.miss(parent), 1), rng)
            else:
                yield space.varied(parent.candidate, rng.choice(breeders).candidate, rng)

    def _aimed(self, champion: Trial) -> Candidate:
        """A Newton step: the numbers at which a plane through this kind's best trials says that all win equally."""
        here = self._space.numbers(champion.candidate)
        trials = self.archive.kin(champion)[: 8 * (len(here) + 1)]
        if not here or len(trials) <= len(here) + 1:
            return champion.candidate
        offsets = np.array([self._space.numbers(trial.candidate) for trial in trials]) - here
        odds = np.array([self._goals.log_odds(trial.figures, trial.games) for trial in trials])
        # A trial counts by its games, and less where it is so unfair that a plane no longer fits.
        noise = np.array([10 / trial.games for trial in trials]) + 0.05 * odds.var(axis=1) + 1e-4
        weights = 1 / np.sqrt(noise)[:, None]
        plane = np.linalg.lstsq(np.c_[np.ones(len(trials)), offsets] * weights, odds * weights)[0]
        reach = 2 * np.abs(offsets).max(axis=0) + 1
        return self._space.renumbered(champion.candidate, here + _whole_step(plane[0], plane[1:], reach, self._rng))


def _whole_step(odds: Floats, slopes: Floats, reach: Floats, rng: random.Random) -> Floats:
    """Whole numbers that bring the odds to 0. The coarsest is rounded first, and finer ones make up for that."""
    order, step = list(np.argsort(-np.abs(slopes).sum(axis=1), kind="stable")), np.zeros(len(slopes))
    for position, number in enumerate(order):
        free = order[position:]
        exact = np.linalg.lstsq(slopes[free].T, -odds - step @ slopes, rcond=0.01)[0][0]
        has_slack = len(free) >= len(odds)  # then there is a whole line of answers, and another point may round better
        step[number] = round(np.clip(exact, -reach[number], reach[number]) + rng.gauss(0, 1 if has_slack else 0.25))
    return step
