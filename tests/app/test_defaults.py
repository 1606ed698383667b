"""A default can change, and nothing that was stored or is played the quick way gets it wrong."""

import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_sim.engine import pools
from cardslap_sim.games import GAMES
from cardslap_sim.storage import store
from support import BY_AGE, assert_same_results, cli, plan_of, ratscrew, refusal, shipped, write_config

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.filterwarnings("ignore:These are")]

CONFIG = ratscrew([BY_AGE[0] | {"hands": "lap"}, "Mum", BY_AGE[1]]) | {
    "uncertainty": "typical",
    "games": 12_000,
    "keep_games": 100,
    "series": {"games": 2},
    "variants": {"four": {"players": 4}, "quicker": {"players.Mum.reflex.mu": 450}},
}
# A later version, in which a default of each kind has changed.
LATER = """
import pandas as pd
from cardslap_simulate.games.ratscrew.rules import Rules
from cardslap_simulate.players import player, profiles
from cardslap_simulate.tables.unknowns import Typical

for group, key, value in [
    (player.Player, "pace", 1.5),
    (player.Player, "gives_up_min", 0.5),
    (Rules, "penalty_cards", 2),
    (Rules, "leads", "next"),
    (Typical, "miss", 0.8),
]:
    group.model_fields[key].default = value
player.HANDS_MS["lap"] = 20
profiles.PROFILES["adult"]["flip_ms"] = 700

import cardslap_sim as cs
from cardslap_sim.config.settings import TopLevel

TopLevel.model_fields["seed"].default = 5
"""


def later(code):
    done = subprocess.run([sys.executable, "-c", LATER + code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


class Stop(Exception):
    pass


def stop_halfway(config, monkeypatch):
    def stop(done, total, _label):
        if done > total / 2:
            raise Stop

    monkeypatch.setattr(store, "_FIRST_SAVE_SECONDS", 0)
    monkeypatch.setattr(store, "SAVE_SECONDS", 0)
    with pytest.raises(Stop):
        cs.run(config, out="out", progress=stop)
    assert not cs.open_results("out").complete


@pytest.mark.slow
def test_a_stopped_folder_and_its_config_outlast_new_defaults(monkeypatch):
    stop_halfway(write_config(CONFIG), monkeypatch)
    refused = later("""
try:
    cs.run("config.yaml", out="out")
except cs.InputError as error:
    print(error)
cs.run("config.yaml").summary.to_pickle("new.pickle")
cs.run("out/config.yaml").summary.to_pickle("pinned.pickle")
cs.run("out", report=False)
""")
    assert "cardslap-sim run " in refused and "overwrite" not in refused
    unbroken = cs.run(CONFIG)
    assert_same_results(cs.open_results("out"), unbroken)
    pd.testing.assert_frame_equal(pd.read_pickle("pinned.pickle"), unbroken.summary, check_exact=True)
    assert not pd.read_pickle("new.pickle").equals(unbroken.summary)


@pytest.mark.slow
def test_no_quick_path_ignores_a_new_default():
    later('cs.run({"game": "ratscrew", "uncertainty": "none"}, games=3000).games.to_pickle("games.pickle")')
    traits = {"pace": 1.5, "gives_up_min": 0.5, "flip_ms": 700}
    typed = ratscrew([traits] * 4, penalty_cards=2, leads="next") | {"uncertainty": "none", "seed": 5}
    pd.testing.assert_frame_equal(pd.read_pickle("games.pickle"), cs.run(typed, games=3000).games)


@pytest.mark.parametrize("name", ["starter", "ratuki", "taco-cat", "own-patterns", "study-table-size"])
def test_pinned_defaults_give_the_same_plan(name):
    config = shipped(name)
    pinned = write_config(config._loaded.with_defaults_pinned())
    assert plan_of(pinned).to_json() == plan_of(config).to_json()
    assert type(plan_of(config)).from_json(plan_of(config).to_json()).scenarios == plan_of(config).scenarios


def test_a_pinned_default_that_cannot_be_is_refused():
    (fault,) = refusal("game: ratscrew\ndefaults: {rules: {packs: 99}}")
    assert "defaults" in fault and "packs" in fault


@pytest.mark.slow
def test_a_folder_goes_on_to_more_games_without_its_config():
    config = ratscrew(3) | {"games": 300}
    cs.run(config, out="out", report=False)
    cli("run", "out", "--games", "1e3", "--no-report")
    assert_same_results(cs.open_results("out"), cs.run(config, games=1000))
    assert cs.load_config("out/config.yaml").games == 1000
    Path("out/config.yaml").unlink()
    assert_same_results(cs.run("out", games=1200, report=False), cs.run(config, games=1200))


@pytest.mark.parametrize("given", [{"seed": 1}, {"overwrite": True}, {"out": "other"}, {"games": 10}])
def test_a_folder_takes_no_other_change(given):
    first = cs.run(ratscrew(), games=50, out="out", report=False)
    with pytest.raises(cs.InputError, match=next(iter(given))):
        cs.run("out", **given)
    assert_same_results(cs.open_results("out"), first)


def test_a_folder_of_another_model_is_kept_and_its_settings_are_played_afresh(monkeypatch):
    monkeypatch.setattr(pools.Threads, "chunk_games", 100)
    config = ratscrew(penalty_cards=3) | {"games": 600, "uncertainty": "none"}
    stop_halfway(config, monkeypatch)
    shutil.copytree("out", "before")
    game = GAMES["ratscrew"]
    monkeypatch.setitem(GAMES, "ratscrew", replace(game, simulation=replace(game.simulation, model=99)))
    with pytest.warns(UserWarning, match="afresh"):
        results = cs.run("out", report=False)
    assert results.folder.name == "out-model-99"
    assert_same_results(results, cs.run(config))
    assert Path("out/state/manifest.json").read_bytes() == Path("before/state/manifest.json").read_bytes()
    assert plan_of("out-model-99/config.yaml") == plan_of(config)
