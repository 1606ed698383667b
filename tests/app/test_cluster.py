"""A real Dask scheduler and real worker processes, on loopback."""

import socket
import subprocess
import sys

import pytest

import cardslap_sim as cs
from cardslap_sim.engine import chunks, cluster
from cardslap_sim.engine.progress import Progress
from support import FAMILY, assert_same_results, cli, ratscrew, ratuki, work_of, write_config

distributed = pytest.importorskip("distributed", reason="needs the extra `cluster`")

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
CONFIG = ratscrew(FAMILY) | {
    "games": 5000,
    "keep_games": 3000,
    "skill_probe_ms": 10,
    "variants": {"v": {"rules.packs": 2}},
}

pytestmark = pytest.mark.filterwarnings("ignore:These are")


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


class Processes:
    def __init__(self, folder):
        self._folder, self._started, self.address = folder, [], free_address()
        self.scheduler = self._start("scheduler", "--port", self.address.rpartition(":")[2])

    def _start(self, *arguments):
        self._started.append(
            subprocess.Popen([*DASK, *arguments, *ON_LOOPBACK], cwd=self._folder, stderr=subprocess.DEVNULL)
        )
        return self._started[-1]

    def worker(self):
        return self._start("worker", self.address, "--nthreads", "1", "--no-nanny")

    def stop(self):
        for process in self._started:
            process.kill()
            process.wait()


@pytest.fixture
def dask(tmp_path_factory):
    processes = Processes(tmp_path_factory.mktemp("workers"))
    try:
        with distributed.Client(processes.address, timeout=60, set_as_default=False) as processes.client:
            yield processes
    finally:
        processes.stop()


def after_chunks(monkeypatch, count, action):
    """Acts once, midway through the next run."""
    calls, advance = iter(range(10**9)), Progress.advance
    monkeypatch.setattr(
        Progress, "advance", lambda *given, **more: action() if next(calls) == count else advance(*given, **more)
    )


def test_a_cluster_gives_the_local_results_even_when_a_worker_dies(dask, monkeypatch, here):
    doomed, _ = dask.worker(), dask.worker()
    dask.client.wait_for_workers(2)
    local = cs.run(CONFIG)
    cli("run", write_config(CONFIG), "--cluster", dask.address, "--out", "out", "--no-report")
    assert_same_results(cs.open_results("out"), local)

    search = ratuki(FAMILY[:2]) | {"balance": {"options": {"players.Mia.bonus": [10, 20, 30]}, "budget": 8000}}
    assert cs.balance(search, cluster=dask.client).metrics == cs.balance(search).metrics

    monkeypatch.setattr(cluster.Cluster, "chunk_games", 200)
    known = []
    after_chunks(monkeypatch, 10, lambda: (known.append(len(dask.client.futures)), doomed.kill()))
    assert_same_results(cs.run(CONFIG, cluster=dask.client), local)
    assert doomed.wait() != 0
    assert known[0] <= 12  # of 50 chunks


def test_a_long_chunk_is_several_short_ones(monkeypatch):
    work = work_of(CONFIG)
    whole = chunks.play_chunk(work, 10, 500, 300)
    monkeypatch.setattr(chunks, "MAX_CHUNK", 70)
    long = chunks.play_long_chunk(work, 10, 500, 300, most_seconds=1000)
    assert [tally.to_json() for tally in long.sample] == [tally.to_json() for tally in whole.sample]
    assert long.rows.to_pylist() == whole.rows.to_pylist()
    assert chunks.play_long_chunk(work, 10, 500, 300, most_seconds=0).games == 70


def test_a_scheduler_with_no_workers_is_waited_for(dask, monkeypatch):
    told = []
    monkeypatch.setattr(cluster.LOG, "info", lambda message: (told.append(message), dask.worker()))
    assert cs.run(CONFIG, cluster=dask.address).complete
    assert len(told) == 1
    assert "no workers. Waiting" in told[0]


def test_a_worker_with_other_kernels_is_refused(dask, monkeypatch):
    dask.worker()
    monkeypatch.setattr(cluster, "kernel_version", lambda: "9.9")
    with pytest.raises(cs.ClusterError, match="another version of the kernels"):
        cs.run(CONFIG, cluster=dask.client)


def test_a_lost_scheduler_is_a_clear_error(dask, monkeypatch):
    dask.worker()
    monkeypatch.setattr(cluster.Cluster, "chunk_games", 200)
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 2)
    after_chunks(monkeypatch, 3, dask.scheduler.kill)
    with pytest.raises(cs.ClusterError, match="scheduler was lost"):
        cs.run(CONFIG, cluster=dask.address)


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
    with pytest.raises(cs.ClusterError, match="Cannot reach"):
        cs.run(CONFIG, cluster=free_address())


def test_a_missing_extra_is_a_clear_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(cs.InputError, match="needs the extra `cluster`"):
        cs.run(CONFIG, cluster=free_address())
