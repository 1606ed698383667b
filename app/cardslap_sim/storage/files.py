"""Files that are whole or absent whenever the power goes, and a lock that goes when its process does."""

import contextlib
import errno
import os
import shutil
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import filelock

from cardslap_sim.errors import InputError

_DRAFT = ".unfinished"
_UNSUPPORTED = {errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOLCK}  # as shares variously say


def is_draft(file: Path) -> bool:
    return file.name.startswith(".") and file.name.endswith(_DRAFT)


def write_whole(target: Path, data: bytes, drafts: Path) -> None:
    """It is written in the folder `drafts`, so that whoever reads all files beside `target` meets only whole ones."""
    draft = drafts / f".{target.name}{_DRAFT}"
    try:
        target.parent.mkdir(exist_ok=True)
        with draft.open("wb") as file:
            with contextlib.suppress(OSError):
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            _sync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        if error.errno == errno.EXDEV and drafts != target.parent:  # its folder is a link to another disk
            write_whole(target, data, target.parent)
            return
        remedy = "Nothing saved is lost, and the same command goes on from there"
        raise OSError(error.errno, f"cannot write {target}: {error.strerror or error}. {remedy}") from error
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and needs no such step
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def replace_file(file: Path, data: bytes) -> None:
    """For a user's own file, which may be a link, and then stays one."""
    target = file.resolve()
    write_whole(target, data, target.parent)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        import fcntl

        with contextlib.suppress(OSError):  # shares refuse this, with all sorts of errors
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise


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
    folder = lock_file.parents[1]
    lock = filelock.FileLock(lock_file, fallback_to_soft=False)  # a soft lock would outlive a run that is stopped
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise InputError(f"{folder} is being written by another run. Wait for it, or stop it") from None
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise
        warnings.warn(
            f"{folder} is on a disk that cannot lock files. Let only one run at a time write it.", stacklevel=2
        )
    try:
        yield
    finally:
        lock.release()
