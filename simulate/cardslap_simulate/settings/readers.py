"""The kinds of value that a setting can take: numbers within limits, keywords, switches, names and lists."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, WrapValidator
from pydantic_core import core_schema

from cardslap_simulate.settings.messages import predicate
from cardslap_simulate.settings.reading import (
    folded,
    is_cleared,
    plain_number,
    quoted,
    read_name,
    read_number,
    read_switch,
    unknown,
)

MAX_MS = 10**6

_CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,4}):([0-5]\d)", re.ASCII)

Scale = Literal["ms", "log odds", "logs"]


@dataclass(frozen=True, eq=False)
class Reader:
    """Annotates a field with the function that reads it and the JSON Schema of what that takes."""

    read: Callable[[Any], Any]
    schema: dict[str, Any]
    limits: tuple[float, float] | None = None  # of a number
    unit: str = ""
    scale: Scale | None = None  # if it takes a range, the scale on which that is normal

    def __get_pydantic_core_schema__(self, _source: Any, _handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, _schema: Any, _handler: Any) -> dict[str, Any]:
        return dict(self.schema)


def number(
    low: float, high: float, *, whole: bool = False, above: bool = False, percent: bool = False, unit: str = ""
) -> Reader:
    """A number from `low` (or `above` it) to `high`."""
    lowest, highest = Decimal(str(low)), Decimal(str(high))

    def read(value: object) -> int | float:
        if whole and re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", str(value)):
            raise ValueError(f"{quoted(value)} is ambiguous. For thousands, write {str(value).replace('.', '_')}")
        exact = read_number(value, percent=percent)
        if exact > highest:
            message = f"{quoted(value)} is over the limit of {high:,} {unit}".rstrip()
            if percent and exact / 100 <= highest <= 1:
                message += f". For a percentage, write {exact}%"
            raise ValueError(message)
        if exact < lowest or (above and float(exact) == low):
            raise ValueError(predicate(f"must be {'above' if above else 'at least'} {low:,}, not {quoted(value)}"))
        if whole and exact != exact.to_integral_value():
            raise ValueError(f"expected a whole number, not {quoted(value)}")
        return plain_number(exact)

    as_number = {"type": "integer" if whole else "number", "exclusiveMinimum" if above else "minimum": low}
    as_text = {"type": "string", "pattern": r"^([-+0-9.,_ eE]+%?|none)$"}
    return Reader(read, {"anyOf": [as_number | {"maximum": high}, as_text]}, (low, high), unit)


def count(low: int, high: int) -> Reader:
    return number(low, high, whole=True)


def duration(*, above: bool = False) -> Reader:
    """A number of minutes, which may also be written as on a clock: `9:30` is nine and a half."""
    as_number = number(0, 10**6, above=above, unit="minutes")

    def read(value: object) -> int | float:
        clock = _CLOCK.fullmatch(str(value).strip())
        if clock:
            hours, whole_minutes, seconds = (int(part or 0) for part in clock.groups())
            value = round(60 * hours + whole_minutes + seconds / 60, 6)
        return as_number.read(value)

    as_clock = {"type": "string", "pattern": f"^{_CLOCK.pattern}$"}
    return replace(as_number, read=read, schema={"anyOf": [*as_number.schema["anyOf"], as_clock]})


def keyword(*words: str, kind: str = "value") -> Reader:
    def read(value: object) -> str:
        if not isinstance(value, str) or folded(value) not in words:
            raise ValueError(unknown(kind, value, words, are_keywords=True))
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


def _as_list(value: object) -> object:
    """One item stands for a list of one, and `a, b` for `[a, b]`."""
    if isinstance(value, str):
        return value.split(", ")
    return value if isinstance(value, list | tuple) else [value]


NAME = Reader(read_name, {"type": ["string", "number"]})
MS = number(0, MAX_MS, unit="ms")
SIGNED_MS = number(-MAX_MS, MAX_MS, unit="ms")
POSITIVE_MS = number(0, MAX_MS, above=True, unit="ms")
CHANCE = number(0, 1, percent=True)
SWITCH = Reader(read_switch, {"enum": [True, False, "yes", "no", "on", "off"]})
LISTED = BeforeValidator(_as_list)

Name = Annotated[str, NAME]
Ms = Annotated[float, MS]
PositiveMs = Annotated[float, POSITIVE_MS]
Switch = Annotated[bool, SWITCH]
