"""The report of a run: what differs among its scenarios, what was found of the first, and the rules and tables."""

from collections.abc import Sequence

from cardslap_analysis.charts.chart import Picture
from cardslap_analysis.findings import topics
from cardslap_analysis.findings.run import Findings
from cardslap_analysis.findings.tonight import Expected
from cardslap_analysis.html import panels
from cardslap_analysis.html.grids import metrics_table, scenarios_table
from cardslap_analysis.html.rendering import render
from cardslap_analysis.html.table_sizes import table_of_sizes
from cardslap_analysis.statistics.outcome import Outcome, first_of_each_variant

_MOST_TABLE_ROWS = 1000
_MOST_VARIANTS_EXPLAINED = 40
_PLAIN_IN_A_TABLE_OF_SIZES = ("skill",)


def run_report(
    findings: Findings,
    expected: Expected | None,
    outcomes: Sequence[Outcome],
    headlines: Sequence[str],
    picture_of: panels.PictureOf,
    footer: str,
) -> tuple[str, list[Picture]]:
    """The page, and the charts in it. `expected` is for the first scenario's card."""
    if not outcomes:
        return render("run.html", findings=findings, title=findings.title, footer=footer, described=None), []
    first, sizes = outcomes[0], table_of_sizes(outcomes)
    in_a_table = _PLAIN_IN_A_TABLE_OF_SIZES if sizes and len(sizes.rows) == len(outcomes) else ()
    comparisons = panels.comparing(outcomes, headlines, picture_of, in_a_table)
    of_the_first = panels.of_one_scenario(findings.of_the_first, outcomes, picture_of)
    page = render(
        "run.html",
        findings=findings,
        title=findings.title,
        footer=footer,
        sizes=sizes,
        changes=panels.of_each_variant(outcomes, headlines),
        comparisons=comparisons,
        not_drawn=panels.what_is_not_drawn(outcomes, headlines),
        players=[one.text for one in findings.of_the_first if one.topic == topics.PLAYERS],
        panels=of_the_first,
        has_a_card=not (first.inputs.is_nameless or first.sweep),  # a study is of no table that will sit down tonight
        described=first.describe(),
        expected=expected,
        metrics=metrics_table(first.as_played),
        scenarios=scenarios_table(outcomes, headlines, _MOST_TABLE_ROWS) if len(outcomes) > 1 else None,
        variants=_variants_in_words(outcomes),
    )
    return page, [panel.picture for panel in comparisons + of_the_first if panel.picture]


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
