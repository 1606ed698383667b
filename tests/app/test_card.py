"""The rule card, printed by a real browser."""

import re
from pathlib import Path

import pytest

import cardslap_sim as cs
from cardslap_simulate.games.ratscrew.patterns import DIFFICULTIES, read_pattern
from cardslap_simulate.games.ratscrew.words.examples import example_of
from support import perfect, ratscrew, ratuki

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.filterwarnings("ignore:With under 30")]


def crowd(count, **settings):
    return [{"name": f"Bartholomew-Maximilian the {seat}", **settings} for seat in range(count)]


TABLES = {
    "two": ratscrew([{"name": "Ann"}, {"name": "Bob"}]),
    "six": ratscrew(crowd(6, toll=2, hands="behind_back", slaps=["double"]), time_limit_min=5)
    | {"series": {"games": 18}},
    "sixteen": ratscrew(crowd(16, toll=2, hands="head"), slaps=list(DIFFICULTIES), jokers=2, time_limit_min=5)
    | {"series": {"games": 48}},
    "ratuki": ratuki(crowd(5, hand_size=1, bonus=12, points_per_card=2)) | {"series": {"games": 15}},
    "a night": ratscrew(crowd(4, tokens=2, forgiven=True, slaps=["double"]), catch_up=True, time_limit_min=6)
    | {"series": {"games": 4, "step": 0}},
    "tokens and a ladder": ratuki(
        [{"name": letter * 30, "tokens": 20, "bonus": 1000} for letter in "W山i"],
        catch_up=True,
        max_tokens=20,
        rounds=1,
    )
    | {"series": {"games": 25}},
}


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_the_button_prints_the_card_on_one_page(table, browser, monkeypatch):
    monkeypatch.setattr("cardslap_sim.reporting.plotting.Gallery.picture", lambda *_: None)
    cs.run(TABLES[table], games=50, out="out")
    page = browser.new_page()
    page.goto(Path("out/report.html").resolve().as_uri())
    page.evaluate("window.print = () => (window.printed = true)")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("onafterprint = null, printed")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_nothing_on_the_card_runs_off_a_phone(table, browser):
    page = browser.new_page(viewport={"width": 320, "height": 640})
    page.set_content(cs.run(TABLES[table], games=50).card)
    too_wide = "all => all.filter(one => one.scrollWidth > one.clientWidth + 1).map(one => one.outerHTML)"
    assert page.locator("html, .card, .person, .ours, .rules, .table").evaluate_all(too_wide) == []
    page.close()


@pytest.mark.parametrize(
    "pattern", [*DIFFICULTIES, {"pattern": "run", "length": 4}, {"name": "own", "cards": "10H|9S J"}], ids=str
)
def test_each_picture_shows_its_pattern(pattern):
    laid = [card.replace("…", "3C") for card in example_of(read_pattern(pattern)).cards]
    config = ratscrew(
        perfect(0, 0),
        deal=[[*laid[0::2], "-"], [*laid[1::2], "-"]],
        slaps=[pattern],
        challenges={},
        max_cards=len(laid),
    )
    assert cs.replay(config).row["slaps"] == 1
