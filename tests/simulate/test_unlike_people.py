"""By default people differ. This is who does, how small runs meet them, and what then comes out."""

import numpy as np
import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_sim.games import GAMES
from support import assert_same_results, metrics, plan_of, rows, shipped

REFLEX = {"dist": "normal", "mean": 600, "sd": 80}
MEASURED = [{"name": "A", "reflex": REFLEX}, "B"]
SHARES = {"players.A.slap_share": 0.6, "players.B.slap_share": 0.4}


@pytest.mark.parametrize(
    ("more", "doubted"),
    [
        ({}, "AB"),
        ({"players": [{"name": "A", "age": 8, "shift_ms": 30}, "B"]}, "AB"),
        ({"players": [{"name": "A", "profile": "perfect"}, "B"]}, "B"),
        ({"players": MEASURED}, "B"),
        ({"set": {"players.a.reflex": REFLEX}}, "B"),
        ({"variants": {"v": {"players.B.reflex": REFLEX}}}, "A"),
        ({"variants": {"v": {"players": MEASURED}}}, "B"),
        ({"sweep": {"players.A.reflex": [REFLEX, REFLEX | {"sd": 90}]}}, "B"),
        ({"variants": {"v": {"players.*.reflex": REFLEX}}}, ""),
        ({"set": SHARES}, ""),
        ({"variants": {"v": SHARES}}, ""),
        ({"players": MEASURED, "played": [{"winner": "A"}]}, "AB"),
        ({"players": MEASURED, "uncertainty": "typical"}, "AB"),
        ({"uncertainty": "none"}, ""),
    ],
    ids=str,
)
def test_auto_doubts_whoever_no_scenario_gives_a_reflex(more, doubted):
    for scenario in plan_of({"game": "ratscrew", "players": ["A", "B"]} | more).scenarios:
        setup = scenario.setup
        assert "".join(setup.typical_sds) == doubted
        assert setup.rules.saved()["slowdown"] == ("1.2 to 3.3" if doubted else 2)


def test_a_range_of_ones_own_makes_the_pauses_uncertain_too():
    config = {"game": "ratscrew", "uncertainty": "none", "players": [{"shift_ms": "-20 to 20"}, {}]}
    assert "rules.slowdown" in cs.run(config, games=1).draws


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("legs", "games"), [(1, 1), (1, 100), (3, 129), (1, 10_500)])
def test_the_first_40_draws_take_series_in_turn_and_a_replay_is_its_row(game, legs, games):
    config = {"game": game} | ({"series": {"games": legs}} if legs > 1 else {})
    played, numbers = rows(config, games), np.arange(games)
    assert list(played.draw) == list(np.where(numbers < 10_000, numbers // legs % 40, numbers // 250))
    for number in {0, games // 2, games - 1}:
        replayed = {key: value for key, value in cs.replay(config, game=number).row.items() if value is not None}
        assert replayed == played.iloc[number].dropna().to_dict()


def test_a_draw_is_the_same_table_whenever_it_has_its_turn():
    config = {"game": "ratscrew", "players": [{"name": "A", "shift_ms": "-5000 to 5000"}, "B"]}
    results = cs.run(config, games=400)
    shift = results.draws["players.A.shift_ms"][results.games.draw].to_numpy()
    assert (results.games.winner[shift > 1000] == "B").mean() > 0.95
    assert (results.games.winner[shift < -1000] == "A").mean() > 0.95


@pytest.mark.parametrize(("games", "has_intervals"), [(29, False), (30, True), (9999, True)])
def test_what_needs_whole_draws_is_null_with_a_note_until_they_are(games, has_intervals):
    results = cs.run({"game": "ratscrew", "variants": {"v": {"rules.packs": 2}}}, games=games, keep_games=0)
    found = results.summary.set_index("metric")
    assert set(found.games) == {games}
    assert found.loc[["unfairness", "skill", "best_win_rate"], "value":].isna().all(axis=None)
    assert found[["plausible_low", "plausible_high"]].isna().all(axis=None)
    assert set(found.low[["minutes", "comeback_rate", "minutes.median"]].notna()) == {has_intervals}
    assert "10,000 games" in results.findings[0]


def test_once_they_are_whole_their_figures_are_those_of_their_rows():
    results = cs.run({"game": "ratscrew", "players": 3}, games=10_000)
    found, games = results.summary.set_index("metric"), results.games
    wins = pd.crosstab([games.draw, games.game >= 5000], games.winner).to_numpy().reshape(40, 2, 3)
    best = np.take_along_axis(wins, wins[:, ::-1].argmax(axis=2)[..., None], axis=2).sum() / 10_000
    assert found.value["best_win_rate"] == pytest.approx(best)
    assert found.value["skill"] == pytest.approx((best - 1 / 3) / (1 - 1 / 3))
    assert found.value["unfairness"] == pytest.approx(np.ptp(wins.sum(axis=1), axis=1).mean() / 250)
    assert found.plausible_low[["minutes", "skill", "unfairness"]].notna().all()
    assert "left out" not in " ".join(results.findings)


def test_more_games_go_on_in_the_same_folder_through_the_turns(here):
    config = {"game": "ratscrew", "variants": {"v": {"rules.packs": 2}}}
    for games in (7, 1234, 10_250):
        stored = cs.run(config, games=games, out="out", report=False)
    assert_same_results(stored, cs.run(config, games=10_250))


@pytest.mark.slow
def test_four_adults_with_no_options():
    found = metrics({"game": "ratscrew"}).value
    assert found["minutes"] == pytest.approx(25, abs=2)
    assert found["comeback_rate"] == pytest.approx(0.3, abs=0.02)
    assert found["skill"] == pytest.approx(0.5, abs=0.05)
    assert metrics({"game": "ratuki"}).value["skill"] == pytest.approx(0.7, abs=0.05)
    jungle_speed = shipped("jungle-speed", players=4, variants={}, games=100_000)
    assert metrics(jungle_speed).value["skill"] == pytest.approx(0.2, abs=0.05)
