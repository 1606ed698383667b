"""`a to b`: a setting that is 90% sure to lie between two ends, and is normal on a scale of its own."""

import math
import re
from dataclasses import replace
from typing import Any, Self

from cardslap_simulate.settings.readers import Reader, Scale
from cardslap_simulate.settings.reading import RANGE, quoted

Z_90 = 1.6448536269514722  # 90% of a normal lies within so many standard deviations
_WITH_A_DASH = re.compile(r"[\d.]+%? ?[-–] ?[\d.]+%?")


def to_scale(value: float, scale: Scale) -> float:
    if scale == "logs":
        return math.log(value)
    if scale == "log odds":
        return math.log(value / (1 - value))
    return value


def from_scale(place: float, scale: Scale) -> float:
    if scale == "logs":
        return math.exp(place)
    if scale == "log odds":
        return 1 / (1 + math.exp(-place))
    return place


def fits_scale(value: float, scale: Scale) -> bool:
    """0 has no logarithm, and neither 0 nor 1 has log odds."""
    if scale == "logs":
        return value > 0
    if scale == "log odds":
        return 0 < value < 1
    return True


class Range(float):
    """As a number it is its middle, so code that needs just one value can use it as it is."""

    low: float
    high: float
    scale: Scale

    def __new__(cls, low: float, high: float, scale: Scale) -> Self:
        middle = from_scale((to_scale(low, scale) + to_scale(high, scale)) / 2, scale)
        made = super().__new__(cls, middle)
        made.low, made.high, made.scale = low, high, scale
        return made

    def __getnewargs__(self) -> Any:
        return self.low, self.high, self.scale

    @property
    def sd(self) -> float:
        """On its scale."""
        return (to_scale(self.high, self.scale) - to_scale(self.low, self.scale)) / (2 * Z_90)

    def saved(self) -> str:
        return f"{self.low} to {self.high}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and self.saved() == other.saved()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.saved())


def or_range(number: Reader, scale: Scale) -> Reader:
    """A number, or a range of two such numbers."""

    def read(typed: object) -> float:
        ends = RANGE.fullmatch(typed.strip()) if isinstance(typed, str) else None
        if ends:
            return _read_range(ends[1], ends[2], number, scale)
        if isinstance(typed, list | dict) or _WITH_A_DASH.fullmatch(str(typed)[:80]):
            raise ValueError(f"expected a number, or a range written as a to b, not {quoted(typed)}")
        return number.read(typed)

    as_text = {"type": "string", "pattern": r"^[-+0-9.,_eE]+%? +to +[-+0-9.,_eE]+%?$"}
    return replace(number, read=read, schema={"anyOf": [*number.schema["anyOf"], as_text]}, scale=scale)


def _read_range(first: str, last: str, number: Reader, scale: Scale) -> float:
    typed = quoted(f"{first} to {last}")
    has_one_percent_sign = first.endswith("%") != last.endswith("%")
    if has_one_percent_sign and number.read(f"{first.rstrip('%')}%") > 0:  # 0 is the same either way
        raise ValueError(f"{typed} is ambiguous. Write % after both ends, or after neither")
    low, high = number.read(first), number.read(last)
    if low == high:
        return low
    if low > high:
        raise ValueError(f"{typed} is the wrong way round. Write {last} to {first}")
    if not fits_scale(low, scale):
        raise ValueError(f"a range cannot start at 0. Use a small number, such as {high / 100:.2g}")
    if not fits_scale(high, scale):
        raise ValueError("a range of chances cannot end at 1. Leave a small number over, as in 0.99")
    return Range(low, high, scale)
