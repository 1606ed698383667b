"""`a to b`: a setting that is 90% sure to lie between two ends, and is normal on a scale of its own."""

import math
import re
from typing import Any, Literal, Self

from cardslap_simulate.settings.reading import RANGE, Reader, quoted

Z_90 = 1.6448536269514722

Scale = Literal["ms", "log odds", "logs"]


def on_scale(value: float, scale: Scale) -> float:
    return value if scale == "ms" else math.log(value if scale == "logs" else value / (1 - value))


def off_scale(place: float, scale: Scale) -> float:
    return place if scale == "ms" else math.exp(place) if scale == "logs" else 1 / (1 + math.exp(-place))


def has_place(value: float, scale: Scale) -> bool:
    return scale == "ms" or 0 < value < (1 if scale == "log odds" else math.inf)


class Range(float):
    """As a number it is its middle, which is the value in force for all that needs just one."""

    low: float
    high: float
    scale: Scale

    def __new__(cls, low: float, high: float, scale: Scale) -> Self:
        made = super().__new__(cls, off_scale((on_scale(low, scale) + on_scale(high, scale)) / 2, scale))
        made.low, made.high, made.scale = low, high, scale
        return made

    def __getnewargs__(self) -> Any:
        return self.low, self.high, self.scale

    @property
    def sd(self) -> float:
        """On its scale."""
        return (on_scale(self.high, self.scale) - on_scale(self.low, self.scale)) / (2 * Z_90)

    def saved(self) -> str:
        return f"{self.low} to {self.high}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and self.saved() == other.saved()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.saved())


def or_range(number: Reader, scale: Scale) -> Reader:
    def read(typed: object) -> float:
        if not (ends := isinstance(typed, str) and RANGE.fullmatch(typed.strip())):
            if re.fullmatch(r"[\d.]+%? ?[-–] ?[\d.]+%?", str(typed)[:80]) or isinstance(typed, list | dict):
                raise ValueError(f"expected a number, or a range written as a to b, not {quoted(typed)}")
            return number.read(typed)
        if ends[1].endswith("%") != ends[2].endswith("%") and float(number.read(f"{ends[1].rstrip('%')}%")) > 0:
            raise ValueError(f"{quoted(typed)} is ambiguous. Write % after both ends, or after neither")
        low, high = map(number.read, ends.groups())
        if low > high:
            raise ValueError(f"{quoted(typed)} is the wrong way round. Write {ends[2]} to {ends[1]}")
        if low < high and not has_place(low, scale):
            raise ValueError(f"a range cannot start at 0. Use a small number, such as {high / 100:.2g}")
        if low < high and not has_place(high, scale):
            raise ValueError("a range of chances cannot end at 1. Leave a small number over, as in 0.99")
        return Range(low, high, scale) if low < high else low

    text = {"type": "string", "pattern": r"^[-+0-9.,_eE]+%? +to +[-+0-9.,_eE]+%?$"}
    return Reader(read, {"anyOf": [*number.schema["anyOf"], text]})
