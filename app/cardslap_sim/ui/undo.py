"""What the page has changed, so that it can be undone, also after a restart.

The history is a folder beside the config. `steps.json` lists the changes, and each version of a file that they speak
of is a compressed copy, named by its digest. A step is undone only while the files are exactly as it left them, so an
edit by hand is never undone or lost.
"""

import contextlib
import gzip
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Literal

import filelock
from pydantic import BaseModel, Field, ValidationError

import cardslap_sim as cs
from cardslap_sim.ui import disk

MOST_STEPS = 200
MOST_BYTES = 20_000_000  # of compressed copies
_LOCK_SECONDS = 30
_QUICK_COMPRESSION = 1

Role = Literal["config", "sittings", "marks"]
Contents = Mapping[Role, bytes | None]
Digests = dict[Role, Annotated[str, Field(pattern="^[0-9a-f]*$")]]


class Step(BaseModel):
    """One change. `before` and `after` hold only the files that it changed."""

    label: str  # such as "removing Mia"
    before: Digests
    after: Digests
    typing: str = ""  # the same for all that is typed into a box in one go

    def reversed(self) -> "Step":
        return Step(label=self.label, before=self.after, after=self.before)

    def can_be_reversed(self, now: Digests) -> bool:
        return all(now[role] == digest for role, digest in self.after.items())


class UndoSteps(BaseModel):
    """The newest of each comes last. An undone step is stored reversed, so to redo it is to reverse it again."""

    undo: list[Step] = []
    redo: list[Step] = []


def folder_for(config: Path) -> Path:
    config = config.resolve()  # two servers that reach it by different links must share the lock
    return config.with_name(f".{config.name}.history")


class UndoLog:
    def __init__(self, files: Mapping[Role, Path]) -> None:
        self._files = files
        self.folder = folder_for(files["config"])
        self._index = self.folder / "steps.json"

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps any other server on this config from changing the files."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        # A soft lock would outlive a server that is stopped.
        lock = filelock.FileLock(self.folder / "lock", timeout=_LOCK_SECONDS, fallback_to_soft=False)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise cs.InputError("Another copy of the program is saving this table. Try again in a moment") from None
        except (OSError, NotImplementedError):
            pass  # the disk cannot lock. A change by another server is then seen as an editor's is, by its digest
        try:
            yield
        finally:
            lock.release()

    def steps(self) -> UndoSteps:
        """A history that is missing or damaged starts afresh."""
        try:
            return UndoSteps.model_validate_json(self._index.read_bytes())
        except (OSError, ValidationError):
            return UndoSteps()

    @contextlib.contextmanager
    def recording(self, label: str, typing: str, before: Contents) -> Iterator[None]:
        """Records what the block does to the files in `before`. If anything fails, they are put back."""
        digests_before = self._keep(before)
        with self._put_back_on_failure(before):
            yield
            digests_after = self._keep({role: disk.read(self._files[role]) for role in before})
            step = Step(label=label, before=digests_before, after=digests_after, typing=typing)
            if step.before != step.after:
                self._save(UndoSteps(undo=_with_step(self.steps().undo, step)))

    def reverse(self, direction: Literal["undo", "redo"]) -> None:
        steps = self.steps()
        source, target = (steps.undo, steps.redo) if direction == "undo" else (steps.redo, steps.undo)
        if not source:
            raise cs.InputError(f"There is nothing to {direction}")
        step = source.pop()
        target.append(step.reversed())
        self._go_back(step, steps)

    def forget(self, typing: str, now: Digests) -> bool:
        """Undoes the last step for good, if it is this typing's. Returns whether it was."""
        steps = self.steps()
        if not (typing and steps.undo and steps.undo[-1].typing == typing and steps.undo[-1].can_be_reversed(now)):
            return False
        self._go_back(steps.undo.pop(), steps)
        return True

    def _go_back(self, step: Step, steps: UndoSteps) -> None:
        """`steps` are those that are then left."""
        now = {role: disk.read(self._files[role]) for role in step.after}
        if not step.can_be_reversed({role: disk.digest(data) for role, data in now.items()}):
            raise cs.InputError("The file has been edited by hand since then, and that edit would be lost")
        wanted = {role: self._contents_of(digest) for role, digest in step.before.items()}
        with self._put_back_on_failure(now):
            for role, data in wanted.items():
                disk.write(self._files[role], data)
            self._save(steps)

    def _contents_of(self, digest: str) -> bytes | None:
        if not digest:
            return None
        data = self._intact_copy(digest)
        if data is None:
            raise cs.InputError("The copy from before that change is missing or damaged, so nothing was changed")
        return data

    def _intact_copy(self, digest: str) -> bytes | None:
        try:
            data = gzip.decompress(self._path_of(digest).read_bytes())
        except (OSError, EOFError, zlib.error):
            return None
        return data if disk.digest(data) == digest else None

    def _path_of(self, digest: str) -> Path:
        return self.folder / f"{digest}.gz"

    def _keep(self, contents: Contents) -> Digests:
        digests = {}
        for role, data in contents.items():
            digests[role] = disk.digest(data)
            if data is not None and self._intact_copy(digests[role]) is None:
                disk.write(self._path_of(digests[role]), gzip.compress(data, _QUICK_COMPRESSION))
        return digests

    @contextlib.contextmanager
    def _put_back_on_failure(self, contents: Contents) -> Iterator[None]:
        try:
            yield
        except (OSError, cs.InputError):
            for role, data in contents.items():
                if disk.read(self._files[role]) != data:
                    disk.write(self._files[role], data)
            raise

    def _save(self, steps: UndoSteps) -> None:
        """Forgets the oldest steps that are over the limits, and the copies that no step needs."""
        sizes = {path.stem: path.stat().st_size for path in self.folder.glob("*.gz")}
        del steps.undo[:-MOST_STEPS]
        while len(steps.undo) > 1 and sum(sizes.get(digest, 0) for digest in _digests_in(steps)) > MOST_BYTES:
            del steps.undo[0]
        disk.write(self._index, steps.model_dump_json(indent=1).encode())
        for digest in sizes.keys() - _digests_in(steps):
            with contextlib.suppress(OSError):  # the next change tries again
                self._path_of(digest).unlink()


def _with_step(steps: list[Step], step: Step) -> list[Step]:
    """A box is saved at each pause in the typing, but is undone as a whole."""
    if not (steps and step.typing and step.typing == steps[-1].typing):
        return [*steps, step]
    *earlier, last = steps
    if last.after != step.before:  # someone edited the file in between
        return [*steps, step]
    if last.before == step.after:  # the typing ended where it began
        return earlier
    return [*earlier, step.model_copy(update={"before": last.before})]


def _digests_in(steps: UndoSteps) -> set[str]:
    return {digest for step in steps.undo + steps.redo for digest in (*step.before.values(), *step.after.values())}
