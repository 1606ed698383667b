"""A run's report shows each thing once, and any chart that it leaves out is drawn by its name."""

import base64
import html
import re
from pathlib import Path

import pytest
from exact_tables import ratscrew, ratuki
from matplotlib.image import imread

import cardslap_sim as cs
from support import FAMILY, cli

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.slow]


def page():
    return Path("out/report.html").read_text(encoding="utf-8")


def words(part):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", part)).split())


def saved():
    return {file.stem for file in Path("out/charts").glob("*.png")}


@pytest.mark.in_print
def test_a_familys_report_is_one_offline_file_with_each_finding_once_and_then_the_card():
    results = cs.run(ratuki(FAMILY), games=500, out="out")
    before_the_card, _, card = page().partition('class="card"')
    for sentence in re.split(r"(?<=\.) ", " ".join(results.findings)):
        assert words(before_the_card).count(sentence) == 1, sentence
    assert "The full rules" in card

    charts = ["comeback", "length", "wins", "spread"]
    sources = [base64.b64decode(source.partition(",")[2]) for source in re.findall(r'(?:src|href)="([^"]*)"', page())]
    assert sources[:4] == [Path(f"out/charts/{chart}.svg").read_bytes() for chart in charts]
    assert len(saved()) == len(sources) <= 5

    # The page crops each chart to what is under its title.
    shape = float(re.search(r"aspect-ratio: ([\d.]+)", page())[1])
    pixels = imread("out/charts/comeback.png")
    title = pixels[: round(len(pixels) - pixels.shape[1] / shape)]
    assert pixels.shape[1] >= 1600
    assert title.min() < 0.5
    assert pixels[len(title) + 2].min() == 1


def test_a_chart_that_is_left_out_is_drawn_by_its_name():
    results = cs.run(ratuki(rounds=1), games=300, out="out")
    assert saved() == {"length", "spread", "endings"}  # nobody can come back, and the players are alike
    report = page()
    cli("report", "out", "--draw", "comeback", "--draw", "length")
    assert saved() == {"length", "spread", "endings", "comeback"}
    cs.report("out", draw="all")
    assert saved() == set(results.charts)
    assert page() == report
    for bad, message in [("lenght", "Did you mean 'length'"), (True, "must be text")]:
        with pytest.raises(cs.InputError, match=message):
            cs.report("out", draw=bad)


LIMITS = {f"{minutes} minutes": {"rules.time_limit_min": minutes} for minutes in range(2, 9)}
FOUR_PATHS = {"rules.time_limit_min": [1, 3], "rules.jokers": [0, 1], "rules.packs": [1, 2], "rules.pickup_ms": [1, 2]}


@pytest.mark.parametrize(
    ("study", "kind"),
    [
        ({"sweep": {"rules.time_limit_min": [2, 5, 9]}}, "sweep"),
        ({"sweep": FOUR_PATHS}, "effects"),
        ({"variants": LIMITS}, "differences"),
    ],
)
def test_a_study_draws_what_changes_in_one_way_and_has_its_rules_but_no_score_sheet(study, kind):
    cs.run(ratscrew() | study, games=300, out="out")
    assert kind in saved()
    assert {name.partition("_")[0] for name in saved()} == {kind}
    assert len(saved()) <= 3
    assert 'class="boxes"' not in page()
    assert "one pack of 52" in page()


def test_a_few_variants_get_a_sentence_each_and_are_drawn_together():
    results = cs.run(ratscrew(FAMILY) | {"variants": {"short": {"rules.time_limit_min": 3}}}, games=300, out="out")
    assert saved() == {"lengths", "wins", "comeback"}
    (change,) = results._summary.findings.comparison.changes
    for clause in change.lower().removesuffix(".").partition("]: ")[2].split("; "):
        assert words(page().partition("<img")[0]).lower().count(clause) == words(page()).lower().count(clause) == 1

    ax = results.plot("lengths").axes[0]
    figures = results.summary.set_index(["metric", "scenario"]).value
    assert list(ax.lines[0].get_xdata()) == list(figures["minutes.median"])
    assert [bar.get_x() for bar in ax.patches] == pytest.approx(list(figures["minutes.p10"]))
    assert [bar.get_x() + bar.get_width() for bar in ax.patches] == pytest.approx(list(figures["minutes.p90"]))


def test_what_does_not_change_gets_a_sentence_and_no_chart():
    cs.run(ratscrew() | {"sweep": {"rules.pickup_ms": [2000, 2001]}}, games=300, out="out")
    assert saved() == {"sweep"}
    assert re.search("Chance of a comeback: [^<]*no clear change", page())
