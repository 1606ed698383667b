"""Nothing is lost or counted twice, however a run is stopped."""

import errno
import itertools
import json
import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_sim.engine import pools
from cardslap_sim.storage import files, parts, store
from support import COMMAND, FAMILY, assert_same_results, cli, ratscrew, write_config

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.filterwarnings("ignore:These are")]

SMALL = ratscrew(FAMILY) | {"games": 900, "keep_games": 500, "skill_probe_ms": 9, "variants": {"v": {"rules.packs": 2}}}


@pytest.fixture
def saving_often(monkeypatch):
    monkeypatch.setattr(pools.Threads, "chunk_games", 300)
    monkeypatch.setattr(store, "SAVE_SECONDS", 0)
    monkeypatch.setattr(store, "_FIRST_SAVE_SECONDS", 0)


def run(config=SMALL, **arguments):
    return cs.run(config, **{"out": "out", "report": False} | arguments)


def assert_whole(unbroken):
    assert_same_results(cs.open_results("out"), unbroken)
    pd.testing.assert_frame_equal(pd.read_parquet("out/games"), unbroken.games)
    assert not list(Path("out").rglob(".*"))


def saved_games():
    try:
        return int(cs.open_results("out").summary.groupby("scenario").games.first().sum())
    except cs.InputError:
        return 0


def start_and_wait_for_progress(config, *options):
    before = saved_games()
    process = subprocess.Popen(
        [*COMMAND, "run", config, "--out", "out", "--no-report", *options],
        stderr=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
    )
    while saved_games() == before and process.poll() is None:
        time.sleep(0.05)
    return process


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_real_processes_stopped_at_random_moments():
    config = write_config(
        ratscrew(4) | {"games": 330_000, "keep_games": 300_000, "variants": {"v": {"rules.lockout": True}}}
    )
    rng = random.Random(0)
    for stop, status in [(signal.SIGINT, 130), (signal.SIGKILL, -9), (signal.SIGTERM, -15), (signal.SIGKILL, -9)]:
        process = start_and_wait_for_progress(config, "--threads", "1")
        time.sleep(rng.random() * 0.4)
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate()[1]
        assert process.returncode == status
    assert "These results are partial" in cli("report", "out").stdout
    assert "These results are partial" in Path("out/report.html").read_text(encoding="utf-8")
    assert json.loads(Path("out/summary.json").read_text())["complete"] is False
    assert "Resuming after" in cli("run", config, "--out", "out", "--no-report").stderr
    assert_whole(cs.run(config))
    assert not Path("out/report.html").exists()  # it would still say "partial"


@pytest.mark.slow
def test_a_second_writer_is_refused_and_a_dead_one_never_blocks():
    config = write_config(ratscrew(4) | {"games": 10**9})
    process = start_and_wait_for_progress(config, "--threads", "1")
    try:
        for more in ([], ["--overwrite"]):
            assert "being written by another run" in cli("run", config, "--out", "out", *more, status=2).stderr
    finally:
        process.kill()
        process.communicate()
    assert run(overwrite=True).complete


class Crash(BaseException):
    """Gets past all tidying up, as a power cut would."""


@pytest.fixture(scope="module")
def folders_resumed():
    """Many failures leave the very same files, from which going on once is enough."""
    return set()


@pytest.mark.slow
@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), Crash()], ids=["full", "crash"])
@pytest.mark.usefixtures("saving_often")
def test_a_failure_at_each_write(failure, folders_resumed, monkeypatch):
    unbroken, sync = cs.run(SMALL), files._sync
    for failing in itertools.count():
        calls = itertools.count()

        def fail_once(descriptor, calls=calls, failing=failing):
            if next(calls) == failing:
                raise failure
            sync(descriptor)

        with monkeypatch.context() as patch:
            patch.setattr(files, "_sync", fail_once)
            try:
                run()
            except type(failure) as error:
                assert isinstance(error, Crash) or "the same command goes on" in str(error)
        if next(calls) <= failing:
            break
        left = frozenset((path, path.is_file() and path.read_bytes()) for path in Path("out").rglob("*"))
        if left not in folders_resumed:
            run()
            assert_whole(unbroken)
            folders_resumed.add(left)
        shutil.rmtree("out")
    assert failing > 30


@pytest.mark.usefixtures("saving_often")
def test_games_holds_only_whole_parts_at_every_moment(monkeypatch):
    seen = set()
    monkeypatch.setattr(files, "_sync", lambda _: seen.update(file.name for file in Path("out/games").glob("*")))
    run()
    assert seen == {file.name for file in Path("out/games").glob("part-*.parquet")}


def folders_left_by_every_kill(monkeypatch, **arguments):
    """Runs once, and copies the folder after each rename and deletion, which is all that a kill could leave."""
    copies = []

    def and_copy(step):
        def do(*given, **named):
            step(*given, **named)
            copies.append(shutil.copytree("out", f"killed-{len(copies)}"))

        return do

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", and_copy(Path.replace))
        patch.setattr(Path, "unlink", and_copy(Path.unlink))
        run(**arguments)
    return [Path(copy) for copy in copies]


@pytest.mark.slow
def test_no_kill_leaves_a_row_twice(monkeypatch):
    monkeypatch.setitem(parts._ROWS_PER_PART, "games", 400)
    run(games=300)
    copies = folders_left_by_every_kill(monkeypatch, games=600)
    unbroken = cs.run(SMALL, games=600)
    with_rows_waiting = 0
    for copy in copies:
        left, rows = cs.open_results(copy), pd.read_parquet(copy / "games")
        assert rows.empty or not rows.duplicated(["scenario", "game"]).any()
        assert len(left.games) >= 600
        with_rows_waiting += any(copy.glob("state/part-*"))
        if left.complete or (copy / "summary.json").exists():
            pd.testing.assert_frame_equal(rows, left.games)
        shutil.rmtree("out")
        copy.rename("out")
        assert run(games=600).complete
        assert_whole(unbroken)
    assert with_rows_waiting >= 4  # so kills came both before the new parts were committed, and after


def test_a_run_is_not_complete_while_windows_keeps_an_old_part(monkeypatch):
    def unless_a_part(file, missing_ok=False, unlink=Path.unlink):
        if file.name.startswith("part-"):
            raise PermissionError
        unlink(file, missing_ok)

    run(games=300)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", unless_a_part)
        assert not run(games=600).complete
    assert not json.loads(Path("out/summary.json").read_text())["complete"]
    assert run(games=600).complete
    assert_whole(cs.run(SMALL, games=600))


def test_drafts_are_swept():
    unbroken = run()
    Path("out/charts").mkdir()
    for name in ("games/.part-000000009.parquet", "state/.part-000000009.parquet", "charts/.wins.png"):
        Path("out", f"{name}.unfinished").write_text("half")
    run()
    assert_whole(unbroken)


def test_a_finished_run_is_not_played_again(monkeypatch):
    first = run()
    monkeypatch.setattr(pools, "play_chunk", None)
    assert_same_results(run(), first)


def test_a_run_with_precision_stops_where_an_unbroken_one_does(monkeypatch):
    config = ratscrew(deck="2 2 3 3 J J") | {"games": 10**6, "precision": {"win_rate": 0.006}, "uncertainty": "none"}
    monkeypatch.setattr(store, "SAVE_SECONDS", 0)
    monkeypatch.setattr(store, "_FIRST_SAVE_SECONDS", 0)
    play_chunk = pools.play_chunk
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(
            pools, "play_chunk", lambda work, first, *rest: play_chunk(work, first // (first < 20_000), *rest)
        )
        run(config)
    assert saved_games() == 20_000
    run(config)
    assert_whole(cs.run(config))
    assert saved_games() == 40_000


@pytest.mark.parametrize("harm", ["delete", "truncate", "flip"])
@pytest.mark.usefixtures("saving_often")
@pytest.mark.slow
def test_a_damaged_file_is_named_and_then_mended(harm):
    unbroken = cs.run(SMALL)
    run()
    written = [*Path("out/games").iterdir(), *Path("out/state").glob("*.gz")]
    assert len(written) >= 7
    for file in written:
        if not file.exists():
            continue  # mending replaced it
        data = bytearray(file.read_bytes())
        data[len(data) // 2] ^= 1
        file.unlink() if harm == "delete" else file.write_bytes(data[:20] if harm == "truncate" else data)
        with pytest.raises(cs.InputError, match=f"{file.name} is missing or damaged"):
            cs.open_results("out").games  # noqa: B018
        run()
        assert_whole(unbroken)


@pytest.mark.slow
@pytest.mark.parametrize("text", [None, "", "[]", "edited"])
def test_a_damaged_manifest_is_named_and_overwrite_starts_again(text):
    run(ratscrew() | {"games": 40}, report=text is None)
    manifest = Path("out/state/manifest.json")
    manifest.unlink() if text is None else manifest.write_text(
        manifest.read_text().replace("40", "30") if text == "edited" else text
    )
    with pytest.raises(cs.InputError, match=r"manifest\.json is missing or damaged"):
        run()
    run(overwrite=True, report=text is None)
    assert_whole(cs.run(SMALL))


@pytest.mark.parametrize("file", ["state/manifest.json", "summary.json"])
def test_a_newer_format_is_refused(file):
    run()
    path = Path("out", file)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 3}))
    for attempt in (lambda: cs.open_results("out"), run, lambda: run(overwrite=True)):
        with pytest.raises(cs.InputError, match="upgrade"):
            attempt()


@pytest.mark.slow
def test_overwrite_replaces_only_what_a_run_wrote():
    run(ratscrew() | {"games": 50}, report=True)
    for name in ("notes.txt", "charts/mine.png"):
        Path("out", name).write_text("precious")
    with pytest.raises(cs.InputError, match="another config"):
        run()
    run(overwrite=True)
    assert_whole(cs.run(SMALL))
    assert Path("out/notes.txt").read_text() == "precious"
    assert [file.name for file in Path("out/charts").iterdir()] == ["mine.png"]


@pytest.mark.slow
def test_a_users_file_with_one_of_our_names_is_kept():
    run()
    Path("out/report.html").write_text("precious")
    run(overwrite=True)
    with pytest.raises(cs.InputError, match=r"report\.html was not written by a run"):
        run(report=True)
    assert Path("out/report.html").read_text() == "precious"


def test_a_folders_own_config_keeps_its_edits_when_it_is_run():
    run()
    edited = write_config("# my notes\n" + Path("out/config.yaml").read_text(), "out/config.yaml")
    run(edited, games=SMALL["games"])
    assert Path(edited).read_text().startswith("# my notes")


def test_another_programs_manifest_does_not_make_a_folder_ours():
    Path("out/state").mkdir(parents=True)
    Path("out/state/manifest.json").write_text('{"mine": 1}')
    with pytest.raises(cs.InputError, match="was not written by a run"):
        run(overwrite=True)
    assert [file.name for file in Path("out").rglob("*.*")] == ["manifest.json"]


def test_a_folder_of_other_files_is_refused(here):
    write_config(SMALL)
    for overwrite, message in ((False, "not results"), (True, "was not written by a run")):
        with pytest.raises(cs.InputError, match=message):
            run(out=".", overwrite=overwrite)
    assert [entry.name for entry in here.iterdir()] == ["config.yaml"]


@pytest.mark.slow
def test_an_edited_config_gets_a_folder_of_its_own(here):
    for seed in (0, 1, 0):
        cli("run", write_config(SMALL | {"seed": seed}), "--no-report")
    assert len(list((here / "results").iterdir())) == 2


def test_rows_that_will_not_fit_are_warned_of_first(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: shutil._ntuple_diskusage(0, 0, 1000))
    with pytest.warns(UserWarning, match="will not fit"):
        run(keep_games="all")
