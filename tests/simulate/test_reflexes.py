"""Reflex tables against scipy's own distributions."""

import itertools
import math

import numpy as np
import pytest
from exact_tables import ratscrew
from scipy import integrate, optimize, special, stats

from cardslap_simulate.players.reflex import read_reflex
from cardslap_simulate.players.timing import QUANTILES_PER_PLAYER, pack_reflexes, reflex_table
from support import metrics


def exact(reflex):
    family, mean, sd, shift = reflex["dist"], reflex.get("mean"), reflex.get("sd"), reflex.get("shift", 0)
    if family == "exgaussian":
        return stats.exponnorm(reflex["tau"] / reflex["sigma"], reflex["mu"], reflex["sigma"])
    if family == "normal":
        return stats.norm(mean, sd)
    if family == "uniform":
        return stats.uniform(reflex["low"], reflex["high"] - reflex["low"])
    mean -= shift
    ratio = (sd / mean) ** 2
    if family == "lognormal":
        return stats.lognorm(math.sqrt(math.log1p(ratio)), shift, mean / math.sqrt(1 + ratio))
    if family == "gamma":
        return stats.gamma(1 / ratio, shift, mean * ratio)
    if family == "wald":
        return stats.invgauss(ratio, shift, mean / ratio)
    shape = optimize.brentq(lambda k: special.gamma(1 + 2 / k) / special.gamma(1 + 1 / k) ** 2 - 1 - ratio, 0.1, 500)
    return stats.weibull_min(shape, shift, mean / special.gamma(1 + 1 / shape))


SKEWED = ("lognormal", "gamma", "wald", "weibull")
USUAL = [
    {"dist": "exgaussian", "mu": 481, "sigma": 60, "tau": 70},
    {"dist": "normal", "mean": 520, "sd": 60},
    {"dist": "uniform", "low": 400, "high": 700},
    *({"dist": family, "mean": 560, "sd": 150, "shift": 200} for family in SKEWED),
]
EXTREME = [
    {"dist": "exgaussian", "mu": 300, "sigma": 5, "tau": 2000},
    {"dist": "exgaussian", "mu": 900, "sigma": 200, "tau": 0.5},
    *({"dist": family, "mean": 500, "sd": sd} for family in SKEWED for sd in (20, 500)),
]


@pytest.mark.parametrize("reflex", USUAL + EXTREME, ids=str)
def test_a_table_holds_the_quantiles_to_the_microsecond(reflex):
    length = 2 * QUANTILES_PER_PLAYER
    table, levels = reflex_table(read_reflex(reflex), length) / 1000, (np.arange(length) + 0.5) / length
    assert (exact(reflex).cdf(table - 0.0005) <= levels + 1e-6).all()
    assert (exact(reflex).cdf(table + 0.0005) >= levels - 1e-6).all()


def chance_to_win(tables):
    """Of the first player, from the tables as the kernel draws from them. A tie counts half."""
    mine, *others = tables
    later = [
        1 - (np.searchsorted(other, mine, "left") + np.searchsorted(other, mine, "right")) / 2 / len(other)
        for other in others
    ]
    return np.prod(later, axis=0).mean()


def tables_of(reflexes):
    packed, spans = pack_reflexes([read_reflex(reflex) for reflex in reflexes])
    return [packed[first : first + length] for first, length in spans]


@pytest.mark.parametrize("reflexes", [*itertools.combinations(USUAL, 2), USUAL, (USUAL * 3)[:16]], ids=len)
def test_race_chances_match_numerical_integration(reflexes):
    mine, *others = map(exact, reflexes)
    times = np.linspace(0, 4000, 40_001)
    expected = integrate.trapezoid(np.prod([other.sf(times) for other in others], axis=0), mine.cdf(times))
    assert chance_to_win(tables_of(reflexes)) == pytest.approx(expected, abs=0.0001)


@pytest.mark.parametrize("ms", range(280, 460, 20))
def test_a_constant_against_the_tails_of_fifteen_others(ms):
    found = chance_to_win(tables_of([{"dist": "constant", "ms": ms}, *[USUAL[0]] * 15]))
    assert found == pytest.approx(exact(USUAL[0]).sf(ms) ** 15, abs=0.0001)


def test_each_player_wins_their_slap_share():
    players = [{"name": name, "slap_share": share} for name, share in zip("ABC", (12, 6, 2), strict=True)]
    found = metrics(ratscrew(players), games=100_000)
    for name, share in zip("ABC", (0.6, 0.3, 0.1), strict=True):
        value, _, high = found.loc[f"slap_share.{name}", ["value", "low", "high"]]
        assert abs(value - share) <= 2.25 * (high - value)


def test_a_player_with_no_share_never_slaps():
    players = [
        {"name": name, "slap_share": share, "out_of_turn": 0} for name, share in zip("ABC", (3, 1, 0), strict=True)
    ]
    found = metrics(ratscrew(players) | {"set": {"players.A.false_slap": 0, "players.B.false_slap": 0}}, games=20_000)
    assert (found.value["slap_share.C"], found.value["mistakes"]) == (0, 0)
    assert abs(found.value["slap_share.A"] - 0.75) <= 2.25 * (found.high - found.value)["slap_share.A"]
