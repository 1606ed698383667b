"""Charts of one scenario that have a row for each player, or for each of the config's own rates."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, palette, parts
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.findings import sentences
from cardslap_analysis.findings.cut_short import figure_text, share_of
from cardslap_analysis.findings.figures import percent
from cardslap_analysis.findings.uncertainty import plausible_text
from cardslap_analysis.statistics.intervals import student
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.statistics.whole_draws import wins_by_rank

_MOST_TALL_RIDGES = 8
_MOST_ON_ONE_SCALE = 4  # players whose wins go to 100%, so that two tables can be set side by side
_FIGURE_WIDTH = 15  # characters
_PLAYER_ROW = 0.4  # inches
_REFLEX_MARGIN_MS = 40
_ORDINALS = {2: "2nd", 3: "3rd"}


def group_labels(outcome: Outcome) -> list[str]:
    """Interchangeable players share a row."""
    return [sentences.group_label(outcome, name) for name in outcome.one_of_each_group]


def tells_players_apart(view: View) -> bool:
    return not all(outcome.all_are_alike for outcome in view.outcomes)


def bars_height(view: View) -> float:
    return parts.rows_height(group_labels(view.first), _PLAYER_ROW)


def ridges_height(view: View) -> float:
    names = group_labels(view.first)
    return parts.rows_height(names, 0.4 if len(names) <= _MOST_TALL_RIDGES else 0.3)


def player_bars(ax: Axes, outcome: Outcome, metric: str, xlabel: str, colour_order: Sequence[str] = ()) -> None:
    """A bar for each player: their figure and its interval, or their plausible range."""
    metrics = [f"{metric}.{name}" for name in outcome.one_of_each_group]
    colours = [palette.player((colour_order or outcome.names).index(name)) for name in outcome.one_of_each_group]
    if all(name in outcome.plausible for name in metrics):
        _plausible_bars(ax, outcome, metrics, colours)
        _beside_shares(ax, [plausible_text(outcome, name) for name in metrics])
        canvas.style(ax, f"{xlabel}\nbar: plausible; dot: best guess", grid="x")
    else:
        parts.bars_with_intervals(ax, group_labels(outcome), [outcome.metrics[name] for name in metrics], colours)
        _beside_shares(ax, [figure_text(outcome, name) for name in metrics])
        canvas.style(ax, f"{xlabel}\nlines: {outcome.level} intervals", grid="x")


def _plausible_bars(ax: Axes, outcome: Outcome, metrics: Sequence[str], colours: Sequence[str]) -> None:
    rows = range(len(metrics))
    lows, highs = np.array([outcome.plausible_with_figure(name) for name in metrics]).T
    guesses = [outcome.value(name) for name in metrics]
    ax.barh(rows, highs - lows, parts.BAR_THICKNESS, left=lows, color=colours, edgecolor=colours)
    ax.plot(guesses, rows, "o", color=palette.ink(), markeredgecolor=palette.paper(), clip_on=False, zorder=3)
    parts.name_rows(ax, group_labels(outcome))


def _beside_shares(ax: Axes, texts: Sequence[str]) -> None:
    """Gives rows of shares their figures, and an axis that ends by 100%."""
    ax.set_xlim(0, min(1.08 * ax.dataLim.xmax, 1) or 1)
    ax.xaxis.set_major_locator(parts.round_ticks(4))
    ax.tick_params(axis="y", pad=7)  # a dot may lie on 0
    parts.percent_axis(ax)
    parts.write_in_a_column(ax, [canvas.label(text, _FIGURE_WIDTH) for text in texts])


def rank_labels(players: int) -> list[str]:
    return ["Best player", *(f"{_ORDINALS.get(rank, f'{rank}th')} best" for rank in range(2, players + 1))]


def has_ranks(outcome: Outcome) -> bool:
    """Where players are alike but for what is not known, charts of wins go by their rank at their own table."""
    return outcome.all_are_alike and "best_win_rate" in outcome.plausible


def shares_by_rank(outcome: Outcome) -> list[Estimate]:
    halves = outcome.tally.halves
    by_draw = wins_by_rank(halves).sum(axis=2) / halves["games"].sum(axis=1)
    margins = student(by_draw.shape[1] - 1, outcome.confidence) * by_draw.std(axis=1, ddof=1) / by_draw.shape[1] ** 0.5
    shares = [
        Estimate(mean, max(mean - half, 0), mean + half)
        for mean, half in zip(by_draw.mean(axis=1), margins, strict=True)
    ]
    return [outcome.metrics["best_win_rate"], *shares[1:]]  # which counts every draw, kept or not


def says_who_wins(view: View) -> bool:
    return all(map(has_ranks, view.outcomes)) or tells_players_apart(view)


def _rows_of_wins(outcome: Outcome) -> list[str]:
    return rank_labels(len(outcome.names)) if has_ranks(outcome) else group_labels(outcome)


def _bars_by_rank(ax: Axes, outcome: Outcome) -> None:
    shares = shares_by_rank(outcome)
    texts = [percent(outcome.with_doubt(share)) for share in shares]
    parts.bars_with_intervals(ax, _rows_of_wins(outcome), shares, [palette.accent()] * len(shares))
    _beside_shares(ax, texts)
    canvas.style(ax, f"Share of games won, over all tables\nlines: {outcome.level} intervals", grid="x")


def _wins(ax: Axes, view: View) -> str:
    outcome = view.first
    if has_ranks(outcome):
        _bars_by_rank(ax, outcome)
    else:
        player_bars(ax, outcome, "win_rate", "Share of games won", view.colour_order)
    if len(outcome.names) <= _MOST_ON_ONE_SCALE:
        ax.set_xlim(0, 1)
    has_drawn_games = "draw_rate" in outcome.specs and outcome.value("draw_rate")
    name = "fair share after draws" if has_drawn_games else "fair share"
    parts.mark_above(ax, sentences.fair_share(outcome), f"{name}: {sentences.fair_share_text(outcome)}")
    return sentences.verdict(outcome)


def _reflexes(ax: Axes, view: View) -> str:
    names = group_labels(view.first)
    times = view.first.reflexes()[: len(names)]
    shortest = min(np.quantile(own, 0.001) for own in times)
    longest = max(np.quantile(own, 0.995) for own in times)
    edges = np.linspace(shortest - _REFLEX_MARGIN_MS, longest + _REFLEX_MARGIN_MS, 90)
    means = [float(own.mean()) for own in times]
    parts.ridges(ax, names, edges, [np.histogram(own, edges)[0].astype(float) for own in times], means)
    canvas.style(ax, "Reaction time (ms), an input of the model; lines mark the means", grid="x")

    quickest, slowest = int(np.argmin(means)), int(np.argmax(means))
    guess = ", at a best guess" if view.first.inputs.unknowns else ""
    if means[slowest] - means[quickest] < 1:
        return f"Everyone reacts in {means[0]:.0f} ms on average{guess}"
    return (
        f"{names[quickest]} reacts in {means[quickest]:.0f} ms on average, "
        f"and {view.first.with_their_like(view.first.names[slowest])} in {means[slowest]:.0f} ms{guess}"
    )


def _own_rates(outcome: Outcome) -> list[str]:
    """The names that the config gave them."""
    return [name.removeprefix("rate.") for name in outcome.specs if name.startswith("rate.")]


def _rates(ax: Axes, view: View) -> str:
    outcome = view.first
    names = _own_rates(outcome)
    metrics = [f"rate.{name}" for name in names]
    texts = [figure_text(outcome, metric) for metric in metrics]
    parts.bars(ax, names, [outcome.metrics[metric] for metric in metrics], texts, [palette.accent()] * len(names))
    canvas.style(ax, f"Share of games, with {outcome.level} intervals", grid="x")
    parts.percent_axis(ax)
    commonest = max(metrics, key=outcome.value)
    return f"{outcome.specs[commonest].label} holds in {share_of(outcome, commonest, 'games')}"


WINS = Chart(
    _wins,
    height=lambda view: 0.2 + parts.rows_height(_rows_of_wins(view.first), _PLAYER_ROW),
    is_informative=says_who_wins,
)
REFLEXES = Chart(_reflexes, height=ridges_height, is_informative=tells_players_apart)
RATES = Chart(
    _rates,
    height=lambda view: parts.rows_height(_own_rates(view.first)),
    applies_to=lambda outcome: bool(_own_rates(outcome)),
    is_informative=lambda view: len(_own_rates(view.first)) > 1,
)
