"""The unit of work: some games of one scenario, played and tallied. It runs on a thread or on a cluster's worker."""

import time
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa

from cardslap_analysis.estimates import Sample
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.tally import MAX_CHUNK, Tally
from cardslap_sim.config.plan import Plan
from cardslap_sim.games import GAMES
from cardslap_simulate.game import Arrays
from cardslap_simulate.setups import Setup


class Work(NamedTuple):
    """A scenario, ready to play. It holds arrays, not settings, so every machine plays the same games."""

    game: str
    inputs: Inputs
    seed: int
    packed: Any
    packed_probe: Any


class Chunk(NamedTuple):
    first: int
    sample: Sample
    rows: pa.Table | None  # from `first` on, as far as they are kept
    seconds: float

    @property
    def games(self) -> int:
        return self.sample.tally.games


def prepare(plan: Plan, setup: Setup) -> Work:
    pack, probe_ms = plan.game.simulation.kernel().pack, plan.skill_probe_ms
    probe = pack(setup.shifted(0, -probe_ms)) if probe_ms else None
    return Work(plan.game.name, plan.game.inputs(setup, plan.comeback), plan.seed, pack(setup), probe)


def play_chunk(work: Work, first: int, games: int, keep_until: int) -> Chunk:
    """Plays up to `games` games: the kernel stops early where they turn out long."""
    started, game = time.perf_counter(), GAMES[work.game]
    play, counting = game.simulation.kernel().play, game.analysis.counting()

    def tallied(arrays: Arrays, first: int) -> Tally:
        return Tally.of(counting.quantities(arrays, work.inputs), first, len(arrays["cards"]))

    arrays = play(work.packed, work.seed, first, games)
    tally, probe = tallied(arrays, first), None
    while work.packed_probe is not None and (done := probe.games if probe else 0) < tally.games:
        more = tallied(play(work.packed_probe, work.seed, first + done, tally.games - done), first + done)
        probe = probe + more if probe else more
    rows = None
    if first < keep_until:
        rows = pa.table(counting.columns(arrays, work.inputs))
        if keep_until - first < len(rows):  # a copy, since a slice would hold on to the whole chunk
            rows = rows.take(np.arange(keep_until - first))
    return Chunk(first, Sample(tally, probe), rows, time.perf_counter() - started)


def play_long_chunk(work: Work, first: int, games: int, keep_until: int, most_seconds: float) -> Chunk:
    """Several chunks as one, for a cluster, where each costs the client some milliseconds."""
    sample, tables, seconds, played = None, [], 0.0, 0
    while sample is None or (played < games and seconds < most_seconds):
        chunk = play_chunk(work, first + played, min(games - played, MAX_CHUNK), keep_until)
        sample, seconds, played = chunk.sample.after(sample), seconds + chunk.seconds, played + chunk.games
        tables += [] if chunk.rows is None else [chunk.rows]
    return Chunk(first, sample, pa.concat_tables(tables) if tables else None, seconds)


class Pool(Protocol):
    """Where chunks are played."""

    chunk_seconds: float  # to aim for
    chunk_games: int  # at most

    @property
    def workers(self) -> int: ...

    @property
    def in_flight(self) -> int:
        """How many chunks to have submitted at a time."""

    def share(self, work: Work) -> Any:
        """Makes a scenario known to the workers, for as long as what this returns is kept."""

    def submit(self, shared: Any, first: int, games: int, keep_until: int) -> Any: ...

    def result(self, future: Any) -> Chunk: ...
