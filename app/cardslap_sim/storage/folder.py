"""A results folder that survives a stop at any moment: one writer, whole files, and a manifest written last.

docs/format.md describes what is in it.
"""

import contextlib
import gzip
import hashlib
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from cardslap_analysis.text import CREATOR
from cardslap_sim.config.plan import digest
from cardslap_sim.errors import InputError
from cardslap_sim.storage.files import is_draft, locked, write_whole
from cardslap_sim.version import __version__

FORMAT = 1
CONFIG = "config.yaml"

_MANIFEST, _LOCK = "state/manifest.json", "state/lock"
_INNER_FOLDERS = ("games", "state", "charts")
_USUAL_OUTPUTS = {
    "run": (CONFIG, "summary.json", "summary.csv", "report.html"),
    "balance": (CONFIG, "best.yaml", "balance.json", "report.html"),
}
# A manifest may come from anywhere, so a name in it counts only if it has one of these forms.
_DATA = re.compile(r"games/part-\d+\.parquet|state/(plan|learned|tallies|trials)-\d+\.json\.gz")
_OUTPUT = re.compile(r"(charts/)?\w+\.\w+")
# What file managers, shares and the top of a disk put in a folder unasked.
_SYSTEM_FILE = re.compile(
    r"\._.*|\.(DS_Store|AppleDouble|localized|fseventsd|Spotlight-V100|TemporaryItems|Trashes)|__MACOSX|Icon\r"
    r"|Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|System Volume Information"
    r"|\.directory|\.Trash-\d+|lost\+found|@eaDir|\.(nfs|fuse_hidden)[0-9a-f]+|\.smbdelete.+",
    re.IGNORECASE,
)


class Damaged(InputError):
    """A file of the folder is missing, or is not what was written."""


class Folder:
    """It holds data, which counts once it is committed, and outputs, which are made from the data."""

    def __init__(self, path: Path, manifest: dict[str, Any]) -> None:
        self.path, self._manifest = path, manifest

    @property
    def command(self) -> str:
        return self._manifest["command"]

    @property
    def files(self) -> dict[str, dict[str, Any]]:
        """The data, each file with its checksum and what it holds."""
        return self._manifest["files"]

    @classmethod
    def open(cls, path: Path) -> Self:
        manifest = None
        with contextlib.suppress(FileNotFoundError, NotADirectoryError, ValueError):
            manifest = json.loads((path / _MANIFEST).read_bytes())
        _refuse_newer(path, manifest)
        if isinstance(manifest, dict) and manifest.pop("checksum", None) == digest(manifest):
            return cls(path, manifest)
        if any(_DATA.fullmatch(f"state/{file.name}") for file in (path / "state").glob("*")):
            raise Damaged(f"{path / _MANIFEST} is missing or damaged. Run the config again with --overwrite")
        raise _NotResults(f"{path} {'is not a results folder' if path.exists() else 'does not exist'}")

    @classmethod
    @contextlib.contextmanager
    def claim(
        cls, path: Path, command: str, identity: str, overwrite: bool, goes_on: Callable[["Folder"], bool]
    ) -> Iterator[Self]:
        """Opens a folder for writing: a new one, one that holds this very job, or one from which it `goes_on`."""
        heading = {"format": FORMAT, "version": __version__, "command": command, "id": identity}
        cls._existing(path, heading, overwrite)  # before a lock file goes into what may be somebody else's folder
        (path / "state").mkdir(parents=True, exist_ok=True)
        with locked(path / _LOCK):
            folder = cls._existing(path, heading, overwrite)
            if folder and not overwrite and folder._manifest["id"] != identity:
                if folder.command != command or not goes_on(folder):
                    raise InputError(
                        f"{path} holds results of another config, or more games than this one asks for. "
                        "Choose another --out, or add --overwrite"
                    )
                folder._manifest["id"] = identity  # from the next commit, which must bring the new plan
            if folder is None or overwrite:
                if folder:
                    folder.discard_outputs()
                folder = cls(path, heading | {"files": {}, "outputs": [CONFIG]})
                folder.commit()
            folder._sweep()
            yield folder
            folder._sweep()

    @classmethod
    def _existing(cls, path: Path, heading: dict[str, Any], overwrite: bool) -> Self | None:
        try:
            return cls.open(path)
        except _NotResults:
            _refuse_other_files(path, heading["command"], overwrite)
            return None
        except Damaged:
            if not overwrite:
                raise
            return cls(path, heading | {"outputs": _USUAL_OUTPUTS[heading["command"]]})

    @classmethod
    @contextlib.contextmanager
    def lock(cls, path: Path) -> Iterator[None]:
        """For making the outputs of an existing folder again."""
        cls.open(path)
        with locked(path / _LOCK):
            yield

    def add(self, name: str, data: bytes, **holds: Any) -> None:
        """Writes data, which counts from the next `commit`."""
        self._write(name, data)
        self.files[name] = {"sha256": hashlib.sha256(data).hexdigest(), **holds}

    def add_json(self, name: str, value: Any, **holds: Any) -> None:
        text = json.dumps(value, separators=(",", ":"))
        self.add(name, gzip.compress(text.encode(), compresslevel=1, mtime=0), **holds)

    def names(self, prefix: str) -> list[str]:
        """Oldest first."""
        return sorted(name for name in self.files if name.startswith(prefix) and _DATA.fullmatch(name))

    def next_name(self, prefix: str, suffix: str) -> str:
        last = max(self.names(prefix), default=f"{prefix}0{suffix}")
        return f"{prefix}{int(last.removeprefix(prefix).removesuffix(suffix)) + 1:09}{suffix}"

    def commit(self, dropping: Sequence[str] = ()) -> None:
        for name in dropping:
            del self.files[name]
        self._write(_MANIFEST, json.dumps(self._manifest | {"checksum": digest(self._manifest)}).encode())
        for name in dropping:
            with contextlib.suppress(OSError):  # Windows refuses while it is being read; `_sweep` gets it later
                (self.path / name).unlink()

    def read(self, name: str) -> bytes:
        with contextlib.suppress(FileNotFoundError):
            data = (self.path / name).read_bytes()
            if name in self.files and hashlib.sha256(data).hexdigest() == self.files[name]["sha256"]:
                return data
        raise Damaged(f"{self.path / name} is missing or damaged. The command that made it, run again, mends it")

    def read_json(self, name: str) -> Any:
        return json.loads(gzip.decompress(self.read(name)))

    def write_outputs(self, outputs: Mapping[str, bytes]) -> None:
        """Lists them first, so that ours can always be told from a user's own files."""
        if new := sorted(set(outputs) - set(self._manifest["outputs"])):
            for name in new:
                if (self.path / name).exists() and not _is_our_chart(self.path / name):
                    raise InputError(f"{self.path / name} was not written by a run. Move it, and run the command again")
            self._manifest["outputs"] += new
            self.commit()
        for name, data in outputs.items():
            self._write(name, data)

    def discard_outputs(self) -> None:
        """Before they go out of date. The config stays: it may be the very file that is being run."""
        for name in self._manifest["outputs"]:
            if name != CONFIG and _OUTPUT.fullmatch(name):
                (self.path / name).unlink(missing_ok=True)

    def _write(self, name: str, data: bytes) -> None:
        write_whole(self.path / name, data, drafts=self.path / "state")

    def _sweep(self) -> None:
        """Deletes what a stopped run did not get to list, and macOS's `._` twins of data, which globs take for data."""
        for inner in ("", *_INNER_FOLDERS):  # version 0.1 left a draft beside its file
            for file in (self.path / inner).glob("*"):
                is_data = _DATA.fullmatch(f"{inner}/{file.name.removeprefix('._')}")
                if is_draft(file) or (is_data and f"{inner}/{file.name}" not in self.files):
                    # macOS deletes a twin with its file, and Windows keeps a file that is being read.
                    with contextlib.suppress(FileNotFoundError, PermissionError):
                        file.unlink()


class _NotResults(InputError):
    pass


def _is_our_chart(file: Path) -> bool:
    """Charts say who made them, so they can be replaced even after the manifest that listed them was lost."""
    return file.suffix in (".png", ".svg") and CREATOR.encode() in file.read_bytes()[:2000]


def _refuse_other_files(path: Path, command: str, overwrite: bool) -> None:
    if any(place.is_file() for place in (path, *path.parents)):
        raise InputError(f"{path} cannot be a results folder, because a file is in the way")

    def is_somebodys(entry: Path) -> bool:
        if entry.is_dir() and entry.parent == path and entry.name in _INNER_FOLDERS:
            return any(map(is_somebodys, entry.iterdir()))
        # A run that was stopped as it began leaves a lock and a draft.
        return not (_SYSTEM_FILE.fullmatch(entry.name) or entry == path / _LOCK or is_draft(entry))

    entries = {entry.name for entry in path.glob("*") if is_somebodys(entry)}
    if entries and not overwrite:
        raise InputError(f"{path} holds files that are not results, such as {min(entries)}. Choose another --out")
    if in_the_way := entries & {*_USUAL_OUTPUTS[command], *_INNER_FOLDERS}:
        raise InputError(f"{path / min(in_the_way)} was not written by a run, so --overwrite will not replace it")


def _refuse_newer(path: Path, manifest: Any) -> None:
    formats = [manifest.get("format")] if isinstance(manifest, dict) else []
    with contextlib.suppress(OSError), (path / "summary.json").open("rb") as summary:
        formats += map(int, re.findall(rb'"format":\s*(\d{1,9})', summary.read(200)))
    for found in formats:
        if isinstance(found, int) and found > FORMAT:
            raise InputError(
                f"{path} is in results format {found}, and this cardslap-sim reads up to {FORMAT}. "
                "Please upgrade cardslap-sim"
            )
