"""How long a player takes to react, in any game. `lanes/reactions.py` is the same for lanes."""

from cardslap_simulate.compiling.jit import Array, inlined, prefetch, unsigned
from cardslap_simulate.compiling.stream import Stream, normal, reflex_index


class Reactions:
    """Of one player in one draw. `timing.pack_reactions` fills it in."""

    reflex_first: int  # where their equally likely times begin, among all players'
    reflex_length: int
    shift: int  # added to each of those
    form_sd: int


@inlined
def add_form(stream: Stream, player: Reactions) -> None:
    """Makes them slower or quicker than usual for this game."""
    if player.form_sd:
        player.shift += normal(stream, player.form_sd)


@inlined
def reaction_time(reflexes: Array, player: Reactions, bits: int, delay: int, shortest: int) -> int:
    """The time that a random draw picks, with a further `delay`."""
    reflex = reflexes[unsigned(reflex_index(bits, player.reflex_first, player.reflex_length))]
    return max(reflex + player.shift + delay, shortest)


@inlined
def prefetch_reaction(reflexes: Array, player: Reactions, bits: int) -> None:
    """For a draw that is made ahead, so that `reaction_time` need not wait for memory."""
    prefetch(reflexes, reflex_index(bits, player.reflex_first, player.reflex_length))
