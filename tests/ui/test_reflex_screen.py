"""The reflex test inside the page, in a real browser whose clock the tests wind on."""

from pathlib import Path

import pytest

import cardslap_sim as cs
from support import PROJECT
from ui.browsing import expect, go, press, saved
from ui.client import Page, sitting

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:Too few trials")]

PLAYER = (PROJECT / "tests/measuring/player.js").read_text(encoding="utf-8").rstrip().rstrip(";")
HABITS = {"ms": 420, "spread": 10, "sandwichMs": 80, "every": {"double": 5, "sandwich": 3, "none": 30}}
FAMILY = {"game": "ratscrew", "players": ["Dad", {"name": "=Mia", "age": 8}]}


def begin(tab, name):
    press(tab, f"Test {name}")
    test = tab.frame_locator("iframe.test")
    expect(test.locator("#rules h1")).to_contain_text(name)
    test.get_by_role("button", name="Skip the practice").click()
    test.locator("body").evaluate(f"(_body, habits) => ({PLAYER}\n)(habits)", HABITS)
    tab.clock.run_for(10_000)
    return test


@pytest.mark.parametrize("tab", ["phone"], indirect=True)
def test_a_sitting_is_stored_as_it_ends_and_can_be_stopped_used_or_deleted(tab, link_to):
    tab.clock.install()
    tab.goto(link_to(FAMILY) + "#reflexes")
    begin(tab, "=Mia").get_by_role("button", name="Stop").click()
    expect(tab.locator("iframe.test")).to_have_count(0)
    assert not Path("config-reflexes.csv").exists()

    test = begin(tab, "=Mia")
    tab.clock.run_for(250_000)
    expect(test.locator("#result")).to_be_visible()
    tab.reload()
    mia = tab.locator(".person").last
    expect(mia).to_contain_text("A good sitting")
    expect(mia).to_contain_text("Another sitting")
    press(tab, "Use =Mia's good sittings")
    assert saved(tab)["players"][1]["reflex"] == cs.fit("config-reflexes.csv").players[0]["reflex"]
    tab.reload()
    expect(mia).to_contain_text("The answers use sitting 1.")
    go(tab, "Our table")
    expect(tab.locator(".player").last).to_contain_text("Measured in 1 sitting. Age still sets")
    go(tab, "Reflexes")
    press(tab, "Delete =Mia's sitting 1")
    press(tab, "Delete")
    expect(mia).to_contain_text("The answers use the guess from their age.")


def test_back_or_a_reload_asks_and_a_sitting_that_cannot_be_saved_waits(tab, link_to):
    link = link_to(FAMILY)
    Page().do("add_sitting", name="Dad", trials=sitting(500, wrong=81))
    Path("config-reflexes.csv").chmod(0o444)
    tab.clock.install()
    tab.goto(link + "#reflexes")
    expect(tab.locator(".flawed")).to_contain_text("81 wrong slaps. Too many wrong slaps, so it does not count.")

    test = begin(tab, "=Mia")
    with tab.expect_event("dialog") as question:
        tab.evaluate("setTimeout(() => location.reload())")
    assert question.value.type == "beforeunload"
    question.value.dismiss()
    tab.evaluate("history.back()")
    expect(tab.get_by_role("dialog")).to_contain_text("Leave the test?")
    press(tab, "Cancel")
    expect(tab.get_by_role("dialog")).to_have_count(0)

    tab.clock.run_for(250_000)
    expect(test.get_by_role("alert")).to_contain_text("read-only")
    expect(test.get_by_role("button")).to_have_text(["Try again", "Download it", "Leave"])
    test.get_by_role("button", name="Leave").click()
    press(tab, "Cancel")
    Path("config-reflexes.csv").chmod(0o644)
    test.get_by_role("button", name="Try again").click()
    test.get_by_role("button", name="Next").click()
    expect(tab.locator("iframe.test")).to_have_count(0)
    assert [len(person["sittings"]) for person in Page().state()["people"]] == [1, 1]
