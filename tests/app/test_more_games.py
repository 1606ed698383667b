"""A folder goes on to more games, to the numbers of a fresh run."""

import itertools
import shutil
from pathlib import Path

import pandas as pd
import pytest

import cardslap_sim as cs
from cardslap_sim.engine import pools
from cardslap_sim.storage import files
from support import FAMILY, PROJECT, assert_same_results, ratscrew

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.filterwarnings("ignore:These are", "ignore:With under 30")]

PLAIN = ratscrew(FAMILY) | {
    "uncertainty": "none",
    "keep_games": 700,
    "skill_probe_ms": 9,
    "variants": {"v": {"rules.packs": 2}},
}
IN_DRAWS = PLAIN | {"uncertainty": "typical", "series": {"games": 3}}


def run(config, **arguments):
    return cs.run(config, out="out", report=False, **arguments)


def assert_as_fresh(fresh):
    assert_same_results(cs.open_results("out"), fresh)
    pd.testing.assert_frame_equal(pd.read_parquet("out/games"), fresh.games)


@pytest.mark.parametrize("config", [PLAIN, IN_DRAWS], ids=["plain", "in draws"])
def test_only_the_new_games_are_played(config, monkeypatch):
    before = run(config, games=401).summary.games[0]
    firsts, play_chunk = [], pools.play_chunk
    with monkeypatch.context() as patch:
        patch.setattr(
            pools, "play_chunk", lambda work, first, *rest: firsts.append(first) or play_chunk(work, first, *rest)
        )
        run(config, games=1500)
    assert min(firsts) == before
    assert_as_fresh(cs.run(config, games=1500))
    assert cs.run("out/config.yaml").summary.equals(cs.open_results("out").summary)


def test_a_tighter_precision_goes_on():
    loose, tight = (
        ratscrew(deck="2 2 3 3 J J") | {"precision": {"win_rate": width}, "uncertainty": "none"}
        for width in (0.02, 0.006)
    )
    assert run(loose).summary.games[0] == 10_000
    assert run(tight).summary.games[0] == 40_000
    assert_as_fresh(cs.run(tight))


@pytest.mark.parametrize("change", [{"games": 100}, {"games": 900, "seed": 1}, {"games": 900, "comeback": 0.5}])
def test_any_other_change_is_refused_and_the_folder_is_left(change):
    first = run(PLAIN | {"games": 400})
    with pytest.raises(cs.InputError, match="overwrite"):
        run(PLAIN | change)
    assert_as_fresh(first)


class Crash(BaseException):
    """Gets past all tidying up, as a kill would."""


@pytest.mark.slow
def test_a_kill_at_each_write_loses_nothing(monkeypatch):
    fresh, sync = cs.run(PLAIN, games=900), files._sync
    run(PLAIN, games=400)
    Path("out").rename("before")
    for failing in itertools.count():
        shutil.copytree("before", "out")
        calls = itertools.count()

        def fail_once(descriptor, calls=calls, failing=failing):
            if next(calls) == failing:
                raise Crash
            sync(descriptor)

        with monkeypatch.context() as patch:
            patch.setattr(files, "_sync", fail_once)
            try:
                run(PLAIN, games=900)
                break
            except Crash:
                left = cs.open_results("out")
        assert left.summary.games.min() >= 400
        assert len(left.games) >= 800
        run(PLAIN, games=900)
        assert_as_fresh(fresh)
        shutil.rmtree("out")
    assert failing > 10


@pytest.mark.parametrize("game", ["ratscrew", "ratuki"])
@pytest.mark.slow
def test_a_format_1_folder_goes_on_with_the_metrics_that_it_has(game):
    shutil.copytree(PROJECT / f"tests/app/released/format-1-{game}", "out")
    old = cs.open_results("out").summary
    more = cs.run("out", games=1000, report=False)
    fresh = cs.run("out/config.yaml")
    assert list(more.summary.metric) == list(old.metric)
    assert "decided_at" in set(fresh.summary.metric) - set(old.metric)
    own = [column for column in old.columns if not column.startswith("diff_")]
    pd.testing.assert_frame_equal(more.summary[own], more.summary[["scenario", "metric"]].merge(fresh.summary)[own])
    pd.testing.assert_frame_equal(more.games, fresh.games[more.games.columns])
