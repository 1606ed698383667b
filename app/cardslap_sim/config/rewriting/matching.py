"""Tells which old item each new item of a list or mapping is, so that it can keep its text and comments."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from cardslap_sim.config.parsing import Node
from cardslap_sim.config.paths import get
from cardslap_sim.config.typed_table import item_name


class Item(NamedTuple):
    old: int | None  # its number among the node's children, unless it is new
    key: str | None
    value: Any


def in_the_same_places(node: Node, new: Any) -> list[Item] | None:
    """Each new item is the old one in its place. None if their numbers differ, or some keys come from a `<<`."""
    if len(new) != len(node.children) or len(node.value) != len(node.children):
        return None
    if isinstance(new, list):
        return [Item(number, None, value) for number, value in enumerate(new)]
    return [Item(number, key, value) for number, (key, value) in enumerate(new.items())]


def of_mapping(node: Node, new: dict[str, Any], keep_merges: bool) -> list[Item]:
    """In the text's own order, and then the new keys."""
    items = []
    own_keys = set()
    keep_merges = keep_merges and node.value.keys() <= new.keys()
    for number, child in enumerate(node.children):
        key = child.key.value if child.key else ""
        if key in new:
            items.append(Item(number, key, new[key]))
            own_keys.add(key)
        elif key not in node.value and keep_merges:  # it is `<<`
            items.append(Item(number, key, child.value))
    for key, value in new.items():
        is_inherited = keep_merges and key in node.value and node.value[key] == value
        if key not in own_keys and not is_inherited:
            items.append(Item(None, key, value))
    return items


def of_list(old: Sequence[Any], new: Sequence[Any]) -> list[Item]:
    matches: dict[int, int] = {}  # from each new position to an old one
    # An edit shares the items that it leaves alone, and that tells equal ones apart.
    for identity in (_object_itself, _name, repr):
        _match_by(identity, old, new, matches)

    if len(old) == len(new):
        _match_changed_mappings(old, new, matches)
    return [Item(matches.get(position), None, value) for position, value in enumerate(new)]


def _match_changed_mappings(old: Sequence[Any], new: Sequence[Any], matches: dict[int, int]) -> None:
    """What is left in the place of a mapping with no name is that mapping, changed."""
    taken = set(matches.values())
    left = [position for position in range(len(new)) if position not in matches]
    for position in left:
        if position in taken:
            continue
        was, now = old[position], new[position]
        if isinstance(was, dict) and isinstance(now, dict) and _name(was) is None:
            has_something_the_same = any(key in now and now[key] == value for key, value in was.items())
            if len(left) == 1 or has_something_the_same or not was:
                matches[position] = position


def _match_by(
    identity: Callable[[Any], Hashable], old: Sequence[Any], new: Sequence[Any], matches: dict[int, int]
) -> None:
    """Adds to `matches` the unmatched items that have the same identity, in order. None is no identity."""
    taken = set(matches.values())
    waiting: dict[Hashable, list[int]] = {}
    for position in reversed(range(len(old))):
        if position not in taken and identity(old[position]) is not None:
            waiting.setdefault(identity(old[position]), []).append(position)
    for position, value in enumerate(new):
        if position not in matches and waiting.get(identity(value)):
            matches[position] = waiting[identity(value)].pop()


def _object_itself(item: Any) -> int | None:
    return id(item) if isinstance(item, dict | list) else None


def _name(item: Any) -> str | None:
    """`Bo` and `{name: Bo, age: 9}` are one player."""
    if isinstance(item, list) or (isinstance(item, dict) and not (get(item, "name") or get(item, "pattern"))):
        return None
    return item_name(item)
