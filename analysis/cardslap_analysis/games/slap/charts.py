"""A slap game's charts."""

from cardslap_analysis.charts import comebacks
from cardslap_analysis.games.slap import findings
from cardslap_analysis.slapping import charts as shared

CHARTS = shared.CHARTS | {"comeback": comebacks.chart(findings.setback)}
