"""Keeps the games under `played` meaning what they did when the config's own table changes."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from cardslap_sim.config.paths import get, names_in
from cardslap_sim.config.people import person_in, seat_of
from cardslap_sim.config.played import GAMES_ABOVE, differences_of, is_games_above, own_table, table_with
from cardslap_sim.config.typed_table import Base, TypedTable, is_list_edit
from cardslap_simulate.settings.reading import find_name, folded
from cardslap_simulate.tables.slowdown import SLOWDOWN


def keeping_meaning(items: Sequence[Any], before: Base, now: Base) -> list[Any]:
    """Ends the list with one `games_above` that leads from today's table back to that of the last games, if need be."""
    kept = list(items)
    while kept and is_games_above(kept[-1]):
        kept.pop()
    if not kept:
        return []
    then = table_above(items[len(kept) :], before)
    changes, absent = _way_back(own_table(now), then)
    changes = {path: value for path, value in changes.items() if _is_inherited(path, kept)}
    line = {key: value for key, value in (("with", changes), ("absent", absent)) if value}
    return [*kept, {GAMES_ABOVE: line}] if line else kept


def table_above(items: Sequence[Any], base: Base) -> TypedTable:
    """The table that an entry would start from, if it stood above these items."""
    table = own_table(base)
    for item in reversed(items):
        if is_games_above(item):
            table = table_with(base, table, differences_of(item)).table
    return table


def without_idle_lines(items: Sequence[Any]) -> list[Any]:
    """A `games_above` at the top of the list has no games above it."""
    return list(itertools.dropwhile(is_games_above, items))


def _way_back(now: TypedTable, then: TypedTable) -> tuple[dict[str, Any], list[str]]:
    """The changes by path, and who has joined since."""
    changes = _differences("rules", now["rules"], then["rules"])
    changes.pop(SLOWDOWN, None)  # it is what is known of the table, and no house rule
    names_now, names_then = names_in(now["players"]), names_in(then["players"])
    if [name for name in names_now if name in names_then] != names_then:  # someone has left, or changed seats
        changes["players"] = [seat_of(player) for player in then["players"]]
        for name, player in zip(names_then, then["players"], strict=True):
            known = now["people"].get(find_name(name, list(now["people"])), {})
            changes |= _differences(f"players.{name}", known, person_in(player))
        return changes, []
    players_now = dict(zip(names_now, now["players"], strict=True))
    for name, player in zip(names_then, then["players"], strict=True):
        changes |= _differences(f"players.{name}", players_now[name], player)
    return changes, [name for name in names_now if name not in names_then]


def _differences(path: str, now: Mapping[str, Any], then: Mapping[str, Any]) -> dict[str, Any]:
    keys = dict.fromkeys(folded(key) for key in (*now, *then))
    return {f"{path}.{key}": get(then, key) for key in keys if get(now, key) != get(then, key)}


def _is_inherited(path: str, items: Sequence[Any]) -> bool:
    """Whether any entry takes this setting from the table below it. On a ladder, each has its own handicaps."""
    if path == "players":
        return True
    for item in reversed(items):
        is_shared = is_games_above(item)
        changes = get(get(item, GAMES_ABOVE) if is_shared else item, "with")
        has_its_own = isinstance(changes, dict) and path in changes and not is_list_edit(changes[path])
        if is_shared and has_its_own:
            return False
        if not is_shared and not has_its_own:
            return True
    return False
