"""A setting that does nothing at a table is named in a warning, and left out of what the product writes."""

import contextlib
import warnings

import pytest

import cardslap_sim as cs
from cardslap_sim.config.idle import tree_without_idle, without_idle
from cardslap_sim.config.paths import Change
from cardslap_sim.games import GAMES
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import Settings
from random_tables import random_tables
from support import PROJECT, arrays, perfect, plan_of, ratscrew, ratuki, slap

pytestmark = pytest.mark.usefixtures("here")


def idle_warnings(config, action=lambda config: str(cs.load_config(config))):
    with warnings.catch_warnings(record=True, action="always") as caught:
        action(config)
    messages = [cs.Message(*getattr(one.message, "parts", [])) for one in caught]
    return [message for message in messages if any(part.kind == "setting" for part in message.parts)]


def named(config, **how):
    return {part.path for message in idle_warnings(config, **how) for part in message.parts if part.kind == "setting"}


def dad(**traits):
    return [{"name": "Dad", **traits}, "Mia", "Gran"]


@pytest.mark.parametrize(
    ("config", "paths"),
    [
        (slap(dad(toll=10, slaps=[])), "players.Dad.toll players.Dad.slaps"),
        (slap(dad(toll=0, style="greedy")), "players.Dad.toll players.Dad.style"),
        (slap(dad(away=True, bonus=3)), "players.Dad.bonus"),
        (slap(dad(difficulty_ms=20)), "players.Dad.difficulty_ms"),
        (slap(3, aim="shed", ending="last_holder", penalty="burn"), "rules.ending rules.penalty"),
        (slap(2, ending="last_two"), "rules.ending"),
        (slap(4, hand=14), "rules.hand"),
        (slap(4, hand=13), ""),
        (slap(chant=["A"]), "rules.chant"),
        (slap() | {"series": {"games": 3, "step": 0}}, "series.step"),
        (ratscrew(max_tokens=5, token_ms=100), "rules.max_tokens rules.token_ms"),
        (ratscrew(dad(tokens=7), max_tokens=7, token_ms=100), ""),
        (ratscrew(dad(gives_up_min=2), slap_in="never", strikes=2), "rules.strikes players.Dad.gives_up_min"),
        (ratscrew(dad(own_card_ms=-40), slaps=[], window_ms=500), "players.Dad.own_card_ms rules.window_ms"),
        (ratscrew(burned_cards="bottom", leftovers="pile"), "rules.burned_cards rules.leftovers"),
        (ratscrew(3, challenges={}, stoppers=[10]), "rules.stoppers"),
        (ratscrew(perfect(0, 0), penalty_cards=2), "rules.penalty_cards"),
        (ratscrew(strikes=2) | {"set": {"rules.slap_in": "never"}}, "rules.strikes"),
        (ratuki(dad(flip_ms=500), rounds=2, target=100), "players.Dad.flip_ms rules.target"),
        (ratuki(rounds=300, max_rounds=300), ""),
        (ratuki(dad(wild_min=2), deck={1: 9, 5: 2}, wild="captures"), "rules.wild players.Dad.wild_min"),
    ],
)
def test_what_is_typed_and_does_nothing_is_named(config, paths):
    assert named(config) == set(paths.split())


def test_a_setting_that_works_at_any_table_that_it_reaches_is_not_idle():
    config = ratscrew(slap_in="never", strikes=2)
    assert not named(config | {"variants": {"in": {"rules.slap_in": "always"}}})
    assert not named(config | {"sweep": {"rules.slap_in": ["never", "always"]}})
    assert not named(config | {"balance": {"options": {"rules.slap_in": ["never", "always"]}}})
    assert not named(config | {"played": [{"winner": "P1", "with": {"rules.slap_in": "always"}}]})
    assert named(config | {"played": [{"winner": "P1"}]}) == {"rules.strikes"}
    assert not named(ratscrew(dad(slaps=[])) | {"set": {"players.*.own_card_ms": 30}})


def test_a_variant_a_sweep_and_a_searchs_options_are_named_with_their_place():
    (variant,) = idle_warnings(ratuki() | {"variants": {"short": {"rules.rounds": 1, "rules.target": 50}}})
    assert "rules.target" in variant and "'short'" in variant
    assert named(slap() | {"sweep": {"players.*.toll": [0, 2]}}) == {"players.*.toll"}
    assert named(slap() | {"sweep": {"players": [2, dad(toll=1)]}}) == {"players.Dad.toll"}
    assert named(slap() | {"balance": {"options": {"players.P1.toll": [0, 2]}}}) == {"players.P1.toll"}


def test_a_variant_may_switch_off_a_rule_that_would_not_go_with_it():
    shedding = {"rules.aim": "shed", "rules.slap_in": False, "rules.penalty": "none"}
    assert not named(slap(3, slap_in=True, penalty="pay") | {"variants": {"shed": shedding}})


def test_hands_above_an_even_share_are_named_and_no_finding_speaks_of_them():
    config = slap(4) | {"sweep": {"rules.hand": [10, 13, 20, 26]}, "uncertainty": "none"}
    with pytest.warns(UserWarning, match=r"\(20 and 26 .* 13 cards"):
        findings = cs.run(config, games=500).findings
    assert not [finding for finding in findings if "each: 2" in finding]
    assert len(set(findings)) == len(findings)


def test_only_a_handicap_that_is_kept_for_another_game_is_passed_over():
    config = slap(dad(toll=2, bonus=3, out_of_turn=0.1)) | {"other_games": {"ratscrew": {"rules": {"packs": 2}}}}
    assert named(config) == {"players.Dad.bonus", "players.Dad.out_of_turn"}


def test_other_warnings_hide_none():
    players = [{"name": f"Mia, {age}", "toll": 1} for age in range(8)]
    assert len(named(slap(players))) == 8


def test_no_shipped_config_and_no_folders_copy_of_one_has_any():
    assert not any(named(path) for path in (PROJECT / "configs").glob("*.yaml"))
    cs.run(slap(), games=10, out="out", report=False)
    assert not named("out/config.yaml")


def written(config, **changes):
    loaded = cs.load_config(config)._loaded
    kept = without_idle(loaded, [Change(path, value, (path,)) for path, value in changes.items()])
    return {change.path: change.value for change in kept}, tree_without_idle(loaded, kept)


def test_a_config_is_written_without_them_and_stays_the_same_game():
    changes, tree = written(slap(dad(toll=2), hand=20), **{"rules.max_tokens": 7, "series.games": 3, "series.step": 0})
    assert changes == {"series.games": 3}
    assert (tree["rules"], tree["series"], tree["players"][0]) == ({"hand": 17}, {"games": 3}, {"name": "Dad"})

    _, tree = written(ratscrew([{"forgiven": True}] * 2, penalty_cards=0))  # each is idle because of the other
    assert tree["rules"] == {} and all(player["forgiven"] for player in tree["players"])
    _, tree = written(ratscrew(dad(false_slap=0, out_of_turn=1), slaps=[]))  # without it, they would total over 1
    assert tree["players"][0]["false_slap"] == 0


def test_what_worked_in_earlier_games_or_will_with_those_who_are_away_is_kept():
    config = ratscrew(dad(style="careful"), strikes=2) | {"played": [{"winner": "Dad"}]}
    _, tree = written(config, **{"rules.slap_in": "never"})
    assert tree["played"][-1] == {"games_above": {"with": {"rules.strikes": 2, "rules.slap_in": None}}}

    config = slap(dad(away=True), ending="last_two")
    assert not named(config)
    assert written(config)[1]["rules"] == {"ending": "last_two"}


def test_a_noted_game_writes_none():
    after = cs.load_config(ratscrew(slaps=[], catch_up=True)).after_game("P1", tokens={"P1": 2, "P2": 0})
    assert named(after) == {"rules.catch_up"}
    assert not plan_of(after).played[0].changes


@pytest.mark.slow
def test_a_search_writes_none_and_knows_what_its_own_options_use():
    config = slap([{"name": "Dad", "toll": 3}, {"name": "Mia", "age": 9}], token_ms=150)
    config |= {"balance": {"minutes": 20, "budget": 20_000}}
    assert named(config, action=lambda config: cs.balance(config, out="out", report=False)) == {"players.Dad.toll"}
    assert not named("out/best.yaml")


# With no slapping these still change which random numbers are drawn, though not the odds.
_OF_THE_STREAM = ("false_slap", "gamble", "direction", "form_ms")
_IDLE_AT_SOME_VALUES = ("hand", "challenges", "stoppers", "max_rounds", "max_tokens", "slap_share", "keeps")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_no_value_of_an_idle_setting_changes_a_game(game):
    simulation, compared = GAMES[game].simulation, 0
    for config in random_tables(game):
        config = config | {"uncertainty": "none"}
        setup = plan_of(config).scenarios[0].setup
        if GAMES[game].unknowns(setup) or len(setup.players) > 5:
            continue
        usual = arrays(config, 2 * setup.legs)
        for path, idle in simulation.idle(setup).items():
            section, key = path.split(".")[0], path.split(".")[-1]
            group: Settings = {"rules": setup.rules, "players": Player}.get(section)
            if group is None or key in _OF_THE_STREAM or not group.declarations()[key].is_used_in(game):
                continue
            is_about_its_value = key in _IDLE_AT_SOME_VALUES
            value = idle.acts_as if is_about_its_value else group.declarations()[key].test_values[0]
            with contextlib.suppress(cs.ConfigError):
                other = arrays(config | {"set": {path: value}}, 2 * setup.legs)
                assert all((usual[name] == other[name]).all() for name in ("winner", "clock", "cards")), (path, config)
                compared += 1
    assert compared > 20
