"""A results folder that survives a stop at any moment: one writer, whole files, and a manifest written last.

docs/format.md describes what is in it.
"""

import contextlib
import functools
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
from cardslap_sim.storage.files import is_draft, locked, sync_folder, write_whole
from cardslap_sim.storage.upgrading import FORMAT, upgraded_file, upgraded_manifest
from cardslap_sim.version import __version__

CONFIG = "config.yaml"

PLANS = "state/plan-"
FIRST_PLAN = f"{PLANS}1.json.gz"
_MANIFEST = "state/manifest.json"
_LOCK = "state/lock"
_HEAD_BYTES = 2000  # within which a chart names its maker
_SUMMARY_HEAD_BYTES = 200  # within which summary.json gives its format
# By folder of rows, how their names begin while they wait in state/.
_WAITING = {"games": "state/part-", "positions": "state/positions-"}
_INNER_FOLDERS = (*_WAITING, "state", "charts")
_TABLES = ("summary", "effects", "checks", "chances")
_USUAL_OUTPUTS = {
    "run": (CONFIG, "summary.json", "draws.parquet", "report.html", *(f"{table}.csv" for table in _TABLES)),
    "balance": (CONFIG, "best.yaml", "balance.json", "report.html"),
    "tactics": (CONFIG, "tactics.csv", "tried.csv", "settled.csv", "report.html"),
}
# A manifest may come from anywhere, so a name in it counts only if it has one of these forms.
_DATA = re.compile(r"(games|positions)/part-\d+\.parquet|state/(plan|learned|tallies|trials|answer)-\d+\.json\.gz")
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
    """It holds two kinds of file.

    Data is what was played. It counts only once `commit` has listed it in the manifest. Outputs, such as the report,
    can always be made again from the data.
    """

    def __init__(self, path: Path, manifest: dict[str, Any]) -> None:
        self.path = path
        self._manifest = manifest

    @property
    def command(self) -> str:
        return self._manifest["command"]

    @property
    def is_of_this_version(self) -> bool:
        """Whether this version of cardslap-sim began it."""
        return self._manifest["version"] == __version__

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
        if isinstance(manifest, dict):
            checksum = manifest.pop("checksum", None)
            if checksum == digest(manifest):
                return cls(path, upgraded_manifest(manifest))
        if any(_DATA.fullmatch(f"state/{file.name}") for file in (path / "state").glob("*")):
            raise Damaged(f"{path / _MANIFEST} is missing or damaged. Run the config again with --overwrite")
        if path.exists():
            raise _NotResults(f"{path} is not a results folder")
        raise _NotResults(f"{path} does not exist")

    @classmethod
    @contextlib.contextmanager
    def claim(
        cls, path: Path, command: str, identity: str, overwrite: bool, goes_on: Callable[["Folder"], bool]
    ) -> Iterator[Self]:
        """Locks and opens a folder for writing.

        It may be new, or hold the job with this `identity`, or hold a job that `goes_on` accepts or itself refuses.
        """
        heading = {"format": FORMAT, "version": __version__, "command": command, "id": identity}
        cls._existing(path, heading, overwrite)  # refuses a user's own folder before a lock file goes into it
        (path / "state").mkdir(parents=True, exist_ok=True)
        with locked(path / _LOCK):
            folder = cls._existing(path, heading, overwrite)
            if folder is None or overwrite:
                if folder:
                    folder.discard_outputs()
                folder = cls(path, heading | {"files": {}, "outputs": [CONFIG]})
                folder.commit()
            elif folder._manifest["id"] != identity:
                if not goes_on(folder):
                    raise InputError(
                        f"{path} holds results of another config, or more games than this one asks for. "
                        "Choose another --out, or add --overwrite"
                    )
                folder._manifest["id"] = identity  # saved by the next commit, which must also save the new plan
            if not folder.has_listed_rows():
                folder.discard_outputs()  # any that were made since the stop say that the run is not complete
            folder._sweep()
            yield folder
            folder._sweep()

    @classmethod
    def _existing(cls, path: Path, heading: dict[str, Any], overwrite: bool) -> Self | None:
        """The results at this path, if any. Refuses a folder that a run must not write to."""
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

    def add(self, name: str, data: bytes, *, waits: bool = False, **holds: Any) -> None:
        """Writes data, which counts from the next `commit`. `holds` describes it in the manifest.

        Rows that replace others must wait in state/ until those are gone, or their folder would have both.
        """
        self._write(_waiting(name) if waits else name, data)
        self.files[name] = {"format": FORMAT, "sha256": hashlib.sha256(data).hexdigest(), **holds}

    def add_json(self, name: str, value: Any, **holds: Any) -> None:
        text = json.dumps(value, separators=(",", ":"))
        self.add(name, gzip.compress(text.encode(), compresslevel=1, mtime=0), **holds)

    def names(self, prefix: str) -> list[str]:
        """Oldest first."""
        return sorted(name for name in self.files if name.startswith(prefix) and _DATA.fullmatch(name))

    def next_name(self, prefix: str, suffix: str) -> str:
        last = max(self.names(prefix), default=f"{prefix}0{suffix}")
        number = int(last.removeprefix(prefix).removesuffix(suffix)) + 1
        return f"{prefix}{number:09}{suffix}"

    def has_listed_rows(self) -> bool:
        """Whether the folders of rows have just the files that count. Other programs read them without the manifest."""
        return not (self._unlisted_parts() or self._waiting_parts())

    def _unlisted_parts(self) -> list[str]:
        names = (f"{kind}/{file.name}" for kind in _WAITING for file in (self.path / kind).glob("*"))
        return [name for name in names if _DATA.fullmatch(name) and name not in self.files]

    def _waiting_parts(self) -> list[str]:
        return [name for kind in _WAITING for name in self.names(f"{kind}/") if (self.path / _waiting(name)).exists()]

    def move_waiting_rows(self) -> None:
        """Into their folders, unless those still have a file that they replace."""
        for kind in _WAITING:
            sync_folder(self.path / kind)  # so that no power cut brings such a file back
        for name in [] if self._unlisted_parts() else self._waiting_parts():
            waiting = self.path / _waiting(name)
            self._write(name, waiting.read_bytes())  # a rename would fail where games/ is a link to another disk
            waiting.unlink()

    def commit(self, dropping: Sequence[str] = ()) -> None:
        """In one step, makes the added files count and those in `dropping` not. Then deletes the latter."""
        for name in dropping:
            del self.files[name]
        self._write(_MANIFEST, json.dumps(self._manifest | {"checksum": digest(self._manifest)}).encode())
        for name in dropping:
            with contextlib.suppress(OSError):  # Windows refuses while it is being read; `_sweep` gets it later
                (self.path / name).unlink()

    def read(self, name: str) -> bytes:
        for place in (name, _waiting(name)):
            with contextlib.suppress(FileNotFoundError):
                data = (self.path / place).read_bytes()
                if name in self.files and hashlib.sha256(data).hexdigest() == self.files[name]["sha256"]:
                    return data
        raise Damaged(f"{self.path / name} is missing or damaged. The command that made it, run again, mends it")

    def read_json(self, name: str) -> Any:
        """In today's format."""
        saved = json.loads(gzip.decompress(self.read(name)))
        return upgraded_file(name, self.files[name]["format"], saved, functools.cache(self.read_plan))

    def read_plan(self) -> Any:
        return self.read_json(next(iter(self.names(PLANS)), FIRST_PLAN))  # with none, this raises Damaged

    def has_output(self, name: str) -> bool:
        return name in self._manifest["outputs"] and (self.path / name).exists()

    def write_outputs(self, outputs: Mapping[str, bytes]) -> None:
        """Lists them in the manifest first, so that ours can always be told from a user's own files."""
        new = sorted(set(outputs) - set(self._manifest["outputs"]))
        if new:
            for name in new:
                if (self.path / name).exists() and not _is_our_chart(self.path / name):
                    raise InputError(f"{self.path / name} was not written by a run. Move it, and run the command again")
            self._manifest["outputs"] += new
            self.commit()
        for name, data in outputs.items():
            self._write(name, data)

    def discard_outputs(self) -> None:
        """Deletes outputs that are about to go out of date. The config stays: it may be the file that is being run."""
        for name in self._manifest["outputs"]:
            if name != CONFIG and _OUTPUT.fullmatch(name):
                (self.path / name).unlink(missing_ok=True)

    def _write(self, name: str, data: bytes) -> None:
        write_whole(self.path / name, data, drafts=self.path / "state")

    def _sweep(self) -> None:
        """Deletes drafts, and data that the manifest does not list.

        On some disks macOS puts a file `._NAME` beside each file. Those go too, or globs would take them for data.
        """
        for inner in _INNER_FOLDERS:
            for file in (self.path / inner).glob("*"):
                usual_name = file.name.removeprefix("._")
                home = _home(f"{inner}/{usual_name}")
                is_listed = usual_name == file.name and home in self.files
                if is_draft(file) or (_DATA.fullmatch(home) and not is_listed):
                    # macOS deletes `._NAME` along with its file, and Windows keeps a file that is being read.
                    with contextlib.suppress(FileNotFoundError, PermissionError):
                        file.unlink()
        self.move_waiting_rows()


def _waiting(name: str) -> str:
    kind, _, number = name.partition("/part-")
    return _WAITING[kind] + number if kind in _WAITING else name


def _home(name: str) -> str:
    """Of a file that may be waiting."""
    for kind, waiting in _WAITING.items():
        if name.startswith(waiting):
            return f"{kind}/part-{name.removeprefix(waiting)}"
    return name


class _NotResults(InputError):
    pass


def _is_our_chart(file: Path) -> bool:
    """Charts say who made them, so they can be replaced even after the manifest that listed them was lost."""
    return file.suffix in (".png", ".svg") and CREATOR.encode() in file.read_bytes()[:_HEAD_BYTES]


def _refuse_other_files(path: Path, command: str, overwrite: bool) -> None:
    if any(place.is_file() for place in (path, *path.parents)):
        raise InputError(f"{path} cannot be a results folder, because a file is in the way")

    def is_users_own(entry: Path) -> bool:
        if entry.is_dir() and entry.parent == path and entry.name in _INNER_FOLDERS:
            return any(map(is_users_own, entry.iterdir()))
        # A run that was stopped as it began leaves a lock and a draft.
        return not (_SYSTEM_FILE.fullmatch(entry.name) or entry == path / _LOCK or is_draft(entry))

    entries = {entry.name for entry in path.glob("*") if is_users_own(entry)}
    if entries and not overwrite:
        raise InputError(f"{path} holds files that are not results, such as {min(entries)}. Choose another --out")
    in_the_way = entries & {*_USUAL_OUTPUTS[command], *_INNER_FOLDERS}
    if in_the_way:
        raise InputError(f"{path / min(in_the_way)} was not written by a run, so --overwrite will not replace it")


def _refuse_newer(path: Path, manifest: Any) -> None:
    """Looks in summary.json too, since a later format may have no such manifest."""
    formats = [manifest.get("format")] if isinstance(manifest, dict) else []
    with contextlib.suppress(OSError), (path / "summary.json").open("rb") as summary:
        formats += map(int, re.findall(rb'"format":\s*(\d{1,9})', summary.read(_SUMMARY_HEAD_BYTES)))
    for found in formats:
        if isinstance(found, int) and found > FORMAT:
            raise InputError(
                f"{path} is in results format {found}, and this cardslap-sim reads up to {FORMAT}. "
                "Please upgrade cardslap-sim"
            )
