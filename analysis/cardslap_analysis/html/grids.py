"""The tables of a report: every figure of one scenario, and the headline figures of all."""

from collections.abc import Sequence
from typing import NamedTuple

from cardslap_analysis.findings.comparison import ranked
from cardslap_analysis.findings.cut_short import cut_effect, cut_effect_on_any, cut_effects_on_change
from cardslap_analysis.findings.figures import cells, range_cell
from cardslap_analysis.statistics.metrics import Estimate, Metric
from cardslap_analysis.statistics.outcome import Outcome, groups_among

_MOST_DETAILED_ROWS = 40
_SIGNS = "Games were cut short. Played out, they could raise a figure marked ≥, and move one marked ~ either way."


class Cell(NamedTuple):
    text: str
    detail: str = ""  # in small print, under the text


class Grid(NamedTuple):
    headings: list[str]
    rows: list[list[Cell]]
    note: str = ""


def metrics_table(outcome: Outcome) -> Grid:
    headings = ["Metric", "Value", f"{outcome.level} interval"]
    if outcome.plausible:
        headings.append("Plausible")
    rows = []
    for name, spec in outcome.specs.items():
        value, interval = _value_and_interval(outcome, name)
        row = [Cell(_label_with_unit(spec), name), Cell(value), Cell(interval)]
        if outcome.plausible:
            row.append(Cell(_plausible_range(outcome, name)))
        rows.append(row)
    return Grid(headings, rows, _SIGNS if cut_effect(outcome, "minutes") else "")


def _value_and_interval(outcome: Outcome, metric: str) -> tuple[str, str]:
    """An interval for what cannot happen, or never did, would read as if it might well. The summary still has it."""
    spec, found = outcome.specs[metric], outcome.metrics[metric]
    value, interval = cells(spec, found)
    if outcome.is_settled(metric):
        value, _ = cells(spec, Estimate(found.value))
        interval = "set by the rules"
    elif _was_never_seen(outcome, metric):
        value, _ = cells(spec, Estimate(0))
        interval = "never seen"
    return cut_effect(outcome, metric).sign + value, interval


def _was_never_seen(outcome: Outcome, metric: str) -> bool:
    spec = outcome.specs[metric]
    return outcome.metrics[metric].value == 0 and spec.kind in ("mean", "rate") and not spec.signed


def _plausible_range(outcome: Outcome, metric: str) -> str:
    if metric not in outcome.plausible or outcome.is_settled(metric) or _was_never_seen(outcome, metric):
        return "–"
    ends = range_cell(outcome.specs[metric], outcome.metrics[metric], outcome.plausible_with_figure(metric))
    return cut_effect(outcome, metric).sign + ends


def _label_with_unit(spec: Metric) -> str:
    return spec.label if spec.unit in spec.label.lower() else f"{spec.label} ({spec.unit})"


def scenarios_table(outcomes: Sequence[Outcome], headlines: Sequence[str], most_rows: int) -> Grid:
    """The baselines, then the others from the largest change down."""
    baselines = [outcome for outcome in outcomes if not outcome.baseline][: most_rows // 2]
    shown = (baselines + ranked(outcomes, headlines))[:most_rows]
    sizes_differ = len({len(outcome.names) for outcome in outcomes}) > 1
    is_brief = len(shown) > _MOST_DETAILED_ROWS

    specs = {name: outcomes[0].specs[name] for name in headlines}
    has_wins = not all(one.all_are_alike for one in shown)
    for one in shown if has_wins else []:
        for first, *like_them in groups_among(shown, one):
            spec = one.specs[f"win_rate.{first}"]
            specs[spec.name] = spec._replace(label=f"Wins: {one.with_their_like(first)}") if like_them else spec
    headings = [spec.wording.heading if spec.wording else _label_with_unit(spec) for spec in specs.values()]
    rows = [
        [
            Cell(outcome.short_name, outcome.settings_in_words(outcome.changes)),
            *(_figure_cell(outcome, name, sizes_differ, is_brief) for name in specs),
            Cell(f"{outcome.games:,}"),
        ]
        for outcome in shown
    ]

    if is_brief:
        note = "Under each value: its change from the baseline, where that is clear."
    else:
        note = f"Under each value: its change from the baseline, or a baseline's own interval, at {shown[0].level}."
    if sizes_differ and has_wins:
        note += " Wins are multiples of a fair share."
    if cut_effect_on_any(shown, "minutes"):
        note += f" {_SIGNS}"
    if len(shown) < len(outcomes):
        note += f" These are {len(shown):,} of {len(outcomes):,} scenarios."
    return Grid(["Scenario", *headings, "Games"], rows, note)


def _figure_cell(outcome: Outcome, metric: str, sizes_differ: bool, is_brief: bool) -> Cell:
    if metric not in outcome.specs:
        return Cell("–")
    spec, found = outcome.specs[metric], outcome.metrics[metric]
    sign = cut_effect(outcome, metric).sign
    if sizes_differ and metric.startswith("win_rate."):
        fair_shares, interval = cells(spec._replace(kind="mean"), found.times(len(outcome.names)))
        return Cell(f"{sign}{fair_shares}×", "" if is_brief else interval)
    value, interval = _value_and_interval(outcome, metric)
    if outcome.can_be_compared(metric):
        return Cell(value, _change_detail(outcome, metric, is_brief))
    return Cell(value, "" if is_brief else interval)


def _change_detail(outcome: Outcome, metric: str, is_brief: bool) -> str:
    change = outcome.versus_baseline[metric]
    cut = " up to the cut" if any(cut_effects_on_change(outcome, metric)) else ""
    if not change.is_clear:
        return "" if is_brief else f"no clear change{cut}"
    size, interval = cells(outcome.specs[metric], change, is_change=True)
    return f"{size}{cut}" if is_brief else f"{size} ({interval}){cut}"
