"""Gives a player a new name, wherever a config speaks of them."""

import re
from typing import Any

from cardslap_sim.config.changes import get, names_in, put
from cardslap_simulate.settings.reading import find_name, folded

_NAMING = {"name", "first", "rules.first", "winner", "absent", "players"}  # their values are names
_BY_NAME = {"wins", "slaps", "scores", "players"}  # their keys are


def renamed(tree: dict[str, Any], seated: list[Any], old: str, new: Any) -> dict[str, Any]:
    names = names_in(seated)
    # A path such as players.Mia.toll, or a metric such as win_rate.Mia or score.Mia.median.
    in_path = re.compile(rf"^(?!rules\.|series\.)(\w+\.)({re.escape(old)})(?=$|\.[a-z_][\w.]*$)", re.IGNORECASE)

    def is_old(typed: Any) -> bool:
        return not isinstance(typed, list | dict) and find_name(typed, names) == old

    def key_of(key: str, under: str) -> str:
        if under in _BY_NAME and is_old(key):
            return str(new)
        return in_path.sub(lambda path: f"{path[1]}{new}" if is_old(path[2]) else path[0], key)

    def walk(value: Any, under: str) -> Any:
        if isinstance(value, list):
            return [walk(item, under) if isinstance(item, dict | list) or under in _NAMING else item for item in value]
        if isinstance(value, dict):
            own = [key for key in value if folded(key) == "name" and under != "players"]  # a pattern's
            return {key_of(key, under): one if key in own else walk(one, folded(key)) for key, one in value.items()}
        return new if under in _NAMING and is_old(value) else value

    tree = dict(tree)
    if not isinstance(typed := get(tree, "players"), list) or not all(
        isinstance(one, str) or get(one, "name") for one in typed
    ):
        put(tree, "players", seated)  # with the names that they had by default
    return walk(tree, "")
