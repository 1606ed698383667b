"""The subcommands together, and how each kind of failure ends."""

import atexit
import gc
import logging
import sys
import warnings
from typing import NoReturn

import click

import cardslap_sim as cs
from cardslap_sim.cli import configs, page, people, playing, terminal

_BAD_INPUT, _FAILED = 2, 1


@click.group(
    commands=[*page.COMMANDS, *configs.COMMANDS, *playing.COMMANDS, *people.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(cs.__version__, prog_name="cardslap-sim")
def cli() -> None:
    """Plays millions of games of Egyptian Ratscrew and Ratuki, to settle arguments about house rules.

    Start with `cardslap-sim ui`. Or with `cardslap-sim init`, then `cardslap-sim run config.yaml --open`.
    """


def carry_out() -> None:
    # The libraries make a million objects that are never garbage. Looking through them is a fifth of a small run.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    warnings.showwarning = _warn
    logging.getLogger().addHandler(logging.NullHandler())  # or libraries log tracebacks of what `_fail` says in words
    terminal.LOG.addHandler(terminal.Notes())
    terminal.LOG.setLevel(logging.INFO)
    try:
        cli(prog_name="cardslap-sim")
    except cs.InputError as error:
        _fail(str(error), _BAD_INPUT)
    except (cs.ClusterError, MemoryError) as error:
        _fail(f"error: {str(error) or 'out of memory'}", _FAILED)
    except OSError as error:
        _fail(f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}", _FAILED)


def _warn(message: Warning | str, category: type[Warning], *_where: object, **_more: object) -> None:
    text = f"warning: {message}"
    for line in [text] if category is UserWarning else text.split("\n"):  # ours quote users, and Dask's hold tables
        terminal.note(line)


def _fail(message: str, status: int) -> NoReturn:
    for line in message.split("\n"):
        terminal.note(line)
    sys.exit(status)
