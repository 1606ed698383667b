"""`precision`: how narrow some metrics' intervals must be for a run to stop."""

from collections.abc import Mapping, Sequence

from cardslap_analysis.statistics.metrics import Metric
from cardslap_sim.config.paths import is_about
from cardslap_sim.config.plan import Plan
from cardslap_sim.config.searches import not_a_share
from cardslap_sim.config.typed_table import Problem
from cardslap_simulate.settings.messages import predicate
from cardslap_simulate.settings.reading import find_name, folded, unknown


def read_precision(
    plan: Plan, typed: Mapping[str, float], away: Sequence[str], problems: list[Problem]
) -> dict[str, float]:
    """The half-width for each metric. Those of players who are away wait until they are back."""
    if not typed:
        return {}
    metrics, targets = _all_metrics(plan), dict[str, float]()
    for key, half_width in typed.items():
        if find_name(key, list(metrics)) is None and is_about(key, away):
            continue
        try:
            for name in _meant(key, metrics):
                if half_width >= 1 and metrics[name].is_percent:
                    raise ValueError(not_a_share(half_width))
                targets[name] = min(half_width, targets.get(name, half_width))
        except ValueError as error:
            problems.append(Problem(("precision", key), f"precision.{key}", str(error)))
    return targets


def _all_metrics(plan: Plan) -> dict[str, Metric]:
    """Scenarios differ in their metrics only by who plays, and by whether they have a series."""
    tables = {(*one.setup.names, bool(one.setup.series)): one.setup for one in plan.scenarios}
    return {name: metric for setup in tables.values() for name, metric in plan.metrics(setup).items()}


def _meant(key: str, metrics: Mapping[str, Metric]) -> list[str]:
    """One metric, or for a key such as `win_rate`, each player's."""
    usable = [name for name, metric in metrics.items() if metric.kind not in ("quantile", "range")]
    name = find_name(key, list(metrics))
    if name in usable:
        return [name]
    if name is not None:
        raise ValueError(predicate(f"takes means and rates, and {name} is neither"))
    each_players = [other for other in usable if other.startswith(f"{folded(key)}.")]
    if not each_players:
        raise ValueError(unknown("metric", key, [*usable, "win_rate"], are_keywords=True))
    return each_players
