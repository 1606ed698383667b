"""A stage of the search that knows the game: it pulls the game's levers in turn, and solves for the handicaps.

A lever is a few ways to even a table out in one respect, such as how far away the quickest hands wait.
"""

from typing import Any, NamedTuple

from cardslap_sim.balancing.race import Race
from cardslap_sim.balancing.space import STEP, Candidate
from cardslap_sim.balancing.trials import Trial

_MOST_STEPS = 50


class Position(NamedTuple):
    ways: tuple[int, ...]  # which way each lever is pulled
    step: int  # which of the ladder's steps

    def with_way(self, lever: int, way: int) -> "Position":
        return self._replace(ways=(*self.ways[:lever], way, *self.ways[lever + 1 :]))


def solve(race: Race) -> None:
    if not race.space.is_small:
        race.trials.show("solving for the handicaps")
        _Solver(race).run()


class _Solver:
    def __init__(self, race: Race) -> None:
        self._race = race
        self._space = space = race.space
        self._archive = race.archive
        game = race.trials.plan.game
        self._levers = game.simulation.levers(race.trials.best_guess(space.base))
        self._steps = [step for step in space.values_of(STEP)[:_MOST_STEPS] if isinstance(step, int)]
        self._steps = self._steps or [space.base.step]
        paths = [f"players.{name}.{game.ladder_handicap}" for name in space.base.names]
        self._handicap_paths = paths if any(space.values_of(path) for path in paths) else []
        self._handicaps: dict[Candidate, dict[str, int]] = {}  # solved for what the levers change, whatever the step

    def run(self) -> None:
        usual_step = min(range(len(self._steps)), key=lambda at: abs(self._steps[at] - self._space.base.step))
        position = self._improve(Position((0,) * len(self._levers), usual_step), moves_step=True)
        while self._is_chosen(position) and position.step > 0:
            gentler = self._improve(position._replace(step=position.step - 1), moves_step=False)
            if not self._is_chosen(gentler):
                break
            position = gentler
        if self._archive.safe:
            self._simplify(position)

    def _improve(self, position: Position, moves_step: bool) -> Position:
        """Tries each lever in turn, and then the step, until the goals are met or no move comes nearer."""
        self._best_of([position])
        turns = len(self._levers) + 1 if moves_step else len(self._levers)
        turn = turns_at_this_position = 0
        while turns_at_this_position < turns and not self._will_do(position):
            best = self._best_of([position, *self._moves(position, turn)])
            if best != position:
                turns_at_this_position = 0
            position = best
            turns_at_this_position += 1
            turn = (turn + 1) % turns
        return position

    def _moves(self, position: Position, turn: int) -> list[Position]:
        if turn < len(self._levers):
            return [position.with_way(turn, way) for way in range(len(self._levers[turn]))]
        nearby_steps = range(max(position.step - 1, 0), min(position.step + 3, len(self._steps)))
        return [position._replace(step=step) for step in nearby_steps]

    def _simplify(self, position: Position) -> None:
        """Lets go of each lever, and then of each single change, that the goals can do without."""
        for lever, ways in enumerate(self._levers):
            position = self._best_of([position, position.with_way(lever, ways.index({}))])
        for change in self._race.choice().candidate:
            choice = self._race.choice()
            fewer = tuple(other for other in choice.candidate if other != change)
            option, _ = change
            if self._space.setup(fewer) and self._space.options[option].path != STEP:
                self._winner([choice.candidate, fewer])

    def _pulled(self, position: Position) -> dict[str, Any]:
        """What its levers change, by path."""
        values: dict[str, Any] = {}
        for lever, way in zip(self._levers, position.ways, strict=True):
            values |= lever[way]
        return values

    def _candidate(self, position: Position) -> Candidate:
        pulled = self._pulled(position)
        handicaps = self._handicaps.get(self._space.nearest(pulled), {})
        return self._space.nearest(pulled | {STEP: self._steps[position.step]} | handicaps)

    def _is_chosen(self, position: Position) -> bool:
        return bool(self._archive.safe) and self._candidate(position) == self._race.choice().candidate

    def _will_do(self, position: Position) -> bool:
        trial = self._archive.safe.get(self._candidate(position))
        return trial is not None and not trial.is_a_gift

    def _best_of(self, positions: list[Position]) -> Position:
        """The first stays unless another is better."""
        self._solve_handicaps(positions)
        playable: dict[Candidate, Position] = {}
        for position in positions:
            candidate = self._candidate(position)
            if self._space.setup(candidate):
                playable.setdefault(candidate, position)
        return playable[self._winner(list(playable))] if playable else positions[0]

    def _solve_handicaps(self, positions: list[Position]) -> None:
        if not self._handicap_paths:
            return
        unsolved = {}
        for position in positions:
            pulled = self._space.nearest(self._pulled(position))
            setup = None if pulled in self._handicaps else self._space.setup(pulled)
            if setup:
                unsolved[pulled] = setup
        solutions = self._race.trials.fair_handicaps(list(unsolved.values()))  # none, if the budget is spent
        for pulled, handicaps in zip(unsolved, solutions, strict=False):
            self._handicaps[pulled] = dict(zip(self._handicap_paths, map(round, handicaps), strict=True))

    def _winner(self, candidates: list[Candidate]) -> Candidate:
        """Whoever leads plays more, until it has had as many games as any, and has proved that it meets the goals."""
        race, archive = self._race, self._archive
        race.play_more([candidate for candidate in candidates if candidate not in archive.trials])
        while True:
            trials = [archive.trials[candidate] for candidate in candidates]
            leader = min(trials, key=self._standing)
            if archive.miss(leader) == 0:
                is_settled = leader.candidate in archive.safe
            else:
                is_settled = leader.games >= max(trial.games for trial in trials)
            if is_settled or race.has_all_its_games(leader):
                return leader.candidate
            race.play_more([leader.candidate])

    def _standing(self, trial: Trial) -> tuple[Any, ...]:
        return self._archive.miss(trial), self._archive.preference(trial)
