"""The report of a run: the headline figures, then the charts, the findings, the tables and the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from cardslap_analysis.charts import palette
from cardslap_analysis.charts.chart import Picture
from cardslap_analysis.findings.run import Findings, Highlights, main_figures
from cardslap_analysis.findings.sentences import group_label
from cardslap_analysis.findings.tonight import Expected
from cardslap_analysis.html.grids import metrics_table, scenarios_table
from cardslap_analysis.html.rendering import render
from cardslap_analysis.html.table_sizes import table_of_sizes
from cardslap_analysis.statistics.outcome import Outcome, first_of_each_variant

_MOST_TABLE_ROWS = 1000
_MOST_VARIANTS_EXPLAINED = 40


class WinBar(NamedTuple):
    """A player's row among the headline figures."""

    words: dict[str, str]  # their highlight
    colour: str
    value: float
    low: float
    high: float


def run_report(
    findings: Findings,
    highlights: Highlights,
    expected: Expected | None,
    outcomes: Sequence[Outcome],
    headlines: Sequence[str],
    pictures: Sequence[Picture],
    footer: str,
) -> str:
    """`highlights` and `expected` are the first scenario's."""
    if not outcomes:
        return render("run.html", findings=findings, title=findings.title, footer=footer, tiles=None)
    first = outcomes[0]
    return render(
        "run.html",
        findings=findings,
        title=findings.title,
        footer=footer,
        tiles={metric: highlights[metric] for metric in main_figures(highlights) if not first.is_settled(metric)},
        sizes=table_of_sizes(outcomes),
        win_bars=_win_bars(first, highlights),
        pictures=[picture for picture in pictures if picture.is_informative],
        described=first.describe(),
        expected=expected,
        metrics=metrics_table(first.as_played),
        scenarios=scenarios_table(outcomes, headlines, _MOST_TABLE_ROWS) if len(outcomes) > 1 else None,
        variants=_variants_in_words(outcomes),
    )


def _win_bars(outcome: Outcome, highlights: Highlights) -> list[WinBar]:
    bars = []
    for seat, name in enumerate(outcome.one_of_each_group):
        metric = f"win_rate.{name}"
        _, low, high = outcome.metrics[metric]
        if metric in outcome.plausible:
            low, high = outcome.plausible_with_figure(metric)
        words = highlights[metric] | {"heading": group_label(outcome, name)}
        bars.append(WinBar(words, palette.player(seat), outcome.value(metric), low or 0, high or 0))
    return bars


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
