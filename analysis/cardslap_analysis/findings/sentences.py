"""The sentences that all games share. Those without a full stop are also the titles of charts."""

from collections.abc import Sequence

from cardslap_analysis.findings import topics, uncertainty
from cardslap_analysis.findings.cut_short import CutEffect, cut_effect, figure_text, share_of, up_to_the_cut
from cardslap_analysis.findings.figures import about, exactly, from_to, percent
from cardslap_analysis.findings.topics import Finding
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import capitalised, counted

_CAVEAT = (
    "These are results of a model. Its {} intervals cover the simulation's noise, "
    "not the assumptions about the players."
)
_NEARLY_FAIR = 0.05  # a gap in win rates
_ABOUT_THE_SAME = 0.1  # the most by which two such figures differ, as a share of their size
_FEW_GAMES = 1000
_GAMES_EACH_FOR_A_WIN = 2  # in a shorter series, luck alone often leaves somebody without one
_LEAD_OFTEN_CHANGES = 0.5  # times a game


def group_label(outcome: Outcome, name: str) -> str:
    """For a row of a chart."""
    label = outcome.with_their_like(name)
    return label if label == name else capitalised(label)


def usual_length(outcome: Outcome) -> str:
    median = figure_text(outcome, "minutes.median")
    usual = f"A game usually takes {about(median)}"
    if figure_text(outcome, "minutes.p90") != median:
        return f"{usual}, and one in ten {_goes_past(outcome, 'minutes.p90')}"
    if _is_known(outcome, "minutes.p90"):
        return f"{usual}, and seldom longer"
    return usual


def series_length(outcome: Outcome) -> str:
    """Nothing without a series."""
    series = outcome.inputs.series
    median, long = "series_minutes.median", "series_minutes.p90"
    if series is None or outcome.metrics.get(median, Estimate(None)).value is None:
        return ""
    breaks = "With dealing" if series.break_min else "Without breaks"
    usual = f"{breaks}, the {series.games} games usually take {about(figure_text(outcome, median))} in all"
    if outcome.value(long) > (1 + _ABOUT_THE_SAME) * outcome.value(median):
        return f"{usual}, and one night in ten {_goes_past(outcome, long)}"
    return f"{usual}, and seldom much longer" if _is_known(outcome, long) else usual


def _is_known(outcome: Outcome, quantile: str) -> bool:
    return outcome.metrics[quantile].high is not None and not cut_effect(outcome, quantile)


def _goes_past(outcome: Outcome, metric: str) -> str:
    verb = "takes" if cut_effect(outcome, metric) else "goes past"
    return f"{verb} {figure_text(outcome, metric)}"


def length(outcome: Outcome) -> list[str]:
    """One figure and one range. With uncertain players both are over all the tables that theirs might be."""
    finding = f"{usual_length(outcome)}."
    short, usual, long = (figure_text(outcome, f"minutes.{quantile}") for quantile in ("p10", "median", "p90"))
    if short != long and _is_known(outcome, "minutes.p10") and _is_known(outcome, "minutes.p90"):
        finding = f"A game usually takes {about(usual)}. Eight in ten take {from_to(short, long)}."
    whole_series = series_length(outcome)
    if whole_series:
        finding += f" {whole_series}."
    if not outcome.value("unfinished_rate"):
        return [finding]
    return [
        finding,
        f"Of all games, {figure_text(outcome, 'unfinished_rate')} were cut short unfinished. They count "
        "with the length at which they were cut, so real games would be longer.",
    ]


def when_decided(outcome: Outcome) -> str:
    if outcome.is_settled("decided_at"):
        return "Under these rules nobody leads until the game is over"
    if not fair_share(outcome):
        return "Nobody wins a game" + up_to_the_cut(outcome, "unfairness")
    share = figure_text(outcome, "decided_at.median", CutEffect.NONE)
    who = "Counting cut games up to the cut, the winner" if cut_effect(outcome, "decided_at.median") else "The winner"
    return f"{who} usually takes the lead for good when {share} of the game has been played"


def has_a_turning_point(outcome: Outcome) -> bool:
    """Whether it is worth saying when a game is decided. It is not if the first to lead wins there and then."""
    if "decided_at" not in outcome.specs or outcome.is_settled("decided_at") or not fair_share(outcome):
        return False
    return outcome.value("decided_at.median") < 1 or outcome.value("lead_changes") >= _LEAD_OFTEN_CHANGES


def decided(outcome: Outcome) -> list[Finding]:
    return topics.COMEBACKS.says(f"{when_decided(outcome)}.") if has_a_turning_point(outcome) else []


def how_many_winners(outcome: Outcome, metric: str) -> str:
    """The start of a sentence about what a game's winner had done."""
    return f"In {figure_text(outcome, metric)} of games the winner" if outcome.value(metric) else "No winner"


def own_rates(outcome: Outcome) -> list[str]:
    """A sentence for each of the config's own rates."""
    return [
        f"{spec.label} holds in {share_of(outcome, name, 'games')}." + uncertainty.range_of_it(outcome, name)
        for name, spec in outcome.specs.items()
        if name.startswith("rate.")
    ]


def fair_share(outcome: Outcome) -> float:
    """What each player would win, if the games that somebody wins were shared evenly."""
    return sum(rate.value or 0 for rate in outcome.by_player("win_rate")) / len(outcome.names)


def fair_share_text(outcome: Outcome) -> str:
    effect = cut_effect(outcome, f"win_rate.{outcome.names[0]}")
    return effect.qualify(percent(outcome.with_doubt(exactly(fair_share(outcome))), down=bool(effect)))


def ranking(outcome: Outcome, metric: str) -> list[tuple[str, Estimate]]:
    """The players, from the highest value down."""
    return sorted(zip(outcome.names, outcome.by_player(metric), strict=True), key=lambda pair: -(pair[1].value or 0))


def verdict(outcome: Outcome) -> str:
    """Whether the table is fair."""
    if outcome.inputs.unknowns:
        return uncertainty.verdict(outcome)
    unfairness = outcome.metrics["unfairness"]
    fair = fair_share(outcome)
    cut = up_to_the_cut(outcome, "unfairness")
    if not fair:
        return f"Nobody wins a game{cut}"
    # Games that nobody wins narrow the gap, and make the table no fairer.
    nearly_fair = _NEARLY_FAIR * fair * len(outcome.names)
    (best, most), *_, (worst, least) = ranking(outcome, "win_rate")
    highest = figure_text(outcome, f"win_rate.{best}")
    lowest = figure_text(outcome, f"win_rate.{worst}")
    if outcome.all_are_alike:
        return f"The players are alike, so each wins {about(fair_share_text(outcome))}"
    if unfairness.is_clear:
        fairness = "nearly fair" if outcome.value("unfairness") <= nearly_fair else "not fair"
        best, worst = outcome.with_their_like(best), outcome.with_their_like(worst)
        return f"The table is {fairness}{cut}: {best} wins {highest} of games and {worst} {lowest}"
    if unfairness.high is None or unfairness.high > 2 * nearly_fair:
        games = "finished games" if cut else "games"
        return f"There are too few {games} to say whether the table is fair"
    if cut:
        return f"Nobody has a clear edge{cut}: each wins {lowest}"
    if (most.value or 0) - (least.value or 0) > _ABOUT_THE_SAME * fair:
        return f"Nobody has a clear edge: each wins from {lowest} to {highest}"
    return f"Nobody has a clear edge: each wins about {percent(most._replace(value=fair))}"


def wins(outcome: Outcome) -> list[Finding]:
    found = topics.WINS.says(uncertainty.who_wins(outcome) if outcome.inputs.unknowns else _who_wins(outcome))
    if outcome.inputs.series:
        found += topics.SERIES.says(f"{in_series(outcome)}.")
    if "skill_edge" in outcome.specs and outcome.metrics["skill_edge"].value is not None:
        found += topics.WINS.says(_skill_edge(outcome))
    return found


def _who_wins(outcome: Outcome) -> str:
    finding = f"{verdict(outcome)}."
    if outcome.all_are_alike or not outcome.metrics["unfairness"].is_clear:
        return finding
    if between := uncertainty.by_wins(outcome)[1:-1]:
        finding += f" In between: {uncertainty.names_and_wins(outcome, between)}."
    return f"{finding} A fair share would be {fair_share_text(outcome)}."


def _skill_edge(outcome: Outcome) -> str:
    if outcome.metrics["skill_edge"].is_clear:
        gain = figure_text(outcome, "skill_edge")
    else:
        gain = cut_effect(outcome, "skill_edge").qualify("no clear change")
    return f"{outcome.specs['skill_edge'].label}: {gain}."


def shares_of_wins(outcome: Outcome) -> str:
    names = uncertainty.by_wins(outcome)
    if outcome.plausible:
        ranges = [
            outcome.with_their_like(name) + " " + uncertainty.plausible_text(outcome, f"win_rate.{name}")
            for name in names
        ]
        return f"wins plausibly go to {'; '.join(ranges)}"
    return f"wins go to {uncertainty.names_and_wins(outcome, names)}"


def in_series(outcome: Outcome) -> str:
    series = outcome.inputs.series
    assert series
    repeats = f"the last winner wins the next game {figure_text(outcome, 'repeat_rate')} of the time"
    if series.games < _GAMES_EACH_FOR_A_WIN * len(outcome.names):
        return f"In a series of {series.games} games, {repeats}"
    winless = share_of(outcome, "winless_rate", f"series of {series.games} games")
    return f"Somebody wins nothing in {winless}, and {repeats}"


def caveats(outcomes: Sequence[Outcome]) -> list[str]:
    """The last is the one that every run has."""
    sentences = []
    others_cut = sum(outcome.tally.sum("unfinished_rate") > 0 for outcome in outcomes[1:])
    if others_cut:
        scenarios = counted(others_cut, "other scenario")
        sentences.append(f"In {scenarios}, unfinished games count with the length at which they were cut.")
    fewest_games = min(outcome.games for outcome in outcomes)
    if fewest_games < _FEW_GAMES:
        sentences.append(f"With as few as {counted(fewest_games, 'game')}, all this is rough.")
    if any(outcome.inputs.unknowns for outcome in outcomes):
        has_ranges = any(outcome.plausible for outcome in outcomes)
        return [*sentences, uncertainty.CAVEAT if has_ranges else uncertainty.CAVEAT_WITHOUT_RANGES]
    return [*sentences, _CAVEAT.format(outcomes[0].level)]
