"""The cache of compiled kernels, tried on a small kernel in a process of its own."""

import os
import subprocess
import sys

import pytest

from cardslap_simulate.compiling import cache
from cardslap_simulate.games.ratscrew.scalar import kernel
from cardslap_simulate.slapping.scalar import state
from support import COMMAND, ratscrew, write_config

SMALL = """
from cardslap_simulate.compiling.jit import kernel
@kernel
def double(number):
    return 2 * number
print(double(21), "loaded" if double.stats.cache_hits else "compiled")
"""


def test_the_fingerprint_covers_compiled_code_and_its_constants_and_no_sentences(monkeypatch):
    read, getsource = set(), cache.inspect.getsource
    monkeypatch.setattr(cache.inspect, "getsource", lambda module: read.add(module.__name__) or getsource(module))
    usual = cache.fingerprint(kernel.play_games.py_func)
    names = {name.rpartition(".")[2] for name in read}
    assert names >= {"kernel", "hands", "mistakes", "slapping", "state", "stream", "bits"}
    assert not names & {"card", "rules", "reading", "player", "replay", "packing"}
    monkeypatch.setattr(state, "MAX_CARDS", 433)
    assert cache.fingerprint(kernel.play_games.py_func) != usual


@pytest.mark.slow
def test_a_cache_that_is_damaged_or_cannot_be_written_only_means_compiling(here):
    def run(folder):
        env = os.environ | {"NUMBA_CACHE_DIR": str(here / folder)}
        return subprocess.run([sys.executable, "small.py"], env=env, capture_output=True, text=True).stdout.strip()

    (here / "small.py").write_text(SMALL)
    assert [run("cache"), run("cache")] == ["42 compiled", "42 loaded"]
    (file,) = (here / "cache").iterdir()
    sound = file.read_bytes()
    for damaged in (b"", sound[:200], sound[:900] + bytes([sound[900] ^ 1]) + sound[901:]):
        file.write_bytes(damaged)
        assert run("cache") == "42 compiled"
    assert [run("cache"), run("small.py/cache"), run("x" * 300)] == ["42 loaded", "42 compiled", "42 compiled"]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["run", "replay"])
def test_with_numbas_compiler_switched_off_the_error_says_so(command, here):
    line = [*COMMAND, command, write_config(ratscrew())]
    done = subprocess.run(line, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True, text=True)
    assert (done.returncode, done.stderr.split(",")[0]) == (2, "NUMBA_DISABLE_JIT is set")
