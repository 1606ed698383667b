"""Paths, such as `players.Mia.reflex.mu`, and the mappings that they lead through, whose keys take any letter case."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.messages import predicate
from cardslap_simulate.settings.reading import Location, find_name, folded, quoted, read_name, unknown

EVERYONE = "*"
AWAY = "away"  # a player's key that says that they are not seated
SECTIONS = ("rules", "players", "series")  # what a path can start with
MAX_PATH_LENGTH = 500
PLAYER_KEYS = frozenset({*Player.model_fields, AWAY})


class Change(NamedTuple):
    path: str
    value: Any
    origin: Location  # where it is written


class Target(NamedTuple):
    """A path, understood."""

    path: str  # in its standard spelling
    locations: list[Location]  # one for each player that it means


def typed_key(mapping: Any, key: str) -> str | None:
    """A key as the mapping spells it."""
    if not isinstance(mapping, Mapping):
        return None
    if key in mapping:
        return key
    return next((typed for typed in mapping if folded(typed) == folded(key)), None)


def get(mapping: Any, key: str) -> Any:
    typed = typed_key(mapping, key)
    return None if typed is None else mapping[typed]


def put(mapping: dict[str, Any], key: str, value: Any) -> None:
    mapping[typed_key(mapping, key) or key] = value


def without(mapping: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    """A copy that lacks these keys, which are in lower case."""
    return {key: value for key, value in mapping.items() if folded(key) not in keys}


def is_about(key: str, names: Sequence[str]) -> bool:
    """Whether a metric or column, such as `win_rate.Mia`, is that of one of these players."""
    return find_name(key.partition(".")[2], names) is not None


def names_in(players: Sequence[Any]) -> list[str]:
    names = []
    for player in players:
        try:
            names.append(read_name(get(player, "name")))
        except ValueError:
            names.append("")  # validation reports it
    return names


def flatten(changes: Mapping[str, Any], origin: Location, prefix: str = "") -> Iterator[Change]:
    """Reads `{rules: {slap_in: never}}` as `rules.slap_in: never`. A setting's own value stays whole."""
    for key, value in changes.items():
        path, where = prefix + key, (*origin, key)
        if isinstance(value, Mapping) and _stops_short_of_a_setting(path) and not is_range(value):
            yield from flatten(value, where, f"{path}.")
        else:
            yield Change(path, value, where)


def _stops_short_of_a_setting(path: str) -> bool:
    section, *steps = folded(path).split(".")
    if section == "players":
        after_the_name = steps[1:]
        return PLAYER_KEYS.isdisjoint(after_the_name)
    return section in SECTIONS and not steps


def is_range(value: object) -> bool:
    """Whether it is written as a sweep's `{from: 1, to: 5}`."""
    return isinstance(value, Mapping) and any(folded(key) in ("from", "to") for key in value)


@functools.lru_cache(maxsize=4096)  # a long record has the same few paths in every entry
def resolve(path: str, names: tuple[str, ...]) -> Target:
    """Raises ValueError for a path that leads nowhere."""
    if len(path) > MAX_PATH_LENGTH:
        raise ValueError(predicate(f"is longer than the limit of {MAX_PATH_LENGTH} characters for a path"))
    head, _, rest = path.strip().partition(".")
    section = folded(head)
    if section not in SECTIONS:
        example = f"players.{path.strip()}" if find_name(head, names) else "rules.slap_in"
        raise ValueError(f"a path starts with rules or players (or series), as in {example}; {quoted(path)} does not")
    if not rest:
        return Target(section, [(section,)])
    if section == "players":
        return _of_players(rest, names)
    steps = (section, *_steps(rest, most=2))  # a card's or a pattern's name may hold dots
    return Target(".".join(steps), [steps])


def _of_players(rest: str, names: Sequence[str]) -> Target:
    split = split_at_name(rest, [*names, EVERYONE])
    if split:
        name, steps = split[0], _steps(split[1])
        seats = [seat for seat, seated in enumerate(names) if name in (seated, EVERYONE)]
        return Target(".".join(("players", name, *steps)), [("players", seat, *steps) for seat in seats])
    if find_name(rest, [*names, EVERYONE]) is not None:
        raise ValueError(f"needs a setting after the player's name, as in players.{rest}.miss")
    if folded(rest) in ("add", "remove"):
        raise ValueError("players cannot be added or removed one by one. Give the whole list")
    raise ValueError(unknown("player", rest.partition(".")[0], [*names, EVERYONE]))


def split_at_name(text: str, names: Sequence[str]) -> tuple[str, str] | None:
    """`mia.reflex.mu` gives `Mia` and `reflex.mu`. Names may hold dots, so the longest that fits is meant."""
    dots = [place for place, letter in enumerate(text) if letter == "."]
    for dot in reversed(dots):
        name = find_name(text[:dot], names)
        if name is not None:
            return name, text[dot + 1 :]
    return None


def _steps(path: str, most: int = 0) -> list[str]:
    """In lower case, except for the ranks of cards."""
    steps = [folded(step) for step in path.split(".", maxsplit=most - 1)]
    return [step.upper() if step in ("j", "q", "k", "a") else step for step in steps]
