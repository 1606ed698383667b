"""Plays candidates within a budget, and keeps a journal from which a stopped search goes on."""

import contextlib
import dataclasses
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from cardslap_analysis.statistics.estimates import Sample
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_sim.balancing.goals import Goals
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.config.plan import Plan, Scenario, in_blocks
from cardslap_sim.engine import scheduling
from cardslap_sim.engine.chunks import Pool, prepare
from cardslap_sim.engine.progress import Progress
from cardslap_sim.reporting.summary import outcome_of
from cardslap_sim.storage.folder import Damaged, Folder
from cardslap_sim.storage.learned import Learned
from cardslap_sim.storage.store import SAVE_SECONDS
from cardslap_simulate.settings.ranges import from_scale
from cardslap_simulate.tables.setups import Series, Setup

_JOURNAL = "state/trials-"
_SEARCH = 2  # raise it whenever a journal's candidates or figures would mean something else
_TRIALS_PER_BUDGET = 10_000  # what a game's `search_cards` buys, if the games cost nothing
_SETTLING_GAMES, _SETTLING_LEGS = 1000, 100


class Trial(NamedTuple):
    candidate: Candidate
    games: int
    figures: dict[str, Estimate]
    given: float  # the largest share of anyone's score that is bonus
    step: int = 0  # of its ladder

    @property
    def is_a_gift(self) -> bool:
        """Whether a ladder gives someone nearly all their score. That is a last resort, however gentle its step."""
        return bool(self.step) and self.given > 0.75

    @property
    def effort(self) -> int:
        """The settings changed. Earned points beat given ones: a bonus of twice what is earned counts as one more.

        No guard limits a ladder's bonus, so there each tenth of a score that is given counts as one.
        """
        return len(self.candidate) + int(10 * self.given if self.step else self.given / max(1 - self.given, 0.05) / 2)


class Bench:
    """Plays setups on a pool, and counts the games."""

    def __init__(self, plan: Plan, pool: Pool, progress: Progress, learned: Learned) -> None:
        self.learned = learned
        self.plan, self._pool, self._progress = plan, pool, progress
        self.done, self.status, self._games = 0.0, "starting", 0

    def play(self, setups: Sequence[tuple[Setup, int]], seed: int) -> Iterator[Outcome]:
        plan = dataclasses.replace(self.plan, seed=seed)
        jobs = (
            scheduling.Job(setup, prepare(plan, setup, self.learned), 0, in_blocks(games, plan.game.block(setup)))
            for setup, games in setups
        )
        sample: Sample | None = None
        for job, chunk in scheduling.play(jobs, self._pool):
            sample = chunk.sample.after(sample if chunk.first else None)
            self._games += chunk.games
            # No time left is given: a search mostly ends long before its budget does.
            self._progress.show(int(100 * self.done), 100, f"{self._games:,} games; {self.status}")
            if sample.tally.games == job.stop:
                yield outcome_of(plan, Scenario("", "", {}, {}, None, job.key), sample, self.learned)


class Trials:
    """The search's games. They have a seed of their own, which leaves the config's fresh for the confirmation."""

    def __init__(self, bench: Bench, space: Space, goals: Goals, most_games: int | None, folder: Folder | None) -> None:
        self._bench, self._space, self._goals, self._folder = bench, space, goals, folder
        self._most_games, self._copies = most_games, bench.plan.plays_per_game
        self._allowance = 1 if space.is_plain else min(max(len(space.base.players) - 2, 1), 3) / 4
        self._seed = bench.plan.seed ^ (1 << 63)
        self.games, self._spent, self.ran_out = 0, 0.0, False
        self._journal = {(trial.candidate, trial.games): trial for trial in _saved(folder)} if folder else {}
        self._unsaved: list[Trial] = []
        self._save_at = time.monotonic() + SAVE_SECONDS

    def _price(self, games: int, cards_per_game: float | None) -> float:
        """As a share of the budget."""
        if self._most_games is not None:
            return games * self._copies / self._most_games
        cards = games * self._copies * (cards_per_game or 0)
        return (cards / self._bench.plan.game.simulation.search_cards + 1 / _TRIALS_PER_BUDGET) / self._allowance

    def _pay(self, games: int, cards_per_game: float | None) -> None:
        self.games += games * self._copies
        self._spent += self._price(games, cards_per_game)
        self._bench.done = min(self._spent, 0.99)

    def run(self, wanted: Sequence[tuple[Candidate, int]], earlier: Mapping[Candidate, Trial]) -> list[Trial]:
        """Plays each candidate for so many games, as far as the budget goes by the `earlier` trials' lengths."""
        affordable, spent = [], self._spent
        for candidate, games in wanted:
            setup: Any = self._space.setup(candidate)
            games, alike = in_blocks(games, self._bench.plan.game.block(setup)), earlier.get(candidate)
            spent += self._price(games, alike.figures["cards"].value if alike else 0)
            if spent <= 1 or not earlier:
                affordable.append((candidate, games))
        setups: list[Any] = [
            (self._space.setup(one), games) for one, games in affordable if (one, games) not in self._journal
        ]
        outcomes, trials = self._bench.play(setups, self._seed), []
        for key in affordable:
            trials.append(trial := self._journal.get(key) or self._note(key[0], next(outcomes)))
            self._pay(trial.games, trial.figures["cards"].value)
            if self._spent > 1:  # its games were longer than expected
                break
        self.ran_out = len(trials) < len(wanted)
        return trials

    def settled(self, setups: Sequence[Setup]) -> list[Floats]:
        """For each table, the handicaps at which all win equally: where a long and gentle ladder comes to rest."""
        if self._spent + len(setups) * self._price(_SETTLING_GAMES, 0) > 1:
            return []
        series = Series(games=_SETTLING_LEGS, step=self._bench.plan.game.simulation.ladder.fine_step)
        tables = [(self.best_guess(setup)._replace(series=series), _SETTLING_GAMES) for setup in setups]
        found = []
        for outcome in self._bench.play(tables, self._seed):
            self._pay(outcome.games, outcome.tally.sum("cards") / outcome.games)
            by_leg = (
                np.reshape(outcome.tally.totals["handicaps_by_leg"], (-1, _SETTLING_LEGS))
                * _SETTLING_LEGS
                / outcome.games
            )
            resting = by_leg[:, _SETTLING_LEGS // 3 :].mean(axis=1)
            found.append(resting - resting.min())
        return found

    def best_guess(self, setup: Setup) -> Setup:
        """With exact players: each unknown at its middle, after whatever was learned."""
        players = list(setup.players)
        for unknown in self._bench.plan.game.unknowns(setup):
            learned = self._bench.learned.offsets.get(unknown.path, np.zeros(1))
            middle = from_scale(unknown.centre + round(float(learned.mean()), 3), unknown.scale)
            players[unknown.seat] = players[unknown.seat].model_copy(update={unknown.setting: round(middle, 6)})
        return setup._replace(players=tuple(players), is_typical=False)

    def _note(self, candidate: Candidate, outcome: Outcome) -> Trial:
        step = outcome.inputs.series.step if outcome.inputs.series else 0
        self._unsaved.append(trial := Trial(candidate, outcome.games, *self._goals.figures(outcome), step))
        if time.monotonic() >= self._save_at:
            self.save()
        return trial

    def save(self) -> None:
        if self._folder and self._unsaved:
            name = self._folder.next_name(_JOURNAL, ".json.gz")
            self._folder.add_json(name, self._unsaved, search=_SEARCH)
            self._folder.commit()
        self._unsaved, self._save_at = [], time.monotonic() + SAVE_SECONDS


def earlier_journal(folder: Folder) -> list[str]:
    """The files that an earlier version's search wrote."""
    return [name for name in folder.names(_JOURNAL) if folder.files[name].get("search") != _SEARCH]


def _saved(folder: Folder) -> Iterator[Trial]:
    for name in folder.names(_JOURNAL):
        with contextlib.suppress(Damaged):  # its trials are simply played again
            for candidate, games, figures, *rest in folder.read_json(name):
                estimates = {metric: Estimate(*estimate) for metric, estimate in figures.items()}
                yield Trial(tuple(map(tuple, candidate)), games, estimates, *rest)
