"""Users' text stays text."""

import csv
import html
from pathlib import Path

import pytest
from matplotlib.text import Text

import cardslap_sim as cs
from support import cli, ratscrew, write_config

NAMES = ["<b>x</b>", "$a^b$", "[/bold]", "=1+1", "../up", "_Mr. B.", "Ωμέγα", "bell\x07\x1b[31m", "{{7*7}}"]
SHOWN = [name.replace("\x07", "\\x07").replace("\x1b", "\\x1b") for name in NAMES]
CONFIG = ratscrew(NAMES, time_limit_min=3, slaps=[{"name": "$<i>$", "cards": "x x"}]) | {
    "title": "<script>alert(1)</script> 🂡",
    "games": 100,
    "variants": {"=cmd|../../x": {"players.=1+1.cards": 9}, "_$v$": {"players._Mr. B..miss": 0.5}},
    "sweep": {"rules.first": ["=1+1", "../up"]},
}


@pytest.mark.filterwarnings("ignore:No installed font")
@pytest.mark.slow
def test_names_appear_as_typed_and_run_as_nothing(here):
    done = cli("run", write_config(CONFIG), "--out", "deep/out", "--set", "players.=1+1.miss=0.1")
    page = Path("deep/out/report.html").read_text(encoding="utf-8")
    for name in SHOWN:
        assert name in done.stdout
        assert name in html.unescape(page)
    assert not [markup for markup in ("<script", "<b>", "<i>", "\x1b", "\x07") if markup in page]
    assert "\x1b" not in done.stdout
    with Path("deep/out/summary.csv").open(encoding="utf-8", newline="") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]
    assert {entry.name for entry in (*here.iterdir(), *(here / "deep").iterdir())} == {"config.yaml", "deep", "out"}

    results = cs.open_results("deep/out")
    assert set(results.games.winner) == set(NAMES)
    assert "<script" not in results._repr_html_()
    assert cs.load_config("deep/out/config.yaml").scenarios == list(results.summary.scenario.unique())
    for figure, expected in [
        (results.plot("wins"), SHOWN),
        (results.plot("sweep"), ["_$v$"]),
        (cs.replay(CONFIG).plot(), SHOWN[:7]),
    ]:
        literal = {text.get_text() for text in figure.findobj(Text) if not text.get_parse_math()}
        assert literal >= set(expected)


@pytest.mark.parametrize("encoding", ["us-ascii", "cp1252"])
def test_a_console_that_lacks_the_characters_still_shows_everyone(encoding, here):
    done = cli("check", write_config(CONFIG), env={"PYTHONUTF8": "0", "PYTHONIOENCODING": encoding})
    assert done.stdout.count("(adult) reacts") == len(NAMES)


@pytest.mark.slow
def test_a_glyph_that_no_font_has_gives_one_warning(here):
    config = write_config(ratscrew(["\U0010fffd", {"name": "\U0010fffc", "age": 8}]) | {"games": 50})
    assert cli("run", config, "--quiet").stderr.count("warning") == 1
