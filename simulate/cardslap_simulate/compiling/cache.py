"""Keeps compiled kernels on disk. Whatever goes wrong there only means compiling again."""

import contextlib
import gzip
import hashlib
import inspect
import logging
import os
import pickle
import sys
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.runtime import rtsys


def tell_of_compiling() -> None:
    logging.getLogger("cardslap_sim").info("Compiling, first run only ...")


def fingerprint(*code: Callable[..., Any]) -> str:
    """A hash of the modules that some code reaches, and of the constants that they take from any other."""
    digest = hashlib.sha256()
    modules = [inspect.getmodule(function) for function in code]
    for module in filter(None, modules):  # the loop adds to the list, until it has all that they reach
        digest.update(inspect.getsource(module).encode())
        for name, value in vars(module).items():
            home = inspect.getmodule(value)
            if isinstance(value, int | float):
                digest.update(f"{name}={value}".encode())
            elif home and home.__name__.startswith("cardslap_simulate") and home not in modules:
                modules.append(home)
    return digest.hexdigest()


def processor() -> tuple[str, str, str]:
    """The triple, name and features that numba compiles for."""
    return numba.core.registry.cpu_target.target_context.codegen().magic_tuple()


class Stored:
    """What was compiled from some code, for this processor."""

    def __init__(self, *code: Callable[..., Any], made_for: object) -> None:
        key = fingerprint(*code), made_for, numba.__version__, processor(), sys.version
        name = f"kernel-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.gz"
        usual = [Path(__file__).parent / "__pycache__", platformdirs.user_cache_path("cardslap-sim")]
        chosen = os.environ.get("NUMBA_CACHE_DIR")
        folders = [Path(chosen)] if chosen else usual
        self._files = [folder / name for folder in folders]

    def exists(self) -> bool:
        return any(map(os.path.isfile, self._files))

    def read(self) -> bytes:
        for file in self._files:
            with contextlib.suppress(Exception):  # gzip's checksum finds any damage
                return gzip.decompress(file.read_bytes())
        return b""

    def write(self, data: bytes) -> None:
        for file in self._files:
            draft = file.with_name(uuid.uuid4().hex[:8])
            with contextlib.suppress(OSError), contextlib.ExitStack() as tidying:
                file.parent.mkdir(parents=True, exist_ok=True)
                tidying.callback(draft.unlink, missing_ok=True)
                draft.write_bytes(gzip.compress(data, compresslevel=1))
                draft.replace(file)
                return


class KernelCache:
    """In place of numba's own cache, which misses edits to other files, trusts damaged ones, and must be writable.

    It leans on private parts of numba, which is why pyproject.toml allows only the versions that have been tried.
    """

    cache_path = None  # numba asks for this, for its statistics

    def __init__(self, function: Callable[..., Any]) -> None:
        self.stored = Stored(function, made_for=numba.config.BOUNDSCHECK)

    def load_overload(self, signature: Any, context: Any) -> Any:
        with contextlib.suppress(Exception):
            saved_for, parts = pickle.loads(self.stored.read())
            if saved_for == signature:
                rtsys.initialize(context)  # numba's own `context.refresh()` would also import all of its compiler
                return numba.core.compiler.CompileResult._rebuild(context, *parts)
        tell_of_compiling()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        self.stored.write(numba.core.serialize.dumps((signature, compiled._reduce())))
