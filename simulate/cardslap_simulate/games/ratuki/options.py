"""What `balance` tries in Ratuki unless told otherwise: only what people can carry out at a table."""

import math
from collections.abc import Sequence
from typing import Any

from cardslap_simulate.game import Lever
from cardslap_simulate.games.ratuki.rules import Rules
from cardslap_simulate.players.player import MAX_BONUS, MAX_HAND
from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.setups import Setup

HANDICAPS = ("bonus", "hand_size", "points_per_card")
_STEPS = (0, 2, 4, 6, 8, 10, 12, 15, 20, 25, 30)
LADDER = Ladder("bonus", raises_winner=False, most=MAX_BONUS, default_step=10, steps=_STEPS, fine_step=3)

_DRAG = {1: 1.7, 2: 1.2, 3: 1, 4: 0.93, 5: 0.9}  # roughly how much slower a hand of each size makes someone


def default_options(setup: Setup[Rules]) -> dict[str, Sequence[Any]]:
    options: dict[str, Sequence[Any]] = {}
    for name in setup.names:
        options[f"players.{name}.points_per_card"] = range(1, 6)
        options[f"players.{name}.bonus"] = range(2 * setup.rules.deck_size + 1)
        options[f"players.{name}.hand_size"] = range(1, MAX_HAND + 1)
    if setup.rules.rounds is None:
        options["rules.target"] = range(setup.rules.target // 2 + 1, 3 * setup.rules.target + 1)
    return options | {"rules.wild": ["captures", "any_number"]}


def levers(setup: Setup[Rules]) -> list[Lever]:
    """Bonuses share out the wins. These let the slowest earn their points."""
    times = {
        f"players.{one.name}": max(one.reflex.mean + one.shift_ms + one.pace * (one.reach_ms + one.draw_ms), 1)
        / (1 - one.miss)
        for one in setup.players
    }

    def hand_sizes(share: float) -> dict[str, Any]:
        aim = share * max(times.values())
        sizes = {
            who: min(_DRAG, key=lambda size: abs(math.log(time * _DRAG[size] / aim))) for who, time in times.items()
        }
        return {f"{who}.hand_size": size for who, size in sizes.items() if size != setup.rules.hand_size}

    def points(power: float) -> dict[str, Any]:
        return {f"{who}.points_per_card": round((time / min(times.values())) ** power) for who, time in times.items()}

    return [
        [hand_sizes(0.9), hand_sizes(1), hand_sizes(0.75), hand_sizes(0.6), {}],
        [{}, points(0.6), points(1), points(1.5)],
        [{}, *({"rules.target": round(setup.rules.target * share)} for share in (0.6, 1.5))],
    ]
