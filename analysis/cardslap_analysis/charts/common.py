"""What a chart is, and the kinds that both games use. Each draws on one axes and returns its finding."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cardslap_analysis.charts import canvas
from cardslap_analysis.charts.canvas import ACCENT, INK, colour, label, style
from cardslap_analysis.findings import sentences, uncertainty
from cardslap_analysis.findings.comparison import extremes
from cardslap_analysis.findings.cut_short import Reach, any_reach, reach, told
from cardslap_analysis.statistics.histogram import Floats, Histogram
from cardslap_analysis.statistics.metrics import Estimate, Metric
from cardslap_analysis.statistics.outcome import Outcome

LINE_STYLES: tuple[Any, ...] = (
    "-",
    "--",
    ":",
    "-.",
    (0, (5, 1, 1, 1, 1, 1)),
    (0, (8, 2)),
    (0, (1, 3)),
    (0, (3, 4)),
)
_MOST_BARS = 60
_NAME_WIDTH = 17


class View(NamedTuple):
    outcomes: Sequence[Outcome]
    metric: str

    @property
    def lead(self) -> Outcome:
        return self.outcomes[0]

    @property
    def spec(self) -> Metric:
        return self.lead.specs[self.metric]


class Chart(NamedTuple):
    draw: Callable[[Axes, View], str]
    metric: str = ""  # the one that it shows unless told otherwise
    takes: Callable[[Metric], bool] = lambda _metric: False
    height: Callable[[View], float] = lambda _view: canvas.HEIGHT_INCHES
    compares: bool = False  # it shows all scenarios unless told otherwise
    overlays: bool = False  # it can show several
    shows: Callable[[Outcome], object] = lambda _outcome: True
    needs: str = ""  # what a scenario must be, for that
    in_report: bool = True


def draw(chart: Chart, view: View, ax: Axes | None = None, title: Any = ...) -> tuple[Figure, str]:
    with canvas.drawing(ax, chart.height(view)) as axes:
        before = len(canvas.figure_of(axes).axes)
        finding = chart.draw(axes, view)
        return canvas.finish(axes, finding if title is ... else title, canvas.figure_of(axes).axes[before:]), finding


class Picture(NamedTuple):
    """A chart, drawn."""

    finding: str
    files: dict[str, bytes]
    compares: bool

    @classmethod
    def of(cls, name: str, chart: Chart, view: View, prefix: str = "") -> Self:
        drawn, finding = draw(chart._replace(draw=lambda *arguments: prefix + chart.draw(*arguments)), view)
        files = {f"charts/{name}.png": canvas.render(drawn, "png")}
        drawn.set_layout_engine("none")  # laying out is half the cost, and once is enough
        return cls(finding, files | {f"charts/{name}.svg": canvas.render(drawn, "svg")}, chart.compares)

    @property
    def svg(self) -> bytes:
        return next(data for name, data in self.files.items() if name.endswith(".svg"))


def rows_height(names: Sequence[str], each: float = 0.3, width: int = _NAME_WIDTH, lines: int = 2) -> float:
    tallest = max((label(name, width, lines).count("\n") + 1 for name in names), default=1)
    return max(1.7, 0.9 + max(each, 0.04 + 0.17 * tallest) * len(names))


def by_players(view: View) -> float:
    return rows_height(view.lead.names)


def axis_label(spec: Metric) -> str:
    unit = "points" if spec.kind in ("range", "edge") else "%" if spec.is_percent else spec.unit or "per game"
    return label(spec.label + (f" ({unit})" if unit not in spec.label.lower() else ""), 34, 3)


def name_rows(ax: Axes, names: Sequence[str], width: int = _NAME_WIDTH, lines: int = 2) -> None:
    """A row for each name, from the top down."""
    ax.set_yticks(range(len(names)), [label(name, width, lines) for name in names])
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)


def player_bars(ax: Axes, outcome: Outcome, metric: str, xlabel: str) -> None:
    """A bar for each player, with its interval and its figure."""
    metrics = [f"{metric}.{name}" for name in outcome.names]
    colours = [colour(seat) for seat in range(len(metrics))]
    if all(name in outcome.plausible for name in metrics):
        _plausible_bars(ax, outcome, metrics, colours)
        style(ax, f"{xlabel}\nplausible range; dot: best guess", grid="x")
    else:
        bars(ax, outcome.names, outcome.by_player(metric), [told(outcome, name) for name in metrics], colours)
        style(ax, f"{xlabel}, with {outcome.level} intervals", grid="x")
    if outcome.specs[metrics[0]].is_percent:
        percent_axis(ax)


def _plausible_bars(ax: Axes, outcome: Outcome, metrics: Sequence[str], colours: Sequence[str]) -> None:
    (lows, highs), rows = np.array([outcome.plausible[name] for name in metrics]).T, range(len(metrics))
    ax.barh(rows, highs - lows, 0.66, left=lows, color=colours, edgecolor=colours)
    ax.plot(
        [outcome.value(name) for name in metrics],
        rows,
        "o",
        color=INK,
        markeredgecolor="white",
        clip_on=False,
        zorder=3,
    )
    texts, backing = (
        [uncertainty.span(outcome, name) for name in metrics],
        {"facecolor": ax.get_facecolor(), "edgecolor": "none", "pad": 1},
    )
    for row, text in enumerate(texts):
        ax.annotate(
            text,
            (max(highs[row], outcome.value(metrics[row])), row),
            (6, 0),
            textcoords="offset points",
            va="center",
            bbox=backing,
        )
    room_for(ax, highs.max(), texts)
    name_rows(ax, outcome.names)


def bars(
    ax: Axes,
    names: Sequence[str],
    estimates: Sequence[Estimate],
    texts: Sequence[str],
    colours: Sequence[str],
) -> None:
    ends = [estimate.high or estimate.value or 0 for estimate in estimates]
    ax.barh(range(len(names)), [estimate.value or 0 for estimate in estimates], 0.66, color=colours)
    backing = {"facecolor": ax.get_facecolor(), "edgecolor": "none", "pad": 1}
    for row, (estimate, text) in enumerate(zip(estimates, texts, strict=True)):
        if estimate.low is not None and estimate.high is not None:
            ax.plot([estimate.low, estimate.high], [row, row], "|-", color=INK, linewidth=1)
        ax.annotate(text, (ends[row], row), (6, 0), textcoords="offset points", va="center", bbox=backing)
    room_for(ax, max(ends), texts)
    name_rows(ax, names)


def room_for(ax: Axes, longest: float, texts: Sequence[str]) -> None:
    """Ends the axis far enough past the longest bar for a text."""
    ax.set_xlim(0, longest / max(0.95 - 0.028 * max(map(len, texts), default=0), 0.35) or 1)
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))


def percent_axis(ax: Axes, which: str = "x") -> None:
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_formatter(lambda share, _: f"{share * 100:.3g}%")
    if axis.get_view_interval()[1] > 1:
        axis.set_ticks(np.linspace(0, 1, 3 if which == "x" else 6))


def mark(ax: Axes, places: Mapping[str, float], bands: Mapping[str, tuple[float, float]] | None = None) -> None:
    """Upright lines and bands, by their labels."""
    lines: list[Any] = [
        ax.axvline(x, color=INK, linewidth=1, linestyle=dashes, zorder=2.5)
        for x, dashes in zip(places.values(), LINE_STYLES[1:], strict=False)
    ]
    lines += [ax.axvspan(*ends, color=colour(1), alpha=0.3, linewidth=0, zorder=0.5) for ends in (bands or {}).values()]
    canvas.legend(ax, lines, [*places, *(bands or {})])


def bin_edges(histograms: Sequence[Histogram], per: int = 1, last: float = 0.995) -> Floats:
    """Round bins over nearly all the values, in tallied units. Each holds the whole numbers between its edges."""
    low = min(histogram.quantile(0.0005) for histogram in histograms)
    high = max(histogram.quantile(last) for histogram in histograms)
    low = 0 if 0 < low < high / 5 else low
    if high - low <= _MOST_BARS and per == 1:
        return np.arange(math.floor(low) - 1.5, math.ceil(high) + 1, dtype=np.float64)
    margin = max(high * 0.02 - (high - low), 0)  # even games of one length get an axis
    locator = MaxNLocator(_MOST_BARS + 20, steps=[1, 2, 5, 10], integer=per == 1)
    return np.asarray(locator.tick_values((low - margin) / per, (high + margin + 1) / per)) * per - 0.5


def shares(histogram: Histogram, edges: Floats) -> Floats:
    return np.diff(histogram.count_up_to(edges)) / max(histogram.total, 1)


def _distribution(ax: Axes, view: View) -> str:
    spec, lead = view.spec, view.lead
    outcomes = _scenarios_to_draw(view)
    histograms = [outcome.tally.histograms[spec.source] for outcome in outcomes]
    edges = bin_edges(histograms, spec.per, 0.995 if len(outcomes) == 1 else 0.97)
    width = (edges[1] - edges[0]) / spec.per
    style(
        ax,
        axis_label(spec) + _cut_note(outcomes, view.metric),
        "Share of games" + (f" per {width:g} {spec.unit}" if width != 1 else ""),
    )
    ax.set_xlim(max(edges[0], -0.5) / spec.per, edges[-1] / spec.per)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=spec.per == 1))
    if len(outcomes) == 1:
        ax.stairs(shares(histograms[0], edges), edges / spec.per, fill=True, color=ACCENT, alpha=0.75)
        levels = {"median": f"{spec.name}.median", "90th percentile": f"{spec.name}.p90"}
        if not reach(lead, levels["90th percentile"]):
            levels["9 in 10 within"] = levels.pop("90th percentile")
        band = {"plausible average": lead.plausible[spec.name]} if spec.name in lead.plausible else {}
        mark(ax, {f"{text} {told(lead, name)}": lead.value(name) for text, name in levels.items()}, band)
    else:
        middles = (edges[1:] + edges[:-1]) / 2 / spec.per
        _overlay(ax, outcomes, middles, [shares(histogram, edges) for histogram in histograms])
    percent_axis(ax, "y")
    return _typical(view)


def _still_going(ax: Axes, view: View) -> str:
    spec, outcomes = view.spec, _scenarios_to_draw(view)
    histograms = [outcome.tally.histograms[spec.source] for outcome in outcomes]
    times = np.linspace(0, max(histogram.quantile(0.995) for histogram in histograms) * 1.03 + 1, 400)
    going = [1 - histogram.count_up_to(times) / histogram.total for histogram in histograms]
    _overlay(ax, outcomes, times / spec.per, going)
    style(
        ax,
        f"{spec.unit.capitalize()} since the start{_cut_note(outcomes, view.metric)}",
        "Chance that the game is still going",
    )
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.set(xlim=(0, times[-1] / spec.per), ylim=(0, 1.02))
    percent_axis(ax, "y")
    if len(outcomes) > 1:
        return _typical(view)
    ax.fill_between(times / spec.per, going[0], color=ACCENT, alpha=0.12, linewidth=0)
    lead, median, p90 = view.lead, f"{spec.name}.median", f"{spec.name}.p90"
    ax.plot([lead.value(median), lead.value(p90)], [0.5, 0.1], "o", color=INK)
    if reach(lead, median) or reach(lead, p90):
        return (
            f"Half of all games last {told(lead, median, Reach.RAISE)}, and one in ten {told(lead, p90, Reach.RAISE)}"
        )
    return f"Half of all games are over after {told(lead, median)}, and nine in ten after {told(lead, p90)}"


def _cut_note(outcomes: Sequence[Outcome], metric: str) -> str:
    return "\ncut games count up to the cut" * bool(any_reach(outcomes, metric))


def _scenarios_to_draw(view: View) -> Sequence[Outcome]:
    """As many scenarios as lines can tell apart: the first, and others from the shortest to the longest."""
    lead, *others = view.outcomes
    if len(others) >= 6:
        others.sort(key=lambda outcome: outcome.value(view.metric))
        others = [others[round(place)] for place in np.linspace(0, len(others) - 1, 5)]
    return [lead, *others]


def _overlay(ax: Axes, outcomes: Sequence[Outcome], xs: Floats, curves: Sequence[Floats]) -> None:
    lines = [
        ax.plot(xs, curve, color=canvas.scenario_colour(index), linestyle=LINE_STYLES[index], linewidth=1.8)[0]
        for index, curve in enumerate(curves)
    ]
    ax.set_ylim(bottom=0)
    if len(outcomes) > 1:
        canvas.legend(ax, lines, [outcome.short_name for outcome in outcomes])


def _typical(view: View) -> str:
    lead, median, p90 = view.lead, f"{view.metric}.median", f"{view.metric}.p90"
    if len(view.outcomes) > 1:
        drawn = len(_scenarios_to_draw(view))
        part = f" ({drawn} of {len(view.outcomes):,} scenarios are drawn)" if drawn < len(view.outcomes) else ""
        return extremes(view.outcomes, median, with_places=False) + part
    if view.metric == "minutes" and lead.plausible:
        return f"Your average game plausibly takes {uncertainty.span(lead, 'minutes')}"
    if view.metric == "minutes":
        return sentences.usual_length(lead)
    if reach(lead, p90):
        return f"{view.spec.label}: usually {told(lead, median)}, and in one game of ten {told(lead, p90)}"
    return f"{view.spec.label}: usually {told(lead, median)}, and at most {told(lead, p90)} in nine games of ten"


def _has_quantiles(metric: Metric) -> bool:
    return metric.name in ("cards", "minutes", "rounds", "spread", "margin")


def distribution(metric: str, finding: Callable[[Outcome], str] | None = None) -> Chart:
    def draw_it(ax: Axes, view: View) -> str:
        usual = _distribution(ax, view)
        return finding(view.lead) if finding and view.metric == metric and len(view.outcomes) == 1 else usual

    return Chart(draw_it, metric, _has_quantiles, overlays=True)


def _wins(ax: Axes, view: View) -> str:
    player_bars(ax, view.lead, "win_rate", "Share of games won")
    after_draws = " after draws" if view.lead.metrics.get("draw_rate", Estimate(0)).value else ""
    mark(ax, {f"fair share{after_draws}: {sentences.told_fair_share(view.lead)}": sentences.fair_share(view.lead)})
    return sentences.verdict(view.lead)


def ridges(ax: Axes, names: Sequence[str], edges: Floats, heights: Sequence[Floats], middles: Sequence[float]) -> None:
    """A distribution for each player, each on a row and a scale of its own, with a line at its middle."""
    for seat, (curve, middle) in enumerate(zip(heights, middles, strict=True)):
        floor = seat + 0.4
        ax.stairs(floor - 0.85 * curve / (curve.max() or 1), edges, baseline=floor, fill=True, color=colour(seat))
        ax.plot([middle, middle], [floor, floor - 0.88], color=INK, linewidth=1)
    ax.set_xlim(edges[0], edges[-1])
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    name_rows(ax, names)


def _reflexes(ax: Axes, view: View) -> str:
    names, times = view.lead.names, view.lead.reflexes()
    low, high = min(np.quantile(one, 0.001) for one in times), max(np.quantile(one, 0.995) for one in times)
    edges = np.linspace(low - 40, high + 40, 90)
    means = [float(one.mean()) for one in times]
    ridges(ax, names, edges, [np.histogram(one, edges)[0].astype(float) for one in times], means)
    style(ax, "Reaction time (ms), an input of the model; lines mark the means", grid="x")
    quickest, slowest = int(np.argmin(means)), int(np.argmax(means))
    guess = ", at a best guess" * bool(view.lead.inputs.unknowns)
    if means[slowest] - means[quickest] < 1:
        return f"Everyone reacts in {means[0]:.0f} ms on average{guess}"
    return (
        f"{names[quickest]} reacts in {means[quickest]:.0f} ms on average, "
        f"and {names[slowest]} in {means[slowest]:.0f} ms{guess}"
    )


def comeback_curve(ax: Axes, xs: Floats, share: Floats, xlabel: str, threshold: float | None, rate: str) -> None:
    ax.step(xs, share, where="mid", color=ACCENT, linewidth=1.8)
    ax.fill_between(xs, share, step="mid", color=ACCENT, alpha=0.12, linewidth=0)
    ax.set(xlim=(xs[0] - 0.5, xs[-1] + 0.5), ylim=(0, 1.1))
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
    style(ax, xlabel, "Share of all games")
    percent_axis(ax, "y")
    if threshold is not None and xs[0] <= threshold <= xs[-1]:
        mark(ax, {f"comebacks: {rate}": threshold})


def ridges_height(view: View) -> float:
    return rows_height(view.lead.names, 0.4 if len(view.lead.names) < 9 else 0.3)


def _decided(ax: Axes, view: View) -> str:
    outcomes, parts = _scenarios_to_draw(view), np.linspace(0, 1, 201)
    histograms = [outcome.tally.histograms[view.spec.source] for outcome in outcomes]
    edges = np.minimum(parts, 0.998) * view.spec.per  # short of the bin of games that are open to the very end
    still_open = [1 - one.count_up_to(edges - 1) / one.total for one in histograms]
    _overlay(ax, outcomes, parts, still_open)
    style(
        ax,
        "Share of the game's time played" + _cut_note(outcomes, view.metric),
        "Chance that the winner has yet to take the lead for good",
    )
    ax.set(xlim=(0, 1), ylim=(0, 1.02))
    percent_axis(ax)
    percent_axis(ax, "y")
    if len(outcomes) > 1:
        return _typical(view)
    ax.fill_between(parts, still_open[0], color=ACCENT, alpha=0.12, linewidth=0)
    return sentences.when_decided(view.lead)


DECIDED = Chart(_decided, "decided_at", overlays=True)
LENGTH = distribution("minutes")
STILL_GOING = Chart(
    _still_going, "minutes", lambda metric: metric.name in ("cards", "minutes", "rounds"), overlays=True
)
WINS = Chart(_wins, height=by_players)
REFLEXES = Chart(_reflexes, height=ridges_height)
