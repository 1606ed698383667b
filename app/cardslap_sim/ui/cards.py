"""Remembers what a search said of each card, so that the card goes on saying so while it is played by."""

from collections.abc import Sequence
from typing import Any

from cardslap_sim.ui import disk
from cardslap_sim.ui.family import Family, house_rules
from cardslap_sim.ui.wording import game_schema

_MISSED = "These rules are the nearest that were found, but they do not meet all the goals."
_OF_A_PERSON = ("age", "profile", "reflex")
_MOST_REMEMBERED = 50


def table_key(family: Family) -> str:
    """The same for as long as these people play by this card. Names may change, and tokens and the ladder move."""
    settings, game = family.settings, game_schema(family.settings["game"])
    rules = house_rules(settings["rules"])
    if rules.get("first") in family.seated:
        rules["first"] = family.seated.index(rules["first"])
    moves: dict[str, Any] = {"tokens": rules["catch_up"], game["x-ladder"]: (settings["series"] or {}).get("step")}
    traits = [*_OF_A_PERSON, *(handicap for handicap in game["x-handicaps"] if not moves.get(handicap))]
    seats = [[family.player(name)[trait] for trait in traits] for name in family.seated]
    return disk.digest(ascii([settings["game"], rules, settings["series"], seats]).encode())


def with_verdict(family: Family, *, met: bool, tips: Sequence[str]) -> Family:
    """Of the card that is now in force."""
    key = table_key(family)
    others = [other for other in family.marks.missed_cards if other != key]
    missed = tuple(others if met else [*others, key])
    all_tips = [(other, given) for other, given in family.marks.tips.items() if other != key] + [(key, tuple(tips))]
    return family.with_marks(missed_cards=missed[-_MOST_REMEMBERED:], tips=dict(all_tips[-_MOST_REMEMBERED:]))


def tips_in_force(family: Family) -> Sequence[str]:
    return family.marks.tips.get(table_key(family), ())


def doubts(family: Family) -> list[str]:
    return [_MISSED] if table_key(family) in family.marks.missed_cards else []
