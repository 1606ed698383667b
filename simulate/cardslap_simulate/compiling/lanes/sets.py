"""Sets in lanes. A seat, a place or a kind of card is its own bit, so it is also the set of just itself."""

import functools
import operator
from collections.abc import Iterable
from typing import Any

from cardslap_simulate.compiling.lanes.vectors import choose, count_bits, maximum

NOBODY = 0


def members(count: int) -> list[int]:
    return [1 << number for number in range(count)]


def union(sets: Iterable[Any]) -> Any:
    """Of flags, this says whether any holds."""
    return functools.reduce(operator.or_, sets, False)


def has(some: Any, member: Any) -> Any:
    return some & member != 0


def lowest(some: Any) -> Any:
    return some & -some


def without_lowest(some: Any) -> Any:
    return some & some - 1


def number_of(member: Any) -> Any:
    """Counting from 0, and -1 for nobody."""
    return choose(member, count_bits(member - 1), -1)


def next_after(seat: Any, seats: Any) -> Any:
    """The first of `seats` round the table from `seat`, which itself comes last."""
    later = seats & -(seat << 1)
    return lowest(choose(later, later, seats))


def with_most(amounts: dict[int, Any], at_least: Any) -> Any:
    most = maximum(at_least, *amounts.values())
    return union(choose(amount == most, member, 0) for member, amount in amounts.items())


def sole_leader(amounts: Any, seats: list[int]) -> Any:
    """Nobody, in a tie."""
    leaders = with_most({seat: amounts[seat] for seat in seats}, amounts[seats[0]])
    return choose(without_lowest(leaders), NOBODY, leaders)
