"""Random numbers: one stream per game, which depends on the seed and the game's number alone.

The generator is Chris Doty-Humphrey's SFC64, which passes PractRand. Its step can be undone and
its state holds a counter, so streams that start differently never overlap within 2**64 draws.
"""

from statistics import NormalDist

import numpy as np
from numpy import int64, uint64

from cardslap_simulate.compiling.bits import choose, lowest, size, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined

CERTAIN = 1 << 24  # chances are whole numbers of 2**-24
WARM_UP = 12  # draws thrown away at the start
MANTISSA = (1 << 53) - 1  # the whole numbers that a float holds exactly
ROOT_2 = 1.4142135623730951
_LN_2 = 0.6931471805599453

# Equally likely values of a standard normal, as whole numbers of 2**-NORMAL_SHIFT.
NORMAL_SHIFT = 20
_NORMAL_COUNT = 4096
_NORMAL = NormalDist(0, 1 << NORMAL_SHIFT)
NORMALS = np.array([round(_NORMAL.inv_cdf((rank + 0.5) / _NORMAL_COUNT)) for rank in range(_NORMAL_COUNT)], np.int32)


class Stream:
    a: uint64
    b: uint64
    c: uint64
    counter: uint64


@inlined
def advance(stream: Stream) -> uint64:
    """One step of SFC64."""
    a, b, c = stream.a, stream.b, stream.c
    bits = a + b + stream.counter
    stream.counter += uint64(1)
    stream.a = b ^ (b >> uint64(11))
    stream.b = c + (c << uint64(3))
    stream.c = (c << uint64(24) | c >> uint64(40)) + bits
    return bits


@inlined
def draw(stream: Stream) -> int:
    """64 random bits."""
    return int64(advance(stream))  # type: ignore[return-value]


@inlined
def scramble(word: uint64) -> uint64:
    """SplitMix64's one-to-one mixer, so that neighbouring numbers give unrelated states."""
    mixed = word + uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> uint64(27))) * uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> uint64(31))


@inlined
def start(stream: Stream, seed: int, game: int) -> None:
    start_from(stream, scramble(uint64(seed)), scramble(uint64(~game)))
    for _ in range(WARM_UP):
        draw(stream)


@inlined
def start_from(stream: Stream, a: uint64, b: uint64) -> None:
    stream.a = a
    stream.b = b
    stream.c = uint64(0x9E3779B97F4A7C15)
    stream.counter = uint64(1)


@inlined
def below(stream: Stream, bound: int) -> int:
    """One of 0 to bound - 1, without bias (Lemire's method)."""
    while True:
        product = (draw(stream) & 0xFFFFFFFF) * bound
        fraction = product & 0xFFFFFFFF
        if fraction >= bound or fraction >= (1 << 32) % bound:
            return product >> 32


@inlined
def shuffle(stream: Stream, items: Array, length: int) -> None:
    """Fisher and Yates's shuffle. Each draw serves two places."""
    for place in range(1, length, 2):
        first, second = _two_below(stream, place + 1, place + 2)
        items[place], items[uint64(first)] = items[uint64(first)], items[place]
        if place + 1 < length:
            items[place + 1], items[uint64(second)] = items[uint64(second)], items[place + 1]


@inlined
def _two_below(stream: Stream, first_bound: int, second_bound: int) -> tuple[int, int]:
    """Lemire's method again: what the first product leaves is the draw for the second."""
    both = first_bound * second_bound
    while True:
        first = (draw(stream) & 0xFFFFFFFF) * first_bound
        second = (first & 0xFFFFFFFF) * second_bound
        fraction = second & 0xFFFFFFFF
        if fraction >= both or fraction >= (1 << 32) % both:
            return first >> 32, second >> 32


@inlined
def any_of(stream: Stream, members: int) -> int:
    """A member of a set, each equally likely."""
    skipped = below(stream, size(members))
    for step in range(3):  # most sets are this small, and a loop of fixed length is not mispredicted
        members = choose(step < skipped, without_lowest(members), members)
    for _ in range(3, skipped):
        members = without_lowest(members)
    return lowest(members)


@inlined
def exponential(stream: Stream) -> float:
    """An exponential draw with mean 1, right to 1e-8. libm's `log` would differ between machines."""
    uniform = np.float64((draw(stream) & MANTISSA) | 1)
    exponent = (np.float64(uniform * ROOT_2).view(np.int64) >> 52) - 1023  # of the nearest power of two
    return minus_log(uniform, exponent)


@inlined
def minus_log(uniform: Array, exponent: Array) -> float:
    """-log(uniform / 2**53), by the series log(x) = 2 (z + z**3 / 3 + z**5 / 5 + ...), with z = (x - 1) / (x + 1)."""
    z = (uniform - (1 << exponent)) / (uniform + (1 << exponent))
    square = z * z
    first_terms = 2 + square * (2 / 3)
    last_terms = square * square * (2 / 5 + square * (2 / 7) + square * square * (2 / 9))
    return (53 - exponent) * _LN_2 - z * (first_terms + last_terms)


@inlined
def normal(stream: Stream, sd: int) -> int:
    """A normal draw about 0, from a table of equally likely values."""
    return (NORMALS[draw(stream) & (_NORMAL_COUNT - 1)] * sd) >> NORMAL_SHIFT


# One draw serves a whole reaction: 24 bits each for a chance and for a time, and 16 to break ties.


@inlined
def happens(bits: int, chance: int) -> bool:
    return (bits & (CERTAIN - 1)) < chance


@inlined
def reflex_index(bits: int, first: int, length: int) -> int:
    """A place in a player's table of equally likely times."""
    fraction = (bits >> 24) & (CERTAIN - 1)
    return first + ((fraction * length) >> 24)


@inlined
def tie_breaker(bits: int) -> int:
    return (bits >> 48) & 0xFFFF


def as_chance(probabilities: Array) -> Array:
    """As `happens` takes them."""
    return np.rint(probabilities * CERTAIN).astype(np.int64)


def gap_scale(probabilities: Array) -> Array:
    """Times an exponential draw, rounded down, this gives the failures before the next success."""
    with np.errstate(divide="ignore"):  # a certainty gives 0
        # Single precision drops the last bits, in which one machine's libm differs from another's.
        return (-1 / np.log1p(-probabilities.clip(1e-30, 1))).astype(np.float32)
