"""Sets what was noted beside what the learned tables give when they play the same games."""

from collections.abc import Sequence

import numpy as np

from cardslap_analysis.statistics.checks import Check
from cardslap_analysis.statistics.histogram import Floats
from cardslap_sim.learning.record import Group, Sums

FALSE_ALARMS = 0.1  # the most often that any check fails on a record that the model itself made
_DIGITS = 6


def checks(
    groups: Sequence[Group], played: Sequence[Sums], counted: str, draws_count: bool, rng: np.random.Generator
) -> list[Check]:
    """`counted` is slaps or scores. `draws_count` is whether the model has games that nobody wins."""
    if not draws_count:
        played = [_without_noted_draws(group, sums, rng) for group, sums in zip(groups, played, strict=True)]
    noted = _figures(groups, [group.noted for group in groups], counted)
    tail = FALSE_ALARMS / 2 / len(noted)  # Bonferroni's
    found = []
    for what, values in _figures(groups, played, counted).items():
        ends = np.quantile(values, tail, method="lower"), np.quantile(values, 1 - tail, method="higher")
        real, expected, low, high = (float(f"{one:.{_DIGITS}g}") for one in (noted[what][0], values.mean(), *ends))
        found.append(Check(what, real, expected, low, high, fits=low <= real <= high))
    return found


def _without_noted_draws(group: Group, played: Sums, rng: np.random.Generator) -> Sums:
    """Where draws were noted that the model cannot give, each table counts as few winners as were noted."""
    winners = int(group.noted.wins[0, :-1].sum())
    if not group.kind.has_wins or winners == group.games:
        return played
    wins = [rng.multivariate_hypergeometric(row, winners) for row in played.wins.astype(int)]
    return played._replace(wins=np.array(wins, float))


def _figures(groups: Sequence[Group], sums: Sequence[Sums], counted: str) -> dict[str, Floats]:
    """By check, a value for each table: wins in all, a share of the slaps, and a game's average score and minutes."""
    amounts: dict[str, Floats] = {}
    wholes: dict[str, Floats] = {}
    for group, (wins, totals, minutes) in zip(groups, sums, strict=True):
        whole = totals.sum(axis=1) if counted == "slaps" else np.array(group.games)
        for seat, name in enumerate(group.kind.names):
            if group.kind.has_wins:
                _add(amounts, f"wins.{name}", wins[:, seat])
            if group.kind.has_totals:
                _add(amounts, f"{counted}.{name}", totals[:, seat])
                _add(wholes, f"{counted}.{name}", whole)
        if group.kind.has_minutes:
            _add(amounts, "minutes", minutes[:, 0])
            _add(wholes, "minutes", np.array(group.games))
    order = ["wins", counted, "minutes"]
    in_order = sorted(amounts, key=lambda what: order.index(what.partition(".")[0]))
    return {what: amounts[what] / np.maximum(wholes.get(what, 1), 1) for what in in_order}


def _add(sums: dict[str, Floats], what: str, values: Floats) -> None:
    sums[what] = sums.get(what, 0) + values
