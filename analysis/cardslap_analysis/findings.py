"""The sentences that both games share. They double as the charts' titles."""

from collections.abc import Sequence

from cardslap_analysis.metrics import Estimate
from cardslap_analysis.outcome import Outcome
from cardslap_analysis.phrases import duration, exact_percent, figure, percent
from cardslap_analysis.text import counted, listed

CAVEAT = (
    "These are results of a model. Its 95% intervals cover the simulation's noise, "
    "not the assumptions about the players."
)
_NEARLY_FAIR = 0.05
_FEW_GAMES = 1000


def usual_length(outcome: Outcome) -> str:
    median, p90 = (duration(outcome.metrics[f"minutes.{level}"]) for level in ("median", "p90"))
    tail = "and seldom longer" if p90 == median else f"and one in ten goes past {p90}"
    return f"A game usually takes about {median}, {tail}"


def length(outcome: Outcome) -> list[str]:
    p99 = outcome.metrics["minutes.p99"]
    stands_apart = duration(p99) != duration(outcome.metrics["minutes.p90"])
    worst = f" One in a hundred goes past {duration(p99)}." if p99.high is not None and stands_apart else ""
    sentences = [f"{usual_length(outcome)}.{worst}"]
    if outcome.value("unfinished_rate"):
        sentences.append(
            f"Of all games, {percent(outcome.metrics['unfinished_rate'])} were cut short unfinished. They count "
            "with the length at which they were cut, so real games would be longer."
        )
    return sentences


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
    unfairness, ranked = outcome.metrics["unfairness"], ranking(outcome, "win_rate")
    if not fair_share(outcome):
        return "Nobody wins a game"
    if not unfairness.low:
        if unfairness.high is None or unfairness.high > 2 * _NEARLY_FAIR:
            return "There are too few games to say whether the table is fair"
        return f"Nobody has a clear edge: each wins about {percent(ranked[0][1]._replace(value=fair_share(outcome)))}"
    (best, most), (worst, least) = ranked[0], ranked[-1]
    fairness = "nearly fair" if outcome.value("unfairness") <= _NEARLY_FAIR else "not fair"
    return f"The table is {fairness}: {best} wins {percent(most)} of games and {worst} {percent(least)}"


def wins(outcome: Outcome) -> list[str]:
    sentence = f"{verdict(outcome)}."
    if outcome.metrics["unfairness"].low:
        between = [f"{name} {percent(rate)}" for name, rate in ranking(outcome, "win_rate")[1:-1]]
        sentence += f" In between: {listed(between)}." if between else ""
        sentence += f" A fair share would be {exact_percent(fair_share(outcome))}."
    sentences = [sentence]
    edge = outcome.metrics.get("skill_edge")
    if edge and edge.value is not None:
        spec = outcome.specs["skill_edge"]
        sentences.append(f"{spec.label}: {figure(spec, edge) if edge.is_clear else 'no clear change'}.")
    return sentences


def caveats(outcomes: Sequence[Outcome]) -> list[str]:
    sentences = []
    if cut := sum(outcome.tally.sum("unfinished_rate") > 0 for outcome in outcomes[1:]):
        sentences.append(
            f"In {counted(cut, 'other scenario')}, unfinished games count with the length at which they were cut."
        )
    if (fewest := min(outcome.games for outcome in outcomes)) < _FEW_GAMES:
        sentences.append(f"With as few as {counted(fewest, 'game')}, all this is rough.")
    return [*sentences, CAVEAT]
