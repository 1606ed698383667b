"""Settings that do nothing at a table. Each game says which of its own do, beside its rules."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cardslap_simulate.players.player import Player
from cardslap_simulate.settings.declaring import Declaration
from cardslap_simulate.tables.setups import Series, Setup
from cardslap_simulate.tables.tokens import tokens_move, uses_tokens

OF_ANOTHER_GAME = "this game has no use for that"


class Idle(NamedTuple):
    """A setting that the table plays the same without."""

    path: str
    reason: str  # a clause that names no key, and suits one setting or several
    acts_as: Any = None  # what to write in its place, where leaving it out would change the game


def idle_rules(reason: str, *keys: str) -> Iterator[Idle]:
    return (Idle(f"rules.{key}", reason) for key in keys)


def idle_traits(player: Player, reason: str, *keys: str) -> Iterator[Idle]:
    return (Idle(f"players.{player.name}.{key}", reason) for key in keys)


def idle_in_any_game(setup: Setup, traits: Mapping[str, Declaration], has_ladder: bool) -> Iterator[Idle]:
    """`traits` are those that the game uses."""
    of_other_games = [key for key in Player.declarations() if key not in traits]
    paced = [key for key, trait in traits.items() if trait.is_paced]
    for player in setup.players:
        yield from idle_traits(player, OF_ANOTHER_GAME, *of_other_games)
        if not any(getattr(player, key) for key in paced):
            yield from idle_traits(player, "they take no time to move cards", "pace")
    if setup.series is None:
        yield from (Idle(f"series.{key}", "there is no series") for key in Series.declarations() if key != "games")
    elif not has_ladder:
        yield Idle("series.step", "this game has no ladder")


def idle_with_tokens(setup: Setup) -> Iterator[Idle]:
    rules = setup.rules
    usual_most = rules.declarations()["max_tokens"].default
    if not uses_tokens(setup):
        yield from idle_rules("nobody has or takes tokens", "max_tokens", "token_ms")
    elif not tokens_move(setup) and all(player.tokens <= usual_most for player in setup.players):
        yield from idle_rules("tokens do not move", "max_tokens")
    if not tokens_move(setup):
        yield from idle_rules("tokens do not move", "big_pile")
    if not rules.token_ms:
        reason = "a token takes no time"
        yield from idle_rules(reason, "catch_up", "big_pile", "max_tokens")
        for player in setup.players:
            yield from idle_traits(player, reason, "tokens")
