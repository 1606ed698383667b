"""What is not known about a table's players: their ranges, and how far real people are from a profile."""

import math
from collections.abc import Mapping
from typing import Annotated, NamedTuple

from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import Declaration, Settings, setting
from cardslap_simulate.settings.ranges import Z_90, Range, fits_scale, from_scale, to_scale
from cardslap_simulate.settings.readers import Ms, Scale, count, number
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.slowdown import SLOWDOWN, SLOWDOWN_LIMITS, Slowdown

GAMES_PER_DRAW = 250
_GROWN_UP = 18  # years

Size = Annotated[float, number(0, 10)]


class Typical(Settings):
    """How much real people differ, as standard deviations on each trait's scale. docs/people.md has the sources."""

    shift_ms: Ms = 65
    shift_share: Size = 0.1  # of their mean reflex, where that is more
    miss: Size = 0.5
    young_miss: Size = 0.9
    pace: Size = 0.2
    form_ms: Ms = 45  # from one game to the next
    slowdown: Slowdown = setting("1.2 to 3.3", "Of a table at which any player is uncertain", off=1, test_values=[])
    draws_in_turn: Annotated[int, count(1, 40)] = setting(40, "As a `Setup` has it", off=1, test_values=[])

    def sds(self, player: Player) -> dict[str, float]:
        """Among people who are like this player."""
        is_young = player.profile == "child" or (player.age is not None and player.age < _GROWN_UP)
        return {
            "shift_ms": max(self.shift_ms, round(self.shift_share * player.reflex.mean, 9)),
            "miss": self.young_miss if is_young else self.miss,
            "pace": self.pace,
        }


class Unknown(NamedTuple):
    """A trait of one player, or the table's slowdown, normal on its scale."""

    path: str
    seat: int | None  # None for the whole table's
    setting: str
    scale: Scale
    centre: float
    sd: float

    @property
    def limits(self) -> tuple[float, float]:
        if self.seat is None:
            return SLOWDOWN_LIMITS
        return Player.declarations()[self.setting].limits or (-math.inf, math.inf)

    def value_in(self, setup: Setup) -> float:
        """The setting that it is about, which may be a `Range`."""
        return getattr(setup.rules if self.seat is None else setup.players[self.seat], self.setting)

    def fixed_in(self, setup: Setup, value: float) -> Setup:
        if self.seat is None:
            return setup._replace(rules=setup.rules.model_copy(update={self.setting: value}))
        return setup.with_traits(self.seat, **{self.setting: value})

    @property
    def ends(self) -> tuple[float, float]:
        """Of its 90% range."""
        margin = Z_90 * self.sd
        return from_scale(self.centre - margin, self.scale), from_scale(self.centre + margin, self.scale)


def unknowns(setup: Setup, traits: Mapping[str, Declaration]) -> list[Unknown]:
    """The players', and then the table's."""
    found, slowdown = players_unknowns(setup, traits), setup.rules.slowdown
    if isinstance(slowdown, Range):
        found.append(Unknown(SLOWDOWN, None, "slowdown", "logs", to_scale(slowdown, "logs"), slowdown.sd))
    return found


def players_unknowns(setup: Setup, traits: Mapping[str, Declaration]) -> list[Unknown]:
    """Among the `traits` that the game uses."""
    scales = {trait: declared.scale for trait, declared in traits.items() if declared.scale}
    found = []
    for seat, player in enumerate(setup.players):
        typical_sds = setup.typical_sds.get(player.name, {})
        for trait, scale in scales.items():
            value = getattr(player, trait)
            sd = value.sd if isinstance(value, Range) else typical_sds.get(trait)
            if sd is not None and fits_scale(value, scale):
                path = f"players.{player.name}.{trait}"
                found.append(Unknown(path, seat, trait, scale, to_scale(float(value), scale), sd))
    return found


def block_of(setup: Setup, traits: Mapping[str, Declaration]) -> int:
    """How many games in a row depend on each other: a draw's, a series', or 1."""
    if unknowns(setup, traits):
        return setup.legs * round(GAMES_PER_DRAW / setup.legs)
    return setup.legs
