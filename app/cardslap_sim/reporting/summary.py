"""A run's outcomes: as the summary files hold them, in sentences, and as charts."""

import functools
from collections.abc import Callable, Collection
from typing import Any

import pandas as pd

from cardslap_analysis.findings.comparison import comparisons, cutoff
from cardslap_analysis.findings.sentences import caveats, own_rates
from cardslap_analysis.findings.uncertainty import how_to_find_out
from cardslap_analysis.statistics import effects
from cardslap_analysis.statistics.estimates import Sample, is_tallied
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Findings, Outcome
from cardslap_analysis.statistics.tally import KEPT_DRAWS
from cardslap_analysis.text import counted
from cardslap_sim.config.plan import Plan, Scenario
from cardslap_sim.engine.chunks import draws_of
from cardslap_sim.engine.playing import is_precise
from cardslap_sim.reporting.describing import describe, doubted_entries, doubts_of_blocks
from cardslap_sim.reporting.lessons import what_was_learned
from cardslap_sim.storage.folder import FORMAT
from cardslap_sim.storage.learned import Learned
from cardslap_sim.storage.rows import sweep_columns
from cardslap_sim.storage.store import Store
from cardslap_sim.version import __version__
from cardslap_simulate.players.timing import QUANTILES_PER_PLAYER, reflex_table
from cardslap_simulate.settings.reading import folded
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.paths import in_words

_FIGURES = ["value", "low", "high", "diff", "diff_low", "diff_high"]
_PLAUSIBLE, _NO_RANGE = ["plausible_low", "plausible_high"], (None, None)


def outcome_of(
    plan: Plan,
    scenario: Scenario,
    sample: Sample,
    learned: Learned,
    baseline: Outcome | None = None,
    without: Collection[str] = (),
    cutoff: Callable[[], float] = lambda: 0.0,
) -> Outcome:
    setup = scenario.setup
    return Outcome(
        scenario.name,
        scenario.variant,
        scenario.sweep,
        scenario.changes,
        plan.game.inputs(setup, plan.comeback),
        {name: metric for name, metric in plan.metrics(setup).items() if name not in without},
        sample,
        baseline,
        describe=functools.partial(describe, plan.game, setup),
        reflexes=functools.partial(_reflexes, plan, setup, learned),
        unknowns=lambda: draws_of(plan, setup, learned).values(0, min(sample.tally.blocks, KEPT_DRAWS)),
        words=lambda path, with_unit: in_words(path, setup.names, with_unit=with_unit),
        cutoff=cutoff,
    )


def _reflexes(plan: Plan, setup: Setup, learned: Learned) -> list[Floats]:
    draws = draws_of(plan, setup, learned)
    shifts = draws.lineups(0, KEPT_DRAWS * draws.block).habits["shift_ms"].mean(axis=0)
    players = zip(plan.game.simulation.seated(setup), shifts, strict=True)
    return [reflex_table(player.reflex, QUANTILES_PER_PLAYER) / 1000 + shift for player, shift in players]


def as_json(estimates: dict[str, Estimate]) -> dict[str, Any]:
    return {name: found._asdict() for name, found in estimates.items()}


def metrics_as_json(outcome: Outcome, is_uncertain: bool) -> dict[str, Any]:
    found = as_json(outcome.metrics)
    for name, figures in found.items() if is_uncertain else ():
        figures.update(zip(_PLAUSIBLE, outcome.plausible.get(name, _NO_RANGE), strict=True))
    return found


class Summary:
    """Covers the scenarios that have games so far."""

    def __init__(self, store: Store) -> None:
        self.store, self.plan = store, store.plan

    @functools.cached_property
    def _by_index(self) -> dict[int, Outcome]:
        outcomes: dict[int, Outcome] = {}
        too_new = {  # for a folder that an earlier version began
            name
            for index, entry in self.store.entries.items()
            for name, metric in self.plan.metrics(self.plan.scenarios[index].setup).items()
            if not is_tallied(metric, entry.sample.tally)
        }
        for index, entry in sorted(self.store.entries.items()):
            scenario = self.plan.scenarios[index]
            baseline = None if scenario.baseline is None else outcomes.get(scenario.baseline)
            outcomes[index] = outcome_of(
                self.plan, scenario, entry.sample, self.store.learned, baseline, too_new, lambda: self._cutoff
            )
        return outcomes

    @property
    def outcomes(self) -> list[Outcome]:
        return list(self._by_index.values())

    @property
    def headlines(self) -> list[str]:
        names = [*self.plan.game.analysis.headlines, *(f"rate.{name}" for name, _ in self.plan.rates)]
        return [name for name in names if all(name in one.specs for one in self.outcomes)]

    @functools.cached_property
    def _cutoff(self) -> float:
        return cutoff(self.outcomes, self.headlines)

    @property
    def games(self) -> int:
        return sum(entry.games for entry in self.store.entries.values())

    def to_json(self) -> dict[str, Any]:
        plan = self.plan
        return {
            "format": FORMAT,
            "version": __version__,
            "game": plan.game.name,
            "model": plan.model,
            "seed": plan.seed,
            "complete": self.store.is_complete,
            "title": plan.title,
            "comeback": plan.comeback,
            "confidence": plan.confidence,
            "scenarios": [
                {
                    "name": outcome.name,
                    "variant": outcome.variant,
                    "sweep": outcome.sweep,
                    "games": outcome.games,
                    "metrics": metrics_as_json(outcome, plan.is_uncertain),
                    "versus_baseline": as_json(outcome.versus_baseline),
                    "rules": outcome.inputs.rules,
                    "players": outcome.inputs.players,
                    **(
                        {"series": {"games": series.games, "step": series.step}}
                        if (series := outcome.inputs.series)
                        else {}
                    ),
                    **({"draws": outcome.tally.blocks} if outcome.inputs.unknowns else {}),
                }
                for outcome in self.outcomes
            ],
        }

    def to_frame(self) -> pd.DataFrame:
        indices, records = [], []
        for index, outcome in self._by_index.items():
            for name, found in outcome.metrics.items():
                change = outcome.versus_baseline.get(name, Estimate(None))
                records.append(
                    (
                        outcome.name,
                        outcome.variant,
                        outcome.games,
                        name,
                        *found,
                        *change,
                        *outcome.plausible.get(name, _NO_RANGE),
                    )
                )
                indices.append(index)
        frame = pd.DataFrame(records, columns=["scenario", "variant", "games", "metric", *_FIGURES, *_PLAUSIBLE])
        for position, (path, values) in enumerate(sweep_columns(self.plan).items(), start=2):
            frame.insert(position, path, values.to_pandas().to_numpy()[indices])
        frame = frame.astype(dict.fromkeys(_FIGURES + _PLAUSIBLE, float))
        return frame if self.plan.is_uncertain else frame.drop(columns=_PLAUSIBLE)

    def effects_frame(self) -> pd.DataFrame:
        points = effects.points_of(self.outcomes)
        found = [
            (name, " × ".join(paths), share)
            for name in self.headlines
            if points
            for paths, share in effects.effects(points, name)
        ]
        return pd.DataFrame(found, columns=["metric", "paths", "share"]).astype({"share": float})

    def draws_frame(self) -> pd.DataFrame:
        frames = [
            pd.DataFrame({"scenario": one.name, "draw": range(len(one.draws["cards"])), **one.unknowns(), **one.draws})
            for one in self.outcomes
            if one.draws
        ]
        return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame({"scenario": [], "draw": []})

    @functools.cached_property
    def findings(self) -> Findings:
        plan, outcomes, game = self.plan, self.outcomes, self.plan.game
        scope = counted(self.games, "game")
        if len(plan.scenarios) > 1:
            scope += f" in {counted(len(outcomes), 'scenario')}"
        notices = [] if self.store.is_complete else [self._partial_notice()]
        title, subtitle = (
            plan.title or game.simulation.title,
            f"{game.simulation.title}, {scope}" if plan.title else scope,
        )
        if not outcomes:
            return Findings(title, subtitle, notices, "", [], "", [], [])
        lead = outcomes[0]
        finished = [(plan.scenarios[index], one.sample) for index, one in self.store.entries.items() if one.is_done]
        if plan.precision and (short := sum(not is_precise(plan, *scenario) for scenario in finished)):
            notices.append(f"The cap on games came before the precision asked for, in {counted(short, 'scenario')}.")
        notices += [*doubts_of_blocks(plan), *doubted_entries(plan, self.store.learned.doubted)]
        heading = f"With {lead.point}" if plan.sweep_paths else "In the baseline" if len(outcomes) > 1 else ""
        sentences = [lead.describe().who, *game.analysis.findings().findings(lead), *own_rates(lead)]
        if set(map(folded, self.store.learned.offsets)) & set(map(folded, lead.inputs.unknowns)):
            sentences.insert(1, what_was_learned(plan, self.store.learned.offsets))
        if lead.plausible:
            sentences.append(how_to_find_out(lead, game.simulation.counted))
        matters = effects.findings(effects.points_of(outcomes), self.headlines)
        compared, differences = comparisons(outcomes, self.headlines)
        return Findings(title, subtitle, notices, heading, sentences, compared, differences, caveats(outcomes), matters)

    def _partial_notice(self) -> str:
        planned = self.plan.all_games
        return (
            f"These results are partial: {self.games:,} of {'up to ' * bool(self.plan.precision)}{planned:,} games. "
            "The same run command goes on from here."
        )
