"""What is not known about a table's players: their ranges, and how far real people are from a profile."""

from collections.abc import Mapping
from typing import NamedTuple

from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import Declaration
from cardslap_simulate.settings.ranges import Z_90, Range, fits_scale, from_scale, to_scale
from cardslap_simulate.settings.readers import Scale
from cardslap_simulate.tables.setups import Setup

TYPICAL_FORM_MS = 45
GAMES_PER_DRAW = 250
_GROWN_UP = 18  # years


class Unknown(NamedTuple):
    """A trait of one player, normal on its scale."""

    path: str
    seat: int
    setting: str
    scale: Scale
    centre: float
    sd: float

    @property
    def ends(self) -> tuple[float, float]:
        """Of its 90% range."""
        margin = Z_90 * self.sd
        return from_scale(self.centre - margin, self.scale), from_scale(self.centre + margin, self.scale)


def unknowns(setup: Setup, traits: Mapping[str, Declaration]) -> list[Unknown]:
    """Among the `traits` that the game uses."""
    scales = {trait: declared.scale for trait, declared in traits.items() if declared.scale}
    found = []
    for seat, player in enumerate(setup.players):
        typical_sds = _typical_sds(player) if setup.is_typical else {}
        for trait, scale in scales.items():
            value = getattr(player, trait)
            sd = value.sd if isinstance(value, Range) else typical_sds.get(trait)
            if sd is not None and fits_scale(value, scale):
                path = f"players.{player.name}.{trait}"
                found.append(Unknown(path, seat, trait, scale, to_scale(float(value), scale), sd))
    return found


def _typical_sds(player: Player) -> dict[str, float]:
    """How much people who are like this player differ, on each trait's scale. docs/people.md has the sources."""
    if player.profile == "perfect":
        return {}
    is_young = player.profile == "child" or (player.age is not None and player.age < _GROWN_UP)
    return {"shift_ms": max(65, player.reflex.mean / 10), "miss": 0.9 if is_young else 0.5, "pace": 0.2}


def with_typical_form(player: Player) -> Player:
    """Real people have good and bad days, unless the config says how much."""
    if player.profile == "perfect" or "form_ms" in player.model_fields_set:
        return player
    return player.model_copy(update={"form_ms": TYPICAL_FORM_MS})


def block_of(setup: Setup, traits: Mapping[str, Declaration]) -> int:
    """How many games in a row depend on each other: a draw's, a series', or 1."""
    if unknowns(setup, traits):
        return setup.legs * round(GAMES_PER_DRAW / setup.legs)
    return setup.legs
