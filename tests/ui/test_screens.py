"""What the screens show, and how they fit and print."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support import BY_AGE
from ui.browsing import answer, expect, go, saved, tick
from ui.client import Page, sitting

pytestmark = pytest.mark.slow

SCREENS = "Our table", "What if", "Make it fair", "Tonight", "Reflexes", "Take it away"
AWKWARD_NAMES = [
    "<img src=x onerror=alert(1)>",
    "=1+1 <b>Zoë</b> אבא 🦊",
    "W" * 60,
    "Great-aunt Wilhelmina the Third",
    "Grandpa Bartholomew Featherstonehaugh",
    "__proto__",
]
CUT_OFF = """() => [...document.querySelectorAll("main bdi, textarea, main button, main h3, #history *")]
    .filter((one) => one.checkVisibility() && one.clientWidth > 0)
    .filter((one) => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 3)
    .map((one) => one.outerHTML)"""


def test_long_and_awkward_names_stay_text_and_wrap_on_every_screen(new_tab, link_to):
    players = [{"name": name, "age": 30} for name in AWKWARD_NAMES]
    config = {"game": "ratscrew", "players": players, "games": 500, "title": "<b>" + "W" * 80, "series": {"games": 5}}
    config |= {"rules": {"catch_up": True, "time_limit_min": 6}}
    link = link_to(config | {"variants": {"what if": {"rules.slap_in": "never"}}, "uncertainty": "none"}, answers=True)
    Page().do("add_sitting", name="W" * 60, trials=sitting(500))
    Page().do("won", name="W" * 60)
    for size in ("small phone", "phone", "desktop"):
        tab = new_tab(size)
        tab.goto(link)
        answer(tab)
        for screen in SCREENS:
            go(tab, screen)
            for summary in tab.locator("summary").all():
                summary.click()
            if screen == "Tonight":
                tab.get_by_role("button", name="Edit").press("Enter")
            if screen in ("Our table", "What if", "Tonight", "Reflexes"):
                text = tab.locator("main").inner_text()
                assert all(name in text for name in AWKWARD_NAMES)
            assert not tab.locator("img, bdi *").count()
            assert not tab.evaluate(CUT_OFF)
            assert tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"]


def test_with_few_games_what_if_says_that_it_cannot_tell(tab, link_to):
    config = {"game": "ratscrew", "players": BY_AGE, "uncertainty": "typical", "games": 20}
    tab.goto(link_to(config | {"variants": {"what if": {"rules.time_limit_min": 3}}}, answers=True) + "#what-if")
    expect(answer(tab).locator(".rough")).to_contain_text("Only a rough answer")
    expect(tab.locator(".verdict")).to_have_text(re.compile("^Too few games to tell.*How long"))


def test_a_first_answer_says_that_it_is_rough_and_a_warning_stands_by_its_cause(tab, link_to):
    def as_if_unfinished(route):
        state = route.fetch().json()
        if state["answer"]["result"]:
            state["answer"]["result"]["isFinal"] = False
        route.fulfill(json=state)

    tab.route("**/state", as_if_unfinished)
    tab.goto(link_to({"game": "ratscrew", "players": 2, "games": 500}, answers=True))
    expect(tab.locator(".rough")).to_contain_text("A rough first answer")
    tab.unroute_all(behavior="wait")
    tick(tab, "Joker")
    saved(tab)
    expect(tab.locator("#rule-slaps-setting .notice")).to_contain_text("no jokers")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext on PATH")
@pytest.mark.parametrize("tab", ["phone"], indirect=True)
def test_printing_the_page_gives_the_card_alone(tab, link_to):
    tab.goto(link_to({"game": "ratscrew", "players": BY_AGE, "games": 500, "series": {"games": 5}}, answers=True))
    answer(tab)
    expect(tab.frame_locator("iframe.printed").locator(".card")).to_contain_text("The ladder")
    for paper in ("A4", "Letter"):
        Path("page.pdf").write_bytes(tab.pdf(format=paper))
        text = subprocess.check_output(["pdftotext", "page.pdf", "-"], encoding="utf-8")
        assert text.count("\f") == 1
        assert all(words in text for words in ("The ladder", "ring the winner", "Gran"))
        assert not any(words in text for words in ("Our table", "Saved", "Print the card"))
