"""The charts of a search for tactics: which pay, and under which rules."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, palette
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.charts.parts import BAR_THICKNESS, name_rows, round_ticks, rows_height
from cardslap_analysis.statistics.metrics import LEAST_GAIN
from cardslap_analysis.tactics.findings import points, share
from cardslap_analysis.tactics.study import Study, Trick

_MOST_ROWS, _MOST_OF_A_HABIT, _MOST_SCENARIOS = 12, 3, 24
_NAME_WIDTH, _NAME_LINES = 29, 2
_SHORTEST_AXIS = 10  # points, so that small gains look small
_TOGETHER = "The best combination"


def tactics_chart(study: Study, player: str | None = None) -> Chart:
    """For one player: by default, whoever gains most."""
    best = next((trick for trick in study.best if trick.player == player), study.top)
    tricks = _leading([trick for trick in study.tried if trick.player == best.player])
    is_a_combination = bool(best.changes) and all(best.changes != trick.changes for trick in tricks)
    names = [_TOGETHER] * is_a_combination + [trick.words.removesuffix(".") for trick in tricks]
    tricks = [best] * is_a_combination + tricks

    def draw(ax: Axes, _view: View) -> str:
        whose = "" if study.are_all_alike else f" for {best.player}"
        _gains(ax, names, tricks, f"Points of wins gained{whose}")
        if not best.changes:
            return f"No tactic clearly gains {points(LEAST_GAIN)}{whose}"
        usual = share(study.usual_of(best.player).win_rate)
        return f"The best way to play wins {share(best.win_rate)} of games{whose}, up from {usual}"

    return Chart(draw, height=lambda _view: _height(names))


def exploit_chart(studies: Sequence[Study]) -> Chart:
    ranked = sorted((study for study in studies if study.is_searched), key=lambda study: study.top.worth)
    shown = ranked[: _MOST_SCENARIOS - 1] + ranked[_MOST_SCENARIOS - 1 :][-1:]
    names = [study.label for study in shown]

    def draw(ax: Axes, _view: View) -> str:
        _gains(ax, names, [study.top for study in shown], "Points of wins that the best tactic gains")
        if not shown:
            return "These games seldom end, so no tactic was tried"
        hardest, easiest = shown[0].top, shown[-1].top
        if easiest.worth - hardest.worth < LEAST_GAIN:
            return "All these rules are about as hard to game"
        least = f"the best tactic gains {points(hardest.worth)}" if hardest.changes else "no tactic pays"
        return f"{shown[0].heading}, {least}. {shown[-1].heading}, one gains {points(easiest.worth)}"

    return Chart(draw, height=lambda _view: _height(names))


def _leading(tried: list[Trick]) -> list[Trick]:
    """Best first, with no one habit crowding the others out."""
    ranked: list[Trick] = []
    for trick in sorted(tried, key=lambda trick: -trick.worth):
        if sum(other.habit == trick.habit for other in ranked) < _MOST_OF_A_HABIT:
            ranked.append(trick)
    return ranked[:_MOST_ROWS]


def _height(names: Sequence[str]) -> float:
    return rows_height(names, width=_NAME_WIDTH, lines=_NAME_LINES)


def _gains(ax: Axes, names: Sequence[str], tricks: Sequence[Trick], label: str) -> None:
    """A bar for each, which is pale where it is too small to count."""
    gains = [100 * trick.worth for trick in tricks]
    colours = [palette.accent() if trick.worth >= LEAST_GAIN else palette.pale() for trick in tricks]
    ax.barh(range(len(tricks)), gains, BAR_THICKNESS, color=colours)
    ends = [0.0]
    for row, (gain, trick) in enumerate(zip(gains, tricks, strict=True)):
        low, high = (gain if end is None else 100 * end for end in trick.gain[1:])
        ax.plot([low, high], [row, row], color=palette.ink(), linewidth=1)
        text = f"{round(gain):+}".replace("-", "−") if round(gain) else "0"
        ax.annotate(text, (max(high, 0), row), (4, 0), textcoords="offset points", va="center")
        ends += [low, high]
    ax.axvline(0, color=palette.grey(), linewidth=0.8)
    span = max(max(ends) - min(ends), _SHORTEST_AXIS)
    ax.set_xlim(min(ends) - 0.04 * span * (min(ends) < 0), max(ends) + 0.32 * span)
    ax.xaxis.set_major_locator(round_ticks(4, integer=True))
    name_rows(ax, names, _NAME_WIDTH, _NAME_LINES)
    canvas.style(ax, label, grid="")
    ax.spines["left"].set_visible(False)
    ax.xaxis.label.set(x=1, horizontalalignment="right")  # long names leave the axes narrower than their label
