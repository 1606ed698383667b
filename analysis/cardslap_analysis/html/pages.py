"""The small pages: the rule card, and what a notebook shows."""

from collections.abc import Sequence

from cardslap_analysis.findings.run import Findings
from cardslap_analysis.findings.tonight import Expected
from cardslap_analysis.html.grids import Grid, metrics_table, scenarios_table
from cardslap_analysis.html.rendering import render
from cardslap_analysis.inputs import Description
from cardslap_analysis.statistics.outcome import Outcome

_MOST_NOTEBOOK_ROWS = 30


def card_page(described: Description, title: str, expected: Expected, warning: str = "") -> str:
    return render("card_page.html", card=described.card, title=title, expected=expected, warning=warning, footer="")


def notebook_table(findings: Findings, outcomes: Sequence[Outcome], headlines: Sequence[str]) -> str:
    if len(outcomes) > 1:
        table = scenarios_table(outcomes, headlines, _MOST_NOTEBOOK_ROWS)
    elif outcomes:
        table = metrics_table(outcomes[0].as_played)
    else:
        table = Grid([], [])
    return render("notebook.html", lines=[f"{findings.title}: {findings.subtitle}", *findings.notices], table=table)
