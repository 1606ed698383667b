"""Replaces stdout and stderr, so that a closed pipe or a full disk never stops a command halfway."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_NOBODY_READS = {errno.EPIPE, errno.ECONNRESET, errno.EBADF, errno.EINVAL}  # the last is a broken pipe on Windows
_STDERR = 2  # the highest descriptor of the three standard streams
_PAUSE_SECONDS = 0.01


@contextmanager
def forgiving() -> Iterator[None]:
    """If stdout could not be written though somebody was reading it, that is an error once the work is done."""
    _reopen_closed_streams()
    stdout = _replace("stdout")
    _replace("stderr")
    try:
        yield
    finally:
        sys.stdout.flush()
        if stdout.error and stdout.error.errno not in _NOBODY_READS:
            sys.exit(f"error: cannot write to stdout: {stdout.error.strerror}")


def _reopen_closed_streams() -> None:
    """Otherwise the next file to be opened would get a closed stream's descriptor, and any stray output with it."""
    descriptor = os.open(os.devnull, os.O_RDWR)
    while descriptor <= _STDERR:
        os.set_inheritable(descriptor, True)
        descriptor = os.open(os.devnull, os.O_RDWR)
    os.close(descriptor)


class _ForgivingStream(io.RawIOBase):
    """Keeps an error instead of raising it. It is a raw stream, since some libraries write bytes and not text."""

    def __init__(self, raw: Any) -> None:
        self._raw = raw
        self.error: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            written = self._raw.write(data)
            while written is None:  # the pipe is full, and was set not to block
                time.sleep(_PAUSE_SECONDS)
                written = self._raw.write(data)
        except OSError as error:
            self.error = error
            return len(data)
        return written

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._raw.fileno()

    def isatty(self) -> bool:
        return self._raw.isatty()


def _replace(name: str) -> _ForgivingStream:
    old = getattr(sys, name)
    if old:
        raw = getattr(old.buffer, "raw", old.buffer)
        encoding = old.encoding
    else:  # it was closed when Python started
        raw = io.FileIO(os.open(os.devnull, os.O_WRONLY), "w", closefd=False)
        encoding = "utf-8"
    stream = _ForgivingStream(raw)
    # Escapes, since a console may lack the characters of a name.
    text = io.TextIOWrapper(io.BufferedWriter(stream), encoding, errors="backslashreplace", line_buffering=True)
    setattr(sys, name, text)
    return stream
