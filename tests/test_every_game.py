"""What every game in `GAMES` must do. A new game needs only its entry in `support.EXAMPLES`."""

import os
import re
from dataclasses import MISSING, fields
from pathlib import Path

import pandas as pd
import pytest
from exact_tables import exact

import cardslap_sim as cs
from cardslap_sim.engine import pools
from cardslap_sim.games import GAMES, Game
from cardslap_sim.storage import store
from cardslap_simulate.players.player import Player
from cardslap_simulate.tables.setups import Series
from random_tables import random_tables, varied_settings
from support import EXAMPLES, FAMILY, arrays, assert_same_results, cli, rows, write_config

KEPT = Path(__file__).parent / "simulate/kept"
pytestmark = [pytest.mark.parametrize("game", GAMES), pytest.mark.filterwarnings("ignore:With under 30")]


def family(game):
    return {"game": game, "players": FAMILY, "rules": EXAMPLES[game].rules, "variants": EXAMPLES[game].variants}


def test_every_setting_is_declared_and_the_random_tables_vary_it(game):
    simulation = GAMES[game].simulation
    assert set(simulation.rules.declarations()) == set(simulation.rules.model_fields)
    assert {"name", *Player.declarations()} == set(Player.model_fields)
    sections = {"rules": simulation.rules.declarations(), "players": simulation.traits, "series": Series.declarations()}
    declared = {f"{section}.{key}": one for section, settings in sections.items() for key, one in settings.items()}
    assert declared.keys() - varied_settings(random_tables(game)) == set()
    assert [path for path, one in declared.items() if one.default in one.test_values] == []


def test_the_kernel_gives_the_arrays_that_the_guide_names(game):
    names = {"winner", "cards", "lead_changes", "clock", "decided"}
    if GAMES[game].simulation.ladder:
        names.add("handicaps")
    given = arrays(family(game), 5)
    assert {(given[name].dtype.kind, given[name].shape[-1]) for name in names} == {("i", 5)}
    guide = (Path(__file__).parents[1] / "docs/adding-a-game.md").read_text(encoding="utf-8")
    assert [name for name in names if f"`{name}`" not in guide] == []


def assert_as_kept(name, text):
    """Set KEEP_GAMES=1 to write a file that does not exist yet. One for a released model never changes."""
    kept = KEPT / name
    if os.environ.get("KEEP_GAMES") and not kept.exists():
        kept.write_text(text, encoding="utf-8")
    assert text == kept.read_text(encoding="utf-8")


def test_pinned_rows(game):
    """If these change, raise the game's `model`."""
    far = cs.replay(exact(family(game)), game=10**12 - 1, seed=2**64 - 1).row
    pinned = pd.concat([rows(exact(family(game)), 4), pd.DataFrame([far])])
    name = f"{game}-model-{GAMES[game].simulation.model}.csv"
    columns = pd.read_csv(KEPT / name).columns if (KEPT / name).exists() else None  # a later release may add some
    assert_as_kept(name, pinned.to_csv(index=False, columns=columns, lineterminator="\n"))


def test_playthrough(game):
    """A change of the rules shows here as a readable diff."""
    story = cs.replay(exact({"game": game, **EXAMPLES[game].tiny})).story()
    assert_as_kept(f"{game}-playthrough.txt", "\n".join(story) + "\n")


@pytest.mark.parametrize(("uncertainty", "games"), [("none", 3000), ("auto", 1001), ("auto", 10_500)])
def test_threads_and_chunk_sizes_change_nothing(game, uncertainty, games, monkeypatch):
    """Also while the first draws take turns, and once they are whole."""
    config = family(game) | {"games": games, "skill_probe_ms": 20, "uncertainty": uncertainty}
    usual = cs.run(config, threads=1)
    monkeypatch.setattr(pools.Threads, "chunk_games", 37)
    assert_same_results(cs.run(config, threads=3), usual)


def test_a_short_run_is_the_start_of_a_longer_one_whatever_else_is_in_the_file(game):
    alone = {key: value for key, value in family(game).items() if key != "variants"}
    short, long = rows(alone, 100), rows(family(game), 2500).head(100)
    pd.testing.assert_frame_equal(short, long[short.columns].astype(short.dtypes))  # a variant may add columns
    assert not rows(alone, 100).cards.equals(rows(alone, 100, seed=1).cards)


@pytest.mark.slow
def test_an_older_processor_plays_the_same_games(game, here):
    families = [{"dist": family, "mean": 560, "sd": 90} for family in ("lognormal", "gamma", "wald", "weibull")]
    config = write_config(family(game) | {"games": 2000, "sweep": {"players.Dad.reflex": families}})
    older = {
        "NUMBA_CPU_NAME": "generic",
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2",
        "NPY_DISABLE_CPU_FEATURES": "AVX2 FMA3 AVX512F X86_V3 X86_V4",
    }
    cli("run", config, "--no-report", "--out", "new")
    cli("run", config, "--no-report", "--out", "old", env=older)
    assert Path("old/summary.json").read_bytes() == Path("new/summary.json").read_bytes()
    pd.testing.assert_frame_equal(pd.read_parquet("old/games"), pd.read_parquet("new/games"), check_exact=True)


def test_a_replay_is_the_game_that_the_run_played_at_any_table(game):
    for config in random_tables(game):
        played, replay = rows(config, 4, threads=1).iloc[3], cs.replay(config, game=3)
        assert {key: value for key, value in replay.row.items() if value is not None} == played.dropna().to_dict()
        assert replay.events.minutes.is_monotonic_increasing


def test_any_table_has_a_card_that_names_everyone_and_no_setting(game):
    keys = "|".join(key for key in (*GAMES[game].simulation.rules.model_fields, *Player.model_fields) if "_" in key)
    for config in random_tables(game)[:20]:
        card = cs.run(config, games=2, threads=1).card.partition("<main>")[2]
        assert all(f"P{seat + 1}" in card for seat in range(len(config["players"])))
        assert not re.search(keys, card)


def test_a_stopped_run_goes_on_to_the_same_results(game, here, monkeypatch):
    def stop_half_way(done, total, _label):
        if done > total / 2:
            raise KeyboardInterrupt

    config = family(game) | {"games": 1200, "series": {"games": 3}}
    monkeypatch.setattr(pools.Threads, "chunk_games", 300)
    monkeypatch.setattr(store, "SAVE_SECONDS", 0)
    monkeypatch.setattr(store, "_FIRST_SAVE_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        cs.run(config, out="out", report=False, progress=stop_half_way)
    stopped = cs.open_results("out")
    assert not stopped.complete
    assert not stopped.summary.empty
    assert_same_results(cs.run(config, out="out", report=False), cs.run(config))


def only_required_parts(half):
    required = [one.name for one in fields(half) if one.default is MISSING and one.default_factory is MISSING]
    return type(half)(**{name: getattr(half, name) for name in required})


@pytest.mark.slow
@pytest.mark.parametrize("parts", ["all", "required"])
def test_it_gives_a_report_a_replay_and_fair_rules(game, parts, here, monkeypatch):
    """Also with no ladder, levers, findings or charts of its own."""
    if parts == "required":
        bare = Game(only_required_parts(GAMES[game].simulation), only_required_parts(GAMES[game].analysis))
        monkeypatch.setitem(GAMES, game, bare)
    config = family(game) | {"games": 10_000, "uncertainty": "typical", "series": {"games": 4}}
    results = cs.run(config, out="run")
    report = Path("run/report.html").read_text(encoding="utf-8")
    assert {"length", "wins"} <= set(results.charts)
    assert all(Path(f"run/charts/{name}.png").exists() for name in ("lengths", "wins"))
    assert all(results.plot(name).get_suptitle() for name in results.charts)
    assert ("Mia" in report, 'class="card"' in report) == (True, True)
    assert cs.replay(config, game=2).row["minutes"] == results.games.minutes[2]
    assert cs.load_config(config).after_game("Mia").before_last_game().settings == cs.load_config(config).settings

    options = {"players.Dad.shift_ms": range(0, 400, 20), "players.Gran.shift_ms": range(0, 400, 20)}
    found = cs.balance(config | {"balance": {"options": options, "budget": 100_000}}, out="fair")
    assert found.metrics["unfairness"]["value"] < results.summary.set_index("metric").value["unfairness"].iloc[0]
