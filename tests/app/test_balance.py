import json
import re
from pathlib import Path

import pytest

import cardslap_sim as cs
import support
from cardslap_sim.balancing import exploring, job, solving, trials
from cardslap_sim.engine import pools
from cardslap_sim.searching import journal
from support import FAMILY, cli, metrics, plan_of, write_config

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.slow]


def ratscrew(players=2, **rules):
    """Most of these searches are for exact players, and their goals are in minutes of play."""
    return support.ratscrew(players, slowdown=1, **rules) | {"uncertainty": "none"}


def ratuki(players=2, **rules):
    return support.ratuki(players, slowdown=1, **rules) | {"uncertainty": "none"}


ALMOST_EQUAL = ["Dad", {"name": "Mum", "shift_ms": 20}]
HEAD_START = {"players.Mum.cards": {"from": 26, "to": 52}, "rules.time_limit_min": ["none", 10, 15]}
GOALS = {"unfairness": {"max": 0.05}, "minutes.p10": {"min": 1}}  # with a head start, one in ten is under 2 minutes
SMALL = ratscrew(ALMOST_EQUAL) | {
    "games": 40_000,
    "balance": {"options": HEAD_START, "goals": GOALS, "budget": 900_000},
}


@pytest.mark.parametrize("game", ["ratscrew", "ratuki"])
def test_the_family_gets_a_fair_game_from_the_default_options(game):
    found = cs.balance({"game": game, "players": FAMILY, "uncertainty": "none", "balance": {"budget": 1_500_000}})
    assert found.met
    assert not [path for path in found.changes if "shift_ms" in path]
    again = metrics(found.config, seed=99).value
    assert again["unfairness"] <= 0.05
    plain = metrics({"game": game, "players": FAMILY, "uncertainty": "none"}, games=5000).value
    assert (again.filter(like="out_share.") <= (1.3 * plain.filter(like="out_share.")).clip(lower=0.4)).all()
    assert (again.filter(like="slap_share.") >= (plain.filter(like="slap_share.") / 1.3).clip(upper=1 / 9)).all()
    for player in found.config["players"] if game == "ratuki" else ():
        assert player.get("bonus", 0) * again["rounds"] <= again[f"score.{player['name']}"] / 2


def test_a_budget_that_leaves_no_games_for_tricks_still_gives_the_nearest_rules():
    found = cs.balance({"game": "ratscrew", "players": FAMILY, "uncertainty": "none", "balance": {"budget": 600_000}})
    assert "too few games were played to tell" in found.findings[0]
    assert found.metrics["unfairness"]["value"] < 0.2


AGED = [{"name": "Dad", "age": 41}, {"name": "Mia", "age": 8}, {"name": "Gran", "age": 70}]


def test_ages_alone_give_a_long_series_that_holds_on_another_seed():
    found = cs.balance(support.ratscrew(AGED), out="out")
    again = metrics("out/best.yaml", seed=99).value
    assert (found.met, found.config["series"]["games"], "plausible_low" in found.metrics["minutes"]) == (True, 12, True)
    assert (again["unfairness"] <= 0.15, again["winless_rate"] <= 0.1, again["repeat_rate"] >= 1 / 12) == (True,) * 3
    page = Path("out/report.html").read_text(encoding="utf-8")
    card = page[page.index('<section class="card"') : page.index("Before and after")]
    assert not re.search(r"\bms\b|_ms|players\.|rules\.|\.yaml|out/", card)


def test_with_its_own_options_a_table_gets_a_ladder_only_in_a_series_of_its_own():
    options = {f"players.{name}.toll": range(21) for name in ("Dad", "Gran")}
    table = ratscrew([AGED[0], AGED[2]], time_limit_min=10) | {"uncertainty": "typical", "games": 40_000}
    goals = {"minutes.p10": {"min": 1}}  # tolls alone cannot keep one game in ten from ending within two minutes
    alone = cs.balance(table | {"balance": {"options": options, "goals": goals, "budget": 60_000}})
    assert "series" not in alone.config
    found = cs.balance(table | {"series": {"games": 12}, "balance": {"options": options, "goals": goals}})
    assert found.met
    assert f"goes up by {cs.load_config(found.config).settings['series']['step']}" in found.card


def test_the_card_starts_from_what_played_showed_and_the_config_keeps_those_games():
    config = support.ratscrew(["Dad", "Mum"]) | {
        "played": [{"wins": {"Mum": 12}, "slaps": {"Dad": 20, "Mum": 120}}],
        "games": 30_000,
    }
    found = cs.balance(
        config | {"balance": {"options": {f"players.{name}.toll": range(21) for name in ("Dad", "Mum")}}}
    )
    assert found.changes["players.Mum.toll"] > found.changes.get("players.Dad.toll", 0)
    assert [entry.setup for entry in plan_of(found.config).played] == [entry.setup for entry in plan_of(config).played]


def test_default_goals_stay_beside_a_configs_own_unless_it_names_them():
    goals = {"unfairness": {"max": 0.3}, "minutes": {"max": 60}, "out_share.Mia": {"max": 0.9}}
    found = cs.balance(
        ratscrew(AGED) | {"uncertainty": "typical", "balance": {"goals": goals, "budget": 150_000}},
        out="out",
        report=False,
    )
    bounds = {
        one["metric"]: one.get("max", one.get("min"))
        for one in json.loads(Path("out/balance.json").read_text())["goals"]
    }
    expected = {
        "unfairness": 0.3,
        "minutes": 60,
        "winless_rate": 0.1,
        "repeat_rate": 1 / 12,
        "out_share.Mia": 0.9,
        "out_share.Dad": 0.4,
    }
    assert expected.items() <= bounds.items()
    assert found.games <= 150_000


def test_the_guard_that_stands_in_the_way_is_named():
    """Only a tiny deal is allowed, which is fair because nothing can happen in it."""
    balance = {"options": {"rules.max_cards": [1]}, "budget": 40_000}
    found = cs.balance(
        ratscrew(FAMILY) | {"balance": balance | {"goals": {"unfairness": {"max": 0.05}, "cards": {"max": 5}}}}
    )
    assert not found.met
    assert "“Games cut short” should be at most 1%" in found.findings[0]
    assert not re.search(r"\w_\w|balance\.", " ".join(found.findings))
    assert "unfinished_rate" in str(found) and "under balance.goals" in str(found)


@pytest.mark.parametrize("budget", [1000, 1001, 2999, 8000, 40_000])
@pytest.mark.parametrize("more", [{}, {"series": {"games": 99}}], ids=["alone", "series"])
@pytest.mark.parametrize("uncertainty", ["none", "typical"])
def test_no_more_games_are_played_than_the_budget(budget, more, uncertainty):
    table = ratscrew(AGED, time_limit_min=5) | more | {"uncertainty": uncertainty}
    assert budget / 4 < cs.balance(table | {"balance": {"budget": budget}}).games <= budget


def test_a_few_draws_are_not_taken_for_the_family():
    found = cs.balance(ratscrew(AGED) | {"uncertainty": "typical", "balance": {"budget": 5000}}, out="out")
    assert (found.met, "%" in " ".join(found.findings)) == (False, False)
    assert "too few games" in found.card.lower()


def test_the_share_done_rises_to_the_whole():
    shares = []
    cs.balance(SMALL, progress=lambda done, total, _: shares.append(done / total))
    assert (shares == sorted(shares), shares[-1]) == (True, 1)
    assert len({share for share in shares if 0 < share < 0.9}) >= 3  # while it searches


def test_solving_alone_gives_a_family_its_card_in_few_candidates(monkeypatch):
    monkeypatch.setattr(job, "STAGES", [solving.solve])
    found = cs.balance(ratscrew(AGED[:2]) | {"uncertainty": "typical"})
    assert (found.met, found.candidates < 100) == (True, True)


def test_exploring_alone_finds_what_no_lever_knows_of(monkeypatch):
    monkeypatch.setattr(job, "STAGES", [exploring.explore])
    options = {"players.Dad.shift_ms": {"from": 0, "to": 400}}
    found = cs.balance(ratscrew(["Dad", {"name": "Mum", "shift_ms": 137}]) | {"balance": {"options": options}})
    assert found.met
    assert abs(found.changes["players.Dad.shift_ms"] - 137) <= 5


def test_someone_who_is_away_gets_no_handicap():
    table = ratscrew([{"name": "Gran", "away": True, "toll": 3}, *ALMOST_EQUAL])
    found = cs.balance(table | {"balance": SMALL["balance"], "games": 40_000})
    assert (list(found.changes), found.config["players"][0]) == (["players.Mum.cards"], table["players"][0])


def test_a_change_that_people_cannot_make_is_beside_the_card():
    balance = {"options": {"players.Dad.shift_ms": [20]}, "goals": GOALS, "budget": 200_000}
    assert cs.balance(ratscrew(ALMOST_EQUAL) | {"balance": balance}, out="out").changes == {"players.Dad.shift_ms": 20}
    card, _, rest = Path("out/report.html").read_text(encoding="utf-8").partition("</section>")
    assert ("reaction time" in card, "reaction time (ms added): 20" in rest.partition("<h2>")[0]) == (False, True)


def test_the_command_writes_a_card_and_a_config_that_gives_its_figures():
    done = cli("balance", write_config(SMALL), "--out", "out")
    answer = json.loads(Path("out/balance.json").read_text())
    assert (answer["met"], list(answer["changes"]), answer["skipped"]) == (True, ["players.Mum.cards"], 3)
    rule = f"Start each game with {answer['changes']['players.Mum.cards']} cards."
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert f"Mum: {rule}" in done.stdout
    assert (
        page.index(rule) < page.index("Before and after") < page.index("Mum is 50 ms slower") < page.index("Runners-up")
    )
    assert metrics("out/best.yaml").value["unfairness"] == answer["metrics"]["unfairness"]["value"]
    faster, slower = (
        one["metrics"]["win_rate.Mum"]["value"] for one in answer["sensitivity"] if one["player"] == "Mum"
    )
    assert faster > answer["metrics"]["win_rate.Mum"]["value"] > slower


def test_a_fair_table_is_left_alone():
    found = cs.balance(ratscrew(2) | {"games": 50_000})
    assert (found.met, found.changes) == (True, {})


def test_where_no_option_helps_it_shows_the_nearest_and_names_the_goal():
    found = cs.balance(
        ratuki(FAMILY[:2]) | {"balance": {"options": {"players.Mia.bonus": [2, 16, 8]}, "budget": 40_000}}
    )
    assert (found.met, found.changes) == (False, {"players.Mia.bonus": 16})
    assert "“Gap in win rates” should be at most 5 points" in found.findings[0]


def test_a_non_game_is_not_a_fair_game_unless_the_goals_allow_it():
    def search(**goals):
        options = {"rules.max_cards": [1]}
        balance = {"options": options, "goals": {"unfairness": {"max": 0.05}} | goals, "budget": 40_000}
        return cs.balance(ratscrew(FAMILY) | {"balance": balance})

    assert not search().met
    balance = {"options": {"rules.time_limit_min": [1]}, "goals": {"minutes": {"max": 2}}, "budget": 40_000}
    assert "10th percentile” should be at least" in cs.balance(ratscrew() | {"balance": balance}).findings[0]
    assert search(**{"unfinished_rate": {"max": 1}, "minutes.p10": {"min": 0}, "slaps": {"min": 0}}).met


def test_an_objective_is_pushed_as_far_as_the_bounds_allow():
    goals = {"minutes.p90": {"max": 12.6}, "lead_changes": "maximize"}
    balance = {
        "options": {"rules.time_limit_min": {"from": 30, "to": 3, "step": -1}},
        "goals": goals,
        "budget": 500_000,
    }
    assert cs.balance(ratscrew(2) | {"balance": balance}).changes == {"rules.time_limit_min": 12}


def test_earned_points_beat_given_ones_and_the_card_says_how_much_is_given():
    mostly_given, mostly_earned = (trials.Trial(((0, 0),), 1, {}, given, changes=1) for given in (0.7, 0.3))
    assert mostly_earned.effort < mostly_given.effort
    found = cs.balance(ratuki(FAMILY[:2]) | {"balance": {"options": {"players.Mia.bonus": [18]}, "budget": 20_000}})
    share = 18 * found.metrics["rounds"]["value"] / found.metrics["score.Mia"]["value"]
    assert f"The bonus makes up about {share:.0%} of Mia's score." in found.findings


def test_a_stopped_search_goes_on_to_the_same_answer(monkeypatch):
    unbroken = cs.balance(SMALL, threads=1)
    monkeypatch.setattr(journal, "SAVE_SECONDS", 0)
    played, play_chunk = [], pools.play_chunk

    def play_until(limit):
        def play(work, first, *rest):
            played.append(first)
            if played.count(0) > limit:
                raise KeyboardInterrupt
            return play_chunk(work, first, *rest)

        played.clear()
        monkeypatch.setattr(pools, "play_chunk", play)
        return cs.balance(SMALL, out="out", report=False)

    with pytest.raises(KeyboardInterrupt):
        play_until(70)
    resumed = play_until(10**6)
    assert played.count(0) < unbroken.candidates
    assert (resumed.changes, resumed.metrics, resumed.games) == (unbroken.changes, unbroken.metrics, unbroken.games)
