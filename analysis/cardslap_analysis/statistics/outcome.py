"""How a scenario came out."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardslap_analysis.inputs import Description, Inputs
from cardslap_analysis.statistics.estimates import Sample, difference, estimate_all
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.intervals import p_value
from cardslap_analysis.statistics.metrics import Estimate, Metric, Plausible
from cardslap_analysis.statistics.plausible import by_draw, plausible_ranges
from cardslap_analysis.statistics.tally import Tally
from cardslap_analysis.text import spoken


class Findings(NamedTuple):
    """A run in words, as the terminal and the report both lead with it."""

    title: str
    subtitle: str
    notices: list[str]
    heading: str
    sentences: list[str]  # about the first scenario
    compared: str
    differences: list[str]
    caveats: list[str]
    effects: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Outcome:
    name: str
    variant: str
    sweep: dict[str, Any]
    changes: dict[str, Any]  # the variant's, by path
    inputs: Inputs
    specs: dict[str, Metric]
    sample: Sample
    baseline: "Outcome | None"
    describe: Callable[[], Description]
    reflexes: Callable[[], Sequence[Floats]]  # each player's equally likely times, in ms
    unknowns: Callable[[], dict[str, Floats]]  # each one's value in the kept draws, by path
    words: Callable[[str, bool], str]  # a path in a player's words, with its unit or without
    cutoff: Callable[[], float]  # the p-value at or below which this run's findings call a change clear

    @property
    def tally(self) -> Tally:
        return self.sample.tally

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def names(self) -> list[str]:
        return self.inputs.names

    @property
    def level(self) -> str:
        """Of its intervals, such as `95%`."""
        return f"{self.specs['cards'].confidence * 100:.6g}%"

    def settings(self, values: Mapping[str, Any]) -> str:
        return ", ".join(f"{self.words(path, True)}: {spoken(value)}" for path, value in values.items())

    @property
    def point(self) -> str:
        """Of the sweep. Of many paths, only those in which it differs from the point that it is compared with."""
        usual = self.baseline.sweep if self.baseline and len(self.sweep) > 3 else {}
        return self.settings(
            {path: value for path, value in self.sweep.items() if usual.get(path, ...) != value} or self.sweep
        )

    @property
    def short_name(self) -> str:
        """For a chart's label: without what all scenarios' names repeat."""
        return (
            self.point
            if self.sweep and self.variant == "baseline"
            else self.variant + f" ({self.point})" * bool(self.sweep)
        )

    @functools.cached_property
    def metrics(self) -> dict[str, Estimate]:
        return estimate_all(self.specs.values(), self.sample)

    @functools.cached_property
    def versus_baseline(self) -> dict[str, Estimate]:
        base = self.baseline
        if base is None:
            return {}
        return {
            name: difference(spec, self.sample, base.specs[name], base.sample)
            for name, spec in self.specs.items()
            if name in base.specs
        }

    def is_in_fair_shares(self, metric: str) -> bool:
        """Wins are compared as multiples of a fair share where the number of players differs."""
        return bool(self.baseline and len(self.baseline.names) != len(self.names) and metric.startswith("win_rate."))

    def change(self, metric: str) -> Estimate:
        """From the baseline, as sentences tell it."""
        if not (self.baseline and self.is_in_fair_shares(metric)):
            return self.versus_baseline[metric]
        base = self.baseline
        return difference(
            self.specs[metric], self.sample, base.specs[metric], base.sample, (len(self.names), len(base.names))
        )

    def p_value(self, metric: str) -> float:
        return p_value(self.change(metric), self.specs[metric].confidence)

    def is_clear(self, metric: str) -> bool:
        return self.p_value(metric) <= self.cutoff()

    @functools.cached_property
    def plausible(self) -> dict[str, Plausible]:
        """Empty for exact players, and with too few draws."""
        return plausible_ranges(self.specs, self.tally)

    @functools.cached_property
    def draws(self) -> dict[str, Floats]:
        """Each metric in the kept draws."""
        return by_draw(self.specs, self.tally) if self.tally.halves else {}

    def value(self, metric: str) -> float:
        return self.metrics[metric].value or 0.0

    def by_player(self, metric: str) -> list[Estimate]:
        return [self.metrics[f"{metric}.{name}"] for name in self.names]
