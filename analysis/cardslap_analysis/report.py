"""Reports: single offline HTML files, and the table that a notebook shows."""

import base64
import functools
import hashlib
from collections.abc import Sequence
from importlib import resources
from typing import TYPE_CHECKING, Any, NamedTuple

import jinja2
from markupsafe import Markup

from cardslap_analysis.card_size import card_scale
from cardslap_analysis.comparison import changes_of, ranked
from cardslap_analysis.cut import any_reach, change_reach, reach
from cardslap_analysis.doubt import span
from cardslap_analysis.findings import what_to_expect
from cardslap_analysis.outcome import Findings, Outcome
from cardslap_analysis.phrases import cells
from cardslap_analysis.text import shown

if TYPE_CHECKING:
    from cardslap_analysis.charts import Picture

# The one script that a report's policy allows.
_PRINT_CARD = "document.body.className='only-card';onafterprint=()=>document.body.className='';print()"
_MOST_TABLE_ROWS = 250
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
    folder = resources.files("cardslap_analysis") / "templates"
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
        ["Metric", "Value", "95% interval", *["Plausible"] * bool(outcome.plausible)],
        rows,
        _SIGNS * bool(reach(outcome, "minutes")),
    )


def scenarios_table(outcomes: Sequence[Outcome], headlines: Sequence[str], most: int) -> Grid:
    """The baselines, then the others from the largest effect down."""
    order = [outcome for outcome in outcomes if not outcome.baseline][: most // 2] + ranked(outcomes, headlines)
    specs = [outcomes[0].specs[name] for name in headlines]
    rows = []
    for outcome in order[:most]:
        row = [Cell(outcome.name, changes_of(outcome)), Cell(f"{outcome.games:,}")]
        for spec in specs:
            value, detail = cells(spec, outcome.metrics[spec.name])
            if change := outcome.versus_baseline.get(spec.name):
                size, interval = cells(spec, change, is_change=True)
                detail = f"{size} ({interval})" if change.is_clear else "no clear change"
                detail += " up to the cut" * any(change_reach(outcome, spec.name))
            row.append(Cell(reach(outcome, spec.name).sign + value, detail))
        rows.append(row)
    note = "Under each value: its change from the baseline with a 95% interval, or for a baseline its own interval."
    if any_reach(order[:most], "minutes"):
        note += f" {_SIGNS}"
    if len(rows) < len(outcomes):
        note += f" These are {len(rows):,} of {len(outcomes):,} scenarios; the summary has all."
    labels = [spec.label + (f" ({spec.unit})" if spec.unit else "") for spec in specs]
    return Grid(["Scenario", "Games", *labels], rows, note)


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


def notebook_table(findings: Findings, outcomes: Sequence[Outcome], headlines: Sequence[str]) -> str:
    table = Grid([], [])
    if outcomes:
        table = (
            scenarios_table(outcomes, headlines, _MOST_NOTEBOOK_ROWS) if outcomes[1:] else metrics_table(outcomes[0])
        )
    return render("notebook.html", lines=[f"{findings.title}: {findings.subtitle}", *findings.notices], table=table)
