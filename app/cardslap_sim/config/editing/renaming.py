"""Gives players new names, wherever a config speaks of them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from cardslap_sim.config import loading
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import PLAYER_KEYS, get, names_in, put, split_at_name
from cardslap_sim.config.played import GAMES_ABOVE
from cardslap_sim.config.rewriting.splicing import spliced
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_sim.games import GAMES
from cardslap_simulate.settings.reading import find_name, folded

Rule = Callable[[Any], Any]  # for a value: the same with its names changed


def renamed(loaded: Loaded, new_names: Mapping[str, str]) -> Loaded:
    """`new_names` go by the old ones, and all change at once."""
    loaded = _with_everyone_named(loaded)
    _refuse_namesakes(loaded, new_names)
    everyone = list(dict.fromkeys(name for names in _tables(loaded) for name in names))
    tree = _Renamer(new_names, everyone).config(loaded.tree)
    result = loading.load(spliced(loaded.document, tree, by_position=(list, dict)))
    if _meaning(result, {}) != _meaning(loaded, new_names):  # as with `first: None`, which is nobody
        old, new = next(iter(new_names.items()))
        message = f"'{new}' would be taken for something else in the rules or in earlier games. Choose another name"
        raise ConfigError(ConfigFault(message, path=f"players.{old}.name"))
    return result


def _with_everyone_named(loaded: Loaded) -> Loaded:
    """Players who were only counted are P1, P2 and so on."""
    typed = get(loaded.tree, "players")
    if isinstance(typed, list) and all(not isinstance(one, dict) or get(one, "name") is not None for one in typed):
        return loaded
    tree = dict(loaded.tree)
    put(tree, "players", loaded.typed_players)
    return loading.load(spliced(loaded.document, tree))


def _tables(loaded: Loaded) -> Iterator[list[str]]:
    """The names at each table of each game."""
    for game in (loaded, *loaded.other_games.values()):
        yield names_in(game.typed_players)
        yield from (scenario.setup.names for scenario in game.plan.scenarios)
        yield from (entry.noted.setup.names for entry in game.record)


def _refuse_namesakes(loaded: Loaded, new_names: Mapping[str, str]) -> None:
    listed = loaded.listed.names
    for old, new in new_names.items():
        if new in new_names or new in listed:  # that name is given up, or else loading says that it is repeated
            continue
        if any(old in names and new in names for names in _tables(loaded)):
            message = f"someone called {new} was in earlier games with {old}"
            raise ConfigError(ConfigFault(message, path=f"players.{old}.name"))


def _meaning(loaded: Loaded, new_names: Mapping[str, str]) -> list[Any]:
    """What a change of names must leave as it is."""
    found: list[Any] = [[new_names.get(name, name) for name in names] for names in _tables(loaded)]
    for game in (loaded, *loaded.other_games.values()):
        found += [(entry.noted.wins, entry.noted.totals) for entry in game.record]
        setups = [game.own, *(entry.noted.setup for entry in game.record)]
        found += [getattr(setup.rules, "first", None) is None for setup in setups]
    return found


def _players_metrics() -> set[str]:
    """The metrics and columns that each player has, such as `win_rate`."""
    names = []
    for game in GAMES.values():
        names += [metric.name for metric in game.analysis.metrics(["*"])]
        names += [*game.analysis.schema(["*"]), f"{game.ladder_handicap}.*", "tokens.*"]
    return {name.removesuffix(".*") for name in names if name.endswith(".*")}


def _each(rule: Rule) -> Rule:
    """For one value or a list of them."""
    return lambda value: [rule(item) for item in value] if isinstance(value, list) else rule(value)


def _by_key(value: Any, rules: Mapping[str, Rule]) -> Any:
    """A mapping, with the rule for each key applied to its value."""
    if not isinstance(value, dict):
        return value
    return {key: rules[folded(key)](own) if folded(key) in rules else own for key, own in value.items()}


def _each_value(rule: Rule) -> Rule:
    return lambda value: {key: rule(own) for key, own in value.items()} if isinstance(value, dict) else value


def _each_key(rule: Rule) -> Rule:
    return lambda value: {rule(key): own for key, own in value.items()} if isinstance(value, dict) else value


class _Renamer:
    """Each method takes one part of a valid config, as typed."""

    def __init__(self, new_names: Mapping[str, str], everyone: list[str]) -> None:
        self._new_names = new_names
        self._everyone = everyone
        self._players_metrics = _players_metrics()

    def config(self, tree: Any) -> Any:
        metrics = _each_key(self._metric)
        rules: dict[str, Rule] = {
            "players": self._players,
            "rules": lambda value: _by_key(value, {"first": self._name}),
            "played": _each(self._entry),
            "set": self._changes,
            "variants": _each_value(self._changes),
            "sweep": self._options,
            "balance": lambda value: _by_key(value, {"options": self._options, "goals": metrics}),
            "precision": metrics,
            "rates": _each_value(self._rate),
            "other_games": _each_value(self.config),
        }
        return _by_key(tree, rules)

    def _name(self, typed: Any) -> Any:
        if typed is None or isinstance(typed, list | dict):
            return typed
        return self._new_names.get(find_name(typed, self._everyone) or "", typed)

    def _names(self, typed: Any) -> Any:
        """A list, or `Dad, Mia`."""
        if isinstance(typed, str) and ", " in typed:
            names = [self._name(name) for name in typed.split(", ")]
            return typed if names == typed.split(", ") else names
        renamed_names = _each(self._name)(typed)
        return [renamed_names] if isinstance(renamed_names, str) and ", " in renamed_names else renamed_names

    def _players(self, typed: Any) -> Any:
        if not isinstance(typed, list):
            return typed
        return [_by_key(one, {"name": self._name}) if isinstance(one, dict) else self._name(one) for one in typed]

    def _entry(self, typed: Any) -> Any:
        by_name = _each_key(self._name)
        rules: dict[str, Rule] = {
            "winner": _each(self._name),
            "absent": self._names,
            "wins": by_name,
            "slaps": by_name,
            "scores": by_name,
            "tokens": by_name,
            "with": self._changes,
            GAMES_ABOVE: self._entry,
        }
        return _by_key(typed, rules)

    def _rate(self, conditions: Any) -> Any:
        names = _each(self._name)
        return _each_key(self._metric)(_by_key(conditions, {"winner": names, "first": names}))

    def _metric(self, key: str) -> str:
        """Such as `win_rate.Mia`."""
        kind, _, name = key.partition(".")
        return f"{kind}.{self._name(name)}" if name and folded(kind) in self._players_metrics else key

    def _options(self, typed: Any) -> Any:
        return self._changes(typed, are_lists=True)

    def _changes(self, typed: Any, prefix: str = "", are_lists: bool = False) -> Any:
        """Values by path, or with `are_lists` lists of values. `prefix` is the part of the path that holds them."""
        if not isinstance(typed, dict):
            return typed
        found = {}
        for key, value in typed.items():
            path = prefix + key
            new_key = self._path(path)
            if prefix:
                new_key = new_key.removeprefix(self._path(prefix.removesuffix(".")) + ".")
            rule = self._rule_for(path)
            if isinstance(value, dict) and self._holds_settings(path):
                value = self._changes(value, f"{path}.", are_lists)
            elif rule:
                value = _each(rule)(value) if are_lists else rule(value)
            found[new_key] = value
        return found

    def _split(self, path: str) -> tuple[str, str] | None:
        """The player that a path is about, and the rest of it, which may be empty."""
        section, _, rest = path.strip().partition(".")
        if folded(section) != "players" or not rest:
            return None
        split = split_at_name(rest, self._everyone)
        if split and folded(split[1].partition(".")[0]) in PLAYER_KEYS:
            return split
        name = find_name(rest, self._everyone)
        return None if name is None else (name, "")

    def _path(self, path: str) -> str:
        split = self._split(path)
        if split is None or split[0] not in self._new_names:
            return path
        name, setting = split
        steps = [path.partition(".")[0], self._new_names[name], setting]
        trailing_spaces = path[len(path.rstrip()) :]  # they keep two changes to one path apart
        return ".".join(step for step in steps if step) + trailing_spaces

    def _holds_settings(self, path: str) -> bool:
        """Whether a mapping at this path is more changes, as in `players.Mia: {age: 9}`."""
        split = self._split(path)
        return folded(path) in ("rules", "players") or (split is not None and not split[1])

    def _rule_for(self, path: str) -> Rule | None:
        if folded(path) == "players":
            return self._players
        return self._name if folded(path) == "rules.first" else None
