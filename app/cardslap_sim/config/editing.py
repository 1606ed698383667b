"""Changes a config as its owner would: comments stay, and the games under `played` go on meaning what they did."""

import copy
import re
from collections.abc import Mapping, Sequence
from typing import Any

from cardslap_sim.config import loading, overrides
from cardslap_sim.config.changes import Change, flatten, get, is_edit, names_in, put
from cardslap_sim.config.document import read_text
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.played import corrected, keeping_meaning
from cardslap_sim.config.renaming import renamed
from cardslap_sim.config.setups import Base, build
from cardslap_sim.config.splicing import in_flow, spliced
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_simulate.fields import find_name, folded, unknown

# These mean something in one game only. While the other is chosen they wait in comments, with the players of the time.
_OF_ONE_GAME = (
    "rules", "series", "played", "comeback", "set", "variants", "sweep", "sample", "rates", "precision", "balance",
)  # fmt: skip
_PARKED = "# kept for {}| "


def edited(loaded: Loaded, changes: Mapping[str, Any], is_correction: bool = False) -> Loaded:
    given = [overrides.given(path, value, "") for path, value in changes.items()]
    loaded = _as_file(loaded)
    for change in given:
        if folded(change.path) == "game" and folded(change.value) != loaded.plan.game.name:
            loaded = _with_game(loaded, folded(change.value))
    tree = copy.deepcopy(loaded.tree)
    for change in given:
        if not overrides.is_by_path(change):
            _drop_if_cleared(tree, overrides.set_top_level(tree, change))
    of_table = overrides.by_path([_reseated(loaded, change) for change in given])
    renames = [change for change in of_table if re.fullmatch(r"players\.(?s:.+)\.name", change.path)]
    tree = _with_table(loaded, tree, [change for change in of_table if change not in renames], is_correction)
    for path, name, _ in renames:
        tree = renamed(tree, _seated(loaded), _name(loaded, path[len("players.") : -len(".name")]), name)
    return _rewritten(loaded, tree)


def after_game(loaded: Loaded, winner: str, date: str | None) -> Loaded:
    loaded, setup, ladder = _as_file(loaded), loaded.own, loaded.plan.game.simulation.ladder
    winner = _name(loaded, winner)
    in_force = {change.path: change.value for change in loaded.common if not folded(change.path).startswith("series")}
    standing = _by_path(loaded, ladder.standing(setup)) if setup.step else {}
    entry = {"date": date, "winner": winner, "with": in_force | standing}
    noted = edited(loaded, {"played": [*loaded.top.played, {key: value for key, value in entry.items() if value}]})
    return edited(noted, _by_path(loaded, ladder.moved(setup, setup.names.index(winner)))) if setup.step else noted


def before_last_game(loaded: Loaded) -> Loaded:
    """The ladder goes back only if it stands where that game left it."""
    if not loaded.plan.played:
        raise ConfigError(ConfigFault("there is no game to take back", loaded.document.name, path="played"))
    last, setup, ladder = loaded.plan.played[-1], loaded.own, loaded.plan.game.simulation.ladder
    shorter, then = edited(loaded, {"played": list(loaded.top.played[:-1]) or None}), last.setup
    if last.wins and last.games == sum(last.wins) == 1 and then.names == setup.names and setup.step:
        moved = ladder.moved(then._replace(series=setup.series), last.wins.index(1))
        if moved == ladder.standing(setup):
            return edited(shorter, _by_path(loaded, ladder.standing(then)))
    return shorter


def _by_path(loaded: Loaded, handicaps: Sequence[int]) -> dict[str, int]:
    setting = loaded.plan.game.simulation.ladder.handicap
    return {f"players.{name}.{setting}": one for name, one in zip(loaded.own.names, handicaps, strict=True)}


def _seated(loaded: Loaded) -> list[Any]:
    return build(loaded.base).table["players"]


def _name(loaded: Loaded, typed: Any) -> str:
    if (name := find_name(typed, loaded.own.names)) is None:
        raise ConfigError(ConfigFault(unknown("player", typed, loaded.own.names), path="players"))
    return name


def _as_file(loaded: Loaded) -> Loaded:
    """With a text of its own, that says all of it."""
    is_whole = loaded.document.text is not None and not loaded.overrides
    return loaded if is_whole else loading.load(read_text(loaded.as_text(), loaded.document.name))


def _rewritten(loaded: Loaded, tree: dict[str, Any]) -> Loaded:
    return loading.load(read_text(spliced(loaded.as_text(), loaded.tree, tree), loaded.document.name))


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


def _reseated(loaded: Loaded, change: Change) -> Change:
    if folded(change.path) != "players" or not is_edit(change.value):
        return change
    leaving, seated = [_name(loaded, name) for name in get(change.value, "remove") or ()], _seated(loaded)
    staying = [player for name, player in zip(names_in(seated), seated, strict=True) if name not in leaving]
    return change._replace(value=[*staying, *(get(change.value, "add") or ())])


def _as_typed(section: Any, typed: Any) -> Any:
    """A player who was written as a bare name, and still has no settings, stays so."""
    if not isinstance(section, list) or not isinstance(typed, list):
        return section
    return [player["name"] if list(player) == ["name"] and player["name"] in typed else player for player in section]


def _with_game(loaded: Loaded, game: str) -> Loaded:
    parked = {key: value for key, value in loaded.tree.items() if folded(key) in _OF_ONE_GAME}
    tree = {key: value for key, value in loaded.tree.items() if key not in parked}
    put(tree, "game", game)
    text, mark = spliced(loaded.as_text(), loaded.tree, tree), _PARKED.format(game)
    lines, players = text.splitlines(keepends=True), _seated(loaded)
    waiting = read_text("".join(line.removeprefix(mark) for line in lines if line.startswith(mark)), "").tree or {}
    lines = [line for line in lines if not line.startswith(mark)]
    for key, value in (parked | {"players": players}).items() if parked else ():
        lines.append(f"{_PARKED.format(loaded.plan.game.name)}{key}: {in_flow(value)}\n")
    bare = loading.load(read_text("".join(lines), loaded.document.name))
    then = bare.base._replace(rules=get(waiting, "rules"), players=waiting.pop("players", players))
    if played := get(waiting, "played"):
        # People are as they are now, unless others sat at the table then.
        then = then._replace(players=players) if names_in(then.players) == names_in(players) else then
        put(waiting, "played", keeping_meaning(played, then, then._replace(players=players)))
    return _rewritten(bare, bare.tree | waiting)
