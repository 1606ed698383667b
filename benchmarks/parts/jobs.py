"""What a user waits for: each feature through the command, Python and the page."""

import json
import os
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from parts.timing import Config, Rows, command, in_a_new_process, seconds

PEOPLE = [
    {"name": name, "age": age}
    for name, age in {"Dad": 41, "Mia": 8, "Gran": 70, "Mum": 39, "Leo": 12, "Al": 75}.items()
]
FAMILY = {"game": "ratscrew", "players": PEOPLE[:3], "games": 10_000}
MILLION = {"games": 1_000_000}
NINE_POINTS = {"sweep": {"rules.penalty_cards": [0, 1, 2], "rules.slap_in": ["always", "same_pile", "never"]}}
LONG_GAME = {"players": 8, "uncertainty": "none", "rules": {"packs": 8, "max_cards": 100_000}}
_WRITES_A_FOLDER = ("run", "balance", "tactics")


def _record(games: int) -> Config:
    return {"played": [{"winner": ("Dad", "Dad", "Gran")[game % 3], "minutes": 9 + game % 11} for game in range(games)]}


class Job(NamedTuple):
    verb: str  # the command
    small: Any  # changes to FAMILY, or for `fit` a number of sittings
    large: Any
    question: str = ""  # that the page asks, if it has this job


JOBS = {
    "`run` Ratscrew: 10,000 games; a million": Job("run", {}, MILLION, "answer"),
    "`run` Ratuki: 10,000; 300,000": Job("run", {"game": "ratuki"}, {"game": "ratuki", "games": 300_000}, "answer"),
    "`run` Snap: 10,000; a million": Job("run", {"game": "slap"}, {"game": "slap"} | MILLION, "answer"),
    "a `sweep` of nine points: 10,000 each; 100,000": Job(
        "run", NINE_POINTS, NINE_POINTS | {"games": 100_000}, "report"
    ),
    "`follow`: 1,000 games; 50,000": Job("run", {"follow": 1000}, {"follow": 50_000, "games": 50_000}),
    "`played`: 5 games; 100": Job("run", _record(5), _record(100), "answer"),
    "`balance`: a `budget` of 200,000 games; the default": Job("balance", {"balance": {"budget": 200_000}}, {}, "fair"),
    "`tactics`: two adults; a family of three": Job("tactics", {"players": 2}, {}),
    "`replay`: one pack; eight": Job("replay", {}, LONG_GAME),
    "`fit`: a sitting; 20": Job("fit", 1, 20, "sittings"),
    "`report`: one table; nine": Job("report", {}, NINE_POINTS),
    "`check`: one table; 1,000": Job("check", {}, {"sweep": {"rules.pickup_ms": {"from": 1, "to": 1000}}}),
}


def sittings(count: int) -> str:
    """As the reflex test saves them."""
    rng, lines = random.Random(0), ["player,round,trial,card,pattern,rt_ms"]
    for sitting in range(count):
        name = PEOPLE[sitting % 3]["name"]
        for trial, pattern in enumerate(["double"] * 24 + ["sandwich"] * 16 + ["none"] * 96, start=1):
            ms = "" if pattern == "none" else round(rng.gauss(420, 40) + rng.expovariate(1 / 90), 1)
            lines.append(f"{name},{1 + sitting // 3},{trial},7H,{pattern},{ms}")
    return "\n".join(lines)


def prepared(job: Job, size: Any, folder: Path, seed: int) -> Path:
    """The file or the folder that the job is given. With a seed of its own, nothing that was learned is at hand."""
    folder.mkdir(parents=True)
    config = folder / "config.yaml"
    config.write_text(json.dumps(FAMILY | {"seed": seed} | ({} if job.verb == "fit" else size)))
    if job.verb == "fit":
        (folder / "times.csv").write_text(sittings(size))
        return folder / "times.csv"
    if job.verb == "report":
        command("run", config, "--no-report", "--out", folder / "out")
        return folder / "out"
    return config


def by_command(job: Job, given: Path) -> None:
    command(job.verb, given, *(["--out", given.with_name("out")] if job.verb in _WRITES_A_FOLDER else []))


def by_python(job: Job, given: Path) -> None:
    import cardslap_sim as cs

    function = cs.load_config if job.verb == "check" else getattr(cs, job.verb)
    found = function(given, **{"out": given.with_name("out")} if job.verb in _WRITES_A_FOLDER else {})
    if job.verb == "replay":
        list(found.story())


def by_page(job: Job, given: Path) -> None:
    from parts.page import Page

    page = Page(given.with_name("config.yaml"))
    if job.question == "sittings":
        page.post("take_in_sittings", version=None, text=given.read_text())
        page.post("use_sittings", version=None, name="Dad")
    elif job.question != "answer":
        page.post("ask", question=job.question)
        page.wait_for(job.question)
    page.wait_for("answer")


def times(way: Callable[[Job, Path], None], job: Job, inputs: list[Path], cache: Path) -> list[float]:
    os.environ["NUMBA_CACHE_DIR"] = str(cache)
    return [seconds(way, job, given) for given in inputs]


def rows(folder: Path, only: str) -> Rows:
    yield ["job: small; large", "command", "Python", "page"]
    for number, (name, job) in enumerate(JOBS.items()):
        if only not in name:
            continue
        cells = []
        for way in (by_command, by_python, by_page)[: 3 if job.question else 2]:
            own = folder / f"{number} {way.__name__}"
            sizes = job.small, job.small, job.large
            inputs = [prepared(job, size, own / str(seed), seed) for seed, size in enumerate(sizes)]
            took = in_a_new_process(times, way, job, inputs, own / "cache")
            cells.append("; ".join(f"{one:.1f}" if one >= 0.1 else f"{one:.2f}" for one in took))
        yield [name, *cells, "-"][:4]
