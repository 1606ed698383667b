"""Files that are whole or absent whenever the power goes, and a lock that goes when its process does."""

import contextlib
import os
import time
from collections.abc import Iterator
from pathlib import Path

import filelock

from cardslap_sim.errors import InputError

_DRAFT = ".unfinished"


def is_draft(file: Path) -> bool:
    return file.name.startswith(".") and file.name.endswith(_DRAFT)


def write_whole(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{target.name}{_DRAFT}")  # pyarrow skips names that start with a dot
    try:
        target.parent.mkdir(exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        remedy = "Nothing saved is lost, and the same command goes on from there"
        raise OSError(error.errno, f"cannot write {target}: {error.strerror or error}. {remedy}") from error
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and needs no such step
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _replace(draft: Path, target: Path) -> None:
    for pause in (0.01, 0.1, 0.5):
        try:
            draft.replace(target)
            return
        except PermissionError:  # Windows refuses while someone is reading the old file
            time.sleep(pause)
    draft.replace(target)


@contextlib.contextmanager
def locked(lock_file: Path) -> Iterator[None]:
    lock = filelock.FileLock(lock_file)
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise InputError(f"{lock_file.parents[1]} is being written by another run. Wait for it, or stop it") from None
    try:
        yield
    finally:
        lock.release()
