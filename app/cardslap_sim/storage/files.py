"""Writes files so that a crash never leaves half of one, and locks a folder for as long as a process lives."""

import contextlib
import errno
import os
import secrets
import stat
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import filelock

from cardslap_sim.errors import InputError

_DRAFT_SUFFIX = ".unfinished"
_ABANDONED_AFTER_SECONDS = 3600
_RETRY_PAUSES_SECONDS = (0.01, 0.1, 0.5)
_ANY_WRITE_PERMISSION = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
# The errors by which network drives say that they cannot lock or sync a file.
_UNSUPPORTED = {errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOLCK}


def is_draft(file: Path) -> bool:
    return file.name.startswith(".") and file.name.endswith(_DRAFT_SUFFIX)


def write_whole(target: Path, data: bytes, drafts: Path) -> None:
    """Writes a file of a results folder.

    Its draft goes in the folder `drafts`, so that whoever reads all the files beside `target` meets only whole ones.
    """
    try:
        _write_and_rename(target, data, drafts)
    except OSError as error:
        if error.errno == errno.EXDEV and drafts != target.parent:  # its folder is a link to another disk
            write_whole(target, data, target.parent)
            return
        raise _cannot_write(target, error, "Nothing saved is lost, and the same command goes on from there") from error


def replace_file(file: Path, data: bytes) -> None:
    """Writes a user's own file. A link stays a link, and a read-only file is refused with a PermissionError."""
    target = file.resolve()
    try:
        if _is_read_only(target):
            raise PermissionError(errno.EACCES, "it is read-only")
        _write_and_rename(target, data, target.parent)
    except OSError as error:
        raise _cannot_write(target, error, "Nothing was changed") from error
    _delete_abandoned_drafts(target.parent)


def _cannot_write(target: Path, error: OSError, reassurance: str) -> OSError:
    return OSError(error.errno, f"cannot write {target}: {error.strerror or error}. {reassurance}")


def _is_read_only(file: Path) -> bool:
    if not file.exists():
        return False
    is_marked_read_only = not file.stat().st_mode & _ANY_WRITE_PERMISSION  # `os.access` lets root write anything
    return is_marked_read_only or not os.access(file, os.W_OK)


def _write_and_rename(target: Path, data: bytes, drafts: Path) -> None:
    draft = drafts / f".cardslap-{secrets.token_hex(8)}{_DRAFT_SUFFIX}"  # two writers never share a draft
    target.parent.mkdir(exist_ok=True)
    try:
        with draft.open("xb") as file:
            _copy_permissions(target, draft)
            file.write(data)
            file.flush()
            _sync(file.fileno())
        _replace(draft, target)
    finally:
        with contextlib.suppress(OSError):  # it is gone already, unless something failed
            draft.unlink()
    sync_folder(target.parent)


def _copy_permissions(target: Path, draft: Path) -> None:
    with contextlib.suppress(OSError):  # the target may be new, or on a disk that has no permissions
        permissions = stat.S_IMODE(target.stat().st_mode)
        draft.chmod(permissions | stat.S_IWUSR)  # Windows cannot delete a read-only draft


def _delete_abandoned_drafts(folder: Path) -> None:
    """Only a killed process leaves a draft. A recent one may belong to a process that is saving right now."""
    for draft in folder.glob(f".cardslap-*{_DRAFT_SUFFIX}"):
        with contextlib.suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()


def sync_folder(folder: Path) -> None:
    """Makes the renames and deletions in a folder outlast a power cut."""
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and needs no such step
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        import fcntl

        with contextlib.suppress(OSError):  # network drives refuse this, with all sorts of errors
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise


def _replace(draft: Path, target: Path) -> None:
    for pause in _RETRY_PAUSES_SECONDS:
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
