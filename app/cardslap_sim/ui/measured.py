"""Who is measured, and by which sittings.

Nothing records that. A player is measured by some sittings if the config gives them just what `fit` finds in those.
"""

import functools
from typing import Any

import cardslap_sim as cs
from cardslap_sim.ui import sittings
from cardslap_sim.ui.family import Family, Refused
from cardslap_sim.ui.inquiries import caught_warnings
from cardslap_sim.ui.sittings import ShownCard, Sitting

_MEASURED_SETTINGS = ("reflex", "miss", "difficulty_miss", "difficulty_ms", "false_slap", "shift_ms")
_NOT_IN_EVERY_GAME = ("difficulty_miss", "difficulty_ms", "false_slap")  # each is left out while it does nothing
_ENOUGH_SITTINGS = 3  # to tell someone's usual speed from their form on the day
_REMEMBERED_FITS = 256

Sittings = tuple[Sitting, ...]


def usable(own: Sittings) -> Sittings:
    return tuple(sitting for sitting in own if not sitting.flaw)


def in_use(player: dict[str, Any], own: Sittings) -> Sittings:
    """The sittings that the player's settings come from. Any that they sat afterwards are not among them."""
    if not own or _is_guessed(player):
        return ()
    choice, guess = usable(own), _guess(player["age"], player["profile"])
    left_out = [key for key in _NOT_IN_EVERY_GAME if player[key] == guess[key]]
    for count in range(len(choice), 0, -1):
        fitted = _in_force(_trials_of(choice[:count]))
        if fitted and all(player[key] == value or key in left_out for key, value in fitted.items()):
            return choice[:count]
    return ()


def measured_by(family: Family, name: str, chosen: Sittings) -> Family:
    """With no sittings, the player goes back to the guess from their age."""
    settings: dict[str, Any] = dict.fromkeys(_MEASURED_SETTINGS)
    changes: dict[str, Any] = {}
    if chosen:
        fitted = _fit(_trials_of(chosen))
        if not fitted:
            raise Refused("These sittings do not show a speed. Another would help")
        settings |= fitted
        changes["uncertainty"] = "typical"  # a sitting measures only some of what they are like
    changes |= {f"players.{name}.{key}": value for key, value in settings.items()}
    optional = [f"players.{name}.{key}" for key in _NOT_IN_EVERY_GAME]
    return family.edited(changes, correction=True).without_idle(optional, correction=True)


def refitted(family: Family) -> Family:
    """With as much of everyone's measurements as its game has a use for."""
    changes: dict[str, Any] = {}
    for name in family.names:
        if used := in_use(family.player(name), family.sittings_of(name)):
            changes |= {f"players.{name}.{key}": _fit(_trials_of(used)).get(key) for key in _NOT_IN_EVERY_GAME}
    return family.edited(changes, correction=True).without_idle(changes, correction=True) if changes else family


def people(family: Family) -> list[dict[str, Any]]:
    """What the page shows of everyone at the table, and then of those who left sittings behind."""
    names = dict.fromkeys([*family.names, *map(family.owner_of, family.sittings)])
    return [_person(family, name) for name in names]


def _person(family: Family, name: str) -> dict[str, Any]:
    own = family.sittings_of(name)
    used: Sittings = ()
    source = None
    if name in family.people:
        used = in_use(family.people[name], own)
    if name in family.names:
        source = "sittings" if used else _other_source(family.player(name))
    return {
        "name": name,
        "source": source,
        "hasUnused": bool(usable(own)) and used != usable(own),
        "wantsAnother": bool(own) and len(usable(own)) < _ENOUGH_SITTINGS,
        "sittings": [
            {
                "name": sitting.name,
                "round": sitting.round,
                "date": sitting.date,
                "ms": sitting.mean_ms,
                "wrongSlaps": sitting.wrong_slaps,
                "flaw": sitting.flaw,
                "isUsed": sitting in used,
            }
            for sitting in own
        ],
    }


def _other_source(player: dict[str, Any]) -> str:
    return "guess" if _is_guessed(player) else "file"


def _is_guessed(player: dict[str, Any]) -> bool:
    return player["reflex"] == _guess(player["age"], player["profile"])["reflex"]


@functools.cache
def _guess(age: float | None, profile: str | None) -> dict[str, Any]:
    return _with_defaults({"age": age, "profile": profile})


def _with_defaults(player: dict[str, Any]) -> dict[str, Any]:
    config = cs.load_config({"game": "ratscrew", "players": [player, {}]})
    return config.settings["players"][0]


def _trials_of(chosen: Sittings) -> tuple[tuple[ShownCard, ...], ...]:
    return tuple(sitting.trials for sitting in chosen)


@functools.lru_cache(_REMEMBERED_FITS)
def _in_force(trials: tuple[tuple[ShownCard, ...], ...]) -> dict[str, Any]:
    """The fitted settings, spelt as `Config.settings` spells them."""
    fitted = _fit(trials)
    player = _with_defaults(fitted)
    return {key: player[key] for key in fitted}


@functools.lru_cache(_REMEMBERED_FITS)
def _fit(trials: tuple[tuple[ShownCard, ...], ...]) -> dict[str, Any]:
    """One person's settings, or none if these trials are too few. The page gives its own advice, not `fit`'s."""
    import pandas as pd  # the page must open without waiting for it

    rows = [("Someone", number, *card) for number, cards in enumerate(trials, start=1) for card in cards]
    with caught_warnings([]):
        try:
            (player,) = cs.fit(pd.DataFrame(rows, columns=sittings.HEADINGS[:-1]), ranges=True).players
        except cs.InputError:
            return {}
    return {key: value for key, value in player.items() if key != "name"}
