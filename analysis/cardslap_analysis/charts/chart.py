"""What a chart is, and how one is drawn."""

from collections.abc import Callable, Sequence
from types import EllipsisType
from typing import NamedTuple, Self

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cardslap_analysis.charts import canvas
from cardslap_analysis.statistics.metrics import Metric
from cardslap_analysis.statistics.outcome import Outcome


class View(NamedTuple):
    """What a chart is asked to show."""

    outcomes: Sequence[Outcome]
    metric: str = ""
    colour_order: Sequence[str] = ()  # the players' names, where they keep the colours of another seating

    @property
    def first(self) -> Outcome:
        return self.outcomes[0]

    @property
    def spec(self) -> Metric:
        return self.first.specs[self.metric]


def _can_vary(view: View) -> bool:
    return not all(outcome.is_settled(view.metric) for outcome in view.outcomes)


def unless_settled(metric: str) -> Callable[[View], bool]:
    """For `is_informative`, in a chart that rests on a metric that is not its own."""
    return lambda view: _can_vary(view._replace(metric=metric))


class Chart(NamedTuple):
    draw: Callable[[Axes, View], str]  # returns the chart's finding, which is its title
    metric: str = ""  # the one that it shows by default
    takes_metric: Callable[[Metric], bool] = lambda _metric: False  # whether it can show this one instead
    height: Callable[[View], float] = lambda _view: canvas.HEIGHT_INCHES
    compares: bool = False  # it shows all scenarios by default
    overlays: bool = False  # it shows one by default, but can show several
    applies_to: Callable[[Outcome], bool] = lambda _outcome: True
    needs: str = ""  # where it does not apply, this ends the message "needs a scenario that is ..."
    is_informative: Callable[[View], bool] = _can_vary  # or else the report leaves it out


def draw(
    chart: Chart, view: View, ax: Axes | None = None, title: str | EllipsisType | None = ..., prefix: str = ""
) -> tuple[Figure, str]:
    """The figure and its finding, which starts with `prefix`. The finding is the title unless another is given."""
    with canvas.drawing(ax, chart.height(view)) as axes:
        figure = canvas.figure_of(axes)
        axes_before = len(figure.axes)
        finding = prefix + chart.draw(axes, view)
        canvas.finish(axes, finding if title is ... else title, added=figure.axes[axes_before:])
    return figure, finding


class Picture(NamedTuple):
    """A chart, drawn for a report."""

    name: str
    finding: str
    png: bytes
    svg: bytes
    shape_under_title: float

    @classmethod
    def of(cls, name: str, chart: Chart, view: View, prefix: str = "") -> Self:
        figure, finding = draw(chart, view, prefix=prefix)
        return cls(name, finding, *canvas.render(figure))

    @property
    def files(self) -> dict[str, bytes]:
        return {f"charts/{self.name}.png": self.png, f"charts/{self.name}.svg": self.svg}
