"""What is not known about a table's players: their ranges, and how far real people are from a profile."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.ranges import Z_90, Range, Scale, has_place, off_scale, on_scale
from cardslap_simulate.tables.setups import Setup

TYPICAL_FORM_MS = 45
GAMES_PER_DRAW = 250


class Unknown(NamedTuple):
    """A setting of one player, normal on its scale."""

    path: str
    seat: int
    setting: str
    scale: Scale
    centre: float
    sd: float

    @property
    def ends(self) -> tuple[float, float]:
        """Of its 90% range."""
        return off_scale(self.centre - Z_90 * self.sd, self.scale), off_scale(self.centre + Z_90 * self.sd, self.scale)


def unknowns(setup: Setup, settings: Sequence[str]) -> list[Unknown]:
    """Among the `settings` that the game uses."""
    found = []
    for seat, player in enumerate(setup.players):
        spreads = dict(_typical(player)) if setup.is_typical else {}
        for setting in settings:
            value = getattr(player, setting)
            spread = (value.scale, value.sd) if isinstance(value, Range) else spreads.get(setting)
            if spread and has_place(value, scale := spread[0]):
                path = f"players.{player.name}.{setting}"
                found.append(Unknown(path, seat, setting, scale, on_scale(float(value), scale), spread[1]))
    return found


def _typical(player: Player) -> Iterator[tuple[str, tuple[Scale, float]]]:
    """docs/people.md says where each spread is from."""
    if player.profile != "perfect":
        is_young = player.profile == "child" or (player.age or 18) < 18
        yield "shift_ms", ("ms", max(65, player.reflex.mean / 10))
        yield "miss", ("log odds", 0.9 if is_young else 0.5)
        yield "pace", ("logs", 0.2)


def with_typical_form(player: Player) -> Player:
    is_settled = player.profile == "perfect" or "form_ms" in player.model_fields_set
    return player if is_settled else player.model_copy(update={"form_ms": TYPICAL_FORM_MS})


def block_of(setup: Setup, settings: Sequence[str]) -> int:
    """How many games in a row depend on each other: a draw's, a series', or 1."""
    return setup.legs * (round(GAMES_PER_DRAW / setup.legs) if unknowns(setup, settings) else 1)
