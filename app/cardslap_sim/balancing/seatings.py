"""Other orders in which the same people can sit."""

import itertools
import math
import random
from collections.abc import Sequence
from typing import Any

from cardslap_sim.config.paths import names_in
from cardslap_simulate.tables.setups import Setup

_MOST = 11  # each takes a trial


def other_seatings(typed_players: list[Any], seated: Sequence[str]) -> list[list[Any]]:
    """Lists of players as typed. The table is round, so the first keeps their seat, as do those who are away."""
    first, *others = seated
    if math.factorial(len(others)) <= _MOST + 1:
        orders = list(itertools.permutations(others))
    else:
        rng = random.Random(0)
        orders = list(dict.fromkeys(tuple(rng.sample(others, len(others))) for _ in range(_MOST)))
    by_name = dict(zip(names_in(typed_players), typed_players, strict=True))
    seatings = []
    for order in orders:
        if list(order) != others:
            moved = dict(zip(seated, (first, *order), strict=True))
            seatings.append([by_name[moved.get(name, name)] for name in by_name])
    return seatings


def in_order(setup: Setup, names: Sequence[str]) -> Setup:
    """The same people, seated as these names are."""
    return setup._replace(players=tuple(setup.players[setup.names.index(name)] for name in names))
