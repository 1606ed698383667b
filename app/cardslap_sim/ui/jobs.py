"""Work that goes on between requests. Each job has a thread, and the warnings and notes of that thread are its own."""

import contextlib
import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import cardslap_sim as cs

_here = threading.local()


class _Stopped(Exception):
    pass


class Job:
    def __init__(self, version: str, work: "Callable[[Job], None]") -> None:
        self.version = version  # of the config that it is about
        self.shown: Any = None  # what the page gets
        self.kept: Any = None  # what it may ask for later
        self._label, self._share, self._error = "Starting", 0.0, ""
        self._warnings: list[str] = []
        self._is_busy = True
        threading.Thread(target=self._carry_out, args=(work,), daemon=True).start()

    def _carry_out(self, work: "Callable[[Job], None]") -> None:
        _here.job = self
        try:
            with caught_warnings(self._warnings):
                work(self)
        except _Stopped:
            pass
        except Exception as error:  # the page must not wait for ever, whatever it was
            self._error = (
                str(error) if isinstance(error, cs.InputError | OSError) else f"Something went wrong: {error!r}"
            )
        self._is_busy = False

    def stop(self) -> None:
        self._is_busy = False

    def progress(self, done: int, total: int, label: str) -> None:
        if not self._is_busy:
            raise _Stopped
        if label != "Starting":  # which would hide a note that the kernel is being compiled
            self._label, self._share = label, done / total

    def state(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "busy": self._is_busy,
            "label": self._label,
            "share": self._share,
            "error": self._error,
            "warnings": list(dict.fromkeys(self._warnings)),
            "result": self.shown,
        }


@contextlib.contextmanager
def caught_warnings(caught: list[str]) -> Iterator[None]:
    """Those of this thread, once `listen` has been called. Python's own way is not for threads."""
    _here.warnings = caught
    try:
        yield
    finally:
        del _here.warnings


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if job := getattr(_here, "job", None):
            job.progress(0, 1, record.getMessage())


def listen() -> None:
    def show(message: Any, category: type[Warning], *_where: Any, **_more: Any) -> None:
        if category is UserWarning:
            getattr(_here, "warnings", []).append(str(message))

    warnings.simplefilter("always", UserWarning)
    warnings.showwarning = show
    log = logging.getLogger("cardslap_sim")
    log.handlers, log.level = [_Notes()], logging.INFO
