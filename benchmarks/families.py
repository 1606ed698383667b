"""How often `balance` gives mixed tables a card that holds on another seed, and how long it takes.

python benchmarks/families.py 30        a night of 30 minutes at every table
python benchmarks/families.py 30 0 4    only the tables with these numbers
python benchmarks/families.py long      a long series, with no minutes given
python benchmarks/families.py stages    what each stage of the search achieves alone
"""

import math
import sys
import time
from unittest import mock

import pandas as pd

import cardslap_sim as cs
from cardslap_sim.balancing import job

AGES = [
    (41, 7), (35, 11), (72, 8), (44, 75),
    (41, 8, 70), (38, 36, 7), (68, 7, 13),
    (41, 39, 8, 12), (45, 7, 15, 78), (30, 66, 70, 9),
    (41, 39, 8, 12, 70), (36, 34, 7, 64, 67),
    (41, 39, 7, 9, 70, 72), (48, 45, 17, 14, 7, 80),
]  # fmt: skip
TABLES = [(game, ages) for game, most in (("ratscrew", 6), ("ratuki", 5)) for ages in AGES if len(ages) <= most]


def family(game: str, ages: tuple[int, ...], uncertainty: str = "typical") -> dict:
    players = [{"name": f"P{seat + 1}", "age": age} for seat, age in enumerate(ages)]
    return {"game": game, "players": players, "uncertainty": uncertainty}


OWN_OPTIONS = {
    "players.P2.cards": {"from": 26, "to": 48},
    "players.P1.slaps": [["double"], ["sandwich"]],
    "players.P1.shift_ms": {"from": 0, "to": 400, "step": 10},
}
KINDS_OF_TABLE = {
    "Ratscrew, 3 uncertain players": family("ratscrew", (41, 8, 70)),
    "Ratscrew, 5 uncertain players": family("ratscrew", (41, 39, 8, 12, 70)),
    "Ratuki, 2 uncertain players": family("ratuki", (41, 6)),
    "Ratscrew, 3 exact players": family("ratscrew", (41, 8, 70), "none"),
    "Ratuki, 3 exact players": family("ratuki", (41, 8, 70), "none"),
    "Ratscrew, 2 exact players with their own options": family("ratscrew", (41, 8), "none")
    | {"balance": {"options": OWN_OPTIONS}},
}


def figures_on_another_seed(config: dict, games: int, changes: dict | None = None) -> pd.Series:
    changed = cs.load_config(config, overrides=changes or {})
    return cs.run(changed, seed=12345, games=games, keep_games=0).summary.set_index("metric").value


def broken_goals(config: dict, minutes: float | None) -> list[str]:
    """The default goals and guards that a config breaks, on a seed that the search never saw."""
    values, names = figures_on_another_seed(config, 100_000), [player["name"] for player in config["players"]]
    most = {"unfairness": 0.15, "unfinished_rate": 0.01, "out_share": 0.4}
    least = {"minutes.p10": 2, "slaps": 5, "slap_share": 1 / (3 * len(names))}
    if minutes:
        most["series_minutes.p90"], least["series_minutes"] = minutes, minutes / 2
    else:
        least["repeat_rate"] = 1 / (4 * len(names))
    broken = []
    for name, value in values.dropna().items():
        goal = name.partition(".")[0] if "share" in name else name  # a share's goal is for every player
        if not least.get(goal, -math.inf) <= value <= most.get(goal, math.inf):
            broken.append(name)
    for name in names:
        idle = figures_on_another_seed(config, 8000, {f"players.{name}.miss": 0.99})
        if idle[f"win_rate.{name}"] > values[f"win_rate.{name}"] / 2:
            broken.append(f"idle {name}")
    return broken


def stages() -> None:
    choices = {"both": job.STAGES, "solving alone": [job.solve], "small changes alone": [job.explore]}
    print(f"| table | {' | '.join(choices)} |\n|---|---|---|---|")
    for name, config in KINDS_OF_TABLE.items():
        cells = []
        for chosen in choices.values():
            with mock.patch.object(job, "STAGES", chosen):
                found = cs.balance(config)
            cells.append(f"{'met' if found.met else 'missed'}, {found.games / 1e6:.1f}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def families(minutes: float | None, only: list[str]) -> None:
    print("| game | ages | seconds | met | holds | gap | exploit | minutes | changes |")
    print("|---|---|--:|---|---|--:|--:|--:|---|")
    for game, ages in [TABLES[int(index)] for index in only] or TABLES:
        began = time.perf_counter()
        found = cs.balance(family(game, ages) | {"balance": {"minutes": minutes}})
        seconds = time.perf_counter() - began
        cells = [
            game,
            ages,
            f"{seconds:.1f}",
            found.met,
            broken_goals(found.config, minutes) or "yes",
            f"{found.metrics['unfairness']['value']:.3f}",
            f"{found.metrics.get('exploit', {}).get('value') or 0:.3f}",
            f"{found.metrics['series_minutes']['value']:.0f}",
            ", ".join(f"{path.partition('.')[2]} {value}" for path, value in found.changes.items()),
        ]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    kind, *numbers = sys.argv[1:] or ["30"]
    if kind == "stages":
        stages()
    else:
        families(None if kind == "long" else float(kind), numbers)
