"""How `fit` warns, and names a few of many things."""

import contextlib
import warnings
from collections.abc import Iterable, Iterator
from contextvars import ContextVar

from cardslap_analysis.text import listed, shown
from cardslap_simulate.settings.reading import quoted

MAX_NAMED = 5  # people, in one warning

_prefix = ContextVar("prefix", default="")  # each thread has its own


def warn(message: str) -> None:
    warnings.warn(shown(_prefix.get() + message), stacklevel=2)


@contextlib.contextmanager
def warnings_prefixed(prefix: str) -> Iterator[None]:
    """Inside it, each message of `warn` starts with this, such as the name of the file that is being read."""
    token = _prefix.set(prefix)
    try:
        yield
    finally:
        _prefix.reset(token)


def some(names: Iterable[str], most: int, conjunction: str) -> str:
    """`'a', 'b' and 3 more`."""
    items = [quoted(name) for name in names]
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return listed(items, conjunction)
