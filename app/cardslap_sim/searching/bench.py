"""Plays tables for a search, counts the games, and says how far it has got."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

from cardslap_analysis.statistics.estimates import Sample
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.statistics.tally import Tally
from cardslap_analysis.statistics.wins import Wins
from cardslap_sim.config.plan import Plan, Scenario, in_blocks
from cardslap_sim.engine import scheduling
from cardslap_sim.engine.chunks import Pool, prepare
from cardslap_sim.engine.progress import Progress
from cardslap_sim.reporting.summary import outcome_of
from cardslap_sim.searching.journal import Journal
from cardslap_sim.storage.learned import Learned
from cardslap_simulate.tables.setups import Setup

FEWEST_FRESH_GAMES = 20_000  # with fewer, even perfect rules would have too wide an interval to count as fair
_GAMES_OF_A_SHORT_DRAW = 8

Tables = Sequence[tuple[Setup, int]]  # each with its games, which are rounded up to whole blocks


class Bench:
    def __init__(self, plan: Plan, pool: Pool, progress: Progress, learned: Learned, journal: Journal) -> None:
        self.plan = plan
        self.learned = learned
        self.journal = journal
        # A choice looks better than it is on the games that chose it, so the config's seed is kept fresh.
        self.search_seed = plan.seed ^ (1 << 63)
        self.games = 0  # that the search has taken, before a stop too
        self.share_done = 0.0
        self.status = "starting"
        self._pool = pool
        self._progress = progress

    def play(self, tables: Tables, seed: int) -> Iterator[Outcome]:
        plan = dataclasses.replace(self.plan, seed=seed)
        for setup, sample in self._samples(self._job(plan, setup, games) for setup, games in tables):
            scenario = Scenario(name="", variant="", sweep={}, changes={}, baseline=None, setup=setup)
            yield outcome_of(plan, scenario, sample, self.learned)

    def wins(self, tables: Tables, seed: int) -> list[Wins]:
        """From the journal, where it has them."""
        plan = dataclasses.replace(self.plan, seed=seed, skill_probe_ms=None)
        keys = [[setup.saved(), games, seed] for setup, games in tables]
        entries = [self.journal.entry(key) for key in keys]
        unplayed = [table for table, entry in zip(tables, entries, strict=True) if entry is None]
        samples = self._samples(self._job_of_wins(plan, setup, games) for setup, games in unplayed)
        found = []
        for key, entry in zip(keys, entries, strict=True):
            tally = Tally.from_json(entry) if entry else next(samples)[1].tally
            if entry:
                self.games += tally.games
            else:
                self.journal.note(key, tally.to_json())
            found.append(Wins(tally, plan.confidence))
        return found

    def block_of_wins(self, setup: Setup) -> int:
        """A win rate needs no whole draws, and is known far sooner from many short ones."""
        return in_blocks(_GAMES_OF_A_SHORT_DRAW, setup.legs) if self.plan.game.unknowns(setup) else setup.legs

    def _samples(self, jobs: Iterable[scheduling.Job]) -> Iterator[tuple[Setup, Sample]]:
        sample: Sample | None = None
        for job, chunk in scheduling.play(jobs, self._pool):
            sample = chunk.sample if chunk.first == 0 else chunk.sample.after(sample)
            self.games += chunk.games
            self._progress.show(int(100 * self.share_done), 100, f"{self.games:,} games; {self.status}")
            if sample.tally.games == job.stop:
                yield job.key, sample

    def _job(self, plan: Plan, setup: Setup, games: int) -> scheduling.Job:
        block = plan.game.block(setup)
        if games < setup.draws_in_turn * block:  # `unfairness` needs whole draws, however few
            setup = setup._replace(draws_in_turn=1)
        return scheduling.Job(setup, prepare(plan, setup, self.learned), 0, in_blocks(games, block))

    def _job_of_wins(self, plan: Plan, setup: Setup, games: int) -> scheduling.Job:
        work, block = prepare(plan, setup._replace(draws_in_turn=1), self.learned), self.block_of_wins(setup)
        inputs, draws = work.inputs._replace(block=block), dataclasses.replace(work.draws, block=block)
        return scheduling.Job(
            setup, work._replace(inputs=inputs, draws=draws, only_wins=True), 0, in_blocks(games, block)
        )
