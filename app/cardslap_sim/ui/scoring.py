"""The changes that keep score: games noted, edited and removed, the clock, and a new night."""

from collections.abc import Callable
from typing import Any

from cardslap_sim.ui import nights, record
from cardslap_sim.ui.family import Family, Refused, folded
from cardslap_sim.ui.files import Action

_DRAW = "draw"
_SECONDS_IN_A_MINUTE = 60

Typed = int | float | str | None  # what a box held


def clock_state(family: Family) -> dict[str, Any]:
    """It stops at the time limit, since counting the cards is no part of the game."""
    clock = family.marks.clock_in_use()
    seconds = clock.seconds() if clock else 0
    limit = None
    if minutes := family.settings["rules"]["time_limit_min"]:
        limit = minutes * _SECONDS_IN_A_MINUTE
        seconds = min(seconds, limit)
    return {"seconds": seconds, "limit": limit, "isRunning": bool(clock and clock.is_running)}


def set_clock(family: Family, is_running: bool) -> Action:
    clock = nights.clock_at(clock_state(family)["seconds"], is_running=is_running)
    return Action("starting the clock" if is_running else "pausing the clock", family.with_marks(clock=clock))


def reset_clock(family: Family) -> Action:
    return Action("resetting the clock", family.with_marks(clock=None))


def new_night(family: Family) -> Action:
    return Action("starting a new night", in_a_new_night(family))


def in_a_new_night(family: Family) -> Family:
    times = record.times_tonight(family, nights.this_minute())
    if not times:
        raise Refused("No game has been noted tonight, so this is a new night already.")
    return family.with_marks(night_ended=max(times), clock=None)


def won(family: Family, name: str) -> Action:
    return Action(f"{name} won", _after_game(family, name))


def drawn(family: Family) -> Action:
    return Action("the draw", _after_game(family, _a_draw(family.seated)))


def _a_draw(names: list[str]) -> str | list[str]:
    """If someone is called Draw, it has to be written as a tie between everyone."""
    return names if _DRAW in map(folded, names) else _DRAW


def _after_game(family: Family, winner: str | list[str]) -> Family:
    minutes = round(int(clock_state(family)["seconds"]) / _SECONDS_IN_A_MINUTE, 2)  # to the second, as it is shown
    config = family.config.after_game(winner, date=nights.date_of_a_new_game(family.marks), minutes=minutes or None)
    return family.with_config(config).with_marks(clock=None)


def take_back(family: Family) -> Action:
    """Its minutes go back on the clock, since the right winner may be tapped next."""
    played = family.settings["played"]
    if len(played) - 1 not in record.numbers_tonight(family, nights.this_minute()):
        raise Refused("There is no game of tonight's to take back.")
    minutes = played[-1]["minutes"]
    if minutes and family.marks.clock_in_use() is None:
        family = family.with_marks(clock=nights.clock_at(round(minutes * _SECONDS_IN_A_MINUTE), is_running=False))
    return Action("taking back a game", family.with_config(family.config.before_last_game()))


def remove_game(family: Family, key: str) -> Action:
    """The last game takes its tokens and its move of the ladder with it. An earlier one leaves them as they are."""
    number = record.number_of(family, key)
    if number == len(family.settings["played"]) - 1:
        return Action("removing a game", family.with_config(family.config.before_last_game()))
    return Action("removing a game", family.edited({f"played.{number}": None}))


def mend_game(
    family: Family,
    key: str,
    wins: list[Typed] | None,
    minutes: Typed,
    totals: list[Typed] | None,
    tokens: list[int] | None,
) -> Action:
    """The lists are in the order of that game's players. Only what differs is written."""
    number = record.number_of(family, key)
    entry = family.settings["played"][number]
    totals_key = record.totals_key(family)
    wanted: dict[str, Any] = {
        "minutes": minutes,
        totals_key: _by_name(entry, totals, totals_key),
        "tokens": _by_name(entry, tokens, "tokens"),
        "wins": _by_name(entry, wins, "wins"),
    }
    differences = {setting: value for setting, value in wanted.items() if value != entry[setting]}
    if all(wanted[setting] is None for setting in ("wins", "minutes", totals_key)):
        raise Refused("That would leave nothing of this game. Note something, or remove it.")
    if "wins" in differences:
        differences |= _result(entry, wanted["wins"])
    changes = {f"played.{number}.{setting}": value for setting, value in differences.items()}
    if differences.get("tokens") and record.sets_next_tokens(family, number):
        changes |= _next_tokens(family, differences["tokens"])
    return Action("the change to a game's details", family.edited(changes) if changes else family)


def _by_name(entry: dict[str, Any], amounts: list[Any] | None, what: str) -> dict[str, Any] | None:
    if amounts is None or all(amount is None for amount in amounts):
        return None
    if None in amounts or len(amounts) != len(entry["players"]):
        raise Refused(f"Give the {what} of everyone who played, with 0 for none, or leave them all empty.")
    return dict(zip(entry["players"], amounts, strict=True))


def _result(entry: dict[str, Any], wins: dict[str, Any] | None) -> dict[str, Any]:
    """A single game is written with its winner, and several with their wins."""
    if entry["games"] > 1 or wins is None:
        return {"winner": None, "wins": wins}
    return {"winner": record.winner_of({"wins": wins}) or _a_draw(entry["players"]), "wins": None}


def _next_tokens(family: Family, tokens: dict[str, int]) -> dict[str, int]:
    moved = [name for name in tokens if name in family.names and family.player(name)["tokens"] != tokens[name]]
    return {f"players.{name}.tokens": tokens[name] for name in moved}


ACTIONS: list[Callable[..., Action]] = [
    won,
    drawn,
    take_back,
    mend_game,
    remove_game,
    set_clock,
    reset_clock,
    new_night,
]
