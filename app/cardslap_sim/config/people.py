"""Keeps what a person is in one place: under `players`, or once they have left under `former_players`.

Earlier games and other games list only *seats*: who sat where, and with which handicaps.
"""

from collections.abc import Callable, Mapping
from typing import Any

from cardslap_sim.config.paths import AWAY, get, names_in, put, typed_key, without
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.reading import find_name, folded

FORMER = "former_players"
# What a table agrees on, or what means something only at that table.
_OF_A_SEAT = frozenset(
    {"name", AWAY, "slap_share", *(key for key, trait in Player.declarations().items() if trait.is_handicap)}
)

People = dict[str, dict[str, Any]]  # by name, what each is like, as typed


def person_in(player: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in without(player, *_OF_A_SEAT).items() if value is not None}


def seat_of(player: Mapping[str, Any]) -> Any:
    """A bare name, if they have no handicap."""
    seat = {key: value for key, value in player.items() if folded(key) in _OF_A_SEAT}
    return get(seat, "name") if len(seat) == 1 and typed_key(seat, "name") else seat


def people_in(players: Any) -> People:
    """Of a list as typed, which may be at fault."""
    if not isinstance(players, list):
        return {}
    entries = [_as_mapping(entry) for entry in players]
    return {name: person_in(entry) for name, entry in zip(names_in(entries), entries, strict=True) if name}


def _as_mapping(entry: Any) -> Mapping[str, Any]:
    return entry if isinstance(entry, Mapping) else {"name": entry}


def with_people(seats: Any, people: People) -> Any:
    """The players who fill these seats."""
    if not isinstance(seats, list):
        return seats
    return [_with_person(seat, people) for seat in seats]


def _with_person(seat: Any, people: People) -> Any:
    entry = _as_mapping(seat)
    person = people.get(find_name(names_in([entry])[0], list(people)) or "")
    if not person:
        return seat
    said = [folded(key) for key in entry]
    if "age" in said or "profile" in said:  # each goes in place of the other
        said += ["age", "profile"]
    return {**entry, **without(person, *said)}


def each_person_once(tree: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """A config in which nobody is described twice, and the names of those whose descriptions disagreed.

    Someone who is back takes up what was kept of them. Of other copies, the current or else the latest one counts.
    """
    kept = get(tree, FORMER)
    if not (kept is None or (isinstance(kept, dict) and all(isinstance(one, dict) for one in kept.values()))):
        return tree, []  # validation reports it
    tree = _changed(tree, "players", lambda players: _if_different(with_people(players, kept or {}), players))
    current = people_in(get(tree, "players"))
    back = {find_name(name, list(kept or {})) for name in current}
    former = {name: person for name, person in (kept or {}).items() if name not in back}
    disagreeing: dict[str, None] = {}

    def as_seats(players: Any) -> Any:
        copies = {name: person for name, person in people_in(players).items() if person}
        for name, copy in copies.items():
            everyone = current | former
            known = find_name(name, list(everyone))
            if known is None:
                former[name] = copy
            elif _in_lower_case(everyone[known]) != _in_lower_case(copy):
                disagreeing[known] = None
        return [seat_of(one) if isinstance(one, dict) else one for one in players] if copies else players

    tree = _with_lists_of_players(tree, as_seats)
    if former != (kept or {}):
        tree = without(tree, FORMER) | ({FORMER: former} if former else {})
    return tree, list(disagreeing)


def _in_lower_case(person: Mapping[str, Any]) -> dict[str, Any]:
    return {folded(key): value for key, value in person.items()}


def _with_lists_of_players(tree: dict[str, Any], change: Callable[[Any], Any]) -> dict[str, Any]:
    """Changes each list that its earlier games and other games have, from the latest back."""

    def entry(typed: Any) -> Any:
        typed = _changed(typed, "games_above", entry)
        return _changed(typed, "with", lambda own: _changed(own, "players", change))

    def record(typed: Any) -> Any:
        if not isinstance(typed, list):
            return entry(typed)
        return _if_different([entry(item) for item in reversed(typed)][::-1], typed)

    def other_games(typed: Any) -> Any:
        for game in list(typed) if isinstance(typed, dict) else ():
            typed = _changed(typed, game, lambda kept: _changed(_changed(kept, "players", change), "played", record))
        return typed

    return _changed(_changed(tree, "played", record), "other_games", other_games)


def _if_different(new: Any, old: Any) -> Any:
    return old if new == old else new


def _changed(mapping: Any, key: str, change: Callable[[Any], Any]) -> Any:
    """A copy with one value changed, or the mapping itself if that changes nothing."""
    if typed_key(mapping, key) is None:
        return mapping
    value = change(get(mapping, key))
    if value is get(mapping, key):
        return mapping
    copy = dict(mapping)
    put(copy, key, value)
    return copy
