"""Picking a game, among them the slap games."""

import pytest

from support import BY_AGE
from ui.browsing import answer, expect, go, press, saved, tick

FAMILY = {"game": "ratscrew", "players": BY_AGE, "games": 500}
SHIPPED = ["Egyptian Ratscrew", "Ratuki", "Halli Galli", "Irish Snap", "Jungle Speed", "Snap", "Taco Cat"]
MINE = {"game": "slap", "title": "Feeding Time", "rules": {"deck": {"lion": 12, "seal": 12}}}


def labels(page):
    return [game["label"] for game in page.state()["offered"]]


def test_a_deck_of_ones_own_opens_and_stays_on_offer(open_page):
    page = open_page(FAMILY | MINE)
    page.do("won", name="Mia")
    assert page.do("set_game", game="slap", title="Taco Cat")["settings"]["rules"]["hand"] == 12
    assert (labels(page), page.games()) == ([*SHIPPED, "Feeding Time"], [])

    back = page.do("set_game", game="slap", title="Feeding Time")
    assert (back["settings"]["rules"]["deck"], len(page.games())) == (MINE["rules"]["deck"], 1)


def test_a_shipped_game_comes_back_with_the_familys_own_rules(open_page):
    page = open_page(FAMILY | {"game": "slap", "title": "snap", "rules": {"hand": 9}})
    page.do("set_game", game="ratuki")
    assert page.do("set_game", game="slap", title="Snap")["settings"]["rules"]["hand"] == 9
    assert len(labels(page)) == len(SHIPPED)


def test_a_new_game_starts_with_the_time_that_the_family_has_and_then_keeps_its_own(open_page):
    page = open_page(FAMILY | {"balance": {"minutes": 30}})
    assert page.do("set_game", game="ratuki")["settings"]["balance"]["minutes"] == 30
    page.do("set_minutes", minutes=45)
    assert page.do("set_game", game="slap", title="Snap")["settings"]["balance"]["minutes"] == 45
    assert page.do("set_game", game="ratscrew")["settings"]["balance"]["minutes"] == 30


def test_each_game_keeps_its_seats_and_its_record(open_page):
    def names(state):
        return [player["name"] for player in state["settings"]["players"]]

    page = open_page(FAMILY)
    page.do("won", name="Mia")
    page.do("set_game", game="slap", title="Taco Cat")
    page.do("edit", changes={"players": [BY_AGE[0], {"name": "Sam"}, BY_AGE[2], BY_AGE[1]]})
    assert names(page.do("set_game", game="ratscrew")) == ["Dad", "Mia", "Gran", "Sam"]
    assert [(game["players"], game["wins"]) for game in page.games()] == [(["Dad", "Mia", "Gran"], [0, 1, 0])]
    assert names(page.do("set_game", game="slap", title="Taco Cat")) == ["Dad", "Sam", "Gran", "Mia"]


@pytest.mark.slow
@pytest.mark.parametrize("tab", ["phone"], indirect=True)
def test_on_a_phone_a_family_picks_taco_cat_and_gets_a_card_for_it(tab, link_to):
    tab.goto(link_to(FAMILY | {"balance": {"minutes": 30, "budget": 30_000}}, answers=True))
    tick(tab, "Taco Cat")
    expect(answer(tab)).to_contain_text("Mia")
    assert saved(tab)["title"] == "Taco Cat"
    assert "Ratscrew" not in answer(tab).inner_text()
    go(tab, "Make it fair")
    press(tab, "Find fair rules")
    expect(tab.frame_locator("iframe").locator(".card")).to_contain_text("narwhal")
