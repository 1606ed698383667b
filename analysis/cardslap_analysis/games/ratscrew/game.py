"""The parts of Ratscrew's analysis, as one value."""

from typing import TYPE_CHECKING

from cardslap_analysis.game import Analysis, Counting
from cardslap_analysis.games.ratscrew.metrics import metrics, schema, settled
from cardslap_analysis.inputs import COLLECTING
from cardslap_analysis.slapping.metrics import player_guards

if TYPE_CHECKING:
    from cardslap_analysis.charts.chart import Chart
    from cardslap_analysis.findings.run import GameFindings


def _counting() -> Counting:
    from cardslap_analysis.games.ratscrew import quantities

    return quantities


def _findings() -> "GameFindings":
    from cardslap_analysis.games.ratscrew.findings import FINDINGS

    return FINDINGS


def _charts() -> "dict[str, Chart]":
    from cardslap_analysis.slapping.charts import CHARTS

    return CHARTS


RATSCREW = Analysis(
    metrics=metrics,
    schema=schema,
    counting=_counting,
    findings=_findings,
    charts=_charts,
    settled=settled,
    guards={"slaps": {"min": 5}},
    player_guards=player_guards,
    standing=lambda _rules: COLLECTING,
    noted_quantity="slaps",
)
