"""Splits jobs into chunks, keeps a pool busy with a bounded number of them, and yields them in order."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardslap_sim.config.plan import in_blocks
from cardslap_sim.engine.chunks import Chunk, Pool, Work

FIRST_CHECK = 10_000
_FIRST_CHUNK = 2048


@dataclass
class Job:
    """Games `first` to `stop` of a scenario. Whoever takes its chunks may bring `stop` forward."""

    key: Any
    work: Work
    first: int
    stop: int
    keep_until: int = 0
    has_checks: bool = False  # whether a chunk must end at 10,000, 20,000, 40,000, ... games
    shared: Any = None
    games_per_second: float | None = None


class _Span(NamedTuple):
    job: Job
    first: int
    stop: int
    future: Any = None


def next_check(games: int, block: int) -> int:
    """After so many games, in whole blocks."""
    return in_blocks(FIRST_CHECK << (games // block * block // FIRST_CHECK).bit_length(), block)


def play(jobs: Iterable[Job], pool: Pool) -> Iterator[tuple[Job, Chunk]]:
    """Jobs are taken one at a time, so only those in flight are packed."""
    later = (_Span(job, job.first, job.stop) for job in jobs)
    queue: deque[_Span] = deque()  # all games still to come of the jobs begun, in order
    while _fill(queue, later, pool):
        job, first, stop, future = queue.popleft()
        chunk = pool.result(future)
        job.games_per_second = chunk.games / max(chunk.seconds, 1e-6)
        if first + chunk.games < stop:  # the kernel stopped early
            queue.appendleft(_Span(job, first + chunk.games, stop))
        yield job, chunk


def _fill(queue: deque[_Span], later: Iterator[_Span], pool: Pool) -> bool:
    """Puts the front of the queue in flight. Returns whether anything is left to play."""
    front: list[_Span] = []
    room = pool.in_flight
    while len(front) < room and (span := queue.popleft() if queue else next(later, None)):
        if span.first >= span.job.stop:
            continue
        front.append(span if span.future else _launch(span, pool))
        if front[-1].stop < span.stop:
            queue.appendleft(_Span(span.job, front[-1].stop, span.stop))
    queue.extendleft(reversed(front))
    return bool(front)


def _launch(span: _Span, pool: Pool) -> _Span:
    """Submits the start of a span, and returns that part."""
    job, first, stop, _ = span
    games = _FIRST_CHUNK
    if job.games_per_second is not None:
        full = int(job.games_per_second * pool.chunk_seconds)
        # Chunks shrink towards a job's end, so that all workers finish together.
        games = min(full, max((job.stop - first) // (2 * pool.workers - 1), full // 8))
    block = job.work.inputs.block
    end = min(
        first + max(min(games, pool.chunk_games) // block, 1) * block,
        stop,
        next_check(first, block) if job.has_checks else stop,
    )
    if job.shared is None:
        job.shared = pool.share(job.work)
    return _Span(job, first, end, pool.submit(job.shared, first, end - first, job.keep_until))
