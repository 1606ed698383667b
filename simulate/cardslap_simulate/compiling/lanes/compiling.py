"""Compiles a lanes kernel for a variant of a game, once the scalar kernel has played enough of it to pay for that."""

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
from cardslap_simulate.compiling.lanes.chunk import DECK_AT, LANES_AT, LONGEST_TIME, Chunk, Job
from cardslap_simulate.compiling.lanes.memory import LANES, Bytes, Lanes, Shared
from cardslap_simulate.compiling.lanes.vectors import trace
from cardslap_simulate.compiling.stream import NORMALS

FEWEST_SERIES = 8 * LANES  # in a chunk. With fewer, most lanes would idle while the longest game ends


@functools.cache
def width() -> int:
    """The lanes of one vector, or 0 where they are not known to beat the scalar kernel."""
    features = processor()[2].split(",")
    return 16 if "+avx512bw" in features else 8 if "+avx2" in features else 0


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
    function.module.triple, function.module.data_layout = machine.triple, str(machine.target_data)
    module = binding.parse_assembly(str(function.module), context)
    module.verify()
    options = binding.create_pipeline_tuning_options(speed_level=2)
    options.loop_unrolling = options.loop_vectorization = options.slp_vectorization = False
    passes = binding.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    # Or LLVM turns a choice and a store into a masked store, which on AMD's processors costs the whole gain.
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
    return spacious[-spacious.ctypes.data % 64 :][:size]


class LanesKernel:
    """A variant is a hashable value that holds what is fixed at compile time, and gives `lane` and `bytes`."""

    def __init__(self, play_games: Callable[[Chunk, Lanes], None], price: int) -> None:
        self._play_games = play_games
        self.price = price  # of compiling, as the cards that the scalar kernel plays in that time
        self._paid = Counter[Any]()
        self._ready: dict[Any, Callable[..., None] | None] = {}
        self._compiling = threading.Lock()

    def note_scalar(self, variant: Any, cards: Array) -> None:
        self._paid[variant] += int(cards.sum())

    def play(self, variant: Any, deck: Array, times: list[Array], seed: int, first_game: int, **arrays: Array) -> int:
        """How many games it played. With 0 the scalar kernel must play them, and clear any totals first."""
        games, job = arrays["columns"].shape[1], records(Job)
        if variant is None or not width() or games < FEWEST_SERIES * arrays["standing"]["legs"][0]:
            return 0
        if any(max(-some.min(), some.max()) > LONGEST_TIME for some in times):
            return 0
        arrays |= {"job": job, "normals": NORMALS}
        if not (function := self._function(variant, arrays)):
            return 0
        fill(job[0], seed=seed, first_game=first_game, room=games, games=games, bytes_used=LANES_AT)
        job["last_draw"] = len(arrays["draws"]) - 1
        cards = _zeros(LANES_AT + LANES * variant.bytes)
        cards[DECK_AT : DECK_AT + len(deck)] = deck
        function(_zeros(LANES * variant.lane.itemsize), cards, *arrays.values())
        return int(job["games"][0]) if job["finished"] == job["games"] else 0

    def _function(self, variant: Any, arrays: dict[str, Array]) -> Callable[..., None] | None:
        def write(lanes: Any, cards: Any, *pointers: Any) -> None:
            shared = {}
            for (name, array), pointer in zip(arrays.items(), pointers, strict=True):
                is_record = array.shape == (1,) and array.dtype.names
                shared[name] = Shared(array.dtype if is_record else np.dtype((array.dtype, (1,))), pointer, 0)
            self._play_games(Chunk(variant, Bytes(cards), **shared), Lanes(lanes, variant.lane, width()))

        def stored() -> Stored:
            kinds = {name: array.dtype for name, array in arrays.items()}
            return Stored(self._play_games, LanesKernel, made_for=(variant, kinds, width()))

        if variant not in self._ready:
            self._ready.setdefault(variant, loaded(code) if (code := stored().read()) else None)
        # Meanwhile other threads go on with the scalar kernel.
        if not self._ready[variant] and self._paid[variant] >= self.price and self._compiling.acquire(blocking=False):
            try:
                stored().write(code := machine_code(write, 2 + len(arrays)))
                self._ready[variant] = loaded(code)
            finally:
                self._compiling.release()
        return self._ready[variant]
