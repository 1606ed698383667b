"""Plays setups for `balance`, counts the games, and says how far it has got."""

import dataclasses
from collections.abc import Iterator, Sequence

from cardslap_analysis.statistics.estimates import Sample
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_sim.config.plan import Plan, Scenario, in_blocks
from cardslap_sim.engine import scheduling
from cardslap_sim.engine.chunks import Pool, prepare
from cardslap_sim.engine.progress import Progress
from cardslap_sim.reporting.summary import outcome_of
from cardslap_sim.storage.learned import Learned
from cardslap_simulate.tables.setups import Setup

_MANY_DRAWS = 200


class Bench:
    def __init__(self, plan: Plan, pool: Pool, progress: Progress, learned: Learned) -> None:
        self.plan = plan
        self.learned = learned
        self.share_done = 0.0
        self.status = "starting"
        self._pool = pool
        self._progress = progress
        self._games = 0

    def play(self, setups: Sequence[tuple[Setup, int]], seed: int, *, only_wins: bool = False) -> Iterator[Outcome]:
        """Each for so many games, rounded up to whole blocks.

        For `only_wins`, the games are spread over many draws. A few could not rule out the odd family.
        """
        plan = dataclasses.replace(self.plan, seed=seed)
        jobs = (self._job(plan, setup, games, only_wins) for setup, games in setups)
        sample: Sample | None = None
        for job, chunk in scheduling.play(jobs, self._pool):
            sample = chunk.sample if chunk.first == 0 else chunk.sample.after(sample)
            self._games += chunk.games
            self._progress.show(int(100 * self.share_done), 100, f"{self._games:,} games; {self.status}")
            if sample.tally.games == job.stop:
                scenario = Scenario(name="", variant="", sweep={}, changes={}, baseline=None, setup=job.key)
                yield outcome_of(plan, scenario, sample, self.learned)

    def _job(self, plan: Plan, setup: Setup, games: int, only_wins: bool) -> scheduling.Job:
        block = plan.game.block(setup)
        if only_wins and plan.game.unknowns(setup):
            setup = setup._replace(draws_in_turn=_MANY_DRAWS)
        elif games < setup.draws_in_turn * block:  # `unfairness` needs whole draws, however few
            setup = setup._replace(draws_in_turn=1)
        return scheduling.Job(setup, prepare(plan, setup, self.learned), 0, in_blocks(games, block))
