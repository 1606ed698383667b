"""`played`: real games, each entry under the config's own rules and players, changed by its `with`."""

import copy
import functools
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from cardslap_sim.config.changes import Change, flatten, get, names_in, put
from cardslap_sim.config.plan import Noted, digest
from cardslap_sim.config.setups import Base, Built, Problem, build, validated
from cardslap_simulate.settings.declaring import Settings
from cardslap_simulate.settings.readers import LISTED, Name, count, number
from cardslap_simulate.settings.reading import Fault, Location, find_name, folded, unknown

MAX_PLAYED = 1000


class Entry(Settings):
    """One or more real games."""

    _NONE_IS_A_VALUE: ClassVar = ()

    wins: dict[str, Annotated[int, count(0, MAX_PLAYED)]] | None = Field(None, description="Those not named won none")
    winner: Name | None = None
    games: Annotated[int | None, count(1, MAX_PLAYED)] = Field(None, description="Default: the sum of wins, or 1")
    slaps: dict[str, Annotated[int, count(0, 10**9)]] | None = Field(None, description="Ratscrew: everyone's total")
    scores: dict[str, Annotated[int, count(-(10**9), 10**9)]] | None = Field(
        None, description="Ratuki: everyone's total"
    )
    minutes: Annotated[float | None, number(0, 10**6, above=True)] = Field(None, description="The average length")
    absent: Annotated[tuple[Name, ...], LISTED] = Field((), description="Who did not play")
    changes: dict[str, Any] = Field({}, alias="with", description="What was different, by path")
    date: Any = Field(None, description="For people to read")


def read_played(base: Base, typed: Sequence[Any], problems: list[Problem]) -> tuple[Noted, ...]:
    noted, tables = [], dict[str, Built]()
    for index, one in enumerate(typed[: MAX_PLAYED + 1]):
        origin, faults = ("played", index), list[Fault]()
        entry = validated(Entry, one, (), faults)
        if faults and not (isinstance(one, Mapping) and any(find_name(key, list(Entry.model_fields)) for key in one)):
            faults[0] = Fault(faults[0][0], f"{faults[0][1]}. An entry is like {{winner: Dad}} or {{wins: {{Dad: 3}}}}")
        if entry and not faults:
            if (key := digest([entry.changes, entry.absent])) not in tables:
                tables[key] = _table(base, entry, origin, faults)
                problems += tables[key].problems
            if setup := tables[key].setup:
                faults += _faults(entry, setup.names, base.game.simulation.counted)
                noted += [] if faults else [_noted(entry, setup)]
        problems += [
            Problem((*origin, *at), ".".join(map(str, ("played", *at[:2]))), message) for at, message in faults
        ]
    if (games := max(sum(one.games for one in noted), len(typed))) > MAX_PLAYED:
        problems.append(Problem(("played",), "played", f"{games:,} games are over the limit of {MAX_PLAYED:,}"))
    return tuple(noted)


def _changed(base: Base, changes: Mapping[str, Any], origin: Location = ()) -> Built:
    return build(base._replace(series=None), list(flatten(changes, (*origin, "with"))))


def _table(base: Base, entry: Entry, origin: Location, faults: list[Fault]) -> Built:
    built = _changed(base, entry.changes, origin)
    names = names_in(built.table["players"])
    faults += [Fault(("absent",), unknown("player", one, names)) for one in entry.absent if not find_name(one, names)]
    if built.table["series"]:
        faults.append(Fault(("with",), "an entry ignores series. Give each player's handicap as it stood"))
    if entry.absent and not faults and all(problem.is_contradiction for problem in built.problems):
        away = {find_name(one, names) for one in entry.absent}
        present = [player for name, player in zip(names, built.table["players"], strict=True) if name not in away]
        built = build(Base(base.game, built.table["rules"], present, None, base.is_typical))
        faults += [Fault(("absent",), f"without them, {one.path}: {one.message}") for one in built.problems]
        return built._replace(problems=[])
    # A fault of the config's own is reported with the scenarios', unless only this entry brings it out.
    own = build(base).problems if built.problems else []
    problems = [
        one if one.origin[0] == "played" else one._replace(origin=origin) for one in built.problems if one not in own
    ]
    if own and not problems:
        problems = own
    return built._replace(problems=problems, setup=None if faults else built.setup)


def _faults(entry: Entry, names: list[str], counted: str) -> Iterator[Fault]:
    totals = getattr(entry, counted)
    for key, named in (("wins", entry.wins), ("winner", entry.winner and [entry.winner]), (counted, totals)):
        found = [find_name(name, names) for name in named or ()]
        for name, meant in zip(named or (), found, strict=True):
            if meant is None:
                is_absent = find_name(name, entry.absent)
                yield Fault(
                    (key, name), f"{name} is absent from this entry" if is_absent else unknown("player", name, names)
                )
            elif found.count(meant) > 1:
                yield Fault((key, name), f"{meant} is named twice")
        if named is totals and totals is not None and all(found) and (missing := [n for n in names if n not in found]):
            yield Fault(
                (key,), f"needs everyone present, and lacks {', '.join(missing)}. Write 0, or list them as absent"
            )
    for key in {"slaps", "scores"} - {counted}:
        if getattr(entry, key) is not None:
            yield Fault((key,), f"belongs to the other game. Here, note {counted}")
    if entry.winner and entry.wins is not None:
        yield Fault(("winner",), "give either wins or winner")
    elif entry.winner and (entry.games or 1) > 1:
        yield Fault(("winner",), f"is for one game. For {entry.games}, write wins: {{{entry.winner}: {entry.games}}}")
    if entry.games and (wins := sum((entry.wins or {}).values())) > entry.games:
        yield Fault(("wins",), f"{wins} wins are more than the entry's {entry.games} games")
    if all(noted is None for noted in (entry.wins, entry.winner, entry.slaps, entry.scores, entry.minutes)):
        yield Fault((), f"has nothing to learn from. Note wins, winner, {counted} or minutes")


def _noted(entry: Entry, setup: Any) -> Noted:
    def by_seat(named: Mapping[str, int] | None) -> list[int] | None:
        meant = {find_name(name, setup.names): amount for name, amount in (named or {}).items()}
        return None if named is None else [meant.get(name, 0) for name in setup.names]

    wins = by_seat({entry.winner: 1} if entry.winner else entry.wins)
    return Noted(
        setup,
        entry.games or sum(wins or ()) or 1,
        wins,
        by_seat(entry.slaps or entry.scores),
        entry.minutes,
        entry.changes,
    )


def keeping_meaning(typed: Sequence[Any], before: Base, now: Base) -> list[Any]:
    """The entries for a config whose own rules or players have changed: each `with` leads back to its games."""
    players = build(before).table["players"]
    is_reseated = names_in(players) != names_in(build(now).table["players"])

    @functools.cache
    def way_back(text: str) -> dict[str, Any]:
        own = json.loads(text)
        by_path = {change.path: change.value for change in flatten(own, ())}
        changes = ({"players": players} if is_reseated and get(by_path, "players") is None else {}) | by_path
        then, found = _changed(before, own).table, _changed(now, changes).table
        changes |= _differences("rules", found["rules"], then["rules"])
        for name, one, was in zip(names_in(then["players"]), found["players"], then["players"], strict=True):
            changes |= _differences(f"players.{name}", one, was)
        return own if changes == by_path else changes

    entries = [dict(entry) for entry in typed]
    for entry in entries:
        if changes := way_back(json.dumps(get(entry, "with") or {})):
            put(entry, "with", changes)
    return entries


def corrected(typed: Sequence[Any], base: Base, changes: Sequence[Change]) -> list[Any]:
    """The entries, with changes to the config's players made too in those that list their own."""
    entries = copy.deepcopy(list(typed))
    for own in (get(entry, "with") for entry in entries):
        if isinstance(players := get(own, "players"), list):
            put(own, "players", build(base._replace(players=players), changes).table["players"])
    return entries


def _differences(path: str, now: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
    keys = dict.fromkeys(map(folded, [*now, *before]))
    return {f"{path}.{key}": get(before, key) for key in keys if get(now, key) != get(before, key)}
