"""A config as plain data, in the standard spellings and with its defaults filled in."""

import copy
from typing import Any

from cardslap_sim.config.idle import clearing_idle, warning_of_idle_settings
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.played import Played
from cardslap_sim.config.settings import Goal
from cardslap_sim.config.setups import player_of
from cardslap_simulate.settings.declaring import Settings, as_json
from cardslap_simulate.tables.guests import guest_handicaps


def in_force(loaded: Loaded) -> dict[str, Any]:
    plan, setup = loaded.plan, loaded.own
    seated, baseline = setup.names, plan.scenarios[0].variant
    return {
        "game": plan.game.name,
        "title": plan.title,
        "games": plan.games,
        "seed": plan.seed,
        "players": [_plain(player) | {"away": player.name not in seated} for player in loaded.listed.players],
        "former_players": _former_players(loaded),
        "rules": _plain(setup.rules),
        "patterns": _patterns(loaded),
        "series": _plain(setup.series),
        "guests": guest_handicaps(setup, plan.game.name),
        "unknowns": [unknown.path for unknown in plan.game.unknowns(setup)],
        "idle": _idle(loaded),
        "played": _entries(loaded),
        "other_games": _other_games(loaded),
        "variants": {one.variant: copy.deepcopy(one.changes) for one in plan.scenarios if one.variant != baseline},
        "sweep": plan.sweep_paths,
        "balance": {
            "minutes": loaded.top.balance.minutes,
            "options": [option.path for option in loaded.search.options],
            "goals": {name: _goal(goal) for name, goal in loaded.search.goals.items()},
            "without": list(loaded.top.balance.without),
        },
    }


def _patterns(loaded: Loaded) -> list[dict[str, Any]]:
    """Each of `rules.slaps`, as the card shows it."""
    if not hasattr(loaded.own.rules, "slaps"):
        return []
    sections = loaded.plan.game.simulation.card(loaded.own).sections
    return [example._asdict() for section in sections for example in section.examples]


def _idle(loaded: Loaded) -> list[str]:
    """The settings that the config gives, that a run warns of, and that can be taken out with no other change."""
    paths = [change.path for change in clearing_idle(loaded, []) if change.value is None]
    warning = warning_of_idle_settings(loaded) if paths else None
    named = {part.path for part in warning.parts} if warning else set()
    return [path for path in paths if path in named]


def _former_players(loaded: Loaded) -> list[dict[str, Any]]:
    entries = [{"name": name, **person} for name, person in loaded.top.former_players.items()]
    return [_plain(player_of(loaded.base, entry)) for entry in entries]


def _other_games(loaded: Loaded) -> dict[str, Any]:
    return {
        key: {"game": other.top.game, "title": other.top.title, "played": _entries(other)}
        for key, other in loaded.other_games.items()
    }


def _entries(loaded: Loaded) -> list[dict[str, Any]]:
    return [_entry(entry, loaded.plan.game.simulation.counted) for entry in loaded.record]


def _entry(entry: Played, counted: str) -> dict[str, Any]:
    noted, names = entry.noted, entry.noted.setup.names

    def by_name(amounts: list[int] | None) -> dict[str, int] | None:
        return None if amounts is None else dict(zip(names, amounts, strict=True))

    return {
        "date": entry.date,
        "games": noted.games,
        "players": names,
        "wins": by_name(noted.wins),
        "minutes": noted.minutes,
        counted: by_name(noted.totals),
        "tokens": by_name(entry.tokens),
    }


def _goal(goal: Goal) -> Any:
    if goal.objective:
        return goal.objective
    return {key: bound for key, bound in goal._asdict().items() if bound is not None}


def _plain(value: Any) -> Any:
    if hasattr(value, "as_typed"):
        return value.as_typed()
    if isinstance(value, Settings):
        return {key: _plain(own) for key, own in value}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return copy.copy(as_json(value))
