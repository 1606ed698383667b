"""`balance` with `minutes`: a whole night, on a card that a family would accept."""

import json
from pathlib import Path

import pytest

import cardslap_sim as cs
from cardslap_analysis.statistics.metrics import Estimate, Metric
from cardslap_sim.balancing.goals import Bound, Goals
from cardslap_sim.balancing.likeness import Likeness
from cardslap_sim.balancing.space import Space
from cardslap_sim.games import GAMES
from support import metrics, plan_of, shipped

pytestmark = pytest.mark.usefixtures("here")


def family(game, ages, **balance):
    players = [{"name": name, "age": age} for name, age in ages.items()]
    return {"game": game, "players": players, "uncertainty": "typical", "games": 30_000, "balance": balance}


FOUR = {"Mum": 38, "Dad": 40, "Leo": 7, "Ava": 12}
SNAPPERS = {"Mum": 38, "Dad": 40, "Leo": 10}  # at Snap, no card that holds is fair to a much younger child
TWO = {"Dad": 41, "Mia": 9}


def handicaps(config, name):
    player = next(player for player in config["players"] if player["name"] == name)
    return {key: value for key, value in player.items() if key not in ("name", "age")}


def test_a_guard_holds_against_what_hardly_ever_happened():
    guard = Bound(Metric("unfinished_rate", "rate", "", ""), "max", 0.01, is_guard=True)
    seldom, often = ({"unfinished_rate": Estimate(value, 0, 0.011)} for value in (0.0001, 0.005))
    assert (guard.is_met(seldom), guard.is_met(often), guard._replace(is_guard=False).is_met(seldom)) == (
        True,
        False,
        False,
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_family_gets_a_fair_half_hour_in_which_playing_beats_not_playing(game):
    rules = shipped("snap").settings["rules"] if game == "slap" else {}
    most = {"ratscrew": 0.08, "ratuki": 0.15, "slap": 0.2}[game]  # Snap's is its example's own
    ages, goals = (SNAPPERS, {"exploit": {"max": most}}) if game == "slap" else (FOUR, {})
    found = cs.balance(family(game, ages, minutes=30, goals=goals) | {"rules": rules}, out="out", report=False)
    again = metrics(found.config, seed=99).value
    assert found.met
    assert (again["unfairness"] <= 0.15, again["unfinished_rate"]) == (True, 0)
    assert 15 <= again["series_minutes"] <= again["series_minutes.p90"] <= 30
    assert handicaps(found.config, "Mum") == handicaps(found.config, "Dad")
    assert handicaps(found.config, "Leo").get("tokens", 0) < handicaps(found.config, "Dad")["tokens"]

    saved = json.loads(Path("out/balance.json").read_text())
    assert saved["exploit"]["high"] <= most
    assert not {"winless_rate", "repeat_rate"} & {goal["metric"] for goal in saved["goals"]}
    idle = metrics(cs.load_config(found.config, overrides={"players.Leo.miss": 0.99}), games=10_000).value
    assert idle["win_rate.Leo"] <= again["win_rate.Leo"] / 2
    assert saved["idle"]["Leo"]["value"] == pytest.approx(idle["win_rate.Leo"], abs=0.01)


@pytest.mark.slow
def test_a_card_that_hands_the_wins_round_does_not_meet_the_goals():
    """With bonuses alone, a five-year-old's wins would be a gift."""
    unwelcome = ["tokens", "forgiven", "hand_size", "points_per_card", "rules"]
    table = family("ratuki", {"Dad": 41, "Mia": 5}, without=unwelcome, budget=400_000)
    found = cs.balance(table | {"rules": {"rounds": 1}})
    assert not found.met
    assert "by not trying" in found.findings[0]


@pytest.mark.slow
def test_a_night_leaves_nothing_of_an_older_card_and_chooses_its_length_whatever_the_other_rules():
    table = family("ratscrew", TWO, minutes=30, without=["rules"]) | {"series": {"games": 12, "step": 2}}
    table["players"][1] |= {"toll": 3, "hands": "lap"}
    found = cs.balance(table)
    assert found.met
    assert not {"toll", "hands"} & set(handicaps(found.config, "Mia"))
    assert set(found.config["rules"]) <= {"catch_up", "max_tokens", "time_limit_min"}
    assert found.config["rules"]["catch_up"]


@pytest.mark.slow
def test_without_tokens_none_move_and_a_goal_still_bounds_one_game():
    table = family("ratscrew", TWO, minutes=30, without=["tokens", "forgiven"], goals={"minutes.p90": {"max": 4.6}})
    table["balance"]["budget"] = 300_000
    found = cs.balance(table | {"rules": {"catch_up": True}, "games": 20_000})
    settings = cs.load_config(found.config).settings
    assert not settings["rules"]["catch_up"]
    assert not any(player["tokens"] or player["forgiven"] for player in settings["players"])
    assert found.metrics["minutes.p90"]["value"] <= 4.6


@pytest.mark.slow
def test_too_little_time_is_named_as_what_stands_in_the_way():
    verdict = cs.balance(family("ratscrew", TWO, minutes=3, budget=200_000)).findings[0]
    in_the_way = verdict.partition("stands in the way")[2]
    assert ("at most 3 minutes" in in_the_way, "too little time" in in_the_way, "built in" in verdict) == (
        True,
        True,
        False,
    )


def bounds(config):
    loaded = cs.load_config(config)._loaded
    goals = Goals(loaded.plan, Space(loaded), {})
    return {bound.metric.name: bound.limit for bound in goals.bounds}


@pytest.mark.parametrize(("games", "winless"), [(3, None), (7, None), (8, 0.38), (12, 0.13), (20, 0.1)])
def test_no_goal_asks_more_of_a_series_than_a_fair_table_gives(games, winless):
    """Of four equal players, somebody wins none of 8 games 37.7% of the time, and none of 12 games 12.5%."""
    found = bounds(family("ratscrew", FOUR) | {"series": {"games": games}})
    assert (found.get("winless_rate"), "repeat_rate" in found) == (winless, winless is not None)


def test_slaps_are_not_asked_of_a_table_that_has_none_and_is_to_keep_its_rules():
    table = family("ratscrew", TWO, without=["rules"]) | {"rules": {"slaps": []}}
    assert not [name for name in bounds(table) if "slap" in name or "idle" in name]
    assert "slaps" in bounds(table | {"balance": {}})


@pytest.mark.parametrize(
    ("changes", "is_odd"),
    [
        ({"Mum": {"tokens": 2}, "Dad": {"tokens": 2}, "Ava": {"tokens": 1}, "Leo": {"forgiven": True}}, False),
        ({"Mum": {"tokens": 2}, "Dad": {"tokens": 3}}, True),
        ({"Mum": {"tokens": 2}, "Dad": {"tokens": 3, "shift_ms": -80}}, False),
        ({"Leo": {"toll": 1}}, True),
        ({"Mum": {"slaps": ["double"]}, "Dad": {"slaps": ["double"]}}, False),
        ({"Mum": {"slaps": ["sandwich"]}, "Dad": {"slaps": ["sandwich"]}}, True),
    ],
)
def test_what_a_family_would_find_odd(changes, is_odd):
    players = [{"name": name, "age": age} | changes.get(name, {}) for name, age in FOUR.items()]
    setup = plan_of({"game": "ratscrew", "players": players}).scenarios[0].setup
    likeness = Likeness(GAMES["ratscrew"].simulation, setup, setup, has_played=False)
    assert bool(likeness.oddities(setup)) == is_odd


PAIR = [{"name": "Ann", "age": 30}, {"name": "Bo", "age": 30}]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_table_that_tokens_already_keep_fair_keeps_them(seed):
    config = {"game": "slap", "players": PAIR, "rules": {"catch_up": True}, "series": {"games": 10}, "seed": seed}
    found = cs.balance(config | {"balance": {"minutes": 30}}, games=20_000)
    assert found.met and "rules.catch_up" not in found.changes
    assert found.metrics["unfairness"]["value"] < 0.07  # what luck alone gives


@pytest.mark.slow
def test_no_guard_asks_for_more_than_the_table_has_and_a_fair_one_is_left_alone():
    found = cs.balance({"game": "slap", "players": 2, "uncertainty": "none"}, games=20_000)
    assert found.metrics["slaps"]["value"] < 5
    assert (found.met, found.changes) == (True, {})


@pytest.mark.slow
def test_the_configs_own_rules_are_the_nearest_if_the_search_ends_on_worse(monkeypatch):
    monkeypatch.setattr("cardslap_sim.balancing.job.STAGES", [])  # so that it has only the night with no handicaps
    players = [{"name": "Dad", "age": 41, "slaps": ["double"], "hands": "behind_back"}, {"name": "Mia", "age": 9}]
    config = {"game": "ratscrew", "players": players, "rules": {"time_limit_min": 8}, "series": {"games": 3, "step": 0}}
    found = cs.balance(config | {"balance": {"minutes": 30}}, games=20_000)
    assert (found.met, found.changes) == (False, {})


@pytest.mark.slow
def test_the_figures_before_and_for_other_reflexes_hold_their_truth(here):
    found = cs.balance({"game": "ratscrew", "players": PAIR, "balance": {"minutes": 30}}, out="out", report=False)
    stored = json.loads((here / "out/balance.json").read_text())
    assert stored["before"]["win_rate.Ann"]["value"] == pytest.approx(0.5)
    (nudge,) = (one for one in stored["sensitivity"] if (one["player"], one["shift_ms"]) == ("Ann", 50))
    truth = metrics(found.config | {"set": {"players.Ann.shift_ms": 50}}, games=200_000, seed=1).value["win_rate.Ann"]
    assert nudge["metrics"]["win_rate.Ann"]["low"] <= truth <= nudge["metrics"]["win_rate.Ann"]["high"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["snap", "irish-snap", "taco-cat", "jungle-speed", "halli-galli"])
def test_each_slap_example_meets_its_own_goals_and_ends_on_time(name):
    found = cs.balance(shipped(name))
    assert found.met and found.metrics["series_minutes.p90"]["value"] <= shipped(name).settings["balance"]["minutes"]


ON_A_CARD = [{"name": "Dad", "age": 41, "tokens": 2}, {"name": "Mia", "age": 8, "forgiven": True}]


@pytest.mark.slow
def test_a_goal_on_exploit_finds_the_rule_that_stops_a_trick():
    """With mistakes for free, Mia would slap every card."""
    rules = {"catch_up": True, "max_tokens": 7, "time_limit_min": 6}
    table = {"game": "ratscrew", "players": ON_A_CARD, "rules": rules, "uncertainty": "none", "games": 20_000}

    def search(most):
        balance = {"options": {"rules.lockout": [True]}, "goals": {"exploit": {"max": most}}}
        return cs.balance(table | {"balance": balance}, out=f"out{most}", report=False)

    strict, lax = search(0.15), search(0.9)
    assert (strict.met, strict.changes, lax.met, lax.changes) == (True, {"rules.lockout": True}, True, {})
    saved = json.loads(Path("out0.9/balance.json").read_text())["exploit"]
    usual, tricked = (metrics(cs.load_config(table, overrides=changes), seed=5) for changes in ({}, saved["changes"]))
    assert saved["player"] == "Mia"
    assert tricked.value["win_rate.Mia"] - usual.value["win_rate.Mia"] == pytest.approx(saved["value"], abs=0.025)
    assert "Slap every card" in lax.tips[0]
    assert lax.tips[0] in lax.card


def test_exploit_takes_only_a_max():
    with pytest.raises(cs.ConfigError, match="takes only a max"):
        cs.load_config({"game": "ratscrew", "balance": {"goals": {"exploit": "minimize"}}})
