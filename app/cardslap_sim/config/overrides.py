"""Changes from the command line, from `run`'s arguments or from an edit, written into the config."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from cardslap_sim.config.document import read_text
from cardslap_sim.config.paths import MAX_PATH_LENGTH, SECTIONS, Change, flatten, get, put, typed_key
from cardslap_sim.config.played import positions_of_entries
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_simulate.settings.reading import Location, folded, is_cleared, quoted

# A player's name may hold "=", so their path runs on to the first setting that "=" follows.
_PATH = re.compile(r"(players\..+?\.[a-z_][\w.]*+\s*+|[^=]+)=", re.IGNORECASE | re.DOTALL)
_GIVEN = "given"  # starts the origin of a change that is in no file

# How many keys a path has at most, by its first. The last may hold dots, as in `balance.goals.minutes.p90`.
_MOST_KEYS = {"balance": 3, "other_games": 3, "played": 4}
_USUAL_MOST_KEYS = 2


def from_option(assignment: str) -> Change:
    """Reads `--set PATH=VALUE`."""
    label = f"--set {assignment}"
    match = _PATH.match(assignment[: MAX_PATH_LENGTH + 1])
    typed = assignment[match.end() :] if match else ""
    if not match or not typed.strip():
        raise ConfigError(ConfigFault("expected PATH=VALUE, as in --set rules.slap_in=never", label))
    path = match[1].strip()
    if folded(path) == "title":
        return given(path, typed, label)
    document = read_text(typed, label)
    if document.faults:
        raise ConfigError(*(ConfigFault(fault.message, label) for fault in document.faults))
    return given(path, document.tree, label)


def given(path: str, value: Any, label: str) -> Change:
    """A change that is in no file. Messages about it start with the label."""
    return Change(path, value, (_GIVEN, label))


def label_of(origin: tuple[Any, ...]) -> str | None:
    """What messages call an override, or None for an origin in the file."""
    return origin[1] if len(origin) > 1 and origin[0] == _GIVEN else None


def is_of_the_table(change: Change) -> bool:
    """Whether it changes the rules, players or series, and not another top-level key."""
    return folded(change.path.partition(".")[0]) in SECTIONS


def of_the_table(overrides: Sequence[Change]) -> list[Change]:
    """Those overrides, each with an origin of its own."""
    changes: list[Change] = []
    for index, override in enumerate(filter(is_of_the_table, overrides)):
        changes += flatten({override.path: override.value}, (*override.origin, index))
    return changes


def location_of(tree: Mapping[str, Any], change: Change) -> Location:
    """For a path such as `games`, `precision.win_rate` or `played.0.date`."""
    section = folded(change.path.partition(".")[0])
    steps: list[Any] = change.path.split(".", maxsplit=_MOST_KEYS.get(section, _USUAL_MOST_KEYS) - 1)
    if section == "played" and steps[1:]:  # entries are numbered without the `games_above` lines among them
        positions = positions_of_entries(as_list(get(tree, "played")))
        if not (re.fullmatch(r"\d{1,9}", steps[1], re.ASCII) and int(steps[1]) < len(positions)):
            message = f"there is no entry {quoted(steps[1])}. There are {len(positions):,}, numbered from 0"
            raise _refusal(change, message)
        steps[1] = positions[int(steps[1])]
    return tuple(steps)


def with_value(owner: Any, location: Location, change: Change, *, drop_none: bool = False) -> Any:
    """A copy of what holds a location, with the change's value there. What it does not touch is shared.

    With `drop_none`, None takes the value out, and then any mapping that this leaves empty.
    """
    if not location:
        return change.value
    step = location[0]
    rest = location[1:]
    if isinstance(step, int):
        items = as_list(owner)
        items[step] = with_value(items[step], rest, change, drop_none=drop_none)
        if items[step] is None and not rest:
            del items[step]
        return items or None

    if not (isinstance(owner, Mapping) or is_cleared(owner)):
        raise _refusal(change, f"goes too deep: {quoted(owner)} has no entry {quoted(step)}")
    mapping = {} if is_cleared(owner) else dict(owner)
    value = with_value(get(mapping, step), rest, change, drop_none=drop_none)
    is_left_empty = bool(rest) and value == {} and folded(step) != "wins"  # `wins: {}` says that nobody won
    if drop_none and (value is None or is_left_empty):
        mapping.pop(typed_key(mapping, step), None)
    else:
        put(mapping, step, value)
    return mapping


def as_list(typed: Any) -> list[Any]:
    """A copy. One item stands for a list of one."""
    if is_cleared(typed):
        return []
    return list(typed) if isinstance(typed, list) else [typed]


def _refusal(change: Change, message: str) -> ConfigError:
    return ConfigError(ConfigFault(message, label_of(change.origin) or "", path=change.path))
