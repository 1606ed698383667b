"""What the page offers, refuses and leaves out, as the server works it out."""

import errno
from pathlib import Path

import pytest

import cardslap_sim as cs
from support import BY_AGE
from ui.client import Page, files, sitting

FAMILY = {"game": "ratscrew", "players": BY_AGE}


def seated(state):
    return [player["name"] for player in state["settings"]["players"] if not player["away"]]


def test_pauses_are_not_among_the_rules_to_try(open_page):
    state = open_page(FAMILY).state()
    assert state["settings"]["rules"]["slowdown"] == "1.2 to 3.3"
    assert state["settings"]["rules"].keys() - state["whatIf"]["rules"].keys() == {"slowdown"}


@pytest.mark.parametrize("name", ["halli-galli", "irish-snap", "jungle-speed", "snap", "taco-cat"])
def test_a_shipped_game_starts_with_its_examples_rules_and_goals_and_nothing_idle(open_page, name):
    Path("example.yaml").write_text(cs.examples()[name], encoding="utf-8")
    example = cs.load_config("example.yaml").settings
    ours = open_page(FAMILY).do("set_game", game="slap", title=example["title"])["settings"]
    assert (ours["rules"], ours["balance"]["goals"], ours["idle"]) == (
        example["rules"],
        example["balance"]["goals"],
        [],
    )
    assert "slowdown" not in Path("config.yaml").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("title", ["Halli Galli", "Taco Cat"])
def test_just_those_choices_are_grey_that_would_be_refused(open_page, title):
    page = open_page(FAMILY)
    rules = page.do("set_game", game="slap", title=title)["settings"]["rules"]
    grey = page.get("/refused-choices").json["ours"]
    choices = {"piles": ["one", "own"], "aim": ["collect", "shed"], "racers": ["pair"], "ending": ["last_two"]}
    taps = [(key, choice, choice) for key in choices for choice in choices[key] if choice != rules[key]]
    taps += [(key, str(not rules[key]).lower(), not rules[key]) for key in ("slap_in", "turn_over", "last_slap")]
    taps += [("slaps", name, {"remove" if name in rules["slaps"] else "add": [name]}) for name in ("sandwich", "chant")]
    for key, choice, value in taps:
        reasons = page.send("edit", changes={f"rules.{key}": value}).json.get("errors", [None])
        assert grey.get(f"rules.{key}", {}).get(choice) == reasons[0]
        if not reasons[0]:
            page.do("undo")
    assert grey


def test_the_what_if_has_grey_choices_of_its_own(open_page):
    page = open_page({"game": "slap", "players": 3, "variants": {"what if": {"rules.piles": "own"}}})
    grey = page.get("/refused-choices").json
    assert ("rules.racers" in grey["ours"], "rules.racers" in grey["whatIf"]) == (True, False)


def test_a_games_own_trigger_has_words_and_stays_on_offer(open_page):
    page = open_page(FAMILY)
    (five,) = page.do("set_game", game="slap", title="Halli Galli")["ownPatterns"]
    assert ("exactly 5" in five["meaning"], five["cards"]) == (True, ["1 banana", "4 banana"])
    page.do("edit", changes={"variants.what if": {"rules.slaps": ["pair"]}})
    assert page.do("keep_what_if")["ownPatterns"] == [five]
    assert (
        five["item"] in page.do("edit", changes={"rules.slaps": {"add": [five["item"]]}})["settings"]["rules"]["slaps"]
    )


@pytest.mark.parametrize("game", ["ratscrew", "ratuki", "slap"])
@pytest.mark.parametrize(
    "changes", [{"rules.time_limit_min": 0}, {"variants.what if": {"rules.time_limit_min": "0:00"}}]
)
def test_a_time_limit_of_0_is_refused(open_page, game, changes):
    assert "leave it empty" in open_page(FAMILY | {"game": game}).refusal("edit", changes=changes)


def test_a_game_whose_cards_no_longer_add_up_is_offered_with_an_even_deal(open_page):
    page = open_page(
        FAMILY | {"players": [one | {"cards": cards} for one, cards in zip(BY_AGE, (10, 30, 12), strict=True)]}
    )
    page.do("won", name="Mia")
    page.do("set_game", game="slap", title="Snap")
    page.do("edit", changes={"players.Mia.cards": 20})
    page.do("sit_out", name="Gran", is_away=True)
    page.do("set_game", game="ratscrew", **page.do("set_game", 422, game="ratscrew")["offer"]["request"])
    assert [player["cards"] for player in page.state()["settings"]["players"]] == [None] * 3
    (game,) = cs.load_config("config.yaml")._loaded.record
    assert [player.cards for player in game.noted.setup.players] == [10, 30, 12]
    page.do("set_game", game="slap", title="Snap")
    assert page.player("Mia")["cards"] == 20


def test_whoever_ratuki_had_no_seat_for_is_back_in_the_next_game(open_page):
    players = [{"name": name, "cards": cards} for name, cards in zip("ABCDEF", (9, 9, 9, 9, 8, 8), strict=True)]
    page = open_page(FAMILY | {"players": [*players, {"name": "At home", "away": True}]})
    page.do("set_game", game="ratuki", **page.do("set_game", 422, game="ratuki")["offer"]["request"])
    page.do("rename", name="F", to="Fay")
    assert seated(page.do("add_player")) == list("ABCDE")
    assert seated(Page().do("set_game", game="slap", title="Snap")) == [*"ABCDE", "Fay", "Player 8"]


@pytest.mark.parametrize(
    ("action", "start", "whole"),
    [
        ("rename", {"name": "Mia", "to": "Da"}, {"name": "Da", "to": "Dad"}),
        ("set_age", {"name": "Mia", "age": 15}, {"name": "Mia", "age": 150}),
        ("edit", {"changes": {"rules.packs": 2}}, {"changes": {"rules.packs": 2000}}),
    ],
)
def test_a_refused_entry_takes_its_start_with_it(open_page, action, start, whole):
    page = open_page(FAMILY)
    history = page.do("add_sitting", name="Mia", trials=sitting(500))["history"]
    before = files()
    page.do(action, typing="slowly", **start)
    assert "stateBeforeTyping" not in page.do(action, 422, typing="another time", **whole)
    assert page.do(action, 422, typing="slowly", **whole)["stateBeforeTyping"]["history"] == history
    assert files() == before


def test_a_sitting_counts_once_and_follows_a_new_name(open_page):
    page = open_page(FAMILY)
    page.do("rename", name="Mia", to="May")
    page.do("rename", name="May", to="Maya")
    for _ in range(2):
        page.do("add_sitting", version=None, name="Mia", trials=sitting(500), date="2026-03-08")
    people = page.state()["people"]
    assert {one["name"]: [own["date"] for own in one["sittings"]] for one in people if one["sittings"]} == {
        "Maya": ["2026-03-08"]
    }


def test_a_downloaded_sitting_is_taken_in_once(open_page):
    page = open_page(FAMILY)
    page.do("add_sitting", name="Mia", trials=sitting(500))
    rows = [f'"mia",1,{number},{trial},2026-03-08' for number, trial in enumerate(sitting(600), start=1)]
    text = "\r\n".join(["\ufeffplayer,round,trial,card,pattern,rt_ms,date", *rows, ""])
    page.do("take_in_sittings", text=text)
    assert [(one["round"], one["ms"]) for one in page.person("Mia")["sittings"]] == [(1, 520), (2, 620)]
    assert "already" in page.refusal("take_in_sittings", text=text)
    assert "not a file of" in page.refusal("take_in_sittings", text="name,age\nMia,8\n")


def test_a_setting_that_does_nothing_goes_once_it_is_put_back(open_page):
    page = open_page(FAMILY | {"rules": {"slap_in": "never", "burned_cards": "dead"}})
    assert page.do("edit", changes={"rules.max_tokens": 7})["settings"]["idle"] == [
        "rules.burned_cards",
        "rules.max_tokens",
    ]
    assert page.do("edit", changes={"rules.max_tokens": 5})["settings"]["idle"] == ["rules.burned_cards"]  # by hand


@pytest.mark.slow
def test_only_those_measurements_are_written_that_the_game_has_a_use_for(open_page):
    page = open_page(FAMILY)
    page.do("add_sitting", name="Mia", trials=sitting(500, wrong=3))
    page.do("use_sittings", name="Mia")
    measured = page.player("Mia")
    assert page.do("set_game", game="ratuki")["settings"]["idle"] == []
    assert (page.person("Mia")["source"], page.player("Mia") == measured) == ("sittings", False)
    page.do("set_game", game="ratscrew")
    assert page.player("Mia") == measured


def test_the_page_saves_on_a_disk_that_cannot_lock(open_page, monkeypatch):
    def refuse(*_arguments):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    assert open_page(FAMILY).do("won", name="Mia")["score"]["gamesInAll"] == 1
