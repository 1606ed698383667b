"""How a scenario came out, and how clearly it differs from others."""

import functools
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

import numpy as np

from cardslap_analysis.inputs import Description, Inputs
from cardslap_analysis.statistics.estimates import Sample, difference, estimate_all
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.intervals import cautious_difference, holm_cutoff, p_value
from cardslap_analysis.statistics.metrics import Estimate, Metric, Plausible
from cardslap_analysis.statistics.plausible import by_draw, plausible_ranges
from cardslap_analysis.statistics.tally import Tally
from cardslap_analysis.text import OWN_RULES, listed, spoken

_MOST_PATHS_NAMED = 3  # a point with more is named by those in which it differs from the baseline's
_BY_LUCK = 0.005  # the p-value that sets a player apart. It is low, since the extremes of many are compared
_LEAST_DOUBT = 0.1  # with uncertain players, no figure is taken to be known to better than this share of itself


Figure = TypeVar("Figure", Estimate, Plausible)


class PathInWords(Protocol):
    """Turns `players.Mia.shift_ms` into `Mia's reaction time`."""

    def __call__(self, path: str, *, with_unit: bool) -> str: ...


@dataclass(frozen=True, eq=False)
class Outcome:
    name: str
    variant: str
    sweep: dict[str, Any]  # its point of the sweep, by path
    changes: dict[str, Any]  # the variant's, by path
    inputs: Inputs
    specs: dict[str, Metric]  # what each metric is, by name
    settled: Collection[str]  # the metrics that the game's rules leave no room to vary
    sample: Sample
    baseline: "Outcome | None"
    describe: Callable[[], Description]
    reflexes: Callable[[], Sequence[Floats]]  # each player's equally likely times, in ms
    unknowns: Callable[[], dict[str, Floats]]  # each one's value in the kept draws, by path
    path_in_words: PathInWords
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
    def confidence(self) -> float:
        return self.specs["cards"].confidence

    @property
    def level(self) -> str:
        """Of its intervals, such as `95%`."""
        return f"{self.confidence * 100:.6g}%"

    def settings_in_words(self, values: Mapping[str, Any]) -> str:
        """Such as `slapping back in: never, packs: 2`."""
        return ", ".join(self._setting_in_words(path, value) for path, value in values.items())

    def _setting_in_words(self, path: str, value: Any) -> str:
        if path == "players" and isinstance(value, int):
            return f"{value} players"
        return f"{self.path_in_words(path, with_unit=True)}: {spoken(self.as_it_acts(path, value))}"

    def as_it_acts(self, path: str, value: Any) -> Any:
        """One of its own changes. A count may ask for more than the table has, such as cards to deal."""
        in_force = self.inputs.rules.get(path.removeprefix("rules."))
        return in_force if isinstance(value, int) and isinstance(in_force, int) else value

    @property
    def point(self) -> str:
        """Its point of the sweep, in words."""
        if self.baseline and len(self.sweep) > _MOST_PATHS_NAMED:
            different = {path: value for path, value in self.sweep.items() if value != self.baseline.sweep[path]}
            if different:
                return self.settings_in_words(different)
        return self.settings_in_words(self.sweep)

    @property
    def short_name(self) -> str:
        """For a chart's label: without what all scenarios' names repeat."""
        if not self.sweep:
            return self.variant
        return self.point if self.variant == "baseline" else f"{self.variant} ({self.point})"

    @property
    def label(self) -> str:
        """The short name, with the baseline in the reader's words."""
        return OWN_RULES if self.short_name == "baseline" else self.short_name

    @functools.cached_property
    def groups(self) -> list[list[str]]:
        """The players, with those together who are interchangeable. Only luck tells such players apart."""
        period = self.inputs.period or len(self.names)
        return [self.names[first::period] for first in range(period)]

    @property
    def one_of_each_group(self) -> list[str]:
        return [group[0] for group in self.groups]

    def group_of(self, name: str) -> list[str]:
        return next(group for group in self.groups if name in group)

    def whose(self, name: str) -> str:
        """`Mia's`, or such as `Ann's or Bob's`."""
        return "anyone's" if self.all_are_alike else listed((f"{one}'s" for one in self.group_of(name)), "or")

    def with_their_like(self, name: str) -> str:
        """A player's name, or such as `each of P1 and P3`."""
        group = self.group_of(name)
        if len(group) == 1:
            return name
        return "each player" if self.all_are_alike else f"each of {listed(group)}"

    @property
    def company(self) -> str:
        """Of players who are all alike, such as `4 adults`."""
        plural = {"adult": "adults", "child": "children", "senior": "seniors", "expert": "experts"}
        return f"{len(self.names)} {plural.get(self.inputs.players[0]['profile'], 'such players')}"

    @property
    def all_are_alike(self) -> bool:
        return len(self.groups) == 1

    @functools.cached_property
    def as_played(self) -> "Outcome":
        """With everyone's own figures, as the summary has them. Here, those of a group are averaged."""
        if not (self.inputs.period or (self.baseline and self.baseline.inputs.period)):
            return self
        baseline = self.baseline.as_played if self.baseline else None
        return replace(self, inputs=self.inputs._replace(period=0), baseline=baseline)

    def _averaged(self, figures: dict[str, Figure]) -> dict[str, Figure]:
        averaged = dict(figures)
        for metric in {spec.name.partition(".")[0] for spec in self.specs.values() if spec.is_of_a_player}:
            for group in self.groups:
                names = [f"{metric}.{name}" for name in group]
                own = [figures[name] for name in names if name in figures]
                if len(own) == len(group) > 1:
                    parts: list[Any] = [
                        None if None in part else float(np.mean(part)) for part in zip(*own, strict=True)
                    ]
                    averaged |= dict.fromkeys(names, type(own[0])(*parts))
        return averaged

    @functools.cached_property
    def metrics(self) -> dict[str, Estimate]:
        if self.as_played is not self:
            return self._averaged(self.as_played.metrics)
        return estimate_all(self.specs.values(), self.sample)

    @functools.cached_property
    def versus_baseline(self) -> dict[str, Estimate]:
        base = self.baseline
        if base is None:
            return {}
        if self.as_played is not self:
            changes = self.as_played.versus_baseline
            return self._averaged(changes) if base.groups == self.groups else changes
        return {
            name: difference(spec, self.sample, base.specs[name], base.sample)
            for name, spec in self.specs.items()
            if name in base.specs
        }

    def is_in_fair_shares(self, metric: str) -> bool:
        """Wins are compared as multiples of a fair share where the number of players differs."""
        return bool(self.baseline and len(self.baseline.names) != len(self.names) and metric.startswith("win_rate."))

    def change(self, metric: str) -> Estimate:
        """The change from the baseline that sentences give."""
        base = self.baseline
        if base is None or not self.is_in_fair_shares(metric):
            return self.versus_baseline[metric]
        table_sizes = (len(self.names), len(base.names))
        return difference(self.specs[metric], self.sample, base.specs[metric], base.sample, table_sizes)

    def p_value(self, metric: str) -> float:
        return p_value(self.change(metric), self.confidence)

    def is_clear(self, metric: str) -> bool:
        """Whether the change from the baseline is more than chance, given how many changes the run looks at."""
        return self.p_value(metric) <= self.cutoff()

    def relative_change(self, metric: str) -> float:
        """The size of a clear change, or else 0. For a percentage it is in points, and otherwise of the baseline."""
        change = self.change(metric).value
        if change is None or self.baseline is None or not self.is_clear(metric):
            return 0.0
        if self.is_in_fair_shares(metric):
            return abs(change) / len(self.names)
        if self.specs[metric].is_of_a_whole:
            return abs(change)
        return abs(change / (self.baseline.value(metric) or self.value(metric)))

    @functools.cached_property
    def plausible(self) -> dict[str, Plausible]:
        """Empty for exact players, and with too few draws."""
        if self.as_played is not self:
            return self._averaged(self.as_played.plausible)
        return plausible_ranges(self.specs, self.tally)

    @functools.cached_property
    def draws(self) -> dict[str, Floats]:
        """Each metric in the kept draws."""
        return by_draw(self.specs, self.tally) if self.tally.has_draws else {}

    def awaits(self, metric: str) -> bool:
        """Whether it has no value until the first draws are whole."""
        return self.tally.is_open and self.specs[metric].needs_whole_draws

    def had_no_try_at(self, metric: str) -> bool:
        """Whether it is a chance that nobody took, and so has no value."""
        return self.specs[metric].is_a_chance and not self.tally.sum(self.specs[metric].of)

    def is_settled(self, metric: str) -> bool:
        """Whether it holds by construction, as comebacks do in a game of one round, and so is no finding."""
        series = self.inputs.series
        if metric == "winless_rate" and series:
            return series.games < len(self.names)
        return metric.partition(".")[0] in self.settled

    def can_be_compared(self, metric: str) -> bool:
        """Whether it has a change from the baseline, and one that is more than a matter of definition."""
        if self.baseline is None or self.versus_baseline.get(metric, Estimate(None)).value is None:
            return False
        if self.specs[metric].is_of_a_player and self.all_are_alike and self.baseline.all_are_alike:
            return False
        return not (self.is_settled(metric) or self.baseline.is_settled(metric))

    def plausible_with_figure(self, metric: str) -> Plausible:
        """The range to show beside a figure. A few odd tables can pull an average outside the percentiles."""
        low, high = self.plausible[metric]
        return Plausible(min(low, self.value(metric)), max(high, self.value(metric)))

    def as_known(self, metric: str) -> Estimate:
        """The figure, with an interval as wide as all the doubt about it, which says how far to round it."""
        found = self.metrics[metric]
        if metric in self.plausible:
            low, high = self.plausible_with_figure(metric)
            return self.with_doubt(found, (high - low) / 2)
        mean = metric.partition(".")[0]
        if self.specs[metric].kind == "quantile" and mean in self.plausible and self.value(mean):
            # A quantile has no plausible range, so it is taken to be as unsure as its mean, in proportion.
            low, high = self.plausible_with_figure(mean)
            return self.with_doubt(found, (high - low) / 2 * abs(self.value(metric) / self.value(mean)))
        return self.with_doubt(found)

    def with_doubt(self, found: Estimate, doubt: float = 0) -> Estimate:
        """With uncertain players, widens an interval for rounding: more games do not make their table better known."""
        if found.value is None or not self.inputs.unknowns:
            return found
        half = max(found.half_width or 0, doubt, _LEAST_DOUBT * abs(found.value))
        return Estimate(found.value, found.value - half, found.value + half)

    def value(self, metric: str) -> float:
        return self.metrics[metric].value or 0.0

    def by_player(self, metric: str) -> list[Estimate]:
        return [self.metrics[f"{metric}.{name}"] for name in self.names]

    def averages_by_leg(self, total: str) -> Floats:
        """Of a total such as `wins_by_leg`: a row for each group, and a column for each game of the series."""
        legs = self.inputs.legs
        return np.reshape(self.tally.totals[total], (-1, len(self.groups), legs)).mean(axis=0) * legs / self.games

    def anyone_stands_out(self, metric: str) -> bool:
        """Whether the player with the highest figure is clearly above the one with the lowest."""
        lowest, *_, highest = sorted(self.by_player(metric), key=lambda found: found.value or 0)
        return p_value(cautious_difference(highest, lowest), self.confidence) <= _BY_LUCK


def first_of_each_variant(outcomes: Sequence[Outcome]) -> list[Outcome]:
    firsts: dict[str, Outcome] = {}
    for outcome in outcomes:
        firsts.setdefault(outcome.variant, outcome)
    return list(firsts.values())


def groups_among(outcomes: Sequence[Outcome], outcome: Outcome) -> list[list[str]]:
    """Its groups if all have the same ones, or else each of its players alone, so that they can be followed."""
    return (
        outcome.groups if all(one.groups == outcome.groups for one in outcomes) else [[name] for name in outcome.names]
    )


def cutoff_for_clear_changes(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> float:
    """Holm's cutoff, over every change that the findings look at."""
    p_values = [
        outcome.p_value(name)
        for outcome in outcomes
        for name in outcome.versus_baseline
        if name in headlines or name.startswith(("win_rate.", "skill_edge"))
    ]
    return holm_cutoff(p_values, outcomes[0].confidence)


def lowest_and_highest(outcomes: Sequence[Outcome], metric: str) -> tuple[Outcome, Outcome]:
    return min(outcomes, key=lambda one: one.value(metric)), max(outcomes, key=lambda one: one.value(metric))


def any_two_differ(outcomes: Sequence[Outcome], metric: str) -> bool:
    """Whether they clearly do, by their own intervals or by the sharper comparison with a baseline."""
    lowest, highest = lowest_and_highest(outcomes, metric)
    gap = cautious_difference(highest.metrics[metric], lowest.metrics[metric])
    if p_value(gap, lowest.confidence) * len(outcomes) <= 1 - lowest.confidence:
        return True
    among = set(outcomes)
    return any(one.is_clear(metric) for one in outcomes if one.baseline in among and metric in one.versus_baseline)
