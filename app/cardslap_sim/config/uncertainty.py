"""`uncertainty`: which players differ from their settings as real people do."""

from collections.abc import Iterable
from typing import NamedTuple

from cardslap_sim.config.paths import get, names_in
from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.reading import folded, is_cleared


class Doubted(NamedTuple):
    anyone: bool
    but: frozenset[str] = frozenset()  # the names, in lower case, of those who are taken as described

    def includes(self, player: Player) -> bool:
        return self.anyone and player.profile != "perfect" and folded(player.name) not in self.but


def doubted(uncertainty: str, has_played: bool, tables: Iterable[list[dict[str, object]]]) -> Doubted:
    """`tables` are the players of each scenario, as typed. Only `auto` looks at them."""
    if uncertainty != "auto":
        return Doubted(uncertainty == "typical")
    described = set()
    for players in tables:
        for name, player in zip(names_in(players), players, strict=True):
            if not is_cleared(get(player, "slap_share")):
                return Doubted(False)
            if not is_cleared(get(player, "reflex")):
                described.add(folded(name))
    return Doubted(True, frozenset() if has_played else frozenset(described))
