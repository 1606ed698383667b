"""Game i depends on the scenario, the seed and i, and on nothing else."""

import os
from pathlib import Path

import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_sim.engine import pools
from cardslap_sim.games import GAMES
from support import FAMILY, assert_same_results, cli, perfect, ratscrew, ratuki, rows, write_config

CONFIGS = {
    "ratscrew": ratscrew(FAMILY)
    | {"variants": {"wild": {"rules.slaps": ["flush", "run"], "rules.pickup": "shuffled"}}},
    "ratuki": ratuki(FAMILY, target=40) | {"variants": {"one": {"rules.rounds": 1}}},
}
KEPT = Path(__file__).parent / "kept"
each_game = pytest.mark.parametrize("game", CONFIGS)


@each_game
def test_threads_and_chunk_sizes_change_nothing(game, monkeypatch):
    config = CONFIGS[game] | {"games": 3000, "skill_probe_ms": 20}
    usual = cs.run(config, threads=1)
    monkeypatch.setattr(pools.Threads, "chunk_games", 37)
    assert_same_results(cs.run(config, threads=3), usual)


@pytest.mark.slow
def test_chunks_that_the_kernel_cuts_short_change_nothing(monkeypatch):
    config = ratscrew(8, packs=2) | {"games": 700, "skill_probe_ms": 1}  # some 80 million cards
    usual = cs.run(config)
    monkeypatch.setattr(pools.Threads, "chunk_games", 10)
    assert_same_results(cs.run(config), usual)


@each_game
def test_a_short_run_is_the_start_of_a_longer_one_whatever_else_is_in_the_file(game):
    alone = {key: value for key, value in CONFIGS[game].items() if key != "variants"}
    pd.testing.assert_frame_equal(rows(alone, 100), rows(CONFIGS[game], 2500).head(100))
    assert not rows(alone, 100).cards.equals(rows(alone, 100, seed=1).cards)


@each_game
@pytest.mark.slow
def test_an_older_processor_plays_the_same_games(game, here):
    families = [{"dist": family, "mean": 560, "sd": 90} for family in ("lognormal", "gamma", "wald", "weibull")]
    config = write_config(CONFIGS[game] | {"games": 2000, "sweep": {"players.Dad.reflex": families}})
    older = {
        "NUMBA_CPU_NAME": "generic",
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2",
        "NPY_DISABLE_CPU_FEATURES": "AVX2 FMA3 AVX512F X86_V3 X86_V4",
    }
    cli("run", config, "--no-report", "--out", "new")
    cli("run", config, "--no-report", "--out", "old", env=older)
    assert Path("old/summary.json").read_bytes() == Path("new/summary.json").read_bytes()
    pd.testing.assert_frame_equal(pd.read_parquet("old/games"), pd.read_parquet("new/games"), check_exact=True)


def assert_as_kept(name, text):
    """Set KEEP_GAMES=1 to write a file that does not exist yet. One for a released model never changes."""
    kept = KEPT / name
    if os.environ.get("KEEP_GAMES") and not kept.exists():
        kept.write_text(text, encoding="utf-8")
    assert text == kept.read_text(encoding="utf-8")


@each_game
def test_pinned_rows(game):
    """If these change, raise the game's `model`."""
    far = cs.replay(CONFIGS[game], game=10**12 - 1, seed=2**64 - 1).row
    pinned = pd.concat([rows(CONFIGS[game], 4), pd.DataFrame([far])])
    name = f"{game}-model-{GAMES[game].simulation.model}.csv"
    columns = pd.read_csv(KEPT / name).columns if (KEPT / name).exists() else None  # a later release may add some
    assert_as_kept(name, pinned.to_csv(index=False, columns=columns, lineterminator="\n"))


@pytest.mark.parametrize(
    "config",
    [
        ratscrew([{"name": "Dad", "false_slap": 0.1}, *FAMILY[1:]], deck="2 2 3 3 4 4 5 5 10 J Q K", stoppers=[10]),
        ratuki(FAMILY[:2], deck={1: 3, 2: 2, 3: 2, 4: 2, 5: 1, "wild": 1}, rounds=2),
    ],
    ids=lambda config: config["game"],
)
def test_playthrough(config):
    """A change of the rules shows here as a readable diff."""
    assert_as_kept(f"{config['game']}-playthrough.txt", "\n".join(cs.replay(config).story()) + "\n")


def test_a_replays_deal_plays_the_same_game_as_a_fixed_deal():
    config = ratscrew(perfect(0, 9, 20), first="B", jokers=2, slaps=["double", "flush", "joker"])
    shuffled = cs.replay(config, game=7)
    fixed = cs.replay(ratscrew(perfect(0, 9, 20), first="B", deal=shuffled.deal, slaps=config["rules"]["slaps"]))
    assert fixed.row | {"game": 7} == shuffled.row
    assert shuffled.row["cards"] > 20
