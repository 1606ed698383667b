"""The settings that do nothing at a table of Ratscrew or of a slap game, for the same reasons in both."""

from collections.abc import Iterator, Sequence

from cardslap_simulate.players.player import Player
from cardslap_simulate.tables.idle import Idle, idle_traits

OF_DIFFICULTY = ("difficulty_miss", "difficulty_ms")
OF_SPEED = ("reflex", "shift_ms", "form_ms", "difficulty_ms", "own_card_ms", "hands")  # when a hand lands


def idle_in_a_race(player: Player, difficulties: Sequence[int]) -> Iterator[Idle]:
    """`difficulties` are those of all that they may slap."""
    if player.slap_share:
        yield from idle_traits(player, "a share of the slaps says how well they slap", "reflex", "miss", *OF_DIFFICULTY)
    if not any(difficulties):
        yield from idle_traits(player, "nothing that they slap is hard to spot", *OF_DIFFICULTY)
    if player.min_pile == 1:
        yield from idle_traits(player, "every pile has a card", "min_pile")
    if player.miss == 1:
        yield from idle_traits(player, "they overlook everything", "difficulty_miss")
