"""What a search is after, and how a candidate's figures measure up to it."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from cardslap_analysis.histogram import Floats
from cardslap_analysis.metrics import Estimate, Metric
from cardslap_sim.config.settings import Goal

_DEFAULT = {"unfairness": Goal(max=0.05)}
# A game that never ends, or is over at once, is perfectly fair.
_GUARDS = {"unfinished_rate": {"max": 0.01}, "minutes.p10": {"min": 2}}
_SMALLEST_SCALE = 0.05

Figures = Mapping[str, Estimate]


class Bound(NamedTuple):
    metric: Metric
    side: int  # 1 for a maximum, -1 for a minimum
    limit: float
    is_guard: bool

    def excess(self, value: float | None) -> float:
        """How far a value is on the wrong side."""
        return math.inf if value is None else self.side * (value - self.limit)

    def worst(self, estimate: Estimate) -> float | None:
        return estimate.high if self.side > 0 else estimate.low

    def padded(self, estimate: Estimate, margin: float) -> float | None:
        """The value, moved towards the wrong side: with a margin of 1, to the end of its interval."""
        value, worst = estimate.value, self.worst(estimate)
        return value if value is None or worst is None else worst + (margin - 1) * (worst - value)

    def is_met(self, figures: Figures, margin: float = 1) -> bool:
        """The whole interval must be inside."""
        estimate = figures[self.metric.name]
        return self.worst(estimate) is not None and self.excess(self.padded(estimate, margin)) <= 0


class Goals:
    def __init__(
        self, asked: Mapping[str, Goal], guards: Mapping[str, Mapping[str, float]], metrics: Mapping[str, Metric]
    ) -> None:
        asked = asked or _DEFAULT
        bounded = {name: goal for name, goal in asked.items() if goal.objective is None}
        guarded = {name: Goal(**limits) for name, limits in {**_GUARDS, **guards}.items() if name not in bounded}  # type: ignore[arg-type]
        self.bounds = [
            Bound(metrics[name], side, limit, name in guarded)
            for name, goal in (bounded | guarded).items()
            for side, limit in ((-1, goal.min), (1, goal.max))
            if limit is not None
        ]
        self.objective = next((name for name, goal in asked.items() if goal.objective), None)
        self._sign = -1 if self.objective and asked[self.objective].objective == "maximize" else 1
        self._wins = [name for name in metrics if name.startswith("win_rate.")]
        always = ("unfairness", "cards", "minutes.median")
        self.metrics = list(dict.fromkeys([*asked, *guarded, *self._wins, *always]))

    def miss(self, figures: Figures, games: int, margin: float) -> float:
        """0 where every value is inside its bound by `margin` times its interval's reach, and larger further out."""
        miss = 0.0
        for bound in self.bounds:
            excess = bound.excess(bound.padded(figures[bound.metric.name], margin))
            if excess > 0:
                miss += math.log1p(min(excess / max(abs(bound.limit), _SMALLEST_SCALE), 1e6))
                if bound.metric.name == "unfairness":
                    # Unfairness hardly moves while one player wins nearly always, but the others' odds do.
                    miss += min(excess / _SMALLEST_SCALE, 1) * float(self.log_odds(figures, games).std())
        return miss

    def log_odds(self, figures: Figures, games: int) -> Floats:
        """Each player's log win rate less the mean of them all: zeros at a fair table."""
        logs = np.array([math.log((figures[name].value or 0) + 0.5 / games) for name in self._wins])
        return logs - logs.mean()

    def cost(self, figures: Figures) -> float:
        """The objective, or without one unfairness. Lower is better."""
        value = figures[self.objective or "unfairness"].value
        return math.inf if value is None else self._sign * value

    def are_met(self, figures: Figures, margin: float) -> bool:
        return all(bound.is_met(figures, margin) for bound in self.bounds)
