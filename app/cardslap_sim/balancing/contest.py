"""A contest: many candidates get a few games, and only those near the top get more."""

from collections.abc import Callable

from cardslap_analysis.statistics.metrics import Estimate
from cardslap_sim.balancing.archive import Archive
from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.idling import IDLE_SHARE, idle_share
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.balancing.trials import Trial, Trials

_TIMES_MORE = 4  # games, each time that a candidate gets more
_MOST_GAMES = 51_200
_MOST_IDLE_FAILURES = 8


class SearchOver(Exception):
    """The budget is spent, or there is no hope. The best so far is the choice."""


class Contest:
    def __init__(self, space: Space, goals: Goals, trials: Trials, first_games: int, fresh_games: int) -> None:
        self.space = space
        self.goals = goals
        self.trials = trials
        self._first_games = first_games
        self._most_games = max(min(fresh_games, _MOST_GAMES), first_games)
        self._proof_games = min(space.approach.proof_games, self._most_games)
        self.archive = Archive(space, goals, self._most_games, fresh_games)
        self._idle_wins: dict[Candidate, dict[str, Estimate]] = {}

    def play_more(self, candidates: list[Candidate]) -> None:
        """Gives each its first games, or several times as many as it has had."""
        wanted = [(candidate, self._next_games(candidate)) for candidate in candidates]
        played = self.trials.run(wanted, self.archive.trials)
        for trial in played:
            self._enter(trial)
        if len(played) < len(candidates):
            raise SearchOver
        while self.archive.safe and self._is_untried_for_idling():
            self._try_idling()

    def _enter(self, trial: Trial) -> None:
        if trial.candidate in self._idle_wins:
            share = idle_share(self._idle_wins[trial.candidate], trial.figures)
            trial = trial._replace(figures=trial.figures | {IDLE_SHARE.name: share})
        self.archive.enter(trial)

    def _is_untried_for_idling(self) -> bool:
        """That takes a table for each player, so only the choice is tried for it."""
        return self.goals.guards_idling and self.choice().candidate not in self._idle_wins

    def _try_idling(self) -> None:
        choice = self.choice()
        wins = self.trials.idle_wins(choice)
        if wins is None:
            raise SearchOver
        self._idle_wins[choice.candidate] = wins
        self._enter(choice)
        if self._idling_always_pays():
            raise SearchOver

    def _idling_always_pays(self) -> bool:
        """A long ladder hands the wins round whatever else is changed, so the search need not go on for ever."""
        shares = [self.archive.trials[candidate].figures[IDLE_SHARE.name].value or 0 for candidate in self._idle_wins]
        return len(shares) >= _MOST_IDLE_FAILURES and min(shares) > self.goals.most_idle_share

    def _next_games(self, candidate: Candidate) -> int:
        earlier = self.archive.trials.get(candidate)
        return min(earlier.games * _TIMES_MORE, self._most_games) if earlier else self._first_games

    def prove_choice(self) -> None:
        """Until the choice, which may change on the way, has had all the games that it needs."""
        while self.archive.safe and self.choice().games < self._proof_games:
            self.play_more([self.choice().candidate])
        while self._is_untried_for_idling():  # even the nearest rules should be worth playing by
            self._try_idling()

    def has_all_its_games(self, trial: Trial) -> bool:
        return trial.games >= self._most_games

    def choice(self) -> Trial:
        """The best that safely meets the goals, or else the nearest of those that have had most games."""
        if self._idling_always_pays():
            return min((self.archive.trials[candidate] for candidate in self._idle_wins), key=self.archive.rank)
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


# A stage of the search enters candidates in the contest, until it has no more worth trying. docs/balance.md says what
# each one adds.
Stage = Callable[[Contest], None]
