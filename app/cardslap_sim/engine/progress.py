"""Counts a job's games, and tells the caller how far it has got."""

import logging
import time
import warnings
from collections.abc import Callable
from typing import NamedTuple

Callback = Callable[[int, int, str], object]  # done, total and a label. It stops the job by raising

LOG = logging.getLogger("cardslap_sim")  # for what is worth knowing and needs no action

_LONG_RUN_SECONDS = 600  # a longer run gets a warning
_SETTLED_SECONDS = 2  # until then, the pace is too rough to warn by


class _Mark(NamedTuple):
    """How far a job had got at some time."""

    time: float
    games: int
    done: int


class Progress:
    def __init__(self, callback: Callback | None) -> None:
        self._callback = callback
        self._games = 0
        self._latest = (0, 1, "Starting")
        self._start: _Mark | None = None
        self._has_warned = False

    def show(self, done: int, total: int, label: str) -> None:
        self._latest = (done, total, label)
        self.repeat()

    def repeat(self, long_games: int = 0) -> None:
        """Reports the same progress again, so that the caller can stop a job that is waiting."""
        done, total, label = self._latest
        if long_games:  # they count as done only in whole series and draws
            label += f" (very long games: {long_games:,} played so far)"
        if self._callback:
            self._callback(done, total, label)

    def advance(self, games: int, done: int, total: int, *, may_end_early: bool) -> None:
        """Counts more games, and says how long the rest will take at this pace."""
        self._games += games
        now = time.monotonic()
        if self._start is None:  # timing starts after the first chunk, which may have waited for the compiler
            self._start = _Mark(now, self._games, done)
        seconds = now - self._start.time

        label = f"{self._games:,} games"
        if seconds > 0 and done > self._start.done:
            games_per_second = (self._games - self._start.games) / seconds
            seconds_left = seconds * (total - done) / (done - self._start.done)
            hedge = "up to" if may_end_early else "about"
            time_left = f"{hedge} {_duration(seconds_left)}"
            label += f", {games_per_second:,.0f} games/s"
            if done < total:
                label += f", {time_left} left"
            if seconds_left > _LONG_RUN_SECONDS and seconds > _SETTLED_SECONDS and not self._has_warned:
                self._has_warned = True
                warnings.warn(f"At this pace the run will take {time_left}.", stacklevel=2)
        self.show(done, total, label)


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"
