"""Which charts a run has, and drawing them by name."""

from collections.abc import Iterable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cardslap_analysis.charts import series_and_draws
from cardslap_analysis.charts.common import Chart, Picture, View, draw
from cardslap_analysis.charts.comparisons import comparison_charts
from cardslap_analysis.charts.rates import rate_charts
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_sim.errors import InputError
from cardslap_sim.reporting.summary import Summary
from cardslap_simulate.settings.reading import find_name, unknown


class Gallery:
    def __init__(self, summary: Summary) -> None:
        self._outcomes, game = summary.outcomes, summary.plan.game
        self.charts: dict[str, Chart] = {}
        if self._outcomes:
            self.charts = (
                comparison_charts(self._outcomes, summary.headlines)
                | game.analysis.charts()
                | series_and_draws.CHARTS
                | rate_charts(self._outcomes)
            )
            known = {"", *self._outcomes[0].specs}
            self.charts = {
                name: chart
                for name, chart in self.charts.items()
                if chart.metric in known and any(map(chart.shows, self._outcomes))
            }

    def render_all(self) -> list[Picture]:
        pictures = []
        for name, chart in self.charts.items():
            if not chart.in_report:
                continue
            view = self._view(name, None, None)
            is_of_another = not chart.compares and view.lead is not self._outcomes[0]
            pictures.append(Picture.of(name, chart, view, f"In {view.lead.short_name}: " * is_of_another))
        return pictures

    def plot(self, name: str, ax: Axes | None, scenarios: Any, metric: str | None, title: Any) -> Figure:
        if name not in self.charts:
            raise InputError(unknown("chart", name, self.charts))
        if not isinstance(ax, Axes | None):
            raise InputError(f"ax must be one matplotlib Axes, not {type(ax).__name__}")
        return draw(self.charts[name], self._view(name, scenarios, metric), ax, title)[0]

    def _view(self, name: str, scenarios: Any, metric: str | None) -> View:
        chart = self.charts[name]
        outcomes = self._outcomes if chart.compares else [next(filter(chart.shows, self._outcomes))]
        if scenarios is not None:
            outcomes = self._chosen(
                scenarios if isinstance(scenarios, Iterable) and not isinstance(scenarios, str) else [scenarios]
            )
        if len(outcomes) > 1 and not (chart.compares or chart.overlays):
            raise InputError(f"the chart '{name}' shows one scenario at a time. Give scenarios= one name")
        if not any(map(chart.shows, outcomes)):
            raise InputError(f"the chart '{name}' needs a scenario that is {chart.needs}")
        if metric is not None:
            known = list(dict.fromkeys(m.name for one in outcomes for m in one.specs.values() if chart.takes(m)))
            if (found := find_name(metric, known)) is None:
                raise InputError(f"the chart '{name}' cannot show this: {unknown('metric', metric, known)}")
            metric = found
        metric = metric or chart.metric
        return View([outcome for outcome in outcomes if not metric or metric in outcome.specs], metric)

    def _chosen(self, names: Iterable[str]) -> list[Outcome]:
        """A variant's name stands for all its sweep points."""
        chosen = []
        for name in names:
            found = [outcome for outcome in self._outcomes if name in (outcome.name, outcome.variant)]
            if not found:
                raise InputError(unknown("scenario", name, [outcome.name for outcome in self._outcomes[:50]]))
            chosen += found
        if not chosen:
            raise InputError("scenarios= needs at least one name")
        return chosen
