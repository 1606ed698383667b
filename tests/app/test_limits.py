"""Each limit is refused by name, in a process that is given little memory and time."""

import subprocess

import pytest

from support import COMMAND, write_config

resource = pytest.importorskip("resource", reason="this system cannot cap a process's memory")

LAUGHS = "a0: &a0 [x, x, x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 30))
NESTED_ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [[[[*a{n - 1}]]]]\n" for n in range(1, 30))
CASES = {
    "a long file": ("#" * 1_000_001, "1 MB"),
    "aliases that multiply": (LAUGHS, "20,000 values"),
    "aliases of a long text": (
        f"title: &t {'x' * 500_000}\nsweep: {{rules.deck: [[{'*t, ' * 10_000}]]}}",
        "20,000 values",
    ),
    "an alias inside itself": ("rules: &r {slaps: *r}", "alias *r"),
    "many values": ("title: [" + "x, " * 300_000 + "]", "20,000 values"),
    "deep nesting": ("rules: " + "[" * 400_000, "32 levels"),
    "deep nesting by aliases": (NESTED_ALIASES, "32 levels"),
    "a huge range": ("sweep: {rules.pickup_ms: {from: 0, to: 1e6, step: 1e-6}}", "limit of 10,000"),
    "an absurd range": ("sweep: {rules.pickup_ms: {from: 0, to: 1e9999}}", "limit"),
    "ranges that multiply": (
        "sweep: {rules.pickup_ms: {from: 0, to: 200}, rules.penalty_ms: {from: 0, to: 200}}",
        "40,401 scenarios",
    ),
    "a billion players": ("players: 1e9", "limit of 64"),
    "too many games": ("games: 1e13", "limit of 1,000,000,000,000"),
    "a huge number": ("seed: " + "9" * 900_000, "limit"),
    "a huge deck": ("rules: {deck: " + "J" * 900_000 + "}", "limit of 432"),
    "many patterns": (
        "rules: {slaps: [" + "".join(f"{{name: p{n}, cards: x}}, " for n in range(33)) + "]}",
        "limit of 32",
    ),
    "a long time": ("rules: {pickup_ms: 1000001}", "limit of 1,000,000 ms"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize("case", CASES)
@pytest.mark.slow
def test_limit(case, here):
    text, name = CASES[case]
    config = write_config(f"game: ratscrew\n{text}\n")
    done = subprocess.run([*COMMAND, "run", config], capture_output=True, text=True, preexec_fn=capped)
    assert (done.returncode, name in done.stderr) == (2, True), done.stderr[-500:]
    assert len(done.stderr) < 1000
    assert not (here / "results").exists()
