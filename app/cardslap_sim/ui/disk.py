"""Reads and writes whole files. None stands for a file that does not exist."""

import hashlib
from pathlib import Path

from cardslap_sim.storage.files import replace_file

_MOST_BYTES = 1 << 26  # far more than a config may have
_DIGEST_LENGTH = 32


def read(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES)
    except FileNotFoundError:
        return None


def write(path: Path, data: bytes | None) -> None:
    """The file is replaced whole or not at all."""
    if data is None:
        path.resolve().unlink(missing_ok=True)
    else:
        replace_file(path, data)


def digest(data: bytes | None) -> str:
    """A short name for these contents, which is empty for no file."""
    return "" if data is None else hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]
