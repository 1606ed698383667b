"""A stage of the search that suits any options and any goals: it tries small changes to the best so far."""

import itertools
import random
from collections.abc import Iterable, Iterator

from cardslap_sim.balancing.contest import Contest
from cardslap_sim.balancing.neighbours import Neighbours
from cardslap_sim.balancing.space import Candidate
from cardslap_sim.balancing.trials import Trial

_TOP = 6  # in each level of effort, so many kinds get more games and have neighbours tried
_LEVELS = 5
_LONG_PATIENCE = 180  # generations with nothing nearer, while no candidate meets the goals
_GAMES_FOR_THE_TOP, _GAMES_FOR_THE_BEST = 800, 3200  # of a level, to earn those places
_HOPELESS = 3  # a miss beyond which more games would tell nothing new
_BENEFIT_OF_THE_DOUBT = -0.4  # a margin, in intervals


def explore(contest: Contest) -> None:
    """With the goals met and no objective, it could only find simpler rules, which not every search can afford."""
    if not contest.space.approach.explores:
        return
    is_polish = contest.archive.safe and not contest.goals.objective
    if contest.space.is_small or contest.space.approach.polishes or not is_polish:
        contest.trials.show("trying small changes")
        _Explorer(contest).run()


class _Explorer:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._space = contest.space
        self._goals = contest.goals
        self._archive = contest.archive
        self._rng = random.Random(contest.trials.plan.seed)
        self._neighbours = Neighbours(contest.space, contest.goals, self._rng)

    def run(self) -> None:
        self._sort_out([])
        best_so_far, idle_generations = self._milestone(), 0
        while idle_generations < self._patience() and not self._needs_no_change():
            generation = self._untried(self._space.everything() if self._space.is_small else self._near_the_best())
            if not generation:
                return
            self._contest.play_more(generation)
            self._sort_out(generation)
            idle_generations += 1
            if self._milestone() < best_so_far:
                best_so_far, idle_generations = self._milestone(), 0

    def _patience(self) -> int:
        return self._space.approach.patience if self._archive.safe else _LONG_PATIENCE

    def _needs_no_change(self) -> bool:
        """Nothing beats the rules as they stand, if they meet the goals with no ladder."""
        unchanged = self._archive.safe.get(())
        return unchanged is not None and not unchanged.step and not self._goals.objective

    def _milestone(self) -> tuple[float, ...]:
        """The choice's rank, rounded, so that it falls only when the choice gets really better."""
        choice = self._contest.choice()
        if not self._archive.safe:
            return 1, round(self._archive.miss(choice), 1)
        if self._goals.objective:
            return 0, float(f"{self._goals.cost(choice.figures):.2g}")
        return 0, choice.oddities, choice.step, choice.effort

    def _untried(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        found: list[Candidate] = []
        for candidate in candidates:
            if candidate not in found and candidate not in self._archive.trials and self._space.setup(candidate):
                found.append(candidate)
            if len(found) == self._space.approach.generation:
                break
        return found

    def _contenders(self) -> list[list[Trial]]:
        """The levels worth games: those that could beat the choice, or while there is none, the nearest."""
        levels = self._archive.levels()
        if self._archive.safe and not self._goals.objective:
            effort = self._contest.choice().effort
            return [levels[level] for level in (effort, effort - 1, effort - 2) if level in levels]
        return list(levels.values())[:_LEVELS]

    def _sort_out(self, newcomers: list[Candidate]) -> None:
        """Gives more games to those at the top until they have earned their places, and to those that could win."""
        while True:
            choice = self._contest.choice()
            tops = [(place, trial) for level in self._contenders() for place, trial in enumerate(level[:_TOP])]
            unproven = [trial.candidate for place, trial in tops if self._is_unproven(trial, place)]
            entrants = dict.fromkeys([*newcomers, *(trial.candidate for _, trial in tops)])
            trials = [self._archive.trials[candidate] for candidate in entrants]
            hopefuls = sorted((trial for trial in trials if self._could_win(trial, choice)), key=self._archive.rank)
            unsettled = list(dict.fromkeys([*unproven, *(trial.candidate for trial in hopefuls[:_TOP])]))
            if not unsettled:
                return
            self._contest.play_more(unsettled)

    def _is_unproven(self, trial: Trial, place: int) -> bool:
        """Of thousands of short trials, the best are mostly the lucky ones."""
        needed = _GAMES_FOR_THE_BEST if place == 0 else _GAMES_FOR_THE_TOP
        is_near = self._archive.miss(trial) < _HOPELESS
        return is_near and trial.games < needed and not self._contest.has_all_its_games(trial)

    def _could_win(self, trial: Trial, choice: Trial) -> bool:
        archive = self._archive
        if self._contest.has_all_its_games(trial):
            return False
        if archive.safe and archive.rank(trial).drawbacks > archive.rank(choice).drawbacks:
            return False
        if trial.candidate in archive.safe and not self._goals.objective:
            return False
        if archive.miss(trial) == 0:
            return True
        # Noise makes a fair table look unfair, so one with few games gets the benefit of the doubt.
        return trial.games <= _GAMES_FOR_THE_BEST and not self._goals.miss(trial.figures, _BENEFIT_OF_THE_DOUBT)

    def _near_the_best(self) -> Iterator[Candidate]:
        """Neighbours of the best kinds, and of those that have had too few tries to show what they can do."""
        rng, archive, size = self._rng, self._archive, self._space.approach.generation
        levels = self._contenders()
        best = [level[:_TOP] for level in levels]
        tunable = [[trial for trial in level if self._space.numbers(trial.candidate)] for level in levels]
        promising = [sorted(level, key=archive.promise)[:_TOP] for level in tunable if level]
        parents = list(itertools.chain(*best, *promising))

        for parent in rng.sample(parents, min(len(parents), size // 3)):
            yield self._neighbours.aimed(parent.candidate, archive.of_its_kind(parent))
        for _ in range(30 * size):  # many will have been tried
            move = rng.random()
            level = rng.choice(promising if move < 0.35 and promising else best)
            parent = level[int(len(level) * rng.random() ** 1.5)]  # more often one near the top
            if move < 0.6:
                yield self._neighbours.tuned(parent.candidate, boldness=min(archive.miss(parent), 1))
            else:
                yield self._neighbours.varied(parent.candidate, rng.choice(parents).candidate)
