"""Sets in lanes.

In a scalar kernel a seat is a number: 0, 1, 2. Here it is a bit: 1, 2, 4. So a seat, a place or a kind of card is also
the set of just itself, and the empty set stands for nobody.
"""

import functools
import operator
from collections.abc import Iterable
from typing import Any

from cardslap_simulate.compiling.bits import NOBODY
from cardslap_simulate.compiling.lanes.vectors import choose, count_bits, maximum

EMPTY = 0


def first_bits(count: int) -> list[int]:
    """1, 2, 4 and so on."""
    return [1 << number for number in range(count)]


def union(sets: Iterable[Any]) -> Any:
    """Of flags, this says whether any holds."""
    return functools.reduce(operator.or_, sets, False)


def has_bit(some: Any, bit: Any) -> Any:
    return (some & bit) != EMPTY


def lowest_bit(some: Any) -> Any:
    return some & -some


def without_lowest(some: Any) -> Any:
    return some & (some - 1)


def number_of(bit: Any) -> Any:
    """As a scalar kernel has it: counting from 0, and NOBODY for the empty set."""
    return choose(bit, count_bits(bit - 1), NOBODY)


def next_bit(seat: Any, seats: Any) -> Any:
    """The first of `seats` round the table from `seat`, which itself comes last."""
    later = seats & -(seat << 1)
    return lowest_bit(choose(later, later, seats))


def with_most(amounts: dict[int, Any], at_least: Any) -> Any:
    """Those with the largest amount, if that is `at_least`."""
    most = maximum(at_least, *amounts.values())
    return union(choose(amount == most, bit, EMPTY) for bit, amount in amounts.items())


def sole_leader_bit(amounts: Any, seats: list[int]) -> Any:
    """EMPTY, in a tie."""
    leaders = with_most({seat: amounts[seat] for seat in seats}, amounts[seats[0]])
    return choose(without_lowest(leaders), EMPTY, leaders)
