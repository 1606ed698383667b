"""Local search: small changes to the best so far, and Newton steps, for any options and any goals."""

import itertools
import random
from collections.abc import Iterable

import numpy as np

from cardslap_analysis.statistics.histogram import Floats
from cardslap_sim.balancing.race import Race
from cardslap_sim.balancing.space import Candidate
from cardslap_sim.balancing.trials import Trial

_ELITE = 6  # kinds that race and breed, in each level
_LEVELS = 5
_LONG_PATIENCE = 180  # generations with nothing nearer, while no candidate meets the goals
_PROOF = 800, 3200  # the games that the elite need, and the best of a level
_HOPELESS = 3  # a miss beyond which more games would tell nothing new


class Search:
    def __init__(self, race: Race, seed: int) -> None:
        self._race, self._space, self._goals, self.archive = race, race.space, race.goals, race.archive
        self._rng = random.Random(seed)
        # New candidates in a generation, and the generations without a better choice before it stops.
        self._brood, self._patience = (12, 5) if race.space.is_uncertain else (60, 60 if race.space.is_plain else 10)

    def run(self) -> None:
        safe = self.archive.safe
        self._sort_out([])
        idle, record = 0, self._record()
        while idle < (self._patience if safe else _LONG_PATIENCE) and not (
            () in safe and self._is_unbeatable(safe[()])
        ):
            if not (brood := self._untried(self._space.everything() if self._space.is_listable else self._offspring())):
                return
            self._race.promote(brood)
            self._sort_out(brood)
            idle, record = (0, latest) if (latest := self._record()) < record else (idle + 1, record)

    def _is_unbeatable(self, unchanged: Trial) -> bool:
        return not (self._goals.objective or unchanged.step)

    def _record(self) -> tuple[float, ...]:
        """Falls when the choice gets really better, and not just by noise."""
        choice = self._race.choice()
        if not self.archive.safe:
            return (1, round(self.archive.miss(choice), 1))
        cost = float(f"{self._goals.cost(choice.figures):.2g}")
        return (0, cost) if self._goals.objective else (0, choice.step, choice.effort)

    def _untried(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        found: dict[Candidate, None] = {}
        for candidate in candidates:
            if candidate not in self.archive.trials and self._space.setup(candidate):
                found[candidate] = None
            if len(found) == self._brood:
                break
        return list(found)

    def _contenders(self) -> list[list[Trial]]:
        """The levels worth games: those that could beat the choice, or while there is none, the nearest."""
        levels = self.archive.levels()
        if self.archive.safe and not self._goals.objective:
            effort = self._race.choice().effort
            return [levels[level] for level in (effort, effort - 1, effort - 2) if level in levels]
        return list(levels.values())[:_LEVELS]

    def _sort_out(self, newcomers: list[Candidate]) -> None:
        """Gives more games to those at the top until they have earned their places, and to those that could win."""
        while True:
            choice, trials = self._race.choice(), self.archive.trials
            tops = [(trial, place) for level in self._contenders() for place, trial in enumerate(level[:_ELITE])]
            unproven = [trial.candidate for trial, place in tops if self._is_unproven(trial, place)]
            entrants = {
                trial.candidate: trial for trial in [*map(trials.__getitem__, newcomers), *(trial for trial, _ in tops)]
            }
            hopefuls = sorted((one for one in entrants.values() if self._could_win(one, choice)), key=self.archive.rank)
            if not (unsettled := list(dict.fromkeys([*unproven, *(trial.candidate for trial in hopefuls[:_ELITE])]))):
                return
            self._race.promote(unsettled)

    def _is_unproven(self, trial: Trial, place: int) -> bool:
        """Of thousands of short trials, the best are mostly the lucky ones."""
        is_near = self.archive.miss(trial) < _HOPELESS
        return is_near and not self._race.is_spent(trial) and trial.games < _PROOF[place == 0]

    def _could_win(self, trial: Trial, choice: Trial) -> bool:
        archive = self.archive
        if self._race.is_spent(trial) or (archive.safe and archive.preference(trial) > archive.preference(choice)):
            return False
        if trial.candidate in archive.safe and not self._goals.objective:
            return False
        # Noise makes a fair table look unfair, so early rungs get the benefit of the doubt.
        return archive.miss(trial) == 0 or (trial.games <= _PROOF[1] and not self._goals.miss(trial.figures, -0.4))

    def _offspring(self) -> Iterable[Candidate]:
        """From the best kinds, and from those that have had too few tries to show what they can do."""
        rng, space, levels = self._rng, self._space, self._contenders()
        elites = [level[:_ELITE] for level in levels]
        tunable = [[trial for trial in level if space.numbers(trial.candidate)] for level in levels]
        hopefuls = [sorted(level, key=self.archive.hope)[:_ELITE] for level in tunable if level]
        breeders = list(itertools.chain(*elites, *hopefuls))
        yield from map(self._aimed, rng.sample(breeders, min(len(breeders), self._brood // 3)))
        for _ in range(30 * self._brood):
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
        odds = np.array([self._goals.log_odds(trial.figures) for trial in trials])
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
