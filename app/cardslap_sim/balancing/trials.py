"""Plays candidates within a budget."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from cardslap_analysis.findings.figures import exactly
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import EXPLOIT, Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.statistics.wins import Wins
from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.idling import IDLE_SHARE, idle_setups, idle_share, idle_wins
from cardslap_sim.balancing.likeness import Likeness
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.config.plan import in_blocks
from cardslap_sim.searching.bench import Bench, Tables
from cardslap_simulate.settings.ranges import from_scale
from cardslap_simulate.tables.setups import Series, Setup
from cardslap_simulate.tables.tokens import tokens_move

SEARCH_SHARE = 0.9  # of the whole job, as progress shows it

_TRIALS_PER_BUDGET = 10_000  # what a game's `Advice.cards` buys, if the games cost nothing
_SETTLING_GAMES, _SETTLING_LEGS = 1000, 100
_EASILY_GAMED = 0.5  # what steers the search away from such a card. If it is chosen even so, it is measured
_GAMES_TO_PRICE = 50
_PLAIN_GAMES = 4  # times those of a new candidate
_MOST_FOR_THE_PLAIN_TABLE = 0.25  # of the budget


class SearchOver(Exception):
    """The budget is spent, or there is no hope. The best so far is the choice."""


class Trial(NamedTuple):
    candidate: Candidate
    games: int
    figures: dict[str, Estimate]
    bonus_share: float  # the largest share of anyone's score that is bonus
    step: int = 0  # of its ladder
    changes: int = 0
    oddities: int = 0  # that a family would object to

    @property
    def cards(self) -> float:
        """In an average game."""
        return self.figures["cards"].value or 0

    @property
    def is_a_gift(self) -> bool:
        """Whether a ladder gives someone nearly all their score. That is a last resort, however gentle its step."""
        return self.step > 0 and self.bonus_share > 0.75

    @property
    def effort(self) -> int:
        """The settings changed, and more for a bonus, since earned points beat given ones."""
        if self.step:  # no guard limits a ladder's bonus, so each tenth of a score counts as a change
            return self.changes + int(10 * self.bonus_share)
        given_per_point_earned = self.bonus_share / max(1 - self.bonus_share, 0.05)
        return self.changes + int(given_per_point_earned / 2)


class AtRest(NamedTuple):
    """Where a long series comes to rest, so that all win equally."""

    handicaps: Floats  # by player, as listed: their tokens if those move, and otherwise what the ladder moves
    minutes: float  # that a game then takes


class Trials:
    """The search's games. They have a seed of their own, which leaves the config's fresh for the confirmation."""

    def __init__(self, bench: Bench, space: Space, goals: Goals, most_games: int | None) -> None:
        self.plan = bench.plan
        self.games = 0
        self.ran_out = False
        self._bench = bench
        self._space = space
        self._goals = goals
        self._most_games = most_games
        self._spent = 0.0  # as a share of the budget
        self._count = 0
        self.likeness = Likeness(
            self.plan.game.simulation, space.own, self.best_guess(space.own), bool(self.plan.played)
        )

    def show(self, status: str) -> None:
        self._bench.status = status

    def _price(self, games: int, cards_per_game: float) -> float:
        """As a share of the budget."""
        games *= self.plan.plays_per_game
        if self._most_games is not None:
            return games / self._most_games
        share_of_cards = games * cards_per_game / self.plan.game.simulation.advice.cards
        return (share_of_cards + 1 / _TRIALS_PER_BUDGET) / self._space.approach.effort

    def _pay(self, games: int, cards_per_game: float) -> None:
        self.games += games * self.plan.plays_per_game
        self._spent += self._price(games, cards_per_game)
        self._count += 1
        # A search mostly ends long before its budget does, so the share done also goes by what is usual.
        by_count = self._count / (self._count + self._space.approach.usual_trials / 2)
        self._bench.share_done = SEARCH_SHARE * min(max(self._spent, by_count), 1)

    def run(self, wanted: Sequence[tuple[Candidate, int]], earlier: Mapping[Candidate, Trial]) -> list[Trial]:
        """Plays each candidate for so many games, as far as the budget goes."""
        affordable = list(self._affordable(wanted, earlier))
        entries = {key: self._bench.journal.entry(key) for key in affordable}
        unplayed = [(self.setup(one), games) for one, games in affordable if entries[one, games] is None]
        outcomes = self._bench.play(unplayed, self._bench.search_seed)
        trials = []
        for candidate, games in affordable:
            entry = entries[candidate, games]
            trial = _from_the_journal(candidate, entry) if entry else self._note(candidate, next(outcomes))
            trials.append(trial)
            self._pay(trial.games, trial.cards)
            if self._spent > 1:  # its games were longer than expected
                break
        self.ran_out = len(trials) < len(wanted)
        return trials

    def _affordable(
        self, wanted: Sequence[tuple[Candidate, int]], earlier: Mapping[Candidate, Trial]
    ) -> Iterator[tuple[Candidate, int]]:
        """In whole blocks, and judging the length of their games by `earlier` trials."""
        spent = self._spent
        for candidate, asked in wanted:
            games = in_blocks(asked, self.plan.game.block(self.setup(candidate)))
            spent += self._price(games, earlier[candidate].cards if candidate in earlier else 0)
            if spent <= 1 or not earlier:  # there must be one trial to choose
                yield candidate, games

    def setup(self, candidate: Candidate) -> Setup:
        setup = self._space.setup(candidate)
        assert setup is not None
        return setup

    def at_rest(self, setups: Sequence[Setup]) -> list[AtRest]:
        """For each table of exact players. It is empty if the budget is spent."""
        if self._spent + len(setups) * self._price(_SETTLING_GAMES, 0) > 1:
            return []
        ladder = self.plan.game.simulation.ladder
        tables = []
        for setup in setups:
            step = ladder.fine_step if ladder and not tokens_move(setup) else 0
            tables.append((setup._replace(series=Series(games=_SETTLING_LEGS, step=step)), _SETTLING_GAMES))
        found = []
        for setup, outcome in zip(setups, self._play_and_pay(tables), strict=True):
            moving = "tokens_by_leg" if tokens_move(setup) else "handicaps_by_leg"
            totals = outcome.tally.totals.get(moving, [0] * _SETTLING_LEGS * len(setup.players))
            by_leg = np.reshape(totals, (-1, _SETTLING_LEGS)) * _SETTLING_LEGS / outcome.games
            as_listed = [setup.names.index(name) for name in self._space.base.names]
            handicaps = by_leg[as_listed, _SETTLING_LEGS // 3 :].mean(axis=1)
            found.append(AtRest(handicaps - handicaps.min(), outcome.value("minutes")))
        return found

    def without_handicaps(self) -> dict[str, Estimate]:
        """The figures of the table's own rules, in single games. It is empty if the budget is too small."""
        plain, game = self._space.plain, self.plan.game
        games = self._space.approach.first_games
        idlers = [(idle, games) for idle in idle_setups(game, plain)] if self._goals.guards_idling else []
        all_games = games * (_PLAIN_GAMES + len(idlers))
        if self._price(all_games, 0) > _MOST_FOR_THE_PLAIN_TABLE:
            return {}
        (sample,) = self._play_and_pay([(plain, _GAMES_TO_PRICE)])  # with no clock, its games may hardly ever end
        if self._price(all_games, sample.value("cards")) > _MOST_FOR_THE_PLAIN_TABLE:
            return {}
        (outcome,) = self._play_and_pay([(plain, _PLAIN_GAMES * games)])
        idle = self.wins(idlers)
        figures = self._goals.figures(outcome)
        # Of someone who seldom wins anyway, the share that they keep is all noise.
        least_wins = 1 / (2 * len(plain.players))
        wins = {
            name: one for name, one in idle_wins(plain, idle).items() if outcome.value(f"win_rate.{name}") >= least_wins
        }
        return figures | {IDLE_SHARE.name: idle_share(wins, figures)}

    def wins(self, tables: Tables, seed: int | None = None) -> list[Wins]:
        """For the checks of finalists. Those are few, so only a config's own `budget` has to pay for them."""
        games = sum(in_blocks(games, self._bench.block_of_wins(setup)) for setup, games in tables)
        if self._most_games is not None:
            if self._spent + games / self._most_games > 1:
                self.ran_out = True
                raise SearchOver
            self._spent += games / self._most_games
        self.games += games
        return self._bench.wins(tables, self._bench.search_seed if seed is None else seed)

    def _play_and_pay(self, tables: Tables) -> list[Outcome]:
        """These games are few, so the journal leaves them out."""
        outcomes = list(self._bench.play(tables, self._bench.search_seed))
        for outcome in outcomes:
            self._pay(outcome.games, outcome.tally.sum("cards") / outcome.games)
        return outcomes

    def best_guess(self, setup: Setup) -> Setup:
        """With exact players: each unknown at its middle, after whatever was learned."""
        guess = setup._replace(typical_sds={}, draws_in_turn=1)
        for unknown in self.plan.game.unknowns(setup):
            learned = self._bench.learned.offsets.get(unknown.path, np.zeros(1))
            middle = from_scale(unknown.centre + round(float(learned.mean()), 3), unknown.scale)
            guess = unknown.fixed_in(guess, round(middle, 6))
        return guess

    def _note(self, candidate: Candidate, outcome: Outcome) -> Trial:
        step = outcome.inputs.series.step if outcome.inputs.series else 0
        setup, figures = self.setup(candidate), self._goals.figures(outcome)
        if self._goals.bounds_exploit_at(setup) and self.plan.game.simulation.advice.is_easily_gamed(setup):
            figures[EXPLOIT.name] = exactly(_EASILY_GAMED)
        trial = Trial(
            candidate,
            outcome.games,
            figures,
            self._goals.bonus_share(outcome),
            step,
            self._space.count_changes(candidate),
            self.likeness.oddities(setup),
        )
        self._bench.journal.note((candidate, trial.games), trial[1:])
        return trial


def _from_the_journal(candidate: Candidate, entry: list[Any]) -> Trial:
    games, figures, *others = entry
    return Trial(candidate, games, {metric: Estimate(*estimate) for metric, estimate in figures.items()}, *others)
