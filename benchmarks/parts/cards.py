"""Cards a second, as ratios within one run."""

import functools
import json
import random
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import yaml

import cardslap_sim as cs
from cardslap_simulate.games.ratscrew import packing as ratscrew_packing
from cardslap_simulate.games.ratuki import packing as ratuki_packing
from cardslap_simulate.kernels import lanes_calling
from parts.timing import Config, Rows, best_of, seconds

BENCHMARKS = Path(__file__).parents[1]
sys.path.append(str(BENCHMARKS.parent / "tests"))
from reference import ratscrew, ratuki, slap  # noqa: E402
from support import BY_AGE  # noqa: E402
from support import WORKLOADS as OF_THE_TESTS  # noqa: E402

YARDSTICK = BENCHMARKS.parents[1] / "shared" / "speed" / "yardstick.c"
_ROUNDS, _SECONDS = 3, 0.7


def _ratscrew(players: object, **rules: object) -> Config:
    return {"game": "ratscrew", "players": players, "rules": rules}


_WITH_TOKENS = [one | {"tokens": tokens, "forgiven": not tokens} for one, tokens in zip(BY_AGE, (4, 0, 4), strict=True)]
WORKLOADS: dict[str, Config] = {
    **OF_THE_TESTS,
    "eight adults": _ratscrew(8),
    "four who give up": _ratscrew([{"name": name, "gives_up_min": 4} for name in "ABCD"]),
    "three, of whom one gambles": _ratscrew([{"name": "A", "gamble": {"after": ["J"]}}, "B", "C"]),
    "a night with tokens": _ratscrew(_WITH_TOKENS, catch_up=True, max_tokens=6, time_limit_min=6)
    | {"series": {"games": 4, "step": 0}},
    "16 adults, 8 packs": _ratscrew(16, packs=8),
    "snap for three": {"game": "slap", "players": 3},
    "halli galli for four": {
        "game": "slap",
        "players": 4,
        "rules": yaml.safe_load(cs.examples()["halli-galli"])["rules"],
    },
}


class Workload:
    """As many games of a config as take about `duration` seconds. Making one is the warm-up."""

    def __init__(self, config: Config, duration: float = _SECONDS) -> None:
        ratscrew_packing.LANES.price = ratuki_packing.LANES.price = 0  # so that they are compiled now
        self.config, self.games = config, 1000
        for _ in range(2):  # the first time, compiling may have passed for playing
            while (took := seconds(self.run)) < duration * 0.7:
                self.games = int(self.games * min(duration / took, 10))

    def run(self, threads: int = 1, times: float = 1) -> float:
        """Returns the cards laid. The statistics count too."""
        summary = cs.run(self.config, games=round(self.games * times), threads=threads).summary.set_index("metric")
        self.cards_per_game = summary.value["cards"]
        return summary.games["cards"] * self.cards_per_game

    def ns_per_card(self, threads: int = 1, times: float = 1) -> float:
        cards = []
        return seconds(lambda: cards.append(self.run(threads, times))) * 1e9 / cards[0]

    def scalar_ns_per_card(self) -> float:
        with mock.patch.object(lanes_calling, "width", lambda: 0):
            return self.ns_per_card(times=0.5)

    def python_ns_per_card(self) -> float:
        player = {"ratscrew": ratscrew, "ratuki": ratuki, "slap": slap}[self.config["game"]]
        exact, rng, cards, took = self.config | {"uncertainty": "none"}, random.Random(0), [], 0.0
        while took < _SECONDS / 3:
            took += seconds(lambda: cards.append(player.play(exact, len(cards), rng)["cards"]))
        return took * 1e9 / sum(cards)


def c_programs(folder: Path) -> dict[str, Callable[[], float]]:
    """Each one's ns per card, where there is a compiler."""

    def compiled(source: Path) -> Path:
        subprocess.run(["cc", "-O3", "-march=native", "-o", folder / source.stem, source], check=True)
        return folder / source.stem

    if not shutil.which("cc"):
        return {}
    baseline = compiled(BENCHMARKS / "baseline.c")

    def of_baseline(copies: int) -> float:
        running = [subprocess.Popen([baseline], stdout=subprocess.PIPE) for _ in range(copies)]
        return 1 / sum(1 / float(process.communicate()[0]) for process in running)

    measures = {"C": functools.partial(of_baseline, 1), "C, 2": functools.partial(of_baseline, 2)}
    if YARDSTICK.exists():
        yardstick = compiled(YARDSTICK)
        measures["yardstick"] = lambda: json.loads(subprocess.check_output([yardstick, "400000"]))["ns_per_card"]
    return measures


def rows(folder: Path, only: str) -> Rows:
    workloads = {name: Workload(config) for name, config in WORKLOADS.items() if only in name}
    measures = c_programs(folder)
    for name, workload in workloads.items():
        measures |= {name: workload.ns_per_card, f"{name}, 2": functools.partial(workload.ns_per_card, 2)}
        if workload.config["game"] != "slap":  # which has no lanes
            measures[f"{name}, scalar"] = workload.scalar_ns_per_card
    ns = best_of(_ROUNDS, measures)

    yield ["table", "games/s", "ns per card", "ratio to C", "to the yardstick", "to scalar", "to Python", "two threads"]
    for name, workload in workloads.items():
        rivals = "C", "yardstick", f"{name}, scalar"
        yield [
            name,
            f"{round(1e9 / ns[name] / workload.cards_per_game, -3):,.0f}",
            f"{ns[name]:.1f}",
            *(f"{ns[rival] / ns[name]:.2f}" if rival in ns else "-" for rival in rivals),
            "-" if "series" in workload.config else f"{round(workload.python_ns_per_card() / ns[name], -1):,.0f}",
            f"{ns[name] / ns[f'{name}, 2']:.2f}",
        ]
    if "C" in ns:
        yield ["the C baseline", "", f"{ns['C']:.1f}", "1", "", "", "", f"{ns['C'] / ns['C, 2']:.2f}"]
