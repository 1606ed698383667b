"""Follows each change, so that the page leaves behind no setting that does nothing and that nobody asked for."""

from typing import Any

from cardslap_sim.ui import measured
from cardslap_sim.ui.family import Family
from cardslap_sim.ui.wording import game_schema, player_schemas


def tidied(before: Family, after: Family) -> Family:
    """A value that someone chose stays, with its warning, until they put it back to the usual one."""
    if after.config is before.config:
        return after
    if _what_is_slapped(before) != _what_is_slapped(after):
        after = measured.refitted(after)
    typed_by_hand = _idle_at_their_defaults(before)
    return after.without_idle(path for path in _idle_at_their_defaults(after) if path not in typed_by_hand)


def _what_is_slapped(family: Family) -> Any:
    settings = family.settings
    return settings["game"], settings["rules"].get("slaps"), [player["slaps"] for player in settings["players"]]


def _idle_at_their_defaults(family: Family) -> list[str]:
    settings = family.settings
    if not settings["idle"]:
        return []
    rules = game_schema(settings["game"])["properties"]["rules"]["anyOf"][0]["properties"]
    traits = player_schemas()
    owners = [("rules", settings["rules"], rules)]
    owners += [(f"players.{player['name']}", player, traits) for player in settings["players"]]
    usual = {
        f"{owner}.{key}"
        for owner, values, schemas in owners
        for key, value in values.items()
        if value == schemas[key].get("default")
    }
    return [path for path in settings["idle"] if path in usual]
