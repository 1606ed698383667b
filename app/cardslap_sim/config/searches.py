"""The `balance` section of a config, validated."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from cardslap_analysis.statistics.metrics import EXPLOIT, Metric
from cardslap_sim.config.paths import Change, is_about
from cardslap_sim.config.plan import Plan
from cardslap_sim.config.settings import Goal, TopLevel
from cardslap_sim.config.setups import build
from cardslap_sim.config.sweeps import Axis, Steps, read_axes
from cardslap_sim.config.typed_table import Base, Problem
from cardslap_simulate.settings.messages import predicate
from cardslap_simulate.settings.reading import find_name, unknown
from cardslap_simulate.tables.setups import Series


class Search(NamedTuple):
    """What the user asked for. Empty parts take the defaults."""

    options: list[Axis]
    goals: dict[str, Goal]
    budget: int | None
    minutes: float | None  # of the night that it asks for


def not_a_share(number: float) -> str:
    return f"this metric is a share, from 0 to 1. For {number:g} in 100, write {number:g}%"


def read_search(plan: Plan, typed: Base, top: TopLevel, common: Sequence[Change], problems: list[Problem]) -> Search:
    options = read_axes(top.balance.options, ("balance", "options"), problems)
    if not (options or top.balance.goals):
        return Search([], {}, top.balance.budget, top.balance.minutes)
    built = build(typed, common)
    base = built.setup
    if base is None:
        return Search(options, {}, None, None)  # its faults are reported with the scenarios', or by the search
    options = [_checked(axis, base.names, typed, common, problems) for axis in options]
    if top.balance.minutes and not base.series:  # a night is a series, and so has its metrics
        base = base._replace(series=Series(games=2))
    goals = _read_goals(top.balance.goals, plan.metrics(base) | {EXPLOIT.name: EXPLOIT}, built.away, problems)
    return Search(options, goals, top.balance.budget, top.balance.minutes)


def _read_goals(
    typed: Mapping[str, Goal], metrics: Mapping[str, Metric], away: Sequence[str], problems: list[Problem]
) -> dict[str, Goal]:
    goals = {}
    for key, goal in typed.items():
        name = find_name(key, list(metrics))
        if name is None and is_about(key, away):  # it waits until they are back
            continue
        size = max(abs(goal.min or 0), abs(goal.max or 0))
        if name is None:
            message = unknown("metric", key, metrics, are_keywords=True)
        elif name in goals:
            message = "this metric is repeated"
        elif name == EXPLOIT.name and (goal.max is None or goal.min is not None):
            message = predicate("takes only a max, since it is checked on the finalists alone")
        elif metrics[name].is_percent and size > 1:
            message = not_a_share(size)
        else:
            goals[name] = goal
            continue
        problems.append(Problem(("balance", "goals", key), f"balance.goals.{key}", message))
    if sum(goal.objective is not None for goal in goals.values()) > 1:
        problems.append(
            Problem(("balance", "goals"), "balance.goals", predicate("takes at most one maximize or minimize"))
        )
    return goals


def _checked(axis: Axis, names: list[str], typed: Base, common: Sequence[Change], problems: list[Problem]) -> Axis:
    """Refuses values that are wrong in themselves. Those that only contradict others are skipped in the search."""
    values = axis.values
    if isinstance(values, Steps):
        # A range may be huge. Its ends and first step show a value that is out of limits, or not whole.
        values = [values[0], values[min(1, len(values) - 1)], values[-1]]
    for value in values:
        built = build(typed, [*common, Change(axis.path, value, axis.origin)])
        problems += [
            problem for problem in built.problems if problem.origin[0] == "balance" and not problem.is_contradiction
        ]
        if built.setup and built.setup.names != names:
            problems.append(Problem(axis.origin, axis.path, "balance changes rules and handicaps, not who is playing"))
        if target := built.targets.get(axis.origin):
            axis = axis._replace(path=target.path)
    return axis._replace(values=_rising(axis.values))


def _rising(values: Sequence[Any]) -> Sequence[Any]:
    """Numbers in order, so that the search can take small steps among them."""
    if isinstance(values, Steps):
        return values if values.step > 0 else Steps(Decimal(str(values[-1])), -values.step, len(values))
    are_numbers = all(type(value) in (int, float) for value in values)
    return sorted(values) if are_numbers else values
