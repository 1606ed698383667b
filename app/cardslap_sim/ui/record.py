"""What the page shows of the games that were noted: tonight's score, and the list of all, a page at a time."""

import datetime
from collections import Counter
from typing import Any

from cardslap_sim.ui import disk, nights
from cardslap_sim.ui.family import Family, Refused
from cardslap_sim.ui.wording import game_schema

GAMES_ON_A_PAGE = 10


def totals_key(family: Family) -> str:
    """What an entry of this game may count for each player."""
    return game_schema(family.settings["game"])["x-counted"]


def times_tonight(family: Family, at: datetime.datetime) -> set[datetime.datetime]:
    """Games of any kind keep a night going."""
    return nights.times_tonight(family.entries_of_all_games, family.marks, at)


def numbers_tonight(family: Family, at: datetime.datetime) -> list[int]:
    """The places in `played` of tonight's entries."""
    times = times_tonight(family, at)
    return [number for number, entry in enumerate(family.settings["played"]) if nights.time_of(entry) in times]


def winner_of(entry: dict[str, Any]) -> str | None:
    """Of a single game. None for a draw, or if no winner was noted."""
    return next((name for name, wins in (entry["wins"] or {}).items() if wins), None)


def key_of(family: Family, number: int) -> str:
    """It changes with the entry and its place, so a form that was left open can overwrite nothing that is newer."""
    played = family.settings["played"]
    return f"{number}-{len(played)}-{disk.digest(ascii(played[number]).encode())}"


def number_of(family: Family, key: str) -> int:
    for number in range(len(family.settings["played"])):
        if key_of(family, number) == key:
            return number
    raise Refused("The games were changed elsewhere, so this was not done. Find the game again.")


def sets_next_tokens(family: Family, number: int) -> bool:
    """Whether this is the game from which tokens carry on, and nobody has set them by hand since."""
    played = family.settings["played"]
    entry = played[number]
    if not family.settings["rules"]["catch_up"] or number != len(played) - 1 or entry["games"] != 1:
        return False
    if entry["tokens"] is None:
        return number in numbers_tonight(family, nights.this_minute()) and set(entry["players"]) <= set(family.names)
    still_here = [name for name in entry["players"] if name in family.names]
    return all(family.player(name)["tokens"] == entry["tokens"][name] for name in still_here)


def score(family: Family, at: datetime.datetime) -> dict[str, Any]:
    played = family.settings["played"]
    numbers = numbers_tonight(family, at)
    tonight = [played[number] for number in numbers]
    wins_tonight, wins_in_all = _wins(tonight), _wins(played)
    last = len(played) - 1
    return {
        "gamesTonight": sum(entry["games"] for entry in tonight),
        "gamesInAll": sum(entry["games"] for entry in played),
        "wins": [{"tonight": wins_tonight[name], "inAll": wins_in_all[name]} for name in family.names],
        "mostWins": [name for name, wins in wins_tonight.items() if 0 < wins == max(wins_tonight.values())],
        "last": _game(family, last, is_tonight=True) if last in numbers else None,
        "totalsAre": totals_key(family),
    }


def _wins(entries: list[dict[str, Any]]) -> Counter[str]:
    wins: Counter[str] = Counter()
    for entry in entries:
        wins.update(entry["wins"] or {})
    return wins


def page_of_games(family: Family, wanted: int) -> dict[str, Any]:
    """The newest come first, on page 0. Past the end, it gives the last page."""
    played = family.settings["played"]
    newest_first = range(len(played))[::-1]
    first_days = [_day_of(played[number]) for number in newest_first[::GAMES_ON_A_PAGE]]
    page = min(wanted, max(0, len(first_days) - 1))
    tonight = numbers_tonight(family, nights.this_minute())
    numbers = newest_first[page * GAMES_ON_A_PAGE : (page + 1) * GAMES_ON_A_PAGE]
    games = [_game(family, number, is_tonight=number in tonight) for number in numbers]
    return {"page": page, "firstDays": first_days, "games": games}


def _day_of(entry: dict[str, Any]) -> str:
    time = nights.time_of(entry)
    return time.date().isoformat() if time else str(entry["date"] or "")


def _game(family: Family, number: int, *, is_tonight: bool) -> dict[str, Any]:
    entry = family.settings["played"][number]
    names, time = entry["players"], nights.time_of(entry)
    carries_on = sets_next_tokens(family, number)

    def in_order(amounts: dict[str, int] | None) -> list[int] | None:
        return None if amounts is None else [amounts[name] for name in names]

    tokens = in_order(entry["tokens"])
    if tokens is None and carries_on:  # they have not moved, so they are still those with which it began
        tokens = [family.player(name)["tokens"] for name in names]
    return {
        "key": key_of(family, number),
        "number": number + 1,  # as a warning gives it
        "day": _day_of(entry),
        "time": f"{time:%H:%M}" if time else "",
        "isTonight": is_tonight,
        "games": entry["games"],
        "players": names,
        "wins": in_order(entry["wins"]),
        "minutes": entry["minutes"],
        "totals": in_order(entry[totals_key(family)]),
        "tokens": tokens,
        "hasTokensNoted": entry["tokens"] is not None,
        "setsNextTokens": carries_on,
    }
