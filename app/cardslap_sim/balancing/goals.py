"""What a search is after, and how a candidate's figures measure up to it."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from cardslap_analysis.findings.figures import exactly
from cardslap_analysis.statistics.estimates import estimate_all
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import Estimate, Metric
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_sim.config.plan import Plan
from cardslap_sim.config.settings import Goal
from cardslap_simulate.tables.setups import Setup

_DEFAULT = {"unfairness": Goal(max=0.05)}
# A game that never ends, or is over at once, is perfectly fair.
_GUARDS: dict[str, Mapping[str, float]] = {"unfinished_rate": {"max": 0.01}, "minutes.p10": {"min": 2}}
_SMALLEST_SCALE = 0.05
_RAREST_WIN = 0.005  # the same for any number of games, or a hopeless candidate would look worse for playing more

BONUS_SHARE = Metric("bonus_share", "share", "", "Largest share of a score that is bonus")  # with no ladder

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
        """The value, moved towards the wrong side by so many times its interval's reach."""
        value, worst = estimate.value, self.worst(estimate)
        if value is None or worst is None:
            return value
        reach = worst - value
        if self.metric.kind == "rate" and self.side > 0:
            # Room for what has never been seen shrinks with the games much faster than noise does.
            reach = min(reach, 1.5 * (value - (estimate.low or 0)))
        return value + margin * reach

    def is_met(self, figures: Figures) -> bool:
        """The whole interval must be inside, unless this guards against something that never happened."""
        estimate = figures[self.metric.name]
        return self.excess(0 if self.is_guard and estimate.value == 0 else self.worst(estimate)) <= 0


class Goals:
    def __init__(self, plan: Plan, setup: Setup, asked: Mapping[str, Goal], is_plain: bool) -> None:
        """A plain search has exact players and its own options, and so only the guards against a non-game."""
        analysis, players = plan.game.analysis, len(setup.players)
        metrics, guards = plan.metrics(setup) | {BONUS_SHARE.name: BONUS_SHARE}, {**_GUARDS, **analysis.guards}
        if not is_plain:
            each = analysis.player_guards(players)
            guards |= {f"{metric}.{name}": limits for metric, limits in each.items() for name in setup.names}
            guards[BONUS_SHARE.name] = {"max": 0.5}
        if plan.game.unknowns(setup):
            # A steep ladder is fair only because it hands the wins round.
            lively = {"winless_rate": Goal(max=0.1), "repeat_rate": Goal(min=1 / (4 * players))}
            asked = {"unfairness": Goal(max=0.15), **lively, **asked}
        asked = asked or _DEFAULT
        bounded = {name: goal for name, goal in asked.items() if goal.objective is None}
        guarded = {name: Goal(one.get("min"), one.get("max")) for name, one in guards.items() if name not in bounded}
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
        self._given_shares = analysis.findings().given_shares

    def figures(self, outcome: Outcome) -> tuple[dict[str, Estimate], float]:
        """Those that the search needs, and the largest share of anyone's score that is bonus."""
        found = estimate_all((outcome.specs[name] for name in self.metrics if name in outcome.specs), outcome.sample)
        given, series = max(self._given_shares(outcome).values(), default=0), outcome.inputs.series
        found[BONUS_SHARE.name] = exactly(0 if series and series.step else given)
        return {name: found.get(name, Estimate(None)) for name in self.metrics}, given

    def in_the_way(self, tried: Iterable[Figures]) -> list[Bound]:
        """The guards that are broken by the nearest rules that reach every goal."""

        def broken(figures: Figures) -> list[Bound]:
            return [bound for bound in self.bounds if bound.excess(figures[bound.metric.name].value) > 0]

        reaching = [figures for figures in tried if all(bound.is_guard for bound in broken(figures))]
        return broken(min(reaching, key=lambda figures: self.miss(figures, 0))) if reaching else []

    def miss(self, figures: Figures, margin: float) -> float:
        """0 where every value is inside its bound by `margin` times its interval's reach, and larger further out."""
        miss = 0.0
        for bound in self.bounds:
            excess = bound.excess(bound.padded(figures[bound.metric.name], margin))
            if excess > 0:
                miss += math.log1p(min(excess / max(abs(bound.limit), _SMALLEST_SCALE), 1e6))
                if bound.metric.name == "unfairness":
                    # Unfairness hardly moves while one player wins nearly always, but the others' odds do.
                    miss += min(excess / _SMALLEST_SCALE, 1) * float(self.log_odds(figures).std())
        return miss

    def log_odds(self, figures: Figures) -> Floats:
        """Each player's log win rate less the mean of them all: zeros at a fair table."""
        logs = np.array([math.log((figures[name].value or 0) + _RAREST_WIN) for name in self._wins])
        return logs - logs.mean()

    def cost(self, figures: Figures) -> float:
        """The objective, or without one unfairness. Lower is better."""
        value = figures[self.objective or "unfairness"].value
        return math.inf if value is None else self._sign * value

    def are_safe(self, figures: Figures, margin: float) -> bool:
        """Whether fresh games should confirm them."""
        return not self.miss(figures, margin) and all(
            one.worst(figures[one.metric.name]) is not None for one in self.bounds
        )
