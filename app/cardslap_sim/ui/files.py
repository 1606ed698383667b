"""The config, the file of sittings and the marks, which are all the state that there is.

Whoever else edits them is seen, and never overwritten.
"""

import contextlib
import csv
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

import cardslap_sim as cs
from cardslap_sim.ui import disk, sittings
from cardslap_sim.ui.family import Family
from cardslap_sim.ui.inquiries import caught_warnings
from cardslap_sim.ui.marks import Marks, read_marks
from cardslap_sim.ui.undo import Digests, Role, UndoLog, folder_for

_FIRST_CONFIG = """\
# Our table. `cardslap-sim ui` keeps this file, and you may edit it too.
game: ratscrew
players:
  - {name: Grown-up, age: 40}
  - {name: Child, age: 8}
balance: {minutes: 30}
"""
_UNREADABLE = b"?"  # stands for the contents of a file that cannot be opened. It is valid in none of them


class ChangedElsewhere(Exception):
    """The files are no longer the version that a change was meant for."""


class Action(NamedTuple):
    label: str  # what follows "Undo: "
    family: Family  # as the change leaves it


class LoadedConfig(NamedTuple):
    data: bytes | None
    config: "cs.Config | None"  # None if it has faults
    faults: list[dict[str, str]]
    warnings: list[str]


class Version(NamedTuple):
    """The files, as they were at one moment."""

    loaded: LoadedConfig
    sittings_data: bytes | None
    marks_data: bytes | None
    digests: Digests
    family: Family | None  # None if the config has faults

    @property
    def id(self) -> str:
        return "-".join(self.digests.values())


class Files:
    def __init__(self, config: Path) -> None:
        self.config_path = config
        self.sittings_path = config.with_name(f"{config.stem}-reflexes.csv")
        self._marks_path = folder_for(config) / "night.json"
        self.history = UndoLog({"config": config, "sittings": self.sittings_path, "marks": self._marks_path})
        self.lock = threading.RLock()
        self._loaded: LoadedConfig | None = None
        self._version: Version | None = None
        if not config.exists():
            with contextlib.suppress(FileExistsError), config.open("x", encoding="utf-8") as file:
                file.write(_FIRST_CONFIG)

    def current(self) -> Version:
        """Cheap unless a file has changed."""
        with self.lock:
            data = _read_if_possible(self.config_path)
            sittings_data = _read_if_possible(self.sittings_path)
            marks_data = _read_if_possible(self._marks_path)
            if self._loaded is None or self._loaded.data != data:
                self._loaded = _load(self.config_path, data)
            digests: Digests = {
                "config": disk.digest(data),
                "sittings": disk.digest(sittings_data),
                "marks": disk.digest(marks_data),
            }
            known = self._version
            if known is None or known.loaded is not self._loaded or known.digests != digests:
                family = self._family(self._loaded, sittings_data, read_marks(marks_data))
                known = Version(self._loaded, sittings_data, marks_data, digests, family)
                self._version = known
            return known

    def change(self, seen: str | None, make: Callable[[Family], Action], typing: str = "") -> None:
        """Saves a change to the version with the id `seen`, or with None to any version."""
        with self._locked(seen) as version:
            if version.family is None:
                raise ChangedElsewhere
            label, family = make(version.family)
            if self.current().id != version.id:  # an editor takes no lock, and `make` may have taken a while
                raise ChangedElsewhere
            before: dict[Role, bytes | None] = {}
            if family.config is not version.family.config:
                before["config"] = version.loaded.data
            if family.sittings != version.family.sittings:
                before["sittings"] = version.sittings_data
            if family.marks != version.family.marks:
                before["marks"] = version.marks_data
            with self.history.recording(label, typing, before):
                if "marks" in before:
                    disk.write(self._marks_path, family.marks.model_dump_json().encode())
                if "sittings" in before:
                    disk.write(self.sittings_path, sittings.as_csv(family.sittings))
                if "config" in before:
                    self._save(family.config, version.loaded.warnings)

    def reverse(self, seen: str, direction: Literal["undo", "redo"]) -> None:
        with self._locked(seen):
            self.history.reverse(direction)

    def forget_typing(self, typing: str) -> bool:
        """Undoes what was saved at the pauses in some typing. Returns whether anything was."""
        with self._locked(None) as version:
            return self.history.forget(typing, version.digests)

    def history_state(self, version: Version) -> dict[str, Any]:
        """What would be undone and redone next."""
        steps = self.history.steps()
        state: dict[str, Any] = {"undo": None, "redo": None}
        if steps.undo:
            last = steps.undo[-1]
            state["undo"] = {"label": last.label, "isPossible": last.can_be_reversed(version.digests)}
        if steps.redo and steps.redo[-1].can_be_reversed(version.digests):
            state["redo"] = {"label": steps.redo[-1].label}
        return state

    @contextlib.contextmanager
    def _locked(self, seen: str | None) -> Iterator[Version]:
        with self.lock, self.history.locked():
            version = self.current()
            if seen is not None and seen != version.id:
                raise ChangedElsewhere
            yield version

    def _save(self, config: "cs.Config", warnings: list[str]) -> None:
        """Remembers the config, since a long record takes a second to load again. Its encoding stays as it was."""
        config.save(self.config_path)
        data = disk.read(self.config_path) or b""
        self._loaded = LoadedConfig(data, config, [], [] if data.isascii() else warnings)

    def _family(self, loaded: LoadedConfig, sittings_data: bytes | None, marks: Marks) -> Family | None:
        if loaded.config is None:
            return None
        try:
            return Family(loaded.config, sittings.from_csv(sittings_data), marks=marks)
        except (ValueError, csv.Error):
            fault = f"The file {self.sittings_path.name} cannot be read as the page saved it, so it is left alone."
            return Family(loaded.config, sittings_fault=f"{fault} Move it to go on.", marks=marks)


def _read_if_possible(path: Path) -> bytes | None:
    try:
        return disk.read(path)
    except OSError:
        return _UNREADABLE


def _load(path: Path, data: bytes | None) -> LoadedConfig:
    warnings: list[str] = []
    try:
        with caught_warnings(warnings):
            return LoadedConfig(data, cs.load_config(path), [], warnings)
    except cs.ConfigError as error:
        lines = dict(enumerate((data or b"").decode(errors="replace").splitlines(), start=1))
        faults = [{"text": str(fault), "line": lines.get(fault.line or 0, "")} for fault in error.faults]
        return LoadedConfig(data, None, faults, warnings)
