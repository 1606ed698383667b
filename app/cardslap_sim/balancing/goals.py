"""What a search is after, and how a candidate's figures measure up to it."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from cardslap_analysis.findings.figures import exactly
from cardslap_analysis.statistics.estimates import estimate_all
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import EXPLOIT, Estimate, Metric
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_sim.balancing.exploits import may_invite_tricks
from cardslap_sim.balancing.idling import IDLE_SHARE, MOST_IDLE_SHARE
from cardslap_sim.balancing.space import Space
from cardslap_sim.config.plan import Plan
from cardslap_sim.config.settings import Goal
from cardslap_simulate.tables.setups import Setup

# A game that never ends, or is over at once, is perfectly fair.
_GUARDS: dict[str, Mapping[str, float]] = {"unfinished_rate": {"max": 0.01}, "minutes.p10": {"min": 2}}
_NEVER_LOOSENED = ("unfinished_rate", "series_minutes")  # a game must end, and a night fill its time
_RARE = 0.1  # of a guard's limit. Below that, a rate's interval only allows for families that were not drawn
_ROOM = 1.25  # for the noise in a figure by which a guard is loosened
_SMALLEST_SCALE = 0.05  # a miss counts as a share of its limit, or of this
_RAREST_WIN = 0.005  # the same for any number of games, or a hopeless candidate would look worse for playing more

BONUS_SHARE = Metric("bonus_share", "share", "", "Largest share of a score that is bonus")  # with no ladder
OF_THE_SEARCH = (BONUS_SHARE.name, IDLE_SHARE.name, EXPLOIT.name)  # figures that are no metrics of a run
NIGHTS_END = "series_minutes.p90"
_WEIGHTS = {NIGHTS_END: 10, IDLE_SHARE.name: 3}  # where all cannot be met, a little fairness must not buy these

Figures = Mapping[str, Estimate]


class Bound(NamedTuple):
    metric: Metric
    kind: Literal["min", "max"]
    limit: float
    is_guard: bool  # built in, and not asked for

    def excess(self, value: float | None) -> float:
        """How far a value is on the wrong side."""
        if value is None:
            return math.inf
        return value - self.limit if self.kind == "max" else self.limit - value

    def worst(self, estimate: Estimate) -> float | None:
        return estimate.high if self.kind == "max" else estimate.low

    def padded(self, estimate: Estimate, margin: float) -> float | None:
        """The value, moved towards the wrong side by so many times the distance to its interval's end."""
        value, worst = estimate.value, self.worst(estimate)
        if value is None or worst is None:
            return value
        distance = worst - value
        if self.metric.kind == "rate" and self.kind == "max":
            # A rare rate's interval mostly allows for what has not been seen, which more games soon rule out.
            distance = min(distance, 1.5 * (value - (estimate.low or 0)))
        return value + margin * distance

    def is_met(self, figures: Figures) -> bool:
        """The whole interval must be inside, unless this guards against something that hardly ever happened."""
        estimate = figures[self.metric.name]
        if self.is_guard and self.kind == "max" and estimate.value is not None and estimate.value <= _RARE * self.limit:
            return True
        return self.excess(self.worst(estimate)) <= 0


def _guards(plan: Plan, space: Space) -> dict[str, Goal]:
    analysis, setup = plan.game.analysis, space.base
    inputs = plan.game.inputs(setup, plan.comeback)
    guards = {**_GUARDS, **analysis.guards}
    if space.approach.guards_each_player:
        for metric, limits in analysis.player_guards(inputs).items():
            guards |= {f"{metric}.{name}": limits for name in setup.names}
        guards[BONUS_SHARE.name] = {"max": 0.5}
    if space.has_default_options:
        guards[IDLE_SHARE.name] = {"max": MOST_IDLE_SHARE}
        guards[EXPLOIT.name] = {"max": plan.game.simulation.advice.most_exploit}
    if space.minutes:
        guards["series_minutes"] = {"min": space.minutes / 2}
    if not space.can_change_rules:  # then a guard on slaps, say, is impossible at a table that has no patterns
        settled = set(analysis.settled(inputs))
        if analysis.noted_quantity in settled:
            settled.add(IDLE_SHARE.name)
        guards = {name: limits for name, limits in guards.items() if name.partition(".")[0] not in settled}
    return {name: Goal(limits.get("min"), limits.get("max")) for name, limits in guards.items()}


def _with_defaults(asked: Mapping[str, Goal], plan: Plan, space: Space) -> Mapping[str, Goal]:
    setup, players = space.base, len(space.base.players)
    if space.minutes:
        return {NIGHTS_END: Goal(max=space.minutes), "unfairness": Goal(max=0.15), **asked}
    if not plan.game.unknowns(setup):
        return asked or {"unfairness": Goal(max=0.05)}
    goals = {"unfairness": Goal(max=0.15)}
    if setup.legs >= 2 * players:  # in fewer games, somebody often wins none however fair they are
        # These rule out a steep ladder, which is fair only because it hands the wins round.
        goals["winless_rate"] = Goal(max=max(0.1, _winless_by_luck(players, setup.legs)))
        goals["repeat_rate"] = Goal(min=1 / (4 * players))
    return goals | dict(asked)


def _winless_by_luck(players: int, games: int) -> float:
    """How often somebody wins nothing at a perfectly fair table, rounded up to a whole percent."""
    terms = (
        (-1) ** (losers + 1) * math.comb(players, losers) * (1 - losers / players) ** games
        for losers in range(1, players)
    )
    return math.ceil(100 * sum(terms)) / 100


class Goals:
    def __init__(self, plan: Plan, space: Space, asked: Mapping[str, Goal]) -> None:
        metrics = plan.metrics(space.base) | {one.name: one for one in (BONUS_SHARE, IDLE_SHARE, EXPLOIT)}
        goals = _with_defaults(asked, plan, space)
        bounded = {name: goal for name, goal in goals.items() if goal.objective is None}
        guards = _guards(plan, space)
        guards = {name: goal for name, goal in guards.items() if name not in bounded}
        self.bounds: list[Bound] = []
        for name, goal in (bounded | guards).items():
            if goal.min is not None:
                self.bounds.append(Bound(metrics[name], "min", goal.min, is_guard=name in guards))
            if goal.max is not None:
                self.bounds.append(Bound(metrics[name], "max", goal.max, is_guard=name in guards))

        # On a night, what the family has asked for weighs as much as its end.
        self._weights = _WEIGHTS | dict.fromkeys(asked if space.minutes else (), _WEIGHTS[NIGHTS_END])
        self.guards_idling = IDLE_SHARE.name in guards
        self._guards_exploit, self._asks_for_exploit = EXPLOIT.name in guards, EXPLOIT.name in bounded
        self.objective = next((name for name, goal in goals.items() if goal.objective), None)
        self._maximizes = any(goal.objective == "maximize" for goal in goals.values())
        self._wins = [name for name in metrics if name.startswith("win_rate.")]
        self._needed = list(dict.fromkeys([*goals, *guards, *self._wins, "unfairness", "cards", "minutes.median"]))
        self._given_shares = plan.game.analysis.findings().given_shares

    def ask_no_more_than(self, plain: Figures) -> None:
        """Loosens each guard that the table would not safely pass with no handicaps, given its figures then."""
        for place, bound in enumerate(self.bounds):
            value = plain.get(bound.metric.name, Estimate(None)).value
            if bound.is_guard and value is not None and bound.metric.name not in _NEVER_LOOSENED:
                with_room = float(f"{value * (_ROOM if bound.kind == 'max' else 1 / _ROOM):.2g}")
                loosest = max if bound.kind == "max" else min
                self.bounds[place] = bound._replace(limit=loosest(bound.limit, with_room))

    def figures(self, outcome: Outcome) -> dict[str, Estimate]:
        """Those that the search needs. Idling and tricks take games of their own, and until then count as 0."""
        found = estimate_all((outcome.specs[name] for name in self._needed if name in outcome.specs), outcome.sample)
        has_ladder = outcome.inputs.series and outcome.inputs.series.step
        found[BONUS_SHARE.name] = exactly(0 if has_ladder else self.bonus_share(outcome))
        found[IDLE_SHARE.name] = found[EXPLOIT.name] = exactly(0)
        return {name: found.get(name, Estimate(None)) for name in self._needed}

    def most(self, metric: str) -> float:
        return min(
            (one.limit for one in self.bounds if (one.metric.name, one.kind) == (metric, "max")), default=math.inf
        )

    def bounds_exploit_at(self, setup: Setup) -> bool:
        return self._asks_for_exploit or (self._guards_exploit and may_invite_tricks(setup))

    def bonus_share(self, outcome: Outcome) -> float:
        """The largest share of anyone's score that is bonus."""
        return max(self._given_shares(outcome).values(), default=0)

    def in_the_way(self, tried: Sequence[Figures]) -> list[Bound]:
        """The goals that no rules reach. If there are none, the guards broken by the nearest that reach them all."""

        def broken(figures: Figures) -> list[Bound]:
            return [bound for bound in self.bounds if bound.excess(figures[bound.metric.name].value) > 0]

        out_of_reach = [bound for bound in self.bounds if all(bound in broken(figures) for figures in tried)]
        if out_of_reach:
            return out_of_reach
        reaching = [figures for figures in tried if all(bound.is_guard for bound in broken(figures))]
        return broken(min(reaching, key=lambda figures: self.miss(figures, 0))) if reaching else []

    def miss(self, figures: Figures, margin: float) -> float:
        """0 where every value is inside its bound by `margin` intervals, and larger further out."""
        miss = 0.0
        for bound in self.bounds:
            excess = bound.excess(bound.padded(figures[bound.metric.name], margin))
            if excess > 0:
                share_of_limit = excess / max(abs(bound.limit), _SMALLEST_SCALE)
                miss += self._weights.get(bound.metric.name, 1) * math.log1p(min(share_of_limit, 1e6))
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
        if value is None:
            return math.inf
        return -value if self._maximizes else value

    def are_safe(self, figures: Figures, margin: float) -> bool:
        """Whether fresh games should confirm them."""
        have_intervals = all(bound.worst(figures[bound.metric.name]) is not None for bound in self.bounds)
        return have_intervals and not self.miss(figures, margin)
