"""Work that goes on between requests. Each inquiry has a thread, whose warnings and notes are its own."""

import contextlib
import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import cardslap_sim as cs
from cardslap_sim.ui.wording import Wording

_this_thread = threading.local()


class _Stopped(Exception):
    pass


class Inquiry:
    def __init__(self, config_digest: str, wording: Wording, work: "Callable[[Inquiry], None]") -> None:
        self.config_digest = config_digest  # of the config that it is about
        self.shown: Any = None  # what the page gets
        self.kept: Any = None  # what it may ask for later
        self.is_busy = True
        self.was_stopped = False
        self._wording = wording
        self._label = "Starting"
        self._share = 0.0
        self._errors: list[str] = []
        self._warnings: list[str] = []
        threading.Thread(target=self._carry_out, args=(work,), daemon=True).start()

    def _carry_out(self, work: "Callable[[Inquiry], None]") -> None:
        _this_thread.inquiry = self
        try:
            with caught_warnings(self._warnings):
                work(self)
        except _Stopped:
            pass
        except (cs.InputError, OSError) as error:
            self._errors = self._wording.error(error)
        except Exception as error:  # the page must not wait for ever, whatever it was
            self._errors = [f"Something went wrong: {error!r}"]
        self.is_busy = False

    def stop(self) -> None:
        """Its thread ends at the next call of `progress`."""
        if self.is_busy:
            self.was_stopped = True
        self.is_busy = False

    def progress(self, done: int, total: int, label: str) -> None:
        if not self.is_busy:
            raise _Stopped
        self._share = done / total
        if done:  # the first label would hide a note that the kernel is being compiled
            self.note(label)

    def note(self, label: str) -> None:
        self._label = label

    def state(self, config_digest: str) -> dict[str, Any]:
        return {
            "busy": self.is_busy,  # read before the result, so that an inquiry that has ended always shows its last one
            "wasStopped": self.was_stopped,
            "isCurrent": config_digest == self.config_digest,
            "label": self._wording.plain(self._label),
            "share": self._share,
            "errors": self._errors,
            "warnings": list(dict.fromkeys(map(self._wording.plain, self._warnings))),
            "result": self.shown,
        }


@contextlib.contextmanager
def caught_warnings(caught: list[str]) -> Iterator[None]:
    """Collects the warnings of this thread. `warnings.catch_warnings` would take those of every thread."""
    # Set each time, since libraries that use `catch_warnings` on two threads at once can leave their own behind.
    warnings.simplefilter("always", UserWarning)
    warnings.showwarning = _give_to_this_thread
    outer = getattr(_this_thread, "warnings", [])
    _this_thread.warnings = caught
    try:
        yield
    finally:
        _this_thread.warnings = outer


def _give_to_this_thread(message: Any, category: type[Warning], *_where: Any, **_more: Any) -> None:
    if category is UserWarning and hasattr(_this_thread, "warnings"):
        _this_thread.warnings.append(cs.Message(*getattr(message, "parts", [str(message)])))


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if hasattr(_this_thread, "inquiry"):
            _this_thread.inquiry.note(record.getMessage())


def show_notes_in_inquiries() -> None:
    """Such as that a kernel is being compiled, which the commands print."""
    log = logging.getLogger("cardslap_sim")
    log.handlers = [_Notes()]
    log.setLevel(logging.INFO)
