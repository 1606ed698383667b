"""A stage of the search that knows the game: it pulls the game's levers in turn, and solves for the handicaps.

A lever is a few ways to even a table out in one respect, such as how far away the quickest hands wait.
"""

from typing import Any, NamedTuple

from cardslap_sim.balancing.contest import Contest
from cardslap_sim.balancing.space import CATCH_UP, FEWEST_GAMES, GAMES, SEATING, STEP, Candidate
from cardslap_sim.balancing.trials import AtRest, Trial
from cardslap_simulate.game import Brief
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import tokens_move

_MOST_STEPS = 50
# The shares of a night's minutes that its games and their dealing may take on average.
_FILLS = (0.97, 0.87, 0.77, 0.67, 0.57)


class Position(NamedTuple):
    ways: tuple[int, ...]  # which way each lever is pulled
    step: int  # which of the ladder's steps
    fill: float = _FILLS[0]

    def with_way(self, lever: int, way: int) -> "Position":
        return self._replace(ways=(*self.ways[:lever], way, *self.ways[lever + 1 :]))


def solve(contest: Contest) -> None:
    """With tokens if it may, and then with the ladder. It treats equals differently only if all else fails."""
    if contest.space.is_small:
        return
    contest.trials.show("solving for the handicaps")
    if contest.space.minutes:
        _try_their_own_card(contest)
    ways_to_correct = [True, False] if True in contest.space.values_of(CATCH_UP) else [tokens_move(contest.space.base)]
    for treats_equals_alike in (True, False) if contest.trials.likeness.has_equals else (True,):
        for with_tokens in ways_to_correct:
            _Solver(contest, with_tokens, treats_equals_alike).run()
            if contest.archive.safe:
                return


def _try_their_own_card(contest: Contest) -> None:
    """The config's own rules and handicaps, with as many games as fit the night."""
    space = contest.space
    own = space.own_handicaps()
    first = space.nearest(own)
    if not space.setup(first):
        return
    contest.play_more([first] if first not in contest.archive.trials else [])
    each = (contest.archive.trials[first].figures["series_minutes"].value or 0) / FEWEST_GAMES
    nights = [space.nearest(own | {GAMES: int(fill * (space.minutes or 0) / max(each, 1e-6))}) for fill in _FILLS]
    untried = [night for night in dict.fromkeys(nights) if night not in contest.archive.trials]
    contest.play_more([night for night in untried if space.setup(night)])
    for night in nights:
        while night in contest.archive.trials and _may_yet_be_safe(contest, contest.archive.trials[night]):
            contest.play_more([night])


def _may_yet_be_safe(contest: Contest, trial: Trial) -> bool:
    is_undecided = contest.archive.miss(trial) == 0 and trial.candidate not in contest.archive.safe
    return is_undecided and not contest.has_all_its_games(trial)


class _Solver:
    def __init__(self, contest: Contest, with_tokens: bool, treats_equals_alike: bool) -> None:
        self._contest = contest
        self._space = space = contest.space
        self._archive = contest.archive
        self._with_tokens = with_tokens
        self._treats_equals_alike = treats_equals_alike
        simulation = contest.trials.plan.game.simulation
        self._ladder = simulation.ladder
        self._levers = simulation.advice.levers(Brief(self._exact(space.base), with_tokens, space.minutes))
        if seatings := space.values_of(SEATING):
            self._levers.append([{}, *({SEATING: seating} for seating in seatings)])
        self._steps = [step for step in space.values_of(STEP)[:_MOST_STEPS] if isinstance(step, int)]
        self._steps = self._steps or [space.base.step]
        handicap = "tokens" if with_tokens else contest.trials.plan.game.ladder_handicap
        paths = [f"players.{name}.{handicap}" for name in space.base.names]
        self._handicap_paths = paths if any(space.values_of(path) for path in paths) else []
        self._at_rest: dict[Candidate, AtRest] = {}  # by what the levers change, whatever the step

    def _exact(self, setup: Setup) -> Setup:
        guess = self._contest.trials.best_guess(setup)
        return self._contest.trials.likeness.with_equals_alike(guess) if self._treats_equals_alike else guess

    def run(self) -> None:
        start = Position((0,) * len(self._levers), self._first_step())
        if self._with_tokens:  # they mostly need no ladder
            start = self._improve(start, moves_step=False)
        position = self._improve(start, moves_step=True)
        while self._is_chosen(position) and position.step > 0:
            gentler = self._improve(position._replace(step=position.step - 1), moves_step=False)
            if not self._is_chosen(gentler):
                break
            position = gentler
        if self._archive.safe:
            self._simplify(position)

    def _first_step(self) -> int:
        usual = 0
        if self._ladder and not self._with_tokens:
            usual = self._space.base.step or self._ladder.default_step
        return min(range(len(self._steps)), key=lambda at: abs(self._steps[at] - usual))

    def _improve(self, position: Position, moves_step: bool) -> Position:
        """Tries each kind of move in turn, until the goals are met or none comes nearer."""
        self._best_of([position])
        turns = len(self._moves(position, moves_step))
        turn = turns_at_this_position = 0
        while turns_at_this_position < turns and not self._will_do(position):
            best = self._best_of([position, *self._moves(position, moves_step)[turn]])
            turns_at_this_position = turns_at_this_position + 1 if best == position else 0
            position = best
            turn = (turn + 1) % turns
        return position

    def _moves(self, position: Position, moves_step: bool) -> list[list[Position]]:
        """By kind: how many games a night has, each lever, and the ladder's step."""
        moves = []
        if self._space.minutes:
            moves.append(self._fills(position))
        for lever, ways in enumerate(self._levers):
            moves.append([position.with_way(lever, way) for way in range(len(ways))])
        if moves_step:
            nearby_steps = range(max(position.step - 1, 0), min(position.step + 3, len(self._steps)))
            moves.append([position._replace(step=step) for step in nearby_steps])
        return moves

    def _fills(self, position: Position) -> list[Position]:
        return [position._replace(fill=fill) for fill in _FILLS]

    def _simplify(self, position: Position) -> None:
        """Lets go of each lever, and then of each single change, that the goals can do without."""
        if self._space.minutes:
            position = self._best_of([position, *self._fills(position)])
        for lever, ways in enumerate(self._levers):
            if {} in ways:
                position = self._best_of([position, position.with_way(lever, ways.index({}))])
        for change in self._contest.choice().candidate:
            option, _ = change
            if self._space.options[option].path == STEP or self._space.is_a_nights_own(option):
                continue
            choice = self._contest.choice()
            fewer = tuple(other for other in choice.candidate if other != change)
            setup = self._space.setup(fewer)
            if setup and self._contest.trials.likeness.oddities(setup) <= choice.oddities:
                self._winner([choice.candidate, fewer])

    def _pulled(self, position: Position) -> dict[str, Any]:
        """What its levers change, by path."""
        values: dict[str, Any] = {CATCH_UP: self._with_tokens} if self._space.values_of(CATCH_UP) else {}
        for lever, way in zip(self._levers, position.ways, strict=True):
            values |= lever[way]
        return values

    def _candidate(self, position: Position) -> Candidate:
        values = self._pulled(position)
        at_rest = self._at_rest.get(self._space.nearest(values))
        if at_rest:
            values |= dict(zip(self._handicap_paths, self._first_handicaps(at_rest), strict=False))
        if at_rest and self._space.minutes:
            values[GAMES] = int(
                position.fill * self._space.minutes / max(at_rest.minutes + self._space.base.break_min, 1e-6)
            )
        return self._space.nearest(values | {STEP: self._steps[position.step]})

    def _first_handicaps(self, at_rest: AtRest) -> list[int]:
        handicaps = at_rest.handicaps.tolist()
        if self._treats_equals_alike:
            is_a_help = self._ladder and not (self._with_tokens or self._ladder.raises_winner)  # as a bonus is
            sign = -1 if is_a_help else 1
            handicaps = [sign * one for one in self._contest.trials.likeness.evened([sign * one for one in handicaps])]
        return [round(handicap - min(handicaps)) for handicap in handicaps]

    def _is_chosen(self, position: Position) -> bool:
        return bool(self._archive.safe) and self._candidate(position) == self._contest.choice().candidate

    def _will_do(self, position: Position) -> bool:
        trial = self._archive.safe.get(self._candidate(position))
        return trial is not None and not trial.is_a_gift

    def _best_of(self, positions: list[Position]) -> Position:
        """The first stays unless another is better."""
        self._bring_to_rest(positions)
        playable: dict[Candidate, Position] = {}
        for position in positions:
            candidate = self._candidate(position)
            if self._space.setup(candidate):
                playable.setdefault(candidate, position)
        return playable[self._winner(list(playable))] if playable else positions[0]

    def _bring_to_rest(self, positions: list[Position]) -> None:
        if not (self._handicap_paths or self._space.minutes):
            return
        unsolved = {}
        for position in positions:
            pulled = self._space.nearest(self._pulled(position))
            setup = None if pulled in self._at_rest else self._space.setup(pulled)
            if setup:
                unsolved[pulled] = self._exact(setup)
        self._at_rest |= zip(unsolved, self._contest.trials.at_rest(list(unsolved.values())), strict=False)

    def _winner(self, candidates: list[Candidate]) -> Candidate:
        """Whoever leads plays more, until it has had as many games as any, and has proved that it meets the goals."""
        contest, archive = self._contest, self._archive
        contest.play_more([candidate for candidate in candidates if candidate not in archive.trials])
        while True:
            trials = [archive.trials[candidate] for candidate in candidates]
            leader = min(trials, key=archive.rank)
            is_behind = archive.miss(leader) and leader.games < max(trial.games for trial in trials)
            if not (_may_yet_be_safe(contest, leader) or (is_behind and not contest.has_all_its_games(leader))):
                return leader.candidate
            contest.play_more([leader.candidate])
