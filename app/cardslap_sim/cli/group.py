"""The subcommands together, and how each kind of failure ends."""

import io
import logging
import sys
import warnings
from typing import NoReturn

import click

import cardslap_sim as cs
from cardslap_sim.cli import configs, people, playing, terminal

_BAD_INPUT, _FAILED = 2, 1


@click.group(
    commands=[*configs.COMMANDS, *playing.COMMANDS, *people.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(cs.__version__, prog_name="cardslap-sim")
def cli() -> None:
    """Plays millions of games of Egyptian Ratscrew and Ratuki, to settle arguments about house rules.

    Start with `cardslap-sim init`, then `cardslap-sim run config.yaml --open`.
    """


def carry_out() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console may lack the characters of a name
            stream.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_where, **_more: terminal.note(f"warning: {message}")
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


def _fail(message: str, status: int) -> NoReturn:
    for line in message.split("\n"):
        terminal.note(line)
    sys.exit(status)
