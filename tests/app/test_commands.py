import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_sim.engine import progress
from support import FAMILY, assert_same_results, cli, ratscrew, ratuki, write_config

pytestmark = pytest.mark.usefixtures("here")


@pytest.mark.slow
def test_from_init_to_a_report_in_a_folder_with_its_own_analysis_module(here):
    for name in ("analysis.py", "simulate.py"):
        Path(name).write_text("raise SystemExit('shadowed')")
    cli("init")
    assert "Mia (aged 8)" in cli("check", "config.yaml").stdout
    done = cli("run", "config.yaml", "--games", "8,000", "--seed", "3", "--set", "rules.slap_in=never", "--quiet")
    (folder,) = (here / "results").glob("config-*")
    assert "A game usually takes" in done.stdout
    assert done.stderr == ""
    expected = {
        "config.yaml",
        "summary.json",
        "summary.csv",
        "games",
        "charts",
        "report.html",
        "state",
        "draws.parquet",
    }
    assert {entry.name for entry in folder.iterdir()} == expected

    summary = json.loads((folder / "summary.json").read_text())
    assert [summary[key] for key in ("format", "game", "model", "seed", "complete")] == [2, "ratscrew", 1, 3, True]
    assert summary["scenarios"][0]["rules"]["slap_in"] == "never"
    results = cs.open_results(folder)
    assert_same_results(results, cs.run(folder / "config.yaml"))
    pd.testing.assert_frame_equal(pd.read_parquet(folder / "games"), results.games)
    pd.testing.assert_frame_equal(pd.read_csv(folder / "summary.csv"), results.summary)

    page = (folder / "report.html").read_bytes()
    (folder / "report.html").unlink()
    assert cli("report", folder).stdout.startswith(done.stdout.partition("Report:")[0])
    assert (folder / "report.html").read_bytes() == page


def test_init_lists_examples_and_never_overwrites():
    assert "starter" in cli("init", "--list").stdout
    Path("mine.yaml").write_text("precious")
    assert "never overwritten" in cli("init", "ratuki", "mine.yaml", status=2).stderr
    assert Path("mine.yaml").read_text() == "precious"
    assert "Did you mean 'ratuki'" in cli("init", "ratuky", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run nowhere.yaml", "no such file"),
        ("run .", "not a results folder"),
        ("check .", "is not a results folder"),
        ("run config.yaml --games many", "--games many: games: expected a number"),
        ("run config.yaml --set rules.pax=2", "--set rules.pax=2: rules.pax: unknown key"),
        ("run config.yaml --set lockout", "PATH=VALUE"),
        ("run config.yaml --threads 0", "threads must be"),
        ("run config.yaml --out config.yaml", "a file is in the way"),
        ("run config.yaml --open --no-report", "cannot go with"),
        ("report .", "not a results folder"),
        ("replay config.yaml --game -1", "game must be"),
        ("replay config.yaml --scenario x", "unknown scenario"),
        ("replay config.yaml --chart x.doc", "must end in"),
    ],
)
@pytest.mark.slow
def test_bad_input_exits_with_2(arguments, message, here):
    write_config(ratscrew())
    done = cli(*arguments.split(), status=2)
    assert message in done.stderr
    assert (done.stdout, [entry.name for entry in here.iterdir()]) == ("", ["config.yaml"])


@pytest.mark.slow
def test_replay_shows_the_longest_game_of_a_run():
    config = write_config(ratuki(FAMILY) | {"games": 200, "variants": {"short": {"rules.target": 50}}})
    games = cs.run(config).games.query("variant == 'short'")
    longest = games.loc[games.minutes.idxmax()].to_dict()
    arguments = "replay", config, "--game", longest["game"], "--scenario", "short"
    assert json.loads(cli(*arguments, "--json", "--chart", "game.png").stdout) == longest
    assert Path("game.png").read_bytes().startswith(b"\x89PNG")
    assert f"{longest['winner']} wins game {longest['game']} after {longest['cards']} cards" in cli(*arguments).stdout


def test_one_schema_serves_scenarios_with_other_players():
    config = ratuki() | {"games": 50, "sweep": {"players": [2, 3], "rules.rounds": ["none", 1]}}
    results = cs.run(config, keep_games=20, out="out", report=False)
    games = pd.read_parquet("out/games")
    assert list(games.columns[:5]) == ["scenario", "variant", "players", "rules.rounds", "game"]
    assert list(games.game) == [*range(20)] * 4
    assert games["score.P3"].isna().equals(games.players == 2)
    with pytest.warns(UserWarning, match="80 of the 200 games"):
        pd.testing.assert_frame_equal(results.games, games)


def test_no_stored_games_still_leaves_a_readable_folder():
    cs.run(ratscrew(), games=50, keep_games=0, out="out", report=False)
    assert "minutes" in pd.read_parquet("out/games").columns


def test_run_writes_nothing_without_out(here):
    results = cs.run(ratscrew(), games=50)
    assert "<table>" in results._repr_html_()
    assert not list(here.iterdir())


def test_a_long_run_says_so_early(monkeypatch):
    clock = iter([0, 3])
    monkeypatch.setattr(progress.time, "monotonic", lambda: next(clock))
    shown = progress.Progress(None)
    shown.advance(10, 10, 10_000, may_end_early=False)
    with pytest.warns(UserWarning, match="about 50 min"):
        shown.advance(10, 20, 10_000, may_end_early=False)


SEARCH = {"balance": {"options": {"players.Mia.bonus": [5, 10]}, "budget": 4000}}


@pytest.mark.parametrize("job", [cs.run, cs.balance])
def test_progress_rises_to_its_total_and_stops_the_job_by_raising(job):
    calls, config = [], ratuki(FAMILY[:2], rounds=1) | {"games": 5000} | SEARCH
    job(config, progress=lambda *given: calls.append(given))
    dones, (done, total, label) = [call[0] for call in calls], calls[-1]
    assert (dones, done, "games" in label) == (sorted(dones), total, True)
    assert dones[0] < total
    with pytest.raises(ZeroDivisionError):
        job(config, out="out", report=False, progress=lambda *_: 1 / 0)
    assert job(config, out="out", report=False).folder == Path("out").absolute()


@pytest.mark.parametrize("arguments", [["--help"], ["check", "config.yaml"], ["init", "--list"]])
def test_quick_commands_import_nothing_heavy(arguments):
    write_config(ratscrew() | {"precision": {"minutes": 1}})
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "cardslap_sim", *arguments], capture_output=True, text=True
    )
    imported = {line.rpartition("| ")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "click" in imported) == (0, True)
    assert not imported & {"numpy", "scipy", "numba", "pandas", "matplotlib", "pyarrow"}


def test_the_public_names():
    """These are promised: names may be added here, and never taken away."""

    def public(thing):
        return " ".join(name for name in dir(thing) if not name.startswith("_"))

    assert public(cs) == (
        "Balance ClusterError Config ConfigError Fit InputError Message Replay Results Tactics "
        "balance examples fit load_config open_results reflex_test replay report run schema tactics"
    )
    assert public(cs.Config) == "after_game before_last_game edited game games save scenarios seed settings"
    assert public(cs.Results) == (
        "card card_with chances charts checks complete draws effects findings folder games highlights plot positions "
        "summary"
    )
    assert public(cs.Replay) == "deal events plot row story"
    assert public(cs.Balance) == "candidates card changes config findings folder games met metrics tips"
    assert public(cs.Tactics) == "best charts exploit findings folder plot settled tried"
    assert all(getattr(cs, name).__doc__ for name in cs.__all__)


@pytest.mark.slow
@pytest.mark.parametrize(("job", "table"), [(cs.run, "summary.csv"), (cs.balance, "best.yaml")])
def test_findings_are_given_before_the_report_is_drawn(job, table, here):
    def on_findings(found):
        seen.append((found.findings, (found.folder / table).exists(), (found.folder / "report.html").exists()))

    seen, config = [], {"game": "ratscrew", "players": 2, "balance": {"options": {"players.P1.toll": [1]}}}
    found = job(config, games=500, out="out", on_findings=on_findings)
    assert seen == [(found.findings, True, False)]
    assert (here / "out/report.html").exists()
