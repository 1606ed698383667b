"""What `balance` tries in Ratuki unless told otherwise: only what people can carry out at a table."""

import math
from collections.abc import Sequence
from typing import Any

from cardslap_simulate.game import Lever
from cardslap_simulate.games.ratuki.rules import Rules
from cardslap_simulate.players.player import MAX_BONUS, MAX_HAND, Player
from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.setups import Setup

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
    times = {player.name: _time_per_card(player) for player in setup.players}
    usual_hand, target = setup.rules.hand_size, setup.rules.target
    return [
        [*(_hand_sizes(times, share, usual_hand) for share in (0.9, 1, 0.75, 0.6)), {}],
        [{}, *(_points_per_card(times, power) for power in (0.6, 1, 1.5))],
        [{}, *({"rules.target": round(target * share)} for share in (0.6, 1.5))],
    ]


def _time_per_card(player: Player) -> float:
    """Roughly, in ms."""
    time = player.reflex.mean + player.shift_ms + player.pace * (player.reach_ms + player.draw_ms)
    return max(time, 1) / (1 - player.miss)


def _hand_sizes(times: dict[str, float], share: float, usual: int) -> dict[str, Any]:
    """Those with which everyone takes about this share of the slowest player's time."""

    def size_for(time: float) -> int:
        return min(_DRAG, key=lambda size: abs(math.log(time * _DRAG[size] / (share * max(times.values())))))

    return {f"players.{name}.hand_size": size_for(time) for name, time in times.items() if size_for(time) != usual}


def _points_per_card(times: dict[str, float], power: float) -> dict[str, Any]:
    quickest = min(times.values())
    return {f"players.{name}.points_per_card": round((time / quickest) ** power) for name, time in times.items()}
