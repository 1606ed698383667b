"""A deck of one's own. A card is a kind, which is any short text, with a number: `taco`, or `3 banana`."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from cardslap_simulate.settings.cards import MAX_CARDS, RANKS, WORDS_SCHEMA
from cardslap_simulate.settings.messages import Message, advice, said_of
from cardslap_simulate.settings.readers import Reader, count
from cardslap_simulate.settings.reading import folded, is_cleared, quoted, read_name

MAX_KINDS = 64
MAX_NUMBER = 99
USUAL_DECK = dict.fromkeys(RANKS, 4)

_LONGEST_KIND = 40  # characters
_NUMBERED = re.compile(r"(\d+) (.+)")
_COPIES = count(0, MAX_CARDS)


class Card(NamedTuple):
    kind: str
    number: int


def key_of(kind: str) -> str:
    """The same for two spellings of one kind, which may differ in letter case or in how an accent is typed."""
    return unicodedata.normalize("NFC", folded(kind))


def read_text(typed: object) -> str:
    return " ".join(read_name(typed).split())


def read_card(typed: object) -> Card:
    text = read_text(typed)
    numbered = _NUMBERED.fullmatch(text)
    card = Card(numbered[2], int(numbered[1])) if numbered else Card(text, 1)
    if not 1 <= card.number <= MAX_NUMBER:
        raise ValueError(f"{quoted(text)} starts with a number, which must be from 1 to {MAX_NUMBER}")
    if len(card.kind) > _LONGEST_KIND:
        raise ValueError(f"{quoted(text)} is longer than the limit of {_LONGEST_KIND} characters for a kind")
    return card


def _read_deck(typed: object) -> dict[str, int]:
    if not isinstance(typed, Mapping):
        raise ValueError(
            Message("expected counts by card", advice(", as in {taco: 8, 3 banana: 2}"), f", not {quoted(typed)}")
        )
    deck: dict[str, int] = {}
    seen: set[tuple[str, int]] = set()
    for spelling, copies in typed.items():
        kind, number = read_card(spelling)
        if (key_of(kind), number) in seen:
            raise ValueError(f"the card {quoted(spelling)} is repeated")
        seen.add((key_of(kind), number))
        if copies is None:  # YAML reads `seal:12` and `seal 12` as a name with no value
            remedy = advice(". Write it like 'taco: 8', with a colon and then a space")
            raise ValueError(Message(f"{quoted(spelling)} has no count", remedy))
        try:
            deck[read_text(spelling)] = 0 if is_cleared(copies) else _COPIES.read(copies)
        except ValueError as error:
            raise ValueError(said_of(f"the count of {quoted(spelling)}", str(error))) from None
    kinds = len({kind for kind, _ in seen})
    if kinds > MAX_KINDS:
        raise ValueError(f"{kinds:,} kinds of card are over the limit of {MAX_KINDS}")
    if sum(deck.values()) > MAX_CARDS:
        raise ValueError(f"{sum(deck.values()):,} cards are over the limit of {MAX_CARDS}")
    return deck


def _read_kinds(typed: object) -> tuple[str, ...]:
    """A list, or `taco, cat`."""
    if isinstance(typed, str):
        typed = typed.split(",")
    kinds = typed if isinstance(typed, list | tuple) else [typed]
    if len(kinds) > MAX_CARDS:
        raise ValueError(f"{len(kinds):,} kinds are over the limit of {MAX_CARDS} for a list")
    return tuple(map(read_text, kinds))


DECK = Reader(_read_deck, {"type": "object", "additionalProperties": _COPIES.schema})
KINDS = Reader(_read_kinds, WORDS_SCHEMA)
