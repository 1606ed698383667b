"""The settings with which a player chooses how to play, where they take more than a number or a keyword."""

from contextlib import suppress
from typing import Annotated

from pydantic import Field

from cardslap_simulate.settings.cards import MAX_CARDS, RANK_LIST, WORDS_SCHEMA, words_of
from cardslap_simulate.settings.declaring import Settings
from cardslap_simulate.settings.readers import CHANCE, Ms, Reader, Switch, count
from cardslap_simulate.settings.reading import folded, read_name, unknown

RATUKI_CARDS = ("1", "2", "3", "4", "5", "wild")


def read_ratuki_card(typed: object) -> str:
    if folded(typed) not in RATUKI_CARDS:
        raise ValueError(unknown("card", typed, RATUKI_CARDS))
    return folded(typed)


def _read_keeps(typed: object) -> tuple[str, ...]:
    return tuple(sorted({read_ratuki_card(word) for word in words_of(typed)}))


def _read_ranks_or_kinds(typed: object) -> tuple[str, ...]:
    """A player may sit at any game, so each game checks that these are cards of its own."""
    with suppress(ValueError):
        return RANK_LIST.read(typed)
    kinds = typed.split(",") if isinstance(typed, str) else words_of(typed)
    return tuple(dict.fromkeys(" ".join(read_name(kind).split()) for kind in kinds))


Keeps = Annotated[tuple[str, ...], Reader(_read_keeps, WORDS_SCHEMA)]


class Gamble(Settings):
    """When a player slaps without waiting to see the card. Given both `after` and `pile`, both must hold."""

    after: Annotated[tuple[str, ...] | None, Reader(_read_ranks_or_kinds, WORDS_SCHEMA)] = Field(
        default=None, description="Once one of these is down"
    )
    pile: Annotated[int | None, count(1, MAX_CARDS)] = Field(default=None, description="Once this many cards are down")
    when_out: Switch = Field(default=False, description="Whenever they have no cards")
    chance: Annotated[float, CHANCE] = Field(default=1, description="On what share of such cards")
    ms: Ms = Field(default=0, description="When their hand lands")

    @property
    def while_holding(self) -> bool:
        """Whether they ever do so while they have cards."""
        return bool(self.after or self.pile)


def gamble_with(gamble: Gamble | None, part: str, value: object) -> Gamble | None:
    """As a tactic, so the hand lands at once and every time. None if that leaves no card to gamble on."""
    changed = (gamble or Gamble()).model_copy(update={"ms": 0, "chance": 1, part: value})
    return changed if changed.while_holding or changed.when_out else None
