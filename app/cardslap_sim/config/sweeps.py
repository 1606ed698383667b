"""The values of a sweep, or of `balance`'s options: a list, or a range that is counted before it is expanded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from cardslap_analysis.text import spelled
from cardslap_sim.config.paths import flatten, is_range
from cardslap_sim.config.typed_table import Problem
from cardslap_simulate.settings.reading import Location, by_key, folded, is_cleared, plain_number, read_number

_RANGE_KEYS = ("from", "to", "step")
_LARGEST = 10**15


@dataclass(frozen=True)
class Steps(Sequence[Any]):
    """Evenly spaced numbers, in decimal so that three steps of 0.1 reach 0.3."""

    start: Decimal
    step: Decimal
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: Any) -> Any:
        return plain_number(self.start + self.step * range(self.length)[index])


class Axis(NamedTuple):
    """A setting, and the values to try for it."""

    path: str
    values: Sequence[Any]
    origin: Location


def read_axes(typed: Mapping[str, Any], origin: Location, problems: list[Problem]) -> list[Axis]:
    axes: dict[str, Axis] = {}
    for path, values, where in flatten(typed, origin):
        try:
            if folded(path) in axes:
                raise ValueError("this path is repeated")
            axes[folded(path)] = Axis(path, _values(values), where)
        except ValueError as error:
            problems.append(Problem(where, ".".join(map(str, (*origin, path))), str(error)))
    return list(axes.values())


def _values(typed: Any) -> Sequence[Any]:
    if is_range(typed):
        return _range(typed)
    if not isinstance(typed, list) or not typed:
        raise ValueError("expected a list of values, or a range such as {from: 1, to: 5}")
    if len({spelled(value) for value in typed}) < len(typed):
        raise ValueError("a value is repeated")
    return typed


def _range(typed: Mapping[str, Any]) -> Steps:
    given = {key: value for key, value in by_key(typed, _RANGE_KEYS).items() if not is_cleared(value)}
    if "from" not in given or "to" not in given:
        raise ValueError("a range needs both from and to")
    first = read_number(given["from"], percent=True)
    last = read_number(given["to"], percent=True)
    step = read_number(given.get("step", 1), percent=True)
    if not step or (last - first) * step < 0:
        raise ValueError(f"a step of {step} never gets from {first} to {last}")
    if max(abs(first), abs(last), (last - first) / step) > _LARGEST:
        raise ValueError(f"the range is over the limit of {_LARGEST:,} in size, and so over that on scenarios")
    if first != last and abs(step) > abs(last - first):
        raise ValueError(f"a step of {step} goes straight past {last}. Give a smaller step")
    return Steps(first, step, int((last - first) / step) + 1)
