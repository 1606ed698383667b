"""What a metric is, and those that all games have. Needs no numpy, so that configs are checked quickly."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from cardslap_analysis.inputs import MICROSECONDS_PER_MINUTE

FEWEST_BLOCKS = 30  # with fewer, intervals for skewed means cover too little

# `decided_at` is tallied in whole numbers, of which this many make a whole game. The number is the middle of a
# histogram's bin, so that a quantile can come out as exactly 1.
WHOLE_GAME = 2**20 + 2047

HEADLINES = ("minutes", "comeback_chance", "comeback_rate", "unfairness", "skill", "decided_at")
COMEBACKS = frozenset({"comeback_chance", "comeback_rate"})  # rules that settle one settle the other

# By the suffix of its name: a quantile's level and label.
_QUANTILES = {
    "median": (0.5, "median"),
    "p10": (0.1, "10th percentile"),
    "p90": (0.9, "90th percentile"),
    "p99": (0.99, "99th percentile"),
}


class Estimate(NamedTuple):
    """A value and its interval. Each is None where there are too few games to tell."""

    value: float | None
    low: float | None = None
    high: float | None = None

    @property
    def half_width(self) -> float | None:
        if self.low is None or self.high is None:
            return None
        return (self.high - self.low) / 2

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high

    def times(self, factor: float) -> "Estimate":
        return Estimate(*(None if number is None else number * factor for number in self))


class Plausible(NamedTuple):
    """The 5th and 95th percentiles among the tables that the players might really be."""

    low: float
    high: float


class ChangeWords(NamedTuple):
    """How findings and tables speak of a headline metric. A metric that has none goes by its label."""

    heading: str  # of its column in the table of scenarios
    topic: str  # as in "no clear change in length"
    rose: str  # a clause, with {} for the size of the change
    fell: str


class Metric(NamedTuple):
    """A figure that is worked out from a tally. Its `kind` says how.

    mean      the quantity's average per game
    rate      the share of games in which the quantity is 1
    share     the quantity's sum, divided by the sum of another
    quantile  the value that a given share of games stay within
    range     the highest player's rate less the lowest's
    edge      what the first player's rate gains in the skill probe
    """

    name: str
    kind: Literal["mean", "rate", "share", "quantile", "range", "edge"]
    source: str  # the tallied quantity
    label: str
    unit: str = ""
    per: int = 1  # how many tallied units make one `unit`
    of: str = ""  # for a share, or a rate that is not of all games: the quantity that is the whole
    level: float = 0  # for a quantile
    signed: bool = False  # it can be negative
    confidence: float = 0.95  # of its interval
    only_grows: bool = False  # as a game goes on. Cutting games short can then only make it too low
    limited_by: str = ""  # the rule that cuts a game short when this quantity reaches it
    has_quantiles: bool = False
    is_of_a_player: bool = False
    needs_whole_draws: bool = False  # where there are draws
    is_a_scale: bool = False  # from 0 to 1. As for a percentage, a change is then not taken in proportion
    is_a_chance: bool = False  # a share of tries that each succeed or fail
    wording: ChangeWords | None = None

    @property
    def full_label(self) -> str:
        """For where a mean could be taken for the median."""
        return f"{self.label}, on average" if self.kind == "mean" and not self.is_a_scale else self.label

    @property
    def is_percent(self) -> bool:
        return self.kind in ("rate", "share", "range", "edge") or self.is_share_of_a_game

    @property
    def is_of_a_whole(self) -> bool:
        return self.is_percent or self.is_a_scale

    @property
    def is_share_of_a_game(self) -> bool:
        return self.per == WHOLE_GAME

    @property
    def is_in_points(self) -> bool:
        """Whether it is a difference of two percentages."""
        return self.kind in ("range", "edge")


def mean(name: str, label: str, unit: str = "") -> Metric:
    return Metric(name, "mean", name, label, unit)


def count(name: str, label: str, unit: str = "") -> Metric:
    """The mean of something that is counted up through a game."""
    return mean(name, label, unit)._replace(only_grows=True)


def time_spent(name: str, source: str, label: str) -> Metric:
    """The mean, in minutes, of a quantity in microseconds."""
    return Metric(name, "mean", source, label, "minutes", MICROSECONDS_PER_MINUTE, only_grows=True)


def rate(name: str, label: str) -> Metric:
    return Metric(name, "rate", name, label)


def ending_rate(name: str, label: str) -> Metric:
    """The share of games that end in some way. A game that is cut short is not one of them, but might have been."""
    return rate(name, label)._replace(only_grows=True)


def with_quantiles(metric: Metric, median_wording: ChangeWords | None = None) -> list[Metric]:
    """A mean, and then its quantiles. Its quantity needs a histogram."""
    quantiles = [
        metric._replace(
            name=f"{metric.name}.{suffix}",
            kind="quantile",
            label=f"{metric.label}, {label}",
            level=level,
            wording=median_wording if suffix == "median" else None,
        )
        for suffix, (level, label) in _QUANTILES.items()
    ]
    return [metric._replace(has_quantiles=True), *quantiles]


def per_player(metric: Metric, names: Sequence[str]) -> list[Metric]:
    """Tallies go by seat, so that no name can clash with a quantity."""
    return [
        metric._replace(
            name=f"{metric.name}.{name}",
            source=f"{metric.source}.{seat}",
            label=f"{metric.label}: {name}",
            is_of_a_player=True,
        )
        for seat, name in enumerate(names)
    ]


_MINUTES = time_spent("minutes", "clock", "Game length")._replace(
    wording=ChangeWords("Mean minutes", "length", "games average {} longer", "games average {} shorter")
)
_USUAL_LENGTH = ChangeWords("Minutes", "length", "a game is usually {} longer", "a game is usually {} shorter")
_COMEBACKS = ending_rate("comeback_rate", "Games won by a comeback")._replace(
    wording=ChangeWords("Comebacks", "the number of comebacks", "comebacks rise by {}", "comebacks fall by {}")
)
_UNFAIRNESS = Metric("unfairness", "range", "win_rate", "Gap in win rates", needs_whole_draws=True)._replace(
    wording=ChangeWords(
        "Gap in win rates", "fairness", "the gap in win rates widens by {}", "the gap in win rates narrows by {}"
    )
)
_DECIDED_AT = mean("decided_at", "Share of a game played when it is decided")._replace(
    per=WHOLE_GAME,
    wording=ChangeWords(
        "Decided at", "when it is decided", "it is decided later, by {}", "it is decided earlier, by {}"
    ),
)


def common(names: Sequence[str], cards_limited_by: str = "") -> list[Metric]:
    """The metrics of every game. `cards_limited_by` is the rule, if any, that cuts a game short after so many cards."""
    return [
        *with_quantiles(count("cards", "Cards played", "cards")._replace(limited_by=cards_limited_by)),
        *with_quantiles(_MINUTES, _USUAL_LENGTH),
        count("lead_changes", "Lead changes"),
        _COMEBACKS,
        rate("unfinished_rate", "Games cut short"),
        *per_player(ending_rate("win_rate", "Wins"), names),
        *per_player(ending_rate("comeback_rate", "Wins by a comeback"), names),
        _UNFAIRNESS,
        *with_quantiles(_DECIDED_AT),
    ]


def comeback_chances(names: Sequence[str]) -> list[Metric]:
    """Of those who fell behind, the share who went on to win: over all players, and for each."""
    words = ChangeWords(
        "Chance of a comeback",
        "the chance of a comeback",
        "the chance of a comeback rises by {}",
        "the chance of a comeback falls by {}",
    )
    chance = Metric("comeback_chance", "share", "comeback_rate", words.heading, of="behind", is_a_chance=True)
    each = [own._replace(of=f"behind.{seat}") for seat, own in enumerate(per_player(chance, names))]
    return [chance._replace(wording=words), *each]


SERIES = [
    Metric("winless_rate", "rate", "winless", "Series in which somebody won nothing", of="series"),
    Metric(
        "repeat_rate", "rate", "repeats", "Games won by the winner of the one before", of="later_legs", only_grows=True
    ),
    *with_quantiles(
        time_spent("series_minutes", "series_ms", "Length of the whole series, with dealing")._replace(per=60_000)
    ),
]


def of_skill(players: int) -> list[Metric]:
    """With uncertain players. `skill` runs from 0, pure luck, to 1, where a table's best player always wins."""
    best = rate("best_win_rate", "Games won by a table's best player")
    words = ChangeWords(
        "Skill", "skill", "skill, on a scale of 0 to 1, rises by {}", "skill, on a scale of 0 to 1, falls by {}"
    )
    skill = mean("skill", "Skill, from 0 for pure luck to 1")
    skill = skill._replace(per=players - 1, signed=True, is_a_scale=True, wording=words)
    return [metric._replace(needs_whole_draws=True) for metric in (best, skill)]


def skill_edge(name: str, ms: float) -> Metric:
    label = f"What {name}'s win rate gains by being {ms:g} ms faster"
    return Metric("skill_edge", "edge", "win_rate.0", label, signed=True)


# Only a search can tell it, so no run has it.
EXPLOIT = Metric("exploit", "edge", "", "Most that anyone gains by a tactic", signed=True)
LEAST_GAIN = 0.02  # in win rate. A smaller one is no tactic
