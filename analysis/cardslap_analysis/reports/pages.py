"""Reports: single offline HTML files, and the table that a notebook shows."""

import base64
import functools
import hashlib
from collections.abc import Sequence
from importlib import resources
from typing import TYPE_CHECKING, Any, NamedTuple

import jinja2
from markupsafe import Markup

from cardslap_analysis.findings.comparison import changes_of, ranked
from cardslap_analysis.findings.cut_short import any_reach, change_reach, reach
from cardslap_analysis.findings.figures import cells
from cardslap_analysis.findings.sentences import what_to_expect
from cardslap_analysis.findings.uncertainty import span
from cardslap_analysis.reports.card_size import card_scale
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Findings, Outcome
from cardslap_analysis.text import shown

if TYPE_CHECKING:
    from cardslap_analysis.charts.common import Picture

# The one script that a report's policy allows.
_PRINT_CARD = "document.body.className='only-card';onafterprint=()=>document.body.className='';print()"
_HEADINGS = {"minutes": "Minutes", "comeback_rate": "Comebacks", "decided_at": "Decided at", "spread": "Spread"}
_MOST_TABLE_ROWS, _MOST_DETAILED_ROWS = 1000, 40
_MOST_NOTEBOOK_ROWS = 30
_MOST_VARIANTS_EXPLAINED = 40
_SIGNS = "Games were cut short. Played out, they could raise a figure marked ≥, and move one marked ~ either way."


class Cell(NamedTuple):
    text: str
    detail: str = ""


class Grid(NamedTuple):
    headings: list[str]
    rows: list[list[Cell]]
    note: str = ""


@functools.cache
def _templates() -> jinja2.Environment:
    folder = resources.files(__package__) / "templates"
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: value if isinstance(value, Markup) else shown(value),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    print_hash = base64.b64encode(hashlib.sha256(_PRINT_CARD.encode()).digest()).decode()
    environment.globals.update(print_card=_PRINT_CARD, print_hash=print_hash, card_scale=card_scale)
    environment.filters["base64"] = lambda data: Markup(base64.b64encode(data).decode())
    return environment


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def metrics_table(outcome: Outcome) -> Grid:
    rows = []
    for name, spec in outcome.specs.items():
        unit = f" ({spec.unit})" if spec.unit and spec.unit not in spec.label.lower() else ""
        value, interval = cells(spec, outcome.metrics[name])
        rows.append([Cell(spec.label + unit, name), Cell(reach(outcome, name).sign + value), Cell(interval)])
        if outcome.plausible:
            rows[-1].append(Cell(span(outcome, name) if name in outcome.plausible else "–"))
    return Grid(
        ["Metric", "Value", f"{outcome.level} interval", *["Plausible"] * bool(outcome.plausible)],
        rows,
        _SIGNS * bool(reach(outcome, "minutes")),
    )


def scenarios_table(outcomes: Sequence[Outcome], headlines: Sequence[str], most: int) -> Grid:
    """The baselines, then the others from the largest effect down."""
    order = ([outcome for outcome in outcomes if not outcome.baseline][: most // 2] + ranked(outcomes, headlines))[
        :most
    ]
    in_fair_shares = len({len(outcome.names) for outcome in outcomes}) > 1
    specs = {name: outcomes[0].specs[name] for name in headlines}
    specs |= {f"win_rate.{name}": one.specs[f"win_rate.{name}"] for one in order for name in one.names}
    is_brief = len(order) > _MOST_DETAILED_ROWS
    rows = [
        [
            Cell(outcome.short_name, changes_of(outcome)),
            *(_compared(outcome, name, in_fair_shares, is_brief) for name in specs),
            Cell(f"{outcome.games:,}"),
        ]
        for outcome in order
    ]
    note = f"Under each value: its change from the baseline, or a baseline's own interval, at {order[0].level}."
    note = (
        "Under each value: its change from the baseline, where that is clear. summary.csv has the intervals."
        if is_brief
        else note
    )
    note += " Wins are multiples of a fair share." * in_fair_shares + f" {_SIGNS}" * bool(any_reach(order, "minutes"))
    if len(rows) < len(outcomes):
        note += f" These are {len(rows):,} of {len(outcomes):,} scenarios; the summary has all."
    labels = [_HEADINGS.get(name, spec.label + f" ({spec.unit})" * bool(spec.unit)) for name, spec in specs.items()]
    return Grid(["Scenario", *labels, "Games"], rows, note)


def _compared(outcome: Outcome, metric: str, in_fair_shares: bool, is_brief: bool) -> Cell:
    if metric not in outcome.specs:
        return Cell("–")
    spec, found, sign = outcome.specs[metric], outcome.metrics[metric], reach(outcome, metric).sign
    if in_fair_shares and metric.startswith("win_rate."):
        times = Estimate(*(number and number * len(outcome.names) for number in found))
        value, interval = cells(spec._replace(kind="mean"), times)
        return Cell(f"{sign}{value}×", "" if is_brief else interval)
    value, detail = cells(spec, found)
    if change := outcome.versus_baseline.get(metric):
        size, interval = cells(spec, change, is_change=True)
        cut = " up to the cut" * any(change_reach(outcome, metric))
        detail = (f"{size} ({interval})" if change.is_clear else "no clear change") + cut
        return Cell(sign + value, (size + cut) * change.is_clear if is_brief else detail)
    return Cell(sign + value, "" if is_brief else detail)


def _variants_in_words(outcomes: Sequence[Outcome]) -> dict[str, list[str]]:
    """For each variant, the rules and players that read differently from its baseline's."""
    firsts = {outcome.variant: outcome for outcome in reversed(outcomes) if outcome.changes}
    explained = {}
    for outcome in list(reversed(firsts.values()))[:_MOST_VARIANTS_EXPLAINED]:
        ours, base = outcome.describe(), (outcome.baseline or outcomes[0]).describe()
        usual = {*base.rules, *base.players, *base.assumed}
        different = [line for line in (*ours.rules, *ours.players, *ours.assumed) if line not in usual]
        dropped = [f"No longer: {line}" for line in base.rules if line not in ours.rules]
        explained[outcome.variant] = different or dropped or ["The same as the baseline."]
    return explained


def run_report(
    findings: Findings,
    outcomes: Sequence[Outcome],
    headlines: Sequence[str],
    pictures: Sequence["Picture"],
    footer: str,
) -> str:
    return render(
        "run.html",
        findings=findings,
        title=findings.title,
        footer=footer,
        pictures=pictures,
        lead=outcomes[0] if outcomes else None,
        described=outcomes[0].describe() if outcomes else None,
        expected=what_to_expect(outcomes[0]) if outcomes else None,
        metrics=metrics_table(outcomes[0]) if outcomes else None,
        scenarios=scenarios_table(outcomes, headlines, _MOST_TABLE_ROWS) if len(outcomes) > 1 else None,
        variants=_variants_in_words(outcomes),
    )


def card_page(outcome: Outcome, title: str, warning: str = "") -> str:
    card, expected = outcome.describe().card, what_to_expect(outcome)
    return render("card_page.html", card=card, title=title, expected=expected, warning=warning, footer="")


def notebook_table(findings: Findings, outcomes: Sequence[Outcome], headlines: Sequence[str]) -> str:
    table = Grid([], [])
    if outcomes:
        table = (
            scenarios_table(outcomes, headlines, _MOST_NOTEBOOK_ROWS) if outcomes[1:] else metrics_table(outcomes[0])
        )
    return render("notebook.html", lines=[f"{findings.title}: {findings.subtitle}", *findings.notices], table=table)
