"""Games played at home: the model learns from them, or says that it does not fit."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_sim.learning import job, posterior
from cardslap_sim.learning.pooling import pooled
from support import plan_of, ratscrew, ratuki, shared_cases

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.filterwarnings("error:The model does not fit")]

AGED = [{"name": "Dad", "age": 41}, {"name": "Mia", "age": 8}, {"name": "Gran", "age": 70}]
SLOW = ratscrew(AGED) | {"played": [{"winner": "Dad", "minutes": minutes} for minutes in (62, 48, 76, 54)]}


@pytest.fixture
def few_tables(monkeypatch):
    monkeypatch.setattr(job, "_MOST_TABLES", 600)


def run(config, **options):
    return cs.run(config, **{"games": 10_000, "keep_games": 0} | options)


def test_the_sampler_finds_a_posterior_that_is_known_exactly():
    """A standard normal prior, and x + y measured as 6 with an sd of 0.1."""
    rng = np.random.default_rng(0)
    tables = posterior.posterior(lambda one: -((one[:, 0] + one[:, 1] - 6) ** 2) * 50, rng.normal(size=(4096, 3)), rng)
    assert tables.mean(axis=0) == pytest.approx([6 / 2.01, 6 / 2.01, 0], abs=0.1)
    assert tables.std(axis=0) == pytest.approx([(1 - 1 / 2.01) ** 0.5] * 2 + [1], abs=0.08)


def test_a_thinned_record_keeps_its_mix_of_rules():
    played = [{"wins": {"Dad": 30}}, {"wins": {"Gran": 10}, "with": {"players.Dad.toll": 3}}, {"wins": {"Mia": 60}}]
    (group,) = pooled(plan_of(ratscrew(AGED) | {"played": played}).played, traits=["toll"])
    assert {part.setup.players[0].toll: part.games for part in group.thinned(20).parts} == {0: 18, 3: 2}


@pytest.mark.slow
@pytest.mark.usefixtures("few_tables")
def test_how_games_are_split_into_entries_changes_nothing():
    split, whole = run(SLOW), run(SLOW | {"played": [{"wins": {"Dad": 4}, "minutes": 60}]})
    pd.testing.assert_frame_equal(split.summary, whole.summary)
    pd.testing.assert_frame_equal(split.checks, whole.checks)


@pytest.mark.slow
def test_a_slow_table_is_learned_and_its_checks_are_stored_and_drawn():
    results = run(SLOW, out="out")
    minutes = results.summary.set_index("metric").loc["minutes"]
    by_age_alone = run(ratscrew(AGED) | {"uncertainty": "typical"}).summary.set_index("metric").loc["minutes"]
    assert by_age_alone.plausible_high < minutes.value < 60 < minutes.plausible_high
    assert any("times as long" in finding for finding in results.findings)

    assert list(results.checks) == ["what", "noted", "expected", "low", "high", "fits"]
    noted = {"wins.Dad": 4, "wins.Mia": 0, "wins.Gran": 0, "minutes": 60}
    assert results.checks.set_index("what").noted.to_dict() == noted
    pd.testing.assert_frame_equal(pd.read_csv("out/checks.csv"), results.checks)
    pd.testing.assert_frame_equal(cs.open_results("out").checks, results.checks)
    assert "Your games fit the model" in Path("out/report.html").read_text(encoding="utf-8")


def test_without_played_there_are_no_checks():
    results = cs.run(ratscrew(), games=10)
    assert (results.checks.empty, "checks" in results.charts) == (True, False)


@pytest.mark.parametrize(
    ("config", "what"),
    [
        (
            ratscrew(AGED, slowdown=1) | {"played": [{"wins": {"Dad": 6}, "minutes": 25}], "uncertainty": "none"},
            "minutes",
        ),
        (ratuki(AGED, rounds=1) | {"played": [{"scores": {"Dad": 900, "Mia": 1, "Gran": 20}}]}, "scores.Dad"),
        (ratscrew(AGED) | {"played": [{"wins": {"Mia": 9}}], "uncertainty": "none"}, "wins.Mia"),
    ],
)
@pytest.mark.slow
@pytest.mark.usefixtures("few_tables")
@pytest.mark.filterwarnings("ignore:Nothing is learned")
def test_what_cannot_be_explained_is_named_in_a_warning_and_the_findings(config, what):
    with pytest.warns(UserWarning, match="The model does not fit"):
        results = run(config)
    assert not results.checks.set_index("what").fits[what]
    assert any("Do not trust" in finding and what.rpartition(".")[2] in finding for finding in results.findings)


@pytest.mark.parametrize("slaps", [(0, 0, 0), (12, 3, 10), (3000, 500, 2500)])
@pytest.mark.slow
@pytest.mark.usefixtures("few_tables")
def test_a_number_of_slaps_that_cannot_be_is_named_and_does_not_bend_the_length(slaps):
    entry = {
        "wins": {"Dad": 6, "Gran": 4},
        "minutes": 10,
        "slaps": dict(zip(["Dad", "Mia", "Gran"], slaps, strict=True)),
    }
    with pytest.warns(UserWarning, match="the slaps in an average game .* that slaps are totals"):
        results = run(ratscrew(AGED) | {"played": [entry]})
    assert results.checks.query("not fits").what.tolist() == ["slaps_per_game"]
    minutes = results.summary.set_index("metric").loc["minutes"]
    assert minutes.plausible_low < 10 < minutes.plausible_high
    assert "slaps in an average game" in results.plot("checks").texts[0].get_text().replace("\n", " ")


@pytest.mark.slow
@pytest.mark.usefixtures("few_tables")
def test_games_with_no_winner_are_said_to_teach_nothing_and_pass_no_check():
    assert "; 8 draws" in str(cs.load_config(ratscrew(AGED) | {"played": [{"wins": {"Dad": 2}, "games": 10}]}))
    results = run(ratscrew(AGED) | {"played": [{"winner": "draw"}]})
    assert results.checks.empty
    assert any("1 game with no winner" in finding for finding in results.findings)


@pytest.mark.slow
@pytest.mark.usefixtures("few_tables")
def test_records_that_the_model_made_seldom_fail():
    """With exact players nothing is learned, so this is the case in which checks fail most often."""
    config, records, names = ratscrew(3, time_limit_min=4) | {"uncertainty": "none"}, 100, ["P1", "P2", "P3"]
    games = cs.run(config, games=5 * records, seed=1).games
    failures = 0
    warnings.simplefilter("ignore", UserWarning)
    for _, record in games.groupby(games.game // 5):
        played = [
            {"winner": row.winner, "minutes": row.minutes, "slaps": {name: row[f"slaps.{name}"] for name in names}}
            for _, row in record.iterrows()
        ]
        failures += not run(config | {"played": played, "uncertainty": "none"}, games=1).checks.fits.all()
    assert 1 <= failures <= 19  # one in ten, and three standard deviations


@pytest.mark.slow
def test_a_guest_counts_only_in_the_games_that_they_played():
    played = [
        {"wins": {"Dad": 2, "Gran": 1}, "slaps": {"Dad": 60, "Gran": 40}, "absent": "Mia"},
        {"winner": "Dad", "slaps": {"Dad": 13, "Mia": 2, "Gran": 5}},
    ]
    noted = run(ratscrew(AGED) | {"played": played}).checks.set_index("what").noted
    assert noted[["wins.Dad", "slaps.Mia", "slaps.Dad"]].tolist() == pytest.approx([3, 2 / 20, 73 / 120], abs=1e-5)


@pytest.mark.parametrize("case", shared_cases("records.json", dict.items))
@pytest.mark.parametrize("game", ["ratscrew", "ratuki"])
@pytest.mark.slow
def test_the_shared_records_are_learned(case, game):
    results = run(case | {"game": game}, games=50_000)
    summary, checks = results.summary.set_index("metric"), results.checks.set_index("what")
    games = checks.noted.filter(like="wins.").sum()
    for what, noted in checks.noted.items():
        metric, truth = ("minutes", noted) if what == "minutes" else (what.replace("wins", "win_rate"), noted / games)
        margin = 0 if what == "minutes" else 1 / games  # six wins of six do not mean that someone always wins
        assert summary.plausible_low[metric] - margin <= truth <= summary.plausible_high[metric] + margin, what


TIMED = [{"winner": "AB"[number % 2], "minutes": minutes} for number, minutes in enumerate([6, 4, 7, 5, 9, 4, 6, 8])]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("others", "minutes"), [(TIMED, [214]), (TIMED, [0.1]), ([], [0.2, 0.2, 0.2]), ([], [600])], ids=str
)
def test_a_time_that_cannot_be_believed_is_quoted_and_only_its_winner_counts(others, minutes):
    def run(times):
        played = [*others, *({"winner": "A", "minutes": time} for time in times)]
        return cs.run(ratscrew(["A", "B"]) | {"played": played}, games=2000)

    with pytest.warns(UserWarning, match=f"{minutes[0]} minutes in entry {len(others) + 1}"):
        results = run(minutes)
    assert any("left out" in finding for finding in results.findings)
    assert results.summary.equals(run([0] * len(minutes)).summary)


@pytest.mark.slow
def test_slow_games_teach_the_tables_slowdown_and_give_a_guest_no_edge():
    """They were once put down to each player's own pace, which a guest does not share."""
    family = [{"name": "Dad", "age": 40}, {"name": "Ava", "age": 7}, {"name": "Guest", "age": 7}]
    played = [{"minutes": minutes, "absent": ["Guest"]} for minutes in (50, 55, 60, 52, 58, 54)]
    config = {"game": "ratuki", "players": family}
    before, after = cs.run(config, games=20_000), cs.run(config | {"played": played}, games=20_000)
    assert after.draws["rules.slowdown"].median() > 2 * before.draws["rules.slowdown"].median()
    guest = [one.summary.set_index("metric").value["win_rate.Guest"] for one in (before, after)]
    assert guest[1] == pytest.approx(guest[0], abs=0.03)
