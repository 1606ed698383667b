"""Playing cards, and how a config spells them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from cardslap_simulate.settings.messages import Message, advice, predicate, said_of
from cardslap_simulate.settings.readers import Reader, count
from cardslap_simulate.settings.reading import is_cleared, quoted

MAX_CARDS = 432

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JOKER = "joker"
PLAIN = "-"
SUITS = ("C", "D", "H", "S")

_CARD = re.compile(r"(10|[2-9AJQK])([CDHS]?)")
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠", "CDHS", "\ufe0f")


class Card(NamedTuple):
    rank: str
    suit: str = ""

    def __str__(self) -> str:
        return self.rank + self.suit


PACK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def read_card(typed: object) -> Card:
    word = str(typed).strip().translate(_SUIT_SYMBOLS).upper() if isinstance(typed, str | int) else ""
    if word in (JOKER.upper(), PLAIN):
        return Card(word.lower())
    if match := _CARD.fullmatch(word):
        return Card(*match.groups())
    fault = "expected a card, not" if isinstance(typed, Mapping | list) else "unknown card"
    remedy = "Write A, 2 to 10, J, Q, K or joker, with a suit as in 10H"
    of_your_own = (
        ". For cards of your own, let a rank stand for each kind, or if there are no challenges use game: slap"
    )
    raise ValueError(Message(f"{fault} {quoted(typed)}. {remedy}", advice(of_your_own)))


def read_rank(typed: object) -> str:
    card = read_card(typed)
    if card.suit or card.rank == PLAIN:
        raise ValueError(f"expected a rank (A, 2 to 10, J, Q, K or joker), not {quoted(typed)}")
    return card.rank


def words_of(typed: object) -> list[object]:
    """The items of a list or of a spaced string."""
    if isinstance(typed, list | tuple):
        return list(typed)
    return list(typed.replace(",", " ").split()) if isinstance(typed, str) else [typed]


def read_cards(typed: object) -> tuple[str, ...]:
    """Cards in their standard spelling. A string of only `-JQKA` needs no spaces."""
    if isinstance(typed, str) and re.fullmatch(r"[-JQKA\s]+", typed, re.IGNORECASE):
        typed = " ".join(typed)
    words = words_of(typed)
    if len(words) > MAX_CARDS:
        raise ValueError(f"{len(words):,} cards are over the limit of {MAX_CARDS}")
    if not words:
        raise ValueError(predicate("needs at least one card"))
    return tuple(str(read_card(word)) for word in words)


def _read_deck(typed: object) -> tuple[str, ...]:
    """Also as counts, like Ratuki's: `{A: 8, 2: 4}`."""
    if not isinstance(typed, Mapping):
        return read_cards(typed)
    copies: dict[Card, int] = {}
    for word, amount in typed.items():
        card = read_card(word)
        if card in copies:
            raise ValueError(f"the card '{card}' is repeated")
        try:
            copies[card] = 0 if is_cleared(amount) else _COPIES.read(amount)
        except ValueError as error:
            raise ValueError(said_of(f"the count of {card}", str(error))) from None
    return read_cards([str(card) for card, amount in copies.items() for _ in range(amount)])


def _read_ranks(typed: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(read_rank(word) for word in words_of(typed)))


_COPIES = count(0, MAX_CARDS)
_WORD = {"type": ["string", "integer"]}
WORDS_SCHEMA = {"anyOf": [_WORD, {"type": "array", "items": _WORD}]}

RANK = Reader(read_rank, _WORD)
RANK_LIST = Reader(_read_ranks, WORDS_SCHEMA)
CARD_LIST = Reader(read_cards, WORDS_SCHEMA)
DECK = Reader(
    _read_deck, {"anyOf": [*WORDS_SCHEMA["anyOf"], {"type": "object", "additionalProperties": _COPIES.schema}]}
)
