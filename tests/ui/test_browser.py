"""What people come for, in a real browser, on a phone and on a desktop."""

import re
from pathlib import Path

import pytest

import cardslap_sim as cs
from support import HAND_WRITTEN, PROJECT, write_config

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)  # the first answer may wait for the compiler
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:Too few trials")]

SIZES = {"phone": {"width": 390, "height": 800}, "desktop": {"width": 1280, "height": 800}}
SCREENS = "Our table", "What if", "Make it fair", "Tonight", "Reflexes", "Take it away"
PLAYER = (PROJECT / "tests/people/player.js").read_text(encoding="utf-8").rstrip().rstrip(";")
each_size = pytest.mark.parametrize("page", SIZES, indirect=True)


@pytest.fixture
def page(browser, request):
    context = browser.new_context(viewport=SIZES[getattr(request, "param", "desktop")], reduced_motion="reduce")
    page, faults, requests = context.new_page(), [], []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
    page.on("request", lambda request: requests.append(request.url))
    page.on("dialog", lambda dialog: dialog.accept())
    yield page
    context.close()
    assert not faults
    assert all(url.startswith("http://127.0.0.1:") for url in requests)


def go(page, screen):
    page.locator("nav").get_by_role("link", name=screen).click()
    expect(page.locator("nav [aria-current]")).to_contain_text(screen)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tick(page, words):
    page.locator("label").filter(has=page.get_by_text(words, exact=True)).click()


def saved(page):
    expect(page.locator(".saved")).to_have_text("Saved")
    return cs.load_config("config.yaml").settings


def answer(page):
    expect(page.locator(".answer")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".answer .progress")).to_have_text(re.compile("games$"))
    return page.locator(".answer")


def assert_nothing_sticks_out(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize(
    ("page", "game", "handicap"),
    [("phone", "Egyptian Ratscrew", "toll"), ("desktop", "Ratuki", "bonus")],
    indirect=["page"],
)
def test_from_an_empty_folder_to_a_card_and_a_nights_games(page, serve, game, handicap):
    served = serve()
    page.goto(served.link)
    tick(page, game)
    page.get_by_label("Player 1's name").fill("Dad")
    page.get_by_label("Player 2's name").fill("Mia")
    page.get_by_label("Player 2's age").fill("11")
    press(page, "+ Add a player")
    expect(page.get_by_label("Player 3's name")).to_be_focused()
    page.keyboard.type("Gran")
    page.keyboard.press("Tab")
    page.keyboard.type("70")
    assert [(one["name"], one["age"]) for one in saved(page)["players"]] == [("Dad", 40), ("Mia", 11), ("Gran", 70)]
    (highlights,) = cs.run("config.yaml").highlights.values()
    for metric, one in highlights.items():
        expect(answer(page)).to_contain_text(one["sentence" if metric == "unfairness" else "figure"])
    assert ("spread.median" in highlights) == (game == "Ratuki")

    go(page, "Make it fair")
    page.get_by_label("Over by").fill("40")
    press(page, "Find fair rules")
    press(page, "Stop")
    press(page, "Find fair rules")
    expect(page.frame_locator("iframe.card").locator(".card")).to_contain_text("The ladder")
    press(page, "Play by this card")
    expect(page.locator("h2").first).to_contain_text("Game 1")
    adopted = saved(page)
    assert adopted["balance"]["goals"] == {"minutes.p90": {"max": 40}}

    after_one = cs.load_config("config.yaml").after_game("Mia").settings["players"]
    assert after_one != adopted["players"]
    for button in ("Mia won", "Dad won", "Undo: Dad won"):
        press(page, button)
    assert saved(page)["players"] == after_one
    served.kill()
    expect(page.get_by_role("alert")).to_contain_text("cardslap-sim ui config.yaml")
    page.goto(serve().link + "#tonight")
    expect(page.locator(".handicap b")).to_have_text([str(one[handicap]) for one in after_one])
    expect(page.locator("h2").first).to_contain_text("Game 2")
    page.get_by_text("Our card").click()
    expect(page.frame_locator("iframe.card").get_by_role("button")).to_have_text("Print the card")


@each_size
def test_a_hand_written_config_is_compared_changed_and_taken_away(page, serve):
    write_config(HAND_WRITTEN)
    page.goto(serve().link)
    go(page, "What if")
    tick(page, "never")
    tick(page, "Marriage")
    assert saved(page)["rules"]["slap_in"] == "always"
    page.reload()
    results = cs.run("config.yaml", games=20_000)
    for scenario in ("baseline", "what if"):
        expect(answer(page)).to_contain_text(results.highlights[scenario]["minutes.median"]["sentence"])
    expect(page.locator(".verdict")).to_contain_text("shorter")
    go(page, "Our table")
    tick(page, "Tens")
    go(page, "What if")
    press(page, "Make these our rules")
    settings = saved(page)
    assert (settings["rules"]["slap_in"], settings["rules"]["slaps"][-2:]) == ("never", ["marriage", "tens"])
    assert list(settings["variants"]) == ["short", "strict"]
    text = Path("config.yaml").read_text(encoding="utf-8")
    assert all(kept in text for kept in [*re.findall("#.*", HAND_WRITTEN), "-80 to 40", "1e3", "x y x y"])

    go(page, "Take it away")
    press(page, "Make the report")
    for link, wanted in (("Download the report", "strict"), ("Download config.yaml", text)):
        with page.expect_download() as download:
            page.get_by_role("link", name=link).click()
        assert wanted in Path(download.value.path()).read_text(encoding="utf-8")


def test_an_old_answer_never_looks_current_and_an_error_stands_by_its_field(page, serve):
    page.goto(serve().link)
    answer(page)
    held = []
    page.route("**/edit", lambda route: held.append(route), times=1)
    page.get_by_label("Player 2's age").fill("2")
    expect(page.locator(".answer")).to_have_attribute("aria-busy", "true")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(page.get_by_label("Player 2's age")).to_have_accessible_description("Must be at least 4, not 2")
    assert cs.load_config("config.yaml").settings["players"][1]["age"] == 8
    page.get_by_label("Player 2's age").fill("12")
    page.reload()  # before the pause after which typing is saved
    expect(page.get_by_label("Player 2's age")).to_have_value("12")

    page.get_by_role("checkbox", name="Hoagie").focus()
    page.keyboard.press("Space")
    assert saved(page)["rules"]["slaps"] == ["double", "sandwich", "hoagie"]
    expect(page.get_by_role("checkbox", name="Hoagie")).to_be_focused()


@pytest.mark.parametrize("game", ["ratscrew", "ratuki"])
def test_each_rule_of_the_schema_has_a_control(page, serve, game):
    write_config({"game": game, "players": 2, "games": 100})
    page.goto(serve().link)
    page.get_by_text("More rules").click()
    for rule in saved(page)["rules"].keys() - {"deal"}:
        expect(page.locator(f"#rule-{rule}-title")).to_be_visible()
    rule, box, typed, value = {
        "ratscrew": ("stoppers", "#rule-stoppers", "10, 9", ["10", "9"]),
        "ratuki": ("deck", "#rule-deck-wild", "4", {"1": 7, "2": 8, "3": 8, "4": 7, "5": 3, "wild": 4}),
    }[game]
    page.fill(box, typed)
    assert saved(page)["rules"][rule] == value


def test_an_edit_in_an_editor_shows_and_so_does_a_slip_in_it(page, serve):
    page.goto(serve().link)
    saved(page)
    write_config(broken := HAND_WRITTEN.replace("age: 8", "age: <i>eight</i>"))
    expect(page.get_by_role("alert")).to_contain_text("config.yaml:7: players.Mia.age")
    expect(page.locator("pre")).to_contain_text("age: <i>eight</i>")
    assert Path("config.yaml").read_text(encoding="utf-8") == broken
    write_config(HAND_WRITTEN)
    expect(page.get_by_label("Player 3's name")).to_have_value("Gran")
    expect(page.locator(".saved")).to_have_text("Updated from the file")


def test_what_is_typed_never_lands_on_someone_else(page, serve):
    write_config({"game": "ratscrew", "players": ["Dad", "Jo", "Mia"], "played": [{"winner": "Jo"}], "games": 100})
    page.goto(serve().link)
    page.get_by_label("Player 2's age").fill("700")
    page.get_by_role("button", name="Remove Jo").dblclick()
    assert [player["name"] for player in saved(page)["players"]] == ["Dad", "Mia"]
    expect(page.get_by_label("Player 2's age")).to_have_value("")

    press(page, "+ Add a player")
    expect(page.get_by_label("Player 3's name")).to_be_focused()
    page.keyboard.type("Josh", delay=600)
    assert saved(page)["played"][0]["wins"] == {"Dad": 0, "Jo": 1, "Mia": 0}
    cs.load_config("config.yaml").edited({"players.Josh.name": "Tom"}).save("config.yaml")
    expect(page.get_by_label("Player 3's name")).to_have_value("Tom")


@each_size
def test_awkward_names_stay_text_and_fit_on_every_screen(page, serve):
    names = [
        "<b>Zoë</b>",
        "=1+1",
        "<img src=x onerror=alert(1)>",
        "W" * 60,
        "אבא 🦊",
        "Great-aunt Wilhelmina the Third",
    ]
    players = [{"name": name, "age": 30} for name in names]
    write_config(
        {"game": "ratscrew", "players": players, "games": 500, "title": "<b>" + "W" * 80, "series": {"games": 5}}
        | {"variants": {"what if": {"rules.slap_in": "never"}}, "played": [], "uncertainty": "none"}
    )
    page.goto(serve().link)
    answer(page)
    for screen in SCREENS:
        go(page, screen)
        for summary in page.locator("summary").all():
            summary.click()
        if screen in ("Our table", "What if", "Tonight", "Reflexes"):
            assert all(name in page.locator("main").inner_text() for name in names)
        assert not page.locator("img, bdi *").count()
        assert_nothing_sticks_out(page)


@each_size
def test_a_sitting_is_stored_as_it_ends_and_can_be_stopped_used_or_deleted(page, serve):
    write_config({"game": "ratscrew", "players": ["Dad", "=Mia"], "games": 100})
    page.clock.install()
    page.goto(serve().link + "#reflexes")
    test = page.frame_locator("iframe.test")

    def begin():
        press(page, "Test =Mia")
        expect(test.locator("#rules h1")).to_contain_text("=Mia")
        test.get_by_role("button", name="Skip the practice").click()
        page.frames[1].evaluate(
            PLAYER, {"ms": 420, "spread": 10, "sandwichMs": 80, "every": {"double": 5, "sandwich": 3, "none": 30}}
        )
        page.clock.run_for(10_000)

    begin()
    test.get_by_role("button", name="Stop").click()
    expect(page.locator("iframe")).to_have_count(0)
    assert not Path("config-reflexes.csv").exists()

    begin()
    page.clock.run_for(250_000)
    expect(test.locator("#result")).to_be_visible()
    page.reload()
    expect(page.locator(".sittings li")).to_contain_text("136 cards")
    press(page, "Use =Mia's results")
    expect(page.get_by_text("The answers now use these")).to_be_visible()
    assert saved(page)["players"][1]["reflex"] == cs.fit("config-reflexes.csv").players[0]["reflex"]
    press(page, "Delete =Mia's sitting 1")
    expect(page.locator(".sittings li")).to_have_count(0)
