"""What a search has played so far. Its steps depend on nothing else, so after a stop it retraces them from here."""

import contextlib
import time
from typing import Any

from cardslap_sim.config.plan import digest
from cardslap_sim.engine.progress import LOG
from cardslap_sim.storage.folder import Damaged, Folder
from cardslap_sim.storage.store import SAVE_SECONDS
from cardslap_sim.version import __version__

_FILES = "state/trials-"
_KEY_CHARACTERS = 24


class Journal:
    """Keys and entries are anything that JSON can hold. With no folder it keeps nothing."""

    def __init__(self, folder: Folder | None) -> None:
        self._folder = folder
        self._saved = _read(folder) if folder else {}
        self._unsaved: dict[str, Any] = {}
        self._save_at = time.monotonic() + SAVE_SECONDS

    @staticmethod
    def files_in(folder: Folder) -> list[str]:
        return folder.names(_FILES)

    def entry(self, key: Any) -> Any:
        """From before the stop, or None."""
        return self._saved.get(_hashed(key)) if self._saved else None

    def note(self, key: Any, entry: Any) -> None:
        if self._folder:
            self._unsaved[_hashed(key)] = entry
        if time.monotonic() >= self._save_at:
            self.save()

    def save(self) -> None:
        if self._folder and self._unsaved:
            self._folder.add_json(self._folder.next_name(_FILES, ".json.gz"), self._unsaved, version=__version__)
            self._folder.commit()
        self._unsaved = {}
        self._save_at = time.monotonic() + SAVE_SECONDS


def _hashed(key: Any) -> str:
    return digest(key)[:_KEY_CHARACTERS]


def _read(folder: Folder) -> dict[str, Any]:
    """Another version's trials may mean something else, so a search that it left unfinished starts again."""
    own = [name for name in folder.names(_FILES) if folder.files[name].get("version") == __version__]
    if folder.names(_FILES) and not own:
        LOG.info("This search was begun by another version and not finished, so it starts again.")
    entries: dict[str, Any] = {}
    for name in own:
        with contextlib.suppress(Damaged):  # its trials are simply played again
            entries |= folder.read_json(name)
    return entries
