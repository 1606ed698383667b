"""The parts of Ratscrew's analysis, as one value."""

from typing import TYPE_CHECKING

from cardslap_analysis.game import Analysis, Counting, GameFindings
from cardslap_analysis.games.ratscrew.metrics import metrics, schema

if TYPE_CHECKING:
    from cardslap_analysis.charts.common import Chart


def _counting() -> Counting:
    from cardslap_analysis.games.ratscrew import quantities

    return quantities


def _findings() -> GameFindings:
    from cardslap_analysis.games.ratscrew import findings

    return findings


def _charts() -> "dict[str, Chart]":
    from cardslap_analysis.games.ratscrew.charts import CHARTS

    return CHARTS


RATSCREW = Analysis(
    metrics=metrics,
    schema=schema,
    headlines=("minutes", "comeback_rate", "unfairness", "decided_at"),
    guards={"slaps": {"min": 5}},
    player_guards=lambda players: {"out_share": {"max": 0.4}, "slap_share": {"min": 1 / (3 * players)}},
    default_comeback=0.25,
    noted_quantity="slaps",
    counting=_counting,
    findings=_findings,
    charts=_charts,
)
