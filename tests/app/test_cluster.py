"""A real Dask scheduler and real worker processes, on loopback."""

import socket
import statistics
import subprocess
import sys

import pytest

import cardslap_sim as cs
from cardslap_sim.engine import chunks, cluster
from cardslap_sim.engine.progress import Progress
from support import COMMAND, FAMILY, assert_same_results, cli, ratscrew, ratuki, shipped, work_of, write_config

distributed = pytest.importorskip("distributed", reason="needs the extra `cluster`")

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
CONFIG = ratscrew(FAMILY) | {
    "games": 5000,
    "keep_games": 3000,
    "skill_probe_ms": 10,
    "rates": {"late": {"minutes": {"above": 20}}},
    "variants": {"v": {"rules.packs": 2}},
}

pytestmark = pytest.mark.filterwarnings("ignore:These are")


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


class Processes:
    def __init__(self, folder):
        self.folder, self._started, self.address = folder, [], free_address()
        self.scheduler = self._start("scheduler", "--port", self.address.rpartition(":")[2])

    def _start(self, *arguments):
        self._started.append(
            subprocess.Popen([*DASK, *arguments, *ON_LOOPBACK], cwd=self.folder, stderr=subprocess.DEVNULL)
        )
        return self._started[-1]

    def worker(self, preload="pass"):
        """`preload` is code for it to run first."""
        script = self.folder / f"preload{len(self._started)}.py"
        script.write_text(preload)
        options = "--nthreads", "1", "--no-nanny", "--name", f"box{len(self._started)}", "--preload", script
        return self._start("worker", self.address, *options)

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


@pytest.mark.slow
def test_a_cluster_gives_the_local_results_even_when_a_worker_dies(dask, monkeypatch, here):
    doomed, _ = dask.worker(), dask.worker()
    dask.client.wait_for_workers(2)
    local = cs.run(CONFIG, follow=3500)
    cli("run", write_config(CONFIG), "--follow", 3500, "--cluster", dask.address, "--out", "out", "--no-report")
    remote = cs.open_results("out")
    assert_same_results(remote, local)
    assert remote.chances.equals(local.chances) and remote.positions.equals(local.positions)

    search = ratuki(FAMILY[:2]) | {"balance": {"options": {"players.Mia.bonus": [10, 20, 30]}, "budget": 8000}}
    assert cs.balance(search, cluster=dask.client).metrics == cs.balance(search).metrics
    snap = {"game": "slap", "players": 2, "games": 1, "rules": {"deck": {"A": 4, "K": 4}}}
    assert cs.tactics(snap, cluster=dask.client).findings == cs.tactics(snap).findings
    taco_cat = shipped("taco-cat", games=7600)
    assert_same_results(cs.run(taco_cat, cluster=dask.client), cs.run(taco_cat))

    monkeypatch.setattr(cluster.Cluster, "chunk_games", 200)
    known = []
    after_chunks(monkeypatch, 10, lambda: (known.append(len(dask.client.futures)), doomed.kill()))
    assert_same_results(cs.run(CONFIG, cluster=dask.client), local)
    assert doomed.wait() != 0
    assert known[0] <= 12  # of 50 chunks


def test_a_long_chunk_is_several_short_ones(monkeypatch):
    work = work_of(CONFIG | {"uncertainty": "none"})
    whole = chunks.play_chunk(work, 10, 500, 300)
    monkeypatch.setattr(chunks, "MAX_CHUNK", 70)
    long = chunks.play_long_chunk(work, 10, 500, 300, most_seconds=1000)
    assert long.sample.tally.to_json() == whole.sample.tally.to_json()
    assert long.sample.probe.to_json() == whole.sample.probe.to_json()
    assert long.rows.to_pylist() == whole.rows.to_pylist()
    assert chunks.play_long_chunk(work, 10, 500, 300, most_seconds=0).games == 70


@pytest.mark.slow
def test_a_scheduler_with_no_workers_is_waited_for(dask, monkeypatch):
    told = []
    monkeypatch.setattr(cluster.LOG, "info", lambda message: (told.append(message), dask.worker()))
    assert cs.run(CONFIG, cluster=dask.address).complete
    assert len(told) == 1
    assert "no workers. Waiting" in told[0]


@pytest.mark.slow
def test_a_worker_with_other_kernels_is_refused(dask, monkeypatch):
    dask.worker()
    monkeypatch.setattr(cluster, "kernel_version", lambda: "9.9")
    with pytest.raises(cs.ClusterError, match="another version of the kernels"):
        cs.run(CONFIG, cluster=dask.client)


@pytest.mark.slow
def test_a_lost_scheduler_is_a_clear_error(dask, monkeypatch):
    dask.worker()
    monkeypatch.setattr(cluster.Cluster, "chunk_games", 200)
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 2)
    after_chunks(monkeypatch, 3, dask.scheduler.kill)
    with pytest.raises(cs.ClusterError, match="scheduler was lost"):
        cs.run(CONFIG, cluster=dask.address)


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_the_command_says_that_the_scheduler_was_lost_and_no_more(stop, dask, here):
    dask.worker()
    config = write_config(ratscrew() | {"games": 10**7})
    with subprocess.Popen(
        [*COMMAND, "run", config, "--cluster", dask.address], stderr=subprocess.PIPE, text=True
    ) as run:
        next(line for line in run.stderr if "games/s" in line)
        getattr(dask.scheduler, stop)()
        said = [line for line in run.stderr if "games/s" not in line and "At this pace" not in line]
    assert said == ["error: The Dask scheduler was lost. The same command goes on once it is back.\n"]
    assert run.returncode == 1


@pytest.mark.slow
def test_the_callers_own_error_is_not_blamed_on_a_lost_scheduler(dask):
    with pytest.raises(ZeroDivisionError):
        cs.run(CONFIG, cluster=dask.client, progress=lambda *_: (dask.client.close(), 1 / 0))


SLOW_LINE = """
import asyncio, distributed
get_data = distributed.Worker.get_data
def dask_setup(worker):
    async def slowly(comm, **given):
        with open("downloads", "a") as log:
            print(*given["keys"], file=log)
        await asyncio.sleep(0.5)
        return await get_data(worker, comm, **given)
    worker.handlers["get_data"] = slowly
"""


@pytest.mark.slow
def test_a_slow_download_is_made_once_and_can_be_stopped(dask, monkeypatch):
    dask.worker(SLOW_LINE)
    monkeypatch.setattr(cluster, "_POLL_SECONDS", 0.05)
    log, config, seen = dask.folder / "downloads", ratscrew() | {"games": 100}, []
    log.touch()

    def progress(done, *_):
        downloads = log.read_text().split()
        assert len(downloads) <= 1
        seen.append((done, len(downloads)))

    assert_same_results(cs.run(config, cluster=dask.client, progress=progress), cs.run(config))
    assert (0, 1) in seen


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preload", "message"),
    [
        (
            "import platform; platform.python_version = lambda: '3.1.4'",
            r"has Python 3\.1\.4\. Every worker needs Python 3",
        ),
        ("import sys; sys.modules['cardslap_sim'] = None", "has no working cardslap-sim"),
        (
            "from cardslap_sim.engine import chunks; chunks.play_chunk = lambda *_: bytes(2**62)",
            "failed with MemoryError",
        ),
    ],
    ids=["python", "package", "memory"],
)
def test_a_worker_that_cannot_play_is_named(preload, message, dask):
    dask.worker(preload)
    with pytest.raises(cs.ClusterError, match=f"The worker box1 {message}"):
        cs.run(CONFIG, cluster=dask.client)


@pytest.mark.slow
def test_a_task_holds_no_bytecode_to_crash_another_python(dask, monkeypatch):
    sent, submit = [], dask.client.submit
    monkeypatch.setattr(dask.client, "submit", lambda *given, **more: sent.append(given) or submit(*given, **more))
    dask.worker()
    cs.run(CONFIG, games=10, cluster=dask.client)
    assert {given[0].__module__ for given in sent} == {"builtins"}
    assert b"cloudpickle" not in distributed.protocol.pickle.dumps(sent)


FULL_CHUNKS = """
import time
from cardslap_sim.engine import chunks
def dask_setup(worker):
    play = chunks.play_long_chunk
    chunks.play_long_chunk = lambda *given: time.sleep(1.5) or play(*given)._replace(seconds=1.5)
"""


@pytest.mark.slow
def test_an_adaptive_cluster_sees_work_for_more_workers(dask, monkeypatch):
    for _ in range(2):  # with 2 x 2 + 2 chunks of 1.5 s in flight, it would want no third
        dask.worker(FULL_CHUNKS)
    dask.client.wait_for_workers(2)
    targets, result = [], cluster.Cluster.result

    def asking_first(pool, future):
        targets.append(dask.client.sync(dask.client.scheduler.adaptive_target))
        return result(pool, future)

    monkeypatch.setattr(cluster.Cluster, "result", asking_first)
    monkeypatch.setattr(cluster.Cluster, "chunk_games", 100)
    with pytest.raises(ZeroDivisionError):
        cs.run(ratscrew(), games=10**4, cluster=dask.client, progress=lambda done, *_: 1 / (done < 1400))
    assert statistics.median(targets[-5:]) > 2


def test_macos_twins_of_the_sources_change_no_version(monkeypatch, tmp_path):
    monkeypatch.setattr(cluster.inspect, "getfile", lambda _: tmp_path / "__init__.py")
    monkeypatch.setattr(cluster.inspect, "getsource", lambda _: "")
    usual = cluster.kernel_version.__wrapped__()
    (tmp_path / "._kernel.py").write_bytes(b"\x00\x05\x16\x07\xff")
    assert cluster.kernel_version.__wrapped__() == usual


@pytest.mark.slow
def test_a_server_that_never_answers_is_a_clear_error(here):
    script = "import cardslap_sim.cli as cli, cardslap_sim.engine.cluster as c; c._CONNECT_SECONDS = 0.2; cli.main()"
    with socket.create_server(("127.0.0.1", 0)) as silent:
        arguments = "run", write_config(CONFIG), "--cluster", f"127.0.0.1:{silent.getsockname()[1]}"
        done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr.splitlines()[-1][:19]) == (1, "error: Cannot reach")


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
    with pytest.raises(cs.ClusterError, match="Cannot reach"):
        cs.run(CONFIG, cluster=free_address())


def test_a_missing_extra_is_a_clear_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(cs.InputError, match="needs the extra `cluster`"):
        cs.run(CONFIG, cluster=free_address())
