"""Which charts compare a run's scenarios."""

from collections.abc import Sequence

from cardslap_analysis.charts import distributions
from cardslap_analysis.charts.chart import Chart
from cardslap_analysis.charts.comparisons.differences import DIFFERENCES
from cardslap_analysis.charts.comparisons.effects import EFFECTS
from cardslap_analysis.charts.comparisons.sweeps import SWEEP
from cardslap_analysis.statistics.effects import points_of
from cardslap_analysis.statistics.outcome import Outcome

_MOST_RATES = 4  # with charts of their own


def comparison_charts(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> dict[str, Chart]:
    """Each kind that applies, once for each headline metric."""
    if len(outcomes) < 2:
        return {}
    sweep = outcomes[0].sweep
    kinds = {}
    if points_of(outcomes):
        kinds["effects"] = EFFECTS
    if sweep:
        kinds["sweep"] = SWEEP
    if any(outcome.baseline for outcome in outcomes):
        kinds["differences"] = DIFFERENCES

    charts = {}
    for kind, chart in kinds.items():
        for metric, suffix in suffixes(headlines).items():
            charts[kind + suffix] = chart._replace(metric=metric)
    return charts | {"lengths": distributions.LENGTHS}


def suffixes(headlines: Sequence[str]) -> dict[str, str]:
    """What each metric adds to a chart's name. Users' rates go by number, since the names become file names."""
    rates = [metric for metric in headlines if metric.startswith("rate.")]
    first, *others = [metric for metric in headlines if metric not in rates]
    endings = {first: ""} | {metric: f"_{metric}" for metric in others}
    return endings | {metric: f"_rate_{number}" for number, metric in enumerate(rates[:_MOST_RATES], start=1)}
