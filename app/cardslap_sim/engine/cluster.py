"""Plays chunks on Dask workers, which need the same cardslap-sim installed and no shared disk."""

import functools
import inspect
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import cardslap_analysis
import cardslap_simulate
from cardslap_analysis.tally import MAX_CHUNK
from cardslap_sim.config.plan import digest
from cardslap_sim.engine import chunks
from cardslap_sim.engine.chunks import Chunk, Work
from cardslap_sim.engine.progress import LOG, Progress
from cardslap_sim.errors import ClusterError, InputError
from cardslap_sim.version import __version__

_CONNECT_SECONDS = 10
_POLL_SECONDS = 1.0


@functools.cache
def kernel_version() -> str:
    """Covers the tallies too, since workers make those."""
    folders = [Path(inspect.getfile(package)).parent for package in (cardslap_simulate, cardslap_analysis)]
    sources = [file.read_text(encoding="utf-8") for folder in folders for file in folder.rglob("*.py")]
    return f"{__version__}+{digest([*sorted(sources), inspect.getsource(chunks)])[:12]}"


def _remote_task() -> Callable[..., Any]:
    # A nested function travels by value, so it runs even where cardslap-sim is missing, and can say so.
    def play_chunk(packed: bytes, version: str, first: int, games: int, keep_until: int) -> Any:
        import pickle

        try:
            from cardslap_sim.engine import chunks, cluster
        except ImportError:
            return "no working cardslap-sim"
        if cluster.kernel_version() != version:
            return f"another version of the kernels ({cluster.kernel_version()})"
        return chunks.play_long_chunk(pickle.loads(packed), first, games, keep_until, 2 * cluster.Cluster.chunk_seconds)

    return play_chunk


class Cluster:
    chunk_seconds, chunk_games = 1.5, 8 * MAX_CHUNK

    def __init__(self, client: Any, progress: Progress) -> None:
        self._client, self._progress = client, progress
        self._task, self._version = _remote_task(), kernel_version()
        self._threads, self._counted_at = -1, -float("inf")

    @property
    def workers(self) -> int:
        self._count_workers()
        return max(self._threads, 1)

    def _count_workers(self) -> None:
        if time.monotonic() - self._counted_at > _POLL_SECONDS:
            before, self._threads = self._threads, sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
            if before and not self._threads:
                LOG.info("The scheduler has no workers. Waiting for one: start it with `dask worker ADDRESS`.")

    def share(self, work: Work) -> Any:
        # A task, not scattered data: the scheduler can make it again when a worker dies.
        return self._client.submit(bytes, pickle.dumps(work), pure=False)

    def submit(self, shared: Any, first: int, games: int, keep_until: int) -> Any:
        return self._client.submit(self._task, shared, self._version, first, games, keep_until, pure=False)

    def result(self, future: Any) -> Chunk:
        while True:
            try:
                chunk = future.result(timeout=_POLL_SECONDS)
            except TimeoutError:
                self._count_workers()
                self._progress.repeat()
                continue
            if isinstance(chunk, str):
                raise ClusterError(f"A worker has {chunk}. Install version {self._version} on every worker.")
            return chunk


@contextmanager
def connect(cluster: Any, progress: Progress) -> Iterator[Cluster]:
    """`cluster` is a scheduler's address, or a Client, which is left open."""
    try:
        import distributed
    except ImportError:
        raise InputError('A cluster needs the extra `cluster`. In a clone: pip install ".[cluster]"') from None
    with ExitStack() as stack:
        client = cluster
        if not isinstance(cluster, distributed.Client):
            if not isinstance(cluster, str) or not cluster.strip():
                raise InputError(f"cluster must be a scheduler's address or a Dask Client, not {cluster!r}")
            try:
                client = distributed.Client(cluster, timeout=_CONNECT_SECONDS, set_as_default=False)
            except ValueError as error:
                raise InputError(f"{cluster} is not a scheduler's address, such as tcp://HOST:8786: {error}") from None
            except OSError:
                raise ClusterError(
                    f"Cannot reach a Dask scheduler at {cluster}. Is `dask scheduler` running?"
                ) from None
            stack.callback(client.close)
        try:
            yield Cluster(client, progress)
        except distributed.KilledWorker:
            raise ClusterError("Several workers in a row died on one chunk. The same command goes on.") from None
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError | distributed.comm.CommClosedError):
                raise
            raise ClusterError("The Dask scheduler was lost. The same command goes on once it is back.") from None
