"""What happens when everyone knows: in turn, each takes up their best reply."""

from typing import Literal

from cardslap_analysis.statistics.metrics import LEAST_GAIN
from cardslap_sim.searching.playbook import Playbook, Way
from cardslap_sim.searching.replies import Replies

_MOST_TURNS = 5  # each
_GAMES_TO_CHANGE = 16  # times those of a first heat


def settle(
    playbook: Playbook, replies: Replies, second_opinion: Replies
) -> tuple[Literal["stable", "circle", "out of turns"], dict[int, Way]]:
    """`second_opinion` plays other games than those that chose a reply, or luck would keep everyone changing."""
    players = len(playbook.names)
    ways: dict[int, Way] = dict.fromkeys(range(players), ())
    seen = set()
    content = 0  # players in a row who have had nothing better to do
    for turn in range(_MOST_TURNS * players):
        seat = turn % players
        reply = replies.best(seat, ways, also=[playbook.adopted(seat, way) for way in ways.values()])
        if reply != ways[seat] and _gain(second_opinion, seat, ways, reply) >= LEAST_GAIN:
            ways[seat], content = reply, 0
        content += 1
        if content == players:
            return "stable", ways
        if (seat, *ways.values()) in seen:
            return "circle", ways
        seen.add((seat, *ways.values()))
    return "out of turns", ways


def _gain(replies: Replies, seat: int, ways: dict[int, Way], reply: Way) -> float:
    before, after = replies.wins([ways, ways | {seat: reply}], _GAMES_TO_CHANGE * replies.games_at(ways))
    return after.share(seat) - before.share(seat)
