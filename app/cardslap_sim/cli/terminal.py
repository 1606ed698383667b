"""Writing to the terminal: findings to stdout, all else to stderr, and never as markup."""

import json
import logging
import os
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

import click

from cardslap_analysis.text import shown

LOG = logging.getLogger("cardslap_sim")

_MIN_WIDTH = 20
_MAX_WIDTH = 100
_BAR_WIDTH = 20
_FIRST_LINE_SECONDS = 0.5
_LINE_SECONDS = 10


def say(text: str, *, bold: bool = False, bullet: str = "") -> None:
    """Prints a paragraph, wrapped if it goes to a terminal."""
    text = shown(text)
    if _is_terminal(sys.stdout):
        width = min(shutil.get_terminal_size().columns, _MAX_WIDTH) - len(bullet)
        lines = textwrap.wrap(text, max(width, _MIN_WIDTH), break_long_words=False, break_on_hyphens=False)
        text = ("\n" + " " * len(bullet)).join(lines)
    click.secho(bullet + text, bold=bold or None, color=_takes_escapes(sys.stdout))


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()  # a closed stream is None


def _takes_escapes(stream: TextIO | None) -> bool:
    return _is_terminal(stream) and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def say_page(page: object) -> None:
    """Prints a config or a result: its title, headings and lists."""
    for number, line in enumerate(str(page).split("\n")):
        if line.startswith("- "):
            say(line.removeprefix("- "), bullet="- ")
        else:
            is_heading = number == 0 or line.endswith(":")
            say(line, bold=is_heading)


def say_path(what: str, path: Path) -> None:
    """Never wrapped, so that it can be clicked or copied."""
    with suppress(ValueError, OSError):  # it is elsewhere, or the working folder is gone
        path = path.relative_to(Path.cwd())
    click.echo(f"{what}: {shown(path)}")


def say_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2, allow_nan=False))


def open_in_browser(file: Path) -> bool:
    import webbrowser

    return webbrowser.open(file.resolve().as_uri())


def note(text: str) -> None:
    """A note that nobody can read is dropped, so that the work goes on."""
    if sys.stderr:  # not a saved sys.stderr: a progress bar replaces it
        with suppress(OSError):
            print(shown(text), file=sys.stderr, flush=True)


class Notes(logging.Handler):
    """Prints the library's log messages to stderr."""

    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


@contextmanager
def progress(quiet: bool) -> Iterator[Callable[[int, int, str], None] | None]:
    """A bar on a terminal that can draw one, and an occasional line elsewhere."""
    if quiet:
        LOG.setLevel(logging.WARNING)
        yield None
    elif not _takes_escapes(sys.stderr):
        yield _ProgressLines()
    else:
        from rich import console, progress

        columns = (
            progress.BarColumn(_BAR_WIDTH),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.description}", markup=False),
        )
        with progress.Progress(
            *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False
        ) as bar:
            bar.console.show_cursor()  # a command that is killed could not bring it back
            task = bar.add_task("")
            yield lambda done, total, label: bar.update(task, completed=done, total=total, description=label)


class _ProgressLines:
    """Prints a line soon after the first games, then one every so often, and one at the end."""

    _due: float | None = None

    def __call__(self, done: int, total: int, label: str) -> None:
        now = time.monotonic()
        if done and self._due is None:
            self._due = now + _FIRST_LINE_SECONDS
        elif self._due and (now >= self._due or done == total):
            self._due = now + _LINE_SECONDS
            note(f"{done / total:4.0%}  {label}")
