"""Uncertain players and learning, against the figures in ../shared/data."""

import math

import numpy as np
import pytest

import cardslap_sim as cs
from support import metrics, shared_cases

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("case", shared_cases("people_figures.json", lambda data: data["ranges"].items()))
def test_ranges(case):
    draws = 600
    ours = metrics(case["config"], games=250 * draws)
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
    ours = metrics(case["config"], games=200_000).loc["win_rate.A"]
    for figure, expected in case["win_rate.A"].items():
        assert abs(ours[figure] - expected) <= (0.04 if figure == "value" else 0.07), figure


def foretold(case, families):
    """The root mean square error of a win rate that was never played, and how many truths are plausible."""
    errors, inside = [], 0
    for family in case["families"][:families]:
        summary = cs.run(case["config"] | {"played": family["played"]}, games=40_000, keep_games=0).summary
        found, truth = (
            summary.set_index(["scenario", "metric"]).loc["handicap", "win_rate.A"],
            family["true_win_rate.A"],
        )
        errors.append(found.value - truth)
        inside += found.plausible_low - 0.0005 <= truth <= found.plausible_high + 0.0005  # it is given to 3 places
    return math.sqrt(np.mean(np.square(errors))), inside


@pytest.mark.parametrize("case", shared_cases("people_figures.json", lambda data: data["hidden"].items()))
def test_six_noted_games_foretell_a_handicap(case):
    error, inside = foretold(case, 30)
    print(error, inside)
    assert error <= 0.14
    assert inside >= 24  # nine in ten is 27, with a standard deviation of 1.6
