"""A table as typed, and changes to it. Nothing here validates a setting: `setups.py` does that.

A table is a dict of `rules`, `players` and `series`. Its sections and players are copies, but the values in them are
shared with the config, and so are replaced and never changed in place.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from cardslap_sim.config.defaults import Defaults
from cardslap_sim.config.paths import SECTIONS, Change, Target, get, names_in, put, resolve, typed_key, without
from cardslap_sim.config.people import People
from cardslap_sim.config.uncertainty import Doubted
from cardslap_sim.games import Game
from cardslap_simulate.settings.reading import Location, by_key, find_name, folded, is_cleared, read_number, unknown

MAX_LISTED = 64  # players, with those who are away

_NOBODY: People = {}

TypedTable = dict[str, Any]


class Problem(NamedTuple):
    """A fault, with the path that it is about and the place where that is written."""

    origin: Location
    path: str
    message: str
    is_contradiction: bool = False  # the value is fine in itself


class Base(NamedTuple):
    """A config's own table, as typed."""

    game: Game
    defaults: Defaults
    rules: Any
    players: Any
    series: Any = None
    doubted: Doubted = Doubted(False)
    people: People = _NOBODY  # what anyone is like whom `players` does not describe
    own_set: Sequence[Change] = ()  # the file's `set`, under which its games were played too, unlike `--set`


class Changed(NamedTuple):
    table: TypedTable  # whose players are a list of mappings, each with a name
    problems: list[Problem]
    targets: dict[Location, Target]  # by the origin of each change
    origins: dict[Location, Location]  # for each changed location, the origin of the last change to it


def changed(base: Base, changes: Sequence[Change] = ()) -> Changed:
    """Applies the changes in order, except that a whole value goes in before any part of it."""
    found = Changed({section: getattr(base, section) for section in SECTIONS}, [], {}, {})
    table = found.table
    for change in changes:
        section = folded(change.path)
        if section in SECTIONS:
            table[section] = change.value
            found.origins[(section,)] = change.origin
            found.targets[change.origin] = resolve(section, ())

    for section in ("rules", "series"):
        if is_cleared(table[section]):
            table[section] = {}
        elif isinstance(table[section], dict):
            table[section] = dict(table[section])
    try:
        table["players"] = _listed_players(table["players"], base)
    except ValueError as error:
        found.problems.append(Problem(found.origins.get(("players",), ("players",)), "players", str(error)))
        table["players"] = []

    _change_parts(found, [*_take_out_list_edits(table), *changes], base)
    return found


def _change_parts(found: Changed, changes: Sequence[Change], base: Base) -> None:
    names = tuple(names_in(found.table["players"]))
    parts = []
    for change in changes:
        is_whole = change.origin in found.targets
        is_of_nobody = not names and folded(change.path).startswith("players")  # the players' own fault is enough
        if is_whole or is_of_nobody:
            continue
        try:
            target = found.targets[change.origin] = resolve(change.path, names)
            parts += [(location, change) for location in target.locations]
        except ValueError as error:
            found.problems.append(Problem(change.origin, change.path, str(error)))

    for location, change in sorted(parts, key=lambda part: len(part[0])):
        try:
            _apply(found.table, location, change.value, base)
            found.origins[location] = change.origin
        except ValueError as error:
            found.problems.append(Problem(change.origin, change.path, str(error)))


def without_players(table: TypedTable, names: Collection[str]) -> TypedTable:
    """If one of them was to lay first, that goes back to the default."""
    everyone = names_in(table["players"])
    staying = [player for name, player in zip(everyone, table["players"], strict=True) if name not in names]
    rules, first = table["rules"], get(table["rules"], "first")
    if first is not None and find_name(first, everyone) in names:
        rules = without(rules, "first")
    return table | {"rules": rules, "players": staying}


def wrong_number_of_players(game: Game, amount: Any) -> str:
    seats = game.simulation.seats
    if amount > MAX_LISTED:
        return f"{amount:.15g} players are over the limit of {MAX_LISTED}, which counts those who are away"
    return f"{game.simulation.title} takes {seats[0]} to {seats[-1]} players (the limit), not {amount:.15g}"


def _listed_players(typed: Any, base: Base) -> list[Any]:
    game = base.game
    if is_cleared(typed):
        typed = base.defaults.config["players"]
    if isinstance(typed, Mapping):
        raise ValueError("expected a count or a list. Start each player's line with a dash: - {name: Mia}")
    if not isinstance(typed, list):
        typed = [{}] * _count_of_players(typed, game)
    if not 0 < len(typed) <= MAX_LISTED:
        raise ValueError(wrong_number_of_players(game, len(typed)))

    players = []
    for number, entry in enumerate(typed, start=1):
        player = dict(entry) if isinstance(entry, Mapping) else {"name": "" if entry is None else entry}
        if get(player, "name") is None:
            put(player, "name", f"P{number}")
        players.append(player)
    return players


def _count_of_players(typed: Any, game: Game) -> int:
    try:
        amount = read_number(typed)
    except ValueError:
        raise ValueError("expected a count, or a list such as [Dad, {name: Mia, profile: child}]") from None
    if not 0 < amount <= MAX_LISTED or amount != int(amount):
        raise ValueError(wrong_number_of_players(game, amount))
    return int(amount)


def _take_out_list_edits(table: TypedTable) -> Iterator[Change]:
    """The config's own `{add: ..., remove: ...}` are changes to the default."""
    owners: list[tuple[str, Location, Any]] = [("rules", ("rules",), table["rules"])]
    for seat, player in enumerate(table["players"]):
        if any(map(is_list_edit, player.values())):
            owners.append((f"players.{names_in([player])[0]}", ("players", seat), player))
    for path, origin, settings in owners:
        if isinstance(settings, dict):
            for key in [key for key, value in settings.items() if is_list_edit(value)]:
                yield Change(f"{path}.{key}", settings.pop(key), (*origin, key))


def owner_of(table: TypedTable, location: Location) -> tuple[Any, list[str]]:
    """The section or player that holds the setting at a location, and the keys that lead on from there."""
    if location[0] == "players":
        return table["players"][location[1]], [str(step) for step in location[2:]]
    return table[str(location[0])], [str(step) for step in location[1:]]


def _apply(table: TypedTable, location: Location, value: Any, base: Base) -> None:
    """Sets one rule or trait, or one entry of it. Raises ValueError if it cannot."""
    owner, (key, *deeper) = owner_of(table, location)
    if not isinstance(owner, dict):
        return  # validation reports it
    if deeper or is_list_edit(value):
        current = get(owner, key)
        if is_cleared(current):
            is_rule = location[0] == "rules"
            current = _default_rule(key, base) if is_rule else _default_trait(table, owner, key, base)
            if deeper and is_rule and current is None and key in base.defaults.rules:
                raise ValueError(f"{key} has no entries by default. Set it whole, or give one in the config to change")
        elif location[0] == "rules" and isinstance(current, list) and isinstance(_default_rule(key, base), Mapping):
            try:  # a deck that is typed as a list has entries too, once its repeats are added up
                current = getattr(base.game.simulation.rules.model_validate({key: current}), key)
            except ValidationError:
                return  # validation reports it
        value = _with_entry(current, deeper, value) if deeper else _edited_list(current, value)
    put(owner, key, value)


def _default_rule(key: str, base: Base) -> Any:
    return base.defaults.rules.get(key)


def _default_trait(table: TypedTable, player: dict[str, Any], key: str, base: Base) -> Any:
    if key != "slaps":
        return base.defaults.traits(get(player, "profile"), get(player, "age")).get(key)
    patterns = get(table["rules"], key)  # a player may slap all of the table's
    if is_cleared(patterns):
        patterns = _default_rule(key, base)
    return [item_name(pattern) for pattern in _items(patterns)]


def _with_entry(current: Any, steps: list[str], value: Any) -> Any:
    """Such as a card's count in a deck, or `run.length` among patterns."""
    if len(steps) == 1 and "." in steps[0] and not isinstance(current, Mapping | None):
        return _with_setting_of_an_item(_items(current), steps[0], value)
    if len(steps) > 1 or not isinstance(current, Mapping | None):
        raise ValueError("goes too deep: this setting has no such entries. Set it whole")
    # It must go last, since the order of a Ratscrew deck decides its games. Even `none` goes in, so that a misspelt
    # key is noticed, and as that word, since an entry with no value at all may be a slip of typing.
    entries, key = current or {}, folded(steps[0])
    return without(entries, key) | {typed_key(entries, key) or steps[0]: "none" if value is None else value}


def _with_setting_of_an_item(items: list[Any], entry: str, value: Any) -> list[Any]:
    name, _, key = entry.rpartition(".")
    names = [folded(item_name(item)) for item in items]
    if name not in names:
        raise ValueError(unknown("item", name, names))
    place = names.index(name)
    item = dict(items[place]) if isinstance(items[place], Mapping) else {"pattern": items[place]}
    put(item, key, value)
    return [*items[:place], item, *items[place + 1 :]]


def is_list_edit(value: object) -> bool:
    """Whether it is written as `{add: [...], remove: [...]}`."""
    return isinstance(value, dict) and bool(value) and all(folded(key) in ("add", "remove") for key in value)


def _items(value: Any) -> list[Any]:
    if value is None:
        return []
    if isinstance(value, str):
        return list(value.replace(",", " ").split())
    return list(value) if isinstance(value, list | tuple) else [value]


def item_name(item: Any) -> str:
    """What an item of a list goes by: a player's or a pattern's name, or else the item itself."""
    if isinstance(item, Mapping):
        return str(get(item, "name") or get(item, "pattern"))
    return str(item)


def _edited_list(current: Any, edit: Mapping[str, Any]) -> list[Any]:
    """Adding an item that is there replaces it."""
    edit = by_key(edit, ("add", "remove"))
    items = {folded(item_name(item)): item for item in _items(current)}
    for name in map(item_name, _items(edit.get("remove"))):
        if folded(name) not in items:
            raise ValueError(f"cannot remove what is not there: {unknown('item', name, items)}")
        del items[folded(name)]
    for item in _items(edit.get("add")):
        items[folded(item_name(item))] = item
    return list(items.values())
