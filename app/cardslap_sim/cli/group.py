"""The subcommands together, and how each kind of failure ends."""

import atexit
import gc
import io
import logging
import sys
import warnings
from typing import NoReturn

import click

import cardslap_sim as cs
from cardslap_sim.cli import config_commands, measuring_commands, page_command, run_commands, terminal

# Exit statuses.
_FAILED = 1
_BAD_INPUT = 2

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


@click.group(
    commands=[*page_command.COMMANDS, *config_commands.COMMANDS, *run_commands.COMMANDS, *measuring_commands.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(cs.__version__, prog_name="cardslap-sim")
def cli() -> None:
    """Plays millions of games of Egyptian Ratscrew, Ratuki or a slap game of your own, to settle arguments.

    Start with `cardslap-sim ui`. Or with `cardslap-sim init`, then `cardslap-sim run config.yaml --open`.
    """


@cli.result_callback()
def _flush(_result: object) -> None:
    click.echo(nl=False)  # here, and not as Python exits, click ends quietly if the reader has left


def carry_out() -> None:
    # The libraries make a million objects that are never garbage. Looking through them is a fifth of a small run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack the characters of a name
    warnings.showwarning = _warn
    # Without this, libraries would print tracebacks of the errors that `_fail` puts into words.
    logging.getLogger().addHandler(logging.NullHandler())
    terminal.LOG.addHandler(terminal.Notes())
    terminal.LOG.setLevel(logging.INFO)
    try:
        cli(prog_name="cardslap-sim")
    except cs.InputError as error:
        _fail(str(error), _BAD_INPUT)
    except cs.ClusterError as error:
        _fail(f"error: {error}", _FAILED)
    except MemoryError as error:
        cause = str(error) or "out of memory"
        _fail(f"error: {cause}", _FAILED)
    except OSError as error:
        sys.stdout = None  # if it is what failed, Python would try it again as it exits
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"error: {place}{error.strerror or error}", _FAILED)


def _warn(message: Warning | str, category: type[Warning], *_where: object, **_more: object) -> None:
    text = f"warning: {message}"
    if category is UserWarning:  # one of ours, in which a line break can only be a user's text, and is escaped
        terminal.note(text)
        return
    for line in text.split("\n"):  # Dask's warnings hold tables
        terminal.note(line)


def _fail(message: str, status: int) -> NoReturn:
    for line in message.split("\n"):
        terminal.note(line)
    sys.exit(status)
