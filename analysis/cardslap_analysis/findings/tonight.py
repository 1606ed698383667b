"""What to expect tonight, for the card: how long it takes, who wins, and how the first game differs."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardslap_analysis.findings import sentences, uncertainty
from cardslap_analysis.findings.cut_short import cut_effect
from cardslap_analysis.statistics.checks import Check
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import listed

_FEWEST_GAMES = 1000  # from which to quote each player's chance
_MOST_PLAYERS_LISTED = 6
_ABOUT_EVEN = 0.15  # the gap between the best and worst chance, as a share of a fair one
_FEW_DRAWN = 0.01  # a share of games
_NOTICEABLE = 0.05  # a change in someone's chance of winning
_STANDARD_ERRORS = 3  # by which it must also exceed the noise, as the largest of several is taken
_SPREAD_BETWEEN_DRAWS = 0.2  # a generous sd of that change, from one imagined family to another
_SELDOM = 0.15  # a share of nights
_NEARLY_ALWAYS = 0.95
_MISFIT = "The games that you noted do not fit the model, so what this card expects may be wrong."


class Expected(NamedTuple):
    length: str
    wins: list[str]
    doubts: tuple[str, ...] = ()  # why the card may not do what it says

    def checked_by(self, checks: Sequence[Check]) -> "Expected":
        """With a doubt, if the games that were noted do not fit the model."""
        return self if all(check.fits for check in checks) else self.doubted(_MISFIT)

    def doubted(self, *doubts: str) -> "Expected":
        return self._replace(doubts=(*doubts, *self.doubts))


def what_to_expect(outcome: Outcome, gifts: Sequence[str]) -> Expected:
    """`gifts` are the game's own sentences on points that are given, and not earned."""
    length = sentences.series_length(outcome) or sentences.usual_length(outcome)
    if not _has_chances(outcome):
        return Expected(f"{length}.", [f"{sentences.verdict(outcome)}.", *gifts])
    return Expected(f"{length}.", [_chances(outcome), *_first_game(outcome), *_without_a_win(outcome), *gifts])


def _has_chances(outcome: Outcome) -> bool:
    """Whether enough games were played to their end for plain figures, with no word of doubt, to be true."""
    has_too_few_draws = outcome.inputs.unknowns and not outcome.plausible
    if outcome.games < _FEWEST_GAMES or has_too_few_draws or cut_effect(outcome, "unfairness"):
        return False
    return sentences.fair_share(outcome) > 0


def _chances(outcome: Outcome) -> str:
    opening = "Over the night, the chance of winning a game" if outcome.inputs.series else "The chance of winning"
    text = f"{opening} {_everyones_chance(outcome)}."
    drawn = 1 - sentences.fair_share(outcome) * len(outcome.names)
    if drawn >= _FEW_DRAWN:
        text += f" About {_percent(drawn)} of games are draws."
    if outcome.plausible:
        most_at_risk = min(outcome.names, key=lambda name: outcome.plausible[f"win_rate.{name}"].low)
        plausible = uncertainty.plausible_text(outcome, f"win_rate.{most_at_risk}")
        text += f" These are best guesses: {outcome.whose(most_at_risk)} chance could be {plausible}."
    return text


def _everyones_chance(outcome: Outcome) -> str:
    chances = {name: estimate.value or 0 for name, estimate in sentences.ranking(outcome, "win_rate")}
    best, *_, worst = chances
    fair = sentences.fair_share(outcome)
    if not outcome.anyone_stands_out("win_rate") or chances[best] - chances[worst] <= _ABOUT_EVEN * fair:
        return f"is about {_percent(fair)} each"
    if len(chances) > _MOST_PLAYERS_LISTED:
        return f"runs from {_percent(chances[worst])} for {worst} to {_percent(chances[best])} for {best}"
    return "is " + listed(f"{_percent(chance)} for {name}" for name, chance in chances.items())


def _first_game(outcome: Outcome) -> list[str]:
    """Tokens and the ladder take time to settle. This names whoever loses most by that, and whoever gains most."""
    series = outcome.inputs.series
    if series is None or not (series.step or outcome.inputs.rules.get("catch_up")):
        return []
    wins = outcome.averages_by_leg("wins_by_leg")
    first = wins[:, 0]
    later = wins[:, 1:].mean(axis=1)
    changes = first - later
    least_change = max(_NOTICEABLE, _STANDARD_ERRORS * _noise_of_a_change(outcome, series.games))
    told = [
        f"{_whose_chance(outcome, seat)} is {_percent(first[seat])} at first and {_percent(later[seat])} later."
        for seat in (int(np.argmax(changes)), int(np.argmin(changes)))
        if abs(changes[seat]) >= least_change
    ]
    if not told:
        return []
    return [" ".join(["The first game differs from the rest.", *told])]


def _whose_chance(outcome: Outcome, seat: int) -> str:
    return "Anyone's chance" if outcome.all_are_alike else f"{outcome.whose(outcome.names[seat])} chance"


def _noise_of_a_change(outcome: Outcome, legs: int) -> float:
    """An upper bound on its standard error. Each of the two chances has a variance of at most a quarter."""
    variance = 0.5 / (outcome.games / legs)
    if outcome.inputs.unknowns:
        variance += _SPREAD_BETWEEN_DRAWS**2 / (outcome.games / outcome.inputs.block)
    return math.sqrt(variance)


def _without_a_win(outcome: Outcome) -> list[str]:
    """Even chances do not promise everyone a win, and a parent should know that beforehand."""
    series = outcome.inputs.series
    if series is None:
        return []
    if series.games < len(outcome.names):
        return ["There are fewer games than players, so not everyone can win one."]
    share = outcome.value("winless_rate")
    if share < _SELDOM:
        return []
    nights = "nearly every night" if share >= _NEARLY_ALWAYS else f"on about {round(10 * share)} nights in 10"
    return [f"With {series.games} games, somebody goes without a win {nights}."]


def _percent(share: float) -> str:
    text = f"{share:.0%}"
    if text == "0%" and share > 0:
        return "under 1%"
    if text == "100%" and share < 1:
        return "over 99%"
    return text
