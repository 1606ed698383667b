"""Speed and memory, as ratios within one run. docs/performance.md has the method and the current figures."""

import contextlib
import functools
import json
import os
import pickle
import random
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

import yaml

import cardslap_sim as cs
from cardslap_analysis.statistics.tally import MAX_CHUNK
from cardslap_sim.engine import chunks
from cardslap_sim.storage.learned import NOTHING
from cardslap_sim.ui.page_state import PageState
from cardslap_sim.ui.routes import make_app
from cardslap_simulate.games.ratscrew import packing
from cardslap_simulate.games.ratscrew.scalar import matching
from cardslap_simulate.games.ratuki import packing as ratuki_packing
from cardslap_simulate.kernels import lanes_calling
from cardslap_simulate.players import timing
from cardslap_simulate.tables.unknowns import GAMES_PER_DRAW

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests"))
from reference import ratscrew, ratuki, slap  # noqa: E402
from support import BY_AGE, WORKLOADS  # noqa: E402

Config = dict[str, Any]
Timed = Callable[[], float]

EXACT = {"uncertainty": "none"}
AWKWARD: dict[str, Config] = {
    "16 players, 8 packs": {"game": "ratscrew", "players": 16, "rules": {"packs": 8}},
    "eight cards": {"game": "ratscrew", "players": 2, "rules": {"deck": "2 2 3 3 4 4 J J", "pickup": "shuffled"}},
    "ratuki five": {"game": "ratuki", "players": 5},
}
MORE_WORKLOADS: dict[str, Config] = {
    "two exact adults": {"game": "ratscrew", "players": 2} | EXACT,
    "four exact adults": {"game": "ratscrew", "players": 4} | EXACT,
    "six adults": {"game": "ratscrew", "players": 6},
    "a night with tokens": {
        "game": "ratscrew",
        "players": [
            one | {"tokens": tokens, "forgiven": not tokens} for one, tokens in zip(BY_AGE, (4, 0, 4), strict=True)
        ],
        "series": {"games": 4, "step": 0},
        "rules": {"catch_up": True, "max_tokens": 6, "time_limit_min": 6},
    },
    "one-pile snap": {"game": "slap", "players": 3},
    "halli galli": {
        "game": "slap",
        "players": 3,
        "rules": yaml.safe_load(cs.examples()["halli-galli"])["rules"],
    },
}
FIGURES = HERE.parents[1] / "shared" / "data" / "figures.json"
YARDSTICK = HERE.parents[1] / "shared" / "speed" / "yardstick.c"
COMMAND = [sys.executable, "-m", "cardslap_sim"]


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def best_of(rounds: int, measures: dict[str, Timed]) -> dict[str, float]:
    """Interleaved, so that a busy spell of the machine falls on all alike."""
    runs = [{name: measure() for name, measure in measures.items()} for _ in range(rounds)]
    return {name: min(run[name] for run in runs) for name in measures}


class Workload:
    """As many games of a config as take about `duration` seconds. Making one is the warm-up."""

    def __init__(self, config: Config, duration: float) -> None:
        self.config, self.games = config, 2
        while (took := min(seconds(self.run), seconds(self.run))) < duration / 5:  # one run may have compiled
            self.games *= 3
        self.games = int(self.games * duration / took) + 1
        self.cards = self.games * self.run().summary.set_index("metric").value["cards"]

    def run(self, threads: int = 1, times: int = 1, **options: Any) -> cs.Results:
        results = cs.run(self.config, games=self.games * times, threads=threads, **options)
        results.summary  # noqa: B018 - the statistics count too
        return results

    def ns_per_card(self, threads: int = 1) -> float:
        return seconds(lambda: self.run(threads)) * 1e9 / self.cards

    def scalar_ns_per_card(self) -> float:
        with mock.patch.object(lanes_calling, "width", lambda: 0):
            return self.ns_per_card()

    def python_ns_per_card(self) -> float:
        player = {"ratscrew": ratscrew, "ratuki": ratuki, "slap": slap}[self.config["game"]]
        rng, cards = random.Random(0), []
        took = seconds(lambda: cards.extend(player.play(self.config | EXACT, game, rng)["cards"] for game in range(60)))
        return took * 1e9 / sum(cards)


def c_baseline(folder: Path) -> dict[str, Timed]:
    if not shutil.which("cc"):
        print("There is no C compiler, so no baseline.\n")
        return {}
    subprocess.run(["cc", "-O3", "-march=native", "-o", folder / "baseline", HERE / "baseline.c"], check=True)

    def ns_per_card(copies: int) -> float:
        running = [subprocess.Popen([folder / "baseline"], stdout=subprocess.PIPE) for _ in range(copies)]
        return 1 / sum(1 / float(process.communicate()[0]) for process in running)

    # Two at once show what a second core is worth on this machine.
    measures = {"C": lambda: ns_per_card(1), "C, 2": lambda: ns_per_card(2)}
    if YARDSTICK.exists():
        program = folder / "yardstick"
        subprocess.run(["cc", "-O3", "-march=native", "-o", program, YARDSTICK], check=True)
        measures["yardstick"] = lambda: json.loads(subprocess.check_output([program, "400000"]))["ns_per_card"]
    return measures


def speed(folder: Path) -> None:
    workloads = {name: Workload(config, 1) for name, config in (WORKLOADS | MORE_WORKLOADS).items()}
    measures = c_baseline(folder)
    for name, workload in workloads.items():
        measures |= {name: workload.ns_per_card, f"{name}, 2": lambda one=workload: one.ns_per_card(2)}
        if workload.config["game"] != "slap":  # which has no lanes
            measures[f"{name}, scalar"] = workload.scalar_ns_per_card
    ns = best_of(5, measures)
    print("| workload | games/s | ns per card | ratio to C | to the yardstick | to scalar | to Python | two threads |")
    print("|---" + "|--:" * 7 + "|")
    for name, workload in workloads.items():
        rivals = "C", "yardstick", f"{name}, scalar"
        ratios = [f"{ns[rival] / ns[name]:.2f}" if rival in ns else "-" for rival in rivals]
        python = "-" if "series" in workload.config else f"{workload.python_ns_per_card() / ns[name]:,.0f}"
        print(
            f"| {name} | {round(workload.games / workload.cards * 1e9 / ns[name], -3):,.0f} | {ns[name]:.1f} "
            f"| {' | '.join(ratios)} | {python} | {ns[name] / ns[f'{name}, 2']:.2f} |"
        )
    if "C" in ns:
        print(f"| the C baseline | | {ns['C']:.1f} | 1 | | | | {ns['C'] / ns['C, 2']:.2f} |")


def share_outside_the_kernel(config: Config, folder: Path) -> float:
    """Of the processor time of 10 million games. The GIL is held for no more than this."""
    play, in_kernel = lanes_calling.LanesKernel.play, []

    def timed_play(*given: Any, **arrays: Any) -> int:
        began = time.thread_time()
        played = play(*given, **arrays)
        in_kernel.append(time.thread_time() - began)
        return played

    cs.run(config, games=20_000)
    began = time.process_time()
    with mock.patch.object(lanes_calling.LanesKernel, "play", timed_play):
        cs.run(config, games=10**7, threads=1, out=folder / "long", overwrite=True, report=False)
    return 1 - sum(in_kernel) / (time.process_time() - began)


def overheads(folder: Path) -> None:
    for name in ("two adults", "four adults", "a night with tokens"):
        share = share_outside_the_kernel((WORKLOADS | MORE_WORKLOADS)[name], folder)
        row(f"time outside the kernel, in 10 million games of {name}", f"{share:.1%}")
    workload = Workload(WORKLOADS["two adults"], 0.3)
    plan = cs.load_config(workload.config)._loaded.plan
    took = best_of(5, {str(times): lambda n=times: seconds(lambda: workload.run(times=n)) for times in (1, 10)})
    row("ten times the games, in time", f"{took['10'] / took['1']:.1f} times")

    def build() -> float:
        for cached in (timing.reflex_table, matching.matcher, matching._needs, matching._accepted):
            cached.cache_clear()
        return seconds(lambda: packing.pack(setup))

    setup = cs.load_config(WORKLOADS["everything slaps"])._loaded.plan.scenarios[0].setup
    row("building the tables of `everything slaps`, nothing cached", f"{best_of(3, {'': build})[''] * 1e3:.0f} ms")
    many = workload.config | {"games": 100, "sweep": {"rules.pickup_ms": {"from": 1, "to": 1000}}}
    row(
        "each of 1,000 small scenarios, report included", f"{seconds(lambda: cs.run(many, out=folder / 'many')):.0f} ms"
    )

    work = chunks.prepare(plan, plan.scenarios[0].setup, NOTHING)
    games = MAX_CHUNK - MAX_CHUNK % GAMES_PER_DRAW
    size = len(pickle.dumps(chunks.play_chunk(work, games, games, 0)))  # past the draws that take turns
    row("a chunk's tally, as a worker sends it", f"{size / 1000:.0f} kB")


def cliffs(_folder: Path) -> None:
    figures = json.loads(FIGURES.read_text()) if FIGURES.exists() else {}
    configs = WORKLOADS | AWKWARD | {name: EXACT | case["config"] for name, case in figures.items()}
    ns = best_of(3, {name: Workload(config, 0.3).ns_per_card for name, config in configs.items()})
    for game, default in (("ratscrew", "four adults"), ("ratuki", "ratuki four")):
        worst = max((name for name in configs if configs[name]["game"] == game), key=ns.__getitem__)
        row(f"dearest card in any {game} config ({worst}), over the default's", f"{ns[worst] / ns[default]:.1f} times")
    row(
        "a card with 16 players and 8 packs, over the default's",
        f"{ns['16 players, 8 packs'] / ns['four adults']:.1f} times",
    )


def real_people(_folder: Path) -> None:
    for game, noted, totals in (("ratscrew", "slaps", (560, 90, 330)), ("ratuki", "scores", (3100, 1300, 2700))):
        usual = {"game": game, "players": BY_AGE}
        exact = Workload(usual | EXACT, 0.7)
        ns = best_of(5, {"exact": exact.ns_per_card, "typical": Workload(usual, 0.7).ns_per_card})
        row(
            f"a {game} card of uncertain players, over one of exact players", f"{ns['typical'] / ns['exact']:.2f} times"
        )
        record = {"wins": {"Dad": 23, "Gran": 7}, noted: dict(zip(("Dad", "Mia", "Gran"), totals, strict=True))}
        took = seconds(lambda config=usual | {"played": [record]}: cs.run(config, games=1, threads=2))
        row(f"learning from 30 {game} games of three players, on two threads", f"{took:.1f} s")


def page(folder: Path) -> None:
    """From the request that changes a rule to the first answer, as the page asks for it."""
    big = [{"name": f"P{age}", "age": age} for age in (7, 10, 15, 40, 42, 70)]
    tables = {
        "three at Ratscrew, with games played": {
            "game": "ratscrew",
            "players": BY_AGE,
            "played": [{"winner": "Dad"}] * 10,
        },
        "six at Ratscrew": {"game": "ratscrew", "players": big},
        "five at Ratuki": {"game": "ratuki", "players": big[1:]},
    }
    for name, config in tables.items():
        (folder / "page.yaml").write_text(json.dumps(config))
        client = make_app(table := PageState(folder / "page.yaml"), "token", ["localhost"]).test_client()

        def first_answer(ms: int, client: Any = client) -> None:
            edit = {"version": client.get("/state?token=token").json["version"], "changes": {"rules.pickup_ms": ms}}
            state = client.post("/edit?token=token", json=edit).json
            while not state["answer"]["result"]:
                time.sleep(0.12)
                state = client.get("/state?token=token").json

        _warm_up, *took = (seconds(functools.partial(first_answer, ms)) for ms in range(1000, 1011))
        table.stop("answer")
        row(f"the page's first answer to a change, the slowest of ten: {name}", f"{max(took):.2f} s")


def command(*arguments: object, **environment: str) -> tuple[float, float]:
    """The seconds and the peak MB of one command."""
    began = time.perf_counter()
    process = subprocess.Popen(
        [*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, env=os.environ | environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def first_answers(folder: Path) -> None:
    config = folder / "family.yaml"
    config.write_text(json.dumps({"game": "ratscrew", "players": BY_AGE, "games": 10_000}))
    line = [*COMMAND, "run", config, "--quiet", "--threads", "1", "--overwrite", "--out", folder / "family"]

    def to_the_findings_and_the_end(cache: str) -> tuple[float, float]:
        began = time.perf_counter()
        with subprocess.Popen(line, stdout=subprocess.PIPE, env=os.environ | {"NUMBA_CACHE_DIR": cache}) as process:
            process.stdout.readline()
            to_the_findings = time.perf_counter() - began
            process.communicate()
        assert process.returncode == 0
        return to_the_findings, time.perf_counter() - began

    caches = [str(folder / f"cache {number}") for number in range(3)]
    for which in ("a first run", "a later run"):
        findings, report = map(min, zip(*map(to_the_findings_and_the_end, caches), strict=True))
        row(f"10,000 games of a family, {which}: to the findings; to the report", f"{findings:.1f} s; {report:.1f} s")


def commands(folder: Path) -> None:
    config = folder / "two.yaml"
    config.write_text(json.dumps(WORKLOADS["two adults"]))

    def run(games: int, *options: str, **environment: str) -> tuple[float, float]:
        shutil.rmtree(folder / "out", ignore_errors=True)
        return command("run", config, "--games", games, "--quiet", "--out", folder / "out", *options, **environment)

    row("`--help`; `check`", f"{command('--help')[0]:.2f} s; {command('check', config)[0]:.2f} s")

    run(10**6, "--no-report")  # compiling would count in the peak
    small, large, kept = run(10**6)[1], run(10**7)[1], run(10**7, "--set", "keep_games=all")[1]
    row(
        "peak memory with the report: 1 million games; 10 million; all of those kept",
        f"{small:.0f}; {large:.0f}; {kept:.0f} MB",
    )


def cluster(_folder: Path) -> None:
    import distributed

    from cardslap_sim.engine.cluster import Cluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "n_workers": 1, "threads_per_worker": 1}
    with distributed.Client(**loopback) as client:
        cs.run(WORKLOADS["two adults"], games=100, cluster=client)
        Cluster.chunk_games, began = 1000, time.process_time()  # many chunks, whose tallies are near full size
        cs.run(WORKLOADS["two adults"], games=10**6, keep_games=0, cluster=client)
        row("processor time of client and scheduler together, per chunk", f"{time.process_time() - began:.1f} ms")


def row(what: str, figure: str) -> None:
    print(f"| {what} | {figure} |", flush=True)


def main() -> None:
    packing.LANES.price = ratuki_packing.LANES.price = 0  # so that a warm-up compiles them
    warnings.filterwarnings("ignore", "With under 30 draws|Games seldom end")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("| measure | figure |\n|---|--:|")
        if hasattr(os, "wait4"):
            commands(folder)  # first, since a child's peak memory counts its parent's at the fork
        first_answers(folder)
        overheads(folder)
        cliffs(folder)
        real_people(folder)
        page(folder)
        with contextlib.suppress(ImportError):  # without the extra `cluster`
            cluster(folder)
        print()
        speed(folder)


if __name__ == "__main__":
    main()
