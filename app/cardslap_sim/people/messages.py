"""How `fit` warns, and names a few of many things."""

import warnings
from collections.abc import Iterable

from cardslap_analysis.text import listed, shown
from cardslap_simulate.settings.reading import quoted

MAX_NAMED = 5  # people, in one warning


def warn(message: str) -> None:
    warnings.warn(shown(message), stacklevel=2)


def some(names: Iterable[str], most: int, conjunction: str) -> str:
    """`'a', 'b' and 3 more`."""
    items = [quoted(name) for name in names]
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return listed(items, conjunction)
