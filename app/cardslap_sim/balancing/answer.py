"""What a search found, in sentences, tables and JSON."""

import dataclasses
import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cardslap_analysis.findings import sentences
from cardslap_analysis.findings.cut_short import cut_effect, figure_text
from cardslap_analysis.findings.figures import cells, cells_against, exact_percent
from cardslap_analysis.findings.uncertainty import plausible_text
from cardslap_analysis.reports.tables import Cell, Grid
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import counted, listed, spelled
from cardslap_sim.balancing.goals import BONUS_SHARE, Bound, Figures, Goals
from cardslap_sim.balancing.trials import Trial
from cardslap_sim.config.loading import Loaded
from cardslap_sim.config.paths import Change
from cardslap_sim.config.setups import build
from cardslap_sim.reporting.summary import as_json, metrics_as_json
from cardslap_sim.storage.folder import FORMAT
from cardslap_sim.version import __version__
from cardslap_simulate.settings.reading import folded

NUDGE_MS = 50


class Choice(NamedTuple):
    """What the search chose, and how it went."""

    goals: Goals
    changes: list[Change]
    runners_up: list[tuple[list[Change], Trial]]
    in_the_way: list[Bound]  # guards without which some rules would have met the goals
    candidates: int
    skipped: int
    ran_out: bool  # the budget ended the search
    games: int
    fresh_games: int  # to confirm it on
    longest: float  # cards in a game, before or after
    is_stored: bool = False  # by an earlier version, so that `games` has the fresh ones too


@dataclasses.dataclass(frozen=True)
class Answer:
    loaded: Loaded
    choice: Choice
    before: Outcome
    after: Outcome
    nudged: dict[tuple[str, int], Outcome]  # by the player whose reflexes moved, and by how many ms
    games: int
    folder: Path | None = None

    @functools.cached_property
    def _figures(self) -> Figures:
        return self.choice.goals.figures(self.after)[0]

    @property
    def unmet(self) -> list[Bound]:
        return [bound for bound in self.choice.goals.bounds if not bound.is_met(self._figures)]

    @property
    def metrics(self) -> dict[str, Any]:
        return metrics_as_json(self.after, bool(self.after.inputs.unknowns))

    @property
    def caveat(self) -> str:
        return sentences.caveats([self.after])[-1]

    @property
    def warning(self) -> str:
        """For the card."""
        return "These rules are the nearest that were found, but they do not meet all the goals." * bool(self.unmet)

    @property
    def title(self) -> str:
        plan = self.loaded.plan
        return f"{plan.title}: {plan.game.simulation.title}" if plan.title else plan.game.simulation.title

    @property
    def best_config(self) -> dict[str, Any]:
        tree = self.loaded.with_changes(self.choice.changes)
        return {
            key: value for key, value in tree.items() if folded(key) not in ("balance", "variants", "sweep", "sample")
        }

    @property
    def verdict(self) -> str:
        if not self.unmet:
            changes = (
                f"with {counted(len(self.choice.changes), 'change')}" if self.choice.changes else "as the rules stand"
            )
            return f"The goals are met, {changes}."
        failures = []
        for bound in self.unmet:
            found = self._figures[bound.metric.name]
            value, interval = cells_against(bound.metric, found, bound.limit)
            if bound.metric is not BONUS_SHARE:
                value = f"{cut_effect(self.after, bound.metric.name).qualify(value)} ({interval})"
            is_inside = bound.excess(found.value) <= 0
            failures.append(f"{_goal(bound)}, and it is {value}" + ", which is not surely within that" * is_inside)
        verdict = f"No rules that were tried meet the goals. These come nearest, but {listed(failures)}."
        if all(bound.excess(self._figures[bound.metric.name].value) <= 0 for bound in self.unmet):
            verdict += " More games would narrow that."
        guards = [bound for bound in dict.fromkeys([*self.unmet, *self.choice.in_the_way]) if bound.is_guard]
        if guards:
            named = listed(
                f"{_goal(bound)} ({bound.metric.label[0].lower()}{bound.metric.label[1:]})" for bound in guards
            )
            verdict += f" What stands in the way is built in, to rule out games that are fair but no fun: {named}."
        if any(bound.metric is not BONUS_SHARE for bound in guards):
            verdict += " A bound of your own on that metric, under balance.goals, replaces it."
        if any(bound.metric is BONUS_SHARE for bound in guards):
            verdict += " With a series and its ladder, a bonus may be larger."
        return verdict + (
            " The budget ran out, and a larger balance.budget may find more." if self.choice.ran_out else ""
        )

    @functools.cached_property
    def house_rules(self) -> list[str]:
        """Those that are new, to read aloud."""
        usual = set(self.before.describe().rules)
        lines = [line for line in self.after.describe().rules if line not in usual] + self.beside_the_card
        shares = self.loaded.plan.game.analysis.findings().given_shares(self.after)
        lines += [f"The bonus makes up about {share:.0%} of {name}'s score." for name, share in shares.items()]
        return lines or ["Keep your rules as they are."]

    @functools.cached_property
    def beside_the_card(self) -> list[str]:
        """The changes that no card can ask for, such as quicker reflexes."""
        loaded, changes = self.loaded, self.choice.changes

        def card_with(changes: list[Change]) -> Any:
            setup = build(loaded.base, [*loaded.common, *changes]).setup
            return setup and loaded.plan.game.simulation.card(setup)

        def is_unseen(change: Change) -> bool:
            others = [other for other in changes if other is not change]
            return not change.path.startswith("series") and card_with(others) == card_with(changes)

        unseen = list(filter(is_unseen, changes))
        return [f"The figures also assume this, which people cannot simply do: {_spelled(unseen)}."] * bool(unseen)

    @functools.cached_property
    def sentences(self) -> list[str]:
        def standing(outcome: Outcome) -> str:
            return f"{sentences.shares_of_wins(outcome)}. {sentences.usual_length(outcome)}."

        def shift(nudge: tuple[str, int]) -> float:
            return abs(self.nudged[nudge].value(f"win_rate.{nudge[0]}") - self.after.value(f"win_rate.{nudge[0]}"))

        name, ms = max(self.nudged, key=shift)
        rate, series = figure_text(self.nudged[name, ms], f"win_rate.{name}"), self.after.inputs.series
        skipped = (
            f", and skipped {self.choice.skipped:,} with changes that contradict each other"
            if self.choice.skipped
            else ""
        )
        return [
            f"Before, {standing(self.before)}",
            f"After, {standing(self.after)}",
            *([f"{sentences.in_series(self.after)}."] if series else []),
            f"If {name} is really {_nudge(ms)}, {name} wins {rate}."
            + " A series would correct for that." * (not (series and series.step)),
            f"The search tried {counted(self.choice.candidates, 'candidate')}{skipped}. The figures after come from "
            f"{self.after.games:,} fresh games, of {self.games:,} in all.",
        ]

    def to_json(self) -> dict[str, Any]:
        plan = self.loaded.plan
        return {
            "met": not self.unmet,
            "changes": by_path(self.choice.changes),
            "metrics": self.metrics,
            "candidates": self.choice.candidates,
            "games": self.games,
            "skipped": self.choice.skipped,
            "fresh_games": self.after.games,
            "goals": [
                {"metric": one.metric.name, "max" if one.side > 0 else "min": one.limit, "met": one not in self.unmet}
                for one in self.choice.goals.bounds
                if one.metric is not BONUS_SHARE or one in self.unmet
            ],
            "before": metrics_as_json(self.before, bool(self.before.inputs.unknowns)),
            "sensitivity": [
                {"player": name, "shift_ms": ms, "metrics": as_json(_wins(outcome))}
                for (name, ms), outcome in self.nudged.items()
            ],
            "runners_up": [
                {
                    "changes": by_path(changes),
                    "games": trial.games,
                    "metrics": as_json({name: one for name, one in trial.figures.items() if name != BONUS_SHARE.name}),
                }
                for changes, trial in self.choice.runners_up
            ],
            **{
                "format": FORMAT,
                "version": __version__,
                "game": plan.game.name,
                "model": plan.model,
                "seed": plan.seed,
            },
        }

    def before_and_after(self) -> Grid:
        bounds = {bound.metric.name: bound for bound in self.choice.goals.bounds}
        names = [
            *_wins(self.after),
            "minutes.median",
            "minutes.p90",
            "comeback_rate",
            *bounds,
            self.choice.goals.objective,
        ]
        rows = []
        for spec in [self.after.specs[name] for name in dict.fromkeys(names) if name in self.after.specs]:
            goals = [
                f"{_goal(one)}: {'not met' if one in self.unmet else 'met'}"
                for one in self.choice.goals.bounds
                if one.metric == spec
            ]
            figures = [
                _cell(one, spec.name) if spec.name in one.specs else Cell("–") for one in (self.before, self.after)
            ]
            rows.append([Cell(spec.label + f" ({spec.unit})" * bool(spec.unit), "; ".join(goals)), *figures])
        return Grid(
            ["Metric", "Before", "After"],
            rows,
            f"Under each value is its plausible range, or else its {self.after.level} interval.",
        )

    def sensitivity(self) -> Grid:
        rows = [
            [Cell(f"{name} is {_nudge(ms)}"), *(Cell(figure_text(outcome, f"win_rate.{one}")) for one in outcome.names)]
            for (name, ms), outcome in self.nudged.items()
        ]
        return Grid(["Wins, if", *self.after.names], rows)

    def trade_offs(self) -> Grid:
        names = dict.fromkeys(filter(None, ("unfairness", "minutes.median", self.choice.goals.objective)))
        specs = [self.after.specs[name] for name in names]
        rows = [
            [
                Cell(_spelled(changes), f"up to {trial.given:.0%} of a score is bonus" * bool(trial.given)),
                *(Cell(*cells(spec, trial.figures[spec.name])) for spec in specs),
                Cell("no" if self.choice.goals.miss(trial.figures, 0) else "probably"),
            ]
            for changes, trial in self.choice.runners_up
        ]
        note = "These figures come from the search's own games, so they flatter a little."
        labels = [spec.label + f" ({spec.unit})" * bool(spec.unit) for spec in specs]
        return Grid(["Changes", *labels, "Meets the goals"], rows, note)


def _cell(outcome: Outcome, metric: str) -> Cell:
    value, interval = cells(outcome.specs[metric], outcome.metrics[metric])
    return Cell(
        cut_effect(outcome, metric).sign + value,
        f"plausibly {plausible_text(outcome, metric)}" if metric in outcome.plausible else interval,
    )


def _wins(outcome: Outcome) -> dict[str, Any]:
    return {name: one for name, one in outcome.metrics.items() if name.startswith("win_rate.") or name == "unfairness"}


def by_path(changes: Sequence[Change]) -> dict[str, Any]:
    return {change.path: change.value for change in changes}


def _spelled(changes: Sequence[Change]) -> str:
    return ", ".join(f"{change.path} = {spelled(change.value)}" for change in changes)


def _nudge(ms: int) -> str:
    return f"{abs(ms)} ms {'slower' if ms > 0 else 'faster'}"


def _goal(bound: Bound) -> str:
    size = bound.limit if bound.limit == round(bound.limit, 8) else round(bound.limit, 4)  # such as 1 / 9
    limit = exact_percent(size) if bound.metric.is_percent else f"{size:g}"
    limit = limit.replace("%", " points") if bound.metric.kind in ("range", "edge") else limit
    return f"{bound.metric.name} should be at {'most' if bound.side > 0 else 'least'} {limit}"
