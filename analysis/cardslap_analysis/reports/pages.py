"""What goes on each page: a run's report, the rule card, and what a notebook shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardslap_analysis.findings.run import Findings
from cardslap_analysis.findings.sentences import what_to_expect
from cardslap_analysis.reports.rendering import render
from cardslap_analysis.reports.tables import Grid, metrics_table, scenarios_table
from cardslap_analysis.statistics.outcome import Outcome, first_of_each_variant

if TYPE_CHECKING:  # a card or a notebook's table must not wait for matplotlib
    from cardslap_analysis.charts.chart import Picture

_MOST_REPORT_ROWS = 1000
_MOST_NOTEBOOK_ROWS = 30
_MOST_VARIANTS_EXPLAINED = 40


def run_report(
    findings: Findings,
    outcomes: Sequence[Outcome],
    headlines: Sequence[str],
    pictures: Sequence["Picture"],
    footer: str,
) -> str:
    if not outcomes:
        return render("run.html", findings=findings, title=findings.title, footer=footer, first=None)
    first = outcomes[0]
    return render(
        "run.html",
        findings=findings,
        title=findings.title,
        footer=footer,
        first=first,
        pictures=pictures,
        described=first.describe(),
        expected=what_to_expect(first),
        metrics=metrics_table(first),
        scenarios=scenarios_table(outcomes, headlines, _MOST_REPORT_ROWS) if len(outcomes) > 1 else None,
        variants=_variants_in_words(outcomes),
    )


def _variants_in_words(outcomes: Sequence[Outcome]) -> dict[str, list[str]]:
    """For each variant, the rules and players that read differently from its baseline's."""
    variants = [outcome for outcome in first_of_each_variant(outcomes) if outcome.changes]
    explained = {}
    for outcome in variants[:_MOST_VARIANTS_EXPLAINED]:
        ours = outcome.describe()
        base = (outcome.baseline or outcomes[0]).describe()
        usual = {*base.rules, *base.players, *base.assumed}
        different = [line for line in (*ours.rules, *ours.players, *ours.assumed) if line not in usual]
        dropped = [f"No longer: {line}" for line in base.rules if line not in ours.rules]
        explained[outcome.variant] = different or dropped or ["The same as the baseline."]
    return explained


def card_page(outcome: Outcome, title: str, warning: str = "") -> str:
    card = outcome.describe().card
    return render(
        "card_page.html", card=card, title=title, expected=what_to_expect(outcome), warning=warning, footer=""
    )


def notebook_table(findings: Findings, outcomes: Sequence[Outcome], headlines: Sequence[str]) -> str:
    if len(outcomes) > 1:
        table = scenarios_table(outcomes, headlines, _MOST_NOTEBOOK_ROWS)
    elif outcomes:
        table = metrics_table(outcomes[0])
    else:
        table = Grid([], [])
    return render("notebook.html", lines=[f"{findings.title}: {findings.subtitle}", *findings.notices], table=table)
