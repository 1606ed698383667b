"""Counts a job's games, and tells the caller how far it has got."""

import logging
import time
import warnings
from collections.abc import Callable

Callback = Callable[[int, int, str], object]  # done, total and a label. It stops the job by raising

LOG = logging.getLogger("cardslap_sim")  # for what is worth knowing and needs no action

_LONG_RUN_SECONDS = 600
_SETTLED_SECONDS = 2


class Progress:
    def __init__(self, callback: Callback | None) -> None:
        self._callback = callback
        self._games, self._latest = 0, (0, 1, "Starting")
        self._began: tuple[float, int, int] | None = None
        self._has_warned = False

    def show(self, done: int, total: int, label: str) -> None:
        self._latest = done, total, label
        self.repeat()

    def repeat(self) -> None:
        """While nothing moves, so that the caller can still stop the job."""
        if self._callback:
            self._callback(*self._latest)

    def advance(self, games: int, done: int, total: int, *, may_end_early: bool) -> None:
        """Counts more games, and says how long the rest will take at this pace."""
        self._games += games
        label, now = f"{self._games:,} games", time.monotonic()
        # Timing starts after the first chunk, which may have waited for the compiler.
        began, games_then, done_then = self._began = self._began or (now, self._games, done)
        if now > began and done > done_then:
            left = (now - began) * (total - done) / (done - done_then)
            about = f"{'up to' if may_end_early else 'about'} {_clock(left)}"
            label += f", {(self._games - games_then) / (now - began):,.0f} games/s" + f", {about} left" * (done < total)
            if left > _LONG_RUN_SECONDS and now - began > _SETTLED_SECONDS and not self._has_warned:
                self._has_warned = True
                warnings.warn(f"At this pace the run will take {about}.", stacklevel=2)
        self.show(done, total, label)


def _clock(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"
