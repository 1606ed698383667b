"""The config's JSON Schema, made from the models that validate it."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from cardslap_sim.config.played import Entry
from cardslap_sim.config.settings import TopLevel
from cardslap_sim.games import GAMES
from cardslap_simulate.game import Simulation
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.reading import COMMON
from cardslap_simulate.tables.setups import Series
from cardslap_simulate.words.paths import setting_in_words

_CLEARED = {"enum": [None, "none"]}
_EDIT = {"type": "object", "properties": {"add": {}, "remove": {}}, "additionalProperties": False}


class _AsTyped(GenerateJsonSchema):
    """Any setting may be cleared, a list may be edited or be one item, and a profile fills in a player."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> dict[str, Any]:
        found = super().model_schema(schema)
        for key, setting in found["properties"].items():
            notes = {note: setting.pop(note) for note in ("description", "default") if note in setting}
            forms = [form for form in setting.pop("anyOf", [setting]) if form != {"type": "null"}]
            lists = [form for form in forms if form.get("type") == "array"]
            extras = [_EDIT, *(form["items"] for form in lists)] if lists else []
            found["properties"][key] = notes | {"anyOf": [*forms, *extras, *[_CLEARED] * (key != "game")]}
        if schema["cls"] is Player:
            del found["required"]
        return found


def _titled(part: dict[str, Any], model: Any) -> dict[str, Any]:
    """With what a form needs. Keywords that start with x- are ours, and validators pass over them."""
    for key, setting in part["properties"].items():
        words = setting_in_words(key, is_a_players=model is Player)
        setting["title"] = words[0].upper() + words[1:]
        if COMMON in model.model_fields[key].metadata:
            setting["x-common"] = True
    return part


def _of_game(game: Simulation, rules: dict[str, Any]) -> dict[str, Any]:
    for rule, examples in game.words.examples().items():
        rules["properties"][rule]["x-examples"] = {choice: one._asdict() for choice, one in examples.items()}
    return {
        "title": game.title,
        "x-seats": [game.seats[0], game.seats[-1]],
        "x-handicaps": list(game.handicaps),
        "x-ladder": game.ladder.handicap,
        "properties": {"rules": {"anyOf": [_titled(rules, game.rules), _CLEARED]}},
    }


def json_schema() -> dict[str, Any]:
    definitions: dict[str, Any] = {}

    def part(model: Any) -> dict[str, Any]:
        found = model.model_json_schema(schema_generator=_AsTyped)
        definitions.update(found.pop("$defs", {}))
        return found

    top = part(TopLevel)
    definitions["Player"] = _titled(part(Player), Player)
    entry = {"anyOf": [{"type": ["string", "number"]}, {"$ref": "#/$defs/Player"}]}
    top["properties"]["players"]["anyOf"] = [
        {"type": "integer", "minimum": 2},
        {"type": "array", "items": entry},
        _CLEARED,
    ]
    top["properties"]["series"]["anyOf"] = [_titled(part(Series), Series), _CLEARED]
    top["properties"]["played"]["anyOf"] = [{"type": "array", "items": part(Entry)}, _CLEARED]
    by_game = [
        {
            "if": {"properties": {"game": {"const": name}}, "required": ["game"]},
            "then": _of_game(game.simulation, part(game.simulation.rules)),
        }
        for name, game in GAMES.items()
    ]
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return heading | top | {"title": "cardslap-sim config", "allOf": by_game, "$defs": definitions}
