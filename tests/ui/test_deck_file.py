"""The page, with a config whose deck is in a CSV file."""

from pathlib import Path


def test_the_page_plays_and_edits_it_and_keeps_the_files_name(open_page):
    Path("pond.csv").write_text("Name,qty\nNewt,9\nVole,7\n")
    page = open_page("game: slap\ngames: 200\nplayers: [Dad, Mia]\nrules: {deck: pond.csv}\n", answers=True)
    page.do("edit", changes={"rules.aim": "shed"})
    answer = page.finished()
    assert answer["result"] and not answer["errors"] and not answer["warnings"]
    assert page.state()["settings"]["rules"]["deck"] == {"Newt": 9, "Vole": 7}
    assert "{deck: pond.csv, aim: shed}" in Path("config.yaml").read_text()
