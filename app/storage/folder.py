"""A results folder that survives a stop at any moment: one writer, whole files, and a manifest written last.

docs/format.md describes what is in it.
"""

import contextlib
import gzip
import hashlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import filelock

from cardslap_sim import __version__
from cardslap_sim.config.plan import digest
from cardslap_sim.errors import InputError

FORMAT = 1

_MANIFEST, _LOCK = "state/manifest.json", "state/lock"
_OUTPUTS = {
    "run": ("config.yaml", "summary.json", "summary.csv", "report.html"),
    "balance": ("config.yaml", "best.yaml", "balance.json", "report.html"),
}
_DATA = re.compile(r"games/part-\d+\.parquet|state/[a-z]+-\w+\.json\.gz")
_CHART = re.compile(r"charts/\w+\.(png|svg)")
_UNFINISHED = ".unfinished"
_SYSTEM_FILES = {".DS_Store", "Thumbs.db", "desktop.ini"}


class Damaged(InputError):
    """A file of the folder is missing, or is not what was written."""


class Folder:
    def __init__(self, path: Path, manifest: dict[str, Any]) -> None:
        self.path, self._manifest = path, manifest

    @property
    def command(self) -> str:
        return self._manifest["command"]

    @property
    def files(self) -> dict[str, dict[str, Any]]:
        """The data that counts, oldest first, each with its checksum and what it holds."""
        return self._manifest["files"]

    @classmethod
    def open(cls, path: Path) -> Self:
        if not (path / _MANIFEST).exists():
            _refuse_newer(path, None)
            problem = f"is not a results folder: it has no {_MANIFEST}" if path.exists() else "does not exist"
            raise InputError(f"{path} {problem}")
        try:
            manifest = json.loads((path / _MANIFEST).read_bytes())
            _refuse_newer(path, manifest)
            is_whole = manifest.pop("checksum") == digest(manifest)
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, AttributeError):
            is_whole = False
        if not is_whole:
            raise Damaged(f"{path / _MANIFEST} is damaged. Run the config again with --overwrite")
        return cls(path, manifest)

    @classmethod
    @contextlib.contextmanager
    def claim(cls, path: Path, command: str, identity: str, overwrite: bool) -> Iterator[Self]:
        """Opens a folder for writing: a new one, or one that holds this very job."""
        _refuse_foreign(path, command, overwrite)
        (path / "state").mkdir(parents=True, exist_ok=True)
        with locked(path):
            old = None
            if (path / _MANIFEST).exists():
                with contextlib.suppress(*[Damaged] * overwrite):
                    old = cls.open(path)
            if old and not overwrite:
                if old._manifest["id"] != identity:
                    raise InputError(
                        f"{path} holds the results of another config. Choose another --out, or add --overwrite"
                    )
                folder = old
            else:
                heading = {"command": command, "charts": []}
                (old or cls(path, heading)).discard_outputs()
                folder = cls(path, {"format": FORMAT, "version": __version__, "id": identity, "files": {}} | heading)
                folder.commit()
            folder._sweep()
            yield folder

    def add(self, name: str, data: bytes, **holds: Any) -> None:
        """Writes data, which counts from the next `commit`."""
        self.write(name, data)
        self.files[name] = {"sha256": hashlib.sha256(data).hexdigest(), **holds}

    def add_json(self, name: str, value: Any, **holds: Any) -> None:
        text = json.dumps(value, separators=(",", ":"))
        self.add(name, gzip.compress(text.encode(), compresslevel=1, mtime=0), **holds)

    def next_name(self, prefix: str, suffix: str) -> str:
        last = max(self.names(prefix), default=f"{prefix}0{suffix}")
        return f"{prefix}{int(last.removeprefix(prefix).removesuffix(suffix)) + 1:09}{suffix}"

    def names(self, prefix: str) -> list[str]:
        return sorted(name for name in self.files if name.startswith(prefix) and _DATA.fullmatch(name))

    def commit(self, dropping: list[str] | None = None) -> None:
        for name in dropping or ():
            del self.files[name]
        self.write(_MANIFEST, json.dumps(self._manifest | {"checksum": digest(self._manifest)}).encode())
        for name in dropping or ():
            (self.path / name).unlink(missing_ok=True)

    def read(self, name: str) -> bytes:
        with contextlib.suppress(FileNotFoundError):
            data = (self.path / name).read_bytes()
            if name in self.files and hashlib.sha256(data).hexdigest() == self.files[name]["sha256"]:
                return data
        raise Damaged(f"{self.path / name} is missing or damaged. The command that made it, run again, mends it")

    def read_json(self, name: str) -> Any:
        return json.loads(gzip.decompress(self.read(name)))

    def discard_outputs(self) -> None:
        """Deletes the files that are made from the data, before they go out of date."""
        for name in [*_OUTPUTS[self.command], *filter(_CHART.fullmatch, self._manifest["charts"])]:
            if name != "config.yaml":  # it may be the very file being run, and is replaced in one step
                (self.path / name).unlink(missing_ok=True)

    def write_charts(self, charts: dict[str, bytes]) -> None:
        """Lists them first, so that --overwrite can always tell ours from a user's own."""
        files = {f"charts/{name}": data for name, data in charts.items()}
        self._manifest["charts"] = sorted({*self._manifest["charts"], *files})
        self.commit()
        for name, data in files.items():
            self.write(name, data)

    def write(self, name: str, data: bytes) -> None:
        """The file is whole or absent, whenever the power goes."""
        target = self.path / name
        draft = target.with_name(f".{target.name}{_UNFINISHED}")  # pyarrow skips names that start with a dot
        try:
            target.parent.mkdir(exist_ok=True)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except OSError as error:
            with contextlib.suppress(OSError):
                draft.unlink()
            remedy = "Nothing saved is lost, and the same command goes on from there"
            raise OSError(error.errno, f"cannot write {target}: {error.strerror or error}. {remedy}") from error
        _sync_folder(target.parent)

    def _sweep(self) -> None:
        """Deletes what a stopped run wrote and did not get to list."""
        for inner in ("", "games/", "state/", "charts/"):
            for file in (self.path / inner).glob("*"):
                name = inner + file.name
                is_draft = file.name.startswith(".") and name.endswith(_UNFINISHED)
                if is_draft or (_DATA.fullmatch(name) and name not in self.files):
                    file.unlink()


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """The system's own lock, which goes when its process does."""
    lock = filelock.FileLock(path / _LOCK)
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise InputError(f"{path} is being written by another run. Wait for it, or choose another --out") from None
    try:
        yield
    finally:
        lock.release()


def _refuse_foreign(path: Path, command: str, overwrite: bool) -> None:
    if any(place.is_file() for place in (path, *path.parents)):
        raise InputError(f"{path} cannot be a results folder, because a file is in the way")
    if not path.exists():
        return
    if (path / _MANIFEST).exists():
        return
    _refuse_newer(path, None)
    entries = {entry.name for entry in path.iterdir()} - _SYSTEM_FILES
    state = [f"state/{entry.name}" for entry in (path / "state").glob("*")]
    was_ours = (path / "state").is_dir() and all(
        name == _LOCK or name.endswith(_UNFINISHED) or _DATA.fullmatch(name) for name in state
    )
    if was_ours and any(map(_DATA.fullmatch, state)):
        if not overwrite:
            raise Damaged(f"{path / _MANIFEST} is missing. Run the config again with --overwrite")
        return
    entries -= {"state"} if was_ours else set()
    if entries and not overwrite:
        raise InputError(f"{path} holds files that are not results, such as {min(entries)}. Choose another --out")
    if in_the_way := entries & {*_OUTPUTS[command], "games", "charts", "state"}:
        raise InputError(f"{path / min(in_the_way)} was not written by a run, so --overwrite will not replace it")


def _refuse_newer(path: Path, manifest: Any) -> None:
    headings = [manifest]
    with contextlib.suppress(OSError), (path / "summary.json").open("rb") as summary:
        if match := re.search(rb'"format":\s*(\d{1,9})', summary.read(200)):
            headings.append({"format": int(match[1])})
    for heading in headings:
        if isinstance(heading, dict) and isinstance(heading.get("format"), int) and heading["format"] > FORMAT:
            raise InputError(
                f"{path} is in results format {heading['format']}, and this cardslap-sim reads up to {FORMAT}. "
                "Please upgrade cardslap-sim"
            )


def _sync_folder(path: Path) -> None:
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and needs no such step
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
