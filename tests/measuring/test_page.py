"""The reflex test in a real browser, whose clock the tests wind on."""

import csv
from pathlib import Path

import pytest
from click.testing import CliRunner

import cardslap_sim as cs
from cardslap_sim.cli.measuring_commands import reflex_test

PLAYER = (Path(__file__).parent / "player.js").read_text(encoding="utf-8").rstrip().rstrip(";")
SEEDED_RANDOM = "{ let state = 1; Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647; }"
QUICK = {"ms": 420, "spread": 10, "sandwichMs": 80, "every": {"double": 5, "sandwich": 2, "none": 20}}
SLOW = {"ms": 800, "spread": 10, "sandwichMs": 0, "every": {"double": 999, "sandwich": 999, "none": 999}}
AWKWARD_NAMES = ["=1+1", '<b>"Zoë", 🦊</b>', "</script>{{ 1 }}", "'007"]
CARDS = 136

pytestmark = pytest.mark.filterwarnings("ignore:Too few trials")


@pytest.fixture
def page(browser, tmp_path):
    path = tmp_path / "test.html"
    assert CliRunner().invoke(reflex_test, ["--no-open", "--out", str(path), *AWKWARD_NAMES]).exit_code == 0
    page = browser.new_page()
    faults, requests = [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.add_init_script(SEEDED_RANDOM)
    page.clock.install(time=0)
    page.goto(path.as_uri())
    page.clock.pause_at(3600)
    yield page
    page.close()
    assert not faults
    assert set(requests) == {path.as_uri()}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def play_until(page, screen):
    for seconds in range(0, 300, 5):
        if page.is_visible(screen):
            return seconds
        page.clock.run_for(5000)
    pytest.fail(f"{screen} never showed")


def save(page, folder):
    with page.expect_download() as download:
        press(page, "Save the results")
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.slow
def test_scripted_players_go_from_the_page_through_fit_to_a_run(page, tmp_path):
    dealt = []
    for name, habits in zip(AWKWARD_NAMES, [QUICK, SLOW | {"touch": True}], strict=False):
        press(page, f"Play: {name}")
        page.evaluate(PLAYER, habits)
        press(page, "Practise")
        play_until(page, "#ready")
        page.evaluate(PLAYER, habits)
        press(page, "Start")
        assert 150 <= play_until(page, "#result") <= 210
        dealt.append(page.evaluate("dealt"))
        doubles = dealt[-1]["double"]
        assert page.inner_text("#doubles") == f"{doubles - doubles // habits['every']['double']} of {doubles}"
        assert page.inner_text("#result bdi") == name
        press(page, "Next")
    path = save(page, tmp_path)

    assert [row["player"] for row in rows_of(path)] == ["'=1+1"] * CARDS + [AWKWARD_NAMES[1]] * CARDS
    assert {row["date"] for row in rows_of(path)} == {page.evaluate("new Date().toLocaleDateString('sv')")}
    fitted = cs.fit(path)
    quick, slow = fitted.players
    assert [quick["name"], slow["name"]] == AWKWARD_NAMES[:2]
    assert list(fitted.people["reflex_ms"]) == pytest.approx([420, 800], abs=3)
    assert quick["difficulty_ms"] == pytest.approx(80, abs=5)
    rate = {pattern: count // QUICK["every"][pattern] / count for pattern, count in dealt[0].items()}
    assert quick["miss"] == round(rate["double"], 3)
    assert quick["false_slap"] == round(rate["none"], 3)
    assert quick["difficulty_miss"] == round(1 - (1 - rate["sandwich"]) / (1 - rate["double"]), 3)
    assert (slow["miss"], slow["difficulty_miss"], slow["false_slap"]) == (0, 0, 0)

    summary = cs.run({"game": "ratscrew", "players": fitted.players}, games=2000).summary
    share = summary.set_index("metric").loc[f"slap_share.{quick['name']}", "value"]
    # The quick player wins every race that they see, and the slow one all the rest.
    assert 1 - rate["sandwich"] < share < 1 - rate["double"]


@pytest.mark.slow
def test_a_card_shown_while_the_page_is_hidden_is_dropped(page, tmp_path):
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    press(page, "Play: '007")
    page.evaluate(PLAYER, SLOW)
    press(page, "Skip the practice")
    page.clock.run_for(2500)
    assert page.locator("#pile .card").count() == 1
    page.evaluate(hide, True)
    page.clock.run_for(20_000)
    assert page.locator("#pile .card").count() == 0
    page.evaluate(hide, False)
    play_until(page, "#result")
    press(page, "Next")

    path = save(page, tmp_path)
    assert sum(page.evaluate("dealt").values()) == CARDS + 1
    assert len(rows_of(path)) == CARDS
    assert [(player["name"], player["miss"]) for player in cs.fit(path).players] == [("'007", 0)]


def test_a_slap_is_timed_by_its_event_not_by_its_handler(page):
    press(page, "Play: =1+1")
    press(page, "Practise")
    while page.locator("#pile .card").count() < 3:  # the first double
        page.clock.run_for(50)
    page.clock.run_for(1000)
    page.evaluate("""() => {
        const event = new KeyboardEvent("keydown", { key: " " });
        Object.defineProperty(event, "timeStamp", { value: performance.now() - 700 });
        dispatchEvent(event);
    }""")
    assert 300 <= int(page.inner_text("#shout").split()[-2]) <= 350


def test_names_show_as_typed_and_join_once(page):
    for name in ["Mia", " mia ", ""]:
        page.get_by_label("Name", exact=True).fill(name)
        press(page, "Join")
    assert page.locator("#players bdi").all_inner_texts() == [*AWKWARD_NAMES, "Mia"]


def test_a_repeated_name_is_answered(page):
    for name, is_taken in [("Zoë", False), ("ZOE\u0308", True), ("Zoë B", False)]:
        page.get_by_label("Name", exact=True).fill(name)
        press(page, "Join")
        assert page.is_visible("#taken") == is_taken
        assert page.inner_text("#taken").startswith("Zoë is already") == is_taken
        assert page.input_value("#name") == (name if is_taken else "")


def test_a_name_repeated_in_the_command_is_answered(page, tmp_path):
    cs.reflex_test(tmp_path / "test.html", ["Mia", "Dad", "mia"])
    other = page.context.browser.new_page()
    other.goto((tmp_path / "test.html").as_uri())
    assert other.inner_text("#taken").startswith("Mia is already")
    other.close()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("every", "verdict"),
    [
        ({"double": 1, "sandwich": 1, "none": 999}, "no slaps"),
        ({"double": 1, "sandwich": 2, "none": 999}, "too few"),
        ({"double": 999, "sandwich": 999, "none": 1}, "wrong slaps"),
    ],
)
def test_speed_is_praised_only_where_the_slaps_show_it(page, every, verdict):
    press(page, "Play: '007")
    page.evaluate(PLAYER, QUICK | {"every": every})
    press(page, "Skip the practice")
    play_until(page, "#result")
    assert verdict in page.inner_text("#verdict")
    assert page.is_visible("#advice")
    press(page, "Next")
    assert " ms" not in page.inner_text("#players")


@pytest.mark.slow
def test_a_sitting_is_kept_until_it_is_downloaded(page, tmp_path):
    page.on("dialog", lambda question: question.accept())  # as a phone does, without asking
    press(page, "Play: =1+1")
    page.evaluate(PLAYER, QUICK)
    press(page, "Skip the practice")
    play_until(page, "#result")
    page.reload()
    assert [row["player"] for row in rows_of(save(page, tmp_path))] == ["'=1+1"] * CARDS
    page.reload()
    assert not page.is_visible("#save")
