"""The games that the page offers. A slap game goes by its title, and the shipped ones come with their rules."""

import functools
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import cardslap_sim as cs
from cardslap_sim.ui.family import Family, folded, house_rules
from cardslap_sim.ui.wording import game_schema


class Offered(NamedTuple):
    game: str
    title: str | None  # only of a slap game

    @property
    def label(self) -> str:
        return self.title or game_schema(self.game)["title"]

    def is_same_as(self, other: "Offered") -> bool:
        return (self.game, folded(self.title or "")) == (other.game, folded(other.title or ""))


def _offered(game: str, title: str | None) -> Offered:
    return Offered(game, title if game_schema(game)["x-family"] else None)


def chosen(family: Family) -> Offered:
    return _offered(family.settings["game"], family.settings["title"])


def _own(family: Family) -> list[Offered]:
    """Those that the family's file has."""
    return [
        chosen(family),
        *(_offered(kept["game"], kept["title"]) for kept in family.settings["other_games"].values()),
    ]


@functools.cache
def _shipped() -> dict[Offered, dict[str, Any] | None]:
    """A slap game comes with the settings of its example."""
    games = cs.schema()["properties"]["game"]["anyOf"][0]["enum"]
    found: dict[Offered, Any] = {Offered(game, None): None for game in games if not game_schema(game)["x-family"]}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in cs.examples().items():
            file = Path(folder, f"{name}.yaml")
            file.write_text(text, encoding="utf-8")
            config = cs.load_config(file)
            if game_schema(config.game)["x-family"]:
                settings = config.settings
                found[Offered(config.game, settings["title"])] = settings
    return found


def _example_of(game: Offered) -> dict[str, Any] | None:
    return next((settings for other, settings in _shipped().items() if other.is_same_as(game)), None)


def to_start_with(family: Family, wanted: Offered) -> dict[str, Any]:
    """By path, for a game that is new to the file: any rules that it needs, and the time that the family has."""
    if any(map(wanted.is_same_as, _own(family))):
        return {}
    values = {"balance.minutes": family.settings["balance"]["minutes"]}
    if example := _example_of(wanted):
        usual = cs.load_config({"game": wanted.game}).settings["rules"]
        rules = {key: value for key, value in house_rules(example["rules"]).items() if value != usual[key]}
        values = {"rules": rules, **values, "balance.goals": example["balance"]["goals"]}
    return {path: value for path, value in values.items() if value}


def own_patterns(family: Family, what_if: dict[str, Any]) -> list[dict[str, Any]]:
    """The things to slap that are written out, in the game's example, in our rules or in the What if's settings."""
    shipped = _example_of(chosen(family))
    found = {}
    for settings in filter(None, (shipped, family.settings, what_if)):
        for item, example in zip(settings["rules"].get("slaps", ()), settings["patterns"], strict=True):
            if isinstance(item, dict):
                is_shipped = shipped is not None and item in shipped["rules"]["slaps"]
                found[item["name"]] = example | {"item": item, "isShipped": is_shipped}
    return list(found.values())


def picker(family: Family) -> list[dict[str, Any]]:
    own, current = _own(family), chosen(family)
    games = [next(filter(game.is_same_as, own), game) for game in _shipped()]
    games += sorted((game for game in own if game not in games), key=lambda game: game.label)
    return [game._asdict() | {"label": game.label, "isChosen": game == current} for game in games]
