"""What `balance` tries in Ratscrew unless told otherwise: only what people can carry out at a table."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from cardslap_simulate.game import Lever
from cardslap_simulate.games.ratscrew.rules import Rules
from cardslap_simulate.players.player import HANDS_MS, MAX_TOLL
from cardslap_simulate.tables.ladder import Ladder
from cardslap_simulate.tables.setups import Setup

LADDER = Ladder("toll", raises_winner=True, most=MAX_TOLL, default_step=2, steps=range(7), fine_step=1)

_MISS_MS = 300  # missing every pattern is roughly as bad as being this much slower than a rival
_EXTRA_PATTERNS = ("hoagie", "marriage", "top_bottom", "tens")
_HARDER_PATTERNS = ("hoagie", "marriage")  # to which a quick player may be limited


def default_options(setup: Setup[Rules]) -> dict[str, Sequence[Any]]:
    rules = setup.rules
    patterns = list(dict.fromkeys([*rules.pattern_names[:4], *_HARDER_PATTERNS]))
    one_or_two = [list(chosen) for count in (1, 2) for chosen in itertools.combinations(patterns, count)]
    even_share = len(rules.cards) / len(setup.players)
    most_cards = min(int(2 * even_share), len(rules.cards) - len(setup.players) + 1)

    options: dict[str, Sequence[Any]] = {}
    for name in setup.names:
        if rules.deal is None:
            options[f"players.{name}.cards"] = range(math.ceil(even_share / 2), most_cards + 1)
        options[f"players.{name}.slaps"] = one_or_two
        options[f"players.{name}.toll"] = range(MAX_TOLL + 1)
        options[f"players.{name}.hands"] = list(HANDS_MS)

    extras = [*([name] for name in _EXTRA_PATTERNS), list(_HARDER_PATTERNS)]
    additions = [{"add": names} for names in extras if set(names).isdisjoint(rules.pattern_names)]
    if additions:
        options["rules.slaps"] = additions
    options["rules.slap_in"] = ["always", "same_pile", "never"]
    options["rules.penalty_cards"] = range(4)
    options["rules.time_limit_min"] = range(5, 31)
    return options


def levers(setup: Setup[Rules]) -> list[Lever]:
    """Tolls share out the wins. These see that the slowest also get slaps, and that nobody sits out for long."""
    slowness = {one.name: one.reflex.mean + one.shift_ms + _MISS_MS * one.miss for one in setup.players}
    leads = {name: max(slowness.values()) - ms for name, ms in slowness.items()}  # over the slowest, in ms
    return [
        _time_limits(len(leads)),
        [_slower_hands(leads, 1), _slower_hands(leads, 0.6), {}],
        _one_pattern_for_the_quick(leads, setup.rules),
        _more_cards_for_the_slow(leads, setup.rules),
    ]


def _time_limits(players: int) -> Lever:
    limits = [None, 20, 15, 10, 7, 5] if players < 4 else [10, None, 20, 15, 7, 5]  # big tables play on for an hour
    return [{"rules.time_limit_min": minutes} if minutes else {} for minutes in limits]


def _slower_hands(leads: dict[str, float], share: float) -> dict[str, Any]:
    """Each player's hands wait where they lose about this share of their lead."""

    def place_for(ms: float) -> str:
        return min(HANDS_MS, key=lambda place: abs(HANDS_MS[place] - ms))

    return {f"players.{name}.hands": place_for(share * lead) for name, lead in leads.items()}


def _one_pattern_for_the_quick(leads: dict[str, float], rules: Rules) -> Lever:
    ways: Lever = [{}]
    for least_lead in (300, 180, 60):
        quick = [name for name, lead in leads.items() if lead > least_lead]
        for pattern in rules.pattern_names[:2]:
            ways.append({f"players.{name}.slaps": [pattern] for name in quick})
    return ways


def _more_cards_for_the_slow(leads: dict[str, float], rules: Rules) -> Lever:
    head_start = round(1.4 * len(rules.cards) / len(leads))
    ways: Lever = [{}]
    for most_lead in (1, 120):
        ways.append({f"players.{name}.cards": head_start for name, lead in leads.items() if lead < most_lead})
    return ways
