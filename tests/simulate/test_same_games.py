"""More ways in which a game must come out the same. `test_every_game.py` has those that hold for all games."""

import pytest

import cardslap_sim as cs
from cardslap_sim.engine import pools
from support import assert_same_results, perfect, ratscrew


@pytest.mark.slow
def test_chunks_that_the_kernel_cuts_short_change_nothing(monkeypatch):
    config = ratscrew(8, packs=2) | {"games": 700, "skill_probe_ms": 1}  # some 80 million cards
    usual = cs.run(config)
    monkeypatch.setattr(pools.Threads, "chunk_games", 10)
    assert_same_results(cs.run(config), usual)


def test_a_replays_deal_plays_the_same_game_as_a_fixed_deal():
    config = ratscrew(perfect(0, 9, 20), first="B", jokers=2, slaps=["double", "flush", "joker"])
    shuffled = cs.replay(config, game=7)
    fixed = cs.replay(ratscrew(perfect(0, 9, 20), first="B", deal=shuffled.deal, slaps=config["rules"]["slaps"]))
    assert fixed.row | {"game": 7} == shuffled.row
    assert shuffled.row["cards"] > 20
