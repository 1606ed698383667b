"""A search for tactics in sentences, as one player would tell another."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from cardslap_analysis.findings.figures import duration
from cardslap_analysis.statistics.intervals import cautious_difference
from cardslap_analysis.statistics.metrics import LEAST_GAIN, Estimate
from cardslap_analysis.tactics.study import Settled, Studies, Study, Trick
from cardslap_analysis.text import capitalised, counted, listed, page, section

_NOTICEABLE = 1.15  # times as long, or as short
_MUCH_LONGER = 1.5
_MOST_SCENARIOS = 16
_ENDINGS = {
    "stable": "Once everyone knows, it settles",
    "circle": "Once everyone knows, it never settles: their best replies go round in a circle. Here is the last turn",
    "out of turns": "Once everyone knows, it has not settled after five turns each. Here is the last",
}


class Findings(NamedTuple):
    title: str
    sections: dict[str, list[str]]  # by heading
    caveat: str

    def as_list(self) -> list[str]:
        return [line for lines in self.sections.values() for line in lines] + [self.caveat]

    def as_text(self) -> str:
        return page([self.title], *(section(*part) for part in self.sections.items()), [self.caveat])


def findings(found: Studies) -> Findings:
    first, *others = found.studies
    under = f", {_within_a_sentence(first.heading)}" if others else ""
    sections = {f"The best way to play{under}": [first.who, *_best_ways(first)]}
    if first.is_searched:
        sections["Can these rules be gamed"] = [exploit(first), *_endless(first)]
    if first.top.changes:
        sections["When everyone knows"] = [*_by_everyone(first), *_settled(first)]
    if others:
        sections["Which rules stop the trick" if first.top.changes else "Under other rules"] = list(
            _other_scenarios(found)
        )
    averaged = ", averaged over all the tables that fit what it was told" if found.is_uncertain else ""
    caveat = (
        f"These are results of a model{averaged}. Ranges are {found.level} intervals, from games that did not choose "
        "the tactic. People may think of tricks that it does not have."
    )
    return Findings(f"{found.title}: tactics, from {found.games:,} games", sections, caveat)


def share(rate: float | None) -> str:
    text = f"{rate or 0:.0%}"
    if rate in (0, 1):
        return text
    return {"0%": "under 1%", "100%": "over 99%"}.get(text, text)


def points(gain: float) -> str:
    return counted(round(100 * abs(gain)), "point")


def _points_within(gain: Estimate) -> str:
    if gain.low is None or gain.high is None:
        return points(gain.value or 0)
    return f"{points(gain.value or 0)} ({math.floor(100 * gain.low)} to {math.ceil(100 * gain.high)})"


def _quoted(trick: Trick) -> str:
    return f"“{as_a_clause(trick.words)}”"


def as_a_clause(sentence: str) -> str:
    return _within_a_sentence(sentence).removesuffix(".")


def _within_a_sentence(text: str) -> str:
    return text[0].lower() + text[1:]


def _group_of(study: Study, trick: Trick) -> list[str]:
    return next(group for group in study.groups if trick.player in group)


def _for_whom(study: Study, trick: Trick) -> str:
    return "" if study.are_all_alike else f" for {listed(_group_of(study, trick), 'or')}"


def advice(study: Study, trick: Trick) -> str:
    """One player's best way to play, and what it wins."""
    whom = "" if study.are_all_alike else f"{listed(_group_of(study, trick), 'or')}: "
    if not trick.changes:
        return f"{whom}Play as you do. Nothing that was tried clearly gains {points(LEAST_GAIN)}."
    usual = study.usual_of(trick.player).win_rate
    return f"{whom}{trick.words} That wins {share(trick.win_rate)} of games, up from {share(usual)}."


def _best_ways(study: Study) -> Iterator[str]:
    if not study.is_searched:
        yield "These games seldom end, so no tactic was tried. They need a time limit, or another way to win."
        return
    for trick in sorted(study.of_each_group(study.best), key=lambda trick: -trick.worth):
        yield advice(study, trick)
    singles = [single for single in study.leading_singles if single.changes != study.top.changes]
    if singles and study.top.changes:
        is_a_single = len(singles) < len(study.leading_singles)
        lead = "Other tricks that pay" if is_a_single else "With just one thing to remember"
        usual = study.usual_of(study.top.player).win_rate
        each = [f"{_quoted(single)} wins {share(min(usual + single.worth, 1))}" for single in singles]
        yield f"{lead}{_for_whom(study, study.top)}: {'; '.join(each)}."


def exploit(study: Study) -> str:
    top = study.top
    if not top.changes:
        return f"Not by anything that was tried: no tactic clearly gains {points(LEAST_GAIN)} of wins."
    return f"Yes. The largest gain is {_points_within(top.gain)} of wins{_for_whom(study, top)}."


def _endless(study: Study) -> Iterator[str]:
    endless = [trick for trick in (*study.best, *study.tried) if study.is_endless(trick.unfinished_rate)]
    if endless:
        worst = max(endless, key=lambda trick: trick.unfinished_rate)
        others = len({trick.words for trick in endless}) - 1
        also = f" So {'does' if others == 1 else 'do'} {counted(others, 'other')}." if others else ""
        yield (
            f"The tactic {_quoted(worst)}{_for_whom(study, worst)} makes games endless: "
            f"{_cut_short(worst.unfinished_rate)}.{also}"
        )


def _cut_short(rate: float) -> str:
    return f"{share(rate)} had to be stopped, and were won by nobody"


def _is_noticeable(minutes: float, usual: float) -> bool:
    return not usual / _NOTICEABLE <= minutes <= usual * _NOTICEABLE


def _changes_length(study: Study) -> bool:
    return _is_noticeable(study.settled.figures["minutes"].after.value or 0, study.usual[0].minutes)


def _length(study: Study, minutes: float, unfinished_rate: float) -> str:
    usual = study.usual[0].minutes
    if study.is_endless(unfinished_rate):
        return f"games become endless: {_cut_short(unfinished_rate)}"
    if not _is_noticeable(minutes, usual):
        return "a game takes about as long as before"
    return f"a game takes {duration(Estimate(minutes))} on average, in place of {duration(Estimate(usual))}"


def _by_everyone(study: Study) -> Iterator[str]:
    trick, *singles = study.by_everyone
    length = _length(study, trick.minutes, trick.unfinished_rate)
    if study.are_all_alike:
        yield f"If everyone does it, nobody is better off, and {length}."
    else:
        yield f"If everyone copies {trick.player}, {trick.player} wins {share(trick.win_rate)}, and {length}."
    for single in singles:
        if single.minutes > _MUCH_LONGER * study.usual[0].minutes:
            length = _length(study, single.minutes, single.unfinished_rate)
            yield f"If all that everyone knows is {_quoted(single)}, {length}."


def _settled(study: Study) -> Iterator[str]:
    settled = study.settled
    if not settled.changes and settled.ending == "stable":
        return
    if settled.ending == "stable" and list(settled.words.values()) == [study.top.words] * len(study.usual):
        outcome = f"{_settled_wins(study)}{_settled_comebacks(settled)}"
        yield f"It settles with everyone playing the best way, since nobody has a better reply. {outcome}"
        return
    names_by_words: dict[str, list[str]] = {}
    for name, words in settled.words.items():
        names_by_words.setdefault(words, []).append(name)
    ways = [
        f"{'Everyone' if len(names) == len(study.usual) else listed(names)}: {as_a_clause(words)}."
        for words, names in names_by_words.items()
    ]
    yield f"{_ENDINGS[settled.ending]}. {' '.join(ways) or 'Everyone plays as they did at first.'}"
    yield f"Then {_settled_length(study)}. {_settled_wins(study)}{_settled_comebacks(settled)}"


def _settled_length(study: Study) -> str:
    figures = study.settled.figures
    return _length(study, figures["minutes"].after.value or 0, figures["unfinished_rate"].after.value or 0)


def _settled_wins(study: Study) -> str:
    figures = study.settled.figures
    wins = {one.player: (one.win_rate, figures[f"win_rate.{one.player}"].after.value or 0) for one in study.usual}
    if all(abs(after - before) < LEAST_GAIN for before, after in wins.values()):
        return "The wins are shared as before."
    each = [f"{name} {share(after)} (from {share(before)})" for name, (before, after) in wins.items()]
    return f"Wins go to {listed(each)}."


def _settled_comebacks(settled: Settled) -> str:
    figure = settled.figures["comeback_rate"]
    before, after = figure.before.value, figure.after.value
    if not (before or after):
        return ""
    if share(before) == share(after):
        return f" Comebacks still win {share(after)} of games."
    return f" Comebacks win {share(after)} of games, in place of {share(before)}."


def _other_scenarios(found: Studies) -> Iterator[str]:
    hardest_first = sorted(found.studies[1:], key=lambda study: (not study.is_searched, study.top.worth))
    for study in hardest_first[:_MOST_SCENARIOS]:
        yield f"{study.heading}: {_against_the_trick(found, study)}"
    if rest := hardest_first[_MOST_SCENARIOS:]:
        yield f"{capitalised(counted(len(rest), 'other scenario'))} can be gamed as much, or more."


def _against_the_trick(found: Studies, study: Study) -> str:
    if not study.is_searched:
        return "games seldom end, so no tactic was tried."
    base, old, top = found.baseline_of(study), study.baselines_trick, study.top
    sentences = []
    if base and old:
        which = "the trick" if base is found.studies[0] else f"the best trick ({_within_a_sentence(base.heading)})"
        sentences.append(f"{which} {_what_becomes_of(base.top, old)}")
    if not top.changes:
        sentences.append(f"no {'other ' if old else ''}tactic clearly gains {points(LEAST_GAIN)}.")
    elif not (old and top.worth - old.worth < LEAST_GAIN):
        sentences.append(
            f"the best way here is {_quoted(top)}, which gains {points(top.worth)}{_for_whom(study, top)}."
        )
    if study.settled.changes and _changes_length(study):
        sentences.append(f"once everyone knows, {_settled_length(study)}.")
    first, *rest = sentences
    return " ".join([first, *map(capitalised, rest), *_endless(study)])


def _what_becomes_of(trick: Trick, here: Trick) -> str:
    if here.worth < LEAST_GAIN:
        if here.worth <= -LEAST_GAIN and here.gain.is_clear:
            return f"is stopped. Whoever tries it loses {points(here.worth)}."
        return "is stopped. It gains next to nothing."
    change = cautious_difference(here.gain, trick.gain)
    if not change.is_clear or abs(change.value or 0) < LEAST_GAIN:
        return f"works as well as ever, and gains {points(here.worth)}."
    how = "weaker" if here.worth < trick.worth else "stronger"
    return f"is {how}, and gains {points(here.worth)} in place of {round(100 * trick.worth)}."
