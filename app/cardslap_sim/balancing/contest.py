"""A contest: many candidates get a few games, and only those near the top get more."""

from collections.abc import Callable

from cardslap_sim.balancing.archive import Archive
from cardslap_sim.balancing.finalists import Finalists
from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.balancing.trials import SearchOver, Trial, Trials

_TIMES_MORE = 4  # games, each time that a candidate gets more
_MOST_GAMES = 51_200


class Contest:
    def __init__(
        self, space: Space, goals: Goals, trials: Trials, finalists: Finalists, first_games: int, fresh_games: int
    ) -> None:
        self.space = space
        self.goals = goals
        self.trials = trials
        self._first_games = first_games
        self._most_games = max(min(fresh_games, _MOST_GAMES), first_games)
        self._proof_games = min(space.approach.proof_games, self._most_games)
        self.archive = Archive(space, goals, self._most_games, fresh_games)
        self._finalists = finalists

    def play_more(self, candidates: list[Candidate]) -> None:
        """Gives each its first games, or several times as many as it has had. Then puts any new choice to the test."""
        self._play(candidates)
        while self.archive.safe:
            if self.choice().games < self._proof_games:  # which costs less than its checks
                self._play([self.choice().candidate])
            elif self._finalists.is_unchecked(self.choice()):
                self._check_choice()
            else:
                return

    def _play(self, candidates: list[Candidate]) -> None:
        wanted = [(candidate, self._next_games(candidate)) for candidate in candidates]
        played = self.trials.run(wanted, self.archive.trials)
        for trial in played:
            self.archive.enter(self._finalists.with_figures(trial))
        if len(played) < len(candidates):
            raise SearchOver

    def _check_choice(self) -> None:
        choice = self.choice()
        self._finalists.check(choice)
        self.archive.enter(self._finalists.with_figures(choice))
        if self._is_hopeless():
            raise SearchOver

    def _is_hopeless(self) -> bool:
        return self._finalists.are_hopeless(self.archive.trials)

    def _next_games(self, candidate: Candidate) -> int:
        earlier = self.archive.trials.get(candidate)
        return min(earlier.games * _TIMES_MORE, self._most_games) if earlier else self._first_games

    def check_the_nearest(self) -> None:
        """Even rules that miss the goals should be worth playing by."""
        while self._finalists.is_unchecked(self.choice()):
            self._check_choice()

    def has_all_its_games(self, trial: Trial) -> bool:
        return trial.games >= self._most_games

    def choice(self) -> Trial:
        """The best that safely meets the goals, or else the nearest of those that have had most games."""
        if self._is_hopeless():
            return min((self.archive.trials[candidate] for candidate in self._finalists.checked), key=self.archive.rank)
        if self.archive.safe:
            return min(self.archive.safe.values(), key=self.archive.rank)

        well_tried = list(self.archive.trials.values())
        for games in (self._proof_games, 2 * self._first_games):
            well_tried = [trial for trial in well_tried if trial.games >= games] or well_tried
        return min(well_tried, key=self.archive.rank)

    def runners_up(self, most: int) -> list[Trial]:
        """Other kinds that meet the goals, and the nearest at each level of effort."""
        archive, choice = self.archive, self.choice()
        levels = archive.levels()
        safe = [trial for level in levels.values() for trial in level if trial.candidate in archive.safe]
        safe.sort(key=archive.rank)
        nearest = [trials[0] for effort, trials in sorted(levels.items()) if effort <= choice.effort or not safe]
        distinct = {trial.candidate: trial for trial in [*safe[: most // 2], *nearest]}
        return [trial for trial in distinct.values() if trial.candidate not in ((), choice.candidate)][:most]


# A stage of the search enters candidates in the contest, until it has no more worth trying. __init__.py says what each
# one does.
Stage = Callable[[Contest], None]
