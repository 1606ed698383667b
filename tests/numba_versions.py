"""Runs the lanes and the cache on each minor version of numba that we allow. `make test-numba` runs this file.

Name versions to try only those, as in `python tests/numba_versions.py 0.62`. To allow a new one, raise the bound
in pyproject.toml if it works.
"""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
TESTS = [
    "tests/simulate/test_cache.py::test_a_cache_that_is_damaged_or_cannot_be_written_only_means_compiling",
    "tests/simulate/test_vectors.py",
    "tests/simulate/test_lanes.py::test_many_games_of_each_workload",
    "tests/simulate/test_lanes.py::test_narrower_vectors_play_the_same_games",
]


def allowed():
    first, beyond = re.search(r'"numba>=0\.(\d+),<0\.(\d+)"', (PROJECT / "pyproject.toml").read_text()).groups()
    return [f"0.{minor}" for minor in range(int(first), int(beyond))]


def works(python, version, scratch):
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    commands = [
        [*install, f"numba=={version}.*", "--only-binary", "numba,llvmlite"],
        [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *TESTS],
        [python, "-m", "cardslap_sim", "run", "configs/family.yaml", "--no-report", "--out", scratch / version],
    ]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(scratch / "cache"), "LANES_GAMES": "20000"}
    for command in commands:
        done = subprocess.run(command, cwd=PROJECT, env=environment, capture_output=True, text=True)
        if done.returncode != 0:
            print(done.stdout, done.stderr, sep="\n")
            return False
    return True


def main(versions):
    failed = []
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        venv.create(scratch / "venv", with_pip=True)
        python = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
        subprocess.run([python, "-m", "pip", "install", "--quiet", PROJECT, "pytest", "hypothesis"], check=True)
        for version in versions:
            if works(python, version, scratch):
                print(f"numba {version} works", flush=True)
            else:
                print(f"numba {version} FAILS", flush=True)
                failed.append(version)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or allowed()))
