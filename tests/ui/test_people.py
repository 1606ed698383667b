"""Who is who, who sits out, and who is measured."""

import datetime
import shutil
from pathlib import Path

import pandas as pd
import pytest

import cardslap_sim as cs
from support import BY_AGE, PROJECT
from ui.client import Page, files, sitting

pytestmark = pytest.mark.filterwarnings("ignore:Too few trials")

FAMILY = {"game": "ratscrew", "players": BY_AGE}


def wins(page):
    state = page.state()
    pairs = zip(state["settings"]["players"], state["score"]["wins"], strict=True)
    return {player["name"]: own["inAll"] for player, own in pairs}


def used(page, name):
    return [one["round"] for one in page.person(name)["sittings"] if one["isUsed"]]


@pytest.mark.parametrize("to", ["Dad", "dad", "DAD ", "Ｄad", ""])
def test_a_new_name_must_differ_from_the_others_by_more_than_case(open_page, to):
    page = open_page(FAMILY)
    before = files()
    page.refusal("rename", name="Mia", to=to)
    assert files() == before
    assert page.do("rename", name="Mia", to="MIA")["settings"]["players"][1]["name"] == "MIA"


def give_a_record(page, name, kind):
    if kind == "a sitting":
        page.do("add_sitting", name=name, trials=sitting(500 + len(name)))
        return
    if kind == "a game of Ratuki":
        page.do("set_game", game="ratuki")
    page.do("won", name=name)
    page.do("set_game", game="ratscrew")


@pytest.mark.parametrize("grans", ["a game", "a game of Ratuki", "a sitting"])
@pytest.mark.parametrize("newcomers", ["a game", "a game of Ratuki", "a sitting"])
def test_two_people_with_records_are_never_merged(open_page, grans, newcomers):
    page = open_page(FAMILY)
    give_a_record(page, "Gran", grans)
    page.do("remove_player", name="Gran")
    page.do("add_player")
    give_a_record(page, "Player 3", newcomers)
    before = files()
    for to in ("Gran", "gran"):
        assert "mixed up" in page.refusal("rename", name="Player 3", to=to)
    assert files() == before


@pytest.mark.parametrize("to", ["Gran", "gran"])
def test_a_newcomer_who_takes_the_name_of_someone_who_left_is_that_person(open_page, to):
    page = open_page(FAMILY)
    for kind in ("a game", "a game of Ratuki", "a sitting"):
        give_a_record(page, "Gran", kind)
    page.do("use_sittings", name="Gran")
    page.do("remove_player", name="Gran")
    assert page.person("Gran")["source"] is None
    page.do("add_player")
    page.do("rename", name="Player 3", to=to)
    assert (page.person(to)["source"], used(page, to)) == ("sittings", [1])
    assert page.player(to)["age"] == 70
    assert wins(page) == {"Dad": 0, "Mia": 0, to: 1}
    page.do("set_game", game="ratuki")
    assert wins(page) == {"Dad": 0, "Mia": 0, to: 1}


@pytest.mark.slow
@pytest.mark.remembering
@pytest.mark.parametrize("then", ["use_sittings", "use_guess", "delete_sitting", "delete_sitting while she is gone"])
def test_the_odds_of_someone_who_was_removed_are_as_if_she_had_stayed(open_page, then):
    def odds(is_removed):
        for path in Path().glob("config*"):
            path.unlink()
        page = open_page(FAMILY)
        page.do("add_sitting", name="Gran", trials=sitting(430))
        page.do("use_sittings", name="Gran")
        page.do("add_sitting", name="Gran", trials=sitting(470))
        for winner in ("Gran", "Dad", "Gran"):
            page.do("won", name=winner)
        action, _, when = then.partition(" ")
        arguments = {"name": "Gran"} | ({"round": 1} if action == "delete_sitting" else {})
        if is_removed:
            page.do("remove_player", name="Gran")
        if when:
            page.do(action, **arguments)
        if is_removed:
            page.do("add_player")
            page.do("rename", name="Player 3", to="Gran")
        if not when:
            page.do(action, **arguments)
        return cs.run("config.yaml", games=500).summary

    pd.testing.assert_frame_equal(odds(is_removed=True), odds(is_removed=False), check_exact=True)


def test_a_new_player_is_never_someone_who_left(open_page):
    page = open_page({"game": "ratscrew", "players": ["Dad", "Mia", "player 3"], "played": [{"winner": "player 3"}]})
    page.do("remove_player", name="player 3")
    assert page.do("add_player")["settings"]["players"][-1]["name"] == "Player 4"


def test_whoever_sits_out_keeps_everything(open_page):
    page = open_page(FAMILY | {"series": {"games": 5}})
    page.do("won", name="Gran")
    page.do("add_sitting", name="Gran", trials=sitting(500))
    page.do("use_sittings", name="Gran")
    before = page.player("Gran")
    page.do("sit_out", name="Gran", is_away=True)
    page.do("won", name="Dad")
    assert "needs 2 players" in page.refusal("sit_out", name="Mia", is_away=True)
    assert "needs 2 players" in page.refusal("remove_player", name="Mia")
    assert used(page, "Gran") == [1]
    page.do("sit_out", name="Gran", is_away=False)
    assert page.player("Gran") == before | {"toll": 3}  # still 2 above the others' average
    assert wins(page) == {"Dad": 1, "Mia": 0, "Gran": 1}


def test_a_sixth_player_of_ratuki_sits_out(open_page):
    page = open_page({"game": "ratscrew", "players": 6})
    refused = page.do("set_game", 422, game="ratuki")
    assert refused["offer"]["label"] == "Let P6 sit out"
    page.do("set_game", game="ratuki", **refused["offer"]["request"])
    players = page.do("add_player")["settings"]["players"]
    assert [player["away"] for player in players] == [False] * 5 + [True] * 2
    assert "seats 5 at most" in page.refusal("sit_out", name="P6", is_away=False)


@pytest.mark.parametrize("empty", [None, "none"])
def test_erasing_an_age_never_makes_an_adult(open_page, empty):
    page = open_page({"game": "ratscrew", "players": ["Dad", {"name": "Mia", "profile": "child"}]})
    page.do("set_age", name="Mia", age=empty)
    assert page.player("Mia")["profile"] == "child"
    page.do("set_age", name="Mia", age=7.5)
    assert "stays as it was" in page.refusal("set_age", name="Mia", age=empty)


def test_sittings_are_a_file_that_fit_reads_and_follow_a_new_name(open_page):
    page = open_page(FAMILY)
    for name, ms in (("Mia", 500), ("Dad", 400), ("Mia", 600)):
        page.do("add_sitting", name=name, trials=sitting(ms))
    page.refusal("add_sitting", name="Mia", trials=["=1+1,none,"])
    page.do("delete_sitting", name="Mia", round=1)
    page.do("rename", name="Mia", to="=Zoë")
    (hers,) = page.person("=Zoë")["sittings"]
    assert (hers["round"], hers["ms"], hers["date"]) == (2, 620, datetime.date.today().isoformat())
    table = pd.read_csv("config-reflexes.csv")
    assert (set(table.player), table.columns[-1]) == ({"Dad", "'=Zoë"}, "date")

    fitted = cs.fit("config-reflexes.csv", ranges=True).players[1]
    page.do("use_sittings", name="=Zoë")
    zoe = page.player("=Zoë")
    assert (zoe["reflex"], zoe["age"], zoe["shift_ms"]) == (fitted["reflex"], 8, fitted["shift_ms"])
    assert "no sitting" in page.refusal("use_sittings", name="Gran")


def test_which_sittings_the_answers_use_is_worked_out_from_the_files(open_page):
    page = open_page(FAMILY | {"uncertainty": "typical"})
    guessed = page.player("Mia")
    page.do("add_sitting", name="Mia", trials=sitting(500))
    assert (used(page, "Mia"), page.person("Mia")["hasUnused"]) == ([], True)
    page.do("use_sittings", name="Mia")
    by_the_first = page.player("Mia")
    page.do("add_sitting", name="Mia", trials=sitting(600))
    assert (used(Page(), "Mia"), page.person("Mia")["hasUnused"]) == ([1], True)
    page.do("use_sittings", name="Mia")
    assert (used(Page(), "Mia"), page.person("Mia")["hasUnused"]) == ([1, 2], False)

    page.do("delete_sitting", name="Mia", round=2)
    assert page.player("Mia") == by_the_first
    page.do("delete_sitting", name="Mia", round=1)
    assert page.player("Mia") == guessed
    page.do("add_sitting", name="Mia", trials=sitting(700))  # a redo, with the same number
    assert used(page, "Mia") == []

    page.do("edit", changes={"players.Mia.reflex": {"dist": "constant", "ms": 400}})
    assert page.person("Mia")["source"] == "file"
    page.do("use_guess", name="Mia")
    assert page.player("Mia") == guessed


@pytest.mark.parametrize(
    ("trials", "flaw"),
    [
        (sitting(500, wrong=81), "too many wrong slaps"),
        (sitting(500, doubles=0), "no slaps"),
        (sitting(500, doubles=2), "too few catches"),
    ],
)
def test_a_flawed_sitting_is_named_and_not_used(open_page, trials, flaw):
    page = open_page(FAMILY)
    page.do("add_sitting", name="Mia", trials=trials)
    mia = page.person("Mia")
    assert (mia["sittings"][0]["flaw"], mia["wantsAnother"], mia["hasUnused"]) == (flaw, True, False)
    page.refusal("use_sittings", name="Mia")
    page.do("add_sitting", name="Mia", trials=sitting(500))
    page.do("use_sittings", name="Mia")
    assert (used(page, "Mia"), page.player("Mia")["false_slap"]) == ([2], 0)


def test_the_files_of_an_earlier_release_open_whole(open_page):
    shutil.copytree(PROJECT / "tests/app/released/page", ".", dirs_exist_ok=True)
    page = open_page()
    rows = pd.read_csv("config-reflexes.csv")
    assert (used(page, "Dad"), used(page, "Zoë")) == ([], [1, 2])
    assert {one["date"] for one in page.person("Zoë")["sittings"]} == {""}
    assert "Gran" in page.state()["knownNames"]

    page.do("add_sitting", name="Dad", trials=sitting(500))
    pd.testing.assert_frame_equal(pd.read_csv("config-reflexes.csv").head(len(rows)).drop(columns="date"), rows)
    assert [player["name"] for player in cs.fit("config-reflexes.csv").players] == ["Dad", "Zoë"]
    assert page.do("set_game", game="ratscrew")["score"]["gamesInAll"] == 3


def test_sittings_under_another_spelling_are_the_players_own(open_page):
    page = open_page({"game": "ratscrew", "players": ["papa", "Mia"]})
    page.do("add_sitting", name="Papa", trials=sitting(500))
    page.do("add_sitting", name="papa", trials=sitting(600))
    page.do("use_sittings", name="papa")
    page.do("rename", name="papa", to="Dad")
    assert used(page, "Dad") == [1, 2]


def test_a_file_of_sittings_that_a_spreadsheet_has_changed_is_left_alone(open_page):
    page = open_page(FAMILY)
    Path("config-reflexes.csv").write_text("player;round;trial;card;pattern;rt_ms\nMia;1;1;7H;double;412,5\n")
    theirs = files()
    assert "left alone" in page.state()["sittingsFault"]
    page.refusal("add_sitting", name="Mia", trials=sitting(500))
    page.refusal("rename", name="Mia", to="Zoë")  # which would part her from her sittings
    assert files() == theirs
    page.do("won", name="Mia")
