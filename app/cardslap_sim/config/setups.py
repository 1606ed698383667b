"""From a table as typed, and changes to it, to a validated setup or to all its faults."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from cardslap_sim.config.defaults import Defaults
from cardslap_sim.config.paths import AWAY, EVERYONE, SECTIONS, Change, Target, get, names_in, typed_key, without
from cardslap_sim.config.typed_table import Base, Problem, TypedTable, changed, without_players, wrong_number_of_players
from cardslap_sim.config.uncertainty import Doubted
from cardslap_sim.games import Game
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import Settings, faults_of
from cardslap_simulate.settings.reading import Fault, Location, folded, is_cleared, read_switch
from cardslap_simulate.tables.setups import Series, Setup
from cardslap_simulate.tables.unknowns import players_unknowns

Model = TypeVar("Model", bound=Settings)


class Built(NamedTuple):
    setup: Setup | None  # of those who are seated
    listed: Setup | None  # the same with those who are away, so that a location's seat fits it
    problems: list[Problem]
    table: TypedTable  # as typed, with the changes made
    targets: dict[Location, Target]  # by the origin of each change
    origins: dict[Location, Location]  # for each changed location, the origin of the last change to it

    @property
    def away(self) -> list[str]:
        if self.setup is None or self.listed is None:
            return []
        return [name for name in self.listed.names if name not in self.setup.names]


class Checked(NamedTuple):
    """A table, validated. It is good only if it has no faults or contradictions."""

    setup: Setup | None
    listed: Setup | None
    faults: list[Fault]
    contradictions: list[Fault]


@dataclass(frozen=True)
class _Typed:
    """Lists and dicts as the key of a cache."""

    spelling: str
    value: Any = field(compare=False)


def build(base: Base, changes: Sequence[Change] = ()) -> Built:
    table, problems, targets, origins = changed(base, changes)
    checked = checked_table(base, table)
    problems = problems + problems_of(checked, table, origins)
    if problems:
        return Built(None, None, problems, table, targets, origins)
    return Built(checked.setup, checked.listed, [], table, targets, origins)


def problems_of(checked: Checked, table: TypedTable, origins: Mapping[Location, Location]) -> list[Problem]:
    problems = []
    for faults, is_contradiction in ((checked.faults, False), (checked.contradictions, True)):
        for location, message in faults:
            path = _path(location, names_in(table["players"]))
            problems.append(Problem(_origin(location, origins), path, message, is_contradiction))
    return problems


def checked_table(base: Base, table: TypedTable) -> Checked:
    sections = {section: table[section] for section in SECTIONS}
    return _checked(base.game, base.defaults, _Typed(repr(sections), sections), base.doubted)


@functools.lru_cache(maxsize=8192)  # every edit loads the config again, with each table of its record
def _checked(game: Game, defaults: Defaults, typed: _Typed, doubted: Doubted) -> Checked:
    table, faults = typed.value, list[Fault]()
    names = names_in(table["players"])
    away = [name for seat, name in enumerate(names) if _is_away(table["players"][seat], seat, faults)]
    seats = [seat for seat, name in enumerate(names) if name not in away]
    if names and len(seats) not in game.simulation.seats:
        faults.append(Fault(("players",), wrong_number_of_players(game, len(seats))))

    rules = validated(game.simulation.rules, without_players(table, away)["rules"], ("rules",), faults)
    players = [_player(entry, seat, defaults, doubted, faults) for seat, entry in enumerate(table["players"])]
    series = _series(game, defaults, table["series"], faults)
    faults += _faults_of_names(names)
    if rules is None or not all(players) or len(seats) not in game.simulation.seats:
        return Checked(None, None, faults, [])

    listed = _setup(game, rules, list(filter(None, players)), series, defaults, doubted)
    setup = _setup(game, rules, [listed.players[seat] for seat in seats], series, defaults, doubted)
    faulty_keys = {step for fault in faults for step in fault.location}
    checks = [check for check in game.simulation.checks if faulty_keys.isdisjoint(check.reads)]
    contradictions = [_among_listed(fault, seats) for check in checks for fault in check.faults(setup)]
    return Checked(setup, listed, faults, contradictions)


def _setup(
    game: Game, rules: Settings, players: list[Player], series: Series | None, defaults: Defaults, doubted: Doubted
) -> Setup:
    typical_sds = {player.name: defaults.typical.sds(player) for player in players if doubted.includes(player)}
    setup = Setup(defaults.filled_rules(rules), tuple(players), series, typical_sds, defaults.hands_ms)
    if "slowdown" not in rules.model_fields_set and players_unknowns(setup, game.simulation.traits):
        setup = setup._replace(rules=setup.rules.model_copy(update={"slowdown": defaults.typical.slowdown}))
    return setup._replace(draws_in_turn=defaults.typical.draws_in_turn) if game.unknowns(setup) else setup


def validated(model: type[Model], typed: Any, under: Location, faults: list[Fault]) -> Model | None:
    """Adds any faults to the list, and returns the model without the faulty settings if it can do without."""
    try:
        return model.model_validate(typed)
    except ValidationError as error:
        found = faults_of(error)
    faults += [Fault((*under, *location), message) for location, message in found]
    if not isinstance(typed, Mapping):
        return None
    try:
        return model.model_validate(without(typed, *(folded(fault.location[0]) for fault in found if fault.location)))
    except ValidationError:
        return None


def value_at(setup: Any, location: Location) -> Any:
    """The value in force at a location, or None."""
    value = setup
    for step in location:
        if isinstance(step, int):
            value = value[step]
        elif isinstance(value, Mapping):
            value = get(value, step)
        elif isinstance(value, tuple) and "." in step:  # such as `run.length` among patterns
            name, _, key = step.rpartition(".")
            value = next(
                (getattr(item, key, None) for item in value if folded(getattr(item, "name", "")) == name), None
            )
        else:
            value = getattr(value, step, None)
    return value


def _is_away(player: dict[str, Any], seat: int, faults: list[Fault]) -> bool:
    typed = get(player, AWAY)
    try:
        return not is_cleared(typed) and read_switch(typed)
    except ValueError as error:
        faults.append(Fault(("players", seat, AWAY), str(error)))
        return False


def player_of(base: Base, entry: dict[str, Any], faults: list[Fault] | None = None) -> Player | None:
    """Someone who is at no table. Any faults go into the list."""
    player, found = _validated_player(_Typed(repr(entry), entry), base.defaults, base.doubted)
    if faults is not None:
        faults += found
    return player


def _player(
    entry: dict[str, Any], seat: int, defaults: Defaults, doubted: Doubted, faults: list[Fault]
) -> Player | None:
    traits = without(entry, AWAY)
    player, found = _validated_player(_Typed(repr(traits), traits), defaults, doubted)
    faults += [Fault(("players", seat, *location), message) for location, message in found]
    return player


@functools.lru_cache(maxsize=4096)  # most tables of a record, a sweep or a search have the same few players
def _validated_player(typed: _Typed, defaults: Defaults, doubted: Doubted) -> tuple[Player | None, list[Fault]]:
    faults: list[Fault] = []
    player = validated(Player, typed.value, (), faults)
    if player is None:
        return None, faults
    given = [folded(key) for key, value in typed.value.items() if not is_cleared(value)]
    player = defaults.filled_player(player, given)
    if doubted.includes(player) and "form_ms" not in given:  # real people have good and bad days
        player = player.model_copy(update={"form_ms": defaults.typical.form_ms})
    return player, faults


def _faults_of_names(names: list[str]) -> list[Fault]:
    faults = []
    for seat, name in enumerate(names):
        if name == EVERYONE:
            faults.append(Fault(("players", seat, "name"), f"'{name}' stands for every player in a path"))
        elif name and name in names[:seat]:
            faults.append(Fault(("players", seat, "name"), f"'{name}' is repeated. Names must be unique"))
    return faults


def _series(game: Game, defaults: Defaults, typed: Any, faults: list[Fault]) -> Series | None:
    is_switched_off = typed_key(typed, "games") is not None and is_cleared(get(typed, "games"))
    if typed == {} or is_switched_off:
        return None
    series = validated(Series, typed, ("series",), faults)
    if series and series.step and not game.simulation.ladder:
        faults.append(Fault(("series", "step"), f"{game.simulation.title} has no ladder"))
    return defaults.filled_series(series) if series else None


def _among_listed(fault: Fault, seats: list[int]) -> Fault:
    """A check counts only the seated players."""
    match fault.location:
        case ("players", int(seat), *rest):
            return Fault(("players", seats[seat], *rest), fault.message)
    return fault


def _origin(location: Location, origins: Mapping[Location, Location]) -> Location:
    """Where the value at `location` was written: in the deepest change that covers it, or in the config itself."""
    for length in range(len(location), 0, -1):
        if location[:length] in origins:
            return origins[location[:length]] + location[length:]
    return location


def _path(location: Location, names: Sequence[str]) -> str:
    steps = list(location)
    match location:
        case ("players", int(seat), *_):
            steps[1] = names[seat] or f"#{seat + 1}"
    return ".".join(step for step in steps if isinstance(step, str))
