"""Changes from the command line or from `run`'s arguments, written into the config."""

import re
from collections.abc import Mapping
from typing import Any

from cardslap_sim.config.changes import SECTIONS, Change, flatten, get, put
from cardslap_sim.config.document import read_text
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_simulate.settings.reading import folded

# A player's name may hold "=", so their path runs on to the first setting that "=" follows.
_ASSIGNMENT = re.compile(r"(players\..+?\.[a-z_][\w.]*\s*|[^=]+)=(.*)", re.IGNORECASE | re.DOTALL)
_GIVEN = "given"  # starts the origin of a change that is in no file


def from_option(assignment: str) -> Change:
    """Reads `--set PATH=VALUE`."""
    match, label = _ASSIGNMENT.fullmatch(assignment), f"--set {assignment}"
    if not match or not match[2].strip():
        raise ConfigError(ConfigFault("expected PATH=VALUE, as in --set rules.slap_in=never", label))
    path = match[1].strip()
    if folded(path) == "title":
        return given(path, match[2], label)
    document = read_text(match[2], label)
    if document.faults:
        raise ConfigError(*(ConfigFault(fault.message, label) for fault in document.faults))
    return given(path, document.tree, label)


def given(path: str, value: Any, label: str) -> Change:
    return Change(path, value, (_GIVEN, label))


def label_of(origin: tuple[Any, ...]) -> str | None:
    """What messages call an override, or None for an origin in the file."""
    return origin[1] if len(origin) > 1 and origin[0] == _GIVEN else None


def is_by_path(change: Change) -> bool:
    return folded(change.path.partition(".")[0]) in SECTIONS


def by_path(overrides: list[Change]) -> list[Change]:
    """The overrides of rules and players, each with an origin of its own."""
    return [
        change
        for index, override in enumerate(filter(is_by_path, overrides))
        for change in flatten({override.path: override.value}, (*override.origin, index))
    ]


def set_top_level(tree: dict[str, Any], change: Change) -> tuple[str, ...]:
    """Sets `games`, `precision.win_rate` or `balance.goals.minutes.p90`, and returns the keys that lead to it."""
    *sections, key = keys = change.path.split(".", 2 if folded(change.path).startswith("balance.") else 1)
    for section in sections:
        inner = get(tree, section)
        put(tree, section, inner := dict(inner) if isinstance(inner, Mapping) else {})
        tree = inner
    put(tree, key, change.value)
    return tuple(map(folded, keys))
