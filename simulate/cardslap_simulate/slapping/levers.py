"""Ways for `balance` to even out a table that races for cards, and for a player to get the better of it."""

from collections.abc import Sequence
from typing import Any

from cardslap_simulate.game import Brief, Habits, Lever
from cardslap_simulate.players.player import HANDS_MS, Player
from cardslap_simulate.tables.nights import limits_for_a_night

_MISS_MS = 300  # missing every pattern is roughly as bad as being this much slower than a rival
_LAST_PILE = 0.5  # minutes that a game may go past its limit
_CLUMSY = 2  # someone with so many times the mistakes of the most careful player is forgiven them


def racing_habits(awaited: Sequence[tuple[str, ...]]) -> Habits:
    """`awaited` are the sets of ranks or kinds after which a gamble might pay."""
    return {
        "gamble.after": [None, *awaited],
        "gamble.pile": [None, 1, 2, 3, 4, 5, 6, 8, 11, 15, 20],
        "gamble.when_out": [False, True],
        "min_pile": [0, 3, 4, 5, 6, 8, 11, 15],
    }


def slowness(player: Player) -> float:
    return player.reflex.mean + player.shift_ms + _MISS_MS * player.miss


def leads_in_ms(players: Sequence[Player]) -> dict[str, float]:
    """By name, how far each is ahead of the slowest."""
    slowest = max(map(slowness, players))
    return {player.name: slowest - slowness(player) for player in players}


def time_limits(brief: Brief) -> Lever:
    if brief.minutes:
        return limits_for_a_night(brief.minutes, overhead=_LAST_PILE + brief.setup.break_min)
    limits: list[int | None] = [None, 40, 30, 20, 15, 10]
    if brief.tokens_move:  # which keep a game going, and the longer it goes, the more a trick gains
        limits.reverse()
    elif len(brief.setup.players) >= 4:  # big tables play on for an hour
        limits = [20, None, 40, 30, 15, 10]
    return [{"rules.time_limit_min": minutes} if minutes else {} for minutes in limits]


def slower_hands(leads: dict[str, float]) -> Lever:
    return [_slower_hands(leads, 1), _slower_hands(leads, 0.6), {}]


def forgiven_if_clumsy(mistakes: dict[str, float]) -> dict[str, Any]:
    """`mistakes` has each one's chance of making one, by name."""
    fewest = min(mistakes.values(), default=0)
    return {f"players.{name}.forgiven": True for name, chance in mistakes.items() if chance > _CLUMSY * fewest}


def _slower_hands(leads: dict[str, float], share: float) -> dict[str, Any]:
    """Each player's hands wait where they lose about this share of their lead."""

    def place_for(ms: float) -> str:
        return min(HANDS_MS, key=lambda place: abs(HANDS_MS[place] - ms))

    return {f"players.{name}.hands": place_for(share * lead) for name, lead in leads.items()}
