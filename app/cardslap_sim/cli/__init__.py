"""The `cardslap-sim` command: a thin client of the public API."""

import contextlib
import os
import signal
from typing import Any

_INTERRUPTED = 130


def main() -> None:
    signal.signal(signal.SIGINT, _stop_at_once)  # before the imports, which take a moment
    from cardslap_sim.cli.group import carry_out

    carry_out()


def _stop_at_once(_signal: int, _frame: Any) -> None:
    # A results folder is sound at every moment, so there is nothing to tidy, and no kernel to wait for.
    with contextlib.suppress(OSError):
        show_cursor = "\x1b[?25h" * os.isatty(2)
        advice = "To go on from here, give the same command, without any --overwrite."
        os.write(2, f"{show_cursor}\nStopped. {advice}\n".encode())
    os._exit(_INTERRUPTED)
