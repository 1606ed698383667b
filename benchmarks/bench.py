"""Measures speed and memory, and writes the tables of docs/performance.md, which has the method.

python benchmarks/bench.py                      all of it, as `make bench` does
python benchmarks/bench.py cards                one part: jobs, cards or costs
python benchmarks/bench.py jobs --only replay   the rows with that in their name, which are only printed
"""

import argparse
import importlib
import importlib.metadata
import os
import platform
import re
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

from parts.timing import in_a_new_process

PARTS = ("jobs", "cards", "costs")
PAGE = Path(__file__).parents[1] / "docs" / "performance.md"


def measure(part: str, only: str) -> str:
    """Its table. A part's `rows` gives the headings, and then each row's cells."""
    warnings.simplefilter("ignore", UserWarning)
    lines = []
    with tempfile.TemporaryDirectory() as folder:
        for cells in importlib.import_module(f"parts.{part}").rows(Path(folder), only):
            line = f"| {' | '.join(cells)} |"
            lines.append(line if lines else f"{line}\n|---{'|--:' * (len(cells) - 1)}|")
            print(lines[-1], flush=True)
    return "\n".join(lines)


def machine() -> str:
    facts = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    named = re.search(r"model name\s*: (.*)", facts)
    vectors = " with AVX-512" if "avx512bw" in facts else " with AVX2" if "avx2" in facts else ""
    return (
        f"These figures are from {os.cpu_count()} cores of {named[1] if named else platform.machine()}{vectors}, "
        f"under Python {platform.python_version()} and numba {importlib.metadata.version('numba')}."
    )


def write(name: str, text: str) -> None:
    """Between two comments of the page."""
    before, start, rest = PAGE.read_text("utf-8").partition(f"<!-- {name} -->\n")
    assert start, f"{PAGE} has no place for {name}"
    PAGE.write_text(f"{before}{start}\n{text}\n\n{rest[rest.index('<!-- end -->') :]}", "utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", nargs="?", choices=PARTS)
    parser.add_argument("--only", default="", metavar="WORDS")
    given = parser.parse_args()
    failed = []
    for part in [given.part] if given.part else PARTS:
        began = time.perf_counter()
        try:
            table = in_a_new_process(measure, part, given.only)
        except Exception:  # the other parts are still worth having
            traceback.print_exc()
            failed.append(part)
            continue
        if not given.only:
            write("machine", machine())
            write(part, table)
        print(f"\n{part} took {time.perf_counter() - began:.0f} s\n", flush=True)
    if failed:
        print(f"Not measured: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
