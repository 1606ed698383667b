"""The sentences that both games share. They double as the charts' titles."""

from collections.abc import Sequence

from cardslap_analysis.findings import uncertainty
from cardslap_analysis.findings.cut_short import reach, told
from cardslap_analysis.findings.figures import exactly, percent
from cardslap_analysis.statistics.metrics import Estimate
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import counted, listed

_CAVEAT = (
    "These are results of a model. Its {} intervals cover the simulation's noise, "
    "not the assumptions about the players."
)
_NEARLY_FAIR = 0.05
_ABOUT = 0.1  # figures that differ by more are not about the same
_FEW_GAMES = 1000


def usual_length(outcome: Outcome) -> str:
    median = told(outcome, "minutes.median")
    usual = f"A game usually takes {'about ' * median[0].isdigit()}{median}"
    if told(outcome, "minutes.p90") != median:
        return f"{usual}, and one in ten {_goes_past(outcome, 'minutes.p90')}"
    is_known = outcome.metrics["minutes.p90"].high is not None and not reach(outcome, "minutes.p90")
    return usual + ", and seldom longer" * is_known


def _goes_past(outcome: Outcome, metric: str) -> str:
    return f"{'takes' if reach(outcome, metric) else 'goes past'} {told(outcome, metric)}"


def length(outcome: Outcome) -> list[str]:
    stands_apart = told(outcome, "minutes.p99") != told(outcome, "minutes.p90")
    is_known = outcome.metrics["minutes.p99"].high is not None
    worst = f" One in a hundred {_goes_past(outcome, 'minutes.p99')}." if is_known and stands_apart else ""
    average = uncertainty.plausibly(outcome, "minutes", "At your table, the average game plausibly takes {}.")
    sentences = [f"{usual_length(outcome)}.{worst}{average}"]
    if outcome.value("unfinished_rate"):
        sentences.append(
            f"Of all games, {percent(outcome.metrics['unfinished_rate'])} were cut short unfinished. They count "
            "with the length at which they were cut, so real games would be longer."
        )
    return sentences


def when_decided(outcome: Outcome) -> str:
    share = told(outcome, "decided_at.median")
    return f"The winner usually takes the lead for good when {share} of the game has been played"


def decided(outcome: Outcome) -> list[str]:
    return [f"{when_decided(outcome)}."] if "decided_at" in outcome.specs and fair_share(outcome) else []


def own_rates(outcome: Outcome) -> list[str]:
    return [
        f"{spec.label} holds in {told(outcome, name)} of games."
        + uncertainty.plausibly(outcome, name, "Plausibly that is {}.")
        for name, spec in outcome.specs.items()
        if name.startswith("rate.")
    ]


def fair_share(outcome: Outcome) -> float:
    """Each player's share of the games that somebody wins."""
    return sum(rate.value or 0 for rate in outcome.by_player("win_rate")) / len(outcome.names)


def ranking(outcome: Outcome, metric: str) -> list[tuple[str, Estimate]]:
    """The players, from the highest value down."""
    return sorted(zip(outcome.names, outcome.by_player(metric), strict=True), key=lambda pair: -(pair[1].value or 0))


def stands_out(ranked: list[tuple[str, Estimate]]) -> bool:
    """Whether the highest is clearly above the lowest."""
    highest, lowest = ranked[0][1], ranked[-1][1]
    return highest.low is not None and lowest.high is not None and highest.low > lowest.high


def verdict(outcome: Outcome) -> str:
    if outcome.plausible:
        return uncertainty.verdict(outcome)
    unfairness, fair = outcome.metrics["unfairness"], fair_share(outcome)
    scope = " up to the cut" * bool(reach(outcome, "unfairness"))
    if not fair:
        return f"Nobody wins a game{scope}"
    # Games that nobody wins narrow the gap, and make the table no fairer.
    nearly_fair = _NEARLY_FAIR * fair * len(outcome.names)
    (best, most), *_, (worst, least) = ranking(outcome, "win_rate")
    highest, lowest = (told(outcome, f"win_rate.{name}") for name in (best, worst))
    if unfairness.low:
        fairness = "nearly fair" if outcome.value("unfairness") <= nearly_fair else "not fair"
        return f"The table is {fairness}{scope}: {best} wins {highest} of games and {worst} {lowest}"
    if unfairness.high is None or unfairness.high > 2 * nearly_fair:
        return f"There are too few {'finished ' * bool(scope)}games to say whether the table is fair"
    if scope:
        return f"Nobody has a clear edge{scope}: each wins {lowest}"
    if (most.value or 0) - (least.value or 0) > _ABOUT * fair:
        return f"Nobody has a clear edge: each wins from {lowest} to {highest}"
    return f"Nobody has a clear edge: each wins about {percent(most._replace(value=fair))}"


def wins(outcome: Outcome) -> list[str]:
    sentence = f"{verdict(outcome)}."
    if outcome.metrics["unfairness"].low:
        between = [f"{name} {told(outcome, f'win_rate.{name}')}" for name, _ in ranking(outcome, "win_rate")[1:-1]]
        sentence += f" In between: {listed(between)}." if between else ""
        sentence += f" A fair share would be {told_fair_share(outcome)}."
    sentences = uncertainty.wins(outcome) if outcome.plausible else [sentence]
    sentences += [f"{in_series(outcome)}."] if outcome.inputs.series else []
    edge = outcome.metrics.get("skill_edge")
    if edge and edge.value is not None:
        gain = told(outcome, "skill_edge") if edge.is_clear else reach(outcome, "skill_edge").say("no clear change")
        sentences.append(f"{outcome.specs['skill_edge'].label}: {gain}.")
    return sentences


def shares_of_wins(outcome: Outcome) -> str:
    names = [name for name, _ in ranking(outcome, "win_rate")]
    if outcome.plausible:
        ranges = [f"{name} {uncertainty.span(outcome, f'win_rate.{name}')}" for name in names]
        return f"wins plausibly go to {'; '.join(ranges)}"
    return f"wins go to {listed(f'{name} ' + told(outcome, f'win_rate.{name}') for name in names)}"


def what_to_expect(outcome: Outcome) -> str:
    """For the card."""
    return f"{usual_length(outcome)}. {verdict(outcome)}."


def in_series(outcome: Outcome) -> str:
    games = outcome.inputs.series and outcome.inputs.series.games
    return (
        f"Somebody wins nothing in {told(outcome, 'winless_rate')} of series of {games} games, "
        f"and the last winner wins the next game {told(outcome, 'repeat_rate')} of the time"
    )


def told_fair_share(outcome: Outcome) -> str:
    way = reach(outcome, f"win_rate.{outcome.names[0]}")
    return way.say(percent(exactly(fair_share(outcome)), down=bool(way)))


def caveats(outcomes: Sequence[Outcome]) -> list[str]:
    sentences = []
    if cut := sum(outcome.tally.sum("unfinished_rate") > 0 for outcome in outcomes[1:]):
        sentences.append(
            f"In {counted(cut, 'other scenario')}, unfinished games count with the length at which they were cut."
        )
    if (fewest := min(outcome.games for outcome in outcomes)) < _FEW_GAMES:
        sentences.append(f"With as few as {counted(fewest, 'game')}, all this is rough.")
    if any(outcome.inputs.unknowns for outcome in outcomes):
        return [*sentences, uncertainty.CAVEAT]
    return [*sentences, _CAVEAT.format(outcomes[0].level)]
