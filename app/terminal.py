"""Writing to the terminal: findings to stdout, all else to stderr, and never as markup."""

import json
import shutil
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from cardslap_sim.analysis.text import shown

_MAX_WIDTH = 100


def say(text: str = "", *, bold: bool = False, bullet: str = "") -> None:
    """Prints a paragraph, folded if a person is reading it."""
    text = shown(text)
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, _MAX_WIDTH) - len(bullet)
        lines = textwrap.wrap(text, max(width, 20), break_long_words=False, break_on_hyphens=False)
        text = ("\n" + " " * len(bullet)).join(lines)
    click.secho(bullet + text, bold=bold or None)


def say_list(heading: str, items: Sequence[str]) -> None:
    if items:
        say()
        if heading:
            say(f"{heading}:", bold=True)
        for item in items:
            say(item, bullet="- ")


def say_path(what: str, path: Path) -> None:
    """Never folded, so that it can be clicked or copied."""
    click.echo(f"{what}: {shown(path)}")


def say_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2, allow_nan=False))


def note(text: str) -> None:
    print(shown(text), file=sys.stderr, flush=True)  # looked up each time: a progress bar redirects it
