"""`rates`: users' own conditions on a game's row. They are data, and nothing in them is evaluated."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardslap_analysis.counting.columns import STATUSES, SWITCH, TEXT
from cardslap_sim.config.paths import is_about
from cardslap_sim.config.plan import Plan
from cardslap_sim.config.typed_table import Problem
from cardslap_simulate.settings.readers import number
from cardslap_simulate.settings.reading import by_key, find_name, is_cleared, quoted, read_name, read_switch, unknown

MAX_RATES = 32
_BOUNDS = ("above", "below", "min", "max")
_NUMBER = number(-(10**15), 10**15, percent=True)


def read_rates(plan: Plan, typed: Mapping[str, Any], away: Sequence[str], problems: list[Problem]) -> tuple[Any, ...]:
    """Each rate's name and tests, as `Plan.rates` holds them. One that needs an absent player's column is left out."""
    if len(typed) > MAX_RATES:
        problems.append(Problem(("rates",), "rates", f"{len(typed):,} rates are over the limit of {MAX_RATES}"))
        return ()
    players = list(dict.fromkeys(name for scenario in plan.scenarios for name in scenario.setup.names))
    rates = []
    for name, conditions in typed.items():
        if isinstance(conditions, Mapping) and any(_is_of_someone_away(plan, key, away) for key in conditions):
            continue
        where: tuple[str, ...] = ("rates", name)
        try:
            if not (isinstance(conditions, Mapping) and conditions):
                raise ValueError(f"expected conditions such as {{minutes: {{above: 20}}}}, not {quoted(conditions)}")
            tests: list[list[Any]] = []
            rates.append([read_name(name), tests])
            for typed_column, condition in conditions.items():
                where = ("rates", name, typed_column)
                column = find_name(typed_column, list(plan.columns))
                if column is None:
                    raise ValueError(unknown("column", typed_column, plan.columns))
                words = STATUSES if column == "status" else [*players, *away]
                for comparison, value in _tests(condition, plan.columns[column], words):
                    tests.append([column, comparison, value])
        except ValueError as error:
            problems.append(Problem(where, ".".join(where), str(error)))
    return tuple(rates)


def _is_of_someone_away(plan: Plan, column: str, away: Sequence[str]) -> bool:
    return is_about(column, away) and find_name(column, list(plan.columns)) is None


def _tests(condition: Any, kind: str, words: Sequence[str]) -> Iterator[tuple[str, Any]]:
    """Each is a comparison and a value. `words` are the values that a column of text can have."""
    if not isinstance(condition, Mapping):
        values = condition if isinstance(condition, list) else [condition]
        if not values:
            raise ValueError("needs at least one value")
        yield "in", [_value(value, kind, words) for value in values]
        return
    if kind in (TEXT, SWITCH):
        raise ValueError("is not a number, so it takes a value or a list of values")
    bounds = {key: _NUMBER.read(bound) for key, bound in by_key(condition, _BOUNDS).items() if not is_cleared(bound)}
    if not bounds:
        raise ValueError("needs above, below, min or max")
    for low, high in itertools.product(("above", "min"), ("below", "max")):
        if low in bounds and high in bounds:
            may_be_equal = (low, high) == ("min", "max")
            if bounds[low] > bounds[high] or (bounds[low] == bounds[high] and not may_be_equal):
                raise ValueError(f"no value is both {low} {bounds[low]:g} and {high} {bounds[high]:g}")
    yield from bounds.items()


def _value(typed: Any, kind: str, words: Sequence[str]) -> Any:
    if kind == SWITCH:
        return read_switch(typed)
    if kind != TEXT:
        return _NUMBER.read(typed)
    word = find_name(typed, words)
    if word is None:
        hint = ". For games with no winner, use status" if is_cleared(typed) else ""
        raise ValueError(unknown("value", typed, words) + hint)
    return word
