"""What a search for tactics found, as plain data that its folder keeps. Every figure is from fresh games."""

from typing import Any, Literal, NamedTuple

from cardslap_analysis.statistics.metrics import LEAST_GAIN, Estimate, Metric

_MOST_SINGLES = 3
_ENDLESS = 0.1  # of games that are cut short


class Trick(NamedTuple):
    """A way to play, and how it does for one player."""

    player: str
    changes: dict[str, Any]  # by path. Empty for playing as configured
    words: str  # as one player would tell another
    win_rate: float
    gain: Estimate
    minutes: float  # that an average game then takes
    unfinished_rate: float
    habit: str = ""  # of a tactic by itself: the respect in which it differs

    @property
    def worth(self) -> float:
        return self.gain.value or 0


class Figure(NamedTuple):
    metric: Metric
    before: Estimate
    after: Estimate


class Settled(NamedTuple):
    """The table once each has taken up their best reply in turn."""

    ending: Literal["stable", "circle", "out of turns"]
    changes: dict[str, Any]
    words: dict[str, str]  # by name, of those who play differently
    figures: dict[str, Figure]  # by metric


class Study(NamedTuple):
    """Of one scenario."""

    scenario: str
    label: str  # its name in a player's words
    heading: str  # the same, to begin a sentence with
    baseline: str | None  # the scenario that it is compared with
    who: str  # a sentence that names the players
    groups: list[list[str]]  # interchangeable players are together
    usual: list[Trick]  # by player, playing as configured
    best: list[Trick]  # by player
    tried: list[Trick]
    settled: Settled
    is_searched: bool = True  # or else its games seldom end as they are
    by_everyone: tuple[Trick, ...] = ()  # the top trick and the leading singles, when all the others use them too
    baselines_trick: Trick | None = None  # the top trick of its baseline, under these rules

    @property
    def top(self) -> Trick:
        """The one that gains most, which is `exploit`."""
        return max(self.best, key=lambda trick: trick.worth)

    @property
    def leading_singles(self) -> list[Trick]:
        """For the player who gains most, the best of each habit that clearly pays."""
        best: dict[str, Trick] = {}
        for trick in sorted(self.tried, key=lambda trick: -trick.worth):
            if trick.player == self.top.player and trick.worth >= LEAST_GAIN and trick.gain.is_clear:
                best.setdefault(trick.habit, trick)
        return list(best.values())[:_MOST_SINGLES]

    @property
    def are_all_alike(self) -> bool:
        return len(self.groups) == 1

    def of_each_group(self, tricks: list[Trick]) -> list[Trick]:
        firsts = [group[0] for group in self.groups]
        return [trick for trick in tricks if trick.player in firsts]

    def usual_of(self, player: str) -> Trick:
        return next(trick for trick in self.usual if trick.player == player)

    def is_endless(self, unfinished_rate: float) -> bool:
        return unfinished_rate > self.usual[0].unfinished_rate + _ENDLESS


class Studies(NamedTuple):
    title: str
    games: int  # that were played in all
    is_uncertain: bool
    level: str  # of the intervals, such as `95%`
    studies: list[Study]

    def baseline_of(self, study: Study) -> Study | None:
        return next((other for other in self.studies if other.scenario == study.baseline), None)
