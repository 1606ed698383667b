"""Trials saved as JSON, such as jsPsych's, laid out as a sheet's cells."""

import json
import re
from collections.abc import Iterator
from typing import Any

import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.measuring.lab_files.cells import as_text
from cardslap_sim.measuring.lab_files.delimited import MAX_CELLS
from cardslap_sim.measuring.lab_files.headings import Hint, time_hint

_NESTED = list | dict
_START_OF_DOCUMENT = re.compile(r"[^\s,]")


def json_cells(text: str) -> pd.DataFrame:
    """A header, then a row for each trial. A trial's number stands in for its line."""
    try:
        documents = list(_documents(text))
        trials = list(_trials(documents, {}, Hint.STRONG)) or list(_trials(documents, {}, Hint.WEAK))
    except (ValueError, RecursionError) as error:
        raise InputError(f"is JSON that cannot be read ({error}). Export it as a table, in CSV or xlsx") from None
    if not trials:
        raise InputError('is JSON with no key such as "rt". Export it as a table, in CSV or xlsx')
    keys = list(dict.fromkeys(key for trial in trials for key in trial))
    if len(keys) * len(trials) > MAX_CELLS:
        raise InputError(f"has more than {MAX_CELLS:,} cells")
    rows = [[as_text(trial.get(key)) for key in keys] for trial in trials]
    return pd.DataFrame([keys, *rows], dtype=object)


def _documents(text: str) -> Iterator[Any]:
    """One, or several in a row as JSON Lines and JATOS have them."""
    decoder = json.JSONDecoder()
    end = 0
    while start := _START_OF_DOCUMENT.search(text, end):
        document, end = decoder.raw_decode(text, start.start())
        yield document


def _trials(node: Any, inherited: dict[str, Any], hint: Hint) -> Iterator[dict[str, Any]]:
    """The objects with a key for the time. Each also gets the values of the objects around it, such as a name."""
    if isinstance(node, list):
        for item in node:
            yield from _trials(item, inherited, hint)
        return
    if not isinstance(node, dict):
        return

    simple = {key: value for key, value in node.items() if not isinstance(value, _NESTED)}
    nested = {key: value for key, value in node.items() if isinstance(value, _NESTED)}
    values = inherited | simple
    if columns := _columns(nested, hint):
        for row in zip(*columns.values(), strict=True):
            yield values | dict(zip(columns, row, strict=True))
    elif any(time_hint(key) == hint for key in simple):
        yield values
    else:
        for key, child in nested.items():
            parent = {"parent": key} if len(nested) > 1 else {}  # the keys may be people's names
            yield from _trials(child, parent | values, hint)


def _columns(nested: dict[str, Any], hint: Hint) -> dict[str, list[Any]]:
    """If there is a list of times, that and every other list of its length."""
    lists = {key: value for key, value in nested.items() if _is_flat_list(value)}
    for key, times in lists.items():
        if times and time_hint(key) == hint:
            return {name: column for name, column in lists.items() if len(column) == len(times)}
    return {}


def _is_flat_list(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, _NESTED) for item in value)
