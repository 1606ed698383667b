"""What `balance` tries in Ratuki unless told otherwise: only what people can carry out at a table."""

from collections.abc import Sequence
from typing import Any

from cardslap_simulate.ratuki.rules import Rules
from cardslap_simulate.setups import Setup


def default_options(setup: Setup[Rules]) -> dict[str, Sequence[Any]]:
    options: dict[str, Sequence[Any]] = {}
    for name in setup.names:
        options[f"players.{name}.points_per_card"] = range(1, 6)
        options[f"players.{name}.bonus"] = range(2 * setup.rules.deck_size + 1)
    if setup.rules.rounds is None:
        options["rules.target"] = range(setup.rules.target // 2 + 1, 3 * setup.rules.target + 1)
    return options | {"rules.wild": ["captures", "any_number"]}
