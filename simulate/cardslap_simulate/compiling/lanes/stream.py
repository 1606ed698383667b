"""The scalar kernels' draws, in lanes. Their arithmetic is used as it stands, and only loops are written anew."""

from typing import Any

from numpy import float64, int32, int64, uint32, uint64

from cardslap_simulate.compiling import stream as _scalar
from cardslap_simulate.compiling.lanes.memory import Bytes, variable
from cardslap_simulate.compiling.lanes.sets import lowest_bit, without_lowest
from cardslap_simulate.compiling.lanes.vectors import choose, count_bits, rarely, repeat, vector

scalar: Any = _scalar  # whose steps are given vectors here, for the numbers that their annotations name
draw = scalar.advance
_USUALLY_SKIPPED = 6  # members of a set, at most, in all lanes. The loop for more is then seldom mispredicted


def start(stream: Any, seed: Any, game: Any) -> None:
    scalar.start_from(stream, scalar.scramble(seed), scalar.scramble(~game.to(uint64)))
    for _ in range(scalar.WARM_UP):
        draw(stream)


def happens(bits: Any, chance: Any) -> Any:
    return scalar.happens(bits.to(int32), vector(chance, int32))


def tie_breaker(bits: Any) -> Any:
    return scalar.tie_breaker(bits).to(int32)


def _fair_bits(stream: Any, bound: Any) -> Any:
    """32 bits that Lemire's method accepts for this bound."""
    bits = variable(draw(stream).to(uint32))
    bound = bound.to(uint32)
    with rarely(bits.value * bound < bound):
        # In 32 bits, -bound % bound is 2**32 % bound. A lane that is held back may have a bound of 0.
        for _ in repeat(lambda: bits.value * bound < -bound % choose(bound, bound, 1)):
            bits.value = draw(stream)
    return bits.value.to(uint64)


def below(stream: Any, bound: Any) -> Any:
    return (_fair_bits(stream, bound) * bound.to(uint32) >> 32).to(int32)


def shuffle(stream: Any, cards: Bytes, first: Any, length: int) -> None:
    def swap(place: Any, other: Any) -> None:
        ours, theirs = cards.read(first + place), cards.read(first + other)
        cards.write(first + place, theirs)
        cards.write(first + other, ours)

    step = variable(vector(1, uint32))
    for _ in repeat(lambda: step.value < length):
        place = step.value
        product = _fair_bits(stream, (place + 1) * (place + 2)) * (place + 1)
        swap(place, (product >> 32).to(int32))
        with rarely(place + 1 < length):
            swap(place + 1, ((product & 0xFFFFFFFF) * (place + 2) >> 32).to(int32))
        step.value += 2


def any_of(stream: Any, some: Any) -> Any:
    skipped = below(stream, count_bits(some))
    for step in range(_USUALLY_SKIPPED):
        some = choose(step < skipped, without_lowest(some), some)
    left, to_skip = variable(some), variable(skipped)
    for _ in repeat(lambda: to_skip.value > _USUALLY_SKIPPED):
        left.value = without_lowest(left.value)
        to_skip.value -= 1
    return lowest_bit(left.value)


def exponential(stream: Any) -> Any:
    uniform = ((draw(stream) & scalar.MANTISSA) | 1).to(float64)
    exponent = ((uniform * scalar.ROOT_2).view(int64) >> 52) - 1023
    return scalar.minus_log(uniform, exponent)


def normal(stream: Any, normals: Any, sd: Any) -> Any:
    return (normals[draw(stream) & (len(scalar.NORMALS) - 1)] * sd) >> scalar.NORMAL_SHIFT
