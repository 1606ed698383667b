"""Notes the positions of games that are followed, in every scalar kernel."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cardslap_simulate.compiling.jit import Array, inlined, seldom


class Course(NamedTuple):
    """Where a kernel writes. With no room for positions, nothing is written."""

    count: Array  # one number: the positions so far. Those that do not fit are only counted
    moments: Array  # the clock, by position
    standings: Array  # cards or score, by seat and position
    counts: Array  # by game, `count` when it was over
    ends: Array  # the standings then, by seat and game
    deals: Array  # by game: the cards as they were dealt, one hand after another

    @classmethod
    def empty(cls, games: int, room: int, seats: int, cards: int = 0) -> "Course":
        followed = games if room else 0
        return cls(
            count=np.zeros(1, np.int64),
            moments=np.empty(room, np.int64),
            standings=np.empty((seats, room), np.int32),
            counts=np.empty(followed, np.int64),
            ends=np.empty((seats, followed), np.int32),
            deals=np.empty((followed, cards), np.int64),
        )

    def arrays(self, played: int, seat_of: Sequence[int], wanted: Mapping[str, Array]) -> dict[str, Array]:
        """By player. `wanted` says, by name, which of the cards in `deals` are to be counted in each one's hand.

        If `steps` add up to more than there was room for, nothing else is given.
        """
        if not len(self.moments):
            return {}
        counts = self.counts[:played]
        steps = np.diff(counts, prepend=0)
        if counts[-1] > len(self.moments):
            return {"steps": steps}
        found = {
            "steps": steps,
            "moments": self.moments[: counts[-1]],
            "standings": self.standings[seat_of, : counts[-1]],
            "ends": self.ends[seat_of, :played],
            "cards_in_play": np.int64(self.deals.shape[1]),
        }
        ends_of_hands = self.standings[:, counts - steps].cumsum(axis=0)
        for name, is_wanted in wanted.items():
            so_far = np.pad(is_wanted.cumsum(axis=1), ((0, 0), (1, 0)))[np.arange(played), ends_of_hands]
            found[f"dealt.{name}"] = np.diff(so_far, axis=0, prepend=0)[seat_of]
        return found


@inlined
def is_followed(course: Course) -> bool:
    return len(course.moments) > 0


@seldom
def note_deal(course: Course, game: int, cards: Array) -> None:
    for place in range(course.deals.shape[1]):
        course.deals[game, place] = cards[place]


@seldom
def note_position(course: Course, clock: int, standings: Array) -> None:
    place = course.count[0]
    if place < len(course.moments):
        course.moments[place] = clock
        for seat in range(len(course.standings)):
            course.standings[seat, place] = standings[seat]
    course.count[0] = place + 1


@seldom
def note_end(course: Course, game: int, standings: Array) -> None:
    course.counts[game] = course.count[0]
    for seat in range(len(course.ends)):
        course.ends[seat, game] = standings[seat]
