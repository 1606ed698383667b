"""Picks some of a sweep's points, so that each value, and each pair of values, comes about equally often."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Sequence

_RIVALS = 4  # of the least used values, how many are weighed for a place
_TRIES = 20

Point = tuple[int, ...]  # which value each path has


def spread_evenly(sizes: Sequence[int], count: int, seed: int) -> list[Point]:
    """`count` distinct points, in the sweep's own order. Only `random()` is used, which no Python version changes."""
    everything = math.prod(sizes)
    if 2 * count > everything:
        left_out = set(spread_evenly(sizes, everything - count, seed)) if count < everything else set()
        return [point for point in itertools.product(*map(range, sizes)) if point not in left_out]
    rng, points, pairs = random.Random(seed), set[Point](), Counter[tuple[int, int, int, int]]()
    decks: list[list[int]] = [[] for _ in sizes]  # each path's values that are yet to be used this time round

    def shuffled(items: Sequence[int]) -> list[int]:
        return sorted(items, key=lambda _: rng.random())

    def evenly_spaced(size: int) -> Sequence[int]:
        if size <= count:
            return range(size)
        offset = int(rng.random() * size)
        return [(place * size + offset) // count for place in range(count)]

    def evenest() -> Point:
        chosen: dict[int, int] = {}
        for path in shuffled(range(len(sizes))):
            rivals = shuffled(decks[path][-_RIVALS:])
            chosen[path] = min(rivals, key=lambda value: sum(pairs[path, value, *other] for other in chosen.items()))
        return tuple(chosen[path] for path in range(len(sizes)))

    while len(points) < count:
        for path, size in enumerate(sizes):
            decks[path] = decks[path] or shuffled(evenly_spaced(size))
        at_random = (tuple(int(rng.random() * size) for size in sizes) for _ in itertools.count())
        point = next(one for one in itertools.chain((evenest() for _ in range(_TRIES)), at_random) if one not in points)
        points.add(point)
        pairs.update((*one, *other) for one, other in itertools.permutations(enumerate(point), 2))
        for deck, value in zip(decks, point, strict=True):
            if value in deck[-_RIVALS:]:
                del deck[len(deck) - 1 - deck[::-1].index(value)]
    return sorted(points)
