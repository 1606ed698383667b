"""The games that the page offers. A slap game goes by its title, and the shipped ones come with their rules."""

import functools
from typing import Any, NamedTuple

from ruamel.yaml import YAML

import cardslap_sim as cs
from cardslap_sim.ui.family import Family, folded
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
def _shipped() -> dict[Offered, Any]:
    """Each with its rules, as typed."""
    games = cs.schema()["properties"]["game"]["anyOf"][0]["enum"]
    found: dict[Offered, Any] = {Offered(game, None): None for game in games if not game_schema(game)["x-family"]}
    for text in cs.examples().values():
        config = YAML(typ="safe").load(text)
        if game_schema(config["game"])["x-family"]:
            found[Offered(config["game"], config["title"])] = config["rules"]
    return found


def to_start_with(family: Family, wanted: Offered) -> dict[str, Any]:
    """By path, for a game that is new to the file: any rules that it needs, and the time that the family has."""
    if any(map(wanted.is_same_as, _own(family))):
        return {}
    values = {"rules": _shipped().get(wanted), "balance.minutes": family.settings["balance"]["minutes"]}
    return {path: value for path, value in values.items() if value}


def picker(family: Family) -> list[dict[str, Any]]:
    own, current = _own(family), chosen(family)
    games = [next(filter(game.is_same_as, own), game) for game in _shipped()]
    games += sorted((game for game in own if game not in games), key=lambda game: game.label)
    return [game._asdict() | {"label": game.label, "isChosen": game == current} for game in games]
