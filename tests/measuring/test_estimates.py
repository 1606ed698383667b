"""Fits recover known parameters, and their intervals cover."""

import numpy as np
import pytest
from scipy import stats

from cardslap_analysis.fitting.estimates import from_slaps, from_times
from cardslap_analysis.fitting.families import FAMILIES, fit_curve
from cardslap_simulate.players.reflex import read_reflex

SHIFTED = {
    "lognormal": stats.lognorm(0.5, 300, 200),
    "gamma": stats.gamma(2.5, 300, 80),
    "wald": stats.invgauss(0.4, 300, 500),
    "weibull": stats.weibull_min(1.8, 300, 250),
}
TRUTHS = {
    "exgaussian": (stats.exponnorm(120 / 50, 481, 50), {"mu": 481, "sigma": 50, "tau": 120}),
    "normal": (stats.norm(550, 90), {"mean": 550, "sd": 90}),
    "uniform": (stats.uniform(300, 400), {"low": 300, "high": 700}),
    **{name: (law, {"mean": law.mean(), "sd": law.std(), "shift": 300}) for name, law in SHIFTED.items()},
}

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.slow
@pytest.mark.parametrize("family", TRUTHS)
def test_a_family_is_recognised_and_its_parameters_recovered(family):
    law, parameters = TRUTHS[family]
    times = law.rvs(20_000, random_state=0)
    curve = fit_curve(times, family)
    assert curve.parameters == pytest.approx(parameters, abs=6)
    assert curve.density.logpdf(times).sum() >= law.logpdf(times).sum()
    # A near twin may win by luck, but then it is the same curve.
    points = law.ppf(np.linspace(0.01, 0.99, 50))
    assert fit_curve(times).density.cdf(points) == pytest.approx(law.cdf(points), abs=0.012)


def test_times_that_never_vary_are_constant():
    assert fit_curve(np.full(40, 500.0)).reflex == {"dist": "constant", "ms": 500}


def test_a_coarse_clock_does_not_pin_the_shift_to_the_fastest_time():
    times = 100 + np.floor(stats.expon(0, 28).rvs(200, random_state=0) / 16.7) * 16.7
    assert fit_curve(times, "lognormal").parameters["mean"] == pytest.approx(times.mean(), rel=0.02)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("times", [[500, 500, 500.1], [100, 101, 9999], [100] * 30 + [9000], [900] * 30 + [100]])
def test_awkward_samples_still_give_a_valid_reflex(family, times):
    assert read_reflex(fit_curve(np.array(times, float), family).reflex).dist == family


def test_what_is_no_reaction_is_dropped_and_counted():
    reactions = np.linspace(400, 600, 41)
    fitted = from_times(np.array([np.nan, 0, -1, 40, *reactions, 6000]), "normal")
    assert list(fitted.times) == list(reactions)
    # The quartiles are 451.25 and 553.75.
    assert fitted.dropped == {"without a response": 3, "under 100 ms": 1, "over 1,579 ms": 1}


def simulated_test(rng, cards):
    """A child at the reflex test, by the game's own model."""
    difficulty = rng.choice([-1, 0, 1], cards, p=[0.7, 0.15, 0.15])
    slapped = rng.random(cards) < np.choose(difficulty + 1, [0.04, 0.82, 0.82 * 0.73])
    ms = rng.normal(610, 98, cards) + rng.exponential(73, cards) + 60 * (difficulty == 1)
    return np.where(slapped, ms, np.nan), difficulty


CHILD = {"mean": 683, "miss": 0.18, "difficulty_miss": 0.27, "difficulty_ms": 60, "false_slap": 0.04}


def test_the_reflex_test_recovers_every_setting():
    fitted = from_slaps(*simulated_test(np.random.default_rng(0), 500_000), "exgaussian")
    found = {name: estimate.value for name, estimate in {"mean": fitted.mean, **fitted.settings}.items()}
    assert found == pytest.approx(CHILD, rel=0.04)
    assert fitted.curve.parameters == pytest.approx({"mu": 610, "sigma": 98, "tau": 73}, abs=4)


@pytest.mark.slow
def test_intervals_cover_after_one_sitting():
    rng = np.random.default_rng(0)
    fits = [from_slaps(*simulated_test(rng, 136), "constant") for _ in range(500)]
    for name, truth in CHILD.items():
        intervals = [fit.mean if name == "mean" else fit.settings[name] for fit in fits]
        # 95%, less three standard errors
        assert np.mean([low <= truth <= high for _, low, high in intervals]) > 0.92, name


def test_sandwiches_that_seem_easier_share_the_doubles_settings():
    trials = np.array([500, 520, 540, np.nan, 400, 420, 440, 460])
    settings = from_slaps(trials, np.repeat([0, 1], 4), "normal").settings
    assert {name: estimate.value for name, estimate in settings.items()} == {
        "miss": 1 / 8,
        "difficulty_miss": 0,
        "difficulty_ms": 0,
    }
