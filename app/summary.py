"""A run's outcomes: as the summary files hold them, in sentences, and as charts."""

import functools
from typing import Any

import pandas as pd

from cardslap_sim import __version__
from cardslap_sim.analysis.comparison import comparisons
from cardslap_sim.analysis.estimates import Sample, estimate
from cardslap_sim.analysis.findings import caveats
from cardslap_sim.analysis.histogram import Floats
from cardslap_sim.analysis.metrics import Estimate
from cardslap_sim.analysis.outcome import Findings, Outcome
from cardslap_sim.analysis.text import counted
from cardslap_sim.config.plan import Plan, Scenario
from cardslap_sim.describing import describe
from cardslap_sim.simulate.setups import Setup
from cardslap_sim.simulate.timing import QUANTILES_PER_PLAYER, reflex_table
from cardslap_sim.storage.folder import FORMAT
from cardslap_sim.storage.ledger import Ledger
from cardslap_sim.storage.rows import sweep_columns

_FIGURES = ["value", "low", "high", "diff", "diff_low", "diff_high"]


def outcome_of(plan: Plan, scenario: Scenario, sample: Sample, baseline: Outcome | None = None) -> Outcome:
    setup = scenario.setup
    return Outcome(
        scenario.name,
        scenario.variant,
        scenario.sweep,
        scenario.changes,
        plan.game.scene(setup, plan.comeback),
        plan.metrics(setup),
        sample,
        baseline,
        inputs=functools.partial(describe, plan.game, setup),
        reflexes=functools.partial(_reflexes, plan, setup),
    )


def _reflexes(plan: Plan, setup: Setup) -> list[Floats]:
    players = plan.game.rules.seated(setup)
    return [reflex_table(player.reflex, QUANTILES_PER_PLAYER) / 1000 + player.shift_ms for player in players]


def is_precise(plan: Plan, scenario: Scenario, sample: Sample) -> bool:
    metrics = plan.metrics(scenario.setup)
    widths = {name: estimate(metrics[name], sample).half_width for name in plan.precision if name in metrics}
    return all(width is not None and width <= plan.precision[name] for name, width in widths.items())


def as_json(estimates: dict[str, Estimate]) -> dict[str, Any]:
    return {name: found._asdict() for name, found in estimates.items()}


class Summary:
    """Covers the scenarios that have games so far."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.plan = ledger, ledger.plan

    @functools.cached_property
    def _by_index(self) -> dict[int, Outcome]:
        outcomes: dict[int, Outcome] = {}
        for index, standing in sorted(self.ledger.standings.items()):
            scenario = self.plan.scenarios[index]
            baseline = None if scenario.baseline is None else outcomes.get(scenario.baseline)
            outcomes[index] = outcome_of(self.plan, scenario, standing.sample, baseline)
        return outcomes

    @property
    def outcomes(self) -> list[Outcome]:
        return list(self._by_index.values())

    @property
    def games(self) -> int:
        return sum(standing.games for standing in self.ledger.standings.values())

    def to_json(self) -> dict[str, Any]:
        plan = self.plan
        return {
            "format": FORMAT,
            "version": __version__,
            "game": plan.game.name,
            "model": plan.model,
            "seed": plan.seed,
            "complete": self.ledger.is_complete,
            "title": plan.title,
            "comeback": plan.comeback,
            "scenarios": [
                {
                    "name": outcome.name,
                    "variant": outcome.variant,
                    "sweep": outcome.sweep,
                    "games": outcome.games,
                    "metrics": as_json(outcome.metrics),
                    "versus_baseline": as_json(outcome.versus_baseline),
                    "rules": outcome.scene.rules,
                    "players": outcome.scene.players,
                }
                for outcome in self.outcomes
            ],
        }

    def to_frame(self) -> pd.DataFrame:
        indices, records = [], []
        for index, outcome in self._by_index.items():
            for name, found in outcome.metrics.items():
                change = outcome.versus_baseline.get(name, Estimate(None))
                records.append((outcome.name, outcome.variant, outcome.games, name, *found, *change))
                indices.append(index)
        frame = pd.DataFrame(records, columns=["scenario", "variant", "games", "metric", *_FIGURES])
        for position, (path, values) in enumerate(sweep_columns(self.plan).items(), start=2):
            frame.insert(position, path, values.to_pandas().to_numpy()[indices])
        return frame.astype(dict.fromkeys(_FIGURES, float))

    @functools.cached_property
    def findings(self) -> Findings:
        plan, outcomes, game = self.plan, self.outcomes, self.plan.game
        scope = counted(self.games, "game")
        if len(plan.scenarios) > 1:
            scope += f" in {counted(len(outcomes), 'scenario')}"
        notices = [] if self.ledger.is_complete else [self._partial_notice()]
        title, subtitle = (
            plan.title or game.words.TITLE,
            f"{game.words.TITLE}, {scope}" if plan.title else scope,
        )
        if not outcomes:
            return Findings(title, subtitle, notices, "", [], "", [], [])
        lead = outcomes[0]
        finished = [(plan.scenarios[index], one.sample) for index, one in self.ledger.standings.items() if one.is_done]
        if plan.precision and (short := sum(not is_precise(plan, *scenario) for scenario in finished)):
            notices.append(f"The cap on games came before the precision asked for, in {counted(short, 'scenario')}.")
        heading = f"In {lead.name}" if plan.sweep_paths else "In the baseline" if len(outcomes) > 1 else ""
        sentences = [lead.inputs().who, *game.findings.findings(lead)]
        compared, differences = comparisons(outcomes, game.metrics.HEADLINES)
        return Findings(title, subtitle, notices, heading, sentences, compared, differences, caveats(outcomes))

    def _partial_notice(self) -> str:
        planned = self.plan.games * len(self.plan.scenarios)
        return (
            f"These results are partial: {self.games:,} of {'up to ' * bool(self.plan.precision)}{planned:,} games. "
            "The same run command goes on from here."
        )
