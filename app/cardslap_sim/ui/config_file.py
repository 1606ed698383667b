"""The config file, which is all the state that there is. Whoever else edits it is seen, and never overwritten."""

import contextlib
import hashlib
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import cardslap_sim as cs

_FIRST = """\
# Our table. `cardslap-sim ui` keeps this file, and you may edit it too.
game: ratscrew
uncertainty: typical
players:
  - {name: Grown-up, age: 40}
  - {name: Child, age: 8}
"""
_MOST_BYTES = 1 << 20  # more than a config may have


class ChangedElsewhere(Exception):
    """The file is no longer the version that an edit was meant for."""


class Version(NamedTuple):
    id: str
    data: bytes
    config: "cs.Config | None"
    faults: list[dict[str, Any]]


class ConfigFile:
    def __init__(self, path: Path) -> None:
        self.path, self.lock = path, threading.RLock()
        self._version = Version("", b"", None, [])
        if not path.exists():
            with path.open("x", encoding="utf-8") as file:
                file.write(_FIRST)

    def current(self) -> Version:
        with self.lock:
            data = b""
            with contextlib.suppress(OSError), self.path.open("rb") as file:  # loading it says what is wrong
                data = file.read(_MOST_BYTES)
            if (found := hashlib.sha256(data).hexdigest()[:16]) != self._version.id:
                try:
                    self._version = Version(found, data, cs.load_config(self.path), [])
                except cs.ConfigError as error:
                    lines = dict(enumerate(data.decode(errors="replace").splitlines(), start=1))
                    faults = [{"text": str(fault), "line": lines.get(fault.line or 0, "")} for fault in error.faults]
                    self._version = Version(found, data, None, faults)
            return self._version

    def change(self, seen: str, edit: "Callable[[cs.Config], cs.Config]") -> None:
        with self.lock:
            edited = edit(self._unless_changed(seen))
            self._unless_changed(seen)  # while that took its time
            edited.save(self.path)

    def _unless_changed(self, seen: str) -> "cs.Config":
        version = self.current()
        if version.id != seen or version.config is None:
            raise ChangedElsewhere
        return version.config
