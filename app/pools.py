"""Where chunks are played: on this machine's threads, or on a Dask cluster."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from numbers import Integral
from typing import Any, Protocol

from cardslap_sim.analysis.tally import MAX_CHUNK
from cardslap_sim.chunks import Chunk, Work, play_chunk
from cardslap_sim.errors import InputError
from cardslap_sim.progress import Progress, tell_of_compiling

MAX_THREADS = 1024


class Pool(Protocol):
    chunk_seconds: float  # to aim for
    chunk_games: int  # at most

    @property
    def workers(self) -> int: ...

    def share(self, work: Work) -> Any:
        """Makes a scenario known to the workers, for as long as what this returns is kept."""

    def submit(self, shared: Any, first: int, games: int, keep_until: int) -> Any: ...

    def result(self, future: Any) -> Chunk: ...


class Threads:
    """The kernels release the GIL, so threads use every core."""

    chunk_seconds, chunk_games = 0.1, MAX_CHUNK

    def __init__(self, executor: ThreadPoolExecutor, workers: int, tell: Callable[[str], None]) -> None:
        self._executor, self.workers, self._tell = executor, workers, tell
        self._is_warm = False

    def share(self, work: Work) -> Work:
        if not self._is_warm:
            tell_of_compiling(work.game, self._tell)
        self._is_warm = True
        return work

    def submit(self, shared: Work, first: int, games: int, keep_until: int) -> Future[Chunk]:
        return self._executor.submit(play_chunk, shared, first, games, keep_until)

    def result(self, future: Future[Chunk]) -> Chunk:
        while True:
            try:
                return future.result(timeout=0.25)  # on Windows, Ctrl-C cannot break a wait with no timeout
            except TimeoutError:
                continue


@contextmanager
def open_pool(threads: int | None, cluster: Any, progress: Progress) -> Iterator[Pool]:
    if threads is not None and not (isinstance(threads, Integral) and 1 <= threads <= MAX_THREADS):
        raise InputError(f"threads must be a whole number from 1 to {MAX_THREADS:,}, not {threads!r}")
    if cluster is not None:
        from cardslap_sim.cluster import connect

        with connect(cluster, progress.tell) as pool:
            yield pool
        return
    workers = int(threads or _cores())
    executor = ThreadPoolExecutor(workers)
    try:
        yield Threads(executor, workers, progress.tell)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
