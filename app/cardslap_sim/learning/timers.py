"""Finds noted times that cannot be believed, as from a timer that was left on or stopped at once.

Explaining one would bend all the rest: a game of twelve seconds takes a player who is far quicker than the other.
"""

import math
import statistics
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cardslap_analysis.text import listed
from cardslap_sim.config.plan import Noted, Plan, digest
from cardslap_sim.engine.chunks import Pool
from cardslap_sim.learning.pooling import pooled
from cardslap_sim.learning.prior import Prior
from cardslap_sim.learning.rehearsal import Rehearsal

_TABLES = 2000  # that each play two games
_RARE = 0.001
_ALLOWANCE = math.log(1.5)  # beyond the rarest games, since people also time the counting and the chat
_LEAST_SURPRISE = math.log(3)  # on a clock the model's games hardly vary
_MOST_QUOTED = 10
_FEWEST_TO_COMPARE = 4  # times, of which the middle one then says how slow the table is


class _Lengths(NamedTuple):
    """Of single games under some rules, in logs."""

    usual: float
    shortest: float  # at any table that these people might be
    longest: float
    furthest: float  # from the usual one at its own table


def believed(plan: Plan, pool: Pool) -> tuple[list[Noted], list[str]]:
    """The record without those times, and a warning that quotes them. All else that was noted stays."""
    timed = {number: entry for number, entry in enumerate(plan.played) if entry.minutes}
    by_rules = defaultdict(list)
    for number, entry in timed.items():
        by_rules[digest([entry.setup.names, entry.setup.rules.saved()])].append(number)
    lengths: dict[int, _Lengths] = {}
    for numbers in by_rules.values():
        lengths |= dict.fromkeys(numbers, _lengths(plan, [timed[number] for number in numbers], pool))

    logs = {number: math.log(entry.minutes or 1) for number, entry in timed.items()}
    possible = [number for number in timed if lengths[number].shortest <= logs[number] <= lengths[number].longest]
    slower = {number: logs[number] - lengths[number].usual for number in possible}
    if len(possible) >= _FEWEST_TO_COMPARE:
        middle = statistics.median(slower.values())
        possible = [number for number in possible if abs(slower[number] - middle) <= lengths[number].furthest]

    left_out = sorted(timed.keys() - set(possible))
    entries = [
        replace(entry, minutes=None) if number in left_out else entry for number, entry in enumerate(plan.played)
    ]
    entries = [entry for entry in entries if entry.wins or entry.totals or entry.minutes]
    return entries, [_warning(plan, left_out)] if left_out else []


def _lengths(plan: Plan, entries: list[Noted], pool: Pool) -> _Lengths:
    """With the handicaps of most of these games. It does not depend on their order."""
    groups = pooled([replace(entry, wins=None, totals=None) for entry in entries], plan.game.simulation.traits)
    commonest = max(groups[0].parts, key=lambda part: part.games)
    one_game = groups[0]._replace(parts=[commonest._replace(games=1)])

    rng, prior = np.random.default_rng(plan.seed), Prior(plan.game, [one_game])
    offsets = prior.by_path(rng.standard_normal((_TABLES, prior.size)))
    played = Rehearsal(plan, pool, rng, lambda _games: None).play([one_game, one_game], offsets, _TABLES)
    first, second = (np.log(np.maximum(sums.minutes[:, 0], 1e-9)) for sums in played)
    shortest, usual, longest = np.quantile([first, second], [_RARE, 0.5, 1 - 2 * _RARE]).tolist()
    furthest = float(np.quantile(np.abs(first - second), 1 - _RARE)) / math.sqrt(2)
    return _Lengths(usual, shortest - _ALLOWANCE, longest + _ALLOWANCE, max(furthest, _LEAST_SURPRISE))


def _warning(plan: Plan, numbers: list[int]) -> str:
    quoted = [
        f"{plan.played[number].minutes:g} minutes in entry {plan.older_entries + number + 1}" for number in numbers
    ]
    if len(quoted) > _MOST_QUOTED:
        quoted[_MOST_QUOTED:] = [f"{len(quoted) - _MOST_QUOTED} more"]
    times = "This time is" if len(numbers) == 1 else "These times are"
    return (
        f"{times} left out, as from a timer that was left on or stopped early: {listed(quoted)} of your games. "
        "All else that you noted still counts. Check that each time is for one game."
    )
