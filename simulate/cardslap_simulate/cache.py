"""Keeps compiled kernels on disk. Whatever goes wrong there only means compiling again."""

import contextlib
import gzip
import hashlib
import inspect
import os
import pickle
import sys
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, serialize


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of the modules whose code a kernel reaches, and of the constants that they take from any other."""
    modules, digest = [inspect.getmodule(function)], hashlib.sha256()
    for module in filter(None, modules):  # it grows as it goes
        digest.update(inspect.getsource(module).encode())
        for name, value in vars(module).items():
            home = inspect.getmodule(value)
            if isinstance(value, int | float):
                digest.update(f"{name}={value}".encode())
            elif home and home.__name__.startswith(__package__) and home not in modules:
                modules.append(home)
    return digest.hexdigest()


class KernelCache(caching.NullCache):
    """numba's own notices no edit in another file, trusts a damaged one, and fails where it cannot write."""

    def __init__(self, function: Callable[..., Any]) -> None:
        processor = numba.core.registry.cpu_target.target_context.codegen().magic_tuple()
        made_for = fingerprint(function), numba.__version__, processor, numba.config.BOUNDSCHECK, sys.version
        name = f"kernel-{hashlib.sha256(repr(made_for).encode()).hexdigest()[:16]}.gz"
        usual = [Path(__file__).parent / "__pycache__", platformdirs.user_cache_path("cardslap-sim")]
        chosen = os.environ.get("NUMBA_CACHE_DIR")
        self._files = [folder / name for folder in ([Path(chosen)] if chosen else usual)]

    def is_empty(self) -> bool:
        return not any(map(os.path.isfile, self._files))

    def load_overload(self, signature: Any, context: Any) -> Any:
        for file in self._files:
            with contextlib.suppress(Exception):  # gzip's checksum finds any damage
                saved_for, parts = pickle.loads(gzip.decompress(file.read_bytes()))
                if saved_for == signature:
                    context.refresh()
                    return numba.core.compiler.CompileResult._rebuild(context, *parts)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        data = gzip.compress(serialize.dumps((signature, compiled._reduce())), compresslevel=1)
        for file in self._files:
            draft = file.with_name(uuid.uuid4().hex[:8])
            with contextlib.suppress(OSError), contextlib.ExitStack() as tidying:
                file.parent.mkdir(parents=True, exist_ok=True)
                tidying.callback(draft.unlink, missing_ok=True)
                draft.write_bytes(data)
                draft.replace(file)
                return
