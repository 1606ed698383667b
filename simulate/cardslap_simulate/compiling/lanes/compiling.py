"""Compiles a lanes kernel for one shape of table, once the scalar kernel has played enough of it to pay for that."""

import ctypes
import functools
import re
import threading
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import binding, ir

from cardslap_simulate.compiling.cache import Stored, processor
from cardslap_simulate.compiling.jit import Array, fill, records
from cardslap_simulate.compiling.lanes.chunk import DECK_AT, LANES_AT, LONGEST_MS, Chunk, Job
from cardslap_simulate.compiling.lanes.memory import LANES, Bytes, Lanes, Shared
from cardslap_simulate.compiling.lanes.vectors import trace
from cardslap_simulate.compiling.stream import NORMALS
from cardslap_simulate.compiling.versions import IS_TRIED
from cardslap_simulate.tables.lineups import Games, Lineups

FEWEST_SERIES = 8 * LANES  # in a chunk. With fewer, most lanes would idle while the longest game ends


@functools.cache
def width() -> int:
    """The lanes of one vector, or 0 where they are not known to work and to beat the scalar kernel."""
    if not IS_TRIED:
        return 0
    features = processor()[2].split(",")
    if "+avx512bw" in features:
        return 16
    return 8 if "+avx2" in features else 0


def machine_code(write: Callable[..., None], pointers: int) -> bytes:
    """Of a function that takes so many pointers, none to the same memory, and does what `write` traces."""
    signature = ir.FunctionType(ir.VoidType(), [ir.IntType(8).as_pointer()] * pointers)
    function = ir.Function(ir.Module(), signature, "play")
    for pointer in function.args:
        pointer.add_attribute("noalias")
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
    # LLVM would turn a choice and a store into a masked store, which is very slow on AMD's processors. Marking
    # the stores volatile keeps it from that.
    volatile = re.sub(r"^  store <(?=\d+ x i(32|64))", "  store volatile <", str(module), flags=re.MULTILINE)
    return machine.emit_object(binding.parse_assembly(volatile, context))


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
    """A game's kernel in lanes, compiled for each shape of table that is played enough.

    A shape is a hashable value with all that is fixed at compile time. It also gives `lane`, the record of one lane,
    `bytes`, the room for that lane's cards, and `has_tokens`.
    """

    def __init__(self, play_games: Callable[[Chunk, Lanes], None], price: int) -> None:
        self._play_games = play_games
        self.price = price  # of compiling, as the cards that the scalar kernel plays in that time
        self._scalar_cards = Counter[Any]()  # by shape
        self._compiled: dict[Any, Callable[..., None] | None] = {}
        self._compiling = threading.Lock()

    def note_scalar(self, shape: Any, cards: Array) -> None:
        self._scalar_cards[shape] += int(cards.sum())

    def play(self, shape: Any, deck: Array, lineups: Lineups, games: Games, **arrays: Array) -> int:
        """How many games it played. With 0 the scalar kernel must play them, and clear any totals first.

        `arrays` are for the kernel's `Chunk`. All games have `standing`, `draws`, `reflexes`, `columns` and `tokens`.
        """
        if shape is None or not width() or games.most < FEWEST_SERIES * arrays["standing"]["legs"][0]:
            return 0
        reflexes = arrays["reflexes"]
        if max(lineups.longest_ms(), reflexes.max() / 1000, -reflexes.min() / 1000) > LONGEST_MS:
            return 0
        job = records(Job)
        arrays |= {"job": job, "normals": NORMALS}
        function = self._function(shape, arrays)
        if function is None:
            return 0

        last_draw = len(arrays["draws"]) - 1
        fill(job[0], seed=games.seed, first_game=games.first, room=games.most, games=games.most, last_draw=last_draw)
        job["bytes_used"] = LANES_AT
        cards = _zeros(LANES_AT + LANES * shape.bytes)
        cards[DECK_AT:LANES_AT][: len(deck)] = deck
        function(_zeros(LANES * shape.lane.itemsize), cards, *arrays.values())
        return int(job["games"][0]) if job["finished"] == job["games"] else 0

    def _function(self, shape: Any, arrays: dict[str, Array]) -> Callable[..., None] | None:
        """From memory, from the cache on disk, or compiled now if the shape has been played enough."""
        if shape not in self._compiled:
            code = self._stored(shape, arrays).read()
            self._compiled.setdefault(shape, loaded(code) if code else None)
        is_due = self._compiled[shape] is None and self._scalar_cards[shape] >= self.price
        # While one thread compiles, the others go on with the scalar kernel.
        if is_due and self._compiling.acquire(blocking=False):
            try:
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
            self._play_games(Chunk(shape, Bytes(cards), **shared), Lanes(lanes, shape.lane, width()))

        return machine_code(write, pointers=2 + len(arrays))
