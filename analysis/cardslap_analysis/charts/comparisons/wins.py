"""Who wins in each scenario: a bar for each, divided among its players."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from cardslap_analysis.charts import canvas, palette, parts, players
from cardslap_analysis.charts.chart import Chart, View
from cardslap_analysis.findings.comparison import ranked
from cardslap_analysis.findings.cut_short import cut_effect_on_any
from cardslap_analysis.findings.figures import from_to, percent
from cardslap_analysis.findings.sentences import fair_share
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome, first_of_each_variant, groups_among
from cardslap_analysis.text import listed

MOST_SCENARIOS = 24
_MOST_VARIANTS = 48
_MOST_POINTS = 7  # of a long sweep, besides the first
_NAME_WIDTH = 20
_NAME_LINES = 3
_FADING = 0.62  # from one rank's colour to the next, since ranks are no people
_ROOM_FOR_A_LABEL = 0.13  # of the bar


def _rows(view: View) -> Sequence[Outcome]:
    """Of too many scenarios, each variant's first. Of one long sweep, the points at which fairness changes most."""
    if len(view.outcomes) <= MOST_SCENARIOS:
        return view.outcomes
    firsts = first_of_each_variant(view.outcomes)
    if len(firsts) > 1:
        return firsts[:_MOST_VARIANTS]
    return [view.first, *ranked(view.outcomes, ["unfairness"])[:_MOST_POINTS]]


def _height(view: View) -> float:
    if len(view.outcomes) == 1:
        return players.WINS.height(view)
    return 0.3 + parts.rows_height([one.label for one in _rows(view)], 0.3, _NAME_WIDTH, _NAME_LINES)


def _parts_of_bars(rows: Sequence[Outcome]) -> list[dict[str, float]]:
    """For each row, shares of the wins by their labels. Players who are interchangeable throughout get one part."""
    if all(map(players.has_ranks, rows)):
        by_rank = ([share.value or 0 for share in players.shares_by_rank(one)] for one in rows)
        return [dict(zip(players.rank_labels(len(shares)), shares, strict=True)) for shares in by_rank]
    if all(one.all_are_alike for one in rows):
        return [{"All players": len(one.names) * fair_share(one)} for one in rows]
    return [
        {listed(group): sum(one.value(f"win_rate.{name}") for name in group) for group in groups_among(rows, one)}
        for one in rows
    ]


def _draw(ax: Axes, view: View) -> str:
    if len(view.outcomes) == 1:
        return players.WINS.draw(ax, view)
    rows = _rows(view)
    sizes_differ = len({len(one.names) for one in rows}) > 1
    parts_of_rows = _parts_of_bars(rows)
    names = list(dict.fromkeys(name for row in parts_of_rows for name in row))
    in_fair_shares = sizes_differ and not all(one.all_are_alike for one in rows)
    is_by_rank = all(map(players.has_ranks, rows))
    starts = np.zeros(len(rows))
    keys = []
    for seat, name in enumerate(names):
        shares = np.array([row.get(name, 0) for row in parts_of_rows])
        colour = palette.tint(palette.accent(), _FADING**seat) if is_by_rank else palette.player(seat)
        bars = ax.barh(range(len(rows)), shares, 0.7, left=starts, color=colour, edgecolor=palette.paper())
        keys.append(bars[0])
        for row, share in enumerate(shares):
            if share >= _ROOM_FOR_A_LABEL:
                text = f"{share * len(rows[row].names):.1f}×" if in_fair_shares else _whole_percent(share)
                ax.text(starts[row] + share / 2, row, text, ha="center", va="center", color=palette.text_on(colour))
        starts += shares
    parts.name_rows(ax, [one.label for one in rows], _NAME_WIDTH, _NAME_LINES)
    ax.set_xlim(0, 1)

    notes = ["Share of games won"]
    if in_fair_shares:
        notes.append("labels: times a fair share")
    if is_by_rank:
        notes.append("averaged over tables")
    elif any(one.inputs.unknowns for one in rows):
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
    if all(map(players.has_ranks, rows)):
        shares = sorted(one.value("best_win_rate") for one in rows)
        return f"A table's best player wins {from_to(_whole_percent(shares[0]), _whole_percent(shares[-1]))} of games"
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
    group = next(group for group in groups_among(rows, most) if best in group)
    if sizes_differ:
        wins = from_to(f"{fair_shares(least, best):.1f}", f"{fair_shares(most, best):.1f}") + " times a fair share"
    else:
        wins = from_to(*(_whole_percent(len(group) * one.value(f"win_rate.{best}")) for one in (least, most)))
        wins += " of games"
    finding = f"{best} wins {wins}" if len(group) == 1 else f"{listed(group)} together win {wins}"
    return f"At a best guess, {finding}" if is_guess else finding


def _whole_percent(share: float) -> str:
    """Only nothing is 0%, and only the whole is 100%."""
    return percent(Estimate(share, 0, 1))  # so wide an interval allows no decimals


def wins_chart(outcomes: Sequence[Outcome]) -> Chart:
    if len(outcomes) == 1:
        return players.WINS
    return Chart(_draw, height=_height, compares=True, is_informative=players.says_who_wins)
