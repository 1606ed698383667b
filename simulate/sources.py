"""Identifies this version of the kernels, for the compile cache and for a cluster's workers."""

import functools
import hashlib
from importlib import resources
from importlib.resources.abc import Traversable


@functools.cache
def source_hash(package: str = "cardslap_sim.simulate") -> str:
    """A hash of all Python in a package, whatever the system's line endings."""
    digest = hashlib.sha256()
    for source in _sources(resources.files(package)):
        digest.update(source.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:16]


def _sources(folder: Traversable) -> list[Traversable]:
    found = []
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir() and entry.name != "__pycache__":
            found += _sources(entry)
        elif entry.name.endswith(".py"):
            found.append(entry)
    return found
