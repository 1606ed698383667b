"""Random configs of any game, made of the `test_values` in each setting's declaration."""

import functools
import random

import cardslap_sim as cs
from cardslap_sim.games import GAMES
from cardslap_simulate.tables.setups import Series
from support import EXAMPLES, plan_of

COUNT = 60
RULE_CHANCE, TRAIT_CHANCE, SERIES_CHANCE, UNCERTAIN_CHANCE = 0.4, 0.15, 0.5, 0.3
FOR_ALL_CHANCE = 0.1  # some traits, such as slap_share, are for all players or none


@functools.cache
def random_tables(game, count=COUNT, quick_path=None):
    """The same every time. With a `quick_path`, only tables that it supports."""
    rng = random.Random(f"{game} {count}")
    return [random_table(game, rng, quick_path) for _ in range(count)]


def random_table(game, rng, quick_path=None):
    """Settings are tried one at a time, and left out if they contradict those before."""
    simulation = GAMES[game].simulation
    seats = quick_path.seats if quick_path else [seat for seat in (2, 2, 2, 3, 4, 5, 7, 16) if seat in simulation.seats]
    players = rng.choice(seats)
    config = {"game": game, "players": [{} for _ in range(players)], "rules": dict(EXAMPLES[game].short)}
    config["uncertainty"] = "none"

    def try_out(changed):
        try:
            setup = plan_of(changed).scenarios[0].setup
        except cs.ConfigError:
            return
        if quick_path is None or quick_path.supports(setup):
            config.update(changed)

    def with_trait(key, values, chance):
        players = [one | {key: rng.choice(values)} if rng.random() < chance else one for one in config["players"]]
        return config | {"players": players}

    rules = list(simulation.rules.declarations().items())
    for key, rule in rng.sample(rules, len(rules)):
        if rng.random() < RULE_CHANCE:
            try_out(config | {"rules": config["rules"] | {key: rng.choice(rule.test_values)}})
    for key, trait in rng.sample(list(simulation.traits.items()), len(simulation.traits)):
        changed = with_trait(key, trait.test_values, 1 if rng.random() < FOR_ALL_CHANCE else TRAIT_CHANCE)
        if changed != config:
            try_out(changed)
    if rng.random() < SERIES_CHANCE:
        try_out(config | {"series": {key: rng.choice(one.test_values) for key, one in Series.declarations().items()}})
    if rng.random() < UNCERTAIN_CHANCE:
        try_out(config | {"uncertainty": rng.choice(["typical", "auto"])})
    return config


def varied_settings(tables):
    """Each as `section.key`."""
    found = set()
    for config in tables:
        found.update(f"rules.{key}" for key in config["rules"])
        found.update(f"players.{key}" for player in config["players"] for key in player)
        found.update(f"series.{key}" for key in config.get("series", {}))
    return found
