"""Sets of seats, patterns or plays as the bits of an integer, and choices without a branch.

A mispredicted branch costs as much as laying two cards, and shuffled cards cannot be predicted.
"""

from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from cardslap_simulate.compiling.jit import Array, inlined

NOBODY = -1


@intrinsic
def choose(_context: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    """`if_true if condition else if_false`, marked so that LLVM does not turn it back into a branch."""

    def build(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), build


@intrinsic
def lowest(_context: Any, members: Any) -> Any:
    """The lowest member of a set that is not empty."""

    def build(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.Constant(ir.IntType(1), 1))

    return types.int64(types.int64), build


@intrinsic
def size(_context: Any, members: Any) -> Any:
    """How many members a set has."""

    def build(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), build


@inlined
def has(members: int, member: int) -> bool:
    return (members >> member) & 1 != 0


@inlined
def without_lowest(members: int) -> int:
    return members & (members - 1)


@inlined
def next_after(seat: int, seats: int) -> int:
    """The first of `seats` (16 at most) round the table from `seat`, which itself comes last."""
    twice_round = seats | (seats << 16)
    distance = 1 + lowest(twice_round >> 1 >> seat)
    return (seat + distance) & 15


@inlined
def sole_leader(amounts: Array, seats: int, if_tied: int) -> int:
    """Of a set of seats that includes seat 0, the one with strictly the most."""
    leader, most = 0, amounts[0]
    others = without_lowest(seats)
    while others:
        seat = lowest(others)
        leader = choose(amounts[seat] == most, if_tied, leader)
        leader = choose(amounts[seat] > most, seat, leader)
        most = choose(amounts[seat] > most, amounts[seat], most)
        others = without_lowest(others)
    return leader


def as_set(are_members: Iterable[bool]) -> int:
    """For packing, outside a kernel."""
    return sum(1 << number for number, is_member in enumerate(are_members) if is_member)
