"""Plays candidates within a budget, and keeps a journal from which a stopped search goes on."""

import contextlib
import dataclasses
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardslap_analysis.estimates import Sample, estimate_all
from cardslap_analysis.metrics import Estimate
from cardslap_analysis.outcome import Outcome
from cardslap_sim.balancing.space import Candidate, Space
from cardslap_sim.config.plan import Plan, Scenario, in_blocks
from cardslap_sim.engine import scheduling
from cardslap_sim.engine.chunks import Pool, prepare
from cardslap_sim.engine.progress import Progress
from cardslap_sim.reporting.summary import outcome_of
from cardslap_sim.storage.folder import Damaged, Folder
from cardslap_sim.storage.learned import Learned
from cardslap_sim.storage.store import SAVE_SECONDS
from cardslap_simulate.setups import Setup

_JOURNAL = "state/trials-"
_MOST_TRIALS = 25_000  # in the default budget, if their games cost nothing


class Trial(NamedTuple):
    candidate: Candidate
    games: int
    figures: dict[str, Estimate]
    given: float  # the largest share of anyone's score that is bonus

    @property
    def effort(self) -> int:
        """The settings changed. Earned points beat given ones: a bonus of twice what is earned counts as one more."""
        return len(self.candidate) + int(self.given / max(1 - self.given, 0.05) / 2)


class Bench:
    """Plays setups on a pool, and counts the games."""

    def __init__(self, plan: Plan, pool: Pool, progress: Progress, learned: Learned) -> None:
        self._learned = learned
        self.plan, self._pool, self._progress = plan, pool, progress
        self.done, self.status, self._games = 0.0, "", 0

    def play(self, setups: Sequence[tuple[Setup, int]], seed: int) -> Iterator[Outcome]:
        plan = dataclasses.replace(self.plan, seed=seed)
        jobs = (
            scheduling.Job(setup, prepare(plan, setup, self._learned), 0, in_blocks(games, plan.game.block(setup)))
            for setup, games in setups
        )
        sample: Sample | None = None
        for job, chunk in scheduling.play(jobs, self._pool):
            sample = chunk.sample.after(sample if chunk.first else None)
            self._games += chunk.games
            # No time left is given: a search mostly ends long before its budget does.
            self._progress.show(int(100 * self.done), 100, f"{self._games:,} games{self.status}")
            if sample.tally.games == job.stop:
                yield outcome_of(plan, Scenario("", "", {}, {}, None, job.key), sample, self._learned)


class Trials:
    """The search's games. They have a seed of their own, which leaves the config's fresh for the confirmation."""

    def __init__(
        self, bench: Bench, space: Space, metrics: Sequence[str], most_games: int | None, folder: Folder | None
    ) -> None:
        self._bench, self._space, self._metrics, self._folder = bench, space, metrics, folder
        self._most_games, self._most_cards = most_games, bench.plan.game.simulation.search_cards
        self._copies = bench.plan.plays_per_game
        self.games, self._spent, self.ran_out = 0, 0.0, False
        self._journal = {(trial.candidate, trial.games): trial for trial in _saved(folder)} if folder else {}
        self._unsaved: list[Trial] = []
        self._save_at = time.monotonic() + SAVE_SECONDS

    def _price(self, games: int, alike: Trial | None) -> float:
        """As a share of the budget."""
        if self._most_games is not None:
            return games * self._copies / self._most_games
        cards_per_game = alike.figures["cards"].value or 0 if alike else 0
        return games * self._copies * cards_per_game / self._most_cards + 1 / _MOST_TRIALS

    def run(self, wanted: Sequence[tuple[Candidate, int]], earlier: Mapping[Candidate, Trial]) -> list[Trial]:
        """Plays each candidate for so many games, as far as the budget goes by the `earlier` trials' lengths."""
        affordable, spent = [], self._spent
        for candidate, games in wanted:
            alike = earlier.get(candidate) or earlier.get(())
            spent += self._price(games, alike)
            if spent <= 1 or not earlier:
                affordable.append((candidate, games))
        new = [key for key in affordable if key not in self._journal]
        setups: list[Any] = [(self._space.setup(candidate), games) for candidate, games in new]
        outcomes = self._bench.play(setups, self._bench.plan.seed ^ (1 << 63))
        trials = []
        for key in affordable:
            trials.append(trial := self._journal.get(key) or self._note(key[0], next(outcomes)))
            self.games += trial.games * self._copies
            self._spent += self._price(trial.games, trial)
            if self._spent > 1:  # its games were longer than expected
                break
        self.ran_out = len(trials) < len(wanted)
        self._bench.done = min(self._spent, 0.99)
        return trials

    def _note(self, candidate: Candidate, outcome: Outcome) -> Trial:
        figures = estimate_all((outcome.specs[name] for name in self._metrics), outcome.sample)
        given = max(self._bench.plan.game.analysis.telling().given_shares(outcome).values(), default=0)
        self._unsaved.append(trial := Trial(candidate, outcome.games, figures, given))
        if time.monotonic() >= self._save_at:
            self.save()
        return trial

    def save(self) -> None:
        if self._folder and self._unsaved:
            self._folder.add_json(self._folder.next_name(_JOURNAL, ".json.gz"), self._unsaved)
            self._folder.commit()
        self._unsaved, self._save_at = [], time.monotonic() + SAVE_SECONDS


def _saved(folder: Folder) -> Iterator[Trial]:
    for name in folder.names(_JOURNAL):
        with contextlib.suppress(Damaged):  # its trials are simply played again
            for candidate, games, figures, given in folder.read_json(name):
                estimates = {metric: Estimate(*estimate) for metric, estimate in figures.items()}
                yield Trial(tuple(map(tuple, candidate)), games, estimates, given)
