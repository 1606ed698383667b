"""Who wins in each scenario, and the config's own rates."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, common
from cardslap_analysis.charts.common import Chart, View
from cardslap_analysis.findings.comparison import extremes, ranked
from cardslap_analysis.findings.cut_short import told
from cardslap_analysis.statistics.outcome import Outcome

_MOST_ROWS = 48
_NAME_WIDTH, _NAME_LINES = 20, 3


def _rows(view: View) -> Sequence[Outcome]:
    """Of too many scenarios, each variant's first."""
    if len(view.outcomes) <= _MOST_ROWS // 2:
        return view.outcomes
    firsts = list(reversed({one.variant: one for one in reversed(view.outcomes)}.values()))
    firsts.sort(key=view.outcomes.index)
    return firsts[:_MOST_ROWS] if len(firsts) > 1 else [view.lead, *ranked(view.outcomes, ["unfairness"])[:7]]


def _wins(ax: Axes, view: View) -> str:
    if len(view.outcomes) == 1:
        return common.WINS.draw(ax, view)
    rows = _rows(view)
    names, starts, keys = list(dict.fromkeys(name for one in rows for name in one.names)), np.zeros(len(rows)), []
    for seat, name in enumerate(names):
        shares = np.array([one.value(f"win_rate.{name}") if name in one.names else 0 for one in rows])
        keys.append(
            ax.barh(range(len(rows)), shares, 0.7, left=starts, color=canvas.colour(seat), edgecolor="white")[0]
        )
        for row in np.flatnonzero(shares >= 0.13).tolist():
            text = (
                f"{shares[row] * len(rows[row].names):.1f}×"
                if _sizes_differ(rows)
                else f"{min(shares[row], 0.99 if shares[row] < 1 else 1):.0%}"
            )
            ax.text(starts[row] + shares[row] / 2, row, text, ha="center", va="center", color=_ink_on(seat))
        starts += shares
    common.name_rows(ax, [one.short_name for one in rows], _NAME_WIDTH, _NAME_LINES)
    ax.set_xlim(0, 1)
    notes = ["Share of games won", *["labels: times a fair share"] * _sizes_differ(rows)]
    notes += ["best guesses"] * any(one.inputs.unknowns for one in rows)
    notes += [f"{len(rows)} of {len(view.outcomes):,} scenarios"] * (len(rows) < len(view.outcomes))
    canvas.style(ax, "\n".join(notes), grid="")
    common.percent_axis(ax)
    canvas.legend(ax, keys, names, 16)
    return extremes(view.outcomes, "unfairness", with_places=False)


def _sizes_differ(rows: Sequence[Outcome]) -> bool:
    return len({len(one.names) for one in rows}) > 1


def _ink_on(seat: int) -> str:
    red, green, blue = bytes.fromhex(canvas.colour(seat)[1:])
    return canvas.INK if 0.3 * red + 0.6 * green + 0.1 * blue > 125 else "white"


def _wins_height(view: View) -> float:
    if len(view.outcomes) == 1:
        return common.WINS.height(view)
    return 0.3 + common.rows_height([one.short_name for one in _rows(view)], 0.3, _NAME_WIDTH, _NAME_LINES)


def rates_of(outcome: Outcome) -> dict[str, str]:
    """The names of their metrics, by their own."""
    return {name.removeprefix("rate."): name for name in outcome.specs if name.startswith("rate.")}


def _rates(ax: Axes, view: View) -> str:
    lead, rates = view.lead, rates_of(view.lead)
    texts = [told(lead, metric) for metric in rates.values()]
    common.bars(
        ax, list(rates), [lead.metrics[metric] for metric in rates.values()], texts, [canvas.ACCENT] * len(rates)
    )
    canvas.style(ax, f"Share of games, with {lead.level} intervals", grid="x")
    common.percent_axis(ax)
    commonest = max(rates, key=lambda name: lead.value(rates[name]))
    return f"“{commonest}” holds in {told(lead, rates[commonest])} of games"


def rate_charts(outcomes: Sequence[Outcome]) -> dict[str, Chart]:
    rates = Chart(_rates, height=lambda view: common.rows_height(list(rates_of(view.lead))), shows=rates_of)
    return {"wins": Chart(_wins, height=_wins_height, compares=len(outcomes) > 1), "rates": rates}
