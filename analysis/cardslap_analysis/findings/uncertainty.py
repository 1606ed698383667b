"""What is likely and what is unsure where the players are uncertain, and how to find out more."""

import numpy as np

from cardslap_analysis.findings.cut_short import reach, told
from cardslap_analysis.findings.figures import figure
from cardslap_analysis.statistics.histogram import Floats
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import listed

CAVEAT = (
    "These are results of a model. A plausible range holds for nine in ten of the tables that fit what it was told. "
    "Other figures are averages over all those tables."
)
_PROBABLY, _SURELY = 0.6, 0.95
_EVEN = 0.15  # a gap in win rates that a family would hardly notice
_BY_CHANCE = 12  # over the number of draws: the share of the doubt that an idle unknown could seem to explain


def span(outcome: Outcome, metric: str) -> str:
    """A plausible range, as `a to b`."""
    ends = [figure(outcome.specs[metric], Estimate(end)) for end in outcome.plausible[metric]]
    (low, _, unit), (_, _, high_unit) = (end.rpartition(" ") for end in ends)
    text = ends[0] if ends[0] == ends[1] else f"{low if low and unit == high_unit else ends[0]} to {ends[1]}"
    return text + " up to the cut" * bool(reach(outcome, metric))


def _in_ten(outcome: Outcome, metric: str) -> str:
    """The same in a parent's words, where it is wide enough for those."""
    low, high = outcome.plausible[metric]
    if high - low < 0.3 or reach(outcome, metric):
        return span(outcome, metric)
    return " to ".join(
        {0: "almost none", 10: "nearly all"}.get(n := round(10 * end), f"{n} in 10") for end in (low, high)
    )


def verdict(outcome: Outcome) -> str:
    wins = np.array([outcome.draws[f"win_rate.{name}"] for name in outcome.names])
    if not wins.any():
        return "Nobody wins a game" + " up to the cut" * bool(reach(outcome, "unfairness"))
    seat = int(wins.mean(axis=1).argmax())
    best, share = outcome.names[seat], _in_ten(outcome, f"win_rate.{outcome.names[seat]}")
    if outcome.value("unfairness") <= _EVEN * wins.sum(axis=0).mean():
        return f"Wins are probably shared about evenly: {best}, who wins most on average, plausibly wins {share}"
    lead = np.diff(np.sort(wins.mean(axis=1)))[-1] / wins.sum(axis=0).mean()
    for chance, what in (
        ((wins[seat] > 0.5).mean(), "most games"),
        ((wins.argmax(axis=0) == seat).mean(), "most often"),
    ):
        if chance >= _SURELY:
            return f"{best} almost surely wins {what}: plausibly {share}"
        if chance >= _PROBABLY and lead > _EVEN:
            return f"{best} probably wins {what}, but anything from {share} is plausible"
    return f"It is not known who wins most: for {best}, anything from {share} is plausible"


def wins(outcome: Outcome) -> list[str]:
    _, *others = ranked = sorted(outcome.names, key=lambda name: -outcome.value(f"win_rate.{name}"))
    ranges = "; ".join(f"{name}, {_in_ten(outcome, f'win_rate.{name}')}" for name in others)
    guesses = listed(f"{name} {told(outcome, f'win_rate.{name}')}" for name in ranked)
    return [f"{verdict(outcome)}. For the others: {ranges}. The best single guess is {guesses}."]


def plausibly(outcome: Outcome, metric: str, words: str) -> str:
    """A sentence to follow another, with the range in place of `{}`. Nothing for exact players."""
    return " " + words.format(span(outcome, metric)) if metric in outcome.plausible else ""


def explained(outcome: Outcome) -> tuple[str, dict[str, float]]:
    """What the unknowns bear on, and for each, from the largest down, the share of that doubt that goes with it."""
    unknowns, shares = outcome.unknowns(), {}
    questions = {"who wins": [f"win_rate.{name}" for name in outcome.names], "how long a game takes": ["minutes"]}
    for question, metrics in questions.items():
        figures = np.array([outcome.draws[name] for name in metrics])
        shares = {path: _share_of_variance(figures, values) for path, values in unknowns.items()}
        if max(shares.values()) > _BY_CHANCE / figures.shape[1]:
            return question, dict(sorted(shares.items(), key=lambda pair: -pair[1]))
    return "", shares


def _share_of_variance(figures: Floats, values: Floats) -> float:
    """By a straight line in the unknown's rank, so that its scale does not matter."""
    ranks = np.searchsorted(np.sort(values), values).astype(float)
    ranks, figures = ranks - ranks.mean(), figures - figures.mean(axis=1, keepdims=True)
    return float(((figures @ ranks) ** 2).sum() / ((ranks @ ranks) * (figures**2).sum() or 1))


def what_matters(outcome: Outcome) -> str:
    question, shares = explained(outcome)
    if not question:
        return "No one unknown clearly matters to who wins or how long a game takes"
    return f"What matters most to {question}, and is not known, is {outcome.words(next(iter(shares)), False)}"


def how_to_find_out(outcome: Outcome, counted: str) -> str:
    question, shares = explained(outcome)
    if not question:
        return f"{what_matters(outcome)}."
    path, names = next(iter(shares)), outcome.names
    noted = ", ".join(f"{name}: ..." for name in names)
    measured = " Or measure it: cardslap-sim reflex-test, then fit --ranges." * path.endswith(("shift_ms", "miss"))
    return (
        f"{what_matters(outcome)} ({path}). To pin it down, note the winner, everyone's {counted} and the time at "
        f"your next game, and add them to the config: played: [{{winner: ..., {counted}: {{{noted}}}, "
        f"minutes: ...}}].{measured}"
    )
