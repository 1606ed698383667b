"""`Config.edited`: values by path, written into the config."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardslap_sim.config import loading, overrides
from cardslap_sim.config.editing.renaming import renamed
from cardslap_sim.config.editing.switching import with_game
from cardslap_sim.config.games_above import keeping_meaning, without_idle_lines
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import Change, flatten, get, names_in, put, resolve, split_at_name, typed_key, without
from cardslap_sim.config.people import FORMER, People, people_in, person_in, with_people
from cardslap_sim.config.rewriting.splicing import spliced
from cardslap_sim.config.setups import Built, build
from cardslap_sim.config.typed_table import Base, TypedTable, is_list_edit, owner_of, without_players
from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_sim.games import GAMES
from cardslap_simulate.settings.reading import find_name, folded, read_name, unknown


def edited(loaded: Loaded, values: Mapping[str, Any], is_correction: bool = False) -> Loaded:
    """Changes the game first, then top-level keys such as `played`, then the rules and players, and names last.

    So games that are given for `played` were played at the table as it was before this edit.
    """
    changes = loading.with_decks(loaded.document, [overrides.given(path, value, "") for path, value in values.items()])
    loaded = with_own_text(loaded)
    game = folded(get(values, "game"))
    if game in GAMES and _is_another_game(loaded, game, get(values, "title")):
        loaded = with_game(loaded, game, get(values, "title"), changes)

    # An entry has no name, so its comments can follow it only while no other entry comes or goes.
    in_entries = [change for change in changes if _is_in_an_entry(change.path)]
    if in_entries and get(values, "played") is None:
        tree = _with_top_level(loaded.tree, in_entries)
        loaded = loading.load(spliced(loaded.document, tree, by_position=(list,)))
        changes = [change for change in changes if not _is_in_an_entry(change.path)]

    tree = _with_top_level(loaded.tree, [one for one in changes if not overrides.is_of_the_table(one)])
    spelt_out = [part for change in changes for part in _spelt_out(loaded, change)]
    tree, of_table = _with_former_players_changed(loaded, tree, overrides.of_the_table(spelt_out))
    new_names, of_table = _split_off_renames(loaded, of_table)
    if of_table or get(tree, "set") != get(loaded.tree, "set"):
        tree = _with_table(loaded, tree, of_table, is_correction)
    if tree is not loaded.tree:
        loaded = loading.load(spliced(loaded.document, tree))
    return renamed(loaded, new_names) if new_names else loaded


def _is_another_game(loaded: Loaded, game: str, title: Any) -> bool:
    """With `game`, a title names one of a family of games. By itself it only renames the one being played."""
    return game != loaded.top.game or (title is not None and loading.game_key(game, title) != loaded.game_key)


def with_own_text(loaded: Loaded) -> Loaded:
    """Edits are made in a text. A config that was given as a dict, or with overrides, is first written out as one."""
    if loaded.document.text is not None and not loaded.overrides:
        return loaded
    return loading.load(loaded.document.with_text(loaded.as_text()))


def name_among(typed: Any, names: Sequence[str]) -> str:
    name = find_name(typed, names)
    if name is None:
        raise ConfigError(ConfigFault(unknown("player", typed, names), path="players"))
    return name


def _with_top_level(tree: dict[str, Any], changes: Sequence[Change]) -> dict[str, Any]:
    # Entries go last, and from the end, so that every number counts the entries as they were.
    removals = [one for one in changes if one.value is None and _is_an_entry(one.path)]
    for change in changes:
        if change not in removals:
            tree = overrides.with_value(tree, overrides.location_of(tree, change), change, drop_none=True)
    located = {overrides.location_of(tree, change): change for change in removals}
    for location in sorted(located, key=lambda location: location[1], reverse=True):
        tree = overrides.with_value(tree, location, located[location], drop_none=True)
    if removals:
        _put_or_drop(tree, "played", without_idle_lines(overrides.as_list(get(tree, "played"))))
    return tree


def _is_an_entry(path: str) -> bool:
    """Such as `played.3`."""
    return folded(path).startswith("played.") and path.count(".") == 1


def _is_in_an_entry(path: str) -> bool:
    """Such as `played.3.date`."""
    return folded(path).startswith("played.") and path.count(".") > 1


def _put_or_drop(tree: dict[str, Any], key: str, section: Any) -> None:
    if section:
        put(tree, key, section)
    else:
        tree.pop(typed_key(tree, key) or key, None)


def _spelt_out(loaded: Loaded, change: Change) -> list[Change]:
    """`players: {add: ..., remove: ...}` becomes the whole new list."""
    if folded(change.path) != "players" or not is_list_edit(change.value):
        return [change]
    table = {"rules": loaded.base.rules, "players": loaded.typed_players}
    leaving = [name_among(name, names_in(table["players"])) for name in _one_or_more(get(change.value, "remove"))]
    staying = without_players(table, leaving)
    joining = with_people(_one_or_more(get(change.value, "add")), loaded.base.people)
    changes = [change._replace(value=[*staying["players"], *joining])]
    if staying["rules"] != table["rules"]:  # whoever was to lay first is leaving
        changes.append(overrides.given("rules.first", None, ""))
    return changes


def _one_or_more(typed: Any) -> list[Any]:
    if typed is None:
        return []
    return typed if isinstance(typed, list) else [typed]


def _with_former_players_changed(
    loaded: Loaded, tree: dict[str, Any], changes: Sequence[Change]
) -> tuple[dict[str, Any], list[Change]]:
    """A path such as `players.Gran.age` still reaches someone who has left. Also returns the other changes."""
    if any(folded(change.path) == "players" for change in changes):  # which may bring them back
        return tree, list(changes)
    former, others = dict(loaded.base.people), []
    for change in changes:
        section, _, rest = change.path.partition(".")
        name, trait = split_at_name(rest, [*names_in(loaded.typed_players), *former]) or ("", "")
        if folded(section) == "players" and name in former and person_in({trait: True}):
            former[name] = person_in(without(former[name], folded(trait)) | {trait: change.value})
        else:
            others.append(change)
    return (tree if former == loaded.base.people else without(tree, FORMER) | {FORMER: former}), others


def _split_off_renames(loaded: Loaded, changes: Sequence[Change]) -> tuple[dict[str, str], list[Change]]:
    """The new names by the old ones, and the other changes."""
    new_names = {}
    others = []
    names = tuple(names_in(loaded.typed_players))
    for change in changes:
        if not (folded(change.path).startswith("players.") and folded(change.path).endswith(".name")):
            others.append(change)
            continue
        try:
            for _, seat, *_ in resolve(change.path, names).locations:
                new_names[names[int(seat)]] = read_name(change.value)
        except ValueError as error:
            raise ConfigError(ConfigFault(str(error), path=change.path)) from None
    return {old: new for old, new in new_names.items() if new != old}, others


def _with_table(loaded: Loaded, tree: dict[str, Any], changes: list[Change], is_correction: bool) -> dict[str, Any]:
    """The tree, with changes to the rules, players or series, and with its record still true."""
    built = build(loaded.base, changes)
    refused = [problem for problem in built.problems if overrides.label_of(problem.origin) is not None]
    if refused:
        raise ConfigError(*(ConfigFault(problem.message, path=problem.path) for problem in refused))

    tree = dict(tree)
    table = _without_cleared(built)
    sections = dict.fromkeys(str(target.locations[0][0]) for target in built.targets.values())
    for section in sections:
        _put_or_drop(tree, section, _as_typed(table[section], get(tree, section)))
    if _set_would_undo(loaded, table, changes):  # so they go there too
        put(tree, "set", {change.path: change.value for change in [*flatten(get(tree, "set") or {}, ()), *changes]})

    leaving = _leaving_with_games(loaded, tree, table)
    if leaving:
        put(tree, FORMER, (get(tree, FORMER) or {}) | leaving)
    played = overrides.as_list(get(tree, "played"))
    if played and not is_correction and not built.problems:  # with a problem, loading refuses it
        own_set = list(flatten(get(tree, "set"), ("set",))) if isinstance(get(tree, "set"), dict) else []
        now = loaded.base._replace(**table, people=loaded.base.people | leaving, own_set=own_set)
        _put_or_drop(tree, "played", _keeping_meaning(played, loaded.base, now))
    return tree


def _leaving_with_games(loaded: Loaded, tree: dict[str, Any], table: TypedTable) -> People:
    """Those whom this table lacks, and whose games still need to know what they are like."""
    records = [game.record for game in (loaded, *loaded.other_games.values())]
    in_games = {folded(name) for record in records for entry in record for name in entry.noted.setup.names}
    has_new_games = get(tree, "played") is not get(loaded.tree, "played")
    staying = names_in(table["players"])
    return {
        name: person
        for name, person in people_in(loaded.typed_players).items()
        if person and name not in staying and (has_new_games or folded(name) in in_games)
    }


def _set_would_undo(loaded: Loaded, table: TypedTable, changes: list[Change]) -> bool:
    """Whether the config's `set` overrides some of the changes that led to this table."""
    if not loaded.common:
        return False
    wanted = build(loaded.base, [*loaded.common, *changes]).listed
    return build(loaded.base._replace(**table), loaded.common).listed != wanted


def _keeping_meaning(played: list[Any], before: Base, now: Base) -> list[Any]:
    try:
        return keeping_meaning(played, before, now)
    except ValueError:  # a list that was given with the edit is at fault, and loading says how
        return played


def _without_cleared(built: Built) -> TypedTable:
    """A setting that was changed to None is taken out."""
    table = built.table | {"players": list(built.table["players"])}
    for target in built.targets.values():
        for location in target.locations:
            if len(location) == 1:  # a whole section
                continue
            owner, (key, *_) = owner_of(table, location)
            if not isinstance(owner, dict) or get(owner, key) is not None:
                continue
            if location[0] == "players":
                table["players"][int(location[1])] = without(owner, folded(key))
            else:
                table[str(location[0])] = without(owner, folded(key))
    return table


def _as_typed(section: Any, typed: Any) -> Any:
    """A player with no settings is written as a bare name, unless the config has them in braces."""
    if not isinstance(section, list) or not isinstance(typed, list):
        return section
    in_braces = names_in(typed)
    players = []
    for player in section:
        is_bare = list(player) == ["name"] and player["name"] not in in_braces
        players.append(player["name"] if is_bare else player)
    return players
