"""A config as plain data, in the standard spellings and with its defaults filled in."""

from typing import Any

from cardslap_sim.config.changes import get
from cardslap_sim.config.loading import Loaded
from cardslap_simulate.settings.declaring import Settings, as_json


def in_force(loaded: Loaded) -> dict[str, Any]:
    plan, setup, balance = loaded.plan, loaded.own, loaded.top.balance
    goals = {
        name: {key: one for key, one in goal._asdict().items() if one is not None}
        for name, goal in loaded.search.goals.items()
    }
    return {
        "game": plan.game.name,
        "title": plan.title,
        "games": plan.games,
        "seed": plan.seed,
        "players": list(map(_plain, setup.players)),
        "rules": _plain(setup.rules),
        "series": _plain(setup.series),
        "unknowns": [unknown.path for unknown in plan.game.unknowns(setup)],
        "played": [
            {
                "date": get(typed, "date"),
                "games": noted.games,
                "players": noted.setup.names,
                "wins": noted.wins and dict(zip(noted.setup.names, noted.wins, strict=True)),
            }
            for typed, noted in zip(loaded.top.played, plan.played, strict=True)
        ],
        "variants": {one.variant: one.changes for one in plan.scenarios if one.variant != plan.scenarios[0].variant},
        "sweep": plan.sweep_paths,
        "balance": {
            "options": [option.path for option in loaded.search.options],
            "goals": {name: goal.get("objective", goal) for name, goal in goals.items()},
            "without": list(balance.without),
        },
    }


def _plain(value: Any) -> Any:
    if hasattr(value, "as_typed"):
        return value.as_typed()
    if isinstance(value, Settings):
        return {key: _plain(own) for key, own in value}
    return list(map(_plain, value)) if isinstance(value, tuple) else as_json(value)
