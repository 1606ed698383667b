"""A setting is declared once, as a field of a `Settings` class. All other code asks its declaration.

    penalty_cards: Annotated[int, count(0, 10)] = setting(1, "Cards paid for a mistake", test_values=[0, 2, 10])

The annotation gives its type, limits, unit and the scale of its ranges. `setting` gives the rest.
"""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from cardslap_simulate.settings.messages import Message, advice, predicate
from cardslap_simulate.settings.readers import Reader, Scale
from cardslap_simulate.settings.reading import Fault, Location, folded, is_cleared, quoted, unknown

NO_DEFAULT: Any = ...
NEVER_OFF: Any = ...
_REFUSED = "refused: "


@dataclass(frozen=True, kw_only=True)
class Declaration:
    description: str
    test_values: Sequence[Any]  # as typed. The tests play random tables made of these
    label: str  # in a player's words
    games: Sequence[str]  # that use it, if not all do
    unit: str  # if its reader's does not say enough
    empty_form: str  # how to write "empty", where `none` could mean either that or the default
    is_common: bool  # tables often differ in it, so a form shows it first
    off: Any  # the value at which it adds nothing to a game, whatever the default is. Most times and sizes have none
    is_handicap: bool  # a trait that a table agrees on. The others say what people are like
    is_paced: bool  # a time that `pace` multiplies
    is_measured: bool  # in the measured profiles

    # These come from the field.
    default: Any = None
    limits: tuple[float, float] | None = None
    scale: Scale | None = None

    @property
    def is_in_ms(self) -> bool:
        return self.unit.startswith("ms")

    def is_used_in(self, game: str) -> bool:
        return not self.games or game in self.games

    def label_with_unit(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label

    def __call__(self, _schema: dict[str, Any]) -> None:
        """Pydantic keeps a declaration as its field's `json_schema_extra`, which must be callable."""


def setting(
    default: Any,
    description: str,
    *,
    test_values: Sequence[Any],
    off: Any = NEVER_OFF,
    label: str = "",
    games: Sequence[str] = (),
    unit: str = "",
    empty_form: str = "",
    is_common: bool = False,
    is_handicap: bool = False,
    is_paced: bool = False,
    is_measured: bool = False,
) -> Any:
    """Declares a rule, a trait or a setting of a series. `Declaration` explains each argument.

    Without a `label`, the key is its own.
    """
    declaration = Declaration(
        description=description,
        test_values=test_values,
        label=label,
        games=games,
        unit=unit,
        empty_form=empty_form,
        is_common=is_common,
        off=off,
        is_handicap=is_handicap,
        is_paced=is_paced,
        is_measured=is_measured,
    )
    return Field(default, json_schema_extra=declaration)


class _Refusal(NamedTuple):
    message: str


def refuse(settings: dict[str, Any], key: str, message: str) -> None:
    """Has validation report this fault of a key along with all the others.

    It adds a key that no model has. Pydantic rejects that, and `faults_of` finds our message in its error.
    """
    settings[_REFUSED + key] = _Refusal(message)


class Settings(BaseModel):
    """A frozen group of settings. Keys take any letter case, and `none` restores the default."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    _NONE_IS_A_VALUE: ClassVar[tuple[str, ...]] = ("name",)

    @classmethod
    @functools.cache
    def declarations(cls) -> dict[str, Declaration]:
        """By key, for the fields that are declared with `setting`."""
        found = {}
        for key, field in cls.model_fields.items():
            declared = field.json_schema_extra
            if not isinstance(declared, Declaration):
                continue
            declared = replace(declared, label=declared.label or key.replace("_", " "), default=field.default)
            for reader in field.metadata:
                if isinstance(reader, Reader):
                    unit = declared.unit or reader.unit
                    declared = replace(declared, limits=reader.limits, unit=unit, scale=reader.scale)
            found[key] = declared
        return found

    @classmethod
    @functools.cache
    def known_keys(cls) -> frozenset[str]:
        return frozenset(field.alias or name for name, field in cls.model_fields.items())

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, typed: Any) -> Any:
        if not isinstance(typed, Mapping):
            return typed
        settings: dict[str, Any] = {}
        for typed_key, value in typed.items():
            key = folded(typed_key)
            declared = cls.declarations().get(key)
            if key not in cls.known_keys():
                refuse(settings, key, unknown("key", typed_key, sorted(cls.known_keys()), are_keywords=True))
            elif key in settings:
                refuse(settings, key, f"the key '{key}' is repeated")
            elif value is None:
                continue
            elif not is_cleared(value) or key in cls._NONE_IS_A_VALUE:
                settings[key] = value
            elif declared and declared.empty_form:
                remedy = f"Write {declared.empty_form} for no {key}, or leave the key out for the default"
                refuse(settings, key, Message("'none' is ambiguous", advice(f". {remedy}")))
        return cls._with_defaults(settings)

    @classmethod
    def _with_defaults(cls, settings: dict[str, Any]) -> dict[str, Any]:
        """A hook for defaults that depend on another setting."""
        return settings

    def in_use(self) -> dict[str, Any]:
        """The declared settings that are not switched off."""
        return {key: getattr(self, key) for key, one in self.declarations().items() if getattr(self, key) != one.off}

    def saved(self) -> dict[str, Any]:
        """As JSON, with every value, so that no later default can change what it means."""
        return {key: as_json(value) for key, value in self}

    @classmethod
    def from_saved(cls, saved: Mapping[str, Any]) -> Self:
        """The reverse of `saved`. A setting that is newer than what was saved is off, and null is no default."""
        values = {key: one.off for key, one in cls.declarations().items() if one.off is not NEVER_OFF} | dict(saved)
        nulls = {key: None for key, value in values.items() if value is None}
        return cls.model_validate(values).model_copy(update=nulls)


def as_json(value: Any) -> Any:
    if hasattr(value, "saved"):
        return value.saved()
    if isinstance(value, tuple):
        return [as_json(item) for item in value]
    return value


def faults_of(error: ValidationError, under: Location = ()) -> list[Fault]:
    """Pydantic's errors in our words."""
    faults = []
    for detail in error.errors(include_url=False):
        given = detail["input"]
        if isinstance(given, _Refusal):
            message = given.message
        elif detail["type"] == "value_error":
            message = str(detail["ctx"]["error"])
        elif detail["type"] == "missing":
            message = predicate("is required")
        elif detail["type"] in ("model_type", "dict_type"):
            message = Message("expected settings", advice(" written as key: value"), f", not {quoted(given)}")
        else:
            message = detail["msg"]
        steps = [step for step in detail["loc"] if step != "[key]"]
        location = [step.removeprefix(_REFUSED).strip() if isinstance(step, str) else step for step in steps]
        faults.append(Fault((*under, *location), message))
    return faults
