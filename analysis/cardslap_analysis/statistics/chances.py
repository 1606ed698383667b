"""The chance of winning from a position. The positions of a game go together, so intervals count games or blocks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cardslap_analysis.statistics.course import Course
from cardslap_analysis.statistics.histogram import Ints
from cardslap_analysis.statistics.intervals import for_chance
from cardslap_analysis.statistics.metrics import FEWEST_BLOCKS, Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.statistics.tally import BATCHES

DEALT = "dealt."


class Chance(NamedTuple):
    value: float  # the mean, where several are pooled
    positions: int
    estimate: Estimate


def course_of(outcome: Outcome) -> Course:
    assert outcome.sample.course, "its games were not followed"
    return outcome.sample.course


def is_followed(outcome: Outcome) -> bool:
    return outcome.sample.course is not None


def chances(
    outcome: Outcome, by: str, names: Sequence[str] = (), pooled: Callable[[Ints], Ints] = lambda values: values
) -> list[Chance]:
    """For each value that came up, from the lowest, or for each number that `pooled` gives to some of them.

    It is of these players together, or else of all.
    """
    course = course_of(outcome)
    counts = [course.visits[by][outcome.names.index(name)] for name in names or outcome.names]
    values, cells = np.concatenate([one.values_and_cells() for one in counts], axis=1)
    times = np.concatenate([one.times for one in counts])
    pools, pool_of = np.unique(pooled(values), return_inverse=True)
    table = np.zeros((len(pools), BATCHES, 2), np.int64)
    np.add.at(table, (pool_of, *np.divmod(cells, 2)), times)
    sums = np.zeros(len(pools), np.int64)
    np.add.at(sums, pool_of, values * times)

    has_enough_blocks = outcome.tally.layout.among_first(course.games) >= FEWEST_BLOCKS
    found = []
    for total, wins, positions in zip(sums.tolist(), table[..., 1].tolist(), table.sum(axis=2).tolist(), strict=True):
        estimate = for_chance(wins, positions, outcome.confidence)
        shown = estimate if has_enough_blocks else Estimate(estimate.value)
        found.append(Chance(total / sum(positions), sum(positions), shown))
    return found


def is_known(chance: Chance, within: float) -> bool:
    return chance.estimate.half_width is not None and chance.estimate.half_width <= within
