"""What a kernel is asked to play: which games, and the players, who can differ from one draw to the next."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cardslap_simulate.players.player import Player


class Games(NamedTuple):
    seed: int
    first: int
    most: int
    on_pause: Callable[[int], None] = lambda _games: None  # called now and then within a long block, and may raise
    room: int = 0  # for so many positions. With any, the games are followed


class Lineups(NamedTuple):
    traits: dict[str, Any]  # for each trait that is a `float`: an array by draw and player. Exact players have one draw
    slowdown: Any  # by draw
    block: int  # the draws take so many games each, round and round. A kernel starts and stops only between blocks

    def longest_ms(self) -> float:
        """The largest size of any trait that is a time."""
        declared = Player.declarations()
        return max(abs(values).max() for trait, values in self.traits.items() if declared[trait].is_in_ms)
