"""The unit of work: some games of one scenario, played and tallied. It runs on a thread or on a cluster's worker."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa

from cardslap_analysis.counting import blocks, course
from cardslap_analysis.counting.rates import meeting
from cardslap_analysis.inputs import Inputs
from cardslap_analysis.statistics.estimates import Sample
from cardslap_analysis.statistics.tally import MAX_CHUNK, Blocks, Tally
from cardslap_analysis.statistics.wins import quantities_of_wins
from cardslap_sim.config.plan import Plan, in_blocks
from cardslap_sim.errors import InputError
from cardslap_sim.games import GAMES, Game
from cardslap_sim.storage.learned import Learned
from cardslap_simulate.game import Arrays, Kernel
from cardslap_simulate.tables.draws import Draws
from cardslap_simulate.tables.lineups import Games
from cardslap_simulate.tables.setups import Setup

FOLLOWED_CHUNK = 2048  # games. Each can have hundreds of positions
_ROOM_FOR_POSITIONS = 1 << 21  # at first. What is not used is never touched


class Work(NamedTuple):
    """A scenario, ready to play. It holds arrays, not settings, so every machine plays the same games."""

    game: str
    inputs: Inputs
    seed: int
    packed: Any
    draws: Draws
    probe_ms: float | None
    rates: Sequence[Any]
    on_pause: Callable[[int], None] | None = None  # see `Games`. It is set only for this machine's threads
    keeps_blocks: bool = False  # each block's own sums, even if the players are exact
    only_wins: bool = False  # as a `Wins` has them
    follow_until: int = 0
    keeps_positions: bool = False  # of the games that are followed and whose rows are kept

    @property
    def layout(self) -> Blocks:
        inputs = self.inputs
        return Blocks(inputs.block, inputs.legs, inputs.draws_in_turn, bool(inputs.unknowns or self.keeps_blocks))


class Chunk(NamedTuple):
    first: int
    sample: Sample
    rows: pa.Table | None  # from `first` on, as far as they are kept
    seconds: float
    positions: pa.Table | None = None  # likewise

    @property
    def games(self) -> int:
        return self.sample.tally.games


def kernel_of(game: Game) -> Kernel[Any, Any]:
    import numba  # which reading stored results should not wait for

    if numba.config.DISABLE_JIT:
        raise InputError("NUMBA_DISABLE_JIT is set, but games can be played only by compiled code. Unset it")
    return game.simulation.kernel()


def draws_of(plan: Plan, setup: Setup, learned: Learned) -> Draws:
    return Draws.of(plan.game.seated(setup), plan.game.simulation.traits, plan.seed, learned.offsets)


def prepare(plan: Plan, setup: Setup, learned: Learned) -> Work:
    return Work(
        game=plan.game.name,
        inputs=plan.game.inputs(setup, plan.comeback),
        seed=plan.seed,
        packed=kernel_of(plan.game).pack(setup),
        draws=draws_of(plan, setup, learned),
        probe_ms=plan.skill_probe_ms,
        rates=plan.rates,
    )


def play_chunk(work: Work, first: int, games: int, keep_until: int) -> Chunk:
    """Plays up to `games` games, in whole blocks: the kernel stops early where they turn out long."""
    started = time.perf_counter()
    arrays = _play_followed(work, first, games) if first < work.follow_until else play_arrays(work, first, games)
    tally = _tally(work, arrays, first)
    probe = _play_probe(work, first, tally.games)
    rows = None
    if first < keep_until:
        rows = rows_of(work, arrays, first)
        if keep_until - first < len(rows):  # a copy, since a slice would hold on to the whole chunk
            rows = rows.take(np.arange(keep_until - first))
    followed = positions = None
    if first < work.follow_until:
        stop = min(first + tally.games, work.follow_until)
        followed = course.course(arrays, work.inputs, work.layout, first, stop - first)
        if work.keeps_positions and first < keep_until:
            positions = course.positions(arrays, work.inputs, first, min(stop, keep_until) - first)
    return Chunk(first, Sample(tally, probe, followed), rows, time.perf_counter() - started, positions)


def _play_followed(work: Work, first: int, games: int) -> Arrays:
    """Games with more positions than there is room for are only counted, and then played again."""
    arrays = play_arrays(work, first, games, room=_ROOM_FOR_POSITIONS)
    needed = int(arrays["steps"].sum())
    return arrays if needed <= _ROOM_FOR_POSITIONS else play_arrays(work, first, len(arrays["steps"]), room=needed)


def most_at_once(work: Work, first: int) -> int:
    """The games that one chunk can have from here on, in whole blocks. Following is slower, so it ends a chunk."""
    unit = work.inputs.unit_at(first)
    if first >= work.follow_until:
        return MAX_CHUNK - MAX_CHUNK % unit
    return in_blocks(min(FOLLOWED_CHUNK, work.follow_until - first), unit)


def _play_probe(work: Work, first: int, games: int) -> Tally | None:
    """For `skill_probe_ms`: the same games again, with the first player that much quicker."""
    if not work.probe_ms:
        return None
    probe = None
    played = 0
    while played < games:  # the kernel may stop early
        arrays = play_arrays(work, first + played, games - played, work.probe_ms)
        more = _tally(work, arrays, first + played)
        probe = probe + more if probe else more
        played = probe.games
    return probe


def play_arrays(work: Work, first: int, games: int, head_start_ms: float = 0, room: int = 0) -> Arrays:
    """The head start is the first player's. With `room` for positions, the games are followed."""
    lineups = work.draws.lineups(first, games)
    lineups.traits["shift_ms"][:, 0] -= head_start_ms
    wanted = Games(work.seed, first, games, room=room)
    if work.on_pause:
        wanted = wanted._replace(on_pause=work.on_pause)
    return kernel_of(GAMES[work.game]).play(work.packed, lineups, wanted)


def rows_of(work: Work, arrays: Arrays, first: int) -> pa.Table:
    recorded = GAMES[work.game].analysis.counting().columns(arrays, work.inputs)
    return pa.table(recorded | blocks.columns(arrays, work.inputs, first))


def _tally(work: Work, arrays: Arrays, first: int) -> Tally:
    inputs = work.inputs
    if work.only_wins:
        quantities = quantities_of_wins(arrays, len(inputs.players))
        return Tally.of(quantities, first, len(arrays["cards"]), Blocks(inputs.block, inputs.legs))
    quantities = GAMES[work.game].analysis.counting().quantities(arrays, inputs)
    blocks.add_quantities(quantities, arrays, inputs)
    if work.rates:
        quantities.per_game.update(meeting(work.rates, rows_of(work, arrays, first)))
    return Tally.of(quantities, first, len(arrays["cards"]), work.layout)


def play_long_chunk(work: Work, first: int, games: int, keep_until: int, most_seconds: float) -> Chunk:
    """Several chunks as one, for a cluster, where each costs the client some milliseconds."""
    sample = None
    rows, positions = [], []
    seconds = 0.0
    played = 0
    while sample is None or (played < games and seconds < most_seconds):
        chunk = play_chunk(work, first + played, min(games - played, most_at_once(work, first + played)), keep_until)
        sample = chunk.sample.after(sample)
        seconds += chunk.seconds
        played += chunk.games
        rows.append(chunk.rows)
        positions.append(chunk.positions)
    return Chunk(first, sample, _joined(rows), seconds, _joined(positions))


def _joined(tables: Sequence[pa.Table | None]) -> pa.Table | None:
    present = [table for table in tables if table is not None]
    return pa.concat_tables(present) if present else None


class Pool(Protocol):
    """Where chunks are played."""

    chunk_seconds: float  # how long a chunk should take
    chunk_games: int  # the most games in one chunk

    @property
    def workers(self) -> int: ...

    @property
    def in_flight(self) -> int:
        """How many chunks to have submitted at a time."""

    def share(self, work: Work) -> Any:
        """Sends a scenario to the workers, and returns a handle for `submit`. They keep it while the handle lives."""

    def submit(self, shared: Any, first: int, games: int, keep_until: int) -> Any: ...

    def result(self, future: Any) -> Chunk: ...
