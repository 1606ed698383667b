"""From a candidate to others near it."""

import random

import numpy as np

from cardslap_analysis.statistics.histogram import Floats
from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.balancing.trials import Trial

_TRIALS_PER_UNKNOWN = 8  # that a linear fit uses, at most


class Neighbours:
    def __init__(self, space: Space, goals: Goals, rng: random.Random) -> None:
        self._space = space
        self._goals = goals
        self._rng = rng

    def tuned(self, candidate: Candidate, boldness: float) -> Candidate:
        """The same kind of candidate, with some of its numbers moved. `boldness` runs from 0 to 1."""
        rng, chosen = self._rng, dict(candidate)
        numbers = list(self._space.numbers(candidate).items())
        reach = rng.random() ** (3 - 2 * boldness)  # mostly small steps, since fair rules are narrow
        if numbers:
            for option, value in rng.sample(numbers, rng.randint(1, len(numbers))):
                chosen[option] = self._stepped(option, value, reach)
        return self._space.candidate(chosen)

    def varied(self, candidate: Candidate, other: Candidate) -> Candidate:
        """Another kind: with an option dropped, added or changed, or with one of the `other` candidate's."""
        rng, space = self._rng, self._space
        chosen: dict[int, int | None] = dict(candidate)
        for _ in range(rng.choice((1, 1, 2, 2, 3))):
            move = rng.random()
            option = rng.randrange(len(space.options))
            own = space.own_values[option]
            if move < 0.3 and candidate:
                dropped, _ = rng.choice(candidate)
                chosen[dropped] = None
            elif move < 0.45 and other:
                borrowed, value = rng.choice(other)
                chosen[borrowed] = value
            elif space.is_numeric[option] and own is not None:
                chosen[option] = self._stepped(option, own, reach=rng.random() ** 0.5)
            else:
                chosen[option] = rng.randrange(len(space.options[option].values))
        varied = space.candidate(chosen)
        return self.tuned(varied, boldness=0.5) if rng.random() < 0.5 else varied

    def _stepped(self, option: int, value: int, reach: float) -> int:
        """`reach` runs from 0, a step of one, to 1, anywhere in the range."""
        last = len(self._space.options[option].values) - 1
        step = 1 + int(self._rng.random() * max(last, 1) ** reach)
        if value == 0:
            return self._within_range(option, step)
        direction = -1 if value == last else self._rng.choice((-1, 1))
        return self._within_range(option, value + direction * step)

    def _within_range(self, option: int, value: float) -> int:
        return min(max(int(value), 0), len(self._space.options[option].values) - 1)

    def aimed(self, candidate: Candidate, alike: list[Trial]) -> Candidate:
        """A Newton step: the numbers at which a linear fit to the best trials of its kind says that all win equally."""
        numbers = self._space.numbers(candidate)
        unknowns = len(numbers) + 1
        trials = alike[: _TRIALS_PER_UNKNOWN * unknowns]
        if not numbers or len(trials) <= unknowns:
            return candidate
        here = list(numbers.values())
        offsets = np.array([list(self._space.numbers(trial.candidate).values()) for trial in trials]) - here
        odds = np.array([self._goals.log_odds(trial.figures) for trial in trials])

        # A trial counts by its games, and less where it is so unfair that a straight line no longer fits.
        noise = np.array([10 / trial.games for trial in trials]) + 0.05 * odds.var(axis=1) + 1e-4
        weights = 1 / np.sqrt(noise)[:, None]
        design = np.column_stack([np.ones(len(trials)), offsets])
        fit = np.linalg.lstsq(design * weights, odds * weights)[0]
        step = self._whole_step(odds=fit[0], slopes=fit[1:], reach=2 * np.abs(offsets).max(axis=0) + 1)
        moved = {option: self._within_range(option, to) for option, to in zip(numbers, here + step, strict=True)}
        return self._space.candidate(dict(candidate) | moved)

    def _whole_step(self, odds: Floats, slopes: Floats, reach: Floats) -> Floats:
        """Whole numbers that bring the odds to 0. The coarsest is rounded first, and finer ones make up for that."""
        coarsest_first = list(np.argsort(-np.abs(slopes).sum(axis=1), kind="stable"))
        step = np.zeros(len(slopes))
        for done, number in enumerate(coarsest_first):
            free = coarsest_first[done:]
            exact = np.linalg.lstsq(slopes[free].T, -odds - step @ slopes, rcond=0.01)[0][0]
            # With numbers to spare there is a whole line of answers, and another point on it may round better.
            jitter = self._rng.gauss(0, 1 if len(free) >= len(odds) else 0.25)
            step[number] = round(np.clip(exact, -reach[number], reach[number]) + jitter)
        return step
