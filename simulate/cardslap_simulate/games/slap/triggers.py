"""What starts a race, as a config writes it: three built-in triggers, and two sorts of one's own."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator

from cardslap_simulate.games.slap.deck import KINDS
from cardslap_simulate.games.slap.spelling import MAX_NUMBER
from cardslap_simulate.players.player import MAX_PLAYERS
from cardslap_simulate.settings.declaring import Settings
from cardslap_simulate.settings.messages import predicate
from cardslap_simulate.settings.readers import Ms, Name, count, keyword
from cardslap_simulate.settings.reading import folded, unknown
from cardslap_simulate.slapping.rules import Difficulty, OrItsName

DIFFICULTIES = {"pair": 0, "sandwich": 1, "chant": 1}


class BuiltInTrigger(Settings):
    """A built-in trigger."""

    pattern: Annotated[str, keyword(*DIFFICULTIES, kind="trigger")]
    name: Name = ""
    difficulty: Difficulty = 0
    action_ms: Ms = 0

    @classmethod
    def _with_defaults(cls, settings: dict[str, Any]) -> dict[str, Any]:
        pattern = folded(settings.get("pattern"))
        return {"name": pattern, "difficulty": DIFFICULTIES.get(pattern, 0)} | settings

    def as_typed(self) -> Any:
        return self.pattern if self == read_trigger(self.pattern) else self.saved()


class OneOf(Settings):
    """The card just laid is of one of these kinds."""

    name: Name
    cards: Annotated[tuple[str, ...], KINDS]
    difficulty: Difficulty = 0
    action_ms: Ms = 0


class Sum(Settings):
    """The numbers on the top cards of some one kind add up to exactly this."""

    name: Name
    sum: Annotated[int, count(1, MAX_NUMBER * MAX_PLAYERS)]
    difficulty: Difficulty = 2
    action_ms: Ms = 0


AnyTrigger = BuiltInTrigger | OneOf | Sum


def read_trigger(typed: Any) -> AnyTrigger:
    if isinstance(typed, AnyTrigger):
        return typed
    settings = typed if isinstance(typed, Mapping) else {"pattern": typed}
    by_key = {folded(key): value for key, value in settings.items()}
    if "pattern" in by_key:
        if folded(by_key["pattern"]) not in DIFFICULTIES:
            raise ValueError(unknown("trigger", by_key["pattern"], DIFFICULTIES, are_keywords=True))
        return BuiltInTrigger.model_validate(settings)
    if ("cards" in by_key) == ("sum" in by_key):
        raise ValueError(predicate("needs pattern (a built-in trigger), or a name with either cards or sum (your own)"))
    return OneOf.model_validate(settings) if "cards" in by_key else Sum.model_validate(settings)


def is_built_in(trigger: AnyTrigger, pattern: str) -> bool:
    return isinstance(trigger, BuiltInTrigger) and trigger.pattern == pattern


Trigger = Annotated[AnyTrigger, BeforeValidator(read_trigger), OrItsName(DIFFICULTIES)]
