"""Sets what was noted beside what the learned tables give when they play the same games."""

from collections.abc import Sequence

import numpy as np

from cardslap_analysis.statistics.checks import SLAPS_PER_GAME, Check
from cardslap_analysis.statistics.histogram import Floats
from cardslap_sim.learning.pooling import Group, Sums

FALSE_ALARMS = 0.1  # the most often that any check fails on a record that the model itself made
_DIGITS = 6


def checks(
    groups: Sequence[Group], played: Sequence[Sums], counted: str, draws_count: bool, rng: np.random.Generator
) -> list[Check]:
    """`counted` is slaps or scores. `draws_count` is whether the model has games that nobody wins."""
    if not draws_count:
        played = [_without_noted_draws(group, sums, rng) for group, sums in zip(groups, played, strict=True)]
    noted = _figures(groups, [group.noted for group in groups], counted, draws_count)
    found = []
    for what, values in _figures(groups, played, counted, draws_count).items():
        tail = FALSE_ALARMS / 2 / len(noted)  # Bonferroni's
        ends = np.quantile(values, tail, method="lower"), np.quantile(values, 1 - tail, method="higher")
        real, expected, low, high = (float(f"{one:.{_DIGITS}g}") for one in (noted[what][0], values.mean(), *ends))
        found.append(Check(what, real, expected, low, high, fits=low <= real <= high))
    return [check for check in found if check.what != SLAPS_PER_GAME or not check.fits]


def _without_noted_draws(group: Group, played: Sums, rng: np.random.Generator) -> Sums:
    """Where draws were noted that the model cannot give, each table counts as few winners as were noted."""
    winners = int(group.noted.wins[0, :-1].sum())
    if not group.kind.has_wins or winners == group.games:
        return played
    wins = [rng.multivariate_hypergeometric(row, winners) for row in played.wins.astype(int)]
    return played._replace(wins=np.array(wins, float))


def _figures(groups: Sequence[Group], sums: Sequence[Sums], counted: str, draws_count: bool) -> dict[str, Floats]:
    """By check, a value for each table: wins in all, a share of the slaps, and the rest as a game's average."""
    amounts: dict[str, Floats] = {}
    wholes: dict[str, Floats] = {}
    for group, (wins, totals, minutes) in zip(groups, sums, strict=True):
        whole = totals.sum(axis=1) if counted == "slaps" else np.array(group.games)
        tells_of_wins = draws_count or group.noted.wins[0, :-1].any()  # or else every table has 0 wins too
        for seat, name in enumerate(group.kind.names):
            if group.kind.has_wins and tells_of_wins:
                _add(amounts, f"wins.{name}", wins[:, seat])
            if group.kind.has_totals and (counted != "slaps" or group.noted.totals.any()):  # no slaps have no shares
                _add(amounts, f"{counted}.{name}", totals[:, seat])
                _add(wholes, f"{counted}.{name}", whole)
        if group.kind.has_totals and counted == "slaps":
            _add(amounts, SLAPS_PER_GAME, whole)
            _add(wholes, SLAPS_PER_GAME, np.array(group.games))
        if group.kind.has_minutes:
            _add(amounts, "minutes", minutes[:, 0])
            _add(wholes, "minutes", np.array(group.games))
    order = ["wins", counted, SLAPS_PER_GAME, "minutes"]
    in_order = sorted(amounts, key=lambda what: order.index(what.partition(".")[0]))
    return {what: amounts[what] / np.maximum(wholes.get(what, 1), 1) for what in in_order}


def _add(sums: dict[str, Floats], what: str, values: Floats) -> None:
    sums[what] = sums.get(what, 0) + values
