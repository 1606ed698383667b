"""How kernels are compiled, and how their records are laid out."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from cardslap_simulate.compiling.cache import KernelCache
from cardslap_simulate.compiling.pipeline import Compiler, register_step

Function = TypeVar("Function", bound=Callable[..., Any])
Array = Any  # a numpy array, as compiled code sees it
unsigned: Any = np.uint64  # numba tests a signed index for being negative, at every use

# No division checks, and no GIL. Kernels allocate nothing, so they need no reference counting.
_OPTIONS = {"error_model": "numpy", "nogil": True, "_nrt": False, "no_cfunc_wrapper": True}


def inlined(function: Function) -> Function:
    """A step of a kernel, compiled into its caller. To Python it is as it was written, so lanes can share it."""
    register_step(function, _OPTIONS | {"forceinline": True})
    return function


def seldom(function: Function) -> Function:
    """A step that most tables never take. It is compiled once, out of the way of the others."""
    register_step(function, _OPTIONS)
    return function


@intrinsic
def prefetch(_context: Any, items: Any, _index: Any) -> Any:
    """Has the processor fetch an item of an array that is needed soon, without waiting for it."""

    def build(target: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = target.make_array(items)(target, builder, arguments[0]).data
        address = builder.gep(data, [arguments[1]], source_etype=target.get_data_type(items.dtype))
        signature = ir.FunctionType(ir.VoidType(), [ir.PointerType(), *[cgutils.int32_t] * 3])
        for_reading, keep_near, as_data = map(cgutils.int32_t, (0, 3, 1))
        function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        builder.call(function, [address, for_reading, keep_near, as_data])

    return numba.void(items, numba.int64), build


def kernel(function: Function) -> Function:
    """An entry point from Python, cached on disk."""
    entry_point = numba.njit(pipeline_class=Compiler, **_OPTIONS)(function)
    entry_point._cache = KernelCache(function)
    return entry_point


def is_uncompiled(entry_point: Any) -> bool:
    """Whether its first call needs the compiler."""
    return not (entry_point.signatures or entry_point._cache.stored.exists())


@functools.cache
def layout(record: Any, **sizes: int) -> np.dtype:
    """The numpy record that a class's annotations describe.

    `Annotated[list[T], n]` is n of T, in place. A kernel then reaches all its state from one pointer.
    An n that is a name is taken from `sizes`.
    """
    fields: list[Any] = []
    for name, hint in get_type_hints(record, include_extras=True).items():
        if get_args(hint):
            items, *shape = get_args(hint)
            fields.append((name, _item_type(items, sizes), tuple(sizes.get(size, size) for size in shape)))
        else:
            fields.append((name, _item_type(hint, sizes)))
    return np.dtype(fields, align=True)


def _item_type(kind: Any, sizes: dict[str, int]) -> Any:
    if get_args(kind):
        return _item_type(get_args(kind)[0], sizes)
    kind = {int: np.int64, float: np.float64}.get(kind, kind)
    return kind if issubclass(kind, np.generic) else layout(kind, **sizes)


def records(record: Any, length: int = 1) -> Array:
    """Zeroed records."""
    return np.zeros(length, layout(record))


def fill(record: Any, **values: Any) -> None:
    """Sets fields of one record. A list or an array goes into the start of its field."""
    for field, value in values.items():
        if isinstance(value, list | np.ndarray):
            start = tuple(slice(length) for length in np.shape(value))
            record[field][start] = value
        else:
            record[field] = value


def empty_columns(row: Any, games: int, *more: int) -> list[Array]:
    """An array with a column of `games` numbers for each field of a row, and then one for each of `more` widths.

    It is all one piece, which the allocator then keeps for the next chunk and does not ask the system for again.
    """
    ends = np.cumsum([len(layout(row).names or ()), *more])
    return np.split(np.empty((ends[-1], games), np.int64), ends[:-1])


def named_columns(row: Any, columns: Array) -> dict[str, Array]:
    return dict(zip(layout(row).names or (), columns, strict=True))


@intrinsic
def _field(_context: Any, row: Any, _number: Any) -> Any:
    """A field by its number, of a record that has only 64-bit integers."""

    def build(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind = ir.IntType(64)
        return builder.load(builder.gep(arguments[0], [arguments[1]], source_etype=kind), typ=kind)

    return numba.int64(row, numba.int64), build


@inlined
def store_row(columns: Array, index: int, row: Any) -> None:
    for number in range(len(columns)):
        columns[number, index] = _field(row, number)
