"""More ways in which a game must come out the same. `test_every_game.py` has those that hold for all games."""

import threading

import numpy as np
import pytest
from exact_tables import ratscrew, ratuki

import cardslap_sim as cs
from cardslap_sim.engine import pools
from cardslap_sim.engine.chunks import play_arrays
from support import assert_same_results, perfect, work_of


@pytest.mark.slow
def test_chunks_that_the_kernel_cuts_short_change_nothing(monkeypatch):
    config = ratscrew(8, packs=2) | {"games": 700, "skill_probe_ms": 1}  # some 80 million cards
    usual = cs.run(config)
    monkeypatch.setattr(pools.Threads, "chunk_games", 10)
    assert_same_results(cs.run(config), usual)


ENDLESS_ROUNDS = ratuki(perfect(0, 0), rounds=10_000, max_rounds=10_000) | {"series": {"games": 100}, "games": 100}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:With under 30")
def test_one_long_block_shows_progress_and_can_be_stopped():
    def stop_once_it_moves(_done, _total, label):
        if "played so far" in label:
            raise KeyboardInterrupt

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        cs.run(ENDLESS_ROUNDS, progress=stop_once_it_moves)
    for worker in set(threading.enumerate()) - before:
        worker.join()

    pauses = []
    whole = play_arrays(work_of(ENDLESS_ROUNDS | {"series": {"games": 30}})._replace(on_pause=pauses.append), 0, 30)
    assert 0 < sum(pauses) < len(whole["cards"]) == 30
    winners, bonuses = whole["winner"], whole["handicaps"]
    assert list(np.diff(bonuses[0] - bonuses[1])) == [{0: -10, 1: 10, -1: 0}[winner] for winner in winners[:-1]]


def test_a_replays_deal_plays_the_same_game_as_a_fixed_deal():
    config = ratscrew(perfect(0, 9, 20), first="B", jokers=2, slaps=["double", "flush", "joker"])
    shuffled = cs.replay(config, game=7)
    fixed = cs.replay(ratscrew(perfect(0, 9, 20), first="B", deal=shuffled.deal, slaps=config["rules"]["slaps"]))
    assert fixed.row | {"game": 7} == shuffled.row
    assert shuffled.row["cards"] > 20
