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
from contextlib import closing, contextmanager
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
_TIMED_CHUNKS = 5  # how many of the latest chunks give the usual time of one


@functools.cache
def kernel_version() -> str:
    """A digest of all the code that a worker runs: the kernels, and the counting of their games."""
    folders = [Path(inspect.getfile(package)).parent for package in (cardslap_simulate, cardslap_analysis)]
    sources = [file.read_text(encoding="utf-8") for folder in folders for file in folder.rglob("[!.]*.py")]
    return f"{__version__}+{digest([*sorted(sources), inspect.getsource(chunks)])[:12]}"


def _on_worker(
    packed: bytes, python: str, version: str, first: int, games: int, keep_until: int, seconds: float
) -> object:
    """Returns a chunk, or a message that says why this worker cannot play it.

    This function is sent as source code, so that it runs even on a worker that is set up wrongly. Sent by name it
    would need cardslap-sim there, and sent as bytecode it would crash another version of Python.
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
    """A `Pool` of Dask workers."""

    chunk_seconds = 1.5
    chunk_games = 8 * MAX_CHUNK

    def __init__(self, client: Any, progress: Progress) -> None:
        self._client = client
        self._progress = progress
        self._source = inspect.getsource(_on_worker)
        major, minor, _ = platform.python_version_tuple()
        self._python = f"{major}.{minor}"
        self._kernel_version = kernel_version()
        self._threads: int | None = None  # of all workers together, once they have been counted
        self._counted_at = -math.inf
        self._seconds = deque([0.0] * _TIMED_CHUNKS, maxlen=_TIMED_CHUNKS)

    @property
    def workers(self) -> int:
        self._count_workers()
        return self._threads or 1

    @property
    def in_flight(self) -> int:
        seconds = statistics.median(self._seconds)  # not the mean: a worker's first chunk waits for the compiler
        chunks_per_thread = 2
        if seconds > _SHORT_SECONDS:
            chunks_per_thread = max(chunks_per_thread, math.ceil(_BACKLOG_SECONDS / seconds))
        return chunks_per_thread * self.workers + 2

    def _count_workers(self) -> None:
        if time.monotonic() - self._counted_at > _POLL_SECONDS:
            before = self._threads
            self._threads = sum(self._ask(self._client.nthreads).values())
            self._counted_at = time.monotonic()
            if self._threads == 0 and before != 0:
                LOG.info("The scheduler has no workers. Waiting for one: start it with `dask worker ADDRESS`.")

    def share(self, work: Work) -> Any:
        # A task, not scattered data: the scheduler can make it again when a worker dies.
        return self._ask(self._client.submit, bytes, pickle.dumps(work), pure=False)

    def submit(self, shared: Any, first: int, games: int, keep_until: int) -> Any:
        most_seconds = 2 * self.chunk_seconds
        given = [shared, self._python, self._kernel_version, first, games, keep_until, most_seconds]
        # One expression that defines `_on_worker` from its source and then calls it. `exec` returns None.
        call = "exec(source, globals()) or _on_worker(*given)"
        names = {"source": self._source, "given": given}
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
    if isinstance(cluster, distributed.Client):
        yield Cluster(cluster, progress)
        return
    with closing(_client_at(cluster)) as client:
        yield Cluster(client, progress)


def _client_at(address: Any) -> Any:
    import distributed

    if not isinstance(address, str) or not address.strip():
        raise InputError(f"cluster must be a scheduler's address or a Dask Client, not {address!r}")
    connecting = _in_background(distributed.Client, address, timeout=_CONNECT_SECONDS, set_as_default=False)
    try:
        return connecting.result(2 * _CONNECT_SECONDS)  # Dask waits for ever on a server that says nothing
    except ValueError as error:
        raise InputError(f"{address} is not a scheduler's address, such as tcp://HOST:8786: {error}") from None
    except Exception:  # another kind of server can answer anything
        raise ClusterError(
            f"Cannot reach a Dask scheduler at {address}. Is `dask scheduler` running, and on that port?"
        ) from None
