"""Progress on stderr: a bar on a terminal, and an occasional line elsewhere."""

import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from cardslap_sim import terminal
from cardslap_sim.games import Game

_LONG_RUN_SECONDS = 600
_SETTLED_SECONDS = 2
_LINE_SECONDS = 10


class Progress:
    """Silent, as the Python functions are, but for warnings."""

    def __init__(self) -> None:
        self._games = 0
        self._began: tuple[float, int, float] | None = None
        self._has_warned = False

    def tell(self, message: str) -> None:
        """Something worth knowing that needs no action."""

    def advance(self, games: int, done: float, status: str = "") -> None:
        """Counts more games. `done` is the share of all the work, as far as that is known."""
        self._games += games
        now = time.monotonic()
        # Timing starts after the first chunk, which may have waited for the compiler.
        began, games_then, done_then = self._began = self._began or (now, self._games, done)
        if now == began or done <= done_then:
            return
        pace, left = (
            (self._games - games_then) / (now - began),
            (now - began) * (1 - done) / (done - done_then),
        )
        self._show(done, f"{self._games:,} games, {pace:,.0f} games/s, {_clock(left)} left{status}", now - began)
        if left > _LONG_RUN_SECONDS and now - began > _SETTLED_SECONDS and not self._has_warned:
            self._has_warned = True
            warnings.warn(f"At this pace the run will take over ten minutes: about {_clock(left)}.", stacklevel=2)

    def _show(self, done: float, text: str, elapsed: float) -> None:
        pass


class _Lines(Progress):
    _next_line = 0.5

    def tell(self, message: str) -> None:
        terminal.note(message)

    def _show(self, done: float, text: str, elapsed: float) -> None:
        if elapsed >= self._next_line or done >= 1:
            self._next_line = elapsed + _LINE_SECONDS
            terminal.note(f"{done:4.0%}  {text}")


class _Bar(Progress):
    def __init__(self, bar: Any) -> None:
        super().__init__()
        self._bar, self._task = bar, bar.add_task("", total=1)

    def tell(self, message: str) -> None:
        terminal.note(message)

    def _show(self, done: float, text: str, elapsed: float) -> None:
        self._bar.update(self._task, completed=done, description=text)


@contextmanager
def on_stderr(quiet: bool) -> Iterator[Progress]:
    if quiet or not sys.stderr.isatty():
        yield Progress() if quiet else _Lines()
        return
    from rich import console, progress

    columns = progress.BarColumn(20), progress.TaskProgressColumn(), progress.TextColumn("{task.description}")
    with progress.Progress(
        *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        yield _Bar(bar)


def tell_of_compiling(game: Game, tell: Callable[[str], None]) -> None:
    from cardslap_sim.simulate.jit import needs_compiling

    if needs_compiling(game.tables.KERNEL):
        tell("Compiling, first run only ...")


def _clock(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"
