"""The unit of work: some games of one scenario, played and tallied. It runs on a thread or on a cluster's worker."""

import time
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from cardslap_sim.analysis.estimates import Sample
from cardslap_sim.analysis.scene import Scene
from cardslap_sim.analysis.tally import MAX_CHUNK, Tally
from cardslap_sim.config.plan import Plan
from cardslap_sim.games import Game
from cardslap_sim.simulate.setups import Setup


class Work(NamedTuple):
    """A scenario, ready to play. It holds tables, not settings, so every machine plays the same games."""

    game: Game
    scene: Scene
    seed: int
    tables: Any
    probe_tables: Any


class Chunk(NamedTuple):
    first: int
    sample: Sample
    rows: pa.Table | None  # from `first` on, as far as they are kept
    seconds: float

    @property
    def games(self) -> int:
        return self.sample.tally.games


def prepare(plan: Plan, setup: Setup) -> Work:
    game, probe_ms = plan.game, plan.skill_probe_ms
    probe_tables = game.tables.build(setup.shifted(0, -probe_ms)) if probe_ms else None
    return Work(game, game.scene(setup, plan.comeback), plan.seed, game.tables.build(setup), probe_tables)


def play_chunk(work: Work, first: int, games: int, keep_until: int) -> Chunk:
    """Plays up to `games` games: the kernel stops early where they turn out long."""
    started = time.perf_counter()
    arrays = work.game.tables.play(work.tables, work.seed, first, games)
    tally, probe = _tally(work, arrays, first), None
    while work.probe_tables is not None and (done := probe.games if probe else 0) < tally.games:
        probed = work.game.tables.play(work.probe_tables, work.seed, first + done, tally.games - done)
        more = _tally(work, probed, first + done)
        probe = probe + more if probe else more
    rows = None
    if first < keep_until:
        rows = pa.table(work.game.measures.columns(arrays, work.scene))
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


def _tally(work: Work, arrays: dict[str, Any], first: int) -> Tally:
    return Tally.of(work.game.measures.measure(arrays, work.scene), first, len(arrays["cards"]))
