"""The summary against the same figures worked out from the rows."""

from functools import partial

import numpy as np
import pytest
from exact_tables import exact, ratscrew, ratuki
from scipy import stats

import cardslap_sim as cs
from cardslap_analysis.findings.figures import amount, cells, cells_against, duration, percent, size_of_change
from cardslap_analysis.statistics import intervals
from cardslap_analysis.statistics.metrics import Estimate, Metric
from cardslap_sim.games import GAMES
from support import FAMILY, arrays, metrics, perfect, plan_of, rows

NAMES = ["Dad", "Mia", "Gran"]


def per_game(games):
    won = {name: (games.winner == name).fillna(False) for name in NAMES}
    columns = {
        "comeback_rate": games.comeback,
        "unfinished_rate": games.status == "unfinished",
        **{f"win_rate.{name}": won[name] for name in NAMES},
        **{f"comeback_rate.{name}": won[name] & games.comeback for name in NAMES},
    }
    if "first" in games:
        columns["first_win_rate"] = (games.winner == games["first"]).fillna(False)
        return columns | {"slap_in_win_rate": games.winner_slapped_in, "timed_out_rate": games.timed_out}
    return columns | {"draw_rate": games.status == "draw"}


@pytest.mark.parametrize("config", [ratscrew(FAMILY, max_cards=500, time_limit_min=10), ratuki(FAMILY, max_rounds=4)])
def test_metrics_are_those_of_the_rows(config):
    results = cs.run(config, games=5000)
    found, games = results.summary.set_index("metric")[["value", "low", "high"]], results.games
    for name, flags in per_game(games).items():
        wilson = stats.binomtest(int(flags.sum()), len(flags)).proportion_ci(method="wilson")
        assert list(found.loc[name]) == pytest.approx([flags.mean(), *wilson], abs=1e-12), name
    for name in set(found.index) & set(games.columns):
        assert list(found.loc[name]) == pytest.approx(
            [games[name].mean(), *stats.ttest_1samp(games[name], 0).confidence_interval()]
        ), name
    for name in found.index[found.index.str.contains(r"\.(?:median|p\d+)$")]:
        column, level = name.split(".")
        exact = np.quantile(games[column], 0.5 if level == "median" else int(level[1:]) / 100, method="inverted_cdf")
        assert found.value[name] == pytest.approx(exact, rel=0.005)
        assert found.low[name] <= exact <= found.high[name]
    wins = found.value[[f"win_rate.{name}" for name in NAMES]]
    assert found.value["unfairness"] == pytest.approx(wins.max() - wins.min())


def test_too_few_games_give_no_interval():
    one, some = (metrics(ratscrew(), games=games) for games in (1, 100))
    assert one.value.filter(regex=r"^(?!comeback_chance\.)").notna().all()  # the winner may never have been behind
    assert one.low[["cards", "cards.median", "unfairness", "slap_share.P1"]].isna().all()
    assert some.low.drop(["cards.p99", "minutes.p99", "decided_at.p99"]).notna().all()
    assert some.high[["cards.p99", "minutes.p99"]].isna().all()


def test_a_count_that_has_not_been_seen_is_not_certain_to_be_0():
    mistakes = metrics(ratscrew(perfect(0, 0, false_slap=1e-9)), games=100).loc["mistakes"]
    assert [mistakes.value, mistakes.low, mistakes.high] == pytest.approx([0, 0, 1.96**2 / 100], abs=1e-5)


def test_a_comeback_is_compared_exactly():
    """In floats, 0.07 times 100 is more than 7."""
    games = rows(ratuki(4) | {"comeback": 0.07}, 3000)
    assert (games.winner_deficit == 7).any()
    assert games.comeback.equals(games.winner_deficit >= 7)


def test_with_fixed_rounds_a_comeback_is_relative_to_the_winners_total():
    games = rows(ratuki(3, rounds=3), 3000)
    best = games.filter(like="score.").max(axis=1)
    assert games.comeback.equals((games.winner_deficit > 0) & (10 * games.winner_deficit >= best))


def test_differences_use_the_shared_seed():
    variants = {"slower pickup": {"rules.pickup_ms": 2001}, "the same": {}}
    found = cs.run(ratscrew() | {"variants": variants}, games=2000).summary.set_index(["scenario", "metric"])
    slower = found.loc["slower pickup", "minutes"]
    assert slower["diff"] == pytest.approx(found.value["baseline", "piles"] / 60_000)
    assert 0 < slower.diff_low < slower.diff_high < (slower.high - slower.low) / 100
    assert (found.loc["the same"]["diff"] == 0).all()
    assert found.loc["baseline"]["diff"].isna().all()


def test_a_player_is_compared_by_name_whatever_their_seat():
    config = ratscrew(FAMILY) | {"variants": {"two": {"players": FAMILY[1::-1]}}}
    found = cs.run(config, games=500).summary.set_index(["scenario", "metric"])
    assert found["diff"]["two", "win_rate.Dad"] == pytest.approx(
        found.value["two", "win_rate.Dad"] - found.value["baseline", "win_rate.Dad"]
    )


def test_skill_edge_is_the_gain_from_the_probe():
    config = ratscrew() | {"skill_probe_ms": 30, "variants": {"quick": {"players.P1.shift_ms": -30}}}
    found = cs.run(config, games=4000).summary.set_index(["scenario", "metric"])
    edge, gain = found.loc["baseline", "skill_edge"], found.loc["quick", "win_rate.P1"]
    assert [edge.value, edge.low, edge.high] == [gain["diff"], gain.diff_low, gain.diff_high]


def test_precision_stops_at_the_first_check_that_is_precise_enough():
    config = ratscrew() | {"games": 70_000, "precision": {"win_rate": 0.006}}
    found = cs.run(config | {"variants": {"lopsided": {"players.P1.shift_ms": 300}}}).summary
    assert dict(zip(found.scenario, found.games, strict=True)) == {"baseline": 40_000, "lopsided": 10_000}
    capped = cs.run(config | {"games": 25_000})
    assert set(capped.summary.games) == {25_000}
    assert "cap on games" in capped.findings[0]


@pytest.mark.parametrize("name", GAMES)
def test_the_two_halves_of_a_game_agree_on_names(name):
    game, plan = GAMES[name], plan_of(exact({"game": name}))
    setup, played = plan.scenarios[0].setup, arrays(exact({"game": name}), 5)
    inputs = game.inputs(setup, plan.comeback)
    assert game.analysis.counting().columns(played, inputs).keys() == plan.columns.keys()
    metrics = [metric for metric in plan.metrics(setup).values() if metric.kind != "range"]
    sources = {metric.source for metric in metrics} | {metric.of for metric in metrics if metric.of}
    assert sources == set(game.analysis.counting().quantities(played, inputs).per_game)


GAP = Metric("unfairness", "range", "win_rate", "Gap")
points = partial(size_of_change, GAP)


@pytest.mark.parametrize(
    ("written", "estimate", "texts"),
    [
        (partial(cells_against, limit=0.1), (0.1004, 0.085, 0.116), ("10.04 points", "8.50 to 11.60")),
        (partial(cells_against, limit=0.1), (0.08, 0.06, 0.1003), ("8.00 points", "6.00 to 10.03")),
        (partial(cells_against, limit=0.1), (0.1, 0.08, 0.12), ("10 points", "8 to 12")),
        (partial(cells_against, limit=0.096), (0.0958, 0.08, 0.12), ("9.58 points", "8.00 to 12.00")),
        (cells, (0.996, 0.97, 1), ("99.6 points", "97.0 to 100.0")),
        (partial(cells, is_change=True), (0.02, 0.002, 0.038), ("+2.0 points", "+0.2 to +3.8")),
    ],
)
def test_a_cell_is_never_rounded_onto_its_limit(written, estimate, texts):
    assert written(GAP, Estimate(*estimate)) == texts


@pytest.mark.parametrize(
    ("phrase", "estimate", "text"),
    [
        (percent, (0.4937, 0.4927, 0.4947), "49.4%"),
        (percent, (0.4937, 0.47, 0.52), "49%"),
        (percent, (0.4737, 0.35, 0.6), "47%"),
        (percent, (0.997, 0.993, 0.999), "99.7%"),
        (percent, (0.997, 0.9, 1), "over 99%"),
        (percent, (0.075, 0.02, 0.2), "8%"),
        (duration, (6.9, 4, 10), "7 minutes"),
        (points, (0.98, 0.8, 1), "98 points"),
        (points, (-0.996, -1, -0.99), "-99.6 points"),
        (points, (0.0002, 0, 0.001), "under 0.1 points"),
        (points, (0.0002, 0, 0.1), "under 1 point"),
        (amount, (14, 2, 26), "14"),
        (amount, (0.002, 0.001, 0.003), "under 0.01"),
        (duration, (0.005, 0.004, 0.006), "0.3 seconds"),
        (partial(duration, down=True), (6.98, 6.9, 7.1), "6.9 minutes"),
        (partial(percent, down=True), (0.0004, 0, 0.001), "0.04%"),
        (partial(percent, down=True), (0.29, 0.2, 0.4), "29%"),
        (percent, (0.97, 0.88, 0.999), "97%"),
        (percent, (0.0001, 0, 0.0003), "under 0.1%"),
        (percent, (0.9999, 0.9997, 1), "over 99.9%"),
        (amount, (1269.4, 1262, 1277), "1,270"),
        (duration, (0.5, 0.49, 0.51), "30 seconds"),
        (duration, (1.0, 0.99, 1.01), "1 minute"),
        (duration, (2700, 2690, 2710), "45 hours"),
    ],
)
def test_figures_are_rounded_to_what_their_interval_supports(phrase, estimate, text):
    assert phrase(Estimate(*estimate)) == text


@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.999])
def test_our_quantiles_of_the_binomial_and_the_range_are_scipys(confidence):
    for players in range(2, 17):
        expected = stats.studentized_range.ppf(confidence, players, np.inf) / np.sqrt(2)
        assert intervals._tukey(players, confidence) == round(expected, 4)
    for games in [*range(1, 400), 10**4, 123_457, 10**9, 10**12]:
        for level in (0.1, 0.5, 0.9, 0.99):
            low, high = stats.binom.ppf(np.round([(1 - confidence) / 2, (1 + confidence) / 2], 9), games, level)
            assert intervals._bounding_ranks(games, level, confidence) == (low, high + 1)
