"""`make studies` prints no claim that its figures do not bear out."""

import runpy

import pytest

from support import PROJECT

Draft = runpy.run_path(str(PROJECT / "results/studies.py"))["Draft"]
TEMPLATE = """\
{% set found = study("house-rules", games=10000, variants={"short": {"rules.time_limit_min": 5} }) %}
{% do claim("a clock shortens the game", found.MOVES("minutes", "short")) %}
A clock shortens the game.
"""


def test_a_claim_that_holds_is_written(tmp_path):
    draft, page = Draft(), tmp_path / "page.md"
    draft.fill(TEMPLATE.replace("MOVES", "falls"), page)
    draft.save()
    assert page.read_text(encoding="utf-8") == "A clock shortens the game.\n"


def test_a_false_claim_is_named_and_nothing_is_written(tmp_path):
    draft, page = Draft(), tmp_path / "page.md"
    draft.fill(TEMPLATE.replace("MOVES", "rises"), page)
    with pytest.raises(SystemExit, match="a clock shortens the game"):
        draft.save()
    assert not page.exists()


def test_a_claim_about_a_missing_metric_does_not_hold_by_default(tmp_path):
    with pytest.raises(KeyError, match="hours"):
        Draft().fill(TEMPLATE.replace("MOVES", "falls").replace('"minutes"', '"hours"'), tmp_path / "page.md")
