"""Ages, ranges, draws, series and games played at home."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import special

import cardslap_sim as cs
from cardslap_sim.config.paths import Change
from cardslap_sim.engine import pools
from cardslap_sim.learning import job as learning
from cardslap_sim.storage import store
from support import assert_same_results, metrics, plan_of, ratscrew, ratuki, refusal, rows

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.filterwarnings("ignore:These are", "ignore:With under 30")]

AGED = [{"name": "Dad", "age": 41}, {"name": "Mia", "age": 8}, {"name": "Gran", "age": 70}]
TYPICAL = {"uncertainty": "typical"}
QUICK = {"ratscrew": ratscrew(AGED, time_limit_min=1), "ratuki": ratuki(AGED, rounds=1)}
each_game = pytest.mark.parametrize("game", QUICK)


@pytest.fixture
def short_lessons(monkeypatch):
    monkeypatch.setattr(learning, "_MOST_TABLES", 600)


def players_of(config):
    return plan_of(config).scenarios[0].setup.players


@pytest.mark.parametrize(("age", "profile"), [(10.5, "child"), (25, "adult"), (70, "senior")])
def test_the_age_curve_passes_through_the_profiles(age, profile):
    aged, profiled = players_of(ratscrew([{"age": age}, {"profile": profile}]))
    apart = {"name", "age", "profile"}
    assert aged.model_dump(exclude=apart) == profiled.model_dump(exclude=apart)


@pytest.mark.parametrize(
    ("lines", "line", "message"),
    [
        ("players:\n- A\n- {name: B, shift_ms: 50 to -50}", 4, "Write -50 to 50"),
        ("players:\n- A\n- name: B\n  profile: child\n  age: 8", 6, "only one"),
        ("players: [A, {miss: 0 to 5%}]", 2, "small number"),
        ("players: [A, {miss: 0.5 to 1}]", 2, "small number"),
        ("players: [A, {pace: 0 to 2}]", 2, "at least 0.01"),
        ("players: [A, {miss: 0.5 to 2%}]", 2, "ambiguous"),
        ("players: [A, {shift_ms: 20-50}]", 2, "a to b"),
        ("players: [A, {toll: 1 to 3}]", 2, "takes no range"),
        ("players: [A, {age: 3}]", 2, "at least 4"),
        ("uncertainty: typical\nplayers: [{slap_share: 1}, {slap_share: 2}]", 3, "played"),
        ("players: [{slap_share: 1}, {slap_share: 2, pace: 1 to 2}]", 2, "played"),
        ("series: {step: 2}", 2, "series.games: is required"),
        ("series: {games: 101}", 2, "limit of 100"),
        ("played:\n- winner: P1\n- wins: {P1: 1, P5: 2}", 4, "unknown player 'P5'"),
        ("played:\n- winner: P1\n- {games: 2, wins: {P1: 3}}", 4, "3 wins are more than"),
        ("played:\n- {winner: P1, absent: [P1]}", 3, "P1 is absent"),
        ("played:\n- {winner: P1, absent: [P2, P3, P4]}", 3, "2 to 16 players"),
        ("played:\n- {winner: P1, absent: [Tom]}", 3, "unknown player 'Tom'"),
        ("played:\n- {slaps: {P1: 3, P2: 1}}", 3, "lacks P3, P4"),
        ("played:\n- {scores: {P1: 3}}", 3, "another game"),
        ("played:\n- {wins: {P1: 1, p1: 2}}", 3, "named twice"),
        ("played:\n- {winner: P1, games: 3}", 3, "wins: {P1: 3}"),
        ("played:\n- {date: 2026-01-03}", 3, "nothing to learn"),
        ("played:\n- winner: P1\n  with:\n    players.P1.tol: 2", 5, "Did you mean 'toll'"),
        ("played:\n- wins: {P1: 600, P2: 401}", 3, "limit of 1,000"),
    ],
)
def test_faults_come_with_their_line(lines, line, message):
    (fault, *_) = refusal(f"game: ratscrew\n{lines}\n")
    assert (fault.startswith(f"config.yaml:{line}: "), message in fault) == (True, True), fault


def test_there_is_room_for_an_entry_for_each_of_1000_games():
    names = list("ABCDEF")
    entries = [
        {
            "date": "2026-01-03",
            "winner": "A",
            "minutes": 7,
            "slaps": dict.fromkeys(names, 5),
            "with": {f"players.{name}.toll": game % 9 for name in names},
        }
        for game in range(1000)
    ]
    assert len(plan_of(ratscrew(names) | {"played": entries}).played) == 1000


def test_with_games_played_everyone_is_typical_unless_the_config_says_none():
    def doubted(**more):
        return list(plan_of(ratscrew() | more).scenarios[0].setup.typical_sds)

    played = [{"winner": "P1"}]
    described = ["P1", {"miss": "1% to 9%", "reflex": {"dist": "constant", "ms": 500}}]
    assert (doubted(players=described), doubted(players=described, played=played)) == (["P1"], ["P1", "P2"])
    assert doubted(played=played, players=[*described, {"away": True, "shift_ms": "-20 to 20"}]) == ["P1", "P2"]
    assert not doubted(played=played, uncertainty="none")


def test_draws_have_the_stated_spreads_and_leave_perfect_players_alone():
    players = [
        {"age": 5},
        {"shift_ms": 40, "flip_ms": "500 to 2000", "difficulty_ms": "0 to 100", "form_ms": 0},
        {"profile": "perfect"},
    ]
    config = ratscrew(players, max_cards=1) | TYPICAL
    draws, seated = cs.run(config, games=250 * 4200, keep_games=0).draws, players_of(config)
    assert (len(draws), [player.form_ms for player in seated]) == (4096, [45, 0, 0])
    assert draws.filter(like="players.P3").empty
    spreads = [
        draws["players.P1.shift_ms"].std() / (seated[0].reflex.mean / 10),
        draws["players.P2.shift_ms"].std() / 65,
        special.logit(draws["players.P1.miss"]).std() / 0.9,
        special.logit(draws["players.P2.miss"]).std() / 0.5,
        np.log(draws["players.P2.pace"]).std() / 0.2,
    ]
    assert spreads == pytest.approx([1] * 5, abs=0.05)  # 4.5 standard errors
    assert draws["players.P2.shift_ms"].mean() == pytest.approx(40, abs=4.5 * 65 / 64)
    assert draws["players.P2.flip_ms"].between(500, 2000).mean() == pytest.approx(0.9, abs=0.021)
    assert (draws["players.P2.difficulty_ms"] == 0).mean() == pytest.approx(0.05, abs=0.015)  # moved to the limit


def test_scenarios_share_their_draws_player_by_player():
    variants = {"two": {"players": AGED[:0:-1], "players.Mia.shift_ms": 100}}
    draws = cs.run(QUICK["ratscrew"] | TYPICAL | {"variants": variants}, games=1000).draws.set_index("scenario")
    usual, two = (draws.loc[name, "players.Mia.shift_ms"].to_numpy() for name in ("baseline", "two"))
    assert two == pytest.approx(usual + 100, abs=0.001)


@each_game
def test_the_metrics_of_blocks_are_those_of_the_rows(game):
    config = QUICK[game] | TYPICAL | {"series": {"games": 6}}
    results = cs.run(config, games=11_000)
    games, found = results.games, results.summary.set_index("metric").value
    assert (len(games), cs.load_config(config | {"games": 11_000}).games) == (44 * 252,) * 2
    assert games.draw.equals((games.game // 252).where(games.game >= 40 * 252, games.game // 6 % 40))
    assert list(games.leg) == list(games.game % 6)
    assert found["winless_rate"] == (games.groupby(games.game // 6).winner.nunique() < 3).mean()
    assert found["repeat_rate"] == (games.winner == games.winner.shift())[games.leg > 0].mean()
    wins = pd.crosstab(games.draw, games.winner) / 252
    assert found["unfairness"] == pytest.approx((wins.max(axis=1) - wins.min(axis=1)).mean())
    assert list(results.draws["win_rate.Mia"]) == pytest.approx(list(wins["Mia"]))
    assert list(results.draws.minutes) == pytest.approx(list(games.groupby("draw").minutes.mean()))


@pytest.mark.parametrize(
    ("game", "setting", "step", "most"), [("ratscrew", "toll", 9, 20), ("ratuki", "bonus", 700, 1000)]
)
def test_the_ladder_moves_as_the_rules_say(game, setting, step, most):
    config = QUICK[game] | {"series": {"games": 9, "step": step}, "set": {f"players.*.{setting}": 1}}
    games = rows(config, 450)
    handicaps, won = (
        games.filter(like=f"{setting}.").to_numpy(),
        games.winner.to_numpy()[:, None] == ["Dad", "Mia", "Gran"],
    )
    raised = handicaps + step * (won if game == "ratscrew" else ~won)
    moved = np.where(won.any(axis=1)[:, None], np.minimum(raised - raised.min(axis=1)[:, None], most), handicaps)
    assert (handicaps == np.where(games.leg.to_numpy()[:, None] == 0, 1, np.roll(moved, 1, axis=0))).all()


def test_series_are_paths_and_change_nothing_with_no_ladder():
    config = {"sweep": {"series.games": ["none", 7]}, "set": {"series.step": 0}, "uncertainty": "none"}
    results = cs.run(QUICK["ratscrew"] | config, games=100)
    alone, in_series = (games for _, games in results.games.groupby("scenario", sort=False))
    assert (len(alone), len(in_series), alone.leg.isna().all()) == (100, 105, True)
    assert list(alone.minutes) == list(in_series.minutes[:100])
    assert "plausible_low" not in results.summary


def test_out_share_is_time_out_over_all_the_time():
    found = metrics(ratscrew(AGED), games=500).value
    assert found["out_share.Mia"] == pytest.approx(found["out_minutes.Mia"] / found["minutes"])


def test_plausible_ranges_wait_for_whole_draws_and_the_findings_say_how_many_games_that_is():
    results = cs.run(QUICK["ratscrew"], games=9999)
    found = results.summary.set_index("metric")
    assert found[["plausible_low", "plausible_high"]].isna().all(axis=None) and found.low.notna()["minutes"]
    assert any("10,000 games" in finding for finding in results.findings)
    assert metrics(QUICK["ratscrew"], games=10_000).plausible_low.notna()[["minutes", "unfairness", "skill"]].all()


def test_a_missed_precision_says_how_many_games_would_do():
    config = QUICK["ratscrew"] | {"precision": {"win_rate": 0.02}}
    (needed,) = re.findall(r"about ([\d,]+) games", " ".join(cs.run(config, games=10_000, keep_games=0).findings))
    found = metrics(QUICK["ratscrew"], games=int(needed.replace(",", ""))).filter(like="win_rate.", axis=0)
    assert ((found.high - found.low) / 2).max() == pytest.approx(0.02, rel=0.2)


def test_precision_is_checked_at_whole_blocks():
    config = QUICK["ratscrew"] | TYPICAL | {"series": {"games": 12}, "precision": {"minutes": 1}}
    assert set(metrics(config).games) == {40 * 252}


@pytest.mark.slow
@each_game
@pytest.mark.usefixtures("short_lessons")
def test_threads_chunks_a_stop_and_damage_change_no_number(game, monkeypatch):
    config = QUICK[game] | {
        "games": 11_000,
        "keep_games": 1001,
        "skill_probe_ms": 9,
        "series": {"games": 4},
        "played": [{"winner": "Gran"}],
    }
    unbroken = cs.run(config, threads=1)
    monkeypatch.setattr(pools.Threads, "chunk_games", 600)
    monkeypatch.setattr(store, "SAVE_SECONDS", 0)
    monkeypatch.setattr(store, "_FIRST_SAVE_SECONDS", 0)
    with pytest.raises(ZeroDivisionError):
        cs.run(config, out="out", threads=3, progress=lambda done, *_: 1 / (done < 3000))
    for part in Path("out/games").iterdir():
        part.unlink()
    monkeypatch.setattr(learning, "_Learner", None)  # it is not learned again
    cs.run(config, out="out", report=False)
    assert_same_results(cs.open_results("out"), unbroken)
    pd.testing.assert_frame_equal(pd.read_parquet("out/draws.parquet"), unbroken.draws)
    saved = json.loads(Path("out/summary.json").read_text())["scenarios"][0]["metrics"]["minutes"]
    assert saved["plausible_high"] == unbroken.summary.set_index("metric").plausible_high["minutes"]


@each_game
@pytest.mark.usefixtures("short_lessons")
def test_a_replay_is_its_rows_own_draw_and_leg(game):
    config = QUICK[game] | {"series": {"games": 5}, "played": [{"winner": "Gran"}]}
    row = rows(config, 1000).iloc[763]
    assert {
        key: value for key, value in cs.replay(config, 763).row.items() if value is not None
    } == row.dropna().to_dict()


@pytest.mark.slow
def test_what_is_learned_follows_the_record_and_carries_into_variants():
    record = {
        "played": [{"wins": {"Gran": 9, "Dad": 1}, "absent": "Mia"}],
        "variants": {"v": {"players.Gran.shift_ms": 50}},
    }
    draws = cs.run(ratscrew(AGED) | record, games=100_000, keep_games=0).draws.groupby("scenario").mean()
    assert draws["players.Gran.shift_ms"]["baseline"] < -20 < 20 < draws["players.Dad.shift_ms"]["baseline"]
    assert draws["players.Gran.shift_ms"]["v"] == pytest.approx(draws["players.Gran.shift_ms"]["baseline"] + 50)
    assert abs(draws["players.Mia.shift_ms"]["baseline"]) < 4.5 * 78 / 20  # she was not there


@pytest.mark.slow
@pytest.mark.usefixtures("short_lessons")
@pytest.mark.filterwarnings("error:The model does not fit")
@pytest.mark.parametrize("config", [QUICK["ratscrew"], ratuki(AGED, rounds=1, ties="play_on")], ids=QUICK)
def test_draws_that_the_model_cannot_give_teach_nothing_and_are_not_doubted(config):
    played = [{"winner": "draw"}, {"winner": ["Dad", "Mia"]}, {"wins": {}, "games": 6}]
    learned = cs.run(config | {"played": played}, games=25_000, keep_games=0).draws["players.Dad.shift_ms"]
    before = cs.run(config | TYPICAL, games=25_000, keep_games=0).draws["players.Dad.shift_ms"]
    assert learned.mean() == pytest.approx(before.mean(), abs=4.5 * before.std() * (2 / len(before)) ** 0.5)


def test_a_rewritten_config_keeps_the_meaning_of_each_entry():
    played = [
        {"winner": "Dad"},
        {"winner": "Mia", "absent": ["Gran"], "with": {"rules.slaps": {"add": ["tens"]}, "players.Dad.toll": 1}},
    ]
    config = cs.load_config(ratscrew(AGED) | {"played": played}, overrides={"players.Mia.reflex.mu": 500})
    changes = [
        Change("players.Dad.toll", 4, ("a",)),
        Change("rules.slaps", ["run"], ("b",)),
        Change("series.games", 3, ("c",)),
    ]
    Path("saved.yaml").write_text(config._loaded.as_text())
    meant = [entry.setup for entry in plan_of(ratscrew(AGED) | {"played": played}).played]
    for rewritten in (config, "saved.yaml", config._loaded.with_changes(changes)):
        assert [entry.setup for entry in plan_of(rewritten).played] == meant
    assert players_of(config._loaded.with_changes(changes))[0].toll == 4


GRAN_WINS = {"played": [{"wins": {"Gran": 8}, "slaps": {"Dad": 3, "Mia": 1, "Gran": 40}}]}


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        (
            {"players": [AGED[0], AGED[1] | {"miss": "10% to 40%"}, AGED[2]], "uncertainty": "none"},
            "Nothing is learned about Dad and Gran",
        ),
        ({"variants": {"measured": {"players.Gran.shift_ms": "90 to 110"}}}, "only the middle of the range"),
        ({"sweep": {"players": [2, 3]}}, "tell nothing about the players"),
    ],
)
def test_what_played_cannot_do_is_warned_of(more, warning):
    with pytest.warns(UserWarning, match=warning):
        str(cs.load_config(QUICK["ratscrew"] | GRAN_WINS | more))


def test_what_is_learned_follows_a_name_in_any_letter_case():
    lower = [one | {"name": one["name"].lower()} for one in AGED]
    draws = cs.run(QUICK["ratscrew"] | GRAN_WINS | {"variants": {"lower": {"players": lower}}}, games=7500).draws
    assert list(draws["players.gran.shift_ms"].dropna()) == list(draws["players.Gran.shift_ms"].dropna())


@pytest.mark.slow
def test_a_total_of_minutes_typed_for_their_average_is_doubted():
    results = cs.run(ratscrew(AGED) | {"played": [{"wins": {"Dad": 3, "Gran": 2}, "minutes": 100}]}, games=7500)
    assert any("is for one game" in finding for finding in results.findings)


@pytest.mark.slow
def test_a_close_record_names_no_probable_winner():
    findings = cs.run(ratscrew(AGED) | {"played": [{"wins": {"Dad": 2, "Gran": 3}}]}, games=7500).findings
    assert not any("probably wins" in one for one in findings)


def test_games_were_played_under_the_files_set_and_not_under_an_override(here):
    def tolls(config):
        return [entry.setup.players[0].toll for entry in plan_of(config).played]

    config = ratscrew(["Dad", "Mia"]) | {"set": {"players.Dad.toll": 2}, "played": [{"winner": "Mia"}]}
    overridden = cs.load_config(config, overrides={"players.Dad.toll": 5})
    overridden.save("saved.yaml")
    assert [tolls(one) for one in (config, overridden, "saved.yaml")] == [[2]] * 3
    for change in ({"players.Dad.toll": 7}, {"set": {"players.Dad.toll": 7}}):
        assert tolls(cs.load_config(config).edited(change).after_game("Dad")) == [2, 7]


def test_an_entry_may_repeat_what_the_files_set_removes():
    removal = {"rules.slaps": {"remove": ["sandwich"]}}
    (entry,) = plan_of(ratscrew() | {"set": removal, "played": [{"winner": "P1", "with": removal}]}).played
    assert entry.setup.rules.pattern_names == ["double"]


def test_a_time_of_0_is_no_time():
    played = [{"winner": "P1", "minutes": minutes} for minutes in (0, "0:00", 4)]
    assert [entry.minutes for entry in plan_of(ratscrew() | {"played": played}).played] == [None, None, 4]


@pytest.mark.parametrize("games", [100, 1000])
def test_a_small_run_that_misses_its_precision_asks_for_enough_games(games):
    config = {"game": "ratscrew", "players": 2, "precision": {"win_rate": 0.03}}
    needed = int(re.search(r"It needs about ([\d,]+)", cs.run(config, games=games).findings[0])[1].replace(",", ""))
    wins = cs.run(config, games=needed).summary.set_index("metric").loc["win_rate.P1"]
    assert (wins.high - wins.low) / 2 <= 0.03
