"""Compiles a lanes kernel for one shape of table, where that saves time, and calls it."""

import ctypes
import functools
import re
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from llvmlite import binding, ir

from cardslap_simulate.compiling.cache import Stored, processor, tell_of_compiling
from cardslap_simulate.compiling.jit import Array, fill, is_uncompiled, records
from cardslap_simulate.compiling.lanes.memory import LANES, Bytes, Lanes, Shared
from cardslap_simulate.compiling.lanes.vectors import trace
from cardslap_simulate.compiling.stream import NORMALS
from cardslap_simulate.kernels.lanes_series import DECK_AT, LANES_AT, LONGEST_MS, AllLanes, Workload
from cardslap_simulate.tables.lineups import Games, Lineups

FEWEST_SERIES = 8 * LANES  # in a chunk. With fewer, most lanes would idle while the longest game ends
# To spare compiling the scalar kernel, it is worth compiling so many shapes, and playing so many half-empty passes.
_MOST_SHAPES_AT_ONCE = 6
_MOST_IDLE_PASSES = 1 << 21


@functools.cache
def width() -> int:
    """The lanes of one vector, or 0 where they are not known to beat the scalar kernel."""
    features = processor()[2].split(",")
    if "+avx512bw" in features:
        return 16
    return 8 if "+avx2" in features else 0


def machine_code(write: Callable[..., None], pointers: int) -> bytes:
    """Of a function that takes so many pointers, none to the same memory, and does what `write` traces."""
    signature = ir.FunctionType(ir.VoidType(), [ir.PointerType()] * pointers)
    function = ir.Function(ir.Module(), signature, "play")
    for pointer in function.args:
        pointer.add_attribute("noalias")
    function.attributes.add("nounwind")  # llvmlite writes the next only beside some other
    function.attributes.alignstack = 64  # or a spilled vector may lie across two pages, which can halve the speed
    trace.builder = ir.IRBuilder(function.append_basic_block())
    write(*function.args)
    trace.builder.ret_void()

    machine, context = _machine(), binding.create_context()
    function.module.triple = machine.triple
    function.module.data_layout = str(machine.target_data)
    module = binding.parse_assembly(str(function.module), context)
    module.verify()
    options = binding.create_pipeline_tuning_options(speed_level=2)
    options.loop_unrolling = options.loop_vectorization = options.slp_vectorization = False
    passes = binding.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    if width() < 16:
        # LLVM would turn a choice and a store into AVX2's masked store, which is very slow on AMD's processors.
        # Marking the stores volatile keeps it from that.
        volatile = re.sub(r"^  store <(?=\d+ x i(32|64))", "  store volatile <", str(module), flags=re.MULTILINE)
        module = binding.parse_assembly(volatile, context)
    return machine.emit_object(module)


def loaded(code: bytes) -> Callable[..., None]:
    """A function of numpy arrays, which releases the GIL."""
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), _machine())
    engine.add_object_file(binding.ObjectFileRef.from_data(code))
    engine.finalize_object()

    def call(*arrays: Array) -> None:
        function = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * len(arrays))(engine.get_function_address("play"))
        function(*(array.ctypes.data for array in arrays))

    return call


def _machine() -> Any:
    triple, name, features = processor()
    return binding.Target.from_triple(triple).create_target_machine(name, features, jit=True)


def _zeros(size: int) -> Array:
    """Bytes that start at a line of the processor's cache."""
    spacious = np.zeros(size + 64, np.uint8)
    start = -spacious.ctypes.data % 64
    return spacious[start : start + size]


class LanesKernel:
    """A game's kernel in lanes, which is compiled anew for each shape of table.

    A shape is a hashable value with all that is fixed at compile time. It also gives `lane`, the record of one lane,
    `bytes`, the room for that lane's cards, and `has_tokens`.

    A shape is compiled at once if that spares compiling the scalar kernel, and otherwise when the scalar kernel has
    played enough of it.
    """

    def __init__(self, play_games: Callable[[AllLanes, Lanes], None], scalar: Any, price: int) -> None:
        self._play_games = play_games
        self._scalar = scalar
        self.price = price  # of compiling, as the cards that the scalar kernel plays in that time
        self._scalar_cards = Counter[Any]()  # by shape
        self._expected: set[Any] = set()  # the shapes of jobs that lanes can play alone
        self._idle_passes = 0  # in chunks that were too small for lanes
        self._compiled: dict[Any, Callable[..., None] | None] = {}
        self._compiling = threading.Lock()

    def expect(self, shapes: Iterable[Any]) -> None:
        """Hears of all that a job will play. None is a table that lanes cannot."""
        if not is_uncompiled(self._scalar):
            return
        distinct = set()
        for shape in shapes:
            distinct.add(shape)
            if shape is None or len(distinct) > _MOST_SHAPES_AT_ONCE:
                return
        self._expected |= distinct

    def note_scalar(self, shape: Any, cards: Array) -> None:
        self._scalar_cards[shape] += int(cards.sum())

    def _spares_the_scalar_kernel(self, shape: Any) -> bool:
        return shape in self._expected and self._idle_passes < _MOST_IDLE_PASSES and is_uncompiled(self._scalar)

    def play(
        self, shape: Any, deck: Array, lineups: Lineups, games: Games, needs_width: int = 0, **arrays: Array
    ) -> int:
        """How many games it played. With 0 the scalar kernel must play them, and clear any totals first.

        With vectors narrower than `needs_width`, the scalar kernel is the quicker at this table.
        `arrays` go to `AllLanes`. All games have `standing`, `draws`, `reflexes`, `columns` and `tokens`.
        """
        if shape is None or not width():
            return 0
        is_small = games.most < FEWEST_SERIES * arrays["standing"]["legs"][0]
        if (is_small or width() < needs_width) and not self._spares_the_scalar_kernel(shape):
            return 0
        reflexes = arrays["reflexes"]
        if max(lineups.longest_ms(), reflexes.max() / 1000, -reflexes.min() / 1000) > LONGEST_MS:
            return 0
        job = records(Workload)
        arrays |= {"job": job, "normals": NORMALS}
        function = self._function(shape, arrays)
        if function is None:
            return 0

        draws = len(arrays["draws"])
        fill(job[0], seed=games.seed, first_game=games.first, room=games.most, games=games.most, draws=draws)
        job["bytes_used"] = LANES_AT
        cards = _zeros(LANES_AT + LANES * shape.bytes + 3)  # cards are read four at a time
        cards[DECK_AT:LANES_AT][: len(deck)] = deck
        function(_zeros(LANES * shape.lane.itemsize), cards, *arrays.values())
        if is_small:
            self._idle_passes += int(job["passes"][0])
        return int(job["games"][0]) if job["finished"] == job["games"] else 0

    def _function(self, shape: Any, arrays: dict[str, Array]) -> Callable[..., None] | None:
        """From memory, from the cache on disk, or compiled now if it is due."""
        if shape not in self._compiled:
            code = self._stored(shape, arrays).read()
            self._compiled.setdefault(shape, loaded(code) if code else None)
        if self._compiled[shape]:
            return self._compiled[shape]

        # While one thread compiles, the others go on with the scalar kernel, unless they would have to compile that.
        must_wait = self._spares_the_scalar_kernel(shape)
        is_due = must_wait or self._scalar_cards[shape] >= self.price
        if is_due and self._compiling.acquire(blocking=must_wait):
            try:
                if self._compiled[shape] is None:
                    if must_wait:
                        tell_of_compiling()
                    code = self._compile(shape, arrays)
                    self._stored(shape, arrays).write(code)
                    self._compiled[shape] = loaded(code)
            finally:
                self._compiling.release()
        return self._compiled[shape]

    def _stored(self, shape: Any, arrays: dict[str, Array]) -> Stored:
        kinds = {name: array.dtype for name, array in arrays.items()}
        return Stored(self._play_games, LanesKernel, made_for=(shape, kinds, width()))

    def _compile(self, shape: Any, arrays: dict[str, Array]) -> bytes:
        def write(lanes: Any, cards: Any, *pointers: Any) -> None:
            shared = {}
            for (name, array), pointer in zip(arrays.items(), pointers, strict=True):
                is_one_record = array.shape == (1,) and array.dtype.names
                kind = array.dtype if is_one_record else np.dtype((array.dtype, (1,)))  # the length is never used
                shared[name] = Shared(kind, pointer, 0)
            self._play_games(AllLanes(shape, Bytes(cards), **shared), Lanes(lanes, shape.lane, width()))

        return machine_code(write, pointers=2 + len(arrays))
