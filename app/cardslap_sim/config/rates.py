"""`rates`: users' own conditions on a game's row. They are data, and nothing in them is evaluated."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardslap_analysis.counting.columns import STATUSES, SWITCH, TEXT
from cardslap_sim.config.plan import Plan
from cardslap_sim.config.tables import Problem
from cardslap_simulate.settings.readers import number
from cardslap_simulate.settings.reading import by_key, find_name, is_cleared, quoted, read_name, read_switch, unknown

MAX_RATES = 32
_BOUNDS = ("above", "below", "min", "max")
_NUMBER = number(-(10**15), 10**15, percent=True)


def read_rates(plan: Plan, typed: Mapping[str, Any], problems: list[Problem]) -> tuple[Any, ...]:
    """As `Plan.rates` has them."""
    if len(typed) > MAX_RATES:
        problems.append(Problem(("rates",), "rates", f"{len(typed):,} rates are over the limit of {MAX_RATES}"))
        return ()
    players = list(dict.fromkeys(name for scenario in plan.scenarios for name in scenario.setup.names))
    rates = []
    for name, conditions in typed.items():
        where: tuple[str, ...] = ("rates", name)
        try:
            if not (isinstance(conditions, Mapping) and conditions):
                raise ValueError(f"expected conditions such as {{minutes: {{above: 20}}}}, not {quoted(conditions)}")
            rates.append([read_name(name), tests := []])
            for column, condition in conditions.items():
                where = ("rates", name, column)
                if (meant := find_name(column, list(plan.columns))) is None:
                    raise ValueError(unknown("column", column, plan.columns))
                tests += [
                    [meant, *test]
                    for test in _tests(condition, plan.columns[meant], STATUSES if meant == "status" else players)
                ]
        except ValueError as error:
            problems.append(Problem(where, ".".join(where), str(error)))
    return tuple(rates)


def _tests(condition: Any, kind: str, words: Sequence[str]) -> Iterator[tuple[str, Any]]:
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
    for low, high in (
        (low, high) for low in ("above", "min") for high in ("below", "max") if {low, high} <= set(bounds)
    ):
        if bounds[low] > bounds[high] or (bounds[low] == bounds[high] and (low, high) != ("min", "max")):
            raise ValueError(f"no value is both {low} {bounds[low]:g} and {high} {bounds[high]:g}")
    yield from bounds.items()


def _value(typed: Any, kind: str, words: Sequence[str]) -> Any:
    if kind != TEXT:
        return read_switch(typed) if kind == SWITCH else _NUMBER.read(typed)
    if (word := find_name(typed, words)) is None:
        raise ValueError(unknown("value", typed, words) + ". For games with no winner, use status" * is_cleared(typed))
    return word
