"""A results folder that survives a stop at any moment: one writer, whole files, and a manifest written last.

docs/format.md describes what is in it.
"""

import contextlib
import gzip
import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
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
_USUAL_OUTPUTS = {
    "run": (CONFIG, "summary.json", "summary.csv", "report.html"),
    "balance": (CONFIG, "best.yaml", "balance.json", "report.html"),
}
# A manifest may come from anywhere, so a name in it counts only if it has one of these forms.
_DATA = re.compile(r"games/part-\d+\.parquet|state/(plan|learned|tallies|trials)-\d+\.json\.gz")
_OUTPUT = re.compile(r"(charts/)?\w+\.\w+")
_SYSTEM_FILES = {".DS_Store", "Thumbs.db", "desktop.ini"}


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
    def claim(cls, path: Path, command: str, identity: str, overwrite: bool) -> Iterator[Self]:
        """Opens a folder for writing: a new one, or one that holds this very job."""
        heading = {"format": FORMAT, "version": __version__, "command": command, "id": identity}
        cls._existing(path, heading, overwrite)  # before a lock file goes into what may be somebody else's folder
        (path / "state").mkdir(parents=True, exist_ok=True)
        with locked(path / _LOCK):
            folder = cls._existing(path, heading, overwrite)
            if folder and not overwrite and folder._manifest["id"] != identity:
                raise InputError(f"{path} holds results of another config. Choose another --out, or add --overwrite")
            if folder is None or overwrite:
                if folder:
                    folder.discard_outputs()
                folder = cls(path, heading | {"files": {}, "outputs": [CONFIG]})
                folder.commit()
            folder._sweep()
            yield folder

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
        write_whole(self.path / name, data)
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
        write_whole(self.path / _MANIFEST, json.dumps(self._manifest | {"checksum": digest(self._manifest)}).encode())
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
            write_whole(self.path / name, data)

    def discard_outputs(self) -> None:
        """Before they go out of date. The config stays: it may be the very file that is being run."""
        for name in self._manifest["outputs"]:
            if name != CONFIG and _OUTPUT.fullmatch(name):
                (self.path / name).unlink(missing_ok=True)

    def _sweep(self) -> None:
        """Deletes what a stopped run wrote and did not get to list."""
        for inner in ("", "games/", "state/", "charts/"):
            for file in (self.path / inner).glob("*"):
                name = inner + file.name
                if is_draft(file) or (_DATA.fullmatch(name) and name not in self.files):
                    file.unlink()


class _NotResults(InputError):
    pass


def _is_our_chart(file: Path) -> bool:
    """Charts say who made them, so they can be replaced even after the manifest that listed them was lost."""
    return file.suffix in (".png", ".svg") and CREATOR.encode() in file.read_bytes()[:2000]


def _refuse_other_files(path: Path, command: str, overwrite: bool) -> None:
    if any(place.is_file() for place in (path, *path.parents)):
        raise InputError(f"{path} cannot be a results folder, because a file is in the way")
    entries = {entry.name for entry in path.glob("*")} - _SYSTEM_FILES
    state = path / "state"
    if state.is_dir() and all(file == path / _LOCK or is_draft(file) for file in state.iterdir()):
        entries.remove("state")  # a run that was stopped as it began
    if entries and not overwrite:
        raise InputError(f"{path} holds files that are not results, such as {min(entries)}. Choose another --out")
    if in_the_way := entries & {*_USUAL_OUTPUTS[command], "games", "charts", "state"}:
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
