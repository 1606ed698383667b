"""Words the API's messages for the page, from their parts. Nothing here reads their English.

A setting goes by its title in the schema, and advice on what to write in a config is left out.
"""

import functools
from collections.abc import Iterable, Mapping
from typing import Any

import cardslap_sim as cs

# For what has no title in the schema. A longer path takes the title of its start.
_OTHER_TITLES = {
    "balance.goals.minutes.p90": "when a game should be over",
    "balance.minutes": "how long you have",
    "balance.without": "which handicaps are welcome",
    "balance.budget": "the most games for the search",
    "balance": "your wishes for a fair card",
    "variants.what if": "your What if",
    "variants": "a comparison in your file",
    "sweep": "a comparison in your file",
    "played": "your record of games",
    "other_games": "your record of another game",
    "players": "who is playing",
    "rules": "the house rules",
    "series": "the games in a row",
}
_NOTED = ("wins", "minutes", "slaps", "scores", "tokens")  # the boxes of a noted game


@functools.cache
def game_schema(game: str) -> dict[str, Any]:
    for part in cs.schema()["allOf"]:
        if part["if"]["properties"]["game"]["const"] == game:
            return part["then"]
    raise cs.InputError("There is no such game")


@functools.cache
def player_schemas() -> dict[str, Any]:
    """By trait."""
    return cs.schema()["$defs"]["Player"]["properties"]


@functools.cache
def _titles(game: str) -> dict[str, dict[str, str]]:
    """By section and key."""
    schema = cs.schema()
    sections = {
        "players": schema["$defs"]["Player"],
        "series": schema["properties"]["series"]["anyOf"][0],
        "rules": game_schema(game)["properties"]["rules"]["anyOf"][0],
    }
    return {
        section: {key: setting["title"].lower() for key, setting in part["properties"].items()}
        for section, part in sections.items()
    }


class Wording:
    """For one game."""

    def __init__(self, game: str) -> None:
        self._titles = _titles(game)

    def title(self, path: str) -> str:
        """`players.Mia.cards` is "Mia's starting cards"."""
        match path.split("."):  # a name may hold dots
            case ["players", _, *_, "name"]:
                return "the name"
            case ["players", *name, key] if name and key in self._titles["players"]:
                whose = "everyone" if name == ["*"] else ".".join(name)
                return f"{whose}'s {self._titles['players'][key]}"
            case ["players", *name, key, _] if name and key in self._titles["players"]:  # such as `gamble.after`
                return self.title(path.rpartition(".")[0])
            case ["rules" | "series" as section, key, *_] if key in self._titles[section]:
                return self._titles[section][key]
            case ["played", _, key, *name] if key in _NOTED:
                return f"{'.'.join(name)}'s {key}" if name else key
        starts = (title for start, title in _OTHER_TITLES.items() if _is_under(path, start))
        return next(starts, "a setting in your file")

    def _mention(self, path: str) -> str:
        """In quotes any title is one thing, so “Jokers” and “Who races” take the same verb as “The deck”."""
        steps, title = path.split("."), self.title(path)
        match steps:
            case ["rules", _, *entry] if entry:
                return f"“{_capitalised(title)}: {'.'.join(entry)}”"
            case ["players", _, *_, key] if key != "name" and key in self._titles["players"]:
                return f"“{title}”"  # a name stays as it was typed
            case ["played", _, key, _, *_] if key in _NOTED:
                return f"“{title}”"
        return f"“{_capitalised(title)}”"

    def plain(self, message: str, subject: str = "") -> str:
        """`subject` is the path of the setting that it is about."""
        words = []
        for part in cs.Message(message).parts:
            if part.kind == "text":
                words.append(part.text)
            elif part.kind == "setting":
                words.append(self._mention(part.path))
            elif part.kind == "subject":
                words.append(f"{self._mention(subject)} ")
        return "".join(words)

    def error(self, error: Exception, changes: Mapping[str, Any] | None = None) -> list[str]:
        """A sentence for each fault. `changes` are those that were refused, by path."""
        if isinstance(error, OSError):
            return [of_system_error(error)]
        if isinstance(error, cs.ConfigError):
            faults = [(fault.path, fault.message) for fault in error.faults]
        else:
            faults = [("", str(message)) for message in error.args]
        return list(dict.fromkeys(self._fault(path, message, _paths_in(changes or {})) for path, message in faults))

    def _fault(self, path: str, message: str, changed: list[str]) -> str:
        """A clause always follows a colon, since it may begin with a name that must not get a capital."""
        words = self.plain(message, path)
        is_a_clash = bool(path and changed) and not _is_among(path, changed)
        if cs.Message(message).parts[0].kind == "subject":
            return f"That does not go with another setting: {words}" if is_a_clash else words
        if is_a_clash:
            return f"That does not go with {self._mention(path)}: {words}"
        if path and changed:
            return f"{self._mention(path)} cannot take that: {words}"
        return f"That cannot be done: {words}"


def _is_under(path: str, start: str) -> bool:
    return f"{path}.".startswith(f"{start}.")


def _is_among(path: str, changed: Iterable[str]) -> bool:
    is_a_new_name = path.endswith(".name")  # whose path has that name, where the change has the old one
    return is_a_new_name or any(_is_under(path, start) for start in changed)


def _paths_in(changes: Mapping[str, Any]) -> list[str]:
    """A variant's value is itself changes by path."""
    paths = list(changes)
    for path, value in changes.items():
        if path.startswith("variants.") and isinstance(value, dict):
            paths += value
    return paths


def of_system_error(error: OSError) -> str:
    return _capitalised(error.strerror or str(error))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
