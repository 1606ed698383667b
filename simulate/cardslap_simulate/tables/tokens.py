"""Tokens slow a player down, and with `catch_up` they move to whoever is doing well. Every game has them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from cardslap_simulate.players.player import MAX_TOKENS
from cardslap_simulate.settings.declaring import setting
from cardslap_simulate.settings.readers import count
from cardslap_simulate.settings.reading import Fault
from cardslap_simulate.tables.setups import Setup, constraint

MaxTokens = Annotated[int, count(1, MAX_TOKENS)]
BigPile = Annotated[int | None, count(1, 2500)]

_BIG_PILES = range(3, 13)  # that a child can count at once
_MOST_TO_TRY = 12  # nobody would knock more often
MOST_TOKENS_LEVER: list[dict[str, Any]] = [{"rules.max_tokens": 7}, {}, {"rules.max_tokens": 10}]


def big_pile_lever(*sizes: int) -> list[dict[str, Any]]:
    """Against those who would save their tokens for the big ones."""
    return [*({"rules.big_pile": cards} for cards in sizes), {}]


def token_ms_rule(default: int) -> Any:
    description = "What one token costs. It is assumed"
    return setting(default, description, label="time for a token", test_values=[0, 35, 3000])


def catch_up_rule(description: str) -> Any:
    return setting(False, description, label="tokens move", off=False, is_common=True, test_values=[True])


def max_tokens_rule() -> Any:
    description = "Nobody keeps more tokens than this"
    return setting(5, description, label="most tokens", test_values=[1, MAX_TOKENS])


def big_pile_rule(taking: str) -> Any:
    description = f"When tokens move, a {taking} of this many cards or more costs two tokens"
    label = f"{taking} that costs two tokens"
    return setting(None, description, label=label, off=None, is_common=True, test_values=[1, 4, 8])


def tokens_move(setup: Setup) -> bool:
    """False too in a game that has no tokens."""
    return getattr(setup.rules, "catch_up", False)


def uses_tokens(setup: Setup) -> bool:
    has_token_rules = "catch_up" in setup.rules.declarations()
    return has_token_rules and (tokens_move(setup) or any(player.tokens for player in setup.players))


def token_options(setup: Setup) -> dict[str, Sequence[Any]]:
    """What `balance` tries, by path."""
    options: dict[str, Sequence[Any]] = {
        "rules.catch_up": [False, True],
        "rules.big_pile": _BIG_PILES,
        "rules.max_tokens": range(3, _MOST_TO_TRY + 1),
    }
    for name in setup.names:
        options[f"players.{name}.tokens"] = range(_MOST_TO_TRY + 1)
        options[f"players.{name}.forgiven"] = [False, True]
    return options


@constraint("tokens", "max_tokens")
def tokens_are_within_the_limit(setup: Setup) -> Iterator[Fault]:
    most = setup.rules.max_tokens
    for seat, player in enumerate(setup.players):
        if player.tokens > most:
            yield Fault(("players", seat, "tokens"), f"{player.tokens} is more than the most tokens ({most})")
