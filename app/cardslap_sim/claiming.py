"""Finds the results folder of a job, and decides whether the job may go on in it."""

import contextlib
import glob
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from cardslap_sim.config import loading
from cardslap_sim.config.document import Document
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import without
from cardslap_sim.config.plan import digest
from cardslap_sim.config.upgrading import of_a_folder
from cardslap_sim.engine.progress import Progress
from cardslap_sim.errors import ConfigError, InputError
from cardslap_sim.storage.folder import CONFIG, Folder

_ID_CHARACTERS = 8  # in the name of a default folder


class Options(NamedTuple):
    """How a job is carried out. None of this changes a number."""

    progress: Progress
    out: Path | bool  # True for the default folder, and False for none
    overwrite: bool
    threads: int | None
    cluster: Any
    report: bool


class Claim(NamedTuple):
    """What a job tells of itself, to be given a folder."""

    command: str
    stem: str  # of its default folder's name
    settings: Callable[[], Any]  # everything that decides its results
    is_in: Callable[[Folder], bool]  # whether a folder holds this very job, whichever version began it
    goes_on_in: Callable[[Folder], bool]  # or else one that this job only takes further

    def folder(self, options: Options) -> contextlib.AbstractContextManager[Folder | None]:
        """Locks and opens the folder to write, if there is one."""
        if not options.out:
            return contextlib.nullcontext()
        identity = digest([self.command, self.settings()])
        path = options.out if isinstance(options.out, Path) else self._default_path(identity)
        return Folder.claim(path, self.command, identity, options.overwrite, self._may_take_over)

    def _default_path(self, identity: str) -> Path:
        """Another version gives the same job another name, since a plan lists all the settings that there are."""
        path = Path("results", f"{self.stem}-{identity[:_ID_CHARACTERS]}").absolute()
        if path.exists():
            return path
        for other in sorted(path.parent.glob(f"{glob.escape(self.stem)}-{'?' * _ID_CHARACTERS}")):
            with contextlib.suppress(InputError, OSError):
                folder = Folder.open(other)
                if folder.command == self.command and not folder.is_of_this_version and self.is_in(folder):
                    return other
        return path

    def _may_take_over(self, folder: Folder) -> bool:
        if folder.command == self.command and self.goes_on_in(folder):
            return True
        if _has_older_defaults(folder):
            raise InputError(
                f"{folder.path} was begun with older defaults than this config has today. To go on with those, give "
                f"the folder itself: cardslap-sim {folder.command} {folder.path}. For today's, choose another --out"
            )
        return False


def own_document(folder: Path) -> Document:
    """A results folder's config, with the defaults that it was run with."""
    return of_a_folder(loading.read(folder / CONFIG))


def own_config(folder: Path) -> Loaded:
    return loading.load(own_document(folder))


def _has_older_defaults(folder: Folder) -> bool:
    try:
        then = own_config(folder.path)
        today = loading.load(Document(without(then.tree, "defaults")))
    except ConfigError:
        return False
    return digest(then.plan.to_json()) != digest(today.plan.to_json())
