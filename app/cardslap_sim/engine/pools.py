"""Where chunks are played: on this machine's threads, or on a Dask cluster."""

import os
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from numbers import Integral
from typing import Any

from cardslap_analysis.statistics.tally import MAX_CHUNK
from cardslap_sim.engine.chunks import Chunk, Pool, Work, play_chunk
from cardslap_sim.engine.progress import Progress
from cardslap_sim.errors import InputError

MAX_THREADS = 1024

_POLL_SECONDS = 0.25


class Threads:
    """A `Pool` on this machine. The kernels release the GIL, so threads use every core."""

    chunk_seconds = 0.1
    chunk_games = MAX_CHUNK

    def __init__(self, executor: ThreadPoolExecutor, workers: int, progress: Progress) -> None:
        self._executor = executor
        self._progress = progress
        self.workers = workers
        self.in_flight = 2 * workers + 2  # enough that no worker waits while a chunk is stored
        self._is_closed = False
        self._games_in_long_blocks = 0

    def share(self, work: Work) -> Work:
        return work._replace(on_pause=self._on_pause)

    def _on_pause(self, games: int) -> None:
        """On a worker's thread, part of the way through a block that takes long."""
        if self._is_closed:
            raise CancelledError
        self._games_in_long_blocks += games

    def close(self) -> None:
        self._is_closed = True
        self._executor.shutdown(wait=False, cancel_futures=True)

    def submit(self, shared: Work, first: int, games: int, keep_until: int) -> Future[Chunk]:
        return self._executor.submit(play_chunk, shared, first, games, keep_until)

    def result(self, future: Future[Chunk]) -> Chunk:
        while True:
            try:
                return future.result(timeout=_POLL_SECONDS)  # on Windows, Ctrl-C cannot break a wait with no timeout
            except TimeoutError:
                self._progress.repeat(self._games_in_long_blocks)


@contextmanager
def open_pool(threads: int | None, cluster: Any, progress: Progress) -> Iterator[Pool]:
    if threads is not None and not (isinstance(threads, Integral) and 1 <= threads <= MAX_THREADS):
        raise InputError(f"threads must be a whole number from 1 to {MAX_THREADS:,}, not {threads!r}")
    if cluster is not None:
        from cardslap_sim.engine.cluster import connect

        with connect(cluster, progress) as pool:
            yield pool
        return
    workers = int(threads or _cores())
    with closing(Threads(ThreadPoolExecutor(workers), workers, progress)) as threads_pool:
        yield threads_pool


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # a container may be allowed fewer cores than its machine has
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
