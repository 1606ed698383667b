"""Plays chunks on Dask workers, which need the same Python and cardslap-sim installed, and no shared disk."""

import functools
import inspect
import math
import pickle
import platform
import statistics
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import cardslap_analysis
import cardslap_simulate
from cardslap_analysis.statistics.tally import MAX_CHUNK
from cardslap_sim.config.plan import digest
from cardslap_sim.engine import chunks
from cardslap_sim.engine.chunks import Chunk, Work
from cardslap_sim.engine.progress import LOG, Progress
from cardslap_sim.errors import ClusterError, InputError
from cardslap_sim.version import __version__

_CONNECT_SECONDS = 10
_POLL_SECONDS = 1.0
_BACKLOG_SECONDS = 10  # for each thread. An adaptive cluster grows while it sees over 5
_SHORT_SECONDS = 0.2  # with shorter chunks, the client could not feed many more workers


@functools.cache
def kernel_version() -> str:
    """Covers the tallies too, since workers make those."""
    folders = [Path(inspect.getfile(package)).parent for package in (cardslap_simulate, cardslap_analysis)]
    sources = [file.read_text(encoding="utf-8") for folder in folders for file in folder.rglob("[!.]*.py")]
    return f"{__version__}+{digest([*sorted(sources), inspect.getsource(chunks)])[:12]}"


def _on_worker(
    packed: bytes, python: str, version: str, first: int, games: int, keep_until: int, seconds: float
) -> object:
    """A chunk, or why there is none.

    It travels as source, so that it can speak on any worker. A function's name would need cardslap-sim there, and
    its bytecode would crash another Python.
    """
    import pickle
    import platform

    import distributed

    worker = f"The worker {distributed.get_worker().name}"
    if not platform.python_version().startswith(f"{python}."):
        return f"{worker} has Python {platform.python_version()}. Every worker needs Python {python}."
    remedy = f"Install version {version} on every worker."
    try:
        from cardslap_sim.engine import chunks, cluster

        if cluster.kernel_version() != version:
            return f"{worker} has another version of the kernels ({cluster.kernel_version()}). {remedy}"
        return chunks.play_long_chunk(pickle.loads(packed), first, games, keep_until, seconds)
    except ImportError as error:
        return f"{worker} has no working cardslap-sim ({error}). {remedy}"
    except Exception as error:
        return f"{worker} failed with {error!r}. The same command goes on."


def _in_background(call: Callable[..., Any], *given: Any, **named: Any) -> futures.Future[Any]:
    """Unlike an executor's thread, this one does not keep Python from exiting if the call never returns."""
    outcome: futures.Future[Any] = futures.Future()

    def carry_out() -> None:
        try:
            outcome.set_result(call(*given, **named))
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=carry_out, daemon=True).start()
    return outcome


class Cluster:
    chunk_seconds, chunk_games = 1.5, 8 * MAX_CHUNK

    def __init__(self, client: Any, progress: Progress) -> None:
        self._client, self._progress = client, progress
        self._source = inspect.getsource(_on_worker)
        self._needs = ".".join(platform.python_version_tuple()[:2]), kernel_version()
        self._threads, self._counted_at = -1, -math.inf
        self._seconds = deque([0.0] * 5, maxlen=5)  # of the latest chunks

    @property
    def workers(self) -> int:
        self._count_workers()
        return max(self._threads, 1)

    @property
    def in_flight(self) -> int:
        seconds = statistics.median(self._seconds)  # not the mean: a worker's first chunk waits for the compiler
        each = math.ceil(_BACKLOG_SECONDS / seconds) if seconds > _SHORT_SECONDS else 0
        return max(each, 2) * self.workers + 2

    def _count_workers(self) -> None:
        if time.monotonic() - self._counted_at > _POLL_SECONDS:
            before, self._threads = self._threads, sum(self._ask(self._client.nthreads).values())
            self._counted_at = time.monotonic()
            if before and not self._threads:
                LOG.info("The scheduler has no workers. Waiting for one: start it with `dask worker ADDRESS`.")

    def share(self, work: Work) -> Any:
        # A task, not scattered data: the scheduler can make it again when a worker dies.
        return self._ask(self._client.submit, bytes, pickle.dumps(work), pure=False)

    def submit(self, shared: Any, first: int, games: int, keep_until: int) -> Any:
        given = [shared, *self._needs, first, games, keep_until, 2 * self.chunk_seconds]
        call, names = "exec(source, globals()) or _on_worker(*given)", {"source": self._source, "given": given}
        return self._ask(self._client.submit, eval, call, names, key=f"play_chunk-{uuid.uuid4()}")

    def result(self, future: Any) -> Chunk:
        fetched = _in_background(future.result)  # a timeout of Dask's own would throw away the download so far
        while not futures.wait([fetched], _POLL_SECONDS).done:
            self._count_workers()
            self._progress.repeat()
        chunk = self._ask(fetched.result)
        if isinstance(chunk, str):
            raise ClusterError(chunk)
        self._seconds.append(chunk.seconds)
        return chunk

    def _ask(self, call: Callable[..., Any], *given: Any, **named: Any) -> Any:
        """Every call to Dask goes through here, so that its failures are told from those of the disk or the caller."""
        import distributed

        try:
            if self._client.status == "running":
                return call(*given, **named)
        except distributed.KilledWorker:
            raise ClusterError("Several workers in a row died on one chunk. The same command goes on.") from None
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, futures.CancelledError | OSError):
                raise ClusterError(f"Dask failed with {error!r}. Is it the same version on every machine?") from error
        raise ClusterError("The Dask scheduler was lost. The same command goes on once it is back.")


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
            connecting = _in_background(distributed.Client, cluster, timeout=_CONNECT_SECONDS, set_as_default=False)
            try:
                client = connecting.result(2 * _CONNECT_SECONDS)  # Dask waits for ever on a server that says nothing
            except ValueError as error:
                raise InputError(f"{cluster} is not a scheduler's address, such as tcp://HOST:8786: {error}") from None
            except Exception:  # another kind of server can answer anything
                raise ClusterError(
                    f"Cannot reach a Dask scheduler at {cluster}. Is `dask scheduler` running, and on that port?"
                ) from None
            stack.callback(client.close)
        yield Cluster(client, progress)
