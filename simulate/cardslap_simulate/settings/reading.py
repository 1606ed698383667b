"""Settings as people type them: any letter case, `1e6`, `5%`, `yes`, `none`."""

import difflib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from numbers import Real
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, WrapValidator, model_validator
from pydantic_core import core_schema

MAX_MS = 10**6
MAX_NAME_LENGTH = 200

Location = tuple[str | int, ...]

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?", re.IGNORECASE | re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([,_ \u00a0\u2009\u202f]\d{3})+(\.\d+)?", re.ASCII)
RANGE = re.compile(r"(\S{1,40}?(?: %)?)\s+to\s+(\S{1,40}(?: %)?)", re.IGNORECASE)
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Fault(NamedTuple):
    """Something wrong with the setting at `location`."""

    location: Location
    message: str


def quoted(value: object) -> str:
    """A value as an error message shows it."""
    if isinstance(value, Mapping):
        return "a mapping"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    text = "nothing" if value is None else f"'{value}'" if isinstance(value, str) else str(value).lower()
    return text if len(text) <= 60 else f"{text[:56]}...'"


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """The message for a word that is not among `known`, with the likeliest remedy."""
    choices = {choice.casefold(): choice for choice in known}
    if isinstance(word, Mapping | list | tuple):
        return f"expected one {kind}, not {quoted(word)}. Choose from: {', '.join(choices.values())}"
    close = difflib.get_close_matches(str(word)[:100].casefold(), choices, n=1)
    if close:
        return f"unknown {kind} {quoted(word)}. Did you mean '{choices[close[0]]}'?"
    remedy = f"Choose from: {', '.join(choices.values())}" if choices else "There is none to choose from"
    return f"unknown {kind} {quoted(word)}. {remedy}"


def folded(word: object) -> str:
    return str(word).strip().casefold()


def find_name(typed: object, names: Sequence[str]) -> str | None:
    """The name that was meant: as typed, or else the only one that differs just in letter case."""
    if str(typed) in names:
        return str(typed)
    alike = [name for name in names if folded(name) == folded(typed)]
    return alike[0] if len(alike) == 1 else None


def by_key(typed: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    """A small mapping with its keys in lower case. Raises ValueError for one that is unknown or repeated."""
    entries: dict[str, Any] = {}
    for key, value in typed.items():
        if folded(key) not in keys or folded(key) in entries:
            raise ValueError(f"the key '{key}' is repeated" if folded(key) in keys else unknown("key", key, keys))
        entries[folded(key)] = value
    return entries


def is_cleared(value: object) -> bool:
    return value is None or (isinstance(value, str) and folded(value) == "none")


def read_number(value: object, *, percent: bool = False) -> Decimal:
    """The exact number that was typed, so that `0.1` and `10%` are the same."""
    if isinstance(value, int) and not isinstance(value, bool):
        return Decimal(value)
    text = str(value).strip() if isinstance(value, str | Real | Decimal) else ""
    scale = -2 if percent and text.endswith("%") else 0
    text = text[:-1].rstrip() if scale else text
    text = re.sub(r"[,\s]", "", text) if _THOUSANDS.fullmatch(text) else text
    text = re.sub(r"(?<=\d)_(?=\d)", "", text)
    if not _NUMBER.fullmatch(text):
        remedy = ". Write decimals with a point" if re.fullmatch(r"-?\d+,\d+", text) else ""
        remedy = ". This setting takes no range" if RANGE.fullmatch(str(value)) else remedy
        raise ValueError(f"expected a number, not {quoted(value)}{remedy}")
    try:
        return Decimal(text).scaleb(scale)
    except InvalidOperation:
        raise ValueError(f"{quoted(value)} is too large") from None


def plain_number(number: Decimal) -> int | float:
    return int(number) if number == number.to_integral_value() else float(number)


def read_name(value: object) -> str:
    if not isinstance(value, str | Real):
        raise ValueError(f"expected text, not {quoted(value)}. Put quotes around text that has brackets")
    name = str(value).lower() if isinstance(value, bool) else str(value)
    if not name.strip():
        raise ValueError("must not be empty")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"is longer than the limit of {MAX_NAME_LENGTH} characters")
    try:  # JSON spells an emoji as two surrogates
        return name.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeDecodeError:
        raise ValueError("holds half of a Unicode character") from None


@dataclass(frozen=True, eq=False)
class Reader:
    """Annotates a field with the function that reads it and the JSON Schema of what that takes."""

    read: Callable[[Any], Any]
    schema: dict[str, Any]

    def __get_pydantic_core_schema__(self, _source: Any, _handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, _schema: Any, _handler: Any) -> dict[str, Any]:
        return dict(self.schema)


def number(
    low: float,
    high: float,
    *,
    whole: bool = False,
    above: bool = False,
    percent: bool = False,
    unit: str = "",
) -> Reader:
    """A number from `low` (or `above` it) to `high`."""

    def read(value: object) -> int | float:
        if whole and re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", str(value)):
            raise ValueError(f"{quoted(value)} is ambiguous. For thousands, write {str(value).replace('.', '_')}")
        exact = read_number(value, percent=percent)
        if exact > Decimal(str(high)):
            hint = f". For a percentage, write {exact}%" if percent and exact / 100 <= Decimal(str(high)) <= 1 else ""
            raise ValueError(f"{quoted(value)} is over the limit of {high:,}{unit}{hint}")
        if exact < Decimal(str(low)) or (above and float(exact) == low):
            raise ValueError(f"must be {'above' if above else 'at least'} {low:,}, not {quoted(value)}")
        if whole and exact != exact.to_integral_value():
            raise ValueError(f"expected a whole number, not {quoted(value)}")
        return plain_number(exact)

    bounds = {"exclusiveMinimum" if above else "minimum": low, "maximum": high}
    typed = {"type": "string", "pattern": r"^([-+0-9.,_ eE]+%?|none)$"}
    return Reader(read, {"anyOf": [{"type": "integer" if whole else "number", **bounds}, typed]})


def count(low: int, high: int) -> Reader:
    return number(low, high, whole=True)


def keyword(*words: str, kind: str = "value") -> Reader:
    def read(value: object) -> str:
        if not isinstance(value, str) or folded(value) not in words:
            raise ValueError(unknown(kind, value, words))
        return folded(value)

    return Reader(read, {"enum": list(words)})


def distinct_keys(key: Reader) -> WrapValidator:
    """Refuses a mapping in which two keys, such as `j` and `J`, mean the same."""

    def read(typed: Any, read_mapping: Callable[[Any], Any]) -> Any:
        if not isinstance(typed, Mapping):
            return read_mapping(typed)
        mapping = read_mapping({spelling: value for spelling, value in typed.items() if not is_cleared(value)})
        for meaning, times in Counter(key.read(spelling) for spelling in typed).items():
            if times > 1:
                raise ValueError(f"the key '{meaning}' is repeated")
        return mapping

    return WrapValidator(read)


def read_switch(value: object) -> bool:
    if not isinstance(value, str | bool) or folded(value) not in _SWITCHES:
        raise ValueError(f"expected yes or no, not {quoted(value)}")
    return _SWITCHES[folded(value)]


def _as_list(value: object) -> object:
    """One item stands for a list of one, and `a, b` for `[a, b]`."""
    if isinstance(value, str):
        return value.split(", ")
    return value if isinstance(value, list | tuple) else [value]


NAME = Reader(read_name, {"type": ["string", "number"]})
MS = number(0, MAX_MS, unit=" ms")
SIGNED_MS = number(-MAX_MS, MAX_MS, unit=" ms")
CHANCE = number(0, 1, percent=True)
POSITIVE_MS = number(0, MAX_MS, above=True, unit=" ms")
LISTED = BeforeValidator(_as_list)

Name = Annotated[str, NAME]
Ms = Annotated[float, MS]
PositiveMs = Annotated[float, POSITIVE_MS]
Switch = Annotated[bool, Reader(read_switch, {"enum": [True, False, "yes", "no", "on", "off"]})]


# Marks a setting that came after results format 1. At its default it must give the old games, and is left out
# of `Settings.saved`, so that a results folder's id stays as it was.
ADDED = "added"
COMMON = "common"  # marks a rule that tables often differ in, which a form shows first


class Refused(NamedTuple):
    """Replaces the value of a key that is refused, so that pydantic's error carries our message."""

    message: str


class Settings(BaseModel):
    """A frozen group of settings. Keys take any letter case, and `none` restores the default."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    # Keys for which `none` could as well mean "empty", with how to write that.
    _EMPTY_FORMS: ClassVar[dict[str, str]] = {}
    _NONE_IS_A_VALUE: ClassVar[tuple[str, ...]] = ("name",)

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, typed: Any) -> Any:
        if not isinstance(typed, Mapping):
            return typed
        known = {field.alias or name for name, field in cls.model_fields.items()}
        settings: dict[str, Any] = {}
        for typed_key, value in typed.items():
            key = folded(typed_key)
            if key not in known:
                settings[key] = Refused(unknown("key", typed_key, sorted(known)))
            elif key in settings:
                settings[f"{key} "] = Refused(f"the key '{key}' is repeated")
            elif key in cls._EMPTY_FORMS and value is not None and is_cleared(value):
                settings[f"{key} "] = Refused(
                    f"'none' is ambiguous. Write {cls._EMPTY_FORMS[key]} for no {key}, "
                    "or leave the key out for the default"
                )
            elif value is not None and (key in cls._NONE_IS_A_VALUE or not is_cleared(value)):
                settings[key] = value
        return cls._with_defaults(settings)

    @classmethod
    def _with_defaults(cls, settings: dict[str, Any]) -> dict[str, Any]:
        """A hook for defaults that depend on another setting."""
        return settings

    def saved(self) -> dict[str, Any]:
        """As JSON, with the defaults written out, so that new defaults cannot change an old folder."""
        fields = type(self).model_fields
        return {
            key: as_json(value)
            for key, value in self
            if ADDED not in fields[key].metadata or value != fields[key].default
        }


def as_json(value: Any) -> Any:
    return (
        value.saved() if hasattr(value, "saved") else list(map(as_json, value)) if isinstance(value, tuple) else value
    )


def faults_of(error: ValidationError, under: Location = ()) -> list[Fault]:
    """Pydantic's errors in our words."""
    faults = []
    for detail in error.errors(include_url=False):
        given = detail["input"]
        if isinstance(given, Refused):
            message = given.message
        elif detail["type"] == "value_error":
            message = str(detail["ctx"]["error"])
        elif detail["type"] == "missing":
            message = "is required"
        elif detail["type"] in ("model_type", "dict_type"):
            message = f"expected settings written as key: value, not {quoted(given)}"
        else:
            message = detail["msg"]
        steps = [step.strip() if isinstance(step, str) else step for step in detail["loc"] if step != "[key]"]
        faults.append(Fault((*under, *steps), message))
    return faults
