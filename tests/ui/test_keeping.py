"""What must outlast a slow typist, a reload, a lost reply or a second device, in a real browser."""

import pytest

from support import BY_AGE
from ui.browsing import answer, button, expect, go, names, press, saved
from ui.client import Page
from ui.test_reflex_screen import begin

pytestmark = pytest.mark.slow

FAMILY = {"game": "ratscrew", "players": BY_AGE}


def test_a_name_that_is_typed_slowly_and_refused_leaves_the_old_one(tab, link_to):
    tab.goto(link_to(FAMILY))
    box = tab.get_by_label("Player 2's name")
    box.fill("Da")
    assert names(tab)[1] == "Da"
    box.fill("Dad")
    box.press("Enter")
    expect(tab.locator(".player").nth(1)).to_contain_text("already on the list")
    box.blur()
    expect(box).to_have_value("Mia")
    assert names(tab) == ["Dad", "Mia", "Gran"]


def test_a_change_for_one_slap_game_is_not_saved_into_another(tab, link_to):
    link = link_to(FAMILY)
    Page().do("set_game", game="slap", title="Halli Galli")
    tab.goto(link)
    expect(tab.locator("#rule-slaps-setting")).to_contain_text("exactly 5 of one kind")
    expect(tab.get_by_role("checkbox", name="Sandwich")).to_be_disabled()
    tab.route("**/state", lambda _route: None)  # it never learns of the change by asking
    Page().do("set_game", game="slap", title="Snap")
    tab.locator("#rule-time_limit_min").fill("7")
    expect(tab.get_by_role("alert")).to_contain_text("The game was changed")
    settings = Page().state()["settings"]
    assert (settings["title"], settings["rules"]["time_limit_min"]) == ("Snap", None)


def test_unsaved_tokens_outlast_a_reload_and_the_focus_stays_near(tab, link_to, wait):
    link = link_to(FAMILY | {"rules": {"catch_up": True}})
    Page().do("set_clock", is_running=True)
    wait(seconds=125)
    tab.goto(link + "#tonight")
    press(tab, "Mia won")
    expect(tab.locator("#time-noted")).to_contain_text("2 min 5 s")
    expect(tab.get_by_role("heading", name="Mia won")).to_be_focused()
    press(tab, "One token more for Dad")
    tab.reload()
    expect(tab.get_by_label("Dad's tokens")).to_have_text("1")
    press(tab, "Save")
    expect(tab.get_by_role("heading", name="tap who won")).to_be_focused()
    assert saved(tab)["players"][0]["tokens"] == 1


@pytest.mark.parametrize("is_only_the_reply_lost", [False, True])
def test_a_sitting_is_kept_until_it_is_saved_and_is_saved_once(tab, link_to, is_only_the_reply_lost):
    def lose(route):
        if is_only_the_reply_lost:
            route.fetch()
        route.abort()

    tab.clock.install()
    tab.goto(link_to(FAMILY) + "#reflexes")
    tab.route("**/add_sitting", lose)
    test = begin(tab, "Mia")
    Page().do("rename", name="Mia", to="Maya")
    tab.clock.run_for(250_000)
    expect(test.get_by_role("alert")).to_contain_text("not saved")
    tab.unroute_all()
    tab.on("dialog", lambda question: question.accept())
    tab.reload()
    press(tab, "Save it")
    expect(button(tab, "Save it")).to_have_count(0)
    assert [len(person["sittings"]) for person in Page().state()["people"]] == [0, 1, 0]

    press(tab, "Delete Maya's sitting 1")
    press(tab, "Delete")
    expect(tab.get_by_role("heading", name="Maya")).to_be_focused()


@pytest.mark.parametrize("tab", ["small phone"], indirect=True)
def test_the_tabs_can_be_read_and_stay_on_the_screen_with_big_text(tab, link_to):
    tab.goto(link_to(FAMILY))
    expect(tab.locator("nav a")).to_have_count(6)
    for size in (16, 24, 32):
        tab.evaluate(f"document.documentElement.style.fontSize = '{size}px'")
        for link in tab.locator("nav a").all():
            box = link.bounding_box()
            assert 0 <= box["x"] <= box["x"] + box["width"] <= 320
            assert link.evaluate("link => parseFloat(getComputedStyle(link).fontSize)") >= 0.75 * size
        assert tab.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_record_that_does_not_fit_is_shown_and_is_mentioned_tonight(tab, link_to):
    played = [{"winner": "Dad", "slaps": {"Dad": 5000, "Mia": 2, "Gran": 2}}] * 3
    tab.goto(link_to(FAMILY | {"games": 40, "played": played, "rules": {"time_limit_min": 8}}, answers=True))
    expect(answer(tab).locator(".misfit").first).to_contain_text("No fit")
    go(tab, "Tonight")
    expect(tab.locator("#score .notice")).to_contain_text("do not fit")
