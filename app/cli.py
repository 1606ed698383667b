"""The `cardslap-sim` command: its subcommands, and how each kind of failure ends."""

import contextlib
import io
import os
import signal
import sys
import warnings
from typing import Any, NoReturn

import click

from cardslap_sim import __version__, terminal
from cardslap_sim.commands.balance import balance
from cardslap_sim.commands.configs import check, init, schema
from cardslap_sim.commands.fit import fit
from cardslap_sim.commands.reflex_test import reflex_test
from cardslap_sim.commands.replay import replay
from cardslap_sim.commands.run import report, run
from cardslap_sim.errors import ClusterError, InputError

_BAD_INPUT, _FAILED, _INTERRUPTED = 2, 1, 130


@click.group(
    commands=[init, check, run, report, balance, replay, reflex_test, fit, schema],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="cardslap-sim")
def cli() -> None:
    """Plays millions of games of Egyptian Ratscrew and Ratuki, to settle arguments about house rules.

    Start with `cardslap-sim init`, then `cardslap-sim run config.yaml --open`.
    """


def main() -> None:
    signal.signal(signal.SIGINT, _stop_at_once)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console may lack the characters of a name
            stream.reconfigure(errors="backslashreplace")
    warnings.showwarning = _show_warning
    try:
        cli(prog_name="cardslap-sim")
    except InputError as error:
        _fail(str(error), _BAD_INPUT)
    except (ClusterError, MemoryError) as error:
        _fail(f"error: {str(error) or 'out of memory'}", _FAILED)
    except OSError as error:
        _fail(f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}", _FAILED)


def _fail(message: str, status: int) -> NoReturn:
    for line in message.split("\n"):
        terminal.note(line)
    sys.exit(status)


def _show_warning(message: Warning | str, *_details: Any, **_more: Any) -> None:
    terminal.note(f"warning: {message}")


def _stop_at_once(_signal: int, _frame: Any) -> None:
    # A results folder is sound at every moment, so there is nothing to tidy, and no kernel to wait for.
    with contextlib.suppress(OSError):
        show_cursor = "\x1b[?25h" * os.isatty(2)
        os.write(
            2,
            f"{show_cursor}\nStopped. To go on from here, give the same command, without any --overwrite.\n".encode(),
        )
    os._exit(_INTERRUPTED)
