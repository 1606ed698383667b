"""Settings that are typed and do nothing: the warning that names them, and configs that are written without them."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardslap_analysis.text import listed, spelled
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import EVERYONE, SECTIONS, Change, get, names_in, put
from cardslap_sim.config.played import GAMES_ABOVE
from cardslap_sim.config.setups import Built, build, value_at
from cardslap_sim.config.typed_table import Changed, TypedTable, changed
from cardslap_sim.config.uncertainty import doubted
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.messages import Message, Part
from cardslap_simulate.settings.reading import Location, folded, is_cleared
from cardslap_simulate.tables.idle import OF_ANOTHER_GAME, Idle
from cardslap_simulate.tables.setups import Setup

_OWN = ""  # the place of what the config itself says, with `set` and any overrides
_SEARCH = ("search",)  # the origin of an option that nobody typed
_CLEARED = "idle"  # starts the origin of a change that takes a setting out
_MOST_PAIRED = 40  # ends of options that are tried in pairs
_TRIED_IN = {"sweep": "the sweep", "balance": "the options"}  # by the first step of an origin


class _Typed(NamedTuple):
    """A setting of one table."""

    path: str
    location: Location
    value: Any


class _Mention(NamedTuple):
    """Where a setting is typed. It is idle only if it is so at every table that it reaches."""

    path: str  # which may be everyone's
    place: str = _OWN
    value: str = ""  # of several that are tried in that place


def warning_of_idle_settings(loaded: Loaded, is_searched: bool = False) -> Message | None:
    """It names them all. A search tries more options than were typed, and with those a setting may work."""
    reasons: dict[_Mention, str] = {}
    working: set[_Mention] = set()
    for changes, setup in _tables(loaded, is_searched):
        found, idle = changed(loaded.base, changes), _unwanted(loaded, setup)
        for typed in _typed_in(found.table, setup):
            for mention in _mentions(typed, found, setup, loaded):
                if typed.path in idle:
                    reasons.setdefault(mention, idle[typed.path].reason)
                else:
                    working.add(mention)
    reasons = {mention: reason for mention, reason in reasons.items() if mention not in working}
    for path in _working_in_games_played(loaded, [path for path, place, _ in reasons if place == _OWN]):
        del reasons[_Mention(path)]
    return _in_words(reasons) if reasons else None


def without_idle(loaded: Loaded, changes: Sequence[Change]) -> list[Change]:
    """Those of the changes that do something."""
    setup = build(loaded.base, [*loaded.common, *changes]).setup
    idle = loaded.plan.game.simulation.idle(setup) if setup else {}
    kept = list(changes)
    for change in changes:
        if change.path in idle:
            in_its_place = idle[change.path].acts_as
            fewer = [one for one in kept if one is not change]
            if in_its_place is not None:
                fewer.append(change._replace(value=in_its_place))
            if _plays_alike(loaded, kept, fewer):
                kept = fewer
    return kept


def tree_without_idle(loaded: Loaded, changes: Sequence[Change]) -> dict[str, Any]:
    """The config with the changes made, and no idle setting. Its games keep those that worked in them."""
    cleared = clearing_idle(loaded, changes)
    tree = loaded.with_changes(cleared)
    *earlier, last = get(tree, "played") or [None]
    line = get(last, GAMES_ABOVE)
    if line is None:
        return tree
    taken_out = [change.path for change in cleared if change.origin[0] == _CLEARED and change.value is None]
    for setup in {id(entry.noted.setup): entry.noted.setup for entry in loaded.record}.values():
        idle = loaded.plan.game.simulation.idle(setup)
        taken_out = [path for path in taken_out if path in idle and idle[path].acts_as is None]
    line = line | {"with": {path: value for path, value in line.get("with", {}).items() if path not in taken_out}}
    line = {key: value for key, value in line.items() if value}
    put(tree, "played", [*earlier, {GAMES_ABOVE: line}] if line else earlier)
    return tree


def clearing_idle(loaded: Loaded, changes: Sequence[Change]) -> list[Change]:
    """The changes, and then more that take out every setting which is left with nothing to do.

    They go one at a time, since each of two settings may be idle only because of the other.
    """
    changes, tried = list(changes), set[str]()
    while (built := build(loaded.base, [*loaded.common, *changes])).setup and built.listed:
        idle, seated = _unwanted(loaded, built.listed), _unwanted(loaded, built.setup)
        for typed in _typed_in(built.table, built.setup):  # it must be idle with and without those who are away
            if typed.path in idle and (
                typed.path not in seated or seated[typed.path].acts_as != idle[typed.path].acts_as
            ):
                del idle[typed.path]
        paths = [typed.path for typed in _typed_in(built.table, built.listed) if typed.path in idle]
        path = next((path for path in paths if path not in tried), None)
        if path is None:
            break
        tried.add(path)
        cleared = [change for change in changes if not change.path.startswith(f"{path}.")]
        cleared.append(Change(path, idle[path].acts_as, (_CLEARED, path)))
        if _plays_alike(loaded, changes, cleared):
            changes = cleared
    return changes


def traits_idle_for_a_newcomer(loaded: Loaded) -> frozenset[str]:
    """Those that would do nothing in any scenario, for a usual player."""
    newcomer, owner = Player.model_validate({"name": EVERYONE}), f"players.{EVERYONE}."
    traits = frozenset(Player.declarations())
    for scenario in loaded.plan.scenarios:
        idle = loaded.plan.game.simulation.idle(scenario.setup._replace(players=(*scenario.setup.players, newcomer)))
        traits = frozenset(trait for trait in traits if owner + trait in idle)
    return traits


def _plays_alike(loaded: Loaded, changes: Sequence[Change], others: Sequence[Change]) -> bool:
    """An idle setting may still keep a table valid, or decide what is drawn for it."""

    def uncertainty(built: Built) -> object:
        unknowns = built.setup and [unknown.path for unknown in loaded.plan.game.unknowns(built.setup)]
        return unknowns, doubted(loaded.top.uncertainty, bool(loaded.top.played), [built.table["players"]])

    before, after = (build(loaded.base, [*loaded.common, *some]) for some in (changes, others))
    return after.setup is not None and uncertainty(before) == uncertainty(after)


def _unwanted(loaded: Loaded, setup: Setup) -> dict[str, Idle]:
    """What is idle, less the handicaps that the file keeps for its other games."""
    kept = {key for other in loaded.other_games.values() for key in other.plan.game.simulation.handicaps}
    return {
        path: idle
        for path, idle in loaded.plan.game.simulation.idle(setup).items()
        if not (idle.reason == OF_ANOTHER_GAME and path.rpartition(".")[2] in kept)
    }


def _tables(loaded: Loaded, is_searched: bool) -> Iterator[tuple[list[Change], Setup]]:
    """Each that the config leads to, with the changes that make it."""
    for scenario in loaded.plan.scenarios:
        changes = [Change(path, to, ("variants", scenario.variant, path)) for path, to in scenario.changes.items()]
        changes += [Change(path, to, ("sweep", path)) for path, to in scenario.sweep.items()]
        yield [*loaded.common, *changes], scenario.setup
    if loaded.listed.names != loaded.own.names:  # those who are away will be back
        yield loaded.common, loaded.listed

    options = [(option.path, option.values, option.origin) for option in loaded.search.options]
    if is_searched and not options:
        usual = loaded.plan.game.simulation.advice.options(loaded.own)
        options = [(path, values, (*_SEARCH, path)) for path, values in usual.items()]
    ends = [Change(path, values[end], origin) for path, values, origin in options if values for end in (0, -1)]
    # One option may work only along with another.
    typed = [change for change in ends if change.origin[:1] != _SEARCH]
    for tried in [*([change] for change in ends), *itertools.combinations(typed[:_MOST_PAIRED], 2)]:
        setup = build(loaded.base, [*loaded.common, *tried]).setup
        if setup:
            yield [*loaded.common, *tried], setup


def _working_in_games_played(loaded: Loaded, paths: Sequence[str]) -> set[str]:
    """The config's settings are also those of its earlier games, unless these say otherwise."""
    working = set()
    entries = {id(entry.setup): entry for entry in loaded.plan.played} if paths else {}
    for entry in entries.values():
        idle = loaded.plan.game.simulation.idle(entry.setup)
        owners = ("rules.", *(f"players.{name}." for name in entry.setup.names))
        working |= {path for path in paths if path.startswith(owners) and path not in idle | entry.changes}
    return working


def _typed_in(table: TypedTable, setup: Setup) -> Iterator[_Typed]:
    """Of the table's rules and series, and of those players who are in the setup."""
    owners: list[tuple[str, Location, Mapping[str, Any]]] = [(key, (key,), table[key]) for key in ("rules", "series")]
    for seat, name in enumerate(names_in(table["players"])):
        if name in setup.names:
            owners.append((f"players.{name}", ("players", seat), table["players"][seat]))
    for path, location, settings in owners:
        for key, value in settings.items():
            if value is not None:
                yield _Typed(f"{path}.{folded(key)}", (*location, folded(key)), value)


def _mentions(typed: _Typed, found: Changed, setup: Setup, loaded: Loaded) -> Iterator[_Mention]:
    """The changes that give a setting its value, or else the config itself."""
    origins = [origin for at, origin in found.origins.items() if at[: len(typed.location)] == typed.location]
    if origins and _only_takes_back(typed, setup, loaded):
        return
    for origin in origins or [found.origins.get(typed.location[:1], ())]:
        target = found.targets.get(origin)
        path = typed.path if target is None or target.path in SECTIONS else target.path
        match origin:
            case ("variants", variant, *_):
                yield _Mention(path, f"the variant '{variant}'")
            case (str(section), *_) if section in _TRIED_IN:
                yield _Mention(path, _TRIED_IN[section], spelled(typed.value) if path == typed.path else "")
            case _ if origin[:1] != _SEARCH:
                yield _Mention(path)


def _only_takes_back(typed: _Typed, setup: Setup, loaded: Loaded) -> bool:
    """A variant that changes the aim must also switch off the config's rules for the other aim."""
    if is_cleared(typed.value):
        return True
    section, key = typed.location[0], str(typed.location[-1])
    declared = setup.rules.declarations().get(key) if section == "rules" else None
    own = get(loaded.base.rules, key)
    return bool(declared and own is not None and value_at(setup, typed.location) == declared.off)


def _in_words(reasons: Mapping[_Mention, str]) -> Message:
    """A sentence for each reason."""
    groups: dict[str, dict[tuple[str, str], list[str]]] = {}
    for (path, place, value), reason in reasons.items():
        groups.setdefault(reason, {}).setdefault((path, place), []).extend(filter(None, [value]))
    pieces: list[str | Part] = []
    for reason, settings in groups.items():
        for number, ((path, place), values) in enumerate(settings.items()):
            pieces.append(" " if not number else " and " if number == len(settings) - 1 else ", ")
            pieces.append(Part("setting", path, path))
            if place:
                pieces.append(f" ({listed(values)} in {place})" if values else f" (in {place})")
        pieces.append(f" {'do' if len(settings) > 1 else 'does'} nothing at this table: {reason}.")
    return Message(*pieces[1:])
