"""What is likely and what is unsure where the players are uncertain, and how to find out more."""

import functools
from collections.abc import Sequence

import numpy as np

from cardslap_analysis.findings.cut_short import cut_effect, figure_text, share_of, up_to_the_cut
from cardslap_analysis.findings.figures import exactly, figure, from_to, percent
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.statistics.plausible import SharesOfDoubt, shares_of_doubt
from cardslap_analysis.text import listed

CAVEAT = (
    "These are results of a model. A plausible range holds for nine in ten of the tables that fit what it was told. "
    "Other figures are averages over all those tables."
)
CAVEAT_WITHOUT_RANGES = "These are results of a model, averaged over all the tables that fit what it was told."

_PROBABLY = 0.6
_ALMOST_SURELY = 0.95
_HARDLY_NOTICED = 0.15  # a gap in win rates
_WIDE_RANGE = 0.3  # of a win rate, which is then given in tenths
_NOISY = 0.07  # the half-width of a win rate that would rank the players by the luck of a few draws
_MOST_UNKNOWNS_NAMED = 4
_MEASURED_SETTINGS = ("shift_ms", "miss")  # by the reflex test


def range_of_it(outcome: Outcome, metric: str) -> str:
    """A sentence to follow one that gives the figure."""
    if outcome.inputs.is_nameless:
        return plausibly(outcome, metric, "From table to table that is {}.")
    return plausibly(outcome, metric, "Plausibly that is {}.")


def plausible_text(outcome: Outcome, metric: str) -> str:
    """A plausible range, such as `6 to 12 minutes`. It takes in the metric's figure, and is rounded as that is."""
    return _range_text(outcome, metric, *outcome.plausible_with_figure(metric))


def _range_text(outcome: Outcome, metric: str, low: float, high: float) -> str:
    known = outcome.as_known(metric)
    ends = [figure(outcome.specs[metric], known._replace(value=end)) for end in (low, high)]
    return from_to(*ends) + up_to_the_cut(outcome, metric)


def plausibly(outcome: Outcome, metric: str, template: str) -> str:
    """A sentence to follow another, with the range in place of `{}`. Nothing for exact players, or for a 0."""
    if metric not in outcome.plausible or not outcome.value(metric):
        return ""
    return " " + template.format(plausible_text(outcome, metric))


def _plausible_wins(outcome: Outcome, *names: str) -> str:
    """One range that takes in these players', in a parent's words where it is wide enough for those."""
    metrics = [f"win_rate.{name}" for name in names]
    low = min(outcome.plausible_with_figure(metric).low for metric in metrics)
    high = max(outcome.plausible_with_figure(metric).high for metric in metrics)
    if high - low < _WIDE_RANGE or cut_effect(outcome, metrics[0]):
        return _range_text(outcome, metrics[0], low, high)
    return f"{_in_ten(low)} to {_in_ten(high)}"


def _in_ten(share: float) -> str:
    tenths = round(10 * share)
    return {0: "almost none", 10: "nearly all"}.get(tenths, f"{tenths} in 10")


def by_wins(outcome: Outcome) -> list[str]:
    """One name for each group of interchangeable players, from the most wins down."""
    return sorted(outcome.one_of_each_group, key=lambda name: -outcome.value(f"win_rate.{name}"))


def has_skill(outcome: Outcome) -> bool:
    return "skill" in outcome.specs and outcome.metrics["skill"].value is not None


def _among_the_alike(outcome: Outcome) -> str:
    """Nothing tells them apart beforehand, and yet at any one table somebody is best."""
    if not has_skill(outcome):
        return "The players are alike, so each is as likely as another to win"
    fair = percent(exactly(1 / len(outcome.names)))
    best = share_of(outcome, "best_win_rate", "games")
    return f"At tables of {outcome.company}, the best player wins on average {best}, against {fair} by luck"


def skill_text(outcome: Outcome) -> str:
    """In tenths. Only noise, or games that nobody wins, can take it below 0."""
    return cut_effect(outcome, "skill").qualify(f"{max(0, outcome.value('skill')):.1f}")


def _skill(outcome: Outcome) -> str:
    """A sentence to follow another."""
    if not has_skill(outcome) or cut_effect(outcome, "skill"):
        return ""
    return f" On a scale from 0 for pure luck to 1 for pure skill, that is {skill_text(outcome)}."


def verdict(outcome: Outcome) -> str:
    wins = np.array([outcome.draws[f"win_rate.{name}"] for name in outcome.names])  # by player and draw
    if not wins.any():
        return "Nobody wins a game" + up_to_the_cut(outcome, "unfairness")
    if outcome.all_are_alike:
        return _among_the_alike(outcome)
    if not outcome.plausible:
        if not outcome.anyone_stands_out("win_rate"):
            return "There are too few games to say who wins most"
        return f"At a best guess, wins go to {names_and_wins(outcome, by_wins(outcome))}"
    average_wins = wins.mean(axis=1)
    games_with_a_winner = average_wins.sum()
    seat = outcome.names.index(by_wins(outcome)[0])
    plausible = _plausible_wins(outcome, outcome.names[seat])
    best = outcome.with_their_like(outcome.names[seat])
    is_even = outcome.value("unfairness") <= _HARDLY_NOTICED * games_with_a_winner
    if not outcome.anyone_stands_out("win_rate"):  # then whoever is ahead is so by luck, and is not named
        if is_even:
            return (
                f"Wins are probably shared about evenly: each plausibly wins {_plausible_wins(outcome, *outcome.names)}"
            )
        anyone = _plausible_wins(outcome, *outcome.names)
        return f"It is not known who wins most: each player's share is plausibly somewhere from {anyone}"
    if is_even:
        return f"Wins are probably shared about evenly: {best}, who wins most on average, plausibly wins {plausible}"

    group = outcome.group_of(outcome.names[seat])
    is_in_group = np.isin(outcome.names, group)
    lead = average_wins[is_in_group].mean() - average_wins[~is_in_group].max()
    is_well_ahead = lead / games_with_a_winner > _HARDLY_NOTICED
    chances = {
        "most games": (wins[is_in_group].max(axis=0) > 0.5).mean(),
        "most often": is_in_group[wins.argmax(axis=0)].mean(),
    }
    for claim, chance in chances.items():
        is_probable = chance >= _PROBABLY and is_well_ahead
        if len(group) > 1 and is_probable:
            one_of_them = listed(group, "or")
            return f"{one_of_them} probably wins {claim}, but it is not known which: each plausibly wins {plausible}"
        if len(group) == 1 and chance >= _ALMOST_SURELY:
            return f"{best} almost surely wins {claim}: plausibly {plausible}"
        if is_probable:
            return f"{best} probably wins {claim}, but anything from {plausible} is plausible"
    return f"It is not known who wins most: for {best}, anything from {plausible} is plausible"


def names_and_wins(outcome: Outcome, names: Sequence[str]) -> str:
    """Such as `Dad 88% and Mia 12%`, or `Ann and Bob 40% each; Kid and Tot 10% each`."""
    shares = [f"{listed(outcome.group_of(name))} {figure_text(outcome, f'win_rate.{name}')}" for name in names]
    if len(outcome.groups) == len(outcome.names):
        return listed(shares)
    return "; ".join(f"{share} each" for share in shares)


def who_wins(outcome: Outcome) -> str:
    if outcome.all_are_alike:
        return f"{verdict(outcome)}.{_skill(outcome)}"
    if not (outcome.plausible and outcome.anyone_stands_out("win_rate")):
        return f"{verdict(outcome)}."
    ranked = by_wins(outcome)
    others = "; ".join(f"{outcome.with_their_like(name)}, {_plausible_wins(outcome, name)}" for name in ranked[1:])
    finding = f"{verdict(outcome)}. For the others: {others}."
    if any((wins.half_width or 0) > _NOISY for wins in outcome.by_player("win_rate")):
        return finding
    return f"{finding} The best single guess is {names_and_wins(outcome, ranked)}."


def _group_and_setting(outcome: Outcome, path: str) -> tuple[list[str], str]:
    """An unknown of the whole table has no group."""
    owner, _, setting = path.rpartition(".")
    return outcome.group_of(owner.removeprefix("players.")) if owner.startswith("players.") else [], setting


def _of_the_first_alike(outcome: Outcome, path: str) -> str:
    group, setting = _group_and_setting(outcome, path)
    return f"players.{group[0]}.{setting}" if group else path


def unknown_in_words(outcome: Outcome, path: str) -> str:
    """It stands for the same unknown of all who are interchangeable, as in `Ann's and Bob's reaction time`."""
    group, setting = _group_and_setting(outcome, path)
    if group and outcome.all_are_alike:
        return outcome.path_in_words(f"players.*.{setting}", with_unit=False)
    last = outcome.path_in_words(f"players.{group[-1]}.{setting}" if group else path, with_unit=False)
    return listed([*(f"{name}'s" for name in group[:-1]), last])


def main_doubt(outcome: Outcome) -> tuple[str, SharesOfDoubt | None]:
    """The question that the unknowns bear on, who wins if they clearly do, and their shares of the doubt about it."""
    questions = {"who wins": [f"win_rate.{name}" for name in outcome.names], "how long a game takes": ["minutes"]}
    unknowns, counted_as = outcome.unknowns(), functools.partial(_of_the_first_alike, outcome)
    doubts = {}
    for question, metrics in questions.items():
        figures = np.array([outcome.draws[name] for name in metrics])
        doubt = shares_of_doubt(figures, unknowns, outcome.confidence, counted_as)
        if doubt and doubt.leaders:
            return question, doubt
        doubts[question] = doubt
    return "who wins", doubts["who wins"]


def what_matters(outcome: Outcome, question: str, doubt: SharesOfDoubt | None) -> str:
    if doubt is None:
        return "There are too few games to tell which unknown matters most"
    leaders = doubt.leaders
    if not leaders:
        return "No one unknown clearly matters to who wins or how long a game takes"
    settings = {path.rpartition(".")[2] for path in leaders}
    names = [unknown_in_words(outcome, path) for path in leaders]
    if len(settings) == 1 and len(leaders) == len(outcome.groups) > 1:
        names = [outcome.path_in_words(f"players.*.{settings.pop()}", with_unit=False)]
    if len(names) > _MOST_UNKNOWNS_NAMED:
        return f"Several unknowns bear on {question}, and none clearly matters most"
    not_known = "" if outcome.inputs.is_nameless else ", and is not known,"
    return f"What matters most to {question}{not_known} is {listed(names, 'or')}"


def how_to_find_out(outcome: Outcome, counted: str) -> tuple[str, list[str]]:
    """A finding for anyone, and the same advice for someone who writes a config. `counted` is slaps or scores."""
    question, doubt = main_doubt(outcome)
    if outcome.inputs.is_nameless:  # then there is no table of theirs to find out about
        advice = ["To ask about your own table, list its players, as in players: [{name: Dad, age: 41}, ...]."]
        return f"{what_matters(outcome, question, doubt)}.", advice
    finding = (
        f"{what_matters(outcome, question, doubt)}. To narrow the ranges, note the winner, everyone's {counted} and "
        "the time at your next game."
    )
    noted = ", ".join(f"{name}: ..." for name in outcome.names)
    advice = [f"To note a game, add played: [{{winner: ..., {counted}: {{{noted}}}, minutes: ...}}]."]
    if doubt and any(path.endswith(_MEASURED_SETTINGS) for path in doubt.leaders):
        finding += " Or measure everyone's reflexes."
        advice.append("To measure reflexes, run cardslap-sim reflex-test, and then cardslap-sim fit --ranges.")
    return finding, advice
