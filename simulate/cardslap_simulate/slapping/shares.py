"""`slap_share`: reflexes with which each player wins exactly their share of the races."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from cardslap_simulate.players.player import Player
from cardslap_simulate.players.reflex import Shifted
from cardslap_simulate.settings.messages import advice, predicate
from cardslap_simulate.settings.reading import Fault
from cardslap_simulate.tables.setups import Constraint, Setup
from cardslap_simulate.tables.unknowns import players_unknowns

# Among Weibull reflexes of one shape, the chance to be first is in proportion to scale ** -shape.
_SHARE_SHAPE, _SHARE_SCALE_MS = 8, 600


def with_slap_shares(players: Sequence[Player], never_slaps: dict[str, Any]) -> tuple[Player, ...]:
    """`never_slaps` are the traits of someone whose share is 0."""
    shares = [player.slap_share for player in players if player.slap_share is not None]
    if not shares:
        return tuple(players)
    return tuple(
        _with_share(player, share, shares) if share else player.model_copy(update=never_slaps)
        for player, share in zip(players, shares, strict=True)
    )


def _with_share(player: Player, share: float, shares: list[float]) -> Player:
    times_a_fair_share = max(len(shares) * share / sum(shares), 1e-20)
    scale = _SHARE_SCALE_MS * times_a_fair_share ** (-1 / _SHARE_SHAPE)
    mean = scale * math.gamma(1 + 1 / _SHARE_SHAPE)
    variance = scale**2 * math.gamma(1 + 2 / _SHARE_SHAPE) - mean**2
    reflex = Shifted(dist="weibull", mean=round(mean, 6), sd=round(math.sqrt(variance), 6))
    flawless = {"miss": 0, "difficulty_miss": 0, "difficulty_ms": 0}
    return player.model_copy(update={"reflex": reflex, "slap_share": share / sum(shares), **flawless})


def share_checks(game: str) -> tuple[Constraint, ...]:
    return (
        Constraint(("slap_share",), _all_have_shares_or_none),
        Constraint(("slap_share",), lambda setup: _shares_need_exact_players(setup, game)),
    )


def _all_have_shares_or_none(setup: Setup) -> Iterator[Fault]:
    if all(player.slap_share == 0 for player in setup.players):
        message = predicate("must be above 0 for someone", advice(". For no slapping, write slaps: []"))
        yield Fault(("players", 0, "slap_share"), message)
    if any(player.slap_share is not None for player in setup.players):
        for seat, player in enumerate(setup.players):
            if player.slap_share is None:
                yield Fault(("players", seat, "slap_share"), predicate("is needed for all players or for none"))


def _shares_need_exact_players(setup: Setup, game: str) -> Iterator[Fault]:
    if setup.players[0].slap_share is None:
        return
    if setup.typical_sds or players_unknowns(setup, Player.traits_in(game)):
        yield Fault(
            ("players", 0, "slap_share"),
            predicate(
                "is only for players who are known exactly",
                advice(
                    ", with neither ranges nor uncertainty: typical. Note the slaps under played, as in "
                    f"played: [{{games: 3, slaps: {{{setup.names[0]}: 25, ...}}}}]"
                ),
            ),
        )
