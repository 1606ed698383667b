"""Expands variants and a sweep into scenarios, and validates every one."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from cardslap_analysis.text import spelled
from cardslap_sim.config.paths import AWAY, Change, flatten
from cardslap_sim.config.plan import BASELINE, Scenario
from cardslap_sim.config.sampling import spread_evenly
from cardslap_sim.config.settings import TopLevel
from cardslap_sim.config.setups import Built, build, value_at
from cardslap_sim.config.sweeps import Axis, read_axes
from cardslap_sim.config.tables import Base, Problem
from cardslap_simulate.settings.ranges import Range
from cardslap_simulate.settings.reading import folded, is_cleared, quoted, read_name

MAX_SCENARIOS = 10_000
MOST_FAULTS = 50


def expand(base: Base, top: TopLevel, common: Sequence[Change], problems: list[Problem]) -> list[Scenario]:
    """The scenarios, the baseline's first. `common` are the changes that hold in all."""
    variants, axes = _variants(top.variants, problems), read_axes(top.sweep, ("sweep",), problems)
    points = math.prod(len(axis.values) for axis in axes)
    if top.sample and not top.sweep:
        problems.append(Problem(("sample",), "sample", "picks among the points of a sweep, and there is no sweep"))
    points = min(points, top.sample or points)
    if len(variants) * points > MAX_SCENARIOS:
        amount = f"{len(variants) * points:,}" if points < 10**18 else "so many"
        where, remedy = ("sweep", ". With sample: N, only N points are played") if axes else ("variants", "")
        problems.append(Problem((where,), where, f"{amount} scenarios are over the limit of {MAX_SCENARIOS:,}{remedy}"))
        variants, axes, points = {BASELINE: []}, [], 1

    chosen = spread_evenly([len(axis.values) for axis in axes], points, top.seed)
    scenarios: list[Scenario] = []
    found: dict[Problem, str] = {}  # each with the first scenario that has it
    for variant, changes in variants.items():
        failures = 0
        for point, places in enumerate(chosen):
            if failures >= MOST_FAULTS or len(found) > MOST_FAULTS:
                break
            swept = [Change(axis.path, axis.values[at], axis.origin) for axis, at in zip(axes, places, strict=True)]
            built = build(base, [*common, *changes, *swept])
            for problem in [*built.problems, *_clashes(built, changes, axes)]:
                typed_name = _name(variant, {change.path: change.value for change in swept})
                found.setdefault(problem, typed_name if point or changes else "")
            if built.setup is None:
                failures += 1
                continue
            sweep = _in_force(built, swept)
            if scenarios:  # a variant may spell a player's name in another case
                sweep = dict(zip(scenarios[0].sweep, sweep.values(), strict=False))
            baseline = _baseline(variant, point, has_variants=len(variants) > 1)
            scenarios.append(
                Scenario(_name(variant, sweep), variant, sweep, _in_force(built, changes), baseline, built.setup)
            )
    for problem, scenario in found.items():
        needs_context = scenario and problem.origin[0] not in ("variants", "sweep")
        problems.append(
            problem._replace(message=f"{problem.message} (in the scenario '{scenario}')") if needs_context else problem
        )
    if len({scenario.name for scenario in scenarios}) < len(scenarios):
        problems.append(Problem(("sweep",), "sweep", "two of its values are the same, so two scenarios share a name"))
    return scenarios


def _baseline(variant: str, point: int, has_variants: bool) -> int | None:
    """The index of the scenario to compare with. The baseline's points come first."""
    if variant != BASELINE:
        return point
    return 0 if point and not has_variants else None


def _variants(typed: Mapping[str, Any], problems: list[Problem]) -> dict[str, list[Change]]:
    variants: dict[str, list[Change]] = {BASELINE: []}
    for name, changes in typed.items():
        try:
            if folded(name) == BASELINE:
                raise ValueError("the config itself is the baseline. Give this variant another name")
            if not (isinstance(changes, Mapping) or is_cleared(changes)):
                raise ValueError(f"expected changes such as {{rules.slap_in: never}}, not {quoted(changes)}")
            variants[read_name(name)] = [] if is_cleared(changes) else list(flatten(changes, ("variants", name)))
        except ValueError as error:
            problems.append(Problem(("variants", name), f"variants.{name}", str(error)))
    return variants


def _clashes(built: Built, changes: Sequence[Change], axes: Sequence[Axis]) -> list[Problem]:
    """The variant's changes that the sweep, or the variant itself, would undo."""
    swept = {at for axis in axes if axis.origin in built.targets for at in built.targets[axis.origin].locations}
    paths, clashes = set(), []
    for change in changes:
        if target := built.targets.get(change.origin):
            if target.path in paths or swept.issuperset(target.locations):
                culprit = "this variant" if target.path in paths else "the sweep"
                clashes.append(Problem(change.origin, target.path, f"{culprit} also sets this path"))
            paths.add(target.path)
    return clashes


def _in_force(built: Built, changes: Sequence[Change]) -> dict[str, Any]:
    """Changes in their standard spelling, so that `5%` and `0.05` name the same scenario."""
    standard = {}
    for change in changes:
        target = built.targets[change.origin]
        kept = [at for at in target.locations if built.origins.get(at) == change.origin]
        value = value_at(built.listed, kept[0]) if kept and kept[0][-1] != AWAY else change.value
        value = value.saved() if isinstance(value, Range) else value
        if target.path == "players" and not isinstance(change.value, list):
            value = len(value)
        standard[target.path] = value if isinstance(value, str | int | float | None) else change.value
    return standard


def _name(variant: str, sweep: Mapping[str, Any]) -> str:
    point = ", ".join(f"{path}={spelled(value)}" for path, value in sweep.items())
    return f"{variant} ({point})" if sweep else variant
