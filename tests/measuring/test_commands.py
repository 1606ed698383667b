"""What `fit`, `cs.fit` and `reflex-test` give a user."""

import csv
import json
import subprocess
import sys
import webbrowser

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure
from ruamel.yaml import YAML

import cardslap_sim as cs
from cardslap_sim.cli.group import cli

NAMES = [
    "<b>",
    "$x^$",
    "[/bold]",
    "=1+1",
    "../",
    "007",
    "NA",
    "No",
    "None",
    'a: "b" # \\',
    "bell\a\x85!",
    "_🦊",
]

pytestmark = pytest.mark.filterwarnings("ignore:No installed font")


def invoke(*arguments):
    return CliRunner().invoke(cli, [str(argument) for argument in arguments])


@pytest.fixture
def family(tmp_path):
    rng = np.random.default_rng(0)
    path = tmp_path / "family.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        trials = [(name, rng.normal(0.4 + 0.1 * i, 0.03)) for i, name in enumerate(NAMES) for _ in range(40)]
        csv.writer(file).writerows([("player", "rt"), *trials, ("<b>", 0.02), ("<b>", "")])
    return path


@pytest.mark.slow
def test_the_output_pastes_into_a_config(family, tmp_path):
    printed = invoke("fit", family).stdout
    assert [player["name"] for player in YAML(typ="safe").load(printed)["players"]] == NAMES
    assert "Dropped: 1 without a response and 1 under 100 ms" in printed
    config = tmp_path / "config.yaml"
    config.write_text(f"game: ratscrew\n{printed}", encoding="utf-8")
    assert invoke("check", config).exit_code == 0


def test_json_is_alone_on_stdout(family, tmp_path):
    chart = tmp_path / "new" / "fit.SVG"
    found = json.loads(invoke("fit", family, "--json", "--dist", "Normal", "--chart", chart).stdout)
    first = found["people"][0]
    assert (found["column"], found["unit"], found["by"]) == ("rt", "s", "player")
    assert (first["name"], first["read"], first["used"], first["reflex"]["dist"]) == ("<b>", 41, 40, "normal")
    assert first["mean_ms"] == pytest.approx((40 * first["reflex_ms"] + 20) / 41)
    assert first["reflex_low"] < 400 < first["reflex_high"]
    assert b"<svg" in chart.read_bytes()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--dist", "gama"], "Did you mean 'gamma'"),
        (["--chart", "fit.csv"], ".png"),
        (["--by", "rt"], "--by"),
    ],
)
def test_a_bad_option_is_bad_input(family, options, cause):
    result = invoke("fit", family, *options)
    assert isinstance(result.exception, cs.InputError)
    assert cause in str(result.exception)
    assert not result.stdout


def test_few_trials_bring_a_warning(tmp_path):
    (tmp_path / "mia.txt").write_text("512 498 634 455")
    with pytest.warns(UserWarning, match="Too few trials for 'mia'"):
        assert cs.fit(tmp_path / "mia.txt").players[0]["reflex"]["dist"] == "normal"


def test_a_fit_shows_in_a_notebook(family):
    fitted = cs.fit(family, dist="normal")
    assert "<td>&lt;b&gt;</td>" in fitted._repr_html_()
    figure = Figure()
    ax = figure.subplots(1, 2)[1]
    assert fitted.plot(ax) is figure
    assert ax.get_title("left").startswith("<b> is the quickest")
    assert ax.get_yticklabels()[1].get_text().startswith("$x^$\n")
    assert {name for name in dir(fitted) if name[0] != "_"} == {
        "column",
        "unit",
        "people",
        "players",
        "plot",
        "to_dict",
    }


def test_the_page_replaces_only_itself(tmp_path, monkeypatch):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    page = tmp_path / "reflex-test.html"
    assert invoke("reflex-test").exit_code == invoke("reflex-test", "--no-open", "Gran").exit_code == 0
    assert opened == [page.resolve().as_uri()]
    assert '["Gran"]' in page.read_text(encoding="utf-8")

    page.write_text("homework")
    assert isinstance(invoke("reflex-test").exception, cs.InputError)
    assert page.read_text() == "homework"


def test_help_needs_no_heavy_library():
    code = "import sys, cardslap_sim.cli.group; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "scipy", "pandas", "matplotlib"} & set(loaded.split())
