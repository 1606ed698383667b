"""Results folders as released versions wrote them. These never change, and every later version opens them whole."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import cardslap_sim as cs
from support import cli
from surface import surface

FOLDERS = sorted((Path(__file__).parent / "released").glob("format-*"))
each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def test_there_is_a_folder_of_each_game():
    assert {"format-1-ratscrew", "format-1-ratuki"} <= {folder.name for folder in FOLDERS}


@each_folder
def test_it_opens_with_every_figure_and_row(folder):
    results, saved = cs.open_results(folder), pd.read_csv(folder / "summary.csv")
    assert results.complete
    pd.testing.assert_frame_equal(saved[["scenario", "metric"]].merge(results.summary)[saved.columns], saved)
    with pytest.warns(UserWarning, match="80 of the 400 games"):
        pd.testing.assert_frame_equal(results.games, pd.read_parquet(folder / "games"))
    assert cs.load_config(folder / "config.yaml").scenarios == list(saved.scenario.unique())


@each_folder
def test_its_report_can_be_made(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    cli("report", copy)
    assert "A released folder" in (copy / "report.html").read_text(encoding="utf-8")
    old, new = (json.loads((one / "summary.json").read_text())["scenarios"] for one in (folder, copy))
    for before, after in zip(old, new, strict=True):
        assert before["rules"].items() <= after["rules"].items()
        assert before["players"][1].items() <= after["players"][1].items()


def test_all_that_was_public_still_is():
    for pinned in (Path(__file__).parent / "released").glob("surface-*.txt"):
        assert set(pinned.read_text().splitlines()) - set(surface()) == set(), pinned.name
