"""A user's own file is read in its encoding, and saved whole or not at all."""

import codecs
import errno
import locale
import os
import stat
from pathlib import Path

import pytest

import cardslap_sim as cs
from cardslap_sim.storage import files
from cardslap_sim.text_files import decoded

pytestmark = pytest.mark.usefixtures("here")


@pytest.mark.parametrize(("code_page", "name"), [("cp1250", "Michał"), ("cp1251", "Мария"), ("cp932", "さくら")])
def test_the_computers_own_code_page_is_tried_before_the_western_one(code_page, name, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: code_page)
    text = f"players: [{name}, Ola]\n"
    read = decoded(text.encode(code_page))
    assert (read.text, read.code_page) == (text, code_page)
    assert read.encode(name) == name.encode(code_page)
    assert decoded(text.encode()).text == text
    with pytest.raises(UnicodeEncodeError):
        read.encode("🦊")


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("utf-8", ""), *((name, "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"))],
)
def test_unicode_is_written_back_with_its_byte_order_and_mark(encoding, mark):
    read = decoded(f"{mark}title: Michał\r\n".encode(encoding))
    assert (read.text, read.code_page) == ("title: Michał\r\n", None)
    assert read.encode("title: 🦊") == f"{mark}title: 🦊".encode(encoding)


@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8])
def test_an_empty_file_is_empty_text(data):
    assert decoded(data).text == ""


@pytest.mark.filterwarnings("ignore:Read mine.yaml as")
@pytest.mark.parametrize("data", [b"game: ratuki\ntitle: \x81\x8d\xff", "game: ratuki\n".encode("utf-16-le")])
def test_a_config_in_no_known_encoding_is_refused(data, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "UTF-8")
    Path("mine.yaml").write_bytes(data)
    with pytest.raises(cs.ConfigError, match=r"is not text.*UTF-8"):
        cs.load_config("mine.yaml")


@pytest.mark.filterwarnings("ignore:Read mine.yaml as cp1252")
@pytest.mark.parametrize(("code_page", "name"), [("cp1250", "Michał"), ("cp1251", "Мария"), ("gbk", "小明")])
def test_a_file_whose_code_page_was_guessed_wrongly_keeps_its_bytes(code_page, name, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "UTF-8")
    Path("mine.yaml").write_bytes(before := f"game: ratuki\nplayers: [{name}, Bo]\nseed: 1\n".encode(code_page))
    cs.load_config("mine.yaml").edited({"seed": 2}).save("mine.yaml")
    assert Path("mine.yaml").read_bytes() == before.replace(b"seed: 1", b"seed: 2")


@pytest.mark.filterwarnings("ignore:Read mine.yaml as cp932")
def test_a_file_whose_bytes_would_change_is_not_saved(monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp932")  # which also spells this letter as 81 E0
    Path("mine.yaml").write_bytes(before := b"game: ratuki\ntitle: \x87\x90\n")
    with pytest.raises(cs.InputError, match="Nothing was changed"):
        cs.load_config("mine.yaml").edited({"seed": 2}).save("mine.yaml")
    assert Path("mine.yaml").read_bytes() == before


def test_two_saves_at_once_leave_one_whole_file(monkeypatch):
    replace = files._replace

    def after_another_save(draft, target):
        monkeypatch.setattr(files, "_replace", replace)
        files.replace_file(target, b"the other, which is longer")
        replace(draft, target)

    monkeypatch.setattr(files, "_replace", after_another_save)
    files.replace_file(Path("mine.yaml"), b"the last")
    assert {file.name: file.read_bytes() for file in Path().iterdir()} == {"mine.yaml": b"the last"}


def test_a_read_only_file_is_refused_and_left_as_it_is():
    mine = Path("mine.yaml")
    mine.write_bytes(b"old")
    mine.chmod(0o444)
    with pytest.raises(PermissionError, match=r"mine\.yaml: it is read-only"):
        files.replace_file(mine, b"new")
    assert {file.name: file.read_bytes() for file in Path().iterdir()} == {"mine.yaml": b"old"}
    mine.chmod(0o600)
    permissions = mine.stat().st_mode
    files.replace_file(mine, b"new")
    assert (mine.read_bytes(), mine.stat().st_mode) == (b"new", permissions)


def test_a_draft_is_never_read_only_since_windows_could_not_delete_it(monkeypatch):
    Path("result").touch(0o444)
    modes = []
    monkeypatch.setattr(files, "_replace", lambda draft, _: modes.append(draft.stat().st_mode))
    files.write_whole(Path("result"), b"new", Path())
    assert modes[0] & stat.S_IWUSR


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_save_that_fails_leaves_the_old_file_and_no_draft(failure, monkeypatch):
    def fail(_):
        raise failure

    Path("mine.yaml").write_bytes(b"old")
    monkeypatch.setattr(files, "_sync", fail)
    with pytest.raises(type(failure)) as caught:
        files.replace_file(Path("mine.yaml"), b"new")
    assert "command" not in str(caught.value)
    assert {file.name: file.read_bytes() for file in Path().iterdir()} == {"mine.yaml": b"old"}


def test_a_later_save_deletes_the_draft_of_a_killed_process_and_nothing_else():
    for name in (".cardslap-0123.unfinished", ".notes.unfinished"):
        Path(name).touch()
        os.utime(name, (0, 0))
    files.replace_file(Path("mine.yaml"), b"new")
    assert {file.name for file in Path().iterdir()} == {"mine.yaml", ".notes.unfinished"}
