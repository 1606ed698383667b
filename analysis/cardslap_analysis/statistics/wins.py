"""Who won some games, and little else. A search compares thousands of tables, and needs no more of each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cardslap_analysis.inputs import MICROSECONDS_PER_MINUTE
from cardslap_analysis.statistics.estimates import Sample, difference, estimate, is_tallied
from cardslap_analysis.statistics.metrics import Estimate, Metric, rate
from cardslap_analysis.statistics.tally import Quantities, Tally


def quantities_of_wins(arrays: Mapping[str, Any], players: int) -> Quantities:
    winner = arrays["winner"]
    per_game = {f"win_rate.{seat}": winner == seat for seat in range(players)}
    lengths = {name: arrays[name] for name in ("cards", "clock")}
    is_unfinished = (winner < 0) & (arrays.get("drawn", 0) == 0)
    return Quantities(per_game | lengths | {"unfinished_rate": is_unfinished}, {}, {})


class Wins(NamedTuple):
    tally: Tally  # of those quantities
    confidence: float

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def cards(self) -> float:
        """In an average game."""
        return self.tally.sum("cards") / self.games

    @property
    def minutes(self) -> float:
        return self.tally.sum("clock") / self.games / MICROSECONDS_PER_MINUTE

    @property
    def unfinished_rate(self) -> float:
        return self.tally.sum("unfinished_rate") / self.games

    def share(self, seat: int) -> float:
        return self.tally.sum(f"win_rate.{seat}") / self.games

    def of(self, seat: int) -> Estimate:
        return estimate(self._metric(seat), Sample(self.tally))

    def figure(self, metric: Metric) -> Estimate | None:
        """If it is one of the few that these games tell."""
        is_told = metric.kind in ("mean", "rate") and is_tallied(metric, self.tally)
        return estimate(metric, Sample(self.tally)) if is_told else None

    def gain_over(self, usual: "Wins", seat: int, alike: Sequence[int] = ()) -> Estimate:
        """The interval allows for both having been played by the same people.

        Where the seats `alike` are interchangeable at the usual table, their wins there are averaged.
        """
        metric, seats = self._metric(seat), alike or [seat]
        together = np.sum([usual.tally.batch_sums[f"win_rate.{one}"] for one in seats], axis=0).tolist()
        pooled = replace(usual.tally, batch_sums={metric.source: together})
        return difference(metric, Sample(self.tally), metric._replace(per=len(seats)), Sample(pooled))

    def _metric(self, seat: int) -> Metric:
        return rate(f"win_rate.{seat}", "Wins")._replace(confidence=self.confidence)
