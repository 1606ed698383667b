"""Picks some of a sweep's points, so that each value, and each pair of values, comes about equally often."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Sequence

_CANDIDATES = 4  # how many of a path's unused values are weighed for a point
_TRIES = 20  # at an even point that is new, before any new point will do

Point = tuple[int, ...]  # the index of each path's value


def spread_evenly(sizes: Sequence[int], count: int, seed: int) -> list[Point]:
    """`count` distinct points, in the sweep's own order. `sizes` has each path's number of values."""
    total = math.prod(sizes)
    if 2 * count > total:
        # When most points are wanted, it is quicker to pick those that are not.
        left_out = set(spread_evenly(sizes, total - count, seed)) if count < total else set()
        return [point for point in itertools.product(*map(range, sizes)) if point not in left_out]
    picker = _Picker(sizes, count, seed)
    for _ in range(count):
        picker.add_point()
    return sorted(picker.points)


class _Picker:
    """Uses each value of a path once before it uses any again, and prefers pairs of values that are rare so far."""

    def __init__(self, sizes: Sequence[int], count: int, seed: int) -> None:
        self.points: set[Point] = set()
        self._sizes = sizes
        self._count = count
        self._random = random.Random(seed).random  # the one method whose numbers no Python version changes
        self._unused: list[list[int]] = [[] for _ in sizes]  # by path, with the next to be used at the end
        self._pairs: Counter[tuple[int, int, int, int]] = Counter()  # by path, value, other path and its value

    def add_point(self) -> None:
        for path, size in enumerate(self._sizes):
            if not self._unused[path]:
                self._unused[path] = self._shuffled(self._evenly_spaced(size))
        point = self._new_point()
        self.points.add(point)
        for one, other in itertools.permutations(enumerate(point), 2):
            self._pairs[*one, *other] += 1
        for unused, value in zip(self._unused, point, strict=True):
            if value in unused[-_CANDIDATES:]:
                unused.remove(value)

    def _new_point(self) -> Point:
        for _ in range(_TRIES):
            point = self._even_point()
            if point not in self.points:
                return point
        while point in self.points:
            point = tuple(int(self._random() * size) for size in self._sizes)
        return point

    def _even_point(self) -> Point:
        paths = range(len(self._sizes))
        chosen: dict[int, int] = {}
        for path in self._shuffled(paths):
            candidates = self._shuffled(self._unused[path][-_CANDIDATES:])
            meetings = [sum(self._pairs[path, value, *other] for other in chosen.items()) for value in candidates]
            chosen[path] = candidates[meetings.index(min(meetings))]
        return tuple(chosen[path] for path in paths)

    def _evenly_spaced(self, size: int) -> Sequence[int]:
        """All of a path's values, or as many as there will be points."""
        if size <= self._count:
            return range(size)
        offset = int(self._random() * size)
        return [(place * size + offset) // self._count for place in range(self._count)]

    def _shuffled(self, items: Sequence[int]) -> list[int]:
        return sorted(items, key=lambda _: self._random())
