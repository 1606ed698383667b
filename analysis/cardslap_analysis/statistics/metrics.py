"""What a metric is, and those that both games have. Needs no numpy, so that configs are checked quickly."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from cardslap_analysis.inputs import MICROSECONDS_PER_MINUTE

FEWEST_BLOCKS = 30  # with fewer, intervals for skewed means cover too little
WHOLE_GAME = 2**20 + 2047  # in the units of `decided_at`: the middle of a histogram's bin, so a quantile can be 1
QUANTILES = {"median": 0.5, "p10": 0.1, "p90": 0.9, "p99": 0.99}
_QUANTILE_LABELS = {
    "median": "median",
    "p10": "10th percentile",
    "p90": "90th percentile",
    "p99": "99th percentile",
}


class Estimate(NamedTuple):
    """A value and its interval. Each is None where there are too few games to tell."""

    value: float | None
    low: float | None = None
    high: float | None = None

    @property
    def half_width(self) -> float | None:
        return None if self.low is None or self.high is None else (self.high - self.low) / 2

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


class Plausible(NamedTuple):
    """The 5th and 95th percentiles among the tables that the players might really be."""

    low: float
    high: float


class Metric(NamedTuple):
    name: str
    kind: Literal["mean", "rate", "share", "quantile", "range", "edge"]
    source: str  # the tallied quantity
    label: str
    unit: str = ""
    per: int = 1  # tallied units in one of ours
    of: str = ""  # for a share, or a rate that is not of all games: the quantity that is the whole
    level: float = 0  # for a quantile
    signed: bool = False
    confidence: float = 0.95  # of its interval

    @property
    def full_label(self) -> str:
        """For where a mean could be taken for the median."""
        return f"{self.label}, on average" if self.kind == "mean" else self.label

    @property
    def is_percent(self) -> bool:
        return self.kind in ("rate", "share", "range", "edge") or self.per == WHOLE_GAME


def mean(name: str, label: str, unit: str = "") -> Metric:
    return Metric(name, "mean", name, label, unit)


def rate(name: str, label: str) -> Metric:
    return Metric(name, "rate", name, label)


def with_quantiles(metric: Metric) -> list[Metric]:
    return [metric] + [
        metric._replace(
            name=f"{metric.name}.{suffix}",
            kind="quantile",
            label=f"{metric.label}, {_QUANTILE_LABELS[suffix]}",
            level=level,
        )
        for suffix, level in QUANTILES.items()
    ]


def per_player(metric: Metric, names: Sequence[str]) -> list[Metric]:
    """Tallies go by seat, so that no name can clash with a quantity."""
    return [
        metric._replace(name=f"{metric.name}.{name}", source=f"{metric.source}.{seat}", label=f"{metric.label}: {name}")
        for seat, name in enumerate(names)
    ]


def common(names: Sequence[str]) -> list[Metric]:
    return [
        *with_quantiles(mean("cards", "Cards played", "cards")),
        *with_quantiles(Metric("minutes", "mean", "clock", "Game length", "minutes", MICROSECONDS_PER_MINUTE)),
        mean("lead_changes", "Lead changes"),
        rate("comeback_rate", "Games won by a comeback"),
        rate("unfinished_rate", "Games cut short"),
        *per_player(rate("win_rate", "Wins"), names),
        *per_player(rate("comeback_rate", "Wins by a comeback"), names),
        Metric("unfairness", "range", "win_rate", "Gap in win rates"),
        *with_quantiles(
            Metric("decided_at", "mean", "decided_at", "Share of a game played when it is decided", per=WHOLE_GAME)
        ),
    ]


SERIES = [
    Metric("winless_rate", "rate", "winless", "Series in which somebody won nothing", of="series"),
    Metric("repeat_rate", "rate", "repeats", "Games won by the winner of the one before", of="later_legs"),
]


def skill_edge(name: str, ms: float) -> Metric:
    return Metric(
        "skill_edge", "edge", "win_rate.0", f"What {name}'s win rate gains by being {ms:g} ms faster", signed=True
    )
