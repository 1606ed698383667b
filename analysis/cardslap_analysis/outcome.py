"""How a scenario came out."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardslap_analysis.estimates import Sample, difference, estimate_all
from cardslap_analysis.histogram import Floats
from cardslap_analysis.inputs import Description, Inputs
from cardslap_analysis.metrics import Estimate, Metric, Plausible
from cardslap_analysis.plausible import by_draw, plausible_ranges
from cardslap_analysis.tally import Tally
from cardslap_analysis.text import spelled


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
    def short_name(self) -> str:
        """For a chart's label: without what all scenarios' names repeat."""
        point = ", ".join(f"{path.partition('.')[2] or path}={spelled(value)}" for path, value in self.sweep.items())
        return point if point and self.variant == "baseline" else f"{self.variant} ({point})" if point else self.variant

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
