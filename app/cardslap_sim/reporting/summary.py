"""A run's outcomes: as the summary files hold them, and in sentences."""

import functools
import math
from collections.abc import Callable
from typing import Any

import pandas as pd

from cardslap_analysis.findings import chances, comebacks, topics
from cardslap_analysis.findings import effects as effects_in_words
from cardslap_analysis.findings.comparison import comparisons
from cardslap_analysis.findings.run import Findings, Highlights, highlights, scenario_heading
from cardslap_analysis.findings.sentences import caveats, own_rates
from cardslap_analysis.findings.tonight import Expected
from cardslap_analysis.findings.topics import Finding
from cardslap_analysis.findings.uncertainty import how_to_find_out
from cardslap_analysis.statistics.checks import Check
from cardslap_analysis.statistics.effects import effects, points_of
from cardslap_analysis.statistics.estimates import Sample
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome, cutoff_for_clear_changes
from cardslap_analysis.statistics.tally import KEPT_DRAWS
from cardslap_analysis.text import OWN_RULES, counted
from cardslap_sim.config.plan import Plan, Scenario
from cardslap_sim.engine.chunks import draws_of
from cardslap_sim.engine.playing import imprecision
from cardslap_sim.engine.scheduling import FIRST_CHECK
from cardslap_sim.reporting.describing import describe, doubts_of_blocks, doubts_of_the_model
from cardslap_sim.reporting.lessons import what_was_learned
from cardslap_sim.storage.learned import Learned
from cardslap_sim.storage.rows import sweep_columns
from cardslap_sim.storage.store import Store
from cardslap_sim.storage.upgrading import FORMAT
from cardslap_sim.version import __version__
from cardslap_simulate.players.timing import QUANTILES_PER_PLAYER, reflex_table
from cardslap_simulate.settings.reading import folded
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.paths import in_words

_FIGURES = ["value", "low", "high", "diff", "diff_low", "diff_high"]
_PLAUSIBLE = ["plausible_low", "plausible_high"]
_NO_RANGE = (None, None)
_MICROSECONDS_PER_MS = 1000


def outcome_of(
    plan: Plan,
    scenario: Scenario,
    sample: Sample,
    learned: Learned,
    baseline: Outcome | None = None,
    cutoff: Callable[[], float] = lambda: 0.0,
) -> Outcome:
    """With no `cutoff`, no change from a baseline counts as clear."""
    setup = scenario.setup
    inputs = plan.game.inputs(setup, plan.comeback)
    if any(path.startswith("players.") for path in learned.offsets):  # their own games have told them apart
        inputs = inputs._replace(period=0)
    return Outcome(
        scenario.name,
        scenario.variant,
        scenario.sweep,
        scenario.changes,
        inputs,
        plan.metrics(setup),
        plan.game.analysis.settled(inputs),
        sample,
        baseline,
        describe=functools.partial(describe, plan.game, setup),
        reflexes=functools.partial(_reflexes, plan, setup, learned),
        unknowns=lambda: draws_of(plan, setup, learned).values(range(min(sample.tally.blocks, KEPT_DRAWS))),
        path_in_words=functools.partial(in_words, setup=setup),
        cutoff=cutoff,
    )


def _reflexes(plan: Plan, setup: Setup, learned: Learned) -> list[Floats]:
    """Each player's equally likely times in ms, at the average of their draws."""
    draws = draws_of(plan, setup, learned)
    shifts = draws.of_draws(range(KEPT_DRAWS), draws.block).traits["shift_ms"].mean(axis=0)
    players = zip(plan.game.simulation.seated(setup), shifts, strict=True)
    return [
        reflex_table(player.reflex, QUANTILES_PER_PLAYER) / _MICROSECONDS_PER_MS + shift for player, shift in players
    ]


def as_json(estimates: dict[str, Estimate]) -> dict[str, Any]:
    return {name: found._asdict() for name, found in estimates.items()}


def metrics_as_json(outcome: Outcome, is_uncertain: bool) -> dict[str, Any]:
    found = as_json(outcome.metrics)
    if is_uncertain:
        for name, figures in found.items():
            figures.update(zip(_PLAUSIBLE, outcome.plausible.get(name, _NO_RANGE), strict=True))
    return found


def _scenario_as_json(outcome: Outcome, is_uncertain: bool) -> dict[str, Any]:
    inputs = outcome.inputs
    found = {
        "name": outcome.name,
        "variant": outcome.variant,
        "sweep": outcome.sweep,
        "games": outcome.games,
        "metrics": metrics_as_json(outcome.as_played, is_uncertain),
        "versus_baseline": as_json(outcome.as_played.versus_baseline),
        "rules": inputs.rules,
        "players": inputs.players,
    }
    if inputs.series:
        found["series"] = {
            "games": inputs.series.games,
            "step": inputs.series.step,
            "break_min": inputs.series.break_min,
        }
    if inputs.unknowns:
        found["draws"] = outcome.tally.blocks
    return found


class Summary:
    """Covers the scenarios that have games so far."""

    def __init__(self, store: Store) -> None:
        self.store, self.plan = store, store.plan

    @functools.cached_property
    def _by_index(self) -> dict[int, Outcome]:
        outcomes: dict[int, Outcome] = {}
        for index, entry in sorted(self.store.entries.items()):
            scenario = self.plan.scenarios[index]
            baseline = None if scenario.baseline is None else outcomes.get(scenario.baseline)
            outcomes[index] = outcome_of(
                self.plan, scenario, entry.sample, self.store.learned, baseline, lambda: self._cutoff
            )
        return outcomes

    @property
    def outcomes(self) -> list[Outcome]:
        return list(self._by_index.values())

    @property
    def headlines(self) -> list[str]:
        names = [*self.plan.game.analysis.headlines, *(f"rate.{name}" for name, _ in self.plan.rates)]
        names = [name for name in names if all(name in one.specs and not one.awaits(name) for one in self.outcomes)]
        # A sweep's rules are weighed against each other over all its points.
        points = points_of(self.outcomes)
        return [name for name in names if not any(one.had_no_try_at(name) for one in points or self.outcomes[:1])]

    @functools.cached_property
    def _cutoff(self) -> float:
        return cutoff_for_clear_changes(self.outcomes, self.headlines)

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
            "scenarios": [_scenario_as_json(outcome, plan.is_uncertain) for outcome in self.outcomes],
        }

    def to_frame(self) -> pd.DataFrame:
        indices, records = [], []
        for index, outcome in self._by_index.items():
            for name, found in outcome.as_played.metrics.items():
                change = outcome.as_played.versus_baseline.get(name, Estimate(None))
                plausible = outcome.as_played.plausible.get(name, _NO_RANGE)
                records.append((outcome.name, outcome.variant, outcome.games, name, *found, *change, *plausible))
                indices.append(index)
        frame = pd.DataFrame(records, columns=["scenario", "variant", "games", "metric", *_FIGURES, *_PLAUSIBLE])
        for position, (path, values) in enumerate(sweep_columns(self.plan).items(), start=2):
            frame.insert(position, path, values.to_pandas().to_numpy()[indices])
        frame = frame.astype(dict.fromkeys(_FIGURES + _PLAUSIBLE, float))
        return frame if self.plan.is_uncertain else frame.drop(columns=_PLAUSIBLE)

    def effects_frame(self) -> pd.DataFrame:
        points = points_of(self.outcomes)
        found = []
        if points:
            for name in self.headlines:
                found += [(name, " × ".join(paths), share) for paths, share in effects(points, name)]
        return pd.DataFrame(found, columns=["metric", "paths", "share"]).astype({"share": float})

    def draws_frame(self) -> pd.DataFrame:
        frames = [
            pd.DataFrame({"scenario": one.name, "draw": range(len(one.draws["cards"])), **one.unknowns(), **one.draws})
            for one in self.outcomes
            if one.draws
        ]
        return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame({"scenario": [], "draw": []})

    def checks_frame(self) -> pd.DataFrame:
        kinds = dict.fromkeys(("noted", "expected", "low", "high"), float) | {"fits": bool}
        return pd.DataFrame(list(self.store.learned.checks), columns=Check._fields).astype(kinds)

    def highlights(self, outcome: Outcome) -> Highlights:
        return highlights(outcome, self.plan.game.analysis.findings().highlights(outcome))

    def expected(self) -> Expected:
        """For the first scenario's card."""
        return self.plan.game.analysis.findings().expected(self.outcomes[0]).checked_by(self.store.learned.checks)

    @functools.cached_property
    def findings(self) -> Findings:
        outcomes = self.outcomes
        title = self.plan.title or self.plan.game.simulation.title
        advice = [] if self.store.is_complete else ["To go on from here, give the same run command again."]
        if not outcomes:
            return Findings(title, self._subtitle(), self._notices(), advice=advice)
        first = outcomes[0]
        sentences = self._sentences(first)
        advice += self.plan.game.analysis.findings().advice(first)
        if first.plausible:
            finding, how = how_to_find_out(first, self.plan.game.simulation.counted)
            sentences += topics.UNKNOWNS.says(finding)
            advice += how
        return Findings(
            title,
            self._subtitle(),
            self._notices(),
            heading=scenario_heading(first, outcomes),
            of_the_first=sentences,
            effects=self._which_rule_matters(),
            comparison=comparisons(outcomes, self.headlines),
            caveats=caveats(outcomes),
            advice=advice,
        )

    def _which_rule_matters(self) -> list[str]:
        points = points_of(self.outcomes)
        found = effects_in_words.findings(points, self.headlines)
        has_variants = len(points) < len(self.outcomes)
        return [f"Under {OWN_RULES}: {finding}" for finding in found] if has_variants else found

    def _subtitle(self) -> str:
        size = counted(self.games, "game")
        if len(self.plan.scenarios) > 1:
            size += f" in {counted(len(self.outcomes), 'scenario')}"
        return f"{self.plan.game_title}, {size}" if self.plan.title and self.plan.game_title else size

    def _sentences(self, outcome: Outcome) -> list[Finding]:
        game, learned = self.plan.game, self.store.learned.offsets
        sentences = topics.PLAYERS.says(outcome.describe().who)
        if set(map(folded, learned)) & set(map(folded, outcome.inputs.unknowns)):
            sentences += topics.PLAYERS.says(what_was_learned(self.plan, learned))
        own = game.analysis.findings()
        if own.setback:
            sentences += topics.COMEBACKS.says(*comebacks.sentences(outcome, own.setback(outcome)))
        sentences += own.sentences(outcome) + chances.sentences(outcome)
        return sentences + topics.RATES.says(*own_rates(outcome))

    def _notices(self) -> list[str]:
        plan = self.plan
        notices = []
        if not self.store.is_complete and self.games == plan.all_games:
            notices.append("All the games are played, but the run stopped before it had put their rows in order.")
        elif not self.store.is_complete:
            planned = f"up to {plan.all_games:,}" if plan.precision else f"{plan.all_games:,}"
            notices.append(f"These results are partial: {self.games:,} of {planned} games.")
        if not self.outcomes:
            return notices
        return [
            *notices,
            *self._missed_precision(),
            *self._unfinished_draws(),
            *doubts_of_blocks(plan),
            *doubts_of_the_model(self.store.learned),
        ]

    def _unfinished_draws(self) -> list[str]:
        needed = [outcome.inputs.games_in_turn for outcome in self.outcomes if outcome.tally.is_open]
        if not needed:
            return []
        return [f"Fairness, skill and plausible ranges are left out. They need {max(needed):,} games."]

    def _missed_precision(self) -> list[str]:
        """With the games that it would take, since an interval narrows as their square root."""
        plan, needed = self.plan, []
        for index, entry in self.store.entries.items() if plan.precision else ():
            shortfall = imprecision(plan, plan.scenarios[index], entry.sample)
            if entry.is_done and shortfall > 1:
                setup = plan.scenarios[index].setup
                # An interval goes by the draws, and a small run already has all those that take turns.
                games = max(entry.games, setup.draws_in_turn * plan.game.block(setup))
                needed.append(max(games * shortfall**2 if shortfall < math.inf else 0, FIRST_CHECK))
        if not needed:
            return []
        where = f", in {counted(len(needed), 'scenario')}" if len(plan.scenarios) > 1 else ""
        second_digit = 10 ** (int(math.log10(max(needed))) - 1)
        rounded_up = math.ceil(max(needed) / second_digit) * second_digit
        return [f"The cap on games came before the precision asked for{where}. It needs about {rounded_up:,} games."]
