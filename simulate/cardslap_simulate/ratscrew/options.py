"""What `balance` tries in Ratscrew unless told otherwise: only what people can carry out at a table."""

import itertools
from collections.abc import Sequence
from typing import Any

from cardslap_simulate.ratscrew.rules import Rules
from cardslap_simulate.setups import Setup

_EXTRA_PATTERNS = ("hoagie", "marriage", "top_bottom", "tens")
_FOR_HANDICAPS = ("hoagie", "marriage")


def default_options(setup: Setup[Rules]) -> dict[str, Sequence[Any]]:
    rules, options = setup.rules, dict[str, Sequence[Any]]()
    patterns = list(dict.fromkeys([*rules.pattern_names[:4], *_FOR_HANDICAPS]))
    few_patterns = [list(chosen) for count in (1, 2) for chosen in itertools.combinations(patterns, count)]
    for name in setup.names:
        if rules.deal is None:
            options[f"players.{name}.cards"] = range(1, len(rules.cards) - len(setup.players) + 2)
        options[f"players.{name}.slaps"] = few_patterns
    extras = [[name] for name in _EXTRA_PATTERNS] + [list(_FOR_HANDICAPS)]
    if additions := [{"add": names} for names in extras if not set(names) & set(rules.pattern_names)]:
        options["rules.slaps"] = additions
    return options | {
        "rules.slap_in": ["always", "same_pile", "never"],
        "rules.penalty_cards": range(4),
        "rules.time_limit_min": range(5, 31),
    }
