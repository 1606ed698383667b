"""What a search found, and that as JSON."""

import copy
import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardslap_analysis.findings.tonight import Expected
from cardslap_analysis.inputs import Description
from cardslap_analysis.statistics.checks import Check
from cardslap_analysis.statistics.metrics import EXPLOIT, Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_sim.balancing.exploits import Gain, exploit, tips
from cardslap_sim.balancing.goals import OF_THE_SEARCH, Bound, Goals
from cardslap_sim.balancing.idling import IDLE_SHARE, idle_share
from cardslap_sim.balancing.trials import Trial
from cardslap_sim.config.idle import tree_without_idle
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import Change, without
from cardslap_sim.reporting.summary import as_json, metrics_as_json
from cardslap_sim.storage.upgrading import FORMAT
from cardslap_sim.version import __version__
from cardslap_simulate.tables.setups import Setup


class RunnerUp(NamedTuple):
    changes: list[Change]
    trial: Trial


class Nudge(NamedTuple):
    """A player whose reflexes are not as assumed."""

    name: str
    ms: int  # slower

    def __str__(self) -> str:
        return f"{abs(self.ms)} ms {'slower' if self.ms > 0 else 'faster'}"


class Choice(NamedTuple):
    """What the search chose, and how it went."""

    goals: Goals
    changes: list[Change]
    runners_up: list[RunnerUp]
    in_the_way: list[Bound]  # goals that no rules reached, or else guards without which some would have
    candidates: int
    skipped: int
    ran_out: bool  # the budget ended the search
    fresh_games: int  # to confirm it on
    most_cards: float  # in an average game, before or after


@dataclasses.dataclass(frozen=True)
class Answer:
    loaded: Loaded
    choice: Choice
    setup: Setup  # with the choice's changes
    before: Outcome
    after: Outcome
    nudged: dict[Nudge, dict[str, Estimate]]  # the win rates and their gap
    idle: dict[str, Estimate]  # each player's win rate if they do not try
    gains: list[Gain] | None  # by each one's best way to play, if that was looked for
    games: int
    checks: Sequence[Check]  # of the model, against the games that were noted

    @functools.cached_property
    def figures(self) -> dict[str, Estimate]:
        figures = self.choice.goals.figures(self.after)
        return figures | {IDLE_SHARE.name: idle_share(self.idle, self.after.metrics), EXPLOIT.name: self.exploit}

    @property
    def exploit(self) -> Estimate:
        if self.gains is None and self.choice.goals.bounds_exploit_at(self.setup):
            return Estimate(None)
        return exploit(self.gains or [])

    @property
    def best_trick(self) -> Gain | None:
        return max(self.gains or [], key=lambda gain: gain.worth, default=None)

    @property
    def tips(self) -> list[str]:
        return tips(self.gains or [], len(self.setup.players))

    @property
    def described(self) -> Description:
        """The chosen rules, with the tips on their card."""
        described = self.after.describe()
        return described._replace(card=described.card._replace(tips=tuple(self.tips)))

    @property
    def unmet(self) -> list[Bound]:
        return [bound for bound in self.choice.goals.bounds if not bound.is_met(self.figures)]

    @functools.cached_property
    def metrics(self) -> dict[str, Any]:
        searched = {} if self.gains is None else as_json({EXPLOIT.name: self.exploit})
        return _metrics(self.after) | searched

    @property
    def expected(self) -> Expected:
        """For the card."""
        return self.loaded.plan.game.analysis.findings().expected(self.after).checked_by(self.checks)

    @property
    def title(self) -> str:
        plan = self.loaded.plan
        return ": ".join(filter(None, (plan.title, plan.game_title)))

    @property
    def best_config(self) -> dict[str, Any]:
        tree = tree_without_idle(self.loaded, self.choice.changes)
        tree = without(tree, "balance", "variants", "sweep", "sample")
        return copy.deepcopy(self.loaded.document.deck_files.written_out(tree))

    def _exploit_as_json(self) -> dict[str, Any] | None:
        if self.gains is None:
            return None
        trick = self.best_trick
        return self.exploit._asdict() | {"player": trick and trick.player, "changes": trick.changes if trick else {}}

    def to_json(self) -> dict[str, Any]:
        plan, choice = self.loaded.plan, self.choice
        return {
            "met": not self.unmet,
            "changes": by_path(choice.changes),
            "metrics": self.metrics,
            "candidates": choice.candidates,
            "games": self.games,
            "skipped": choice.skipped,
            "fresh_games": self.after.games,
            "goals": [
                {"metric": bound.metric.name, bound.kind: bound.limit, "met": bound not in self.unmet}
                for bound in choice.goals.bounds
                if bound.metric.name in self.metrics or bound in self.unmet
            ],
            "idle": as_json(self.idle),
            "exploit": self._exploit_as_json(),
            "tips": self.tips,
            "before": metrics_as_json(self.before, bool(self.before.inputs.unknowns)),
            "sensitivity": [
                {"player": nudge.name, "shift_ms": nudge.ms, "metrics": as_json(wins)}
                for nudge, wins in self.nudged.items()
            ],
            "runners_up": [
                {
                    "changes": by_path(changes),
                    "games": trial.games,
                    "metrics": as_json({name: one for name, one in trial.figures.items() if name not in OF_THE_SEARCH}),
                }
                for changes, trial in choice.runners_up
            ],
            "format": FORMAT,
            "version": __version__,
            "game": plan.game.name,
            "model": plan.model,
            "seed": plan.seed,
        }


def _metrics(outcome: Outcome) -> dict[str, Any]:
    return metrics_as_json(outcome.as_played, bool(outcome.inputs.unknowns))


def wins_among(metrics: Mapping[str, Estimate]) -> dict[str, Estimate]:
    return {name: one for name, one in metrics.items() if name.startswith("win_rate.") or name == "unfairness"}


def by_path(changes: Sequence[Change]) -> dict[str, Any]:
    return {change.path: change.value for change in changes}
