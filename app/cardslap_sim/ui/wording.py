"""Puts the API's messages into the page's words. All that the page shows of them passes through here.

The API speaks to someone who is editing a config: "needs more cards than hand_size (3)". Here a setting goes by its
title in the schema, and advice on what to write in a config is left out.
"""

import functools
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import cardslap_sim as cs

# For what has no title in the schema. A longer path takes the title of its start.
_OTHER_TITLES = {
    "balance.goals.minutes.p90": "when a game should be over",
    "balance.minutes": "how long you have",
    "balance.without": "which handicaps are welcome",
    "balance": "your wishes for a fair card",
    "variants.what if": "your What if",
    "variants": "a comparison in your file",
    "sweep": "a comparison in your file",
    "played": "the games that you have noted",
    "other_games": "your record of another game",
    "players": "who is playing",
    "rules": "the house rules",
    "series": "the games in a row",
}
_QUOTED = r"(?<!\w)'[^'\n]*'(?!\w)"
_ENDS_A_SENTENCE = re.compile(r"(?<=[.?])\s+(?=[A-Z])")


@functools.cache
def game_schema(game: str) -> dict[str, Any]:
    for part in cs.schema()["allOf"]:
        if part["if"]["properties"]["game"]["const"] == game:
            return part["then"]
    raise cs.InputError("There is no such game")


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


def _any_of(words: Iterable[str]) -> str:
    """A pattern that prefers the longest."""
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


class Wording:
    """For one table. People's names and anything in quotes are the user's own text, and stay as they are."""

    def __init__(self, game: str, names: Collection[str]) -> None:
        self._titles = _titles(game)
        self._names = names
        name = _any_of(names)
        keys = {*_top_level_keys(), *(key for section in self._titles.values() for key in section)}
        self._own_text = re.compile(rf"{_QUOTED}|(?<!\w)(?:{name})(?!\w)")
        self._config_syntax = re.compile(rf"[{{}}`]|\[\]|--\w|\bYAML\b|\bbalance\.\w|\b(?:{_any_of(keys)}): \S")
        path = rf"players\.(?:{name}|\*)\.\w+|(?:rules|series|balance|played)(?:\.\w+)+"
        key = r"(?<![\w/\\.-])[a-z]+(?:_[a-z0-9]+)+(?![\w/\\-]|\.\w)"  # such as slap_in, but not my_table.yaml
        self._words = re.compile(rf"{self._own_text.pattern}|\b(?P<path>{path})|(?P<key>{key})")

    def title(self, path: str) -> str:
        """`players.Mia.cards` is "Mia's starting cards"."""
        section, _, rest = path.partition(".")
        owner, _, setting = rest.rpartition(".")
        if section == "players" and setting in self._titles["players"] and owner:
            whose = "everyone" if owner == "*" else owner
            return f"{whose}'s {self._titles['players'][setting]}"
        key = rest.partition(".")[0]
        if section in ("rules", "series") and key in self._titles[section]:
            return self._titles[section][key]
        starts = (title for start, title in _OTHER_TITLES.items() if f"{path}.".startswith(f"{start}."))
        return next(starts, "a setting in your file")

    def _is_about_the_file(self, sentence: str) -> bool:
        """Whether it says what to write in a config."""
        return bool(self._config_syntax.search(self._own_text.sub("", sentence)))

    def plain(self, message: str) -> str:
        first, *others = _ENDS_A_SENTENCE.split(message)
        kept = [first, *(one for one in others if not self._is_about_the_file(one))]
        in_words = self._words.sub(self._in_words, " ".join(kept))
        return in_words.replace("your config", "your file").replace("the baseline", "your own rules")

    def _in_words(self, found: re.Match[str]) -> str:
        if found["path"]:
            return self.title(found["path"])
        if key := found["key"]:
            titles = self._titles["players"] | self._titles["rules"]
            return titles.get(key, key.replace("_", " "))
        return found[0]

    def error(self, error: Exception, changes: Mapping[str, Any] | None = None) -> list[str]:
        """A line for each fault. One that is not in the settings being changed says which setting it is in."""
        if isinstance(error, OSError):
            return [of_system_error(error)]
        if not isinstance(error, cs.ConfigError):
            return [_capitalised(self.plain(str(line))) for line in error.args]
        touched = _paths_in(changes or {})
        lines = []
        for fault in error.faults:
            message = self.plain(fault.message)
            is_touched = any(f"{fault.path}.".startswith(f"{path}.") for path in touched)
            if fault.path and not is_touched and not fault.path.endswith(".name"):
                message = f"That does not go with {self.title(fault.path)}: {message}"
            lines.append(message if message.startswith(tuple(self._names)) else _capitalised(message))
        return list(dict.fromkeys(lines))


@functools.cache
def _top_level_keys() -> list[str]:
    return list(cs.schema()["properties"])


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
