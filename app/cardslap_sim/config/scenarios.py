"""Expands variants and a sweep into scenarios, and validates every one."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardslap_analysis.text import spelled
from cardslap_sim.config.deck_files import FiledDeck
from cardslap_sim.config.paths import AWAY, Change, flatten
from cardslap_sim.config.plan import BASELINE, Scenario
from cardslap_sim.config.settings import TopLevel
from cardslap_sim.config.setups import Built, build, value_at
from cardslap_sim.config.sweep_sample import spread_evenly
from cardslap_sim.config.sweeps import Axis, read_axes
from cardslap_sim.config.typed_table import Base, Problem, changed
from cardslap_simulate.settings.messages import Message, advice, predicate
from cardslap_simulate.settings.ranges import Range
from cardslap_simulate.settings.reading import Location, folded, is_cleared, quoted, read_name

MAX_SCENARIOS = 10_000
MOST_FAULTS = 50


def expand(base: Base, top: TopLevel, common: Sequence[Change], problems: list[Problem]) -> list[Scenario]:
    """The scenarios, the baseline's first. `common` are the changes that hold in all."""
    variants = _variants(top.variants, problems)
    axes = read_axes(top.sweep, ("sweep",), problems)
    if top.sample and not top.sweep:
        problems.append(
            Problem(("sample",), "sample", predicate("picks among the points of a sweep, and there is no sweep"))
        )
    points = math.prod(len(axis.values) for axis in axes)
    if top.sample:
        points = min(points, top.sample)
    if len(variants) * points > MAX_SCENARIOS:
        problems.append(_too_many(len(variants) * points, has_sweep=bool(axes)))
        # The baseline alone is still checked, so that its faults are reported too.
        variants, axes, points = {BASELINE: []}, [], 1

    chosen = spread_evenly([len(axis.values) for axis in axes], points, top.seed)
    scenarios: list[Scenario] = []
    faults: dict[Problem, str] = {}  # each with the first scenario that has it, or "" if the config itself does
    for variant, changes in variants.items():
        failures = 0
        for point, places in enumerate(chosen):
            if failures >= MOST_FAULTS or len(faults) > MOST_FAULTS:
                break
            swept = [Change(axis.path, axis.values[at], axis.origin) for axis, at in zip(axes, places, strict=True)]
            built = build(base, [*common, *changes, *swept])
            for problem in [*built.problems, *_clashes(built, changes, axes)]:
                typed_name = _name(variant, {change.path: change.value for change in swept})
                faults.setdefault(problem, typed_name if point or changes else "")
            if built.setup is None:
                failures += 1
                continue
            sweep = _in_force(built, swept) | _deck_files(built, swept)
            if scenarios:
                # A variant may spell a player's name in another case, so the paths are those of the first scenario.
                sweep = dict(zip(scenarios[0].sweep, sweep.values(), strict=False))
            scenario = Scenario(
                name=_name(variant, sweep),
                variant=variant,
                sweep=sweep,
                changes=_in_force(built, changes),
                baseline=_baseline(variant, point, has_variants=len(variants) > 1),
                setup=built.setup,
            )
            scenarios.append(scenario)

    problems += [_with_scenario(problem, name) for problem, name in faults.items()]
    if len({scenario.name for scenario in scenarios}) < len(scenarios):
        problems.append(Problem(("sweep",), "sweep", "two of its values are the same, so two scenarios share a name"))
    return scenarios


def typed_players(base: Base, top: TopLevel, common: Sequence[Change]) -> Iterator[list[dict[str, Any]]]:
    """Every player that the scenarios have, in each way that they are described. `expand` reports any faults."""
    tables: list[list[Change]] = [[]]
    settings = []  # one value of each path is enough to show that it is given
    for path, values, origin in read_axes(top.sweep, ("sweep",), []):
        some = list(itertools.islice(values, MAX_SCENARIOS if folded(path) == "players" else 2))
        if folded(path) == "players":
            tables = [[Change(path, value, origin)] for value in some]
        elif folded(path).startswith("players."):
            settings += [Change(path, value, origin) for value in some if not is_cleared(value)][:1]
    pairs = itertools.product(_variants(top.variants, []).values(), tables)
    for changes, table in itertools.islice(pairs, MAX_SCENARIOS):
        yield changed(base, [*common, *changes, *table, *settings]).table["players"]


def _too_many(count: int, has_sweep: bool) -> Problem:
    amount = f"{count:,}" if count < 10**18 else "so many"
    message = f"{amount} scenarios are over the limit of {MAX_SCENARIOS:,}"
    if has_sweep:
        return Problem(("sweep",), "sweep", Message(message, advice(". With sample: N, only N points are played")))
    return Problem(("variants",), "variants", message)


def _with_scenario(problem: Problem, scenario: str) -> Problem:
    """Names the scenario, unless the place of the fault already does."""
    if not scenario or problem.origin[0] in ("variants", "sweep"):
        return problem
    return problem._replace(message=Message(problem.message, advice(f" (in the scenario '{scenario}')")))


def _baseline(variant: str, point: int, has_variants: bool) -> int | None:
    """The index of the scenario to compare with. The baseline's points come first."""
    if variant != BASELINE:
        return point
    if has_variants or point == 0:
        return None
    return 0  # a sweep with no variants is compared with its first point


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
    swept: set[Location] = set()
    for axis in axes:
        if axis.origin in built.targets:
            swept.update(built.targets[axis.origin].locations)
    seen, clashes = set(), []
    for change in changes:
        target = built.targets.get(change.origin)
        if target is None:
            continue
        if target.path in seen:
            clashes.append(Problem(change.origin, target.path, "this variant also sets this path"))
        elif swept.issuperset(target.locations):
            clashes.append(Problem(change.origin, target.path, "the sweep also sets this path"))
        seen.add(target.path)
    return clashes


def _in_force(built: Built, changes: Sequence[Change]) -> dict[str, Any]:
    """Changes in their standard spelling, so that `5%` and `0.05` name the same scenario."""
    return {built.targets[change.origin].path: _standard_value(built, change) for change in changes}


def _deck_files(built: Built, swept: Sequence[Change]) -> dict[str, str]:
    """A point of a sweep goes by the file's name, and not by all its cards."""
    return {built.targets[one.origin].path: one.value.name for one in swept if isinstance(one.value, FiledDeck)}


def _standard_value(built: Built, change: Change) -> Any:
    """As validation read it. Lists and mappings stay as they were typed."""
    target = built.targets[change.origin]
    standing = [at for at in target.locations if built.origins.get(at) == change.origin]  # not replaced since
    if isinstance(change.value, FiledDeck):
        return dict(change.value)
    value = change.value
    if standing and standing[0][-1] != AWAY:
        value = value_at(built.listed, standing[0])
    if isinstance(value, Range):
        value = value.saved()
    if target.path == "players" and not isinstance(change.value, list):
        value = len(value)  # a number of players was typed
    return value if isinstance(value, str | int | float | None) else change.value


def _name(variant: str, sweep: Mapping[str, Any]) -> str:
    point = ", ".join(f"{path}={spelled(value)}" for path, value in sweep.items())
    return f"{variant} ({point})" if sweep else variant
