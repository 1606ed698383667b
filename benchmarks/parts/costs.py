"""Memory, and what is spent outside the kernels."""

import importlib.util
import json
import os
import pickle
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

import cardslap_sim as cs
from cardslap_analysis.statistics.tally import MAX_CHUNK
from cardslap_sim.engine import chunks
from cardslap_sim.storage.learned import NOTHING
from cardslap_simulate.kernels.lanes_calling import LanesKernel
from cardslap_simulate.tables.unknowns import GAMES_PER_DRAW
from parts.cards import WORKLOADS, Workload
from parts.jobs import FAMILY, PEOPLE
from parts.page import Page
from parts.timing import Rows, best_of, command, in_a_new_process, peak_mb, seconds

TWO = WORKLOADS["two adults"]


def startup(_folder: Path) -> Rows:
    yield ["`--help`", f"{min(seconds(command, '--help') for _ in range(3)):.2f} s"]


def memory(folder: Path) -> Rows:
    if not hasattr(os, "wait4"):
        return
    (folder / "two.yaml").write_text(json.dumps(TWO))
    Workload(TWO, 0.1)  # compiling would count in the peak
    run = "run", folder / "two.yaml", "--quiet", "--overwrite", "--out", folder / "two", "--games"
    small, large = (in_a_new_process(peak_mb, *run, games, "--set", "keep_games=all") for games in (10**6, 10**7))
    yield ["peak memory, with every row kept: a million games; 10 million", f"{small:.0f}; {large:.0f} MB"]


def outside_the_kernel(_folder: Path) -> Rows:
    """Of the processor's time. The GIL is held for no more than this."""
    play, in_kernel = LanesKernel.play, []

    def timed_play(*given: Any, **arrays: Any) -> int:
        began = time.thread_time()
        played = play(*given, **arrays)
        in_kernel.append(time.thread_time() - began)
        return played

    for name in ("two adults", "four adults", "a night with tokens"):
        workload = Workload(WORKLOADS[name], 0.3)
        in_kernel.clear()
        began = time.process_time()
        with mock.patch.object(LanesKernel, "play", timed_play):
            workload.run(times=10)
        yield [f"time outside the kernel: {name}", f"{1 - sum(in_kernel) / (time.process_time() - began):.0%}"]


def scale(folder: Path) -> Rows:
    workload = Workload(TWO, 0.1)
    workload.games = 200_000
    took = best_of(2, {"one": lambda: seconds(workload.run), "ten": lambda: seconds(workload.run, times=10)})
    yield ["ten times the games, in time", f"{took['ten'] / took['one']:.1f} times"]
    many = TWO | {"games": 100, "sweep": {"rules.pickup_ms": {"from": 1, "to": 300}}}
    took_each = seconds(cs.run, many, out=folder / "many") / 300
    yield ["each of 300 small scenarios, report included", f"{took_each * 1000:.0f} ms"]


def page(folder: Path) -> Rows:
    """From the request that changes a rule to the first answer."""
    tables = {"six at Ratscrew": {"players": PEOPLE}, "five at Ratuki": {"game": "ratuki", "players": PEOPLE[:5]}}
    for name, changes in tables.items():
        (folder / "page.yaml").write_text(json.dumps(FAMILY | {"games": 1_000_000} | changes))
        served, took = Page(folder / "page.yaml"), []
        for ms in range(1000, 1011):
            began = time.perf_counter()
            served.post("edit", version=None, changes={"rules.pickup_ms": ms})
            served.wait_for("answer", to_the_end=False)
            took.append(time.perf_counter() - began)
        served.post("edit", version=None, changes={"games": 100})  # so that it leaves nothing running
        served.wait_for("answer")
        yield [f"the page's first answer to a change, the slowest of ten: {name}", f"{max(took[1:]):.2f} s"]


def cluster(_folder: Path) -> Rows:
    plan = cs.load_config(TWO)._loaded.plan
    work = chunks.prepare(plan, plan.scenarios[0].setup, NOTHING)
    games = MAX_CHUNK - MAX_CHUNK % GAMES_PER_DRAW
    size = len(pickle.dumps(chunks.play_chunk(work, games, games, 0)))  # past the draws that take turns
    yield ["a chunk's tally, as a cluster's worker sends it", f"{size / 1000:.0f} kB"]
    if not importlib.util.find_spec("distributed"):  # the extra `cluster`
        return
    import distributed

    from cardslap_sim.engine.cluster import Cluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "n_workers": 1, "threads_per_worker": 1}
    with distributed.Client(**loopback) as client:
        cs.run(TWO, games=100, cluster=client)
        Cluster.chunk_games, began = 1000, time.process_time()  # many chunks, whose tallies are near full size
        cs.run(TWO, games=500_000, keep_games=0, cluster=client)
        yield ["processor time of client and scheduler, per chunk", f"{(time.process_time() - began) * 2:.1f} ms"]


MEASURES: list[Callable[[Path], Rows]] = [startup, memory, outside_the_kernel, scale, page, cluster]


def rows(folder: Path, only: str) -> Rows:
    yield ["measure", "figure"]
    for measure in MEASURES:
        if only in measure.__name__:
            yield from measure(folder)
