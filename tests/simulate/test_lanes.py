"""Lanes play the very games that the scalar kernels do, and are used just where the docs say."""

import itertools
import os
import sys
from dataclasses import replace

import numpy as np
import pytest
from exact_tables import ratscrew, ratuki

import cardslap_sim as cs
from cardslap_sim.engine.chunks import play_arrays
from cardslap_sim.games import GAMES
from cardslap_simulate.games.ratscrew import packing as ratscrew_packing
from cardslap_simulate.games.ratscrew import quick_paths as ratscrew_paths
from cardslap_simulate.games.ratscrew.lanes.patterns import shows
from cardslap_simulate.games.ratscrew.patterns import DIFFICULTIES, read_pattern
from cardslap_simulate.games.ratscrew.scalar.matching import matcher
from cardslap_simulate.games.ratuki import packing as ratuki_packing
from cardslap_simulate.games.ratuki import quick_paths as ratuki_paths
from cardslap_simulate.kernels import lanes_calling, lanes_series
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import setting
from cardslap_simulate.settings.readers import Switch
from random_tables import random_tables, varied_settings
from support import FAMILY, WORKLOADS, perfect, work_of

PACKING = {"ratscrew": ratscrew_packing, "ratuki": ratuki_packing}
IN_LANES = {"ratscrew": ratscrew_paths.IN_LANES, "ratuki": ratuki_paths.IN_LANES}
TABLES = 40
pytestmark = pytest.mark.skipif(not lanes_calling.width(), reason="this processor has no lanes")


def fresh_lanes(patch, game, price=0):
    """Returns a list that gains how many games the lanes played of each chunk."""
    usual, played = PACKING[game].LANES, []
    lanes = lanes_calling.LanesKernel(usual._play_games, usual._scalar, price)
    play = lanes.play
    lanes.play = lambda *given, **arrays: played.append(play(*given, **arrays)) or played[-1]
    patch.setattr(PACKING[game], "LANES", lanes)
    return played


def assert_same_games(config, games, first=0, seed=0):
    """Returns how many of them the lanes played."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ratscrew_packing, "_width_to_beat_scalar", lambda *_: 0)
        work = work_of(config)._replace(seed=seed)
        played = fresh_lanes(patch, config["game"])
        ours = play_arrays(work, first, games)
    scalar, done = work._replace(packed=work.packed._replace(shape=None)), 0
    totals = {name: 0 for name, values in ours.items() if name.startswith(("shown", "slapped", "round_score_c"))}
    totals |= dict.fromkeys(ours.keys() & {"rounds_ended", "five_takes", "wild_takes"}, 0)
    while done < len(ours["cards"]):  # the scalar kernel may stop sooner
        theirs = play_arrays(scalar, first + done, len(ours["cards"]) - done)
        count = len(theirs["cards"])
        for name in ours.keys() - totals - {"loose", "events", "round_score_values"}:
            assert np.array_equal(ours[name][..., done : done + count], theirs[name]), name
        totals, done = {name: total + theirs[name] for name, total in totals.items()}, done + count
    for name, total in totals.items():
        assert np.array_equal(ours[name], total), name
    return played[0]


def assert_lanes_play_it(config):
    block, legs = work_of(config).inputs.block, config.get("series", {}).get("games", 1)
    games = -(-lanes_calling.FEWEST_SERIES * legs // block) * block
    assert assert_same_games(config, games, first=block * (10**12 // block), seed=2**64 - 1) > 0


@pytest.mark.slow
@pytest.mark.parametrize("game", IN_LANES)
def test_lanes_play_the_scalar_game_at_random_tables(game):
    for config in random_tables(game, TABLES, IN_LANES[game]):
        assert_lanes_play_it(config)


@pytest.mark.parametrize("game", IN_LANES)
def test_those_tables_vary_every_setting_that_the_lanes_claim(game):
    path = IN_LANES[game]
    sections = {"rules": path.rules, "players": path.traits, "series": path.series}
    claimed = {f"{section}.{key}" for section, claims in sections.items() for key in claims}
    assert claimed - varied_settings(random_tables(game, TABLES, path)) == set()


@pytest.mark.parametrize("game", IN_LANES)
def test_a_setting_that_no_quick_path_claims_takes_the_general_kernel(game, monkeypatch):
    class NewRules(GAMES[game].simulation.rules):
        blindfolds: Switch = setting(False, "A made-up rule", off=False, test_values=[True])

    class NewPlayer(Player):
        sneezes: Switch = setting(False, "A made-up trait", off=False, test_values=[True])

    monkeypatch.setitem(GAMES, game, replace(GAMES[game], simulation=replace(GAMES[game].simulation, rules=NewRules)))
    for module in ("setups", "defaults"):
        monkeypatch.setattr(f"cardslap_sim.config.{module}.Player", NewPlayer)
    for changes in ({}, {"rules.blindfolds": False}, {"rules.blindfolds": True}, {"players.P2.sneezes": True}):
        config, is_on = {"game": game, "uncertainty": "none", "set": changes}, any(changes.values())
        assert assert_same_games(config, lanes_calling.FEWEST_SERIES) == (0 if is_on else lanes_calling.FEWEST_SERIES)
        if game == "ratscrew":
            assert work_of(config).packed.table["is_general"] == is_on


@pytest.mark.slow
@pytest.mark.parametrize("name", WORKLOADS)
def test_many_games_of_each_workload(name):
    """A million of each take two minutes: set LANES_GAMES=1000000 after any change to a kernel."""
    played, turns = 0, work_of(WORKLOADS[name]).inputs.games_in_turn
    while played < int(os.environ.get("LANES_GAMES", 100_000)):
        games = turns - played if played < turns else 20_000
        played += (more := assert_same_games(WORKLOADS[name], games, played))
        assert more


@pytest.mark.parametrize("config", [ratscrew(FAMILY, slaps=list(DIFFICULTIES), jokers=2), ratuki(FAMILY)], ids=PACKING)
def test_narrower_vectors_play_the_same_games(config, monkeypatch):
    monkeypatch.setattr(lanes_calling, "width", lambda: 8)
    assert assert_same_games(config, 2000) == 2000


RUNS = itertools.product([2, 3, 4], ["both", "low", "high"], [False, True], [False, True])


@pytest.mark.parametrize(
    "typed",
    [
        *(name for name in DIFFICULTIES if name != "top_bottom"),
        *({"pattern": name, "ace": False} for name in ("tens", "ten_sandwich")),
        *({"pattern": "flush", "length": length} for length in (2, 4)),
        *({"pattern": "run"} | dict(zip(["length", "ace", "wrap", "any_order"], run, strict=True)) for run in RUNS),
    ],
    ids=str,
)
def test_a_patterns_comparisons_agree_with_its_table_on_any_four_cards(typed):
    pattern = read_pattern(typed)
    tables, is_flush = matcher((pattern,)), pattern.pattern == "flush"
    table = tables.by_suits if is_flush else tables.by_ranks
    codes = np.indices((5 if is_flush else 15,) * 4).reshape(4, -1)  # the top card first
    if not is_flush:  # a pile has a top card, and no gaps
        codes = codes[:, (codes[0] > 0) & ((codes[:-1] > 0) | (codes[1:] == 0)).all(axis=0)]
    recent = sum(code << 8 * depth + 4 * is_flush for depth, code in enumerate(codes))
    expected = table[sum(code << 4 * depth for depth, code in enumerate(codes)) % len(table)] != 0
    assert expected.any()
    assert (shows(pattern, recent, None) == expected).all()


@pytest.mark.parametrize(
    "config",
    [
        ratscrew(9),
        ratscrew(packs=3),
        ratscrew(deck="2 2 3 J"),
        ratscrew(deal=["2 J", "3 4"]),
        ratscrew(slaps=[{"name": "jack", "cards": "J"}]),
        ratscrew(pickup="shuffled"),
        ratscrew(penalty_to="layer"),
        ratscrew(["A", {"name": "B", "gamble": {"pile": 3, "ms": 60_001}}]),
        ratscrew(pickup_ms=60_001),
        ratscrew(perfect(0, -60_001)),
        ratuki(stacks=6, rounds=1),
        ratuki(deck={1: 65}, rounds=1),
        ratuki(["A", {"name": "B", "junk_ms": 60_001}], rounds=1),
    ],
    ids=lambda config: str(config["rules"] or config["players"]),
)
def test_what_lanes_cannot_play_goes_to_the_scalar_kernel(config):
    assert assert_same_games(config, lanes_calling.FEWEST_SERIES) == 0


def test_long_games_cut_a_chunk_short_between_blocks_and_very_long_ones_go_to_the_scalar_kernel(monkeypatch):
    monkeypatch.setattr(lanes_series, "ENOUGH_PASSES", 1000)
    monkeypatch.setattr(lanes_series, "MOST_PASSES", 4000)
    assert assert_same_games(ratscrew() | {"uncertainty": "typical"}, 10_000, first=10_000) in range(250, 2000, 250)
    assert assert_same_games(ratscrew(6, packs=2), 300) == 0
    assert assert_same_games(ratuki(rounds=100), 300) == 0


def test_once_the_scalar_kernel_is_there_only_a_big_job_compiles_lanes_and_later_jobs_use_them(here, monkeypatch):
    monkeypatch.setattr(lanes_calling, "is_uncompiled", lambda _scalar: False)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(here))
    played = fresh_lanes(monkeypatch, "ratscrew", ratscrew_packing.LANES.price)
    cs.run(ratscrew(), games=100_000)
    assert not any(played)
    cs.run(ratscrew(), games=500_000)
    assert any(played)

    played = fresh_lanes(monkeypatch, "ratscrew", sys.maxsize)
    cs.run(ratscrew(pickup_ms=1, slap_in="never"), games=1000)
    assert played == [1000]


def test_narrow_vectors_leave_a_big_plain_table_to_the_scalar_kernel(monkeypatch):
    monkeypatch.setattr(lanes_calling, "width", lambda: 8)
    played = fresh_lanes(monkeypatch, "ratscrew")
    for config in (ratscrew(5), ratscrew(5, time_limit_min=5)):
        play_arrays(work_of(config), 0, 300)
    assert played == [0, 300]


def compiled_on_a_new_machine(monkeypatch, here, config, games=300):
    """The number of shapes that a run compiles, and whether it also calls the scalar kernel."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(here / "cache"))
    monkeypatch.setattr(lanes_calling, "is_uncompiled", lambda _scalar: True)
    played = fresh_lanes(monkeypatch, "ratscrew", price=10**8)
    assert cs.run(config, games=games, threads=2).complete
    return len(list(here.glob("cache/*"))), 0 in played


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "shapes", "needs_scalar"),
    [
        ({"sweep": {"rules.pickup_ms": [1, 2, 3, 4, 5]}, "series": {"games": 10}}, 1, False),
        ({"sweep": {"rules.jokers": {"from": 0, "to": 6}}}, 0, True),
        ({"variants": {"shuffled": {"rules.pickup": "shuffled"}}}, 0, True),
    ],
)
def test_a_first_run_compiles_lanes_only_in_place_of_the_scalar_kernel(
    changes, shapes, needs_scalar, monkeypatch, here
):
    assert compiled_on_a_new_machine(monkeypatch, here, ratscrew() | changes) == (shapes, needs_scalar)


@pytest.mark.slow
def test_lanes_that_mostly_idle_soon_give_way_to_the_scalar_kernel(monkeypatch, here):
    monkeypatch.setattr(lanes_calling, "_MOST_IDLE_PASSES", 1)
    sweep = {"sweep": {"rules.pickup_ms": [1, 2, 3, 4, 5]}}
    assert compiled_on_a_new_machine(monkeypatch, here, ratscrew() | sweep, games=10) == (1, True)


@pytest.mark.parametrize("game", IN_LANES)
@pytest.mark.parametrize(
    "night", [{}, {"series": {"games": 3}, "rules": {"time_limit_min": 9, "catch_up": True}}], ids=str
)
def test_default_runs_and_nights_take_the_lanes_while_draws_take_turns_and_after(game, night):
    config = {"game": game} | night
    inputs = work_of(config).inputs
    for first in (7 * inputs.legs, inputs.games_in_turn):
        assert assert_same_games(config, 6 * inputs.block, first) == 6 * inputs.block


@pytest.mark.parametrize(
    "ways",
    [
        {"gamble": {"after": ["J", "Q"]}, "forgiven": True},
        {"gamble": {"after": ["K"], "pile": 4, "when_out": True, "chance": 0.6, "ms": 500}, "min_pile": 6},
        {"gamble": {"pile": 1}, "gives_up_min": 0},
    ],
    ids=str,
)
@pytest.mark.parametrize("rules", [{}, {"lockout": True, "slap_last_card": False, "strikes": 2}], ids=str)
def test_lanes_gamble_let_piles_go_and_give_up_as_the_scalar_kernel_does(ways, rules):
    players = [{"name": "A", "gives_up_min": "0.1 to 3"}, {"name": "B"} | ways, {"name": "C"} | ways]
    assert assert_same_games(ratscrew(players, max_cards=3000, **rules), 2000) == 2000


@pytest.mark.parametrize("ties", ["draw", "play_on"])
@pytest.mark.parametrize("limit", [0, 1.5, 7])
def test_lanes_keep_ratukis_clock(limit, ties):
    config = ratuki(3, time_limit_min=limit, slowdown="1 to 4", ties=ties, max_rounds=4)
    assert assert_same_games(config, 2000) == 2000
