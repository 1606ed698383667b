"""The vector type, and the control flow that goes with it.

A lanes kernel is Python that runs once, while it is being compiled. A `Vector` stands for one number in each lane,
and its operators write LLVM's instructions. So Python's own `if` and `for` are settled at compile time, and what
differs from lane to lane is said with these:

    scalar code            in lanes
    a if c else b          choose(c, a, b)
    if c: ...              with only(c): ...      stores reach only those lanes. `with rarely(c)` also jumps if none
    while c: ...           for _ in repeat(lambda: c): ...
    and, or, not           &, |, ~

`only` cannot hold back a Python name, so what must last beyond a block or a loop is stored in a record.
"""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from llvmlite import ir

# As in numba, the later of two kinds is that of the result, and >> keeps the sign of a signed kind.
_KINDS = [np.dtype(kind) for kind in ["bool", "uint8", "int32", "uint32", "int64", "uint64", "float64"]]
_BOOL, _INT32, _FLOAT = np.dtype("bool"), np.dtype("int32"), np.dtype("float64")
_OF_FLOATS = {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}
_OF_UNSIGNED = {"ashr": "lshr", "sdiv": "udiv", "srem": "urem"}


class _Trace(threading.local):
    """Where code is being written."""

    builder: Any
    width = 1
    mask: Any = None  # the lanes that stores reach, unless that is all of them


trace = _Trace()


def element_type(kind: np.dtype) -> Any:
    if kind == _FLOAT:
        return ir.DoubleType()
    return ir.IntType(1 if kind == _BOOL else 8 * kind.itemsize)


def vector_type(kind: np.dtype) -> Any:
    return ir.VectorType(element_type(kind), trace.width)


def _operator(name: str) -> tuple[Any, Any]:
    """For `vector + other` and for `other + vector`, given the name of LLVM's instruction for signed numbers."""

    def apply(left: Any, right: Any) -> "Vector":
        at_least = _BOOL if name in ("and_", "or_", "xor") else _INT32
        left, right = _alike(left, right, at_least=at_least)
        renamed = {"f": _OF_FLOATS, "u": _OF_UNSIGNED}.get(left.kind.kind, {})
        instruction = getattr(trace.builder, renamed.get(name, name))
        if name == "mul" and trace.width == 1:
            return Vector(_as_scalars(instruction, left.code, right.code), left.kind)
        return Vector(instruction(left.code, right.code), left.kind)

    def apply_reflected(right: Any, left: Any) -> "Vector":
        return apply(left, right)

    return apply, apply_reflected


def _as_scalars(instruction: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """For vectors of one lane. LLVM 20, in numba 0.62 to 0.65, aborts on the high half of their 64-bit product."""
    builder = trace.builder
    lane = ir.IntType(32)(0)
    result = instruction(builder.extract_element(left, lane), builder.extract_element(right, lane))
    return builder.insert_element(left, result, lane)


def _comparison(sign: str) -> Any:
    def apply(*operands: Any) -> "Vector":
        left, right = _alike(*operands)
        compare = {"f": "fcmp_ordered", "i": "icmp_signed"}.get(left.kind.kind, "icmp_unsigned")
        return Vector(getattr(trace.builder, compare)(sign, left.code, right.code), _BOOL)

    return apply


class Vector:
    """A number in each lane. Whole numbers wrap round, and // and % are for those that are not negative."""

    __array_ufunc__ = None  # so that numpy's constants leave the operator to us

    def __init__(self, code: Any, kind: np.dtype) -> None:
        self.code, self.kind = code, kind

    __add__, __radd__ = _operator("add")
    __sub__, __rsub__ = _operator("sub")
    __mul__, __rmul__ = _operator("mul")
    __truediv__, __rtruediv__ = _operator("truediv")
    __floordiv__, __rfloordiv__ = _operator("sdiv")
    __mod__, __rmod__ = _operator("srem")
    __lshift__, __rlshift__ = _operator("shl")
    __rshift__, __rrshift__ = _operator("ashr")
    __and__, __rand__ = _operator("and_")
    __or__, __ror__ = _operator("or_")
    __xor__, __rxor__ = _operator("xor")
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(_comparison, ["==", "!=", "<", "<=", ">", ">="])

    def __neg__(self) -> Any:
        return 0 - self

    def __invert__(self) -> Any:
        return Vector(trace.builder.not_(self.code), self.kind)

    def __bool__(self) -> bool:
        raise TypeError("a vector differs from lane to lane: use choose, only or repeat")

    def to(self, kind: Any) -> Any:
        """Converts, as a C cast does."""
        kind = np.dtype(kind)
        if kind == self.kind:
            return self
        if kind == _BOOL:
            return self != 0
        if _FLOAT in (kind, self.kind):
            convert = "sitofp" if kind == _FLOAT else "fptosi"
        elif kind.itemsize < self.kind.itemsize:
            convert = "trunc"
        else:
            convert = "sext" if self.kind.kind == "i" else "zext"
        return Vector(getattr(trace.builder, convert)(self.code, vector_type(kind)), kind)

    def view(self, kind: Any) -> Any:
        """The same bits as another kind."""
        return Vector(trace.builder.bitcast(self.code, vector_type(np.dtype(kind))), np.dtype(kind))


def vector(value: Any, kind: Any) -> Any:
    """A vector or a constant, as a vector of this kind. A constant that does not fit is an error."""
    if isinstance(value, Vector):
        return value.to(kind)
    kind = np.dtype(kind)
    exact = np.array(value.item() if isinstance(value, np.generic) else value, kind).item()
    return Vector(ir.Constant(vector_type(kind), [exact] * trace.width), kind)


def _alike(*values: Any, at_least: np.dtype = _BOOL) -> list[Any]:
    """A whole constant takes the kind of the vector that it meets."""
    constants = {bool: _BOOL, float: _FLOAT}
    kinds = [one.kind if isinstance(one, Vector) else constants.get(type(one), _INT32) for one in values]
    return [vector(one, max(at_least, *kinds, key=_KINDS.index)) for one in values]


def choose(condition: Any, if_true: Any, if_false: Any) -> Any:
    if_true, if_false = _alike(if_true, if_false)
    return Vector(trace.builder.select(vector(condition, _BOOL).code, if_true.code, if_false.code), if_true.kind)


def minimum(*values: Any) -> Any:
    return functools.reduce(lambda least, value: choose(value < least, value, least), values)


def maximum(*values: Any) -> Any:
    return functools.reduce(lambda most, value: choose(value > most, value, most), values)


def count_bits(bits: Any) -> Any:
    name = f"llvm.ctpop.v{trace.width}{bits.code.type.element}"
    function = trace.builder.module.declare_intrinsic(name, fnty=ir.FunctionType(bits.code.type, [bits.code.type]))
    return Vector(trace.builder.call(function, [bits.code]), bits.kind)


def look_up(table: dict[int, int], keys: Any) -> Any:
    """By the lowest four bits of keys below 128, in a table of signed bytes. It gives 0 for what is not there."""
    builder, kind = trace.builder, ir.VectorType(ir.IntType(8), 4 * trace.width)
    name = {8: "llvm.x86.avx2.pshuf.b", 16: "llvm.x86.avx512.pshuf.b.512"}[trace.width]
    shuffle = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(kind, [kind, kind]))
    entries = ir.Constant(kind, [table.get(place % 16, 0) for place in range(kind.count)])
    found = builder.call(shuffle, [entries, builder.bitcast((keys << 24).code, kind)])
    return Vector(builder.bitcast(found, keys.code.type), _INT32) >> 24


def lanes_where(condition: Any) -> Any:
    """An LLVM integer with a bit for each lane."""
    return trace.builder.bitcast(vector(condition, _BOOL).code, ir.IntType(trace.width))


@contextlib.contextmanager
def tracing(width: int, mask: Any) -> Iterator[None]:
    before = trace.width, trace.mask
    trace.width, trace.mask = width, mask
    try:
        yield
    finally:
        trace.width, trace.mask = before


def _narrowed(condition: Any) -> Any:
    return vector(condition, _BOOL) if trace.mask is None else trace.mask & vector(condition, _BOOL)


def only(condition: Any) -> contextlib.AbstractContextManager[None]:
    return tracing(trace.width, _narrowed(condition))


@contextlib.contextmanager
def rarely(condition: Any) -> Iterator[None]:
    mask = _narrowed(condition)
    lanes = lanes_where(mask)
    is_needed = trace.builder.icmp_unsigned("!=", lanes, lanes.type(0))
    if trace.width == 1:
        mask = None  # a lone lane gets past the jump only if it meets the condition
    with trace.builder.if_then(is_needed), tracing(trace.width, mask):
        yield


def repeat(condition: Callable[[], Any]) -> Iterator[None]:
    """For as long as any lane meets the condition."""
    builder = trace.builder
    test = builder.append_basic_block()
    builder.branch(test)
    builder.position_at_end(test)
    with rarely(condition()):
        yield
        # It costs nothing, and keeps LLVM from moving fields into registers for a loop that mostly runs once.
        builder.fence("acq_rel", "singlethread")
        builder.branch(test)
