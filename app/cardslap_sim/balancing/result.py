"""What a search found: for Python, in sentences, and as the files of its folder."""

import dataclasses
import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cardslap_analysis import findings
from cardslap_analysis.cut import reach
from cardslap_analysis.outcome import Outcome
from cardslap_analysis.phrases import cells, cells_against, exact_percent, percent
from cardslap_analysis.report import Cell, Grid, render
from cardslap_analysis.text import counted, listed, page, section, spelled
from cardslap_sim.balancing.goals import Bound, Goals
from cardslap_sim.balancing.trials import Trial
from cardslap_sim.config.changes import Change
from cardslap_sim.config.document import as_yaml
from cardslap_sim.config.loading import Loaded
from cardslap_sim.reporting.outputs import footer, json_bytes, write_report
from cardslap_sim.reporting.summary import as_json
from cardslap_sim.storage.folder import FORMAT, Folder
from cardslap_sim.version import __version__
from cardslap_simulate.fields import folded

NUDGE_MS = 50


@dataclasses.dataclass(frozen=True)
class Answer:
    loaded: Loaded
    goals: Goals
    changes: list[Change]
    before: Outcome
    after: Outcome
    nudged: dict[tuple[str, int], Outcome]  # by the player whose reflexes moved, and by how many ms
    runners_up: list[tuple[list[Change], Trial]]
    candidates: int
    skipped: int
    ran_out: bool  # the budget ended the search
    games: int
    folder: Path | None

    @property
    def unmet(self) -> list[Bound]:
        return [bound for bound in self.goals.bounds if not bound.is_met(self.after.metrics)]

    @property
    def title(self) -> str:
        plan = self.loaded.plan
        return f"{plan.title}: {plan.game.simulation.title}" if plan.title else plan.game.simulation.title

    @property
    def best_config(self) -> dict[str, Any]:
        tree = self.loaded.with_changes(self.changes)
        return {key: value for key, value in tree.items() if folded(key) not in ("balance", "variants", "sweep")}

    @property
    def verdict(self) -> str:
        if not self.unmet:
            changes = f"with {counted(len(self.changes), 'change')}" if self.changes else "as the rules stand"
            return f"The goals are met, {changes}."
        failures = []
        for bound in self.unmet:
            found = self.after.metrics[bound.metric.name]
            value, interval = cells_against(bound.metric, found, bound.limit)
            stands = f"it is {reach(self.after, bound.metric.name).say(value)} ({interval})"
            is_inside = bound.excess(found.value) <= 0
            failures.append(f"{_goal(bound)}, and {stands}" + ", which is not surely within that" * is_inside)
        verdict = f"No rules that were tried meet the goals. These come nearest, but {listed(failures)}."
        for bound in self.unmet:
            if bound.is_guard:
                name = bound.metric.name
                verdict += (
                    f" The goal on {name} ({bound.metric.label.lower()}) is built in, to rule out games that are fair"
                    " only because they are hardly games. A bound of your own under balance.goals replaces it."
                )
        return verdict + (" The budget ran out, and a larger balance.budget may find more." if self.ran_out else "")

    @functools.cached_property
    def card(self) -> list[str]:
        """The house rules that are new, to read aloud."""
        before, after = self.before.describe(), self.after.describe()
        usual = {*before.rules, *before.players, *before.assumed}
        new = [line for line in (*after.rules, *after.players) if line not in usual]
        lines = new if len(new) >= len(self.changes) else [*new, f"In the config: {_spelled(self.changes)}."]
        shares = self.loaded.plan.game.analysis.telling().given_shares(self.after)
        lines += [f"The bonus makes up about {share:.0%} of {name}'s score." for name, share in shares.items()]
        return lines or ["Keep your rules as they are."]

    @functools.cached_property
    def sentences(self) -> list[str]:
        def standing(outcome: Outcome) -> str:
            wins = [f"{name} {percent(rate)}" for name, rate in findings.ranking(outcome, "win_rate")]
            return f"wins go to {listed(wins)}. {findings.usual_length(outcome)}."

        def shift(nudge: tuple[str, int]) -> float:
            return abs(self.nudged[nudge].value(f"win_rate.{nudge[0]}") - self.after.value(f"win_rate.{nudge[0]}"))

        name, ms = max(self.nudged, key=shift)
        rate = percent(self.nudged[name, ms].metrics[f"win_rate.{name}"])
        skipped = f", and skipped {self.skipped:,} with changes that contradict each other" if self.skipped else ""
        return [
            f"Before, {standing(self.before)}",
            f"After, {standing(self.after)}",
            f"This rests on the players' reflexes: if {name} is really {_nudge(ms)}, {name} wins {rate}. "
            "The reflex-test command measures them.",
            f"The search tried {counted(self.candidates, 'candidate')}{skipped}. The figures after come from "
            f"{self.after.games:,} fresh games, of {self.games:,} in all.",
        ]

    def to_json(self) -> dict[str, Any]:
        plan = self.loaded.plan
        return {
            "met": not self.unmet,
            "changes": _by_path(self.changes),
            "metrics": as_json(self.after.metrics),
            "candidates": self.candidates,
            "games": self.games,
            "skipped": self.skipped,
            "fresh_games": self.after.games,
            "goals": [
                {"metric": one.metric.name, "max" if one.side > 0 else "min": one.limit, "met": one not in self.unmet}
                for one in self.goals.bounds
            ],
            "before": as_json(self.before.metrics),
            "sensitivity": [
                {"player": name, "shift_ms": ms, "metrics": as_json(_wins(outcome))}
                for (name, ms), outcome in self.nudged.items()
            ],
            "runners_up": [
                {"changes": _by_path(changes), "games": trial.games, "metrics": as_json(trial.figures)}
                for changes, trial in self.runners_up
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
        bounds = {bound.metric.name: bound for bound in self.goals.bounds}
        names = [*_wins(self.after), "minutes.median", "minutes.p90", "comeback_rate", *bounds, self.goals.objective]
        rows = []
        for spec in [self.after.specs[name] for name in dict.fromkeys(names) if name]:
            goals = [
                f"{_goal(one)}: {'not met' if one in self.unmet else 'met'}"
                for one in self.goals.bounds
                if one.metric == spec
            ]
            figures = [
                Cell(*cells(spec, one.metrics[spec.name]))
                for one in (self.before, self.after)
                if spec.name in one.specs
            ]
            rows.append([Cell(spec.label + f" ({spec.unit})" * bool(spec.unit), "; ".join(goals)), *figures])
        return Grid(["Metric", "Before", "After"], rows, "Under each value is its 95% interval.")

    def sensitivity(self) -> Grid:
        rows = [
            [Cell(f"{name} is {_nudge(ms)}"), *(Cell(percent(rate)) for rate in outcome.by_player("win_rate"))]
            for (name, ms), outcome in self.nudged.items()
        ]
        return Grid(["Wins, if", *self.after.names], rows)

    def trade_offs(self) -> Grid:
        names = dict.fromkeys(filter(None, ("unfairness", "minutes.median", self.goals.objective)))
        specs = [self.after.specs[name] for name in names]
        rows = [
            [
                Cell(_spelled(changes), f"up to {trial.given:.0%} of a score is bonus" * bool(trial.given)),
                *(Cell(*cells(spec, trial.figures[spec.name])) for spec in specs),
                Cell("no" if self.goals.miss(trial.figures, trial.games, 0) else "probably"),
            ]
            for changes, trial in self.runners_up
        ]
        note = "These figures come from the search's own games, so they flatter a little."
        labels = [spec.label + f" ({spec.unit})" * bool(spec.unit) for spec in specs]
        return Grid(["Changes", *labels, "Meets the goals"], rows, note)


def _wins(outcome: Outcome) -> dict[str, Any]:
    return {name: one for name, one in outcome.metrics.items() if name.startswith("win_rate.") or name == "unfairness"}


def _by_path(changes: Sequence[Change]) -> dict[str, Any]:
    return {change.path: change.value for change in changes}


def _spelled(changes: Sequence[Change]) -> str:
    return ", ".join(f"{change.path} = {spelled(change.value)}" for change in changes)


def _nudge(ms: int) -> str:
    return f"{abs(ms)} ms {'slower' if ms > 0 else 'faster'}"


def _goal(bound: Bound) -> str:
    limit = exact_percent(bound.limit) if bound.metric.is_percent else f"{bound.limit:g}"
    limit = limit.replace("%", " points") if bound.metric.kind in ("range", "edge") else limit
    return f"{bound.metric.name} should be at {'most' if bound.side > 0 else 'least'} {limit}"


def publish(answer: Answer, folder: Folder, report: bool) -> None:
    heading = "# The rules that `cardslap-sim balance` chose. `cardslap-sim run` plays them.\n"
    best = heading + as_yaml(answer.best_config)
    folder.write_outputs({"best.yaml": best.encode(), "balance.json": json_bytes(answer.to_json())})
    if not report:
        return
    from cardslap_analysis import charts

    sides = [dataclasses.replace(getattr(answer, side), variant=side) for side in ("before", "after")]
    pictures = [
        charts.Picture.of(f"wins_{one.variant}", charts.WINS, charts.View([one], ""), f"{one.variant.capitalize()}. ")
        for one in sides
    ]
    pictures.append(charts.Picture.of("lengths", charts.STILL_GOING, charts.View(sides, "minutes")))
    html = render(
        "balance.html",
        title=answer.title,
        answer=answer,
        described=answer.after.describe(),
        pictures=pictures,
        caveat=findings.CAVEAT,
        footer=footer(answer.loaded.plan),
    )
    write_report(folder, html, pictures)


class Balance:
    """What `balance` returns. Its figures come from fresh games, played once after the search had chosen."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer

    @property
    def met(self) -> bool:
        """Whether each goal's whole interval is inside its bound. If not, these are the nearest rules found."""
        return not self._answer.unmet

    @property
    def changes(self) -> dict[str, Any]:
        """The chosen values, by path."""
        return _by_path(self._answer.changes)

    @property
    def metrics(self) -> dict[str, dict[str, float | None]]:
        """Each metric's `value`, `low` and `high` under the chosen rules, as in balance.json."""
        return as_json(self._answer.after.metrics)

    @property
    def config(self) -> dict[str, Any]:
        """The config with the changes made, as in best.yaml. `run` takes it."""
        return self._answer.best_config

    @property
    def candidates(self) -> int:
        """How many sets of rules were played."""
        return self._answer.candidates

    @property
    def games(self) -> int:
        """How many games were played in all."""
        return self._answer.games

    @property
    def findings(self) -> list[str]:
        """The verdict, the rule card, and the table before and after, in sentences. Their wording may change."""
        return [self._answer.verdict, *self._answer.card, *self._answer.sentences, findings.CAVEAT]

    @property
    def folder(self) -> Path | None:
        """The results folder, if there is one."""
        return self._answer.folder

    def __str__(self) -> str:
        answer = self._answer
        lists = section("House rules", answer.card), section("What they do", answer.sentences)
        return page([answer.title, answer.verdict], *lists, [findings.CAVEAT])

    def __repr__(self) -> str:
        return f"<Balance: met={self.met}, changes={self.changes}>"

    def _repr_html_(self) -> str:
        answer = self._answer
        return render("notebook.html", lines=[answer.verdict, *answer.card], table=answer.before_and_after())
