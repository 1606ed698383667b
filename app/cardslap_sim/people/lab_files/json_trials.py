"""Trials saved as JSON, such as jsPsych's, laid out as a sheet's cells."""

import json
import re
from collections.abc import Iterator
from typing import Any

import pandas as pd

from cardslap_sim.errors import InputError
from cardslap_sim.people.lab_files.delimited import MAX_CELLS
from cardslap_sim.people.lab_files.headings import Hint, time_hint

_NESTED = list | dict


def json_cells(text: str) -> pd.DataFrame:
    """A header, then a row for each trial. A trial's number stands in for its line."""
    try:
        documents = list(_documents(text))
        found = (list(_trials(documents, {}, hint)) for hint in (Hint.STRONG, Hint.WEAK))
        trials = next(filter(None, found), None)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is JSON that cannot be read ({error}). Export it as a table, in CSV or xlsx") from None
    if not trials:
        raise InputError('is JSON with no key such as "rt". Export it as a table, in CSV or xlsx')
    keys = list(dict.fromkeys(key for trial in trials for key in trial))
    if len(keys) * len(trials) > MAX_CELLS:
        raise InputError(f"has more than {MAX_CELLS:,} cells")
    rows = [["" if trial.get(key) is None else str(trial[key]).strip() for key in keys] for trial in trials]
    return pd.DataFrame([keys, *rows], dtype=object)


def _documents(text: str) -> Iterator[Any]:
    """One, or several in a row as JSON Lines and JATOS have them."""
    decoder, end = json.JSONDecoder(), 0
    while start := re.compile(r"[^\s,]").search(text, end):
        document, end = decoder.raw_decode(text, start.start())
        yield document


def _trials(node: Any, around: dict[str, Any], hint: Hint) -> Iterator[dict[str, Any]]:
    """The objects with a key for the time. Each takes on the values `around` it, such as a name."""
    if isinstance(node, list):
        for item in node:
            yield from _trials(item, around, hint)
    elif isinstance(node, dict):
        own = around | {key: value for key, value in node.items() if not isinstance(value, _NESTED)}
        nested = {key: value for key, value in node.items() if isinstance(value, _NESTED)}
        lists = {key: value for key, value in nested.items() if _is_flat_list(value)}
        if timed := [key for key in lists if time_hint(key) == hint and lists[key]]:
            aligned = {key: value for key, value in lists.items() if len(value) == len(lists[timed[0]])}
            yield from (own | dict(zip(aligned, row, strict=True)) for row in zip(*aligned.values(), strict=True))
            return
        # The keys may be people's names.
        inner = [trial for key, value in nested.items() for trial in _trials(value, _under(key, own, nested), hint)]
        is_trial = any(time_hint(key) == hint for key in node.keys() - nested.keys())
        yield from [own] if is_trial else inner


def _under(key: str, own: dict[str, Any], siblings: dict[str, Any]) -> dict[str, Any]:
    return {"parent": key} | own if len(siblings) > 1 else own


def _is_flat_list(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, _NESTED) for item in value)
