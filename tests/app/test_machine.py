"""The state of the machine stops no command: its streams, its terminal, its disks and what it leaves in folders."""

import codecs
import contextlib
import errno
import json
import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_sim.reporting.outputs import csv_bytes
from cardslap_sim.storage import files
from support import COMMAND, PROJECT, assert_same_results, ratscrew, write_config

fcntl, pty = (pytest.importorskip(name, reason="needs POSIX") for name in ("fcntl", "pty"))

pytestmark = pytest.mark.usefixtures("here")

SMALL = ratscrew() | {"games": 50}
RUN = "run config.yaml --out out --no-report"
needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def run(config=SMALL, **arguments):
    return cs.run(config, **{"out": "out", "report": False} | arguments)


def shell(line, **streams):
    """Carries out the command with a shell's redirections."""
    write_config(SMALL)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(["sh", "-c", f'exec "$@" {line}', "sh", *COMMAND], text=True, timeout=300, **streams)


@pytest.fixture
def unread():
    """A pipe whose reader has gone, as `head` does."""
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.slow
@pytest.mark.parametrize("streams", ["2>&1", "<&- >&- 2>&-", pytest.param("2>/dev/full", marks=needs_dev_full)])
def test_a_run_that_nobody_hears_still_finishes(streams, unread):
    shell(f"run config.yaml --out out {streams}", stdout=unread)
    assert {"report.html", "summary.csv"} <= {file.name for file in Path("out").iterdir()}
    assert json.loads(Path("out/summary.json").read_text())["complete"]
    assert Path("out/state/lock").read_bytes() == b""


@pytest.mark.parametrize("streams", ["", ">&-"])
@pytest.mark.parametrize(
    "command",
    [
        *("--help", "init --list", "schema", "check config.yaml", "reflex-test --no-open"),
        *(pytest.param(command, marks=pytest.mark.slow) for command in ("replay config.yaml", "fit times.txt")),
    ],
)
@pytest.mark.slow
def test_output_that_nobody_reads_ends_quietly(command, streams, unread):
    Path("times.txt").write_text("\n".join(str(300 + number**2 % 170) for number in range(80)))
    cs.replay(SMALL)  # or the command might say that it is compiling
    done = shell(f"{command} {streams}", stdout=unread)
    assert (done.returncode, done.stderr) == (0 if streams else 1, "")


def test_an_error_that_nobody_hears_keeps_its_status_and_stays_out_of_stdout():
    done = shell("check nowhere.yaml 2>&-")
    assert (done.returncode, done.stdout) == (2, "")


@needs_dev_full
@pytest.mark.parametrize(
    "command", ["schema", "check config.yaml", pytest.param(f"{RUN} --quiet", marks=pytest.mark.slow)]
)
def test_output_lost_to_a_full_disk_is_an_error_once_the_work_is_done(command):
    done = shell(f"{command} >/dev/full")
    assert (done.returncode, done.stderr) == (1, f"error: {os.strerror(errno.ENOSPC)}\n")
    assert not command.startswith("run") or cs.open_results("out").complete


@pytest.mark.slow
def test_a_working_folder_that_is_gone_does_not_hide_the_results(here):
    Path("gone").mkdir()
    line = ["sh", "-c", 'rmdir "$PWD" && exec "$@"', "sh", *COMMAND, "run", here / write_config(SMALL), "--no-report"]
    done = subprocess.run([*line, "--out", here / "out"], cwd="gone", capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, [f"Results: {here / 'out'}"])


CTRL_C_AT_AN_IMPORT = """
import _signal, sys
class Finder:
    left = int(sys.argv.pop())
    def find_spec(self, name, *_):
        if name not in ("cardslap_sim", "cardslap_sim.version", "cardslap_sim.cli"):
            self.left -= 1
            if self.left == 0:
                _signal.raise_signal(_signal.SIGINT)
import os
_signal.signal(_signal.SIGINT, _signal.default_int_handler)
sys.meta_path.insert(0, Finder())
from cardslap_sim.cli import main
main()
"""


@pytest.mark.parametrize("imports", [1, 2, 5, 15])
def test_ctrl_c_during_start_up_gives_no_traceback(imports):
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(Path(cs.__file__).parents[1]), *sys.path])}
    line = [sys.executable, "-S", "-c", CTRL_C_AT_AN_IMPORT, "--help", str(imports)]  # -S: nothing is loaded already
    done = subprocess.run(line, capture_output=True, text=True, env=env)
    assert (done.returncode, done.stderr.split()[0]) == (130, "Stopped.")


def on_a_terminal(term, line):
    write_config(SMALL)
    ours, theirs = pty.openpty()
    env, shown = {name: value for name, value in os.environ.items() if not name.startswith("TTY_")}, b""
    with subprocess.Popen([*COMMAND, *line.split()], stdout=theirs, stderr=theirs, env=env | {"TERM": term}):
        os.close(theirs)
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    return shown.decode()


@pytest.mark.slow
def test_a_dumb_terminal_gets_lines_of_progress_and_no_escape_codes():
    shown = on_a_terminal("dumb", f"{RUN} --games 5000")
    assert "100%  5,000 games" in shown
    assert "\x1b" not in shown


@pytest.mark.slow
def test_the_bar_never_leaves_the_cursor_hidden_for_a_kill_to_strand():
    shown = on_a_terminal("xterm", RUN)
    assert shown.index("\x1b[?25h") < shown.index("50 games")
    assert "\x1b[1m" in shown


@pytest.mark.parametrize(("name", "has_bom"), [("Zoe", False), ("Zoë", True)])
def test_a_csv_has_a_bom_only_where_excel_needs_one(name, has_bom):
    results = run(ratscrew([name, "Dad"]), games=50)
    assert Path("out/summary.csv").read_bytes().startswith(codecs.BOM_UTF8) == has_bom
    pd.testing.assert_frame_equal(pd.read_csv("out/summary.csv"), results.summary)


def test_a_csv_holds_no_formula_even_as_a_heading_and_leaves_its_table_alone():
    table = pd.DataFrame({"=a": ["@b"], "c": [-1]})
    assert csv_bytes(table) == b"'=a,c\n'@b,-1\n"
    assert table.to_dict("list") == {"=a": ["@b"], "c": [-1]}


@pytest.mark.parametrize(
    "name",
    ["._notes", "._state", "state/._lock", "state/.DS_Store", "games/._part-1.parquet", "Icon\r", "lost+found/a"],
)
def test_what_a_system_leaves_does_not_make_a_folder_somebodys(name):
    Path("out", name).parent.mkdir(parents=True)
    Path("out", name).touch()
    assert run().complete


@pytest.mark.parametrize("name", ["_notes", ".notes", "games/mine.parquet", "notes/._a"])
def test_any_other_file_does(name):
    Path("out", name).parent.mkdir(parents=True)
    Path("out", name).touch()
    with pytest.raises(cs.InputError, match="not results"):
        run()


def test_a_disk_on_which_macos_gives_every_file_a_twin(monkeypatch):
    replace = files._replace

    def with_twin(draft, target):
        replace(draft, target)
        target.with_name(f"._{target.name}").write_bytes(b"\x00\x05\x16\x07\xff")

    monkeypatch.setattr(files, "_replace", with_twin)
    for overwrite in (False, False, True):
        run(overwrite=overwrite)
        assert_same_results(cs.open_results("out"), cs.run(SMALL))
        assert [file.name for file in Path("out/games").glob("*.parquet")] == ["part-000000001.parquet"]


def refusing(number):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    return refuse


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.EINVAL])
def test_a_share_that_cannot_lock_or_sync_is_used_with_a_warning(number, monkeypatch):
    monkeypatch.setattr(fcntl, "flock", refusing(number))
    monkeypatch.setattr(os, "fsync", refusing(number))
    for _ in range(2):  # the second meets the first one's lock file
        with pytest.warns(UserWarning, match="out is on a disk that cannot lock"):
            assert run().complete


def test_a_sync_that_fails_is_not_passed_over(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "fsync", refusing(errno.ENOSPC))
    with pytest.raises(OSError, match="cannot write"):
        files.write_whole(Path("file"), b"data", Path())


def test_games_may_be_a_link_to_another_disk(monkeypatch):
    replace, refuse = files._replace, refusing(errno.EXDEV)
    monkeypatch.setattr(files, "_replace", lambda old, new: (replace if old.parent == new.parent else refuse)(old, new))
    assert_same_results(run(), cs.run(SMALL))
    assert not list(Path("out").rglob(".*"))


@pytest.mark.parametrize("is_share", [False, True])
def test_macos_is_asked_to_empty_the_drives_cache(is_share, monkeypatch):
    calls = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        patch.setattr(fcntl, "fcntl", refusing(errno.ENOTTY) if is_share else lambda _, what: calls.append(what))
        patch.setattr(os, "fsync", lambda _: calls.append("fsync"))
        files.write_whole(Path("file"), b"data", Path())
    assert calls == ["fsync" if is_share else 51] * 2  # the file, then its folder


@pytest.mark.slow
def test_the_sdist_holds_all_the_tests_and_builds_a_wheel(here):
    def build(target, source):
        subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", target, "-d", here], cwd=source, check=True)

    def tests_in(folder):
        return {file.relative_to(folder) for file in folder.glob("tests/**/*") if file.is_file()}

    build("sdist", PROJECT)
    with tarfile.open(next(here.glob("*.tar.gz"))) as sdist:
        sdist.extractall("unpacked", filter="data")
    (source,) = Path("unpacked").iterdir()
    litter = {"__pycache__", ".DS_Store"}
    assert tests_in(source) == {file for file in tests_in(PROJECT) if not litter & set(file.parts)}
    build("wheel", source)
    with zipfile.ZipFile(next(here.glob("*.whl"))) as wheel:
        assert {"cardslap_configs/starter.yaml", "cardslap_sim/measuring/reflex_page/page.html"} <= set(
            wheel.namelist()
        )
        served = {f"cardslap_sim/ui/static/{file.name}" for file in PROJECT.glob("app/cardslap_sim/ui/static/*.*s*")}
        assert {"cardslap_sim/ui/static/page.html", *served} <= set(wheel.namelist())
