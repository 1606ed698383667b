"""The parts of Ratuki's analysis, as one value."""

from typing import TYPE_CHECKING

from cardslap_analysis.game import Analysis, Counting
from cardslap_analysis.games.ratuki.metrics import metrics, schema, settled
from cardslap_analysis.inputs import SCORING

if TYPE_CHECKING:
    from cardslap_analysis.charts.chart import Chart
    from cardslap_analysis.findings.run import GameFindings


def _counting() -> Counting:
    from cardslap_analysis.games.ratuki import quantities

    return quantities


def _findings() -> "GameFindings":
    from cardslap_analysis.games.ratuki.findings import FINDINGS

    return FINDINGS


def _charts() -> "dict[str, Chart]":
    from cardslap_analysis.games.ratuki.charts import CHARTS

    return CHARTS


RATUKI = Analysis(
    metrics=metrics,
    schema=schema,
    counting=_counting,
    findings=_findings,
    charts=_charts,
    settled=settled,
    headlines=("minutes", "spread", "comeback_chance", "comeback_rate", "unfairness", "skill", "decided_at"),
    default_comeback=0.1,
    standing=lambda _rules: SCORING,
    noted_quantity="score",
)
