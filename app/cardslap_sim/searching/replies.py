"""Finds a player's best reply: the way to play that wins most, given how the others play."""

import math
from collections.abc import Callable, Iterable

from cardslap_analysis.statistics.wins import Wins
from cardslap_sim.searching.bench import Tables
from cardslap_sim.searching.playbook import Playbook, Way, Ways, things_to_remember

_TIMES_MORE = 4  # games, in each heat
_PLACES = (8, 3, 1)  # in the next heat
_OUT_OF_REACH = 1.8  # behind the leader, over the root of the games: some 2.5 standard errors
_WORTH_REMEMBERING = 0.005  # what each part of a way to play must add to the win rate
_MOST_STEPS = 3
_SMALLEST_SHARE = 0.25  # of its games, that a table gets however long they are


class Replies:
    def __init__(self, playbook: Playbook, play: Callable[[Tables], list[Wins]], first_games: int) -> None:
        self._playbook = playbook
        self._play = play
        self._first_games = first_games
        self._played: dict[tuple[frozenset[tuple[int, Way]], int], Wins] = {}

    def best(self, seat: int, ways: Ways, also: Iterable[Way] = ()) -> Way:
        """The best tactic by itself, and then whatever is added to it. `also` are more ways to start from."""
        playbook, own = self._playbook, ways.get(seat, ())
        singles = playbook.singles(seat)
        best = self.best_among(seat, ways, [own, (), *singles, *also])
        starts = self._best_of_each_habit(seat, ways, singles)
        together: Way = ()
        for single in reversed(starts):
            together = playbook.joined(seat, together, single)

        # Two tactics may pay together although the best one does with neither, so the first step is also from the next.
        origins = [best, *[single for single in starts if single != best][:1]] if best else starts[:1]
        for _ in range(_MOST_STEPS):
            nearby = [way for origin in origins for way, _ in playbook.near(seat, origin)]
            better = self.best_among(seat, ways, [best, together, *nearby])
            if better == best:
                break
            best, origins = better, [better]
        return best

    def best_among(self, seat: int, ways: Ways, rivals: Iterable[Way]) -> Way:
        """In heats, with more games for fewer in each. The first rival drops out only if it is far behind."""
        holder, *_ = rivals = list(dict.fromkeys(rivals))
        games = self.games_at(ways)
        for places in _PLACES:
            if len(rivals) == 1:
                break
            scores = self._scores(seat, ways, rivals, games)
            least = max(scores.values()) - _OUT_OF_REACH / math.sqrt(games)
            ranked = [way for way in sorted(scores, key=lambda way: -scores[way]) if scores[way] >= least]
            rivals = [way for place, way in enumerate(ranked) if place < places or (way == holder and places > 1)]
            games *= _TIMES_MORE
        return rivals[0]

    def wins(self, tables: list[Ways], games: int) -> list[Wins]:
        keys = [(frozenset((seat, way) for seat, way in ways.items() if way), games) for ways in tables]
        new = {key: ways for key, ways in zip(keys, tables, strict=True) if key not in self._played}
        played = self._play([(self._playbook.table(ways), games) for ways in new.values()])
        self._played |= zip(new, played, strict=True)
        return [self._played[key] for key in keys]

    def games_at(self, ways: Ways) -> int:
        """For a first heat. Where tactics have made games longer, it has fewer."""
        (wins,) = self.wins([ways], self._first_games)
        share = min(max(self._playbook.usual_cards / wins.cards, _SMALLEST_SHARE), 1)
        return self._first_games >> round(-math.log2(share))

    def _scores(self, seat: int, ways: Ways, rivals: list[Way], games: int) -> dict[Way, float]:
        played = self.wins([{**ways, seat: way} for way in rivals], games)
        return {
            way: wins.share(seat) - _WORTH_REMEMBERING * things_to_remember(way)
            for way, wins in zip(rivals, played, strict=True)
        }

    def _best_of_each_habit(self, seat: int, ways: Ways, singles: dict[Way, str]) -> list[Way]:
        """Best first, and only those that may pay, by their first heat."""
        games = self.games_at(ways)
        scores = self._scores(seat, ways, [(), *singles], games)
        best: dict[str, Way] = {}
        for single in sorted(singles, key=lambda way: -scores[way]):
            if scores[single] > scores[()]:
                best.setdefault(singles[single], single)
        return list(best.values())
