"""What people come for, in a real browser, on a phone and on a desktop."""

import re
from pathlib import Path

import pytest

import cardslap_sim as cs
from cardslap_sim.ui import questions
from support import HAND_WRITTEN, write_config
from ui.browsing import answer, button, expect, go, press, saved, tick

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:Too few trials")]


@pytest.mark.parametrize("tab", ["phone"], indirect=True)
def test_on_a_phone_from_names_and_ages_to_the_end_of_a_night(tab, link_to, wait, monkeypatch):
    monkeypatch.setattr(questions, "_GAMES", [9000])
    tab.goto(link_to(answers=True))
    tab.get_by_label("Player 1's name").fill("Dad")
    tab.get_by_label("Player 2's name").fill("Mia")
    tab.get_by_label("Player 2's age").fill("11")
    press(tab, "+ Add a player")
    expect(tab.get_by_label("Player 3's name")).to_be_focused()
    tab.keyboard.type("Gran")
    tab.keyboard.press("Tab")
    tab.keyboard.type("70")
    assert [(one["name"], one["age"]) for one in saved(tab)["players"]] == [("Dad", 40), ("Mia", 11), ("Gran", 70)]
    (highlights,) = cs.run("config.yaml", games=9000).highlights.values()
    for metric, one in highlights.items():
        expect(answer(tab)).to_contain_text(one["sentence" if metric == "unfairness" else "figure"])

    go(tab, "Make it fair")
    expect(tab.get_by_label("How long do you have?")).to_have_value("30")
    tab.get_by_label("How long do you have?").fill("40")
    press(tab, "Find fair rules")
    press(tab, "Stop")
    press(tab, "Find fair rules")
    expect(tab.frame_locator("iframe.card").locator(".card")).to_contain_text("token")
    press(tab, "Play by this card")
    heading = tab.locator("h2").first
    expect(heading).to_contain_text("Game 1 of")
    card = saved(tab)
    games, limit = card["series"]["games"], card["rules"]["time_limit_min"]
    assert card["balance"]["minutes"] == 40
    expect(tab.locator(".handicap b")).to_have_text([str(one["tokens"]) for one in card["players"]])

    # A timed game runs past midnight, and ends with other tokens.
    wait(minutes=19)
    press(tab, "Start the clock")
    saved(tab)
    wait(minutes=limit + 1)
    tab.reload()
    expect(tab.locator(".clock")).to_contain_text("Time is up")
    button(tab, "Dad won").tap()
    expect(tab.locator("output")).to_have_text([str(one["tokens"]) for one in card["players"]])
    press(tab, "One token more for Mia")
    press(tab, "Save")
    expect(heading).to_contain_text("Game 2 of")
    for label in ("Take back: Dad won", "Mia won", "Save"):  # it was the wrong winner, with the right tokens
        press(tab, label)
    tokens = {one["name"]: one["tokens"] for one in card["players"]}
    tokens["Mia"] += 1
    expect(tab.locator(".handicap b")).to_have_text([str(count) for count in tokens.values()])
    (first,) = saved(tab)["played"]
    assert (first["minutes"], first["tokens"], first["date"][:10]) == (limit, tokens, "2026-12-27")

    # Gran sits out, a guest joins, and they draw.
    tab.get_by_text("Someone joins or sits out").click()
    tab.get_by_label("Gran sits out").press("Space")
    guest = saved(tab)["guests"]["child"]
    tab.get_by_label("The guest's name").fill("Sam")
    tab.get_by_label("The guest's age").fill("7,5")
    press(tab, "Join")
    expect(tab.locator(".seat bdi")).to_have_text(["Dad", "Mia", "Sam"])
    assert (guest | {"age": 7.5}).items() <= saved(tab)["players"][-1].items()
    for label in ("A draw", "Skip", "Dad won", "Take back: Dad won"):
        press(tab, label)
    assert [entry["wins"] for entry in saved(tab)["played"][1:]] == [{"Dad": 0, "Mia": 0, "Sam": 0}]

    for number in range(3, games + 1):
        expect(heading).to_have_text(f"Game {number} of {games}: tap who won")
        press(tab, "Mia won")
        press(tab, "Skip")
    expect(heading).to_have_text("The night is done")
    expect(tab.locator(".verdict")).to_have_text(f"You played {games} games. Mia won the most.")
    expect(answer(tab).locator(".bar bdi")).to_have_text(["Dad", "Mia", "Sam"])

    tab.get_by_role("button", name="Edit: A draw").press("Enter")
    for name, slaps in (("Dad", "9"), ("Mia", "8"), ("Sam", "3")):
        tab.get_by_label(f"{name}'s slaps").fill(slaps)
    press(tab, "Save")
    assert saved(tab)["played"][1]["slaps"] == {"Dad": 9, "Mia": 8, "Sam": 3}
    press(tab, "Start a new night")
    expect(heading).to_contain_text("Game 1 of")
    expect(tab.locator("#games h3")).to_have_text("27 December 2026")


def test_a_ladder_stands_where_it_was_after_a_restart(tab, serve):
    write_config({"game": "ratuki", "players": ["Dad", "Mia"], "series": {"games": 12}, "games": 600})
    served = serve()
    tab.goto(served.link + "#tonight")
    for label in ("Mia won", "Dad won", "Take back: Dad won"):
        press(tab, label)
    saved(tab)
    served.kill()
    expect(tab.get_by_role("alert")).to_contain_text("cardslap-sim ui config.yaml")
    tab.goto(serve().link + "#tonight")
    expect(tab.locator(".handicap")).to_have_text(["10 bonus", "0 bonus"])
    expect(tab.locator("h2").first).to_contain_text("Game 2 of 12")
    tab.get_by_text("Our card").click()
    expect(tab.frame_locator("iframe.card").get_by_role("button")).to_have_text("Print the card")


def test_a_hand_written_config_is_compared_changed_and_taken_away(tab, serve):
    write_config(HAND_WRITTEN)
    tab.goto(serve().link)
    go(tab, "What if")
    tick(tab, "never")
    tick(tab, "Marriage")
    assert saved(tab)["rules"]["slap_in"] == "always"
    tab.reload()
    results = cs.run("config.yaml", games=20_000)
    for scenario in ("baseline", "what if"):
        expect(answer(tab)).to_contain_text(results.highlights[scenario]["minutes.median"]["sentence"])
    now, what_if = (results.highlights[one]["minutes.median"]["figure"] for one in ("baseline", "what if"))
    assert now != what_if
    expect(tab.locator(".verdict")).to_contain_text(re.compile(f"How long: {what_if}, down from {now}|luck: .How long"))
    go(tab, "Our table")
    tick(tab, "Tens")
    go(tab, "What if")
    press(tab, "Make these our rules")
    settings = saved(tab)
    assert (settings["rules"]["slap_in"], settings["rules"]["slaps"][-2:]) == ("never", ["marriage", "tens"])
    assert list(settings["variants"]) == ["short", "strict"]
    text = Path("config.yaml").read_text(encoding="utf-8")
    assert all(kept in text for kept in [*re.findall("#.*", HAND_WRITTEN), "-80 to 40", "1e3", "x y x y"])

    go(tab, "Take it away")
    press(tab, "Make the report")
    for link, wanted in (("Download the report", "strict"), ("Download config.yaml", text)):
        with tab.expect_download() as download:
            tab.get_by_role("link", name=link).click()
        assert wanted in Path(download.value.path()).read_text(encoding="utf-8")


def test_an_old_answer_never_looks_current_and_an_error_stands_by_its_field(tab, serve):
    tab.goto(serve().link)
    answer(tab)
    held = []
    tab.route("**/set_age", lambda route: held.append(route), times=1)
    tab.get_by_label("Player 2's age").fill("2")
    expect(tab.locator(".answer")).to_have_attribute("aria-busy", "true")
    while not held:
        tab.wait_for_timeout(50)
    held[0].continue_()
    expect(tab.get_by_label("Player 2's age")).to_have_accessible_description(re.compile("at least 4, not 2"))
    assert cs.load_config("config.yaml").settings["players"][1]["age"] == 8
    tab.get_by_label("Player 2's age").fill("12")
    tab.reload()  # before the pause after which typing is saved
    expect(tab.get_by_label("Player 2's age")).to_have_value("12")

    tab.get_by_role("checkbox", name="Hoagie").focus()
    tab.keyboard.press("Space")
    assert saved(tab)["rules"]["slaps"] == ["double", "sandwich", "hoagie"]
    expect(tab.get_by_role("checkbox", name="Hoagie")).to_be_focused()


@pytest.mark.parametrize("game", ["ratscrew", "ratuki"])
def test_each_rule_of_the_schema_has_a_control(tab, serve, game):
    write_config({"game": game, "players": 2, "games": 100})
    tab.goto(serve().link)
    tab.get_by_text("More rules").click()
    tab.get_by_text("Habits").click()
    for rule in saved(tab)["rules"].keys() - {"deal"}:
        expect(tab.locator(f"#rule-{rule}-title")).to_be_visible()
    rule, box, typed, value = {
        "ratscrew": ("stoppers", "#rule-stoppers", "10, 9", ["10", "9"]),
        "ratuki": ("deck", "#rule-deck-wild", "4", {"1": 7, "2": 8, "3": 8, "4": 7, "5": 3, "wild": 4}),
    }[game]
    tab.fill(box, typed)
    assert saved(tab)["rules"][rule] == value


def test_an_edit_in_an_editor_shows_and_so_does_a_slip_in_it(tab, serve):
    tab.goto(serve().link)
    saved(tab)
    write_config(broken := HAND_WRITTEN.replace("age: 8", "age: <i>eight</i>"))
    expect(tab.get_by_role("alert")).to_contain_text("config.yaml:7: players.Mia.age")
    expect(tab.locator("pre")).to_contain_text("age: <i>eight</i>")
    assert Path("config.yaml").read_text(encoding="utf-8") == broken
    write_config(HAND_WRITTEN)
    expect(tab.get_by_label("Player 3's name")).to_have_value("Gran")
    expect(tab.locator(".saved")).to_have_text("Updated from the file")
