"""What many tests need."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_sim.engine.chunks import play_arrays, prepare
from cardslap_sim.storage.learned import NOTHING
from cardslap_simulate.games.ratscrew.patterns import DIFFICULTIES

PROJECT = Path(__file__).parents[1]
SHARED = PROJECT.parent / "shared" / "data"
COMMAND = [sys.executable, "-m", "cardslap_sim"]

FAMILY = ["Dad", {"name": "Mia", "profile": "child"}, {"name": "Gran", "profile": "senior"}]
BEGGAR = {"slaps": [], "ending": "last_turn"}
BY_AGE = [{"name": "Dad", "age": 41}, {"name": "Mia", "age": 8}, {"name": "Gran", "age": 70}]
HAND_WRITTEN = """\
# Sundays, as we really play
game: ratscrew
games: 20_000
uncertainty: typical
players:
  - {name: Dad, age: 41, shift_ms: -80 to 40}  # quick, he thinks
  - {name: Mia, age: 8}
  - name: Gran
    age: 70  # or so she says
rules:
    slaps:
      - double  # of course
      - sandwich
      - {name: seesaw, cards: x y x y}
    penalty_ms: 1e3
# Last week
played:
  - {winner: Mia, with: {rules: {penalty_cards: 2}}}
  - {wins: {Dad: 2, Gran: 1}, minutes: 9}
variants:
  short: {rules.time_limit_min: 5, players.Mia.cards: 30}
  strict: {rules.lockout: yes}
# The end
"""


class Example(NamedTuple):
    """What the tests that run over every game need to know of one."""

    rules: dict  # for the family
    variants: dict
    short: dict  # rules that cut any random table's games short
    tiny: dict  # a whole config whose replay can be read through


EXAMPLES = {
    "ratscrew": Example(
        rules={},
        variants={"wild": {"rules.slaps": ["flush", "run"], "rules.pickup": "shuffled"}},
        short={"max_cards": 600},
        tiny={
            "players": [{"name": "Dad", "false_slap": 0.1}, *FAMILY[1:]],
            "rules": {"deck": "2 2 3 3 4 4 5 5 10 J Q K", "stoppers": [10]},
        },
    ),
    "ratuki": Example(
        rules={"target": 40},
        variants={"one": {"rules.rounds": 1}},
        short={"max_rounds": 3},
        tiny={"players": FAMILY[:2], "rules": {"deck": {1: 3, 2: 2, 3: 2, 4: 2, 5: 1, "wild": 1}, "rounds": 2}},
    ),
    "slap": Example(
        rules={"piles": "own", "chant": ["A", "K"], "slaps": ["pair", "chant"], "time_limit_min": 6},
        variants={"shedding": {"rules.aim": "shed", "rules.piles": "one"}},
        short={"max_cards": 600},
        tiny={
            "players": [{"name": "Dad", "false_slap": 0.1}, *FAMILY[1:]],
            "rules": {
                "deck": {"taco": 3, "cat": 3, "2 goat": 2, "gorilla": 1},
                "chant": ["taco", "cat", "goat"],
                "slaps": ["chant", {"name": "gesture", "cards": ["gorilla"], "action_ms": 700}],
                "aim": "shed",
                "last_slap": True,
            },
        },
    ),
}

# What `make bench` times.
WORKLOADS = {
    "two adults": {"game": "ratscrew", "players": 2},
    "four adults": {"game": "ratscrew", "players": 4},
    "everything slaps": {
        "game": "ratscrew",
        "players": [{"name": profile, "profile": profile} for profile in ("adult", "senior", "tipsy")],
        "rules": {"slaps": sorted({*DIFFICULTIES} - {"joker"})},
    },
    "ratuki four": {"game": "ratuki", "players": 4},
    "a real family": {
        "game": "ratscrew",
        "players": [player | {"toll": toll} for player, toll in zip(BY_AGE, (4, 0, 2), strict=True)],
        "uncertainty": "typical",
        "series": {"games": 10},
        "rules": {"time_limit_min": 15},
    },
}


def shared_cases(name, listing):
    """Parameters from a file of expected figures, or one skip where that folder is absent."""
    if not (SHARED / name).exists():
        return [pytest.param(None, marks=pytest.mark.skip(reason="../shared/data is absent"))]
    return [pytest.param(case, id=label) for label, case in listing(json.loads((SHARED / name).read_text()))]


def perfect(*shifts, **settings):
    """Flawless players A, B, ..., of whom the one with the lowest shift wins every race."""
    return [
        {"name": name, "profile": "perfect", "shift_ms": shift, **settings}
        for name, shift in zip("ABCDEFGHIJKLMNOP", shifts, strict=False)
    ]


def ratscrew(players=2, **rules):
    return {"game": "ratscrew", "players": players, "rules": rules}


def ratuki(players=2, **rules):
    return {"game": "ratuki", "players": players, "rules": rules}


def slap(players=2, **rules):
    return {"game": "slap", "players": players, "rules": rules}


def shipped(name, **overrides):
    return cs.load_config(PROJECT / f"configs/{name}.yaml", overrides=overrides)


def metrics(config, **arguments):
    """The first scenario's metrics, by name."""
    summary = cs.run(config, keep_games=0, **arguments).summary
    return summary[summary.scenario == summary.scenario[0]].set_index("metric")


def rows(config, games, **arguments):
    return cs.run(config, games=games, keep_games="all", **arguments).games


def plan_of(config):
    return cs.load_config(config)._loaded.plan


def work_of(config):
    plan = plan_of(config)
    return prepare(plan, plan.scenarios[0].setup, NOTHING)


def arrays(config, games, seed=0):
    """The kernel's own output."""
    return play_arrays(work_of(config)._replace(seed=seed), 0, games)


def assert_same_mean(ours, theirs, what):
    """Two samples agree within 4.5 standard errors, with room for events too rare to have been seen."""
    ours, theirs = np.asarray(ours, float), np.asarray(theirs, float)
    spread = max(ours.var(), theirs.var())
    allowed = 4.5 * math.sqrt(spread * (1 / len(ours) + 1 / len(theirs))) + 2 / len(theirs)
    assert abs(ours.mean() - theirs.mean()) <= allowed, what


def assert_same_results(first, second):
    pd.testing.assert_frame_equal(first.summary, second.summary, check_exact=True)
    pd.testing.assert_frame_equal(first.games, second.games, check_exact=True)


def cli(*arguments, status=0, env=None):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        timeout=300,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def write_config(config, name="config.yaml"):
    Path(name).write_text(
        config if isinstance(config, str) else json.dumps(config, ensure_ascii=False), encoding="utf-8"
    )
    return name


def loaded(text=HAND_WRITTEN):
    return cs.load_config(write_config(text))


def text_of(config):
    config.save("saved.yaml")
    return Path("saved.yaml").read_text(encoding="utf-8")


def as_played(config):
    return [(entry.setup.saved(), entry.wins) for entry in plan_of(config).played]


def refusal(config):
    """The lines with which a config, or a config's text, is refused."""
    with pytest.raises(cs.ConfigError) as caught:
        cs.load_config(write_config(config) if isinstance(config, str) else config)
    return str(caught.value).split("\n")
