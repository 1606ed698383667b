"""The checks that take tables of their own, so that only a search's choice is put through them."""

from cardslap_analysis.statistics.metrics import EXPLOIT, Estimate
from cardslap_sim.balancing.exploits import Exploiter
from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.idling import IDLE_SHARE, idle_setups, idle_share, idle_wins
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.balancing.trials import Trial, Trials

_MOST_IDLE_GAMES = 8000
_MOST_IDLE_FAILURES = 8
_MOST_FAILURES = 24


class Finalists:
    def __init__(self, space: Space, goals: Goals, trials: Trials, exploiter: Exploiter) -> None:
        self._space = space
        self._goals = goals
        self._trials = trials
        self._exploiter = exploiter
        self._idle_wins: dict[Candidate, dict[str, Estimate]] = {}
        self._exploits: dict[Candidate, Estimate] = {}
        self.checked: list[Candidate] = []

    def with_figures(self, trial: Trial) -> Trial:
        """Those that its checks have given so far."""
        figures = dict(trial.figures)
        if trial.candidate in self._idle_wins:
            figures[IDLE_SHARE.name] = idle_share(self._idle_wins[trial.candidate], figures)
        if trial.candidate in self._exploits:
            figures[EXPLOIT.name] = self._exploits[trial.candidate]
        return trial._replace(figures=figures)

    def is_unchecked(self, trial: Trial) -> bool:
        has_checks = self._goals.guards_idling or self._goals.bounds_exploit_at(self._trials.setup(trial.candidate))
        return has_checks and trial.candidate not in self.checked

    def check(self, trial: Trial) -> None:
        setup, goals = self._trials.setup(trial.candidate), self._goals
        if goals.guards_idling:
            games = min(trial.games, self._space.approach.side_games, _MOST_IDLE_GAMES)
            tables = [(idle, games) for idle in idle_setups(self._trials.plan.game, setup)]
            self._idle_wins[trial.candidate] = idle_wins(setup, self._trials.wins(tables))
        if goals.bounds_exploit_at(setup) and not self._fails(trial, IDLE_SHARE.name):
            self._trials.show("looking for tricks")
            self._exploits[trial.candidate] = self._exploiter.exploit(setup, trial.cards, goals.most(EXPLOIT.name))
        self.checked.append(trial.candidate)

    def are_hopeless(self, trials: dict[Candidate, Trial]) -> bool:
        """A long ladder hands the wins round, and some games reward a trick, whatever else is changed."""
        checked = [trials[candidate] for candidate in self.checked]
        idling_pays = [self._fails(trial, IDLE_SHARE.name) for trial in checked]
        if len(checked) >= _MOST_IDLE_FAILURES and all(idling_pays):
            return True
        return len(checked) >= _MOST_FAILURES

    def _fails(self, trial: Trial, metric: str) -> bool:
        figure = self.with_figures(trial).figures.get(metric, Estimate(None))
        return (figure.value or 0) > self._goals.most(metric)
