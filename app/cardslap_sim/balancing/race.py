"""Racing: many candidates get a few games, and only those near the top get more."""

from cardslap_sim.balancing.archive import Archive
from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.balancing.trials import Trial, Trials

_MORE = 4  # each rung has this many times the games of the last
_MOST_GAMES = 51_200
_PROOF_OF_DRAWS = 40_000


class OutOfBudget(Exception):
    """Ends the search, with the best so far as its choice."""


class Race:
    def __init__(self, space: Space, goals: Goals, trials: Trials, first_games: int, fresh_games: int) -> None:
        self.space, self.goals, self.trials, self._first_games = space, goals, trials, first_games
        self._most_games = max(min(fresh_games, _MOST_GAMES), first_games)
        self._proof = min(_PROOF_OF_DRAWS, self._most_games) if space.is_uncertain else 0
        self.archive = Archive(space, goals, self._most_games, fresh_games)

    def promote(self, candidates: list[Candidate]) -> None:
        """Takes each to its next rung."""
        known = self.archive.trials
        games = [
            min(known[one].games * _MORE, self._most_games) if one in known else self._first_games for one in candidates
        ]
        played = self.trials.run(list(zip(candidates, games, strict=True)), known)
        for trial in played:
            self.archive.enter(trial)
        if len(played) < len(candidates):
            raise OutOfBudget

    def prove_choice(self) -> None:
        """A few draws can miss the rare family that the rules cannot help, and so look safer than they are."""
        while self.archive.safe and (choice := self.choice()).games < self._proof:
            self.promote([choice.candidate])

    def is_spent(self, trial: Trial) -> bool:
        """Whether it is on the last rung."""
        return trial.games >= self._most_games

    def choice(self) -> Trial:
        """The best that safely meets the goals, or else the nearest of those that have been raced."""
        archive = self.archive
        if archive.safe:
            return min(archive.safe.values(), key=archive.preference)
        return min(
            archive.trials.values(),
            key=lambda one: (one.games < self._proof, one.games < 2 * self._first_games, archive.rank(one)),
        )

    def runners_up(self, most: int) -> list[Trial]:
        """Other kinds that meet the goals, and the nearest at each level of effort."""
        archive, choice, levels = self.archive, self.choice(), self.archive.levels()
        safe = sorted(
            (one for level in levels.values() for one in level if one.candidate in archive.safe), key=archive.preference
        )
        nearest = [trials[0] for level, trials in sorted(levels.items()) if level <= choice.effort or not safe]
        distinct = {trial.candidate: trial for trial in [*safe[: most // 2], *nearest]}
        return [trial for trial in distinct.values() if trial.candidate not in ((), choice.candidate)][:most]
