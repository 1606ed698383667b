"""From a config's rules and players, and changes to them, to a validated setup or to all its faults."""

import copy
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from cardslap_sim.config.changes import EVERYONE, SECTIONS, Change, Target, apply, get, is_edit, names_in, put, resolve
from cardslap_sim.games import Game
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import Settings, faults_of
from cardslap_simulate.settings.reading import Fault, Location, folded, is_cleared, read_number
from cardslap_simulate.tables.setups import Series, Setup
from cardslap_simulate.tables.unknowns import with_typical_form

DEFAULT_PLAYERS = 4

Model = TypeVar("Model", bound=Settings)


class Problem(NamedTuple):
    """A fault, with the path that it is about and the place where that is written."""

    origin: Location
    path: str
    message: str
    is_contradiction: bool = False  # the value is fine in itself


class Base(NamedTuple):
    """A config's own table, as typed."""

    game: Game
    rules: Any
    players: Any
    series: Any = None
    is_typical: bool = False


class Built(NamedTuple):
    setup: Setup | None
    problems: list[Problem]
    table: dict[str, Any]  # the rules and players as typed, with the changes made
    targets: dict[Location, Target]  # by the origin of each change
    origins: dict[Location, Location]  # for each changed location, the origin of the last change to it


def validated(model: type[Model], typed: Any, under: Location, faults: list[Fault]) -> Model | None:
    """Adds any faults to the list, and returns the model without the faulty settings if it can do without."""
    try:
        return model.model_validate(typed)
    except ValidationError as error:
        found = faults_of(error, under)
    faults += found
    faulty = {folded(fault.location[len(under)]) for fault in found if len(fault.location) > len(under)}
    try:
        return model.model_validate({key: value for key, value in typed.items() if folded(key) not in faulty})
    except (ValidationError, AttributeError):
        return None


def build(base: Base, changes: Sequence[Change] = ()) -> Built:
    """Applies the changes in order, except that a whole value goes in before any part of it."""
    game, table = base.game, {section: getattr(base, section) for section in SECTIONS}
    origins: dict[Location, Location] = {}
    targets: dict[Location, Target] = {}
    for change in changes:
        if (whole := folded(change.path)) in table:
            table[whole], origins[whole,] = change.value, change.origin
            targets[change.origin] = resolve(whole, [])
    table = copy.deepcopy(table)
    table |= {section: {} for section in ("rules", "series") if is_cleared(table[section])}
    faults: list[Fault] = []
    try:
        table["players"] = _entries(table["players"], game)
    except ValueError as error:
        faults.append(Fault(("players",), str(error)))
        table["players"] = []
    names = names_in(table["players"])

    problems, parts = [], []
    for change in [*_edits(table), *changes]:
        try:
            if change.origin not in targets and (names or not folded(change.path).startswith("players")):
                targets[change.origin] = resolve(change.path, names)
                parts += [(location, change) for location in targets[change.origin].locations]
        except ValueError as error:
            problems.append(Problem(change.origin, change.path, str(error)))
    for location, change in sorted(parts, key=lambda part: len(part[0])):
        try:
            apply(table, location, change.value, game)
            origins[location] = change.origin
        except ValueError as error:
            problems.append(Problem(change.origin, change.path, str(error)))

    setup = _validate(base, table, faults)
    faulty = {step for fault in faults for step in fault.location}
    checks = [check for check in game.simulation.checks if faulty.isdisjoint(check.reads)]
    contradictions = [fault for check in checks for fault in check.faults(setup)] if setup else []
    problems += [
        Problem(_origin(fault.location, origins), _path(fault.location, names), fault.message, fault not in faults)
        for fault in [*faults, *contradictions]
    ]
    return Built(None if problems else setup, problems, table, targets, origins)


def value_at(setup: Any, location: Location) -> Any:
    """The value in force at a location, or None."""
    value = setup
    for step in location:
        if isinstance(step, int):
            value = value[step]
        else:
            value = value.get(step) if isinstance(value, Mapping) else getattr(value, step, None)
    return value


def _entries(players: Any, game: Game) -> list[Any]:
    """The players as a list of mappings, each with a name."""
    players = DEFAULT_PLAYERS if is_cleared(players) else players
    if isinstance(players, Mapping):
        raise ValueError("expected a count or a list. Start each player's line with a dash: - {name: Mia}")
    try:
        amount = len(players) if isinstance(players, list) else read_number(players)
    except ValueError:
        raise ValueError("expected a count, or a list such as [Dad, {name: Mia, profile: child}]") from None
    seats = game.simulation.seats
    if not seats[0] <= amount <= seats[-1] or amount != int(amount):
        raise ValueError(
            f"{game.simulation.title} takes {seats[0]} to {seats[-1]} players (the limit), not {amount:.15g}"
        )
    entries = []
    for seat, entry in enumerate(players if isinstance(players, list) else [{}] * int(amount), start=1):
        settings = dict(entry) if isinstance(entry, Mapping) else {"name": "" if entry is None else entry}
        if get(settings, "name") is None:
            put(settings, "name", f"P{seat}")
        entries.append(settings)
    return entries


def _edits(table: dict[str, Any]) -> Iterator[Change]:
    """Takes out the config's own `{add: ..., remove: ...}`, which change the default."""
    owners: list[tuple[str, Location, Any]] = [("rules", ("rules",), table["rules"])]
    for seat, (name, player) in enumerate(zip(names_in(table["players"]), table["players"], strict=True)):
        owners.append((f"players.{name}", ("players", seat), player))
    for path, origin, settings in owners:
        for key in [key for key in settings if is_edit(settings[key])] if isinstance(settings, dict) else ():
            yield Change(f"{path}.{key}", settings.pop(key), (*origin, key))


def _validate(base: Base, table: dict[str, Any], faults: list[Fault]) -> Setup | None:
    rules = validated(base.game.simulation.rules, table["rules"], ("rules",), faults)
    players = [validated(Player, entry, ("players", seat), faults) for seat, entry in enumerate(table["players"])]
    series = _series(base.game, table["series"], faults)
    seen: Counter[str] = Counter()
    for seat, name in enumerate(names_in(table["players"])):
        seen[name] += 1
        if name == EVERYONE or (name and seen[name] > 1):
            reason = "stands for every player in a path" if name == EVERYONE else "is repeated. Names must be unique"
            faults.append(Fault(("players", seat, "name"), f"'{name}' {reason}"))
    if rules is None or not players or not all(players):
        return None
    seated = tuple(with_typical_form(player) if base.is_typical else player for player in filter(None, players))
    return Setup(rules, seated, series, base.is_typical)


def _series(game: Game, typed: Any, faults: list[Fault]) -> Series | None:
    if isinstance(typed, dict) and (
        not typed or any(folded(key) == "games" and is_cleared(typed[key]) for key in typed)
    ):
        return None
    series = validated(Series, typed, ("series",), faults)
    ladder = game.simulation.ladder
    if series and series.step is None:
        return series.model_copy(update={"step": ladder.default_step if ladder else 0})
    if series and series.step and not ladder:
        faults.append(Fault(("series", "step"), f"{game.simulation.title} has no ladder"))
    return series


def _origin(location: Location, origins: dict[Location, Location]) -> Location:
    """Where the value at `location` was written: in the deepest change that covers it, or in the config itself."""
    for length in range(len(location), 0, -1):
        if location[:length] in origins:
            return origins[location[:length]] + location[length:]
    return location


def _path(location: Location, names: Sequence[str]) -> str:
    steps = list(location)
    if steps[0] == "players" and len(steps) > 1 and isinstance(seat := steps[1], int):
        steps[1] = names[seat] or f"#{seat + 1}"
    return ".".join(step for step in steps if isinstance(step, str))
