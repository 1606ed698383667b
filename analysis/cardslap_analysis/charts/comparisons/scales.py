"""The scale on which a chart of several scenarios shows a metric."""

from cardslap_analysis.charts.chart import View
from cardslap_analysis.charts.parts import axis_label
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome


def is_in_fair_shares(view: View) -> bool:
    """Wins are shown as multiples of a fair share where the tables differ in size."""
    return view.metric.startswith("win_rate.") and len({len(one.names) for one in view.outcomes}) > 1


def is_in_hundredths(view: View) -> bool:
    return view.spec.is_percent and not is_in_fair_shares(view)


def scaled(view: View, outcome: Outcome) -> Estimate:
    """A scenario's figure, on the chart's scale."""
    found = outcome.metrics[view.metric]
    if is_in_fair_shares(view):
        return found.times(len(outcome.names))
    return found.times(100) if is_in_hundredths(view) else found


def scale_label(view: View) -> str:
    if is_in_fair_shares(view):
        return f"{view.spec.full_label} (times a fair share)"
    return axis_label(view.spec._replace(label=view.spec.full_label))
