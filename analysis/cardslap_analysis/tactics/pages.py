"""A search for tactics as a report."""

from collections.abc import Sequence

from cardslap_analysis.charts.chart import Picture
from cardslap_analysis.findings.figures import cells
from cardslap_analysis.html.grids import Cell, Grid
from cardslap_analysis.html.rendering import render
from cardslap_analysis.statistics.metrics import EXPLOIT
from cardslap_analysis.tactics.findings import findings, share
from cardslap_analysis.tactics.study import Studies, Study, Trick

_MOST_SCENARIOS = 200
_HEADINGS = {"tactics": "What each tactic gains", "exploit": "How far each scenario can be gamed"}


def report(found: Studies, pictures: Sequence[Picture], footer: str) -> str:
    first = found.studies[0]
    note = f"Under each value is its {found.level} interval."
    tables = {}
    if first.settled.changes:
        tables["Before, and once everyone knows"] = _before_and_after(first, note)
    if found.studies[1:]:
        tables["The best way to play in each scenario"] = _by_scenario(found.studies[:_MOST_SCENARIOS], note)
    if first.tried:
        tables["Each tactic by itself"] = _tried(first, note)
    parts = {"findings": findings(found), "pictures": pictures, "headings": _HEADINGS, "tables": tables}
    return render("tactics.html", title=found.title, footer=footer, **parts)


def _gain(trick: Trick | None) -> Cell:
    return Cell(*cells(EXPLOIT, trick.gain, is_change=True)) if trick and trick.changes else Cell("–")


def _before_and_after(study: Study, note: str) -> Grid:
    rows = [
        [Cell(f"{metric.full_label} ({metric.unit})" if metric.unit else metric.full_label)]
        + [Cell(*cells(metric, figure)) for figure in (before, after)]
        for metric, before, after in study.settled.figures.values()
    ]
    return Grid(["Metric", "Before", "After"], rows, note)


def _by_scenario(studies: Sequence[Study], note: str) -> Grid:
    rows = []
    for study in studies:
        top = study.top
        wins = (
            Cell(share(top.win_rate), "" if study.are_all_alike else f"for {top.player}") if top.changes else Cell("–")
        )
        rows.append([Cell(study.label, top.words or "Play as you do."), wins, _gain(top)])
    return Grid(["Scenario", "Wins", "Gain"], rows, note)


def _tried(study: Study, note: str) -> Grid:
    by_words: dict[str, dict[str, Trick]] = {}
    for trick in sorted(study.of_each_group(study.tried), key=lambda trick: -trick.worth):
        by_words.setdefault(trick.words, {})[trick.player] = trick
    names = [group[0] for group in study.groups]
    rows = [[Cell(words), *(_gain(tricks.get(name)) for name in names)] for words, tricks in by_words.items()]
    return Grid(["Tactic", *(["Gain"] if study.are_all_alike else names)], rows, note)
