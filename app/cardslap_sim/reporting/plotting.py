"""Which charts a run has, and drawing them by name."""

from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cardslap_analysis.charts import course, players, series_and_draws
from cardslap_analysis.charts.chart import Chart, Picture, View, draw
from cardslap_analysis.charts.comparisons.catalogue import comparison_charts
from cardslap_analysis.charts.comparisons.checks import checks_chart
from cardslap_analysis.charts.comparisons.wins import wins_chart
from cardslap_analysis.findings.run import scenario_heading
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_sim.errors import InputError
from cardslap_sim.reporting.summary import Summary
from cardslap_simulate.settings.reading import find_name, unknown

_MOST_SUGGESTIONS = 50


def _charts_of(summary: Summary) -> dict[str, Chart]:
    outcomes = summary.outcomes
    if not outcomes:
        return {}
    charts = {"wins": wins_chart(outcomes)}
    charts |= comparison_charts(outcomes, summary.headlines)
    if summary.store.learned.checks:
        charts["checks"] = checks_chart(summary.store.learned.checks)
    charts |= {name: chart for name, chart in summary.plan.game.analysis.charts().items() if name != "wins"}
    charts |= course.CHARTS
    charts |= series_and_draws.CHARTS
    charts["rates"] = players.RATES

    def can_be_drawn(chart: Chart) -> bool:
        has_its_metric = not chart.metric or any(chart.metric in outcome.specs for outcome in outcomes)
        return has_its_metric and any(map(chart.applies_to, outcomes))

    return {name: chart for name, chart in charts.items() if can_be_drawn(chart)}


class Gallery:
    def __init__(self, summary: Summary) -> None:
        self._outcomes = summary.outcomes
        self.charts = _charts_of(summary)

    def picture(self, name: str) -> Picture:
        view = self._view(name, scenarios=None, metric=None)
        return Picture.of(name, self.charts[name], view, self._title_prefix(name, view))

    def picture_if_informative(self, name: str) -> Picture | None:
        is_informative = name in self.charts and self.charts[name].is_informative(self._view(name, None, None))
        return self.picture(name) if is_informative else None

    def named(self, names: Sequence[str]) -> list[str]:
        """Checks them, and spells out `all`."""
        for name in names:
            if name not in (*self.charts, "all"):
                raise InputError(unknown("chart", name, [*self.charts, "all"]))
        return list(self.charts if "all" in names else dict.fromkeys(names))

    def plot(self, name: str, ax: Axes | None, scenarios: Any, metric: str | None, title: Any) -> Figure:
        if name in course.CHARTS and name not in self.charts:
            raise InputError(f"the chart '{name}' needs a scenario that is {course.CHARTS[name].needs}")
        if name not in self.charts:
            raise InputError(unknown("chart", name, self.charts))
        if not isinstance(ax, Axes | None):
            raise InputError(f"ax must be one matplotlib Axes, not {type(ax).__name__}")
        view = self._view(name, scenarios, metric)
        figure, _ = draw(self.charts[name], view, ax, title, self._title_prefix(name, view))
        return figure

    def _title_prefix(self, name: str, view: View) -> str:
        """A chart of one scenario among several says which. The checks are of no scenario."""
        if len(view.outcomes) > 1 or len(self._outcomes) == 1 or name == "checks":
            return ""
        return f"{scenario_heading(view.first, self._outcomes)}: "

    def _view(self, name: str, scenarios: Any, metric: str | None) -> View:
        chart = self.charts[name]
        outcomes = self._scenarios(chart, scenarios)
        if len(outcomes) > 1 and not (chart.compares or chart.overlays):
            raise InputError(f"the chart '{name}' shows one scenario at a time. Give scenarios= one name")
        if not any(map(chart.applies_to, outcomes)):
            raise InputError(f"the chart '{name}' needs a scenario that is {chart.needs}")
        metric = chart.metric if metric is None else self._find_metric(name, outcomes, metric)
        if metric:
            outcomes = [outcome for outcome in outcomes if metric in outcome.specs]
            if needed := [outcome.inputs.games_in_turn for outcome in outcomes if outcome.awaits(metric)]:
                raise InputError(
                    f"'{metric}' cannot be shown yet. With uncertain players it needs {max(needed):,} games"
                )
        return View(outcomes, metric)

    def _find_metric(self, chart_name: str, outcomes: list[Outcome], typed: str) -> str:
        chart = self.charts[chart_name]
        specs = {name: spec for outcome in outcomes for name, spec in outcome.specs.items()}
        known = [name for name, spec in specs.items() if chart.takes_metric(spec)]
        found = find_name(typed, known)
        if found is None:
            raise InputError(f"the chart '{chart_name}' cannot show this: {unknown('metric', typed, known)}")
        return found

    def _scenarios(self, chart: Chart, asked: Any) -> list[Outcome]:
        if asked is None:
            return self._outcomes if chart.compares else [next(filter(chart.applies_to, self._outcomes))]
        is_several = isinstance(asked, Iterable) and not isinstance(asked, str)
        return self._chosen(asked if is_several else [asked])

    def _chosen(self, names: Iterable[str]) -> list[Outcome]:
        """A variant's name stands for all its sweep points."""
        chosen = []
        for name in names:
            found = [outcome for outcome in self._outcomes if name in (outcome.name, outcome.variant)]
            if not found:
                raise InputError(
                    unknown("scenario", name, [outcome.name for outcome in self._outcomes[:_MOST_SUGGESTIONS]])
                )
            chosen += found
        if not chosen:
            raise InputError("scenarios= needs at least one name")
        return chosen
