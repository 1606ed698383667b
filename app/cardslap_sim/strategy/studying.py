"""One scenario's study: searches for each player's best way to play, and then measures it on fresh games."""

import functools
import statistics
from collections.abc import Sequence

from cardslap_analysis.findings.figures import exactly
from cardslap_analysis.statistics.metrics import LEAST_GAIN
from cardslap_analysis.statistics.outcome import Outcome
from cardslap_analysis.statistics.wins import Wins
from cardslap_analysis.tactics.study import Figure, Settled, Study, Trick
from cardslap_analysis.text import OWN_RULES
from cardslap_sim.config.plan import BASELINE, Scenario
from cardslap_sim.engine.playing import ENDLESS_CARDS
from cardslap_sim.reporting.summary import outcome_of
from cardslap_sim.searching.bench import FEWEST_FRESH_GAMES, Bench
from cardslap_sim.searching.playbook import Playbook, Way, Ways, in_words
from cardslap_sim.searching.replies import Replies
from cardslap_sim.strategy.settling import settle

_GAMES_TO_PRICE = 32
_FIRST_GAMES = 1000  # of a heat
_GAMES_OF_A_SINGLE = 6000  # fresh ones, for each tactic by itself
_FEWEST_GAMES = 256  # fresh ones, however long they are
_ALSO_COMPARED = ("minutes", "minutes.median", "comeback_rate", "unfinished_rate")


class Student:
    def __init__(self, bench: Bench, scenario: Scenario, span: float) -> None:
        """`span` is the share of the whole job that this scenario is."""
        self._bench = bench
        self._scenario = scenario
        self._start, self._span = bench.share_done, span
        (sample,) = bench.wins([(scenario.setup, _GAMES_TO_PRICE)], bench.search_seed)
        self._playbook = Playbook(bench.plan.game, scenario.setup, min(sample.cards, ENDLESS_CARDS))
        self._is_searched = sample.cards <= ENDLESS_CARDS
        self._fresh_games = max(bench.plan.games, FEWEST_FRESH_GAMES) if self._is_searched else _GAMES_TO_PRICE
        self._replies = self._on(bench.search_seed)
        self._fresh = self._on(bench.plan.seed)
        self._of_singles = self._on(bench.plan.seed ^ (1 << 61))
        self._before = self._outcome({})
        self.top: tuple[str, Way] | None = None  # who gains most, and how, once it is studied

    def _on(self, seed: int) -> Replies:
        return Replies(self._playbook, functools.partial(self._bench.wins, seed=seed), _FIRST_GAMES)

    def _show(self, status: str, share: float) -> None:
        self._bench.status, self._bench.share_done = status, self._start + share * self._span

    def study(self, baselines_top: tuple[str, Way] | None) -> Study:
        names, plan, scenario = self._playbook.names, self._bench.plan, self._scenario
        before = self._before
        named = outcome_of(plan, scenario, before.sample, self._bench.learned)
        usual = [self._trick(seat, (), self._fresh_games) for seat in range(len(names))]
        study = Study(
            scenario=scenario.name,
            label=OWN_RULES if named.short_name == BASELINE else named.short_name,
            heading=_heading(named),
            baseline=None if scenario.baseline is None else plan.scenarios[scenario.baseline].name,
            who=before.describe().who,
            groups=before.groups,
            usual=usual,
            best=usual,
            tried=[],
            settled=Settled("stable", {}, {}, self._figures({})),
            is_searched=self._is_searched,
        )
        if self._is_searched:
            study = self._with_best_ways(study, baselines_top)._replace(baselines_trick=self._borrowed(baselines_top))
        if self.top:
            self._show("letting everyone in on it", 0.5)
            study = study._replace(by_everyone=self._by_everyone(study, *self.top), settled=self._settled())
        self._show("done", 1)
        return study

    def _with_best_ways(self, study: Study, baselines_top: tuple[str, Way] | None) -> Study:
        names = self._playbook.names
        best, tried, ways = {}, {}, {}
        for number, (first, *alike) in enumerate(study.groups):
            self._show(f"finding the best way for {first} to play", 0.5 * number / len(study.groups))
            seat = names.index(first)
            singles = self._singles(seat)
            way = ways[first] = self._best_way(seat, singles, baselines_top[1] if baselines_top else ())
            found = self._trick(seat, way, self._fresh_games)
            if found.worth < LEAST_GAIN:
                way, found = (), study.usual[seat]
            if way in singles:
                singles[way] = found._replace(habit=singles[way].habit)
            for name in (first, *alike):
                best[name] = self._for(name, way, found)
                tried[name] = [self._for(name, single, trick) for single, trick in singles.items()]
        study = study._replace(
            best=[best[name] for name in names], tried=[one for name in names for one in tried[name]]
        )
        self.top = (study.top.player, ways[study.top.player]) if study.top.changes else None
        return study

    def _singles(self, seat: int) -> dict[Way, Trick]:
        """On games of their own, since the best of them get a second chance in the search."""
        habits = self._playbook.singles(seat)
        tricks = self._tricks(seat, [{seat: way} for way in habits], _GAMES_OF_A_SINGLE, self._of_singles)
        return {way: trick._replace(habit=habits[way]) for way, trick in zip(habits, tricks, strict=True)}

    def _best_way(self, seat: int, singles: dict[Way, Trick], baselines: Way) -> Way:
        """A small gain can be lost in a first heat's luck, so what is known to do well goes straight to the last."""
        known = [*sorted(singles, key=lambda way: -singles[way].worth)[:2], self._playbook.adopted(seat, baselines)]
        return self._replies.best_among(seat, {}, [self._replies.best(seat, {}, also=known), *known])

    def _for(self, name: str, way: Way, trick: Trick) -> Trick:
        """The same for someone who is interchangeable with its player."""
        return trick._replace(player=name, changes=self._playbook.changes({self._playbook.names.index(name): way}))

    def _borrowed(self, top: tuple[str, Way] | None) -> Trick | None:
        if top is None or top[0] not in self._playbook.names:
            return None
        seat = self._playbook.names.index(top[0])
        is_known_here = self._playbook.table({seat: top[1]}) == self._playbook.table({})
        return None if is_known_here else self._trick(seat, top[1], self._fresh_games)

    def _by_everyone(self, study: Study, name: str, best: Way) -> tuple[Trick, ...]:
        playbook, seat = self._playbook, self._playbook.names.index(name)
        leading = [trick.changes for trick in study.leading_singles]
        singles = [way for way in playbook.singles(seat) if way != best and playbook.changes({seat: way}) in leading]
        tables = [
            {other: playbook.adopted(other, way) for other in range(len(playbook.names))} for way in (best, *singles)
        ]
        return *self._tricks(seat, tables[:1], FEWEST_FRESH_GAMES), *self._tricks(seat, tables[1:], _GAMES_OF_A_SINGLE)

    def _settled(self) -> Settled:
        ending, ways = settle(self._playbook, self._replies, self._on(self._bench.search_seed ^ (1 << 62)))
        words = {self._playbook.names[seat]: in_words(way) for seat, way in ways.items() if way}
        return Settled(ending, self._playbook.changes(ways), words, self._figures(ways))

    def _figures(self, ways: Ways) -> dict[str, Figure]:
        """Wins and lengths come from many short draws. A run's few would tell more of who was drawn than of tactics."""
        before = self._before
        after = self._outcome(ways) if any(ways.values()) else before
        usual, settled = self._fresh.wins([{}, ways], *self._affordable([ways], self._fresh_games))
        wins = [f"win_rate.{name}" for name in before.names]
        names = dict.fromkeys([*wins, *self._bench.plan.game.analysis.headlines, *_ALSO_COMPARED])
        return {
            name: Figure(spec, usual.figure(spec) or before.metrics[name], settled.figure(spec) or after.metrics[name])
            for name in names
            if (spec := before.specs.get(name))
        }

    def _outcome(self, ways: Ways) -> Outcome:
        (games,) = self._affordable([ways], self._fresh_games)
        return next(self._bench.play([(self._playbook.table(ways), games)], self._bench.plan.seed))

    def _affordable(self, tables: Sequence[Ways], games: int) -> list[int]:
        """Fewer, by halves, for a table whose tactics make its games much longer."""
        found = []
        for sample in self._replies.wins(list(tables), _GAMES_TO_PRICE):
            halvings = max(int(sample.cards / self._playbook.usual_cards).bit_length() - 1, 0)
            found.append(max(games >> halvings, min(games, _FEWEST_GAMES)))
        return found

    def _trick(self, seat: int, way: Way, games: int) -> Trick:
        return self._tricks(seat, [{seat: way}], games)[0]

    def _tricks(self, seat: int, tables: Sequence[Ways], games: int, on: Replies | None = None) -> list[Trick]:
        """What each table is worth to one player, against the same games with everyone as configured."""
        affordable, fresh = self._affordable(tables, games), on or self._fresh
        for amount in set(affordable):  # many at a time, so that all workers are busy
            fresh.wins([{}, *(ways for ways, own in zip(tables, affordable, strict=True) if own == amount)], amount)
        return [
            self._measured(seat, ways, *fresh.wins([{}, ways], amount))
            for ways, amount in zip(tables, affordable, strict=True)
        ]

    def _measured(self, seat: int, ways: Ways, usual: Wins, wins: Wins) -> Trick:
        names, is_usual = self._playbook.names, not any(ways.values())
        alike = [names.index(name) for name in self._before.group_of(names[seat])]
        return Trick(
            player=names[seat],
            changes=self._playbook.changes(ways),
            words=in_words(ways[seat]),
            win_rate=statistics.fmean(map(wins.share, alike)) if is_usual else wins.share(seat),
            gain=exactly(0) if is_usual else wins.gain_over(usual, seat, alike),
            minutes=wins.minutes,
            unfinished_rate=wins.unfinished_rate,
        )


def _heading(outcome: Outcome) -> str:
    if outcome.variant == BASELINE:
        return f"With {outcome.point}" if outcome.sweep else f"Under {OWN_RULES}"
    return f"In “{outcome.variant}”, with {outcome.point}" if outcome.sweep else f"In “{outcome.variant}”"
