"""What is likely and what is unsure where the players are uncertain, and how to find out more."""

import numpy as np

from cardslap_analysis.findings.cut_short import cut_effect, figure_text, up_to_the_cut
from cardslap_analysis.findings.figures import figure
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.statistics.plausible import share_of_variance
from cardslap_analysis.text import listed

CAVEAT = (
    "These are results of a model. A plausible range holds for nine in ten of the tables that fit what it was told. "
    "Other figures are averages over all those tables."
)
_PROBABLY = 0.6
_ALMOST_SURELY = 0.95
_HARDLY_NOTICED = 0.15  # a gap in win rates
_WIDE_RANGE = 0.3  # of a win rate, which is then given in tenths
_BY_CHANCE = 12  # over the number of draws: the share of the doubt that an idle unknown could seem to explain


def plausible_text(outcome: Outcome, metric: str) -> str:
    """A plausible range, such as `6.1 to 12 minutes`."""
    low, high = (figure(outcome.specs[metric], Estimate(end)) for end in outcome.plausible[metric])
    return _from_to(low, high) + up_to_the_cut(outcome, metric)


def _from_to(low: str, high: str) -> str:
    """A unit that both ends have is written once."""
    if low == high:
        return low
    number, _, unit = low.rpartition(" ")
    if number and high.endswith(f" {unit}"):
        return f"{number} to {high}"
    return f"{low} to {high}"


def plausibly(outcome: Outcome, metric: str, template: str) -> str:
    """A sentence to follow another, with the range in place of `{}`. Nothing for exact players."""
    if metric not in outcome.plausible:
        return ""
    return " " + template.format(plausible_text(outcome, metric))


def _plausible_wins(outcome: Outcome, name: str) -> str:
    """A player's range, in a parent's words where it is wide enough for those."""
    metric = f"win_rate.{name}"
    low, high = outcome.plausible[metric]
    if high - low < _WIDE_RANGE or cut_effect(outcome, metric):
        return plausible_text(outcome, metric)
    return f"{_in_ten(low)} to {_in_ten(high)}"


def _in_ten(share: float) -> str:
    tenths = round(10 * share)
    return {0: "almost none", 10: "nearly all"}.get(tenths, f"{tenths} in 10")


def verdict(outcome: Outcome) -> str:
    wins = np.array([outcome.draws[f"win_rate.{name}"] for name in outcome.names])  # by player and draw
    if not wins.any():
        return "Nobody wins a game" + up_to_the_cut(outcome, "unfairness")
    average_wins = wins.mean(axis=1)
    games_with_a_winner = average_wins.sum()
    seat = int(average_wins.argmax())
    best = outcome.names[seat]
    plausible = _plausible_wins(outcome, best)
    if outcome.value("unfairness") <= _HARDLY_NOTICED * games_with_a_winner:
        return f"Wins are probably shared about evenly: {best}, who wins most on average, plausibly wins {plausible}"

    *_, second_most, most = np.sort(average_wins)
    is_well_ahead = (most - second_most) / games_with_a_winner > _HARDLY_NOTICED
    chances = {"most games": (wins[seat] > 0.5).mean(), "most often": (wins.argmax(axis=0) == seat).mean()}
    for claim, chance in chances.items():
        if chance >= _ALMOST_SURELY:
            return f"{best} almost surely wins {claim}: plausibly {plausible}"
        if chance >= _PROBABLY and is_well_ahead:
            return f"{best} probably wins {claim}, but anything from {plausible} is plausible"
    return f"It is not known who wins most: for {best}, anything from {plausible} is plausible"


def name_and_wins(outcome: Outcome, name: str) -> str:
    """Such as `Mia 12%`."""
    return name + " " + figure_text(outcome, f"win_rate.{name}")


def who_wins(outcome: Outcome) -> str:
    ranked = sorted(outcome.names, key=lambda name: -outcome.value(f"win_rate.{name}"))
    others = "; ".join(f"{name}, {_plausible_wins(outcome, name)}" for name in ranked[1:])
    guesses = listed(name_and_wins(outcome, name) for name in ranked)
    return f"{verdict(outcome)}. For the others: {others}. The best single guess is {guesses}."


def explained(outcome: Outcome) -> tuple[str, dict[str, float]]:
    """What the unknowns bear on, and for each, from the largest down, the share of that doubt that goes with it."""
    unknowns, shares = outcome.unknowns(), {}
    questions = {"who wins": [f"win_rate.{name}" for name in outcome.names], "how long a game takes": ["minutes"]}
    for question, metrics in questions.items():
        figures = np.array([outcome.draws[name] for name in metrics])
        shares = {path: share_of_variance(figures, values) for path, values in unknowns.items()}
        if max(shares.values()) > _BY_CHANCE / figures.shape[1]:
            return question, dict(sorted(shares.items(), key=lambda pair: -pair[1]))
    return "", shares


def what_matters(outcome: Outcome) -> str:
    question, shares = explained(outcome)
    if not question:
        return "No one unknown clearly matters to who wins or how long a game takes"
    unknown = outcome.path_in_words(next(iter(shares)), with_unit=False)
    return f"What matters most to {question}, and is not known, is {unknown}"


def how_to_find_out(outcome: Outcome, counted: str) -> str:
    question, shares = explained(outcome)
    if not question:
        return f"{what_matters(outcome)}."
    path = next(iter(shares))
    noted = ", ".join(f"{name}: ..." for name in outcome.names)
    advice = (
        f"{what_matters(outcome)} ({path}). To pin it down, note the winner, everyone's {counted} and the time at "
        f"your next game, and add them to the config: played: [{{winner: ..., {counted}: {{{noted}}}, minutes: ...}}]."
    )
    if path.endswith(("shift_ms", "miss")):
        advice += " Or measure it: cardslap-sim reflex-test, then fit --ranges."
    return advice
