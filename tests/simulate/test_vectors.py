"""The vector type and its control flow, against numpy and against the scalar kernel's own draws."""

import itertools
import operator

import numpy as np
import pytest

from cardslap_simulate.compiling import stream as scalar
from cardslap_simulate.compiling.jit import records
from cardslap_simulate.compiling.lanes import sets, stream
from cardslap_simulate.compiling.lanes.memory import LANES, Bytes, Lanes, variable
from cardslap_simulate.compiling.lanes.vectors import choose, count_bits, minimum, only, rarely, repeat
from cardslap_simulate.kernels.lanes_calling import loaded, machine_code

each_width = pytest.mark.parametrize("width", [1, 8, 16])


def run(step, width, cards=None, **fields):
    """Takes every lane through a step, and returns the fields. A width of 1 takes them one by one."""
    record = np.dtype([(name, values.dtype, values.shape[1:]) for name, values in fields.items()], align=True)
    stored_width = 8 if width == 1 else width

    def write(lanes, cards):
        lanes = Lanes(lanes, record, stored_width)
        for game in lanes.together() if width > 1 else lanes.one_by_one(lambda _: True):
            step(game, Bytes(cards))

    memory, views = np.zeros((LANES // stored_width, record.itemsize * stored_width), np.uint8), {}
    for name, values in fields.items():
        kind, offset = record.fields[name]
        own = memory[:, offset * stored_width : (offset + kind.itemsize) * stored_width].view(kind.base)
        views[name] = own.reshape(len(memory), -1, stored_width).transpose(0, 2, 1)
        views[name][:] = values.reshape(views[name].shape)
    loaded(machine_code(write, 2))(memory, np.zeros(1) if cards is None else cards)
    return {name: view.reshape(fields[name].shape) for name, view in views.items()}


def numbers(low, high, kind=np.int32, shape=LANES):
    return np.random.default_rng([abs(low), high]).integers(low, high, shape, dtype=kind)


@pytest.mark.parametrize("kind", [np.int32, np.uint32, np.int64, np.uint64])
def test_operators_are_numpys(kind):
    limits = np.iinfo(kind)
    a, b = numbers(limits.min, limits.max, kind), numbers(1, 31, kind)
    names = ["add", "sub", "mul", "lshift", "rshift", "and_", "or_", "xor", "eq", "ne", "lt", "le", "gt", "ge"]
    cases = [getattr(operator, name) for name in names] + [
        lambda a, b: (a & 0x7FFFFFFF) // b + 1000 % b,
        lambda a, b: 7 - ~a + -b + (3 << b),
        lambda a, b: (a > b) + (b > 9),
    ]

    def step(game, _):
        for number, case in enumerate(cases):
            game.found[1 << number] = case(game.a, game.b)

    found = run(step, 8, a=a, b=b, found=np.zeros((LANES, len(cases)), kind))["found"]
    for number, case in enumerate(cases[:-1]):
        assert found[:, number].tolist() == case(a, b).astype(kind).tolist(), number
    assert found[:, -1].tolist() == ((a > b).astype(int) + (b > 9)).tolist()


def test_mistakes_in_a_kernel_are_errors():
    def branches(game, _):
        if game.a:
            game.a = 1

    def overflows(game, _):
        game.a += 1 << 40

    with pytest.raises(TypeError, match="use choose"):
        run(branches, 8, a=numbers(0, 9))
    with pytest.raises(OverflowError):
        run(overflows, 8, a=numbers(0, 9))


@each_width
def test_stores_reach_only_the_lanes_that_a_block_or_a_loop_is_for(width):
    start = numbers(1, 60)

    def step(game, _):
        number = variable(game.start)
        for _ in repeat(lambda: number.value != 1):
            number.value = choose(number.value & 1, 3 * number.value + 1, number.value >> 1)
            game.steps += 1
        with only(game.start > 20), rarely(game.start & 1):
            game.start = minimum(count_bits(game.start), 3)

    def collatz(number):
        return 0 if number == 1 else 1 + collatz(3 * number + 1 if number & 1 else number >> 1)

    found = run(step, width, start=start, steps=0 * start)
    assert found["steps"].tolist() == list(map(collatz, start.tolist()))
    assert found["start"].tolist() == [min(n.bit_count(), 3) if n > 20 and n & 1 else n for n in start.tolist()]


@each_width
def test_each_lane_picks_its_own_item_by_a_bit(width):
    held, seats = numbers(0, 4, shape=(LANES, 3)), numbers(0, 3)

    def step(game, _):
        game.held[game.seat] += 1
        game.seat = sets.number_of(sets.sole_leader_bit(game.held, sets.first_bits(3)))

    found = run(step, width, held=held, seat=1 << seats)
    held[np.arange(LANES), seats] += 1
    assert (found["held"] == held).all()
    assert found["seat"].tolist() == [row.argmax() if (row == row.max()).sum() == 1 else -1 for row in held]


@each_width
def test_cards_are_moved_only_for_the_lanes_that_a_block_is_for(width):
    cards, moves = numbers(0, 128, np.uint8, 64 * (LANES + 1)), numbers(0, 2)
    at = 64 + 64 * np.arange(LANES, dtype=np.int32)
    expected = cards.copy()
    for start in at[moves == 1]:
        expected[start + 8 : start + 24] = expected[start : start + 16][::-1].copy()
        expected[start + 40 : start + 44] = expected[start + 1 : start + 5]

    def step(game, cards):
        with only(game.moves):
            cards.copy(game.at, game.at + 8, 16, backwards=True)
            cards.write(game.at + 40, cards.read(game.at + 1, 4), 4)

    run(step, width, cards, at=at, moves=moves)
    assert (cards[64:] == expected[64:]).all()


@each_width
def test_a_bounded_draw_is_the_scalar_one_even_where_half_are_rejected(width):
    states, bounds = numbers(0, 1 << 63, np.uint64, (LANES, 4)), numbers(1 << 30, 3 << 29)

    def step(game, _):
        game.bound = stream.below(game, game.bound)

    found = run(step, width, **dict(zip(["a", "b", "c", "counter"], states.T, strict=True)), bound=bounds)
    assert (found["counter"] - states[:, 3]).max() > 1
    for state, bound, ours in zip(states, bounds.tolist(), found["bound"], strict=True):
        own = records(scalar.Stream).view(np.recarray)
        own[0] = tuple(state)
        with np.errstate(over="ignore"):
            bits = (int(scalar.advance(own[0])) & 0xFFFFFFFF for _ in itertools.count())
            assert ours == next(one * bound >> 32 for one in bits if one * bound % 2**32 >= 2**32 % bound)
