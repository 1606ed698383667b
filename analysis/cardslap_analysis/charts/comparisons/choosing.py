"""The few comparisons that a report draws: one for each thing that changes."""

from collections.abc import Sequence

from cardslap_analysis.charts import overlays
from cardslap_analysis.charts.comparisons.catalogue import suffixes
from cardslap_analysis.charts.comparisons.wins import MOST_SCENARIOS
from cardslap_analysis.findings.cut_short import figure_text
from cardslap_analysis.statistics.effects import points_of
from cardslap_analysis.statistics.outcome import Outcome, any_two_differ

_MOST_PATHS = 3  # that can be laid out point by point
_IN_A_SENTENCE = ("decided_at",)  # as in the report of one scenario


def are_few_variants(outcomes: Sequence[Outcome]) -> bool:
    """Then each gets a sentence, and a line in each chart."""
    return not outcomes[0].sweep and len(outcomes) <= overlays.MOST_LINES


def metrics_to_compare(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> list[str]:
    """Those that can vary, less any that another says better."""
    said_better = {"comeback_rate"} if "comeback_chance" in headlines else set()
    if all(one.all_are_alike for one in outcomes):
        said_better.add("unfairness")  # by skill, if they differ at all
    else:
        said_better.add("skill")  # by who wins
    return [
        metric
        for metric in headlines
        if metric not in said_better and not all(one.is_settled(metric) for one in outcomes)
    ]


def chart_of(metric: str, outcomes: Sequence[Outcome], headlines: Sequence[str]) -> str | None:
    """Its name. Length and wins are always drawn, and the others where they clearly change."""
    if metric == "unfairness" and len(outcomes) <= MOST_SCENARIOS:
        return "wins"
    suffix = suffixes(headlines).get(metric)
    if suffix is None or metric in _IN_A_SENTENCE or (metric != headlines[0] and not changes(metric, outcomes)):
        return None
    sweep = outcomes[0].sweep
    if len(sweep) > _MOST_PATHS and points_of(outcomes):
        return f"effects{suffix}"
    return f"sweep{suffix}" if sweep else f"differences{suffix}"


def changes(metric: str, outcomes: Sequence[Outcome]) -> bool:
    """Clearly, and by enough to show in its figure."""
    known = [one for one in outcomes if one.metrics[metric].value is not None]
    return len({figure_text(one, metric) for one in known}) > 1 and any_two_differ(known, metric)
