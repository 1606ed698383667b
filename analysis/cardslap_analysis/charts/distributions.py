"""Charts of how a quantity varies from game to game, in one scenario or in several."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, palette, parts
from cardslap_analysis.charts.canvas import LINE_STYLES
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.findings import sentences
from cardslap_analysis.findings.comparison import extremes
from cardslap_analysis.findings.cut_short import CutEffect, cut_effect, cut_effect_on_any, figure_text
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import Metric
from cardslap_analysis.statistics.outcome import Outcome

_MOST_LINES = 6
_FIGURE_WIDTH = 11  # characters
_ALMOST_THE_END = 0.998  # of a game: just short of the bin of those that stay open to the very end


def distribution(metric: str, finding: Callable[[Outcome], str] | None = None) -> Chart:
    """A histogram. A game may give its own `finding` for this metric in one scenario."""

    def draw(ax: Axes, view: View) -> str:
        _draw_distribution(ax, view)
        if len(view.outcomes) > 1:
            return _range_of_medians(view)
        if finding and view.metric == metric:
            return finding(view.first)
        return _usual_value(view)

    return Chart(draw, metric, takes_metric=_has_distribution, overlays=True)


def _has_distribution(metric: Metric) -> bool:
    return metric.has_quantiles and not metric.is_percent


def _is_a_length(metric: Metric) -> bool:
    return metric.has_quantiles and metric.only_grows


def _draw_distribution(ax: Axes, view: View) -> None:
    spec = view.spec
    outcomes = _scenarios_to_draw(view)
    histograms = [outcome.tally.histograms[spec.source] for outcome in outcomes]
    edges = parts.bin_edges(histograms, spec.per, last_quantile=0.995 if len(outcomes) == 1 else 0.97)
    shares = [parts.shares_in_bins(histogram, edges) for histogram in histograms]

    bin_width = (edges[1] - edges[0]) / spec.per
    ylabel = "Share of games" if bin_width == 1 else f"Share of games per {bin_width:g} {spec.unit}"
    canvas.style(ax, parts.axis_label(spec) + _cut_note(outcomes, view.metric), ylabel)
    ax.yaxis.set_major_locator(parts.round_ticks(5))
    ax.set_xlim(max(edges[0], -0.5) / spec.per, edges[-1] / spec.per)
    ax.xaxis.set_major_locator(parts.round_ticks(5, integer=spec.per == 1))
    if len(outcomes) == 1:
        ax.stairs(shares[0], edges / spec.per, fill=True, color=palette.accent(), alpha=0.75)
        _mark_quantiles(ax, view.first, view.metric)
    else:
        middles = (edges[1:] + edges[:-1]) / 2 / spec.per
        _draw_lines(ax, outcomes, middles, shares)
    parts.percent_axis(ax, "y")


def _mark_quantiles(ax: Axes, outcome: Outcome, metric: str) -> None:
    median, p90 = f"{metric}.median", f"{metric}.p90"
    p90_name = "90th percentile" if cut_effect(outcome, p90) else "9 in 10 within"
    marks = [
        (outcome.value(median), f"median {figure_text(outcome, median)}"),
        (outcome.value(p90), f"{p90_name}\n{figure_text(outcome, p90)}"),
    ]
    parts.flag(ax, marks)


def _usual_value(view: View) -> str:
    outcome = view.first
    if view.metric == "minutes":
        return sentences.usual_length(outcome)
    median, p90 = f"{view.metric}.median", f"{view.metric}.p90"
    usually = f"{view.spec.label}: usually {figure_text(outcome, median)}"
    if cut_effect(outcome, p90):
        return f"{usually}, and in one game of ten {figure_text(outcome, p90)}"
    return f"{usually}, and at most {figure_text(outcome, p90)} in nine games of ten"


def _still_going(ax: Axes, view: View) -> str:
    spec = view.spec
    outcomes = _scenarios_to_draw(view)
    histograms = [outcome.tally.histograms[spec.source] for outcome in outcomes]
    longest = max(histogram.quantile(0.995) for histogram in histograms)
    tallied_times = np.linspace(0, longest * 1.03 + 1, 400)
    still_going = [1 - histogram.count_up_to(tallied_times) / histogram.total for histogram in histograms]
    times = tallied_times / spec.per

    _draw_lines(ax, outcomes, times, still_going)
    xlabel = f"{spec.unit.capitalize()} since the start{_cut_note(outcomes, view.metric)}"
    canvas.style(ax, xlabel, "Games still going")
    ax.xaxis.set_major_locator(parts.round_ticks(5))
    ax.set(xlim=(0, times[-1]), ylim=(0, 1.02))
    parts.percent_axis(ax, "y")
    if len(outcomes) > 1:
        return _range_of_medians(view)

    outcome = view.first
    median, p90 = f"{spec.name}.median", f"{spec.name}.p90"
    ax.fill_between(times, still_going[0], color=palette.accent(), alpha=0.12, linewidth=0)
    ax.plot([outcome.value(median), outcome.value(p90)], [0.5, 0.1], "o", color=palette.ink())
    if cut_effect(outcome, median) or cut_effect(outcome, p90):
        half, tenth = (figure_text(outcome, name, CutEffect.TOO_LOW) for name in (median, p90))
        return f"Half of all games last {half}, and one in ten {tenth}"
    half, most = (figure_text(outcome, name) for name in (median, p90))
    return f"Half of all games are over after {half}, and nine in ten after {most}"


def _decided(ax: Axes, view: View) -> str:
    outcomes = _scenarios_to_draw(view)
    histograms = [outcome.tally.histograms[view.spec.source] for outcome in outcomes]
    shares_played = np.linspace(0, 1, 201)
    edges = np.minimum(shares_played, _ALMOST_THE_END) * view.spec.per
    still_open = [1 - histogram.count_up_to(edges - 1) / histogram.total for histogram in histograms]

    _draw_lines(ax, outcomes, shares_played, still_open)
    xlabel = "Share of the game's time played" + _cut_note(outcomes, view.metric)
    canvas.style(ax, xlabel, "Games still undecided")
    ax.set(xlim=(0, 1), ylim=(0, 1.02))
    parts.percent_axis(ax)
    parts.percent_axis(ax, "y")
    if len(outcomes) > 1:
        return _range_of_medians(view)
    ax.fill_between(shares_played, still_open[0], color=palette.accent(), alpha=0.12, linewidth=0)
    return sentences.when_decided(view.first)


def _spans(ax: Axes, view: View) -> str:
    """A row for each scenario: where eight games in ten fall, and the median."""
    outcomes = _scenarios_to_draw(view)
    rows = range(len(outcomes))
    quantiles = [f"{view.metric}.{name}" for name in ("p10", "median", "p90")]
    lows, medians, highs = np.array([[one.value(name) for one in outcomes] for name in quantiles])
    colours = [palette.tint(palette.scenario(row), 0.6) for row in rows]
    ax.barh(rows, highs - lows, parts.BAR_THICKNESS, left=lows, color=colours)
    ax.plot(medians, rows, "o", color=palette.ink(), markeredgecolor=palette.paper(), clip_on=False)
    parts.name_rows(ax, [one.label for one in outcomes])
    parts.write_in_a_column(ax, [canvas.label(figure_text(one, quantiles[1]), _FIGURE_WIDTH, 3) for one in outcomes])
    ax.set_xlim(0, 1.05 * highs.max() or 1)
    ax.xaxis.set_major_locator(parts.round_ticks(4))
    key = "\nbar: 8 games in 10; dot: median"
    canvas.style(ax, parts.axis_label(view.spec) + key + _cut_note(outcomes, view.metric), grid="x")
    return _range_of_medians(view) if len(outcomes) > 1 else _usual_value(view)


def _spans_height(view: View) -> float:
    return 0.2 + parts.rows_height([one.label for one in _scenarios_to_draw(view)], least_row=0.4)


def _cut_note(outcomes: Sequence[Outcome], metric: str) -> str:
    return "\ncut games count up to the cut" if cut_effect_on_any(outcomes, metric) else ""


def _scenarios_to_draw(view: View) -> Sequence[Outcome]:
    """As many scenarios as lines can tell apart: the first, and others from the shortest to the longest."""
    if len(view.outcomes) <= _MOST_LINES:
        return view.outcomes
    others = sorted(view.outcomes[1:], key=lambda outcome: outcome.value(view.metric))
    places = np.linspace(0, len(others) - 1, _MOST_LINES - 1)
    return [view.first, *(others[round(place)] for place in places)]


def _draw_lines(ax: Axes, outcomes: Sequence[Outcome], xs: Floats, curves: Sequence[Floats]) -> None:
    lines = []
    for index, curve in enumerate(curves):
        lines += ax.plot(xs, curve, color=palette.scenario(index), linestyle=LINE_STYLES[index], linewidth=1.8)
    ax.set_ylim(bottom=0)
    if len(outcomes) > 1:
        canvas.legend(ax, lines, [outcome.label for outcome in outcomes])


def _range_of_medians(view: View) -> str:
    finding = extremes(view.outcomes, f"{view.metric}.median", with_places=not view.first.sweep)
    if len(view.outcomes) > _MOST_LINES:
        finding += f" ({_MOST_LINES} of {len(view.outcomes):,} scenarios are drawn)"
    return finding


LENGTH = distribution("minutes")
LENGTHS = Chart(_spans, "minutes", takes_metric=_has_distribution, height=_spans_height, compares=True)
STILL_GOING = Chart(_still_going, "minutes", takes_metric=_is_a_length, overlays=True)
DECIDED = Chart(
    _decided, "decided_at", overlays=True, is_informative=lambda view: sentences.has_a_turning_point(view.first)
)
