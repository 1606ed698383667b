"""A stdout and a stderr that never stop a command, whatever has become of their other ends."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_NOBODY_READS = {errno.EPIPE, errno.ECONNRESET, errno.EBADF, errno.EINVAL}  # the last is a broken pipe on Windows


@contextmanager
def forgiving() -> Iterator[None]:
    """Output that somebody wanted, and that was lost, is an error only once the work is done."""
    # A closed stream's number would go to the next file opened, and stray output with it.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    out, _ = _replace("stdout"), _replace("stderr")
    try:
        yield
    finally:
        sys.stdout.flush()
        if out.error and out.error.errno not in _NOBODY_READS:
            sys.exit(f"error: cannot write to stdout: {out.error.strerror}")


class _Outlet(io.RawIOBase):
    """Keeps an error instead of raising it. It lies under the text layer, which libraries reach past."""

    def __init__(self, raw: Any) -> None:
        self._raw = raw
        self.error: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            while (written := self._raw.write(data)) is None:  # a full pipe, which its maker set not to block
                time.sleep(0.01)
        except OSError as error:
            self.error, written = error, len(data)
        return written

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._raw.fileno()

    def isatty(self) -> bool:
        return self._raw.isatty()


def _replace(name: str) -> _Outlet:
    if old := getattr(sys, name):
        outlet, encoding = _Outlet(getattr(old.buffer, "raw", old.buffer)), old.encoding
    else:
        outlet, encoding = _Outlet(io.FileIO(os.open(os.devnull, os.O_WRONLY), "w", closefd=False)), "utf-8"
    # A console may lack the characters of a name.
    setattr(sys, name, io.TextIOWrapper(io.BufferedWriter(outlet), encoding, "backslashreplace", line_buffering=True))
    return outlet
