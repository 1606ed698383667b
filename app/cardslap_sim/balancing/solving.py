"""The search's opening: it pulls the game's levers one at a time, and solves for the tolls or bonuses each time."""

from collections.abc import Sequence
from typing import Any

from cardslap_sim.balancing.race import Race
from cardslap_sim.balancing.space import STEP, Candidate
from cardslap_sim.balancing.trials import Trial
from cardslap_simulate.game import Simulation

Position = tuple[int, ...]  # of each lever. The last is the ladder's step


class Solver:
    def __init__(self, race: Race, simulation: Simulation) -> None:
        self._race, self._space, self._archive = race, race.space, race.archive
        self._steps = [step for step in self._space.values_of(STEP)[:50] if isinstance(step, int)] or [
            self._space.base.step
        ]
        self._levers = [
            *simulation.levers(race.trials.best_guess(self._space.base)),
            [{STEP: step} for step in self._steps],
        ]
        paths = [f"players.{name}.{simulation.ladder.handicap}" for name in self._space.base.names]
        self._handicaps = paths if any(map(self._space.values_of, paths)) else []
        self._solved: dict[Candidate, dict[str, int]] = {}  # by what the levers change, whatever the step

    def run(self) -> None:
        usual = min(range(len(self._steps)), key=lambda at: abs(self._steps[at] - self._space.base.step))
        position = self._descend((*[0] * (len(self._levers) - 1), usual), len(self._levers))
        while self._is_chosen(position) and position[-1]:
            gentler = self._descend((*position[:-1], position[-1] - 1), len(self._levers) - 1)
            if not self._is_chosen(gentler):
                break
            position = gentler
        if self._archive.safe:
            self._simplify(position)

    def _descend(self, position: Position, levers: int) -> Position:
        """Moves the first so many levers, until the goals are met or no move comes nearer."""
        self._best_of([position])
        idle, lever = 0, 0
        while idle < levers and not self._will_do(position):
            moved = self._best_of([position, *self._moves(position, lever)])
            idle, lever, position = idle + 1 if moved == position else 1, (lever + 1) % levers, moved
        return position

    def _simplify(self, position: Position) -> None:
        """Lets go of each lever, and then of each single change, that the goals can do without."""
        for lever, ways in enumerate(self._levers[:-1]):
            position = self._best_of([position, (*position[:lever], ways.index({}), *position[lever + 1 :])])
        for change in self._race.choice().candidate:
            choice = self._race.choice()
            fewer = tuple(one for one in choice.candidate if one != change)
            if self._space.setup(fewer) and self._space.changes((change,))[0].path != STEP:
                self._winner([choice.candidate, fewer])

    def _moves(self, position: Position, lever: int) -> list[Position]:
        ways: Sequence[int] = range(len(self._levers[lever]))
        if lever == len(position) - 1:
            ways = ways[max(position[lever] - 1, 0) : position[lever] + 3]
        return [(*position[:lever], way, *position[lever + 1 :]) for way in ways]

    def _wanted(self, position: Position) -> dict[str, Any]:
        return {
            path: value
            for lever, way in zip(self._levers, position, strict=False)
            for path, value in lever[way].items()
        }

    def _candidate(self, position: Position) -> Candidate:
        return self._space.nearest(
            self._wanted(position) | self._solved.get(self._space.nearest(self._wanted(position[:-1])), {})
        )

    def _is_chosen(self, position: Position) -> bool:
        return bool(self._archive.safe) and self._candidate(position) == self._race.choice().candidate

    def _will_do(self, position: Position) -> bool:
        trial = self._archive.safe.get(self._candidate(position))
        return trial is not None and not trial.is_a_gift

    def _best_of(self, positions: list[Position]) -> Position:
        """The first stays unless another is better."""
        pulled = (self._space.nearest(self._wanted(position[:-1])) for position in positions)
        unsolved = {
            one: setup
            for one in pulled
            if self._handicaps and one not in self._solved and (setup := self._space.setup(one))
        }
        for one, handicaps in zip(unsolved, self._race.trials.settled(list(unsolved.values())), strict=False):
            self._solved[one] = dict(zip(self._handicaps, map(round, handicaps), strict=True))
        candidates = {self._candidate(position): position for position in reversed(positions)}
        playable = [candidate for candidate in map(self._candidate, positions) if self._space.setup(candidate)]
        return candidates[self._winner(list(dict.fromkeys(playable)))] if playable else positions[0]

    def _winner(self, candidates: list[Candidate]) -> Candidate:
        """Whoever leads plays more, until it has had as many games as any, and has proved that it meets the goals."""
        race, archive = self._race, self._archive
        race.promote([candidate for candidate in candidates if candidate not in archive.trials])
        while True:
            trials = [archive.trials[candidate] for candidate in candidates]
            leader = min(trials, key=self._standing)
            is_in_doubt = not archive.miss(leader) and leader.candidate not in archive.safe
            is_untested = archive.miss(leader) and leader.games < max(one.games for one in trials)
            if race.is_spent(leader) or not (is_in_doubt or is_untested):
                return leader.candidate
            race.promote([leader.candidate])

    def _standing(self, trial: Trial) -> tuple[Any, ...]:
        return self._archive.miss(trial), self._archive.preference(trial)
