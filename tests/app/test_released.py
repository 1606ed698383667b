"""Results folders as released versions wrote them. These never change, and every later version opens them whole."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated

import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_analysis.counting.quantities import counts
from cardslap_analysis.statistics.histogram import Histogram
from cardslap_analysis.statistics.metrics import mean, with_quantiles
from cardslap_sim.config.paths import without
from cardslap_sim.games import GAMES
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import setting
from cardslap_simulate.settings.readers import count
from support import cli, plan_of, text_of

RELEASED = Path(__file__).parent / "released"
FOLDERS = sorted(RELEASED.glob("format-*"))
each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def test_there_is_a_folder_of_each_game():
    assert {"format-1-ratscrew", "format-1-ratuki"} <= {folder.name for folder in FOLDERS}


@each_folder
def test_it_opens_with_every_figure_and_row(folder):
    results, saved = cs.open_results(folder), pd.read_csv(folder / "summary.csv")
    assert results.complete
    pd.testing.assert_frame_equal(saved[["scenario", "metric"]].merge(results.summary)[saved.columns], saved)
    with pytest.warns(UserWarning, match="80 of the 400 games"):
        pd.testing.assert_frame_equal(results.games, pd.read_parquet(folder / "games"))
    assert cs.load_config(folder / "config.yaml").scenarios == list(saved.scenario.unique())


@each_folder
@pytest.mark.slow
def test_its_report_can_be_made(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    cli("report", copy)
    assert "A released folder" in (copy / "report.html").read_text(encoding="utf-8")
    old, new = (json.loads((one / "summary.json").read_text())["scenarios"] for one in (folder, copy))
    for before, after in zip(old, new, strict=True):
        assert before["rules"].items() <= after["rules"].items()
        assert before["players"][1].items() <= after["players"][1].items()


def copy_of(name, here):
    shutil.copytree(RELEASED / name, here, dirs_exist_ok=True)
    (folder,) = (here / "results").iterdir()
    return folder


def assert_goes_on_to_the_unbroken_run(folder):
    """Returns the results."""
    assert not cs.report(folder).complete
    results = cs.run(folder)
    assert (results.folder, results.complete) == (folder, True)
    unbroken = pd.read_csv("unbroken-summary.csv", float_precision="round_trip")
    found = unbroken[["scenario", "metric"]].merge(results.summary)[unbroken.columns]
    pd.testing.assert_frame_equal(found, unbroken, check_exact=True)
    pd.testing.assert_frame_equal(pd.read_parquet(folder / "games"), pd.read_parquet("unbroken-games.parquet"))
    return results


@pytest.mark.slow
@pytest.mark.parametrize("game", ["ratscrew", "ratuki"])
def test_a_stopped_run_goes_on_after_the_product_has_grown(game, here, monkeypatch):
    grow(monkeypatch, game)
    fresh = cs.run({"game": game, "set": {"players.P1.luck": 1}}, games=50)
    assert fresh.summary.set_index("metric").value["twice"] == pytest.approx(2 * fresh.games.cards.mean())
    assert fresh.games.twice.equals(2 * fresh.games.cards)

    results = assert_goes_on_to_the_unbroken_run(copy_of(f"stopped-{game}", here))
    assert "twice" not in set(results.summary.metric)
    finished = cs.report(shutil.copytree(RELEASED / f"format-1-{game}", here / "finished"))
    assert "twice" not in set(finished.summary.metric)


def grow(monkeypatch, name):
    """Adds a headline metric with quantiles, a column and a player's setting, as a later version would."""

    class Luckier(Player):
        luck: Annotated[int, count(0, 9)] = setting(0, "Made up", test_values=[9])

    game, usual = GAMES[name], GAMES[name].analysis.counting()

    def quantities(arrays, inputs):
        found, twice = usual.quantities(arrays, inputs), 2 * arrays["cards"]
        found.per_game["twice"], found.histograms["twice"] = twice, Histogram.of(twice)
        return found

    counting = SimpleNamespace(
        quantities=quantities,
        columns=lambda arrays, inputs: usual.columns(arrays, inputs) | {"twice": counts(2 * arrays["cards"])},
    )
    analysis = replace(
        game.analysis,
        metrics=lambda names: [*game.analysis.metrics(names), *with_quantiles(mean("twice", "Twice the cards"))],
        schema=lambda names: game.analysis.schema(names) | {"twice": "int32"},
        headlines=(*game.analysis.headlines, "twice"),
        counting=lambda: counting,
    )
    monkeypatch.setitem(GAMES, name, replace(game, analysis=analysis))
    for module in ("setups", "plan", "defaults"):
        monkeypatch.setattr(f"cardslap_sim.config.{module}.Player", Luckier)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["ratscrew", "ratuki"])
def test_a_config_with_the_same_settings_finds_the_run_that_a_release_began(game, here):
    folder = copy_of(f"stopped-{game}", here)
    config = cs.load_config("night.yaml", overrides={"uncertainty": "none", "rules.slowdown": 1})
    assert cs.run(config, out=True, report=False).folder == folder


@pytest.mark.slow
@pytest.mark.parametrize("name", ["balance-finished", "balance-ladder", "balance-night"])
def test_a_finished_search_gives_its_stored_answer_every_time_and_plays_nothing(name, here, monkeypatch):
    folder = copy_of(name, here)
    stored, best = json.loads((folder / "balance.json").read_text()), cs.load_config(folder / "best.yaml")
    monkeypatch.setattr("cardslap_sim.engine.pools.play_chunk", None)
    for report in (False, True):
        found = cs.balance(folder, report=report)
        assert [found.met, found.changes, found.candidates, found.games, found.metrics] == [
            stored[key] for key in ("met", "changes", "candidates", "games", "metrics")
        ]
        assert json.loads((folder / "balance.json").read_text()) == stored
        assert without(found.config, "defaults") == best._loaded.tree
    assert cs.load_config(folder / "config.yaml").settings["rules"]["slowdown"] == 1
    wins = f"Dad {stored['metrics']['win_rate.Dad']['value']:.0%}"
    assert all(wins in text for text in (found.card, str(found), (folder / "report.html").read_text(encoding="utf-8")))


@pytest.mark.slow
def test_a_stopped_search_starts_again_and_says_so(here):
    folder = copy_of("balance-stopped", here)
    assert "starts again" in cli("balance", folder, "--no-report").stderr
    finished = next((RELEASED / "balance-finished").rglob("balance.json"))
    assert json.loads((folder / "balance.json").read_text())["changes"] == json.loads(finished.read_text())["changes"]


FAMILIES = ["family-{}-ratscrew", "family-{}-ratuki", "tokens-{}-ratscrew", "tokens-{}-ratuki", "tokens-{}-slap"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [*(name.format("finished") for name in FAMILIES), "doubted"])
@pytest.mark.filterwarnings("ignore:No plausible table")
def test_a_familys_finished_folder_opens_with_every_figure_row_and_draw(name, here):
    folder = copy_of(name, here)
    summary = pd.read_csv(folder / "summary.csv", float_precision="round_trip")
    draws, games = pd.read_parquet(folder / "draws.parquet"), pd.read_parquet(folder / "games")
    for results in (cs.open_results(folder), cs.run(folder, report=name.startswith("tokens"))):
        assert (results.folder, results.complete) == (folder, True)
        found = summary[["scenario", "metric"]].merge(results.summary)[summary.columns]
        pd.testing.assert_frame_equal(found, summary, check_exact=True)
        pd.testing.assert_frame_equal(results.draws[draws.columns], draws, check_exact=True)
        pd.testing.assert_frame_equal(pd.read_parquet(folder / "games"), games, check_exact=True)
        assert any("entry 2 of your games" in finding for finding in results.findings) == (name == "doubted")


@pytest.mark.slow
@pytest.mark.parametrize("name", [name.format("stopped") for name in FAMILIES])
def test_a_familys_stopped_run_goes_on_with_what_it_had_learned(name, here):
    folder = copy_of(name, here)
    if name.startswith("tokens"):
        partial = pd.read_csv("partial-summary.csv", float_precision="round_trip")
        found = partial[["scenario", "metric"]].merge(cs.open_results(folder).summary)[partial.columns]
        pd.testing.assert_frame_equal(found, partial, check_exact=True)
    assert_goes_on_to_the_unbroken_run(folder)


def test_a_folder_whose_cards_now_mean_something_else_opens_and_gets_no_new_games(here):
    folder = copy_of("minus-card", here)
    with pytest.warns(UserWarning, match="played afresh"):
        afresh = cs.run(folder, games=80, report=False)
    assert (len(cs.open_results(folder).games), len(afresh.games)) == (40, 80)
    with pytest.raises(cs.InputError, match="can no longer be replayed"):
        cs.replay(folder)


@pytest.mark.parametrize("name", ["tokens-finished-ratscrew", "tokens-finished-ratuki", "format-1-ratscrew"])
def test_a_folder_replays_its_own_rows(name, here):
    folder = copy_of(name, here) if name.startswith("tokens") else RELEASED / name
    row = pd.read_parquet(folder / "games").iloc[-1]
    replayed = json.loads(cli("replay", folder, "--game", row.game, "--scenario", row.scenario, "--json").stdout)
    assert (replayed["cards"], replayed["minutes"]) == (row.cards, pytest.approx(row.minutes))


def test_checking_a_folder_says_what_was_played_there_and_not_what_its_config_means_today(here):
    folder = RELEASED / "format-1-ratscrew"
    then, today = (cs.load_config(one).settings["rules"]["slowdown"] for one in (folder, folder / "config.yaml"))
    assert then == 1 != today
    assert cli("check", folder).stdout.split() == str(cs.load_config(folder)).split()
    shutil.copy(folder / "config.yaml", here)
    with pytest.raises(cs.InputError, match="is not a results folder"):
        cs.load_config(here)


def assert_holds(found, pinned):
    """A later version may give more keys."""
    if isinstance(pinned, dict):
        for key, value in pinned.items():
            assert_holds(found[key], value)
    elif isinstance(pinned, list):
        for one, value in zip(found, pinned, strict=True):
            assert_holds(one, value)
    else:
        assert found == pinned


@pytest.mark.parametrize("name", ["page", "page-family"])
@pytest.mark.filterwarnings("error")
def test_what_the_page_wrote_opens_whole_in_every_game(name, here):
    """meaning.json has what the release itself read from the file."""
    pinned = json.loads((RELEASED / name / "meaning.json").read_text(encoding="utf-8"))
    before = (RELEASED / name / "config.yaml").read_bytes()
    config = cs.load_config(RELEASED / name / "config.yaml")
    assert (RELEASED / name / "config.yaml").read_bytes() == before
    for game, meant in pinned.items():
        config = config.edited({"game": game} | ({"title": "Snap"} if game == "slap" else {}))
        tables = [
            entry.setup.saved() | {"is_typical": bool(entry.setup.typical_sds)} for entry in plan_of(config).played
        ]
        settings = config.settings
        settings["unknowns"].remove("rules.slowdown")  # the release had no pauses
        assert_holds({"settings": settings, "tables": tables}, meant)
        assert text_of(config).count("age: 70") == 1
        config = cs.load_config("saved.yaml")


@pytest.mark.filterwarnings("ignore:Too few trials")
def test_the_pages_sittings_give_the_reflexes_that_it_saved():
    fitted = cs.fit(RELEASED / "page/config-reflexes.csv", ranges=True).players
    saved = cs.load_config(RELEASED / "page/config.yaml").settings["players"]
    assert [player["name"] for player in fitted] == ["Dad", "Zoë"]
    assert_holds(saved[1], fitted[1])
