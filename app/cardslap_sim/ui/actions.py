"""Each change that the page can ask for. It is given the family, and the request's arguments by name."""

import csv
import datetime
from collections.abc import Callable
from typing import Any

from cardslap_sim.ui import cards, games, measured, nights, questions, record, scoring, sittings
from cardslap_sim.ui.family import EVEN_DEAL, WHAT_IF, Family, Refused, folded
from cardslap_sim.ui.files import Action
from cardslap_sim.ui.sittings import Sitting, next_round, read_trials
from cardslap_sim.ui.wording import game_schema, player_schemas

DEAL_EVENLY = "Deal the cards evenly, and go on"
_NEWCOMERS_AGE = 30
_MOST_OLD_NAMES = 50
_ADULT_AGE = 18  # as on the card


def edit(family: Family, changes: dict[str, Any]) -> Action:
    """Any settings, by path. The first names the change."""
    if not changes:
        raise Refused("There is nothing to change")
    changed = family.edited(changes)
    if _limits_of_no_time(changed) > _limits_of_no_time(family):
        raise Refused("Give a time limit above 0, or leave it empty for no limit.")
    return Action(f"the change to {family.wording.title(next(iter(changes)))}", changed)


def _limits_of_no_time(family: Family) -> int:
    """Whoever types 0 means no limit, but the game would end at its first card."""
    tables = family.settings, questions.what_if_settings(family)
    return sum(table["rules"]["time_limit_min"] == 0 for table in tables)


def set_game(
    family: Family, game: str, title: str | None = None, sitting_out: list[str] | None = None, even_deal: bool = False
) -> Action:
    """A `title` says which slap game. Those whom the last game had no seat for come back, if this one has."""
    wanted = games.Offered(game, title if game_schema(game)["x-family"] else None)
    _, most = game_schema(game)["x-seats"]
    leaving = [family.player(name)["name"] for name in sitting_out or []]
    seated = [name for name in family.seated if name not in leaving]
    if too_many := seated[most:]:
        offer = {"label": f"Let {' and '.join(too_many)} sit out", "request": {"sitting_out": [*leaving, *too_many]}}
        reason = f"{wanted.label} seats {most} at most. Choose who sits out, and then change the game."
        raise Refused(reason, offer=offer)
    waiting = [name for name in family.names if name in family.marks.without_a_seat and name not in family.seated]
    returning = waiting[: most - len(seated)]

    changes: dict[str, Any] = {"game": game}
    if game_schema(game)["x-family"]:
        changes["title"] = wanted.title or "none"
    changes |= games.to_start_with(family, wanted)
    changes |= {f"players.{name}.away": True for name in leaving} | {f"players.{name}.away": None for name in returning}
    try:
        changed = family.edited(changes | EVEN_DEAL if even_deal else changes)
    except Refused as refusal:
        raise _with_an_even_deal_offered(refusal, family, changes, wanted.label) from None
    without_a_seat = (*waiting[len(returning) :], *leaving)
    return Action(f"changing to {wanted.label}", changed.with_marks(clock=None, without_a_seat=without_a_seat))


def _with_an_even_deal_offered(refusal: Refused, family: Family, changes: dict[str, Any], game: str) -> Refused:
    try:
        family.edited(changes | EVEN_DEAL)
    except Refused:
        return refusal
    reason = f"The starting cards that you had in {game} do not suit those who are playing now."
    return Refused(reason, offer={"label": DEAL_EVENLY, "request": {"even_deal": True}})


def add_player(family: Family) -> Action:
    """At a full table, the newcomer sits out."""
    taken = set(map(folded, family.known_names))
    number = len(family.names) + 1
    while folded(f"Player {number}") in taken:
        number += 1
    newcomer: dict[str, Any] = {"name": f"Player {number}", "age": _NEWCOMERS_AGE}
    _, most = game_schema(family.settings["game"])["x-seats"]
    if len(family.seated) >= most:
        newcomer["away"] = True
        family = family.with_marks(without_a_seat=(*family.marks.without_a_seat, newcomer["name"]))
    return Action("adding a player", family.edited({"players": {"add": [newcomer]}}))


def add_guest(family: Family, name: str, age: int | float | str | None) -> Action:
    """They take the last seat, with the handicaps that the card gives a guest."""
    if not name.strip():
        raise Refused("A name is needed.")
    _check_is_new(name, family.names)
    if age is None or isinstance(age, str):
        raise Refused("Give their age as a number.")
    _check_seats(family, [*family.seated, name])
    # Only the name as it was spelt leads to the games of someone who has been here before.
    name = next((known for known in family.names_in_games if folded(known) == folded(name)), name)
    guest = {"name": name, "age": age}
    handicaps = _guests_handicaps(family, guest)
    family = family.edited({"players": {"add": [guest | handicaps]}})
    return Action(f"{name} joining in", family.without_idle(f"players.{name}.{key}" for key in handicaps))


def _guests_handicaps(family: Family, player: dict[str, Any]) -> dict[str, Any]:
    is_child = player["profile"] == "child" if player["age"] is None else player["age"] < _ADULT_AGE
    return family.settings["guests"]["child" if is_child else "adult"]


def play_by_card(family: Family, changes: dict[str, Any], *, met: bool, tips: list[str]) -> Action:
    """A card says how many games to play from now on, so it begins a night.

    It has no box for those who sit out. If they have no handicaps of their own, they will join as guests do.
    """
    idle_before = family.settings["idle"]
    family = family.edited(changes)
    traits = player_schemas()
    handicaps = game_schema(family.settings["game"])["x-handicaps"]
    as_guests = {}
    for player in family.settings["players"]:
        if player["away"] and all(player[key] == traits[key]["default"] for key in handicaps):
            for key, value in _guests_handicaps(family, player).items():
                as_guests[f"players.{player['name']}.{key}"] = value
    if as_guests:
        family = family.edited(as_guests)
    family = family.without_idle(path for path in family.settings["idle"] if path not in idle_before)
    if record.numbers_tonight(family, nights.this_minute()):
        family = scoring.in_a_new_night(family)
    return Action("playing by the new card", cards.with_verdict(family, met=met, tips=tips).with_marks(clock=None))


def _check_is_new(name: str, names: list[str]) -> None:
    namesakes = [other for other in names if folded(other) == folded(name)]
    if namesakes:
        raise Refused(f"{namesakes[0]} is already on the list. For someone else, add an initial.")


def remove_player(family: Family, name: str) -> Action:
    _check_seats(family, [other for other in family.seated if other != name])
    return Action(f"removing {name}", _not_waiting(family, name).edited({"players": {"remove": [name]}}))


def _not_waiting(family: Family, name: str) -> Family:
    return family.with_marks(without_a_seat=tuple(other for other in family.marks.without_a_seat if other != name))


def sit_out(family: Family, name: str, is_away: bool) -> Action:
    others = [other for other in family.seated if other != name]
    if is_away:
        _check_seats(family, others)
        return Action(f"{name} sitting out", family.edited({f"players.{name}.away": True}))
    _check_seats(family, [*others, name])
    return Action(f"{name} joining in", _not_waiting(family, name).edited({f"players.{name}.away": None}))


def _check_seats(family: Family, seated: list[str]) -> None:
    game = game_schema(family.settings["game"])
    fewest, most = game["x-seats"]
    if len(seated) < fewest:
        raise Refused(f"{game['title']} needs {fewest} players. Bring in someone else first.")
    if len(seated) > most:
        raise Refused(f"{game['title']} seats {most} at most. Let someone else sit out first.")


def set_age(family: Family, name: str, age: int | float | str | None) -> Action:
    """An empty box changes nothing: with neither an age nor a profile, a child would become an adult."""
    label, known = f"the change to {name}'s age", family.player(name)["age"]
    if age is None or folded(str(age)) == "none":
        if known is not None:
            raise Refused("An age is needed, so it stays as it was.")
        return Action(label, family)
    return Action(label, family.edited({f"players.{name}.profile": None, f"players.{name}.age": age}, correction=True))


def rename(family: Family, name: str, to: str) -> Action:
    """Their games and sittings follow. A newcomer who takes the name of someone who left is that person."""
    label = f"the new name {to}"
    family.player(name)
    family.check_sittings_are_readable()
    if to == name:
        return Action(label, family)
    if not to.strip():
        raise Refused("A name is needed.")
    _check_is_new(to, [other for other in family.names if other != name])

    own = family.sittings_of(name)
    left_games = [other for other in family.names_in_games if other != name and folded(other) == folded(to)]
    left_sittings = [one for one in family.sittings if one not in own and folded(one.name) == folded(to)]
    if (own or name in family.names_in_games) and (left_games or left_sittings):
        other = left_games[0] if left_games else left_sittings[0].name
        raise Refused(
            f"{other} has games or sittings here, and so has {name}, so the two would be mixed up. "
            f"To bring {other} back, add a player and give them that name."
        )

    renamed = _with_marks_renamed(family, name, to)
    if left_games and left_games[0] in family.people and family.player(name)["age"] == _NEWCOMERS_AGE:
        renamed = renamed.edited({f"players.{name}.age": None}, correction=True)  # so that their own age comes back
    if left_games and to not in left_games:  # only the name as it was spelt leads to those games
        renamed = renamed.edited({f"players.{name}.name": left_games[0]})
        name = left_games[0]
    renamed = renamed.edited({f"players.{name}.name": to})
    return Action(label, renamed.with_sittings(*_refiled(family.sittings, [*own, *left_sittings], to)))


def _with_marks_renamed(family: Family, name: str, to: str) -> Family:
    """An old name that someone has taken since no longer leads to its first owner."""
    marks = family.marks
    earlier = [(old, new) for old, new in marks.new_names.items() if old not in (*family.names, to)]
    new_names = {old: to if new == name else new for old, new in earlier[-_MOST_OLD_NAMES:]} | {name: to}
    without_a_seat = tuple(to if other == name else other for other in marks.without_a_seat)
    return family.with_marks(new_names=new_names, without_a_seat=without_a_seat)


def _refiled(sittings: tuple[Sitting, ...], moving: list[Sitting], name: str) -> list[Sitting]:
    """A sitting keeps its number, unless one under another spelling of the name has it already."""
    moved: dict[Sitting, Sitting] = {}
    for sitting in moving:
        is_taken = any(other.round == sitting.round for other in moved.values())
        number = next_round([*moving, *moved.values()]) if is_taken else sitting.round
        moved[sitting] = sitting._replace(name=name, round=number)
    return [moved.get(sitting, sitting) for sitting in sittings]


def set_minutes(family: Family, minutes: int | float | str | None) -> Action:
    """How long the family has for a night."""
    if minutes is not None and (isinstance(minutes, str) or minutes <= 0):
        raise Refused("Give a number of minutes above 0, or leave it empty for any length.")
    return edit(family, {"balance.minutes": minutes})


def without_what_if(family: Family) -> Family:
    return family.edited({f"variants.{WHAT_IF}": None})


def drop_what_if(family: Family) -> Action:
    return Action("dropping your What if", without_what_if(family))


def keep_what_if(family: Family) -> Action:
    return Action("making the What if your rules", without_what_if(family).edited(family.what_if))


def add_sitting(family: Family, name: str, trials: list[str], date: datetime.date | None = None) -> Action:
    """`date` is for one that could not be saved at the time."""
    day = date or nights.now().date()
    return Action(
        f"{family.present_name(name)}'s new sitting", _with_sitting(family, name, day.isoformat(), read_trials(trials))
    )


def take_in_sittings(family: Family, text: str) -> Action:
    """From a file that the reflex test saved."""
    family.check_sittings_are_readable()
    try:
        found = sittings.from_csv(text.encode())
    except (ValueError, csv.Error):
        found = ()
    if not found:
        raise Refused("That is not a file of the reflex test, as the test saved it.")
    changed = family
    for sitting in found:
        changed = _with_sitting(changed, sitting.name, sitting.date, sitting.trials)
    if changed is family:
        raise Refused("Every sitting in that file is here already.")
    return Action("adding sittings from a file", changed)


def _with_sitting(family: Family, name: str, date: str, trials: tuple[sittings.ShownCard, ...]) -> Family:
    """No two sittings have the same cards and times, so such a one has been sent before."""
    if not name.strip():
        raise Refused("A name is needed.")
    if any(sitting.trials == trials for sitting in family.sittings):
        return family
    owner = family.owner_of(Sitting(family.present_name(name), 0, date, trials))
    return family.with_sittings(*family.sittings, Sitting(owner, next_round(family.sittings_of(owner)), date, trials))


def delete_sitting(family: Family, name: str, round: int) -> Action:
    """If the answers use it, they go on with the others that they use, or else with the guess from the age."""
    family.check_sittings_are_readable()
    going = next((one for one in family.sittings if (one.name, one.round) == (name, round)), None)
    if going is None:
        raise Refused("That sitting has gone already.")
    owner = family.owner_of(going)
    used = measured.in_use(family.people[owner], family.sittings_of(owner)) if owner in family.people else ()
    if going in used:
        family = measured.measured_by(family, owner, tuple(one for one in used if one != going))
    staying = [one for one in family.sittings if one != going]
    return Action(f"deleting {owner}'s sitting {round}", family.with_sittings(*staying))


def use_sittings(family: Family, name: str) -> Action:
    usable = measured.usable(family.sittings_of(name))
    if not usable:
        raise Refused(f"There is no sitting that shows {name}'s speed yet.")
    return Action(f"using {name}'s sittings", measured.measured_by(family, name, usable))


def use_guess(family: Family, name: str) -> Action:
    return Action(f"going back to the guess for {name}", measured.measured_by(family, name, ()))


ACTIONS: list[Callable[..., Action]] = [
    edit,
    set_game,
    add_player,
    add_guest,
    remove_player,
    sit_out,
    set_age,
    rename,
    set_minutes,
    drop_what_if,
    keep_what_if,
    add_sitting,
    take_in_sittings,
    delete_sitting,
    use_sittings,
    use_guess,
    *scoring.ACTIONS,
]
