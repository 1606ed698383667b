"""Changes by path, such as `players.Mia.reflex.mu: 600`, and how they alter a config's rules and players."""

import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardslap_sim.games import Game
from cardslap_simulate.players.player import Player
from cardslap_simulate.players.profiles import usual_traits
from cardslap_simulate.settings.reading import (
    Location,
    by_key,
    find_name,
    folded,
    is_cleared,
    quoted,
    read_name,
    unknown,
)

EVERYONE = "*"
SECTIONS = ("rules", "players", "series")  # what a path can start with


class Change(NamedTuple):
    path: str
    value: Any
    origin: Location  # where it is written


class Target(NamedTuple):
    """A path, understood."""

    path: str  # in its standard spelling
    locations: list[Location]  # one for each player that it means


def flatten(changes: Mapping[str, Any], origin: Location, prefix: str = "") -> Iterator[Change]:
    """Reads `{rules: {slap_in: never}}` as `rules.slap_in: never`. A setting's own value stays whole."""
    for key, value in changes.items():
        path, where = prefix + key, (*origin, key)
        head, *rest = folded(path).split(".")
        is_player = head == "players" and not any(step in Player.model_fields for step in rest[1:])
        if (
            isinstance(value, Mapping)
            and ((head in ("rules", "series") and not rest) or is_player)
            and not is_range(value)
        ):
            yield from flatten(value, where, f"{path}.")
        else:
            yield Change(path, value, where)


def is_range(value: object) -> bool:
    return isinstance(value, Mapping) and bool({"from", "to"} & set(map(folded, value)))


def get(mapping: Any, key: str) -> Any:
    """An entry by its key in any letter case."""
    entries = mapping.items() if isinstance(mapping, Mapping) else ()
    return next((value for typed, value in entries if folded(typed) == folded(key)), None)


def put(mapping: dict[str, Any], key: str, value: Any) -> None:
    mapping[next((typed for typed in mapping if folded(typed) == folded(key)), key)] = value


def resolve(path: str, names: Sequence[str]) -> Target:
    """Raises ValueError for a path that leads nowhere. Names may hold dots."""
    head, _, rest = path.strip().partition(".")
    if folded(head) not in SECTIONS:
        example = f"players.{path.strip()}" if find_name(head, names) else "rules.slap_in"
        raise ValueError(f"a path starts with rules or players (or series), as in {example}; {quoted(path)} does not")
    if not rest:
        return Target(folded(head), [(folded(head),)])
    if folded(head) != "players":
        steps = [folded(head), *_steps(rest)]
        return Target(".".join(steps), [tuple(steps)])
    for dot in reversed([match.start() for match in re.finditer(r"\.", rest)]):
        name, steps = find_name(rest[:dot], [*names, EVERYONE]), _steps(rest[dot + 1 :])
        if name is not None:
            seats = [seat for seat, seated in enumerate(names) if name in (seated, EVERYONE)]
            return Target(".".join(("players", name, *steps)), [("players", seat, *steps) for seat in seats])
    if find_name(rest, [*names, EVERYONE]) is not None:
        raise ValueError(f"needs a setting after the player's name, as in players.{rest}.miss")
    if folded(rest) in ("add", "remove"):
        raise ValueError("players cannot be added or removed one by one. Give the whole list")
    raise ValueError(unknown("player", rest.partition(".")[0], [*names, EVERYONE]))


def _steps(path: str) -> list[str]:
    return [step.upper() if step in ("j", "q", "k", "a") else step for step in map(folded, path.split("."))]


def names_in(players: list[Any]) -> list[str]:
    names = []
    for player in players:
        try:
            names.append(read_name(get(player, "name")))
        except ValueError:
            names.append("")  # validation reports it
    return names


def apply(table: dict[str, Any], location: Location, value: Any, game: Game) -> None:
    """Sets one rule or player setting of `table`, or one entry of it. Raises ValueError if it cannot."""
    is_rule = location[0] != "players"
    owner = table[str(location[0])] if is_rule else table["players"][location[1]]
    key, *deeper = map(str, location[1 if is_rule else 2 :])
    if not isinstance(owner, dict):
        return  # validation reports it
    if deeper or is_edit(value):
        current = get(owner, key)
        if is_cleared(current):
            current = _default(table, owner, key, game)
        if deeper and is_rule and current is None and key in game.simulation.rules.model_fields:
            raise ValueError(f"{key} has no entries by default. Set it whole, or give one in the config to change")
        value = _with_entry(current, deeper, value) if deeper else _edited(current, value)
    put(owner, key, copy.deepcopy(value))


def _default(table: dict[str, Any], owner: dict[str, Any], key: str, game: Game) -> Any:
    rule = game.simulation.rules.model_fields.get(key)
    default_rule = rule and rule.get_default(call_default_factory=True)
    if key == "slaps" and rule:
        default_rule = [pattern.name for pattern in default_rule]
    if owner is table["rules"]:
        return default_rule
    if key == "slaps":  # a player's default is all of the table's
        patterns = get(table["rules"], key)
        return list(map(_item_name, _items(default_rule if is_cleared(patterns) else patterns)))
    return usual_traits(get(owner, "profile"), get(owner, "age")).get(key)


def _with_entry(current: Any, steps: list[str], value: Any) -> dict[str, Any]:
    if len(steps) > 1 or not isinstance(current, Mapping | None):
        raise ValueError("goes too deep: this setting has no such entries. Set it whole")
    entries = {key: entry for key, entry in (current or {}).items() if folded(key) != folded(steps[0])}
    return entries | {steps[0]: value}  # even `none`, so that a misspelt key is noticed


def is_edit(value: object) -> bool:
    return isinstance(value, Mapping) and bool(value) and set(map(folded, value)) <= {"add", "remove"}


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        return list(value.replace(",", " ").split())
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _item_name(item: Any) -> str:
    return str(get(item, "name") or get(item, "pattern") if isinstance(item, Mapping) else item)


def _edited(current: Any, edit: Mapping[str, Any]) -> list[Any]:
    """A list with `{add: [...], remove: [...]}` applied. Adding an item that is there replaces it."""
    edit = by_key(edit, ("add", "remove"))
    items = {folded(_item_name(item)): item for item in _items(current)}
    for name in map(_item_name, _items(get(edit, "remove"))):
        if folded(name) not in items:
            raise ValueError(f"cannot remove what is not there: {unknown('item', name, items)}")
        del items[folded(name)]
    return list((items | {folded(_item_name(item)): item for item in _items(get(edit, "add"))}).values())
