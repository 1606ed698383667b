"""Uncertain players and learning, against the figures in ../shared/data."""

import math

import pytest
from exact_tables import exact

from interval_coverage import foretold
from support import metrics, shared_cases

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("case", shared_cases("people_figures.json", lambda data: data["ranges"].items()))
def test_ranges(case):
    draws = 600
    ours = metrics(exact(case["config"]), games=250 * draws)
    for name, expected in case["metrics"].items():
        allowed = 0.02 * (expected["value"] if name == "minutes" else 1)
        allowed += 4 * expected["sd"] * math.sqrt(1 / case["draws"] + 1 / draws)
        assert abs(ours.value[name] - expected["value"]) <= allowed, name
        for end in ("plausible_low", "plausible_high"):
            assert abs(ours[end][name] - expected[end]) <= 0.03 + expected["sd"] / 4, (name, end)


@pytest.mark.parametrize(
    "case", shared_cases("people_figures.json", lambda data: ((str(i), one) for i, one in enumerate(data["played"])))
)
def test_posteriors_on_a_grid(case):
    ours = metrics(exact(case["config"]), games=200_000).loc["win_rate.A"]
    for figure, expected in case["win_rate.A"].items():
        assert abs(ours[figure] - expected) <= (0.04 if figure == "value" else 0.07), figure


@pytest.mark.parametrize("case", shared_cases("people_figures.json", lambda data: data["hidden"].items()))
def test_six_noted_games_foretell_a_handicap(case):
    """On the first third of the families. `python tests/interval_coverage.py` takes all."""
    error, inside = foretold(case, 10)
    assert error <= 0.14
    assert inside >= 7  # nine in ten, less two standard deviations
