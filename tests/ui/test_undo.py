"""Every change can be undone, and none is lost: not to a restart, an editor, a failure or a second server."""

import threading
from pathlib import Path

import pytest

import cardslap_sim as cs
from cardslap_sim.ui import actions, undo
from support import BY_AGE, HAND_WRITTEN, write_config
from ui.client import Page, files, sitting

HISTORY = Path(".config.yaml.history")
FAMILY = {"game": "ratscrew", "players": BY_AGE}
DOWNLOADED = "player,round,trial,card,pattern,rt_ms\nDad,1,1,7H,double,400\n"
# Each change, and what the undo button then says.
AN_EVENING = [
    ("edit", {"changes": {"rules.slap_in": "never"}}, "the change to slapping back in"),
    ("edit", {"changes": {"variants.what if": {"rules.penalty_cards": 3}}}, "the change to your What if"),
    ("drop_what_if", {}, "dropping your What if"),
    ("edit", {"changes": {"variants.what if": {"rules.lockout": True}}}, "the change to your What if"),
    ("keep_what_if", {}, "making the What if your rules"),
    ("add_player", {}, "adding a player"),
    ("set_age", {"name": "Mia", "age": 9}, "the change to Mia's age"),
    ("set_minutes", {"minutes": 45}, "the change to how long you have"),
    ("add_sitting", {"name": "Mia", "trials": sitting(500)}, "Mia's new sitting"),
    ("take_in_sittings", {"text": DOWNLOADED}, "adding sittings from a file"),
    ("use_sittings", {"name": "Mia"}, "using Mia's sittings"),
    ("use_guess", {"name": "Mia"}, "going back to the guess for Mia"),
    ("rename", {"name": "Mia", "to": "Zoë"}, "the new name Zoë"),
    ("delete_sitting", {"name": "Zoë", "round": 1}, "deleting Zoë's sitting 1"),
    ("sit_out", {"name": "Dad", "is_away": True}, "Dad sitting out"),
    ("add_guest", {"name": "Sam", "age": 10}, "Sam joining in"),
    ("set_clock", {"is_running": True}, "starting the clock"),
    ("reset_clock", {}, "resetting the clock"),
    ("won", {"name": "Zoë"}, "Zoë won"),
    ("drawn", {}, "the draw"),
    ("take_back", {}, "taking back a game"),
    ("new_night", {}, "starting a new night"),
    ("mend_game", {"wins": None, "minutes": 4, "totals": None, "tokens": None}, "the change to a game's details"),
    ("remove_game", {}, "removing a game"),
    ("remove_player", {"name": "Gran"}, "removing Gran"),
    ("set_game", {"game": "ratuki"}, "changing to Ratuki"),
]


@pytest.mark.slow
def test_every_change_is_undone_and_redone_byte_for_byte_after_a_restart(open_page):
    assert {action for action, _, _ in AN_EVENING} == {change.__name__ for change in actions.ACTIONS}
    page = open_page(HAND_WRITTEN)
    versions = [files()]
    for action, arguments, _ in AN_EVENING:
        if action in ("mend_game", "remove_game"):
            arguments = arguments | {"key": page.games()[0]["key"]}
        page.do(action, **arguments)
        versions.append(files())

    page = Page()
    for (_, _, label), before in zip(reversed(AN_EVENING), reversed(versions[:-1]), strict=True):
        assert page.state()["history"]["undo"] == {"label": label, "isPossible": True}
        page.do("undo")
        assert files() == before
    assert "nothing to undo" in page.refusal("undo")

    page = Page()
    for after in versions[1:]:
        page.do("redo")
        assert files() == after


@pytest.mark.parametrize("edited", ["config.yaml", "config-reflexes.csv"])
def test_undo_stops_at_an_edit_by_hand(open_page, edited):
    page = open_page(HAND_WRITTEN)
    page.do("add_sitting", name="Mia", trials=sitting(500))
    page.do("rename", name="Mia", to="Zoë")
    Path(edited).write_bytes(Path(edited).read_bytes() + b"\n")
    theirs = files()
    page.do("set_age", name="Dad", age=42)
    assert page.do("undo")["history"]["undo"] == {"label": "the new name Zoë", "isPossible": False}
    assert "edited by hand" in page.refusal("undo")
    assert files() == theirs


def test_redo_stops_at_an_edit_by_hand(open_page):
    page = open_page(FAMILY)
    page.do("add_player")
    page.do("undo")
    write_config(HAND_WRITTEN)
    assert page.state()["history"]["redo"] is None
    assert "edited by hand" in page.refusal("redo")


def test_what_is_typed_in_one_go_is_undone_at_once(open_page):
    page = open_page(FAMILY)
    before = files()
    for name, to in (("Mia", "Z"), ("Z", "Zo"), ("Zo", "Zoë")):
        page.do("rename", name=name, to=to, typing="one go")
    assert page.state()["history"]["undo"]["label"] == "the new name Zoë"
    assert page.do("undo")["history"]["undo"] is None
    assert files() == before


@pytest.mark.parametrize(("limit", "value", "kept"), [("MOST_STEPS", 3, 3), ("MOST_BYTES", 1, 1)])
def test_the_history_is_bounded(open_page, monkeypatch, limit, value, kept):
    monkeypatch.setattr(undo, limit, value)
    page = open_page(FAMILY)
    for age in range(10, 16):
        page.do("set_age", name="Mia", age=age)
    assert len(list(HISTORY.glob("*.gz"))) == kept + 1
    for _ in range(kept):
        page.do("undo")
    assert (page.player("Mia")["age"], page.state()["history"]["undo"]) == (15 - kept, None)


@pytest.mark.parametrize("damaged", ["steps.json", "*.gz"])
def test_a_damaged_history_harms_nothing(open_page, damaged):
    page = open_page(FAMILY)
    page.do("add_player")
    now = files()
    for path in HISTORY.glob(damaged):
        path.write_bytes(path.read_bytes()[:20])
    page.refusal("undo")
    assert files() == now
    page.do("add_player")
    page.do("undo")
    assert files() == now


@pytest.mark.parametrize("locked", ["config.yaml", "config-reflexes.csv"])
def test_a_change_to_both_files_is_made_whole_or_not_at_all(open_page, locked):
    page = open_page(FAMILY)
    page.do("add_sitting", name="Mia", trials=sitting(500))
    before = files()
    Path(locked).chmod(0o444)
    assert "read-only" in page.refusal("rename", name="Mia", to="Zoë")
    assert files() == before
    assert page.state()["history"]["undo"]["label"] == "Mia's new sitting"


def test_two_servers_on_one_file_lose_none_of_each_others_games(open_page):
    pages = {"Dad": open_page(FAMILY), "Mia": open_page()}

    def note_wins(name):
        for _ in range(8):
            pages[name].do("won", name=name, version=None)

    threads = [threading.Thread(target=note_wins, args=[name]) for name in pages]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [wins["inAll"] for wins in Page().state()["score"]["wins"]] == [8, 8, 0]


def test_a_saved_config_is_not_loaded_again(open_page, monkeypatch):
    page = open_page(FAMILY)
    page.state()
    monkeypatch.setattr(cs, "load_config", None, raising=False)
    page.do("won", name="Mia")
    assert page.state()["score"]["gamesTonight"] == 1
    assert "played" not in page.state()["settings"]
