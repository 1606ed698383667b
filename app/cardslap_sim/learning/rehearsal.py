"""Has many tables play the noted games."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from cardslap_analysis.inputs import MICROSECONDS_PER_MINUTE
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.tally import Tally
from cardslap_sim.config.plan import Plan
from cardslap_sim.engine import scheduling
from cardslap_sim.engine.chunks import Pool, kernel_of, prepare
from cardslap_sim.learning.pooling import Group, Sums
from cardslap_sim.storage.learned import Learned


class Rehearsal:
    def __init__(self, plan: Plan, pool: Pool, rng: np.random.Generator, on_games: Callable[[int], None]) -> None:
        self._plan = dataclasses.replace(plan, skill_probe_ms=None, rates=())
        self._pool = pool
        self._rng = rng
        self._on_games = on_games

    def play(self, groups: Sequence[Group], offsets: Mapping[str, Floats], tables: int) -> list[Sums]:
        """For each group, what its games add up to at each table. Table i has item i of the `offsets`."""
        sums: dict[int, Sums] = {}
        sample = None
        for job, chunk in scheduling.play(self._jobs(groups, Learned(dict(offsets)), tables), self._pool):
            sample = chunk.sample.after(sample if chunk.first else None)
            self._on_games(chunk.games)
            if sample.tally.games == job.stop:
                of_part = self._sums(sample.tally, len(groups[job.key].kind.names))
                sums[job.key] = sums[job.key].plus(of_part) if job.key in sums else of_part
        return [sums[index] for index in range(len(groups))]

    def _jobs(self, groups: Sequence[Group], drawn: Learned, tables: int) -> Iterator[scheduling.Job]:
        """One for each part, in which each table plays one block of as many games as the part has."""
        kernel_of(self._plan.game).expect(part.setup for group in groups for part in group.parts)
        for index, group in enumerate(groups):
            for part in group.parts:
                work = prepare(self._plan, part.setup._replace(draws_in_turn=1), drawn)
                work = work._replace(
                    seed=int(self._rng.integers(2**63)),
                    inputs=work.inputs._replace(block=part.games),
                    draws=dataclasses.replace(work.draws, block=part.games),
                    keeps_blocks=True,
                )
                yield scheduling.Job(index, work, first=0, stop=tables * part.games)

    def _sums(self, tally: Tally, players: int) -> Sums:
        def columns(*quantities: str) -> Floats:
            return np.array([tally.halves[name].sum(axis=1) for name in quantities], float).T

        wins = columns(*(f"win_rate.{seat}" for seat in range(players)))
        totals = columns(*(f"{self._plan.game.analysis.noted_quantity}.{seat}" for seat in range(players)))
        not_won = tally.block - wins.sum(axis=1, keepdims=True)
        return Sums(np.hstack([wins, not_won]), totals, columns("clock") / MICROSECONDS_PER_MINUTE)
