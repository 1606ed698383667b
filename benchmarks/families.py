"""How often `balance` gives mixed tables a card that holds on another seed, and how long it takes.

python benchmarks/families.py           every table
python benchmarks/families.py 0 4       the tables with these numbers
python benchmarks/families.py stages    what each stage of the search achieves alone
"""

import math
import sys
import time
from unittest import mock

import cardslap_sim as cs
from cardslap_sim.balancing import job

AGES = [
    (41, 6), (35, 11), (72, 8), (44, 75),
    (41, 8, 70), (38, 36, 6), (68, 7, 13),
    (41, 39, 8, 12), (45, 6, 15, 78), (30, 66, 70, 9),
    (41, 39, 8, 12, 70), (36, 34, 6, 64, 67),
    (41, 39, 6, 9, 70, 72), (48, 45, 17, 14, 7, 80),
    # The search was tuned on the tables above, and not on these.
    (52, 7), (33, 10, 61), (43, 13, 6, 74), (39, 40, 11, 7, 66), (37, 35, 6, 10, 14, 69),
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


def broken_goals(config: dict, players: int) -> list[str]:
    """The default goals and guards that a config's figures break, on a seed that the search never saw."""
    values = cs.run(config, seed=12345, games=100_000, keep_games=0).summary.set_index("metric").value
    most = {"unfairness": 0.15, "winless_rate": 0.1, "unfinished_rate": 0.01, "out_share": 0.4}
    least = {"repeat_rate": 1 / (4 * players), "minutes.p10": 2, "slaps": 5, "slap_share": 1 / (3 * players)}
    broken = []
    for name, value in values.items():
        goal = name.partition(".")[0] if "share" in name else name  # a share's goal is for every player
        if not least.get(goal, -math.inf) <= value <= most.get(goal, math.inf):
            broken.append(name)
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


def families(only: list[str]) -> None:
    print("| game | ages | seconds | met | holds | changes |\n|---|---|--:|---|---|---|")
    for game, ages in [TABLES[int(index)] for index in only] or TABLES:
        began = time.perf_counter()
        found = cs.balance(family(game, ages))
        seconds = time.perf_counter() - began
        broken = broken_goals(found.config, len(ages))
        changes = ", ".join(f"{path.partition('.')[2]} {value}" for path, value in found.changes.items())
        print(f"| {game} | {ages} | {seconds:.0f} | {found.met} | {broken or 'yes'} | {changes} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["stages"]:
        stages()
    else:
        families(sys.argv[1:])
