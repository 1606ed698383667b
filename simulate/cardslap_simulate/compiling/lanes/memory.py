"""What a lanes kernel reads and writes: the lanes' own records, numpy's arrays, and cards as bytes."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from cardslap_simulate.compiling.lanes.vectors import (
    Vector,
    choose,
    element_type,
    lanes_where,
    only,
    trace,
    tracing,
    vector,
    vector_type,
)

LANES = 32
LONGEST_COPY = 128  # the most bytes that are moved at once, and so the largest deck
_BYTE, _INT32, _INT64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)


def _pointer(start: Any, offset: Any) -> Any:
    return trace.builder.gep(start, [offset], inbounds=True, source_etype=_BYTE)


def _load(pointer: Any, kind: Any) -> Any:
    return trace.builder.load(pointer, align=1, typ=kind)


def _each(values: Any) -> list[Any]:
    return [trace.builder.extract_element(values.code, _INT32(lane)) for lane in range(trace.width)]


def _each_by_pairs(values: Any) -> list[Any]:
    """As `_each`, of 32 bits, with half as many moves out of the vector. It pays where there is little else to do."""
    if trace.width == 1:
        return _each(values)
    builder, found = trace.builder, []
    pairs = builder.bitcast(values.code, ir.VectorType(_INT64, trace.width // 2))
    for number in range(trace.width // 2):
        pair = builder.extract_element(pairs, _INT32(number))
        # An instruction of no bytes, which keeps LLVM from taking the pair apart while it is in the vector.
        pair = builder.asm(ir.FunctionType(_INT64, [_INT64]), "", "=r,0", [pair], side_effect=False)
        found += [builder.trunc(pair, _INT32), builder.trunc(builder.lshr(pair, _INT64(32)), _INT32)]
    return found


def _pointers(start: Any, offsets: Any, each: Callable[[Any], list[Any]] = _each) -> list[Any]:
    """Lane by lane. A processor's own gather and scatter are no quicker, and on some much slower."""
    if not isinstance(offsets, Vector):
        return [_pointer(start, _INT64(offsets))] * trace.width
    return [_pointer(start, trace.builder.zext(offset, _INT64)) for offset in each(offsets)]


def _joined(values: list[Any], kind: Any) -> Any:
    code = ir.Constant(vector_type(np.dtype(kind)), ir.Undefined)
    for lane, value in enumerate(values):
        code = trace.builder.insert_element(code, value, _INT32(lane))
    return Vector(code, np.dtype(kind))


class _Place:
    """A numpy record or array, or a part of one. Reaching a number reads it, and assigning to one writes it."""

    def __init__(self, kind: np.dtype, *where: Any) -> None:
        vars(self).update(_kind=kind, _where=where)  # assigning to an attribute would write a field

    def _part(self, kind: np.dtype, offset: int) -> Any:
        raise NotImplementedError

    def _item(self, index: Any) -> Any:
        raise NotImplementedError

    def _read(self) -> Any:
        raise NotImplementedError

    def _write(self, value: Any) -> None:
        raise NotImplementedError

    def _item_kind(self) -> np.dtype:
        return np.dtype((self._kind.base, self._kind.shape[1:]))

    def _value(self) -> Any:
        return self if self._kind.names or self._kind.shape else self._read()

    def __getattr__(self, name: str) -> Any:
        return self._part(*self._kind.fields[name])._value()

    def __setattr__(self, name: str, value: Any) -> None:
        self._part(*self._kind.fields[name])._assign(value)

    def __getitem__(self, index: Any) -> Any:
        return self._item(index)._value()

    def __setitem__(self, index: Any, value: Any) -> None:
        self._item(index)._assign(value)

    def _assign(self, value: Any) -> None:
        value = vector(value, self._kind)
        self._write(value if trace.mask is None else choose(trace.mask, value, self._read()))


class Shared(_Place):
    """An array from Python. Lanes read it together, and write it one at a time."""

    def _part(self, kind: np.dtype, offset: Any) -> Any:
        start, before = self._where
        return Shared(kind, start, before + offset)

    def _item(self, index: Any) -> Any:
        return self._part(self._item_kind(), index * self._item_kind().itemsize)

    def _read(self) -> Any:
        start, offsets = self._where
        return _joined([_load(pointer, element_type(self._kind)) for pointer in _pointers(start, offsets)], self._kind)

    def _write(self, value: Any) -> None:
        start, offset = self._where
        (at,) = _pointers(start, offset)
        trace.builder.store(_each(value)[0], at, align=1)


class _Own(_Place):
    """The lanes' own record, with each field a vector. Its arrays are indexed by a bit: 1, 2, 4 and so on.

    Where lanes pick different items, all are read and one is chosen, so a place is a list of (condition, offset).
    `find` turns an offset into a pointer.
    """

    def _part(self, kind: np.dtype, offset: int) -> Any:
        find, choices = self._where
        return _Own(kind, find, [(condition, before + offset) for condition, before in choices])

    def _item(self, member: Any) -> Any:
        find, choices = self._where
        kind = self._item_kind()
        offsets = {1 << number: number * kind.itemsize for number in range(self._kind.shape[0])}
        if not isinstance(member, Vector):
            return self._part(kind, offsets[member])
        narrower = [(condition & (member == bit), at + offsets[bit]) for condition, at in choices for bit in offsets]
        return _Own(kind, find, narrower)

    def _read(self) -> Any:
        find, choices = self._where
        values = [Vector(_load(find(at, self._kind), vector_type(self._kind)), self._kind) for _, at in choices]
        chosen = values[0]  # also for a lane that meets no condition
        for (condition, _), value in zip(choices[1:], values[1:], strict=True):
            chosen = choose(condition, value, chosen)
        return chosen

    def _write(self, value: Any) -> None:
        find, choices = self._where
        _, offset = choices[0]  # `_assign` leaves only one
        trace.builder.store(value.code, find(offset, self._kind), align=1)

    def _assign(self, value: Any) -> None:
        find, choices = self._where
        for condition, offset in choices:
            with only(condition):
                _Place._assign(_Own(self._kind, find, [(True, offset)]), value)


class Lanes:
    """All the games in flight. Each loop over them gives the same kind of record, so any step can go in either."""

    def __init__(self, start: Any, record: np.dtype, width: int) -> None:
        self._start = start
        self._record = record
        self.width = width

    def _games(self, group: Any, lane: Any) -> Any:
        builder, width = trace.builder, self.width
        start = _pointer(self._start, builder.mul(group, _INT64(width * self._record.itemsize)))

        def find(offset: int, kind: np.dtype) -> Any:
            own = _pointer(start, builder.mul(lane, _INT64(kind.itemsize)))
            return _pointer(own, _INT64(offset * width))

        return _Own(self._record, find, [(True, 0)])

    def _groups(self) -> Iterator[tuple[Any, Any]]:
        with cgutils.for_range(trace.builder, _INT64(LANES // self.width)) as loop, tracing(self.width, None):
            yield loop.index, self._games(loop.index, _INT64(0))

    def together(self) -> Iterator[Any]:
        """A vector of games at a time."""
        return (games for _, games in self._groups())

    def side_by_side(self) -> Iterator[Any]:
        """As `together`, written out for each vector. Successive steps then keep their numbers in registers."""
        if self.width < 16:  # AVX2 has too few registers for that
            yield from self.together()
            return
        for group in range(LANES // self.width):
            with tracing(self.width, None):
                yield self._games(_INT64(group), _INT64(0))

    def one_by_one(self, condition: Callable[[Any], Any]) -> Iterator[Any]:
        """The games that meet a condition, for steps that few need at once."""
        builder, width = trace.builder, _INT64(self.width)
        # One bit for each lane that meets it.
        waiting = cgutils.alloca_once_value(builder, _INT64(0))
        for group, games in self._groups():
            found = builder.shl(builder.zext(lanes_where(condition(games)), _INT64), builder.mul(group, width))
            builder.store(builder.or_(builder.load(waiting), found), waiting)

        # A loop that takes the lowest bit out, until none is left.
        test = builder.append_basic_block()
        builder.branch(test)
        builder.position_at_end(test)
        left = builder.load(waiting)
        with builder.if_then(builder.icmp_unsigned("!=", left, _INT64(0))):
            builder.store(builder.and_(left, builder.sub(left, _INT64(1))), waiting)
            lane = builder.cttz(left, cgutils.true_bit)
            yield self._games(builder.udiv(lane, width), builder.urem(lane, width))
            builder.branch(test)


def variable(value: Any) -> Any:
    """A record with one field, `value`, for what a loop or a rare block changes."""
    slot = cgutils.alloca_once_value(trace.builder, value.code)
    return _Own(np.dtype([("value", value.kind)]), lambda *_: slot, [(True, 0)])


class Bytes:
    """Cards, a byte each. Lanes that `only` holds back write to its first bytes, which hold nothing.

    They read from just after those, or each would wait for the one before it.
    """

    def __init__(self, start: Any) -> None:
        self._start = start

    def _pointers(self, offsets: Any, if_held_back: int, count: int) -> list[Any]:
        offsets = vector(offsets, np.int32)
        offsets = offsets if trace.mask is None else choose(trace.mask, offsets, if_held_back)
        return _pointers(self._start, offsets, _each_by_pairs if count == 1 else _each)

    def read(self, at: Any, count: int = 1) -> Any:
        """Up to four cards as one number, the first in its lowest byte."""
        four = _joined(
            [_load(one, _INT32) for one in self._pointers(at, LONGEST_COPY, count)], np.int32
        )  # four are the quickest to read
        return four if count == 4 else four & ((1 << 8 * count) - 1)

    def write(self, at: Any, cards: Any, count: int = 1) -> None:
        kind = ir.IntType(8 * count)
        for pointer, own in zip(self._pointers(at, 0, count), _each_by_pairs(vector(cards, np.int32)), strict=True):
            trace.builder.store(trace.builder.trunc(own, kind), pointer, align=1)

    def copy(self, source: Any, target: Any, count: int, *, backwards: bool = False) -> None:
        """The two stretches may overlap."""
        assert count <= LONGEST_COPY
        builder, kind = trace.builder, ir.VectorType(_BYTE, count)
        places = reversed(range(count)) if backwards else range(count)
        order = ir.Constant(ir.VectorType(_INT32, count), list(places))
        for origin, destination in zip(
            self._pointers(source, LONGEST_COPY, count), self._pointers(target, 0, count), strict=True
        ):
            cards = _load(origin, kind)
            builder.store(builder.shuffle_vector(cards, cards, order), destination, align=1)
