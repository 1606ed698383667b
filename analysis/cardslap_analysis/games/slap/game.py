"""The parts of a slap game's analysis, as one value."""

from typing import TYPE_CHECKING

from cardslap_analysis.game import Analysis, Counting
from cardslap_analysis.games.slap.metrics import metrics, player_guards, schema, settled
from cardslap_analysis.inputs import COLLECTING, SHEDDING

if TYPE_CHECKING:
    from cardslap_analysis.charts.chart import Chart
    from cardslap_analysis.findings.run import GameFindings


def _counting() -> Counting:
    from cardslap_analysis.games.slap import quantities

    return quantities


def _findings() -> "GameFindings":
    from cardslap_analysis.games.slap.findings import FINDINGS

    return FINDINGS


def _charts() -> "dict[str, Chart]":
    from cardslap_analysis.games.slap.charts import CHARTS

    return CHARTS


SLAP = Analysis(
    metrics=metrics,
    schema=schema,
    counting=_counting,
    findings=_findings,
    charts=_charts,
    settled=settled,
    guards={"slaps": {"min": 5}, "minutes.p10": {"min": 0.5}},
    player_guards=player_guards,
    standing=lambda rules: SHEDDING if rules["aim"] == "shed" else COLLECTING,
    noted_quantity="slaps",
)
