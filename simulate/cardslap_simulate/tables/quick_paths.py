"""Which tables a quicker way of playing can take.

A quick path lists the settings that it supports. Any other setting that is not switched off sends the table to
the general kernel, so a new rule is played rightly before any quick path has heard of it.
"""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cardslap_simulate.settings.declaring import Declaration, Settings
from cardslap_simulate.tables.setups import Setup

Claim = Callable[[Any], bool]  # whether a value of a setting is supported


def any_value(_value: Any) -> bool:
    return True


def one_of(*values: str) -> Claim:
    """For a keyword, so that one added later is not taken for granted."""
    return lambda value: value in values


@dataclass(frozen=True, kw_only=True, eq=False)
class QuickPath:
    game: str
    seats: range
    rules: Mapping[str, Claim]
    traits: Mapping[str, Claim]
    series: Mapping[str, Claim]
    fits: Callable[[Setup], bool] = any_value  # for a limit that several settings bear on
    longest_ms: float = math.inf  # that any rule may take, apart from those in `long_times`
    long_times: Collection[str] = ()

    def supports(self, setup: Setup) -> bool:
        if len(setup.players) not in self.seats or not self.fits(setup):
            return False
        groups: list[tuple[Settings, Mapping[str, Claim]]] = [(setup.rules, self.rules)]
        groups += [(player, self.traits) for player in setup.players]
        if setup.series:
            groups.append((setup.series, self.series))
        for settings, claims in groups:
            for key, _, value in self._in_use(settings):
                if key not in claims or not claims[key](value):
                    return False
        return all(
            value <= self.longest_ms
            for key, declared, value in self._in_use(setup.rules)
            if declared.is_in_ms and key not in self.long_times
        )

    def _in_use(self, settings: Settings) -> Iterator[tuple[str, Declaration, Any]]:
        """The settings of this game that are not switched off."""
        for key, value in settings.in_use().items():
            declared = settings.declarations()[key]
            if declared.is_used_in(self.game):
                yield key, declared, value
