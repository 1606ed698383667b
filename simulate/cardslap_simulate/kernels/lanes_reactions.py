"""How long a player takes to react, in lanes. It follows `reactions.py`."""

from typing import Any

from numpy import int32, uint32

from cardslap_simulate.compiling.lanes.stream import normal, scalar
from cardslap_simulate.compiling.lanes.vectors import maximum, only
from cardslap_simulate.kernels.lanes_series import AllLanes


class Reactions:
    """Of one player in one game."""

    reflex_first: int32
    reflex_length: int32
    shift: int32  # with their form


def take_reactions(chunk: AllLanes, game: Any, player: Any, usual: Any) -> None:
    """Copies a draw's reactions into a lane's own record, and adds this game's form."""
    player.reflex_first = usual.reflex_first
    player.reflex_length = usual.reflex_length
    with only(usual.form_sd):
        form = normal(game.stream, chunk.normals, usual.form_sd)
    player.shift = usual.shift + form


def reaction_time(chunk: AllLanes, player: Any, bits: Any, delay: Any, shortest: int) -> Any:
    """The time that a random draw picks, with a further `delay`."""
    place = scalar.reflex_index(bits, 0, player.reflex_length.to(uint32)).to(int32)
    return maximum(chunk.reflexes[player.reflex_first + place] + player.shift + delay, shortest)
