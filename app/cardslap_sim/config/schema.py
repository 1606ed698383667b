"""The config's JSON Schema, made from the models that validate it.

Keywords that start with x- are for the page's forms. Validators pass over them.
"""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from cardslap_analysis.text import listed
from cardslap_sim.config.paths import AWAY
from cardslap_sim.config.played import Entry, GamesAbove
from cardslap_sim.config.settings import TopLevel
from cardslap_sim.games import GAMES, Game
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import Declaration
from cardslap_simulate.settings.readers import SWITCH
from cardslap_simulate.tables.setups import Series

_CLEARED = {"enum": [None, "none"]}
_LIST_EDIT = {"type": "object", "properties": {"add": {}, "remove": {}}, "additionalProperties": False}


class _AsTyped(GenerateJsonSchema):
    """Any setting may be cleared, a list may be edited or be one item, and a profile fills in a player."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> dict[str, Any]:
        found, model = super().model_schema(schema), schema["cls"]
        for key, setting in found["properties"].items():
            notes = {note: setting.pop(note) for note in ("description", "default") if note in setting}
            if key in model.declarations():
                notes |= _declared_notes(model.declarations()[key])
            forms = _forms(setting)
            if key != "game":
                forms.append(_CLEARED)
            found["properties"][key] = notes | {"anyOf": forms}
        if model is Player:
            del found["required"]
            found["properties"]["name"]["title"] = "Name"
        return found


def _forms(setting: dict[str, Any]) -> list[Any]:
    """The ways in which its value can be written."""
    forms = [form for form in setting.pop("anyOf", [setting]) if form != {"type": "null"}]
    items = [form["items"] for form in forms if form.get("type") == "array"]
    return [*forms, _LIST_EDIT, *items] if items else forms


def _declared_notes(declared: Declaration) -> dict[str, Any]:
    label = declared.label_with_unit()
    notes: dict[str, Any] = {"title": label[0].upper() + label[1:], "description": declared.description}
    if declared.games:
        games = listed(game.capitalize() for game in declared.games)
        notes["description"] = f"{games}: {declared.description[0].lower()}{declared.description[1:]}"
        notes["x-help"] = declared.description  # for the page, which shows one game at a time
    if declared.is_common:
        notes["x-common"] = True
    return notes


def _of_game(game: Game, rules: dict[str, Any]) -> dict[str, Any]:
    simulation = game.simulation
    for rule, examples in simulation.examples().items():
        rules["properties"][rule]["x-examples"] = {choice: one._asdict() for choice, one in examples.items()}
    return {
        "title": simulation.title,
        "x-family": simulation.is_a_family,
        "x-counted": simulation.counted,
        "x-seats": [simulation.seats[0], simulation.seats[-1]],
        "x-handicaps": simulation.handicaps,
        "x-habits": [trait for trait, declared in simulation.traits.items() if declared.is_common],
        "x-ladder": game.ladder_handicap,
        "properties": {"rules": {"anyOf": [rules, _CLEARED]}},
    }


def json_schema() -> dict[str, Any]:
    definitions: dict[str, Any] = {}

    def part(model: Any) -> dict[str, Any]:
        found = model.model_json_schema(schema_generator=_AsTyped)
        definitions.update(found.pop("$defs", {}))
        return found

    top = part(TopLevel)
    definitions["Player"] = part(Player)
    definitions["Player"]["properties"][AWAY] = {
        "title": "Sits out",
        "description": "They are not seated, and keep their settings and games",
        "default": False,
        "anyOf": [SWITCH.schema, _CLEARED],
    }
    name_or_player = {"anyOf": [{"type": ["string", "number"]}, {"$ref": "#/$defs/Player"}]}
    keys = top["properties"]
    keys["players"]["anyOf"] = [{"type": "integer", "minimum": 2}, {"type": "array", "items": name_or_player}, _CLEARED]
    keys["series"]["anyOf"] = [part(Series), _CLEARED]
    keys["played"]["anyOf"] = [{"type": "array", "items": {"anyOf": [part(Entry), part(GamesAbove)]}}, _CLEARED]
    by_game = [
        {
            "if": {"properties": {"game": {"const": name}}, "required": ["game"]},
            "then": _of_game(game, part(game.simulation.rules)),
        }
        for name, game in GAMES.items()
    ]
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return heading | top | {"title": "cardslap-sim config", "allOf": by_game, "$defs": definitions}
