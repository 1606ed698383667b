"""How often `balance` gives mixed tables a card that holds on another seed, and how long it takes."""

import sys
import time

import cardslap_sim as cs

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


def broken_goals(config: dict, players: int) -> list[str]:
    """The default goals and guards that a config's figures break, on a seed that the search never saw."""
    values = cs.run(config, seed=12345, games=100_000, keep_games=0).summary.set_index("metric").value
    most = {"unfairness": 0.15, "winless_rate": 0.1, "unfinished_rate": 0.01, "out_share": 0.4}
    least = {"repeat_rate": 1 / (4 * players), "minutes.p10": 2, "slaps": 5, "slap_share": 1 / (3 * players)}
    kinds = {name: name.partition(".")[0] if "share" in name else name for name in values.index}
    return [name for name, kind in kinds.items() if not least.get(kind, -1e9) <= values[name] <= most.get(kind, 1e9)]


def main(only: list[str]) -> None:
    print("| game | ages | seconds | met | holds | changes |\n|---|---|--:|---|---|---|")
    for game, ages in [TABLES[int(index)] for index in only] or TABLES:
        players = [{"name": f"P{seat + 1}", "age": age} for seat, age in enumerate(ages)]
        began = time.perf_counter()
        found = cs.balance({"game": game, "players": players, "uncertainty": "typical"})
        seconds, broken = time.perf_counter() - began, broken_goals(found.config, len(ages))
        changes = ", ".join(f"{path.partition('.')[2]} {value}" for path, value in found.changes.items())
        print(f"| {game} | {ages} | {seconds:.0f} | {found.met} | {broken or 'yes'} | {changes} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
