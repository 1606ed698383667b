"""The panels of a run's report. Each has one topic: what was found, and under that its chart, with no title."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardslap_analysis.charts.chart import Picture
from cardslap_analysis.charts.comparisons import choosing
from cardslap_analysis.charts.comparisons.sweeps import MOST_PATHS_IN_A_TITLE
from cardslap_analysis.findings import effects, topics, uncertainty
from cardslap_analysis.findings.comparison import each_change, extremes, ranked, wording_of
from cardslap_analysis.findings.topics import Finding, Topic
from cardslap_analysis.statistics.effects import points_of
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.text import OWN_RULES, capitalised

PictureOf = Callable[[str], Picture | None]  # draws a chart by its name, if the run has it and it tells anything

_AFTER_A_SENTENCE = re.compile(r"(?<=.{24}\.) ")  # and not after the `Dr.` of a name at its start
_HEADINGS = {"minutes": topics.LENGTH, "unfairness": topics.WINS, "comeback_chance": topics.COMEBACKS}
_OVERLAYS = {"lengths": topics.LENGTH, "wins": topics.WINS, "comeback": topics.COMEBACKS}
_FIRST = [topics.COMEBACKS, topics.LENGTH, topics.WINS]


class Panel(NamedTuple):
    heading: str
    lead: str
    more: Sequence[str]
    picture: Picture | None


def of_one_scenario(found: Sequence[Finding], outcomes: Sequence[Outcome], picture_of: PictureOf) -> list[Panel]:
    """The first scenario's. Where there are others, the charts that compare them take the place of most of its own."""
    texts: dict[Topic, list[str]] = {topic: [] for topic in _FIRST}
    for topic, text in [*found, *_skill(outcomes[0])]:
        texts.setdefault(topic, []).append(text)
    texts.setdefault(topics.CHECKS, [])
    texts.pop(topics.PLAYERS, None)

    panels = []
    for topic, own in texts.items():
        picture = picture_of(topic.chart) if topic.is_asked_for or len(outcomes) == 1 else None
        if picture and topic.is_told_by_its_chart:
            panels.append(Panel(topic.heading, f"{picture.finding}.", own, picture))
        elif own:
            lead, *rest = _AFTER_A_SENTENCE.split(own[0], maxsplit=1)
            panels.append(Panel(topic.heading, lead, [*rest, *own[1:]], picture))
    return panels


def _skill(outcome: Outcome) -> list[Finding]:
    """Where players are alike, the finding on who wins has it already."""
    if outcome.all_are_alike or not uncertainty.has_skill(outcome):
        return []
    skill = uncertainty.skill_text(outcome)
    return topics.WINS.says(f"On a scale from 0 for pure luck to 1 for pure skill, this table is at {skill}.")


def of_each_variant(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> list[Panel]:
    """What each of a few changes, with a line to each change."""
    panels = []
    for one in ranked(outcomes, headlines) if choosing.are_few_variants(outcomes) else []:
        clauses = each_change(one, headlines) or ["nothing can be compared"]
        # A name stays as it was typed.
        lead, *more = (f"{text if text.startswith(tuple(one.names)) else capitalised(text)}." for text in clauses)
        heading = f"{one.variant} ({one.settings_in_words(one.changes)})" if one.changes else one.variant
        panels.append(Panel(heading, lead, more, None))
    return panels


def comparing(
    outcomes: Sequence[Outcome], headlines: Sequence[str], picture_of: PictureOf, in_a_table: Sequence[str]
) -> list[Panel]:
    """`in_a_table` are metrics that the report has already given for every scenario."""
    if len(outcomes) == 1:
        return []
    charts: dict[str, tuple[str, list[str]]] = {}
    if choosing.are_few_variants(outcomes):
        charts = {name: (topic.heading, []) for name, topic in _OVERLAYS.items()}
    else:
        for metric in choosing.metrics_to_compare(outcomes, headlines):
            if metric not in in_a_table and (name := choosing.chart_of(metric, outcomes, headlines)):
                charts[name] = _heading(outcomes[0], metric), _what_matters(outcomes, metric, name)
    charts["chances"] = topics.CHANCES.heading, []
    pictures = filter(None, map(picture_of, charts))
    return [Panel(charts[one.name][0], f"{one.finding}.", charts[one.name][1], one) for one in pictures]


def _heading(outcome: Outcome, metric: str) -> str:
    return _HEADINGS[metric].heading if metric in _HEADINGS else capitalised(wording_of(outcome, metric).topic)


def _what_matters(outcomes: Sequence[Outcome], metric: str, chart: str) -> list[str]:
    points = points_of(outcomes)
    if not points:
        return []
    found = effects.what_matters(points, metric)
    if chart.startswith("effects"):  # its title is the first of them
        found = found[1:]
    else:
        where = f"under {OWN_RULES}, " if len(points) < len(outcomes) else ""
        of_what = f"for the {points[0].specs[metric].label.lower()}, " if chart == "wins" else ""
        found[0] = capitalised(where + of_what + found[0])
    return [" ".join(f"{sentence}." for sentence in found)] if found else []


def what_is_not_drawn(outcomes: Sequence[Outcome], headlines: Sequence[str]) -> list[str]:
    """A sentence for each metric that has no chart, unless the scenarios each have a sentence."""
    if len(outcomes) == 1 or choosing.are_few_variants(outcomes):
        return []
    with_places = len(outcomes[0].sweep) <= MOST_PATHS_IN_A_TITLE
    remarks = [
        f"{extremes(outcomes, metric, with_places=with_places)}."
        for metric in choosing.metrics_to_compare(outcomes, headlines)
        if not choosing.chart_of(metric, outcomes, headlines)
    ]
    return remarks + effects.doubts(points_of(outcomes), headlines)
