"""How near `tactics` comes to the best of an exhaustive grid, and whether its gain holds on another seed.

python benchmarks/best_replies.py        every table
python benchmarks/best_replies.py 0 4    only the tables with these numbers

The grid has values that the search never tries. It is played with `run`, so that it shares no code with the search.
"""

import itertools
import sys
import warnings

import cardslap_sim as cs

FAMILY = [{"name": "Dad", "age": 41}, {"name": "Mia", "age": 8}, {"name": "Gran", "age": 70}]
ON_A_CARD = [FAMILY[0] | {"tokens": 2}, FAMILY[1] | {"forgiven": True}, FAMILY[2] | {"tokens": 1}]
NIGHT = {"series": {"games": 4, "step": 0}}
TOKENS = {"catch_up": True, "max_tokens": 7, "time_limit_min": 8}

# Each with the player whose reply is checked.
TABLES = {
    "two adults": ({"game": "ratscrew", "players": 2, "uncertainty": "none"}, "P1"),
    "a family's child": ({"game": "ratscrew", "players": FAMILY}, "Mia"),
    "dear mistakes": ({"game": "ratscrew", "players": 2, "rules": {"penalty_cards": 3}}, "P1"),
    "lockouts": ({"game": "ratscrew", "players": 3, "rules": {"lockout": True, "time_limit_min": 10}}, "P2"),
    "many patterns": (
        {"game": "ratscrew", "players": 2, "rules": {"slaps": ["double", "sandwich", "marriage", "tens"]}},
        "P1",
    ),
    "a parent with tokens": ({"game": "ratscrew", "players": ON_A_CARD, "rules": TOKENS} | NIGHT, "Dad"),
    "a forgiven child": ({"game": "ratscrew", "players": ON_A_CARD, "rules": TOKENS} | NIGHT, "Mia"),
    "Snap": ({"game": "slap", "players": 3, "rules": {"slap_in": True, "time_limit_min": 8}}, "P1"),
    "shedding": ({"game": "slap", "players": FAMILY, "rules": {"aim": "shed", "slaps": ["pair", "sandwich"]}}, "Mia"),
    "Ratuki for three": ({"game": "ratuki", "players": 3, "rules": {"rounds": 2}}, "P1"),
    "Ratuki for two": ({"game": "ratuki", "players": 2, "rules": {"rounds": 1, "wild": "any_number"}}, "P1"),
    "Ratuki with tokens": (
        {"game": "ratuki", "players": ON_A_CARD, "rules": {"catch_up": True, "rounds": 1}} | NIGHT,
        "Dad",
    ),
}
HEATS = {10**6: 1000, 60: 10_000, 8: 50_000}  # by how many tactics are left, their games


def grid(game: str) -> list[dict]:
    if game == "ratuki":
        values = {
            "keeps": [[], ["wild"], [5], [5, "wild"], [1, 5, "wild"], [2, 5, "wild"], [4, 5, "wild"]],
            "prefers": ["any", "high", "big_stack"],
            "style": ["greedy", "careful"],
            "wild_min": [2, 4, 5, 7, 9, 12],
            "patience": [0, 3, 8, 30],
        }
        return [dict(zip(values, chosen, strict=True)) for chosen in itertools.product(*values.values())]
    afters = [None, ["J"], ["A"], ["J", "Q"], ["Q", "K"], ["J", "Q", "K"], ["J", "Q", "K", "A"]]
    piles, min_piles = [None, 1, 2, 3, 4, 5, 7, 9, 13], [0, 3, 5, 7, 10]
    return [
        {"gamble": {"after": after, "pile": pile, "when_out": when_out}, "min_pile": min_pile}
        for after, pile, when_out, min_pile in itertools.product(afters, piles, [False, True], min_piles)
    ]


def win_rates(config: dict, player: str, changes: list[dict], games: int, seed: int) -> list[float]:
    variants = {f"way {number}": one for number, one in enumerate(changes)}
    cut_short = {} if config["game"] == "ratuki" else {"rules.max_cards": 20_000}
    table = cs.load_config(config | {"variants": variants}, overrides=cut_short)
    summary = cs.run(table, games=games, seed=seed, keep_games=0).summary
    return summary[summary.metric == f"win_rate.{player}"].set_index("variant").value[list(variants)].tolist()


def best_of_the_grid(config: dict, player: str) -> dict:
    ways = [{f"players.{player}.{trait}": value for trait, value in way.items()} for way in grid(config["game"])]
    for most, games in HEATS.items():
        rates = win_rates(config, player, ways[:most], games, seed=games)
        ways = [ways[place] for place in sorted(range(len(rates)), key=lambda place: -rates[place])]
    return ways[0]


def main(only: list[str]) -> None:
    warnings.simplefilter("ignore")  # many ways of the grid do nothing at some tables
    print("| table | wins by the search | by the grid | gain that it gave | on another seed |\n|---|--:|--:|--:|--:|")
    for name in [list(TABLES)[int(index)] for index in only] or TABLES:
        config, player = TABLES[name]
        found = cs.tactics(config).best.set_index("player").loc[player]
        ways = [{f"players.{player}.patience": 3}, found.changes, best_of_the_grid(config, player)]
        usual, ours, grids = win_rates(config, player, [way or ways[0] for way in ways], 400_000, seed=12345)
        print(f"| {name} | {ours:.1%} | {grids:.1%} | {found.gain:.1%} | {ours - usual:.1%} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
