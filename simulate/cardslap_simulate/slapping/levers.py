"""Ways for `balance` to even out a table that races for cards."""

from collections.abc import Sequence
from typing import Any

from cardslap_simulate.game import Brief, Lever
from cardslap_simulate.players.player import HANDS_MS, Player

_MISS_MS = 300  # missing every pattern is roughly as bad as being this much slower than a rival
_PLAYING_SHARE = 0.84  # of a night. The rest goes on dealing
_CLUMSY = 2  # someone with so many times the mistakes of the most careful player is forgiven them


def slowness(player: Player) -> float:
    return player.reflex.mean + player.shift_ms + _MISS_MS * player.miss


def leads_in_ms(players: Sequence[Player]) -> dict[str, float]:
    """By name, how far each is ahead of the slowest."""
    slowest = max(map(slowness, players))
    return {player.name: slowest - slowness(player) for player in players}


def time_limits(brief: Brief) -> Lever:
    players = len(brief.setup.players)
    return _limits_for_a_night(brief.minutes, players) if brief.minutes else _limits(players)


def slower_hands(leads: dict[str, float]) -> Lever:
    return [_slower_hands(leads, 1), _slower_hands(leads, 0.6), {}]


def _limits(players: int) -> Lever:
    limits = [None, 20, 15, 10, 7, 5] if players < 4 else [10, None, 20, 15, 7, 5]  # big tables play on for an hour
    return [{"rules.time_limit_min": minutes} if minutes else {} for minutes in limits]


def _limits_for_a_night(minutes: float, players: int) -> Lever:
    """A short night gets short games. The first to be tried leave time for as many games as there are players."""
    if minutes < 20:
        limits = [4, 3, 5]
    elif minutes < 50:
        limits = [6, 5, 4, 8]
    else:
        limits = [max(8, int(minutes / 30)), 6, 5, 10]
    limits.sort(key=lambda limit: limit * players > _PLAYING_SHARE * minutes)
    return [{"rules.time_limit_min": limit} for limit in limits]


def forgiven_if_clumsy(mistakes: dict[str, float]) -> dict[str, Any]:
    """`mistakes` has each one's chance of making one, by name."""
    fewest = min(mistakes.values(), default=0)
    return {f"players.{name}.forgiven": True for name, chance in mistakes.items() if chance > _CLUMSY * fewest}


def _slower_hands(leads: dict[str, float], share: float) -> dict[str, Any]:
    """Each player's hands wait where they lose about this share of their lead."""

    def place_for(ms: float) -> str:
        return min(HANDS_MS, key=lambda place: abs(HANDS_MS[place] - ms))

    return {f"players.{name}.hands": place_for(share * lead) for name, lead in leads.items()}
