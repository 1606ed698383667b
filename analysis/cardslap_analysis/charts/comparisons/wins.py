"""Who wins in each scenario: a bar for each, divided among its players."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, parts, players
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.findings.comparison import ranked
from cardslap_analysis.findings.cut_short import cut_effect_on_any
from cardslap_analysis.findings.figures import from_to, percent
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome, first_of_each_variant

_MOST_SCENARIOS = 24
_MOST_VARIANTS = 48
_MOST_POINTS = 7  # of a long sweep, besides the first
_NAME_WIDTH = 20
_NAME_LINES = 3
_ROOM_FOR_A_LABEL = 0.13  # of the bar
_LIGHT = 125  # of 255: the brightness from which a colour takes dark text


def _rows(view: View) -> Sequence[Outcome]:
    """Of too many scenarios, each variant's first. Of one long sweep, the points at which fairness changes most."""
    if len(view.outcomes) <= _MOST_SCENARIOS:
        return view.outcomes
    firsts = first_of_each_variant(view.outcomes)
    if len(firsts) > 1:
        return firsts[:_MOST_VARIANTS]
    return [view.first, *ranked(view.outcomes, ["unfairness"])[:_MOST_POINTS]]


def _height(view: View) -> float:
    if len(view.outcomes) == 1:
        return players.WINS.height(view)
    return 0.3 + parts.rows_height([one.short_name for one in _rows(view)], 0.3, _NAME_WIDTH, _NAME_LINES)


def _draw(ax: Axes, view: View) -> str:
    if len(view.outcomes) == 1:
        return players.WINS.draw(ax, view)
    rows = _rows(view)
    sizes_differ = len({len(one.names) for one in rows}) > 1
    names = list(dict.fromkeys(name for one in rows for name in one.names))
    starts = np.zeros(len(rows))
    keys = []
    for seat, name in enumerate(names):
        shares = np.array([one.value(f"win_rate.{name}") if name in one.names else 0 for one in rows])
        bars = ax.barh(range(len(rows)), shares, 0.7, left=starts, color=canvas.colour(seat), edgecolor="white")
        keys.append(bars[0])
        for row, share in enumerate(shares):
            if share >= _ROOM_FOR_A_LABEL:
                text = f"{share * len(rows[row].names):.1f}×" if sizes_differ else _whole_percent(share)
                ax.text(starts[row] + share / 2, row, text, ha="center", va="center", color=_ink_on(seat))
        starts += shares
    parts.name_rows(ax, [one.short_name for one in rows], _NAME_WIDTH, _NAME_LINES)
    ax.set_xlim(0, 1)

    notes = ["Share of games won"]
    if sizes_differ:
        notes.append("labels: times a fair share")
    if any(one.inputs.unknowns for one in rows):
        notes.append("best guesses")
    if len(rows) < len(view.outcomes):
        notes.append(f"{len(rows)} of {len(view.outcomes):,} scenarios")
    canvas.style(ax, "\n".join(notes), grid="")
    parts.percent_axis(ax)
    canvas.legend(ax, keys, names, canvas.PLAYER_KEY_WIDTH)
    return cut_effect_on_any(rows, "unfairness").qualify(_finding(rows, sizes_differ))


def _finding(rows: Sequence[Outcome], sizes_differ: bool) -> str:
    """About the longest bars. With uncertain players those are averages, and say little of any one table's gap."""
    is_guess = any(one.inputs.unknowns for one in rows)
    uneven = [one for one in rows if one.anyone_stands_out("win_rate")]
    if all(one.all_are_alike for one in rows):
        return "The players are alike, so on average they share the wins in every scenario"
    if not uneven and is_guess:
        return "It is not known who wins most in any scenario"
    if not uneven:
        return "Nobody has a clear edge in any scenario"

    def fair_shares(outcome: Outcome, name: str) -> float:
        return outcome.value(f"win_rate.{name}") * len(outcome.names)

    _, best = max((fair_shares(one, name), name) for one in uneven for name in one.names)
    played_in = sorted((one for one in rows if best in one.names), key=lambda one: fair_shares(one, best))
    least, most = played_in[0], played_in[-1]
    if sizes_differ:
        wins = from_to(f"{fair_shares(least, best):.1f}", f"{fair_shares(most, best):.1f}") + " times a fair share"
    else:
        wins = from_to(*(_whole_percent(one.value(f"win_rate.{best}")) for one in (least, most))) + " of games"
    return f"At a best guess, {best} wins {wins}" if is_guess else f"{best} wins {wins}"


def _whole_percent(share: float) -> str:
    """Only nothing is 0%, and only the whole is 100%."""
    return percent(Estimate(share, 0, 1))  # so wide an interval allows no decimals


def _ink_on(seat: int) -> str:
    red, green, blue = bytes.fromhex(canvas.colour(seat).removeprefix("#"))
    brightness = 0.3 * red + 0.6 * green + 0.1 * blue
    return canvas.INK if brightness > _LIGHT else "white"


def wins_chart(outcomes: Sequence[Outcome]) -> Chart:
    if len(outcomes) == 1:
        return players.WINS
    return Chart(_draw, height=_height, compares=True, is_informative=players.tells_players_apart)
