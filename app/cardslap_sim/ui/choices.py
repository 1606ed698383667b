"""Which of the page's choices would be refused. Each is tried, so the config's own validation is the only judge."""

import functools
from collections.abc import Iterator
from typing import Any

import cardslap_sim as cs
from cardslap_sim.ui import games, questions
from cardslap_sim.ui.family import Family, house_rules
from cardslap_sim.ui.wording import game_schema, player_schemas

# A refusal that is due to one of these offers a way on, or says what to edit. And a long record is slow to load.
_LEFT_OUT = ("variants", "sweep", "sample", "precision", "rates", "balance", "played", "other_games")

Refusals = dict[str, dict[str, str]]  # by path and by choice, the reason


@functools.lru_cache(maxsize=1)
def refused(family: Family) -> dict[str, Refusals]:
    """On Our table, and under What if."""
    what_if = questions.what_if_settings(family)
    patterns = [pattern["item"] for pattern in games.own_patterns(family, what_if)]
    table = Family(cs.load_config(family.config, overrides=dict.fromkeys(_LEFT_OUT)))
    rules = _refusals(table, {}, _of_rules(family.settings, patterns))
    return {
        "ours": rules | _refusals(table, {}, _of_players(family)),
        "whatIf": _refusals(table, family.what_if, _of_rules(what_if, patterns)) if family.what_if else rules,
    }


def _refusals(table: Family, changed: dict[str, Any], choices: Iterator[tuple[str, str, Any]]) -> Refusals:
    found: Refusals = {}
    for path, choice, value in choices:
        try:
            cs.load_config(table.config, overrides=changed | {path: value})
        except cs.ConfigError as error:
            found.setdefault(path, {})[choice] = table.wording.error(error, {path: value})[0]
    return found


def _of_rules(settings: dict[str, Any], written_out: list[dict[str, Any]]) -> Iterator[tuple[str, str, Any]]:
    """Each with its path, its name on the page, and the value that a tap would give."""
    schemas = game_schema(settings["game"])["properties"]["rules"]["anyOf"][0]["properties"]
    for key, now in house_rules(settings["rules"]).items():
        yield from _of_a_setting(f"rules.{key}", schemas[key], now)
        if "x-examples" in schemas[key]:
            items = {name: name for name in schemas[key]["x-examples"]} | {item["name"]: item for item in written_out}
            for name, item in items.items():
                others = [other for other in now if (other["name"] if isinstance(other, dict) else other) != name]
                yield f"rules.{key}", name, [*now, item] if others == now else others


def _of_players(family: Family) -> Iterator[tuple[str, str, Any]]:
    schemas = player_schemas()
    for player in family.settings["players"]:
        for key in game_schema(family.settings["game"])["x-handicaps"]:
            yield from _of_a_setting(f"players.{player['name']}.{key}", schemas[key], player[key])


def _of_a_setting(path: str, schema: dict[str, Any], now: Any) -> Iterator[tuple[str, str, Any]]:
    options = schema["anyOf"][0].get("enum", ())
    named = {"true": True, "false": False} if True in options else {option: option for option in options}
    yield from ((path, name, value) for name, value in named.items() if value != now)
