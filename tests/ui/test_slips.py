"""Slips of the finger, and two people at once, in a real browser."""

import re

import pytest

import cardslap_sim as cs
from support import BY_AGE, write_config
from ui.browsing import button, expect, go, names, press, saved, tick

pytestmark = pytest.mark.slow

FAMILY = {"game": "ratscrew", "players": BY_AGE, "games": 100}
# In one go, since on a busy machine a pause between the two would save the 8.
TYPE_AND_ERASE = """(box) => {
    box.focus();
    for (const text of ["8", ""]) {
        box.value = text;
        box.dispatchEvent(new Event("input"));
    }
}"""


def double_tap(tab, target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    for _ in range(2):
        tab.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        tab.wait_for_timeout(100)


def hold_enter(tab, target):
    target.focus()
    for _ in range(5):
        tab.keyboard.down("Enter")
        tab.wait_for_timeout(50)
    tab.keyboard.up("Enter")


def test_a_tick_in_another_browser_does_not_garble_a_name_being_typed(new_tab, link_to):
    link = link_to(FAMILY)
    typist, other = new_tab(), new_tab("phone")
    for tab in (typist, other):
        tab.goto(link)
    typist.get_by_label("Player 2's name").focus()
    typist.keyboard.type("Mia ")
    saved(typist)
    tick(other, "Marriage")
    expect(typist.locator(".saved")).to_have_text("Updated from the file")
    typist.keyboard.type("Feathers")
    tick(other, "Tens")
    typist.keyboard.type("tone")
    assert names(typist) == ["Dad", "Mia Featherstone", "Gran"]
    expect(other.get_by_label("Player 2's name")).to_have_value("Mia Featherstone")
    assert saved(typist)["rules"]["slaps"][-2:] == ["marriage", "tens"]


def test_what_is_typed_never_lands_on_someone_else(tab, link_to):
    tab.goto(link_to({"game": "ratscrew", "players": ["Dad", "Jo", "Mia"], "played": [{"winner": "Jo"}]}))
    tab.get_by_label("Player 2's age").fill("700")
    press(tab, "Remove Jo")
    press(tab, "Remove")
    expect(tab.locator(".player")).to_have_count(2)
    expect(tab.get_by_label("Player 2's age")).to_have_value("")

    press(tab, "+ Add a player")
    expect(tab.get_by_label("Player 3's name")).to_be_focused()
    tab.keyboard.type("Josh", delay=550)
    assert saved(tab)["played"][0]["wins"] == {"Dad": 0, "Jo": 1, "Mia": 0}
    press(tab, "Undo: the new name Josh")
    expect(tab.get_by_label("Player 3's name")).to_have_value("Player 3")
    tab.get_by_label("Player 3's age").fill("31")
    saved(tab)
    cs.load_config("config.yaml").edited({"players.Player 3.age": 50}).save("config.yaml")
    expect(tab.get_by_label("Player 3's age")).to_have_value("50")


@pytest.mark.parametrize("tab", ["phone"], indirect=True)
def test_a_held_key_or_a_double_tap_counts_once_and_removing_asks(tab, link_to):
    tab.goto(link_to(FAMILY | {"played": [{"date": "2020-03-08", "winner": "Dad"}]}))
    hold_enter(tab, button(tab, "Remove Mia"))
    expect(tab.get_by_role("dialog")).to_contain_text("Remove Mia?")
    press(tab, "Cancel")
    assert names(tab) == ["Dad", "Mia", "Gran"]

    go(tab, "Tonight")
    hold_enter(tab, button(tab, "Mia won"))
    double_tap(tab, button(tab, "Gran won"))
    assert len(saved(tab)["played"]) == 3
    for name in ("Gran", "Mia"):
        press(tab, f"Take back: {name} won")
    expect(tab.locator(".take-back")).to_have_count(0)
    expect(tab.locator(".game")).to_have_count(1)
    press(tab, "Edit: Dad won, 8 March 2020")
    press(tab, "Remove")
    expect(tab.get_by_role("dialog")).to_contain_text("earlier night")
    assert len(saved(tab)["played"]) == 1
    press(tab, "Remove the game")
    expect(tab.locator(".game")).to_have_count(0)
    tab.reload()
    press(tab, "Undo: removing a game")
    assert len(saved(tab)["played"]) == 1


@pytest.mark.parametrize("tab", ["phone"], indirect=True)
def test_a_card_is_adopted_once_and_past_a_forgotten_what_if(tab, link_to):
    wishes = {"options": {"players.Dad.cards": [6]}, "budget": 5000}
    what_if = {"what if": {"rules.deck": ["A", "K", "Q", "J", "2"]}}
    tab.goto(link_to(FAMILY | {"players": BY_AGE[:2], "balance": wishes, "variants": what_if}) + "#fair")
    press(tab, "Find fair rules")
    expect(tab.frame_locator("iframe.card").locator(".card")).to_be_visible()
    press(tab, "Play by this card")
    double_tap(tab, button(tab, "Drop the What if, and go on"))
    expect(tab.locator("h2").first).to_contain_text("Game 1")
    settings = saved(tab)
    assert (settings["players"][0]["cards"], settings["variants"]) == (6, {})
    assert (settings["balance"]["without"], settings["played"]) == ([], [])


def test_boxes_take_a_decimal_comma_and_do_not_keep_what_was_refused(tab, link_to):
    older = {"goals": {"minutes.p90": {"max": 12}}}
    tab.goto(link_to(FAMILY | {"players": ["Dad", {"name": "Mia", "profile": "child"}], "balance": older}))
    age = tab.get_by_label("Player 2's age")
    age.evaluate(TYPE_AND_ERASE)
    age.blur()
    assert saved(tab)["players"][1]["profile"] == "child"
    age.fill("7,5")
    age.press("Enter")
    assert saved(tab)["players"][1]["age"] == 7.5
    age.fill("700")
    expect(tab.locator(".saved")).to_have_text("Not all saved")
    age.blur()
    expect(age).to_have_value("7.5")
    tick(tab, "Marriage")
    saved(tab)
    expect(age).to_have_accessible_description(re.compile("700"))  # until it is dealt with
    press(tab, "OK")
    expect(tab.get_by_role("alert")).to_have_count(0)

    tab.get_by_text("More rules").click()
    for card, off in (("J", "0"), ("Q", ""), ("K", ""), ("A", "0")):
        tab.fill(f"#rule-challenges-{card}", off)
    assert saved(tab)["rules"]["challenges"] == {}
    tab.fill("#rule-challenges-Q", "3")
    assert saved(tab)["rules"]["challenges"] == {"Q": 3}

    go(tab, "Make it fair")
    expect(tab.locator("#one-game-setting")).to_contain_text("within 12 minutes")
    press(tab, "Remove the limit")
    assert saved(tab)["balance"]["goals"] == {}
    tab.get_by_label("How long do you have?").fill("−5")
    expect(tab.locator("#minutes-setting")).to_contain_text("above 0")


def test_an_old_game_is_edited_and_its_form_closes_if_it_is_changed_elsewhere(tab, link_to):
    older = [{"date": "2020-03-08", "winner": "Dad"}]
    tab.goto(link_to(FAMILY | {"played": older + [{"winner": "Mia"}] * 10}) + "#tonight")
    tab.get_by_label("Page").select_option(label="2: 8 March 2020")
    press(tab, "Edit: Dad won, 8 March 2020")
    tick(tab, "A draw")
    tab.get_by_label("Minutes").fill("7,5")
    tab.get_by_label("Dad's slaps").fill("4")
    press(tab, "Save")
    expect(tab.locator("#mending .refusal")).to_contain_text("everyone who played")
    tab.get_by_label("Dad's slaps").fill("")
    press(tab, "Save")
    assert saved(tab)["played"][0]["minutes"] == 7.5
    press(tab, "Edit: A draw, 8 March 2020")
    cs.load_config("config.yaml").edited({"played.0.minutes": 9}).save("config.yaml")
    expect(tab.locator("#mending")).to_have_count(0)
    expect(tab.locator(".game")).to_contain_text("9 min")


def test_a_full_table_says_so_and_offers_sitting_out(tab, link_to):
    tab.goto(link_to({"game": "ratscrew", "players": 6}))
    tick(tab, "Ratuki")
    press(tab, "Let P6 sit out")
    expect(tab.get_by_label("P6 sits out")).to_be_checked()
    expect(tab.locator(".notice")).to_contain_text("Ratuki seats 5 at most")
    tab.get_by_label("P1 sits out").press("Space")
    tab.get_by_label("P6 sits out").press("Space")
    assert [player["away"] for player in saved(tab)["players"]] == [True] + [False] * 5
    go(tab, "Tonight")
    expect(tab.locator(".seat bdi")).to_have_text(["P2", "P3", "P4", "P5", "P6"])


def test_the_address_still_works_in_another_browser(new_tab, link_to):
    scanner, browser = new_tab("phone"), new_tab("phone")
    scanner.goto(link_to(FAMILY))
    go(scanner, "Tonight")
    browser.goto(scanner.url)
    expect(button(browser, "Mia won")).to_be_visible()
    write_config(FAMILY | {"players": ["Al", "Bo"]})
    expect(button(browser, "Al won")).to_be_visible()
