"""What `balance` tries in Ratuki unless told otherwise: only what people can carry out at a table."""

import math
from typing import Any

from cardslap_simulate.game import Advice, Brief, Habits, Lever, Options
from cardslap_simulate.games.ratuki.rules import Rules
from cardslap_simulate.players.player import MAX_BONUS, MAX_HAND, Player
from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.nights import TIME_LIMITS, limits_for_a_night
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import big_pile_lever, token_options

_STEPS = (0, 2, 4, 6, 8, 10, 12, 15, 20, 25, 30)
LADDER = Ladder("bonus", raises_winner=False, most=MAX_BONUS, default_step=10, steps=_STEPS, fine_step=3)

_DRAG = {1: 1.7, 2: 1.2, 3: 1, 4: 0.93, 5: 0.9}  # roughly how much slower a hand of each size makes someone
_MUCH_SLOWER = 1.5  # times the quickest player's time for a card
_SLOW_TABLE = 3  # its slowdown


def _options(setup: Setup[Rules]) -> Options:
    options = token_options(setup)
    for name in setup.names:
        options[f"players.{name}.points_per_card"] = range(1, 6)
        options[f"players.{name}.bonus"] = range(2 * setup.rules.deck_size + 1)
        options[f"players.{name}.hand_size"] = range(1, MAX_HAND + 1)
    if setup.rules.rounds is None:
        options["rules.target"] = range(setup.rules.target // 2 + 1, 3 * setup.rules.target + 1)
    return options | {"rules.wild": ["captures", "any_number"]}


def _levers(brief: Brief) -> list[Lever]:
    """Tokens or bonuses share out the wins. These let the slowest earn their points."""
    setup = brief.setup
    times = {player.name: _time_per_card(player) for player in setup.players}
    all_forgiven = {f"players.{name}.forgiven": True for name in setup.names}
    if brief.minutes:
        last_scoring = _SLOW_TABLE * setup.rules.shuffle_ms / 60_000
        endings = limits_for_a_night(brief.minutes, overhead=last_scoring + setup.break_min)
    else:
        endings = [{}, *({"rules.target": round(setup.rules.target * share)} for share in (0.6, 1.5))]
    if brief.tokens_move:
        wilds: Lever = [{"rules.wild": "any_number"}, {}]  # one that takes any stack rewards whoever waits longest
        most_tokens: Lever = [{"rules.max_tokens": most} for most in (10, 7, 5, 3)]  # with few, a round is shorter
        return [_hands_beside_tokens(times), endings, most_tokens, wilds, [all_forgiven, {}], big_pile_lever(8, 6, 10)]
    return [
        [*(_hand_sizes(times, share, setup.rules.hand_size) for share in (0.9, 1, 0.75, 0.6)), {}],
        [{}, *(_points_per_card(times, power) for power in (0.6, 1, 1.5))],
        endings,
        [{}, all_forgiven],
    ]


def _hands_beside_tokens(times: dict[str, float]) -> Lever:
    """A big hand for the slow does most, since they then often hold the card that takes a stack."""
    slow = [name for name, time in times.items() if time > _MUCH_SLOWER * min(times.values())]
    quick = [name for name, time in times.items() if _MUCH_SLOWER * time < max(times.values()) and name not in slow]
    big = {f"players.{name}.hand_size": MAX_HAND for name in slow}
    small = {f"players.{name}.hand_size": 2 for name in quick}
    return [big, {}, big | small]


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


def _burdens(setup: Setup[Rules], player: Player) -> dict[str, float]:
    return {
        "tokens": player.tokens,
        "forgiven": not player.forgiven,
        "bonus": -player.bonus,
        "hand_size": -(player.hand_size or setup.rules.hand_size),
        "points_per_card": -player.points_per_card,
    }


_KEPT = ("", "wild", "5", "5 wild", "4 wild", "1 5 wild", "3 5 wild", "4 5 wild", "3 4 5 wild")
_HABITS: Habits = {
    "keeps": [tuple(cards.split()) for cards in _KEPT],
    "prefers": ["any", "high", "big_stack"],
    "style": ["greedy", "careful"],
    "wild_min": [0, 3, 4, 5, 6, 8, 10, 13],
    "patience": [0, 1, 3, 6, 12, 100],
}

ADVICE = Advice(
    options=_options,
    endings={"rules.time_limit_min": TIME_LIMITS},
    levers=_levers,
    slowness=_time_per_card,
    burdens=_burdens,
    habits=lambda _setup: _HABITS,
    cards=12 * 10**8,
)
