"""Splits jobs into chunks, keeps a pool busy with a bounded number of them, and yields them in order."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardslap_analysis.statistics.tally import MAX_CHUNK
from cardslap_sim.config.plan import in_blocks
from cardslap_sim.engine.chunks import Chunk, Pool, Work, most_at_once

FIRST_CHECK = 10_000
_FIRST_CHUNK = 2048  # games, until a job's speed is known
_MOST_STRETCH = 1.5
_MAX_SHRINKING = 8  # the last chunks are at most this many times smaller than the usual


@dataclass
class Job:
    """Games `first` to `stop` of a scenario. The caller may lower `stop` while it plays."""

    key: Any
    work: Work
    first: int
    stop: int
    keep_until: int = 0
    has_checks: bool = False  # whether a chunk must end at 10,000, 20,000, 40,000, ... games
    games_after: int = 0  # in the jobs that come next
    shared: Any = None  # what `Pool.share` gave for its work
    games_per_second: float | None = None


class _Span(NamedTuple):
    """Some of a job's games. It has a `future` once it has been submitted."""

    job: Job
    first: int
    stop: int
    future: Any = None


def next_check(games: int, block: int) -> int:
    """The first check of precision after this many games: 10,000, 20,000, 40,000, ... rounded up to whole blocks."""
    in_whole_blocks = games - games % block
    check = FIRST_CHECK
    while check <= in_whole_blocks:
        check *= 2
    return in_blocks(check, block)


def play(jobs: Iterable[Job], pool: Pool) -> Iterator[tuple[Job, Chunk]]:
    """Jobs are taken one at a time, so only those in flight are packed."""
    not_begun = (_Span(job, job.first, job.stop) for job in jobs)
    queue: deque[_Span] = deque()  # the remaining games of the jobs that have begun, in order
    while _fill(queue, not_begun, pool):
        job, first, stop, future = queue.popleft()
        chunk = pool.result(future)
        job.games_per_second = chunk.games / max(chunk.seconds, 1e-6)
        if first + chunk.games < stop:  # the kernel stopped early
            queue.appendleft(_Span(job, first + chunk.games, stop))
        yield job, chunk


def _fill(queue: deque[_Span], not_begun: Iterator[_Span], pool: Pool) -> bool:
    """Submits the front of the queue, until the pool has enough to do. Returns whether anything is left to play."""
    submitted: list[_Span] = []
    room = pool.in_flight
    while len(submitted) < room:
        span = queue.popleft() if queue else next(not_begun, None)
        if span is None:
            break
        if span.first >= span.job.stop:  # its job was ended early
            continue
        start = span if span.future else _submit_start(span, pool)
        submitted.append(start)
        if start.stop < span.stop:
            queue.appendleft(_Span(span.job, start.stop, span.stop))
    queue.extendleft(reversed(submitted))
    return bool(submitted)


def _submit_start(span: _Span, pool: Pool) -> _Span:
    """Submits one chunk from the start of a span, and returns that part of it."""
    job, first, stop, _ = span
    end = min(first + _chunk_size(job, first, pool), stop)
    if first < job.work.inputs.games_in_turn:
        end = min(end, job.work.inputs.games_in_turn)
    if job.has_checks:
        end = min(end, next_check(first, job.work.inputs.block))
    if job.shared is None:
        job.shared = pool.share(job.work)
    return _Span(job, first, end, pool.submit(job.shared, first, end - first, job.keep_until))


def _chunk_size(job: Job, first: int, pool: Pool) -> int:
    """In games, which make one or more whole blocks."""
    games = _FIRST_CHUNK
    if job.games_per_second is not None:
        usual = int(job.games_per_second * pool.chunk_seconds)
        # Chunks shrink towards the last job's end, so that all workers finish together.
        share_of_the_rest = (job.stop - first + job.games_after) // (2 * pool.workers - 1)
        games = min(usual, max(share_of_the_rest, usual // _MAX_SHRINKING))
    if job.stop - first < _MOST_STRETCH * games:  # a sliver left over would be too small for lanes
        games = job.stop - first
    if first < job.work.follow_until:
        # A cluster plays several chunks as one, unless all their positions would have to be sent back.
        sends_positions = job.work.keeps_positions and first < job.keep_until
        as_one = 1 if sends_positions else max(pool.chunk_games // MAX_CHUNK, 1)
        games = min(games, as_one * most_at_once(job.work, first))
    block = job.work.inputs.unit_at(first)
    blocks = min(games, pool.chunk_games) // block
    return max(blocks, 1) * block
