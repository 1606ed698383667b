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

HANDICAPS = ("toll", "hands", "slaps", "cards")
LADDER = Ladder("toll", raises_winner=True, most=MAX_TOLL, default_step=2, steps=range(7), fine_step=1)

_MISS_MS = 300  # missing every pattern is roughly as bad as being this much slower than a rival
_EXTRA_PATTERNS = ("hoagie", "marriage", "top_bottom", "tens")
_FOR_HANDICAPS = ("hoagie", "marriage")


def default_options(setup: Setup[Rules]) -> dict[str, Sequence[Any]]:
    rules, options = setup.rules, dict[str, Sequence[Any]]()
    patterns = list(dict.fromkeys([*rules.pattern_names[:4], *_FOR_HANDICAPS]))
    few_patterns = [list(chosen) for count in (1, 2) for chosen in itertools.combinations(patterns, count)]
    even, most = len(rules.cards) / len(setup.players), len(rules.cards) - len(setup.players) + 1
    for name in setup.names:
        if rules.deal is None:
            options[f"players.{name}.cards"] = range(math.ceil(even / 2), min(int(2 * even), most) + 1)
        options[f"players.{name}.slaps"] = few_patterns
        options[f"players.{name}.toll"] = range(MAX_TOLL + 1)
        options[f"players.{name}.hands"] = list(HANDS_MS)
    extras = [[name] for name in _EXTRA_PATTERNS] + [list(_FOR_HANDICAPS)]
    if additions := [{"add": names} for names in extras if not set(names) & set(rules.pattern_names)]:
        options["rules.slaps"] = additions
    return options | {
        "rules.slap_in": ["always", "same_pile", "never"],
        "rules.penalty_cards": range(4),
        "rules.time_limit_min": range(5, 31),
    }


def levers(setup: Setup[Rules]) -> list[Lever]:
    """Tolls share out the wins. These see that the slowest also get slaps, and that nobody sits out for long."""
    slowness = {one.name: one.reflex.mean + one.shift_ms + _MISS_MS * one.miss for one in setup.players}
    leads = {f"players.{name}": max(slowness.values()) - ms for name, ms in slowness.items()}

    def hands(share: float) -> dict[str, Any]:
        return {
            f"{who}.hands": min(HANDS_MS, key=lambda at: abs(HANDS_MS[at] - share * ms)) for who, ms in leads.items()
        }

    one_pattern = [
        {f"{who}.slaps": [pattern] for who, ms in leads.items() if ms > lead}
        for lead in (300, 180, 60)
        for pattern in setup.rules.pattern_names[:2]
    ]
    head_start = round(1.4 * len(setup.rules.cards) / len(leads))
    limits: Lever = [{}, *({"rules.time_limit_min": minutes} for minutes in (20, 15, 10, 7, 5))]
    return [
        limits if len(leads) < 4 else [limits.pop(3), *limits],  # big tables play on for an hour
        [hands(1), hands(0.6), {}],
        [{}, *one_pattern],
        [{}, *({f"{who}.cards": head_start for who, ms in leads.items() if ms < lead} for lead in (1, 120))],
    ]
