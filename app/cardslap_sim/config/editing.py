"""Changes a config as its owner would: comments stay, and the games under `played` go on meaning what they did."""

import copy
import functools
import re
from collections.abc import Mapping, Sequence
from typing import Any

from cardslap_sim.config import loading, overrides, parking
from cardslap_sim.config.changes import Change, flatten, get, is_edit, names_in, put
from cardslap_sim.config.document import read_text
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.played import corrected, keeping_meaning
from cardslap_sim.config.renaming import renamed
from cardslap_sim.config.setups import Base, build
from cardslap_sim.config.splicing import spliced
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_sim.games import GAMES
from cardslap_simulate.settings.reading import find_name, folded, unknown


def edited(loaded: Loaded, changes: Mapping[str, Any], is_correction: bool = False) -> Loaded:
    given = [overrides.given(path, value, "") for path, value in changes.items()]
    loaded = _as_file(loaded)
    for change in given:
        if folded(change.path) == "game" and folded(change.value) in GAMES.keys() - {loaded.plan.game.name}:
            loaded = _reloaded(loaded, parking.with_game(loaded, folded(change.value)))
    tree = copy.deepcopy(loaded.tree)
    for change in given:
        if not overrides.is_by_path(change):
            _drop_if_cleared(tree, overrides.set_top_level(tree, change))
    of_table = overrides.by_path([one for change in given for one in _reseated(loaded, change)])
    renames = [change for change in of_table if re.fullmatch(r"players\.(?s:.+)\.name", change.path)]
    tree = _with_table(loaded, tree, [change for change in of_table if change not in renames], is_correction)
    text = loaded.as_text()
    for path, new, _ in renames:
        old = _name(loaded, path[len("players.") : -len(".name")])
        if new not in loaded.own.names and any({old, new} <= set(one.setup.names) for one in loaded.plan.played):
            raise ConfigError(ConfigFault(f"someone called {new} was in earlier games with {old}", path=path))
        rename = functools.partial(renamed, seated=loaded.seated, old=old, new=new)
        tree, text = rename(tree), parking.with_waiting_changed(text, rename)
    return _reloaded(loaded, spliced(text, loaded.tree, tree))


def after_game(loaded: Loaded, winner: str, date: str | None) -> Loaded:
    loaded, setup, ladder = _as_file(loaded), loaded.own, loaded.plan.game.simulation.ladder
    winner = _name(loaded, winner)
    in_force = {change.path: change.value for change in loaded.common if not folded(change.path).startswith("series")}
    standing = _by_path(loaded, setup.names, ladder.standing(setup)) if setup.step else {}
    entry = {"date": date, "winner": winner, "with": in_force | standing}
    changes: dict[str, Any] = {"played": [*loaded.top.played, {key: value for key, value in entry.items() if value}]}
    if any(player.slap_share is not None for player in setup.players):  # which `played` would make uncertain
        changes["uncertainty"] = "none"
    noted, moved = edited(loaded, changes), ladder.moved(setup, setup.names.index(winner))
    return edited(noted, _by_path(loaded, setup.names, moved)) if setup.step else noted


def before_last_game(loaded: Loaded) -> Loaded:
    """The ladder goes back only if it stands where that game left it."""
    if not loaded.plan.played:
        raise ConfigError(ConfigFault("there is no game to take back", loaded.document.name, path="played"))
    last, setup, ladder = loaded.plan.played[-1], loaded.own, loaded.plan.game.simulation.ladder
    shorter, then = edited(loaded, {"played": list(loaded.top.played[:-1]) or None}), last.setup
    if not (last.wins and last.games == sum(last.wins) == 1 and setup.step):
        return shorter
    moved = ladder.moved(then._replace(series=setup.series), last.wins.index(1))
    now, left = _by_path(loaded, setup.names, ladder.standing(setup)), _by_path(loaded, then.names, moved)
    before = {path: one for path, one in _by_path(loaded, then.names, ladder.standing(then)).items() if path in now}
    return edited(shorter, before) if all(now[path] == left[path] for path in before) else shorter


def _by_path(loaded: Loaded, names: Sequence[str], handicaps: Sequence[int]) -> dict[str, int]:
    setting = loaded.plan.game.simulation.ladder.handicap
    return {f"players.{name}.{setting}": one for name, one in zip(names, handicaps, strict=True)}


def _name(loaded: Loaded, typed: Any) -> str:
    if (name := find_name(typed, loaded.own.names)) is None:
        raise ConfigError(ConfigFault(unknown("player", typed, loaded.own.names), path="players"))
    return name


def _as_file(loaded: Loaded) -> Loaded:
    """With a text of its own, that says all of it."""
    is_whole = loaded.document.text is not None and not loaded.overrides
    return loaded if is_whole else _reloaded(loaded, loaded.as_text())


def _reloaded(loaded: Loaded, text: str) -> Loaded:
    return loading.load(read_text(text, loaded.document.name))


def _drop_if_cleared(tree: Any, keys: Sequence[Any]) -> None:
    """And a section that this leaves empty."""
    typed = next(key for key in tree if folded(key) == folded(keys[0]))
    if keys[1:] and isinstance(tree[typed], dict):
        _drop_if_cleared(tree[typed], keys[1:])
    if tree[typed] is None or (keys[1:] and tree[typed] == {}):
        del tree[typed]


def _with_table(loaded: Loaded, tree: dict[str, Any], changes: list[Change], is_correction: bool) -> dict[str, Any]:
    built = build(loaded.base, changes)
    if refused := [one for one in built.problems if overrides.label_of(one.origin) is not None]:
        raise ConfigError(*(ConfigFault(one.message, path=one.path) for one in refused))
    locations = [location for target in built.targets.values() for location in target.locations]
    for section, *steps in locations:
        owner = built.table[str(section)][steps.pop(0)] if steps and section == "players" else built.table[str(section)]
        if steps and isinstance(owner, dict) and any(folded(key) == steps[0] for key in owner):
            _drop_if_cleared(owner, steps[:1])
    for section in dict.fromkeys(str(location[0]) for location in locations):
        put(tree, section, _as_typed(built.table[section], get(tree, section)) or None)
        _drop_if_cleared(tree, [section])
    now: Base = loaded.base._replace(**built.table)
    if loaded.common and build(now, loaded.common).setup != build(loaded.base, [*loaded.common, *changes]).setup:
        # `set` would undo the change, so it goes there too.
        kept = {one.path: one.value for one in flatten(loaded.top.set, ())}
        put(tree, "set", kept | {change.path: change.value for change in changes})
    if locations and built.setup and get(tree, "played"):
        played, base = loaded.top.played, loaded.base
        put(tree, "played", corrected(played, base, changes) if is_correction else keeping_meaning(played, base, now))
    return tree


def _reseated(loaded: Loaded, change: Change) -> list[Change]:
    """Spells out `players: {add: ..., remove: ...}`."""
    if folded(change.path) != "players" or not is_edit(change.value):
        return [change]
    joining, leaving = (
        one if isinstance(one := get(change.value, key) or [], list) else [one] for key in ("add", "remove")
    )
    leaving, seated = [_name(loaded, name) for name in leaving], loaded.seated
    staying = [player for name, player in zip(names_in(seated), seated, strict=True) if name not in leaving]
    had_first_turn = find_name(get(loaded.base.rules, "first"), leaving)
    return [
        change._replace(value=[*staying, *joining]),
        *[overrides.given("rules.first", None, "")] * bool(had_first_turn),
    ]


def _as_typed(section: Any, typed: Any) -> Any:
    """A player who was written as a bare name, and still has no settings, stays so."""
    if not isinstance(section, list) or not isinstance(typed, list):
        return section
    return [player["name"] if list(player) == ["name"] and player["name"] in typed else player for player in section]
