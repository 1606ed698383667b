"""Which rule matters, and which changes are called clear."""

import itertools
import random
import re

import pandas as pd
import pytest
from exact_tables import ratscrew

import cardslap_sim as cs
from cardslap_sim.config.sweep_sample import spread_evenly
from support import FAMILY, refusal

SWEEP = {"rules.slap_in": ["always", "never"], "rules.penalty_cards": [0, 1, 5], "rules.pickup_ms": [1000, 4000]}
IDLE = {"rules.max_cards": [10**6, 10**6 + 1]}
DECK = ["2", "2", "2", "3", "3", "3", "4", "4", "4", "5", "5", "J", "J", "Q", "K", "A"]


def shares(results, metric="minutes"):
    return results.effects.query("metric == @metric").set_index("paths").share


def reordered(count):
    """The same deck, listed in other orders: other games, and the same truth."""
    return [" ".join(random.Random(order).sample(DECK, len(DECK))) for order in range(count)]


@pytest.mark.slow
def test_shares_are_those_of_a_plain_analysis_of_variance(here):
    results = cs.run(ratscrew(3) | {"sweep": SWEEP | IDLE}, games=4000, keep_games=0, out="out", report=False)
    points = results.summary.query("metric == 'minutes'")
    centred = points.assign(value=points.value - points.value.mean())

    def explained(*paths):
        return (centred.groupby(list(paths)).value.transform("mean") ** 2).sum() / (centred.value**2).sum()

    expected = {path: explained(path) for path in SWEEP | IDLE}
    for one, other in itertools.combinations(SWEEP | IDLE, 2):
        expected[f"{one} × {other}"] = explained(one, other) - expected[one] - expected[other]
    assert shares(results).to_dict() == pytest.approx(expected, abs=0.002)
    assert shares(results).idxmax() == "rules.slap_in"
    pd.testing.assert_frame_equal(pd.read_csv("out/effects.csv"), results.effects)


def test_of_two_rules_that_matter_alike_both_are_named():
    sweep = {f"players.{name}.flip_ms": [500, 5000] for name in ("Ann", "Bo")}
    findings = cs.run(ratscrew(["Ann", "Bo"]) | {"sweep": sweep}, games=20_000, keep_games=0).findings
    of_length = next(finding for finding in findings if "matters most" in finding)
    assert "Ann's" in of_length
    assert "Bo's" in of_length


def test_noise_is_taken_off_a_path_that_changes_nothing():
    config = ratscrew() | {"sweep": {"rules.deck": reordered(12), "rules.pickup_ms": [2000, 2500]}}
    results = cs.run(config, games=500, keep_games=0)
    points = results.summary.query("metric == 'minutes'")
    assert points.groupby("rules.deck").value.mean().var(ddof=0) / points.value.var(ddof=0) > 0.2
    assert shares(results)["rules.deck"] < 0.1
    assert shares(results, "comeback_rate").max() == 0


@pytest.mark.slow
def test_a_sample_finds_the_leading_rules_of_the_whole():
    more = {"rules.jokers": [0, 2], "rules.lockout": [False, True], "rules.slaps": [["double"], ["double", "tens"]]}
    config = ratscrew(3) | {"sweep": SWEEP | IDLE | more, "games": 500, "keep_games": 0}
    whole, some = shares(cs.run(config)), shares(cs.run(config | {"sample": 48}))
    assert list(some.index[:2]) == list(whole.index[:2])
    assert some.to_dict() == pytest.approx(whole[some.index].to_dict(), abs=0.05)


def test_a_sample_screens_more_rules_than_the_limit_would_allow_and_leaves_out_what_it_cannot_estimate():
    sweep = {
        f"players.P{seat}.{key}": [0, 5, 10] for seat in (1, 2, 3, 4) for key in ("shift_ms", "own_card_ms", "toll")
    }
    config = ratscrew(4, time_limit_min=1) | {"sweep": sweep}
    assert "sample" in " ".join(refusal(config))
    results = cs.run(config | {"sample": 36}, games=30)
    assert results.summary.scenario.nunique() == 36
    assert set(shares(results).index) == set(sweep)
    assert any("Too few combinations" in one for one in results.findings)


@pytest.mark.parametrize(("sizes", "count"), [([2] * 12, 64), ([3, 2, 5], 15), ([3, 2, 5], 29), ([1000, 2], 10)])
def test_a_sample_is_even_and_follows_the_seed(sizes, count):
    points = spread_evenly(sizes, count, 0)
    assert len(set(points)) == count
    assert points == spread_evenly(sizes, count, 0)
    assert len({tuple(spread_evenly(sizes, count, seed)) for seed in range(5)}) > 1
    for path in pd.DataFrame(points).T.to_numpy():
        uses = pd.Series(path).value_counts()
        assert uses.max() - uses.min() <= 2


def test_one_path_has_no_effects():
    assert cs.run(ratscrew() | {"sweep": IDLE}, games=5).effects.empty


@pytest.mark.slow
def test_where_nothing_differs_a_change_is_seldom_claimed():
    first, *others = reordered(21)
    config = ratscrew(deck=first) | {"variants": {f"v{at}": {"rules.deck": deck} for at, deck in enumerate(others)}}
    claims = in_tables = 0
    for seed in range(60):
        results = cs.run(config, games=500, keep_games=0, seed=seed)
        told = [one.partition("]")[2] for one in results.findings if re.match(r"v\d", one)]
        claims += any(not one.startswith(": no clear change") for one in told)
        headlines = results.summary.query("metric in ['minutes', 'comeback_rate', 'decided_at']")
        in_tables += (headlines.diff_low * headlines.diff_high > 0).any()
    assert claims <= 8  # one in twenty gives more only once in 350 times
    assert in_tables > 30


def test_wins_at_tables_of_different_sizes_are_told_in_fair_shares():
    equals = cs.run(ratscrew() | {"sweep": {"players": [2, 4]}}, games=3000).findings
    assert not any("win rate falls" in one or "times a fair share" in one for one in equals)
    unequal = cs.run(ratscrew(FAMILY[:2]) | {"variants": {"Gran too": {"players": FAMILY}}}, games=3000).findings
    assert any(re.search(r"Dad wins 2\.\d+ times a fair share, against (2|1\.\d+)", one) for one in unequal)


def test_confidence_sets_every_interval_and_no_plausible_range():
    config = ratscrew([{"shift_ms": "-20 to 20"}, {}]) | {"variants": {"v": {"rules.packs": 2}}, "games": 10_000}
    usual, wide = cs.run(config), cs.run(config | {"confidence": "99%"})
    for low, high in (("low", "high"), ("diff_low", "diff_high")):
        widths = [(one.summary[high] - one.summary[low]) for one in (usual, wide)]
        ratios = (widths[1] / widths[0])[widths[0] > 0].dropna()
        assert ratios.min() >= 1
        assert ratios.median() == pytest.approx(2.576 / 1.96, rel=0.04)
    assert wide.summary.plausible_low.equals(usual.summary.plausible_low)
    assert "95%" not in " ".join(wide.findings)
