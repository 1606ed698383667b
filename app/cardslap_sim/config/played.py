"""`played`: real games, each at the table that it had.

That is the config's own table with its `set`, changed by each `games_above` from the end of the list up to the entry,
and then by the entry's own `with` and `absent`. So a change of rules or players adds one line, however long the record.
On the way, a table also carries its `people`: what everyone was like by then, seated or not.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from cardslap_sim.config.paths import AWAY, flatten, get, names_in, typed_key, without
from cardslap_sim.config.people import people_in, with_people
from cardslap_sim.config.plan import Noted
from cardslap_sim.config.setups import checked_table, problems_of, validated
from cardslap_sim.config.typed_table import Base, Changed, Problem, TypedTable, changed, without_players
from cardslap_simulate.players.player import MAX_TOKENS
from cardslap_simulate.settings.declaring import Settings
from cardslap_simulate.settings.messages import advice, predicate
from cardslap_simulate.settings.readers import LISTED, NAME, Name, Reader, count, duration
from cardslap_simulate.settings.reading import Fault, Location, find_name, folded, is_cleared, read_name, unknown
from cardslap_simulate.tables.setups import Setup

MAX_LEARNED = 1000  # games that learning uses, and so the most in one entry
GAMES_ABOVE = "games_above"
DRAW = "draw"
_MOST_PROBLEMS = 100  # after so many, the rest of a long record is not read


def _read_winners(typed: object) -> tuple[str, ...]:
    winners = typed if isinstance(typed, list) else [typed]
    if not winners:
        raise ValueError(f"expected a name, or {DRAW}")
    return tuple(read_name(winner) for winner in winners)


_WINNERS = Reader(_read_winners, {"anyOf": [NAME.schema, {"type": "array", "items": NAME.schema}]})
_Totals = dict[str, Annotated[int, count(-(10**9), 10**9)]]


class Differences(Settings):
    """How a table differed."""

    _NONE_IS_A_VALUE: ClassVar = ("winner", "absent")  # someone may be called None

    absent: Annotated[tuple[Name, ...], LISTED] = Field((), description="Who did not play")
    changes: dict[str, Any] = Field({}, alias="with", description="What was different, by path")


class Entry(Differences):
    """One or more real games."""

    wins: dict[str, Annotated[int, count(0, MAX_LEARNED)]] | None = Field(None, description="Those not named won none")
    winner: Annotated[tuple[str, ...] | None, _WINNERS] = Field(None, description="A name, or draw")
    games: Annotated[int | None, count(1, MAX_LEARNED)] = Field(None, description="Default: the sum of wins, or 1")
    slaps: dict[str, Annotated[int, count(0, 10**9)]] | None = Field(
        None, description="Ratscrew and slap games: everyone's total"
    )
    scores: _Totals | None = Field(None, description="Ratuki: everyone's total")
    tokens: dict[str, Annotated[int, count(0, MAX_TOKENS)]] | None = Field(None, description="Everyone's, at the end")
    minutes: Annotated[float | None, duration()] = Field(None, description="The average length, or 0 if untimed")
    date: Any = Field(None, description="For people to read")


class GamesAbove(Settings):
    """What was different in all the games that are listed above it."""

    games_above: Differences


class Played(NamedTuple):
    """An entry, understood."""

    noted: Noted
    date: Any
    tokens: list[int] | None  # by player, at the end. They matter to the next game, and learning does not use them
    position: int  # in the typed list, which may also hold `games_above`


def is_games_above(item: Any) -> bool:
    return typed_key(item, GAMES_ABOVE) is not None


def positions_of_entries(items: Sequence[Any]) -> list[int]:
    return [position for position, item in enumerate(items) if not is_games_above(item)]


def own_table(base: Base) -> TypedTable:
    """The config's table as an entry starts from it: with no series, and with those who are away today seated."""
    table = changed(base, base.own_set).table
    players = [without(player, AWAY) for player in table["players"]]
    return table | {"players": players, "series": None, "people": base.people | people_in(players)}


def table_with(base: Base, table: TypedTable, differences: Differences, origin: Location = ()) -> Changed:
    """Its problems are those of the differences themselves. The table is not yet validated."""
    changes = [
        change._replace(value=with_people(change.value, table["people"]))
        if folded(change.path) == "players"
        else change
        for change in flatten(differences.changes, (*origin, "with"))
    ]
    found = changed(base._replace(**table), changes)
    found.table["people"] = table["people"] | people_in(found.table["players"])
    if found.table["series"]:
        message = "an entry ignores series. Give each player's handicap as it stood"
        found.problems.append(Problem((*origin, "with"), "with", message))
    if not differences.absent:
        return found

    names, absent = names_in(found.table["players"]), []
    for typed in differences.absent:
        name = find_name(typed, names)
        if name is not None:
            absent.append(name)
        elif not is_cleared(typed):
            found.problems.append(Problem((*origin, "absent"), "absent", unknown("player", typed, names)))
    return found._replace(table=without_players(found.table, absent))


def read_played(base: Base, items: Sequence[Any], problems: list[Problem]) -> list[Played]:
    """Every entry, oldest first."""
    return _Reading(base, problems).read(items) if items else []


def latest(record: Sequence[Played]) -> tuple[Noted, ...]:
    """The entries that learning uses."""
    kept, games = [], 0
    for entry in reversed(record):
        games += entry.noted.games
        if games > MAX_LEARNED:
            break
        kept.append(entry.noted)
    return tuple(reversed(kept))


class _Reading:
    """Goes up the list from its end, and so back in time."""

    def __init__(self, base: Base, problems: list[Problem]) -> None:
        self._base = base
        self._problems = problems
        self._table = own_table(base)  # of the games at this point of the list
        self._changes: dict[str, Any] = {}  # that the `games_above` so far have made
        self._setups: dict[str, Setup | None] = {}  # of the entries since the last of those, by their differences

    def read(self, items: Sequence[Any]) -> list[Played]:
        numbers = {position: number for number, position in enumerate(positions_of_entries(items))}
        record = []
        for position in reversed(range(len(items))):
            if len(self._problems) > _MOST_PROBLEMS:
                break
            if position not in numbers:
                self._go_back(items[position], ("played", position))
                continue
            entry = self._entry(items[position], position, f"played.{numbers[position]}")
            if entry:
                record.append(entry)
        return record[::-1]

    def _report(self, faults: Sequence[Fault], origin: Location, path: str) -> None:
        for location, message in faults:
            self._problems.append(Problem((*origin, *location), ".".join(map(str, (path, *location[:2]))), message))

    def _report_differences(self, problems: Sequence[Problem], path: str) -> None:
        for problem in problems:
            is_own_key = problem.path in ("with", "absent")
            self._problems.append(problem._replace(path=f"{path}.{problem.path}") if is_own_key else problem)

    def _go_back(self, item: Any, origin: Location) -> None:
        faults: list[Fault] = []
        line = validated(GamesAbove, item, (), faults)
        self._report(faults, origin, "played")
        if line:
            found = table_with(self._base, self._table, line.games_above, (*origin, GAMES_ABOVE))
            self._report_differences(found.problems, f"played.{GAMES_ABOVE}")
            self._table = found.table
            self._changes = self._changes | line.games_above.changes
            self._setups = {}

    def _entry(self, item: Any, position: int, path: str) -> Played | None:
        origin, faults = ("played", position), list[Fault]()
        entry = validated(Entry, item, (), faults)
        if entry is None or faults:
            self._report(_with_an_example(faults, item), origin, path)
            return None

        key = repr([entry.changes, entry.absent])
        if key not in self._setups:
            self._setups[key] = self._setup(entry, origin, path)
        setup = self._setups[key]
        if setup is None:
            return None

        names = setup.names
        if entry.winner and is_cleared(entry.winner[0]) and find_name(entry.winner[0], names) is None:
            entry = entry.model_copy(update={"winner": None})
        faults = list(_faults(entry, names, self._base.game.simulation.counted))
        self._report(faults, origin, path)
        if faults:
            return None
        return Played(
            _noted(entry, setup, self._changes | entry.changes), entry.date, _by_seat(entry.tokens, names), position
        )

    def _setup(self, entry: Entry, origin: Location, path: str) -> Setup | None:
        found = table_with(self._base, self._table, entry, origin)
        checked = checked_table(self._base, found.table)
        problems = problems_of(checked, found.table, found.origins)
        if not (problems or found.problems):
            return checked.setup

        self._report_differences(found.problems, path)
        # A fault of the config's own table is reported with the scenarios' too, and must be worded alike to count once.
        today = own_table(self._base)
        own = problems_of(checked_table(self._base, today), today, {})
        for problem in problems:
            if problem in own:
                self._problems.append(problem)
            elif entry.absent:
                message = f"without them, {problem.path}: {problem.message}"
                self._problems.append(Problem((*origin, "absent"), f"{path}.absent", message))
            else:
                self._problems.append(problem if problem.origin[0] == "played" else problem._replace(origin=origin))
        return None


def _with_an_example(faults: list[Fault], item: Any) -> list[Fault]:
    if isinstance(item, Mapping) and any(folded(key) in Entry.known_keys() for key in item):
        return faults
    first, *others = faults
    example = "An entry is like {winner: Dad} or {wins: {Dad: 3}}"
    return [Fault(first.location, f"{first.message}. {example}"), *others]


def _is_draw(entry: Entry, names: list[str]) -> bool:
    """`winner: draw`, unless someone is called that, or several winners."""
    if not entry.winner:
        return False
    return len(entry.winner) > 1 or (folded(entry.winner[0]) == DRAW and find_name(entry.winner[0], names) is None)


def _faults(entry: Entry, names: list[str], counted: str) -> Iterator[Fault]:
    names_nobody = entry.winner is None or (len(entry.winner) == 1 and _is_draw(entry, names))
    yield from _faults_of_names("wins", list(entry.wins or ()), entry, names)
    yield from _faults_of_names("winner", [] if names_nobody else list(entry.winner or ()), entry, names)
    yield from _faults_of_everyones(counted, entry, names)
    yield from _faults_of_everyones("tokens", entry, names)
    for key in ("slaps", "scores"):
        if key != counted and getattr(entry, key) is not None:
            yield Fault((key,), predicate(f"belongs to another game. Here, note {counted}"))

    wins = sum((entry.wins or {}).values())
    if entry.winner and entry.wins is not None:
        yield Fault(("winner",), "give either wins or winner")
    elif entry.winner and (entry.games or 1) > 1:
        example = "{}" if _is_draw(entry, names) else f"{{{entry.winner[0]}: {entry.games}}}"
        yield Fault(("winner",), predicate("is for one game", advice(f". For {entry.games}, write wins: {example}")))
    if entry.games and wins > entry.games:
        yield Fault(("wins",), f"{wins} wins are more than the entry's {entry.games} games")
    elif wins > MAX_LEARNED:
        yield Fault(("wins",), f"{wins:,} games are over the limit of {MAX_LEARNED:,} for one entry")
    if all(noted is None for noted in (entry.wins, entry.winner, entry.slaps, entry.scores, entry.minutes or None)):
        yield Fault((), predicate(f"has nothing to learn from. Note wins, winner, {counted} or minutes"))


def _faults_of_everyones(key: str, entry: Entry, names: list[str]) -> Iterator[Fault]:
    """Of a key that has a number for each player, if it is given at all."""
    amounts = getattr(entry, key)
    if amounts is None:
        return
    yield from _faults_of_names(key, list(amounts), entry, names)
    found = [find_name(name, names) for name in amounts]
    missing = [name for name in names if name not in found]
    if missing and all(found):
        lacks = f"needs everyone present, and lacks {', '.join(missing)}. Write 0"
        yield Fault((key,), predicate(lacks, advice(", or list them as absent")))


def _faults_of_names(key: str, typed_names: list[str], entry: Entry, names: list[str]) -> Iterator[Fault]:
    meant = [find_name(typed, names) for typed in typed_names]
    for typed, name in zip(typed_names, meant, strict=True):
        if name is None and find_name(typed, entry.absent):
            yield Fault((key, typed), f"{typed} is absent from this entry")
        elif name is None:
            yield Fault((key, typed), unknown("player", typed, names))
        elif meant.count(name) > 1:
            yield Fault((key, typed), f"{name} is named twice")


def _by_seat(amounts: Mapping[str, int] | None, names: list[str]) -> list[int] | None:
    if amounts is None:
        return None
    by_name = {find_name(typed, names): amount for typed, amount in amounts.items()}
    return [by_name.get(name, 0) for name in names]


def _noted(entry: Entry, setup: Setup, changes: dict[str, Any]) -> Noted:
    names = setup.names
    named_wins = entry.wins
    if entry.winner:
        named_wins = {} if _is_draw(entry, names) else {entry.winner[0]: 1}
    wins = _by_seat(named_wins, names)
    games = entry.games or sum(wins or ()) or 1
    return Noted(setup, games, wins, _by_seat(entry.slaps or entry.scores, names), entry.minutes or None, changes)


def differences_of(item: Any) -> Differences:
    """Of a valid entry or `games_above`."""
    typed = get(item, GAMES_ABOVE) if is_games_above(item) else item
    return Differences.model_validate({"with": get(typed, "with"), "absent": get(typed, "absent")})
