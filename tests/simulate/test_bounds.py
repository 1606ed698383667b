"""Nothing is read or written out of bounds. Checked kernels have a cache folder of their own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

CHECKED = os.environ | {"NUMBA_BOUNDSCHECK": "1"}


@pytest.mark.parametrize("game", ["ratscrew", "ratuki", "slap_game"])
@pytest.mark.slow
def test_the_properties_hold_with_bounds_checks_on(game):
    tests = Path(__file__).with_name("test_properties.py")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", tests, "-k", game], env=CHECKED, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
def test_the_checks_are_really_on():
    spoiled = """
import cardslap_sim as cs
from cardslap_sim.engine.chunks import play_arrays, prepare
from cardslap_sim.storage.learned import NOTHING
plan = cs.load_config({"game": "ratscrew"})._loaded.plan
work = prepare(plan, plan.scenarios[0].setup, NOTHING)
work.packed.racers.reflex_spans[0] = len(work.packed.lookups.reflexes), 1
play_arrays(work, 0, 1)
"""
    assert (
        "IndexError"
        in subprocess.run([sys.executable, "-c", spoiled], env=CHECKED, capture_output=True, text=True).stderr
    )
