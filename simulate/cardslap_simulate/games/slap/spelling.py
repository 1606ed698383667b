"""How a card is spelt: as `taco`, `3 banana`, `-1 pear`, or several such parts, as in `2 pear + 1 fig`."""

import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from cardslap_simulate.settings.reading import folded, quoted, read_name

MAX_NUMBER = 99
MAX_PARTS = 3

_LONGEST_KIND = 40  # characters
_SIGNS = str.maketrans("＋−–—‐‑－", "+------")  # as word processors and other keyboards have them
# The plus of `C++`, `A+` and `Draw +2` joins nothing.
_PLUS = re.compile(r" [+＋] |(?<=[^ +＋])[+＋] ?(?=[^ +＋])| [+＋](?=[^ +＋])(?!\d+(?: [+＋]|$))")
_NUMBERED = re.compile(r"((?:- ?|\+)?\d+) (.+)")

_LONE_PLUS = re.compile(r"^\+ | \+ | \+$")
_INNER_NUMBER = re.compile(r"[ ,;/&(]-?\d+\)? ?([^\d ]\D*)$")
_OTHER_JOINS = re.compile(r" ?[&/,;|] ?| and | - ", re.IGNORECASE)
_ODD_NUMBER = re.compile(r"-\d+[^\d ]|[-+]?\d+[.,/]\d+ ")
NUMBER_WITH_NO_SPACE = re.compile(r"\d+\D")


class Part(NamedTuple):
    kind: str
    number: int


Card = tuple[Part, ...]  # in order, and with each kind as its key, so that two spellings of one card are equal


def key_of(kind: str) -> str:
    """The same for two spellings of one kind, which may differ in letter case or in how an accent is typed."""
    return unicodedata.normalize("NFC", folded(kind))


def read_text(typed: object) -> str:
    return " ".join(read_name(typed).split())


def parts_of(text: str) -> list[Part]:
    """As they were typed."""
    return [_part(piece) for piece in _PLUS.split(text)]


@functools.lru_cache(maxsize=4096)
def card_of(text: str) -> Card:
    return tuple(sorted(Part(key_of(kind), number) for kind, number in parts_of(text)))


def kinds_of(card: Card) -> list[str]:
    return list(dict.fromkeys(part.kind for part in card))


def number_of(card: Card, kind: str) -> int:
    """What it adds to a kind's sum."""
    return sum(part.number for part in card if part.kind == kind)


def _part(text: str) -> Part:
    numbered = _NUMBERED.fullmatch(text.translate(_SIGNS))
    part = Part(text[numbered.start(2) :], int(numbered[1].replace(" ", ""))) if numbered else Part(text, 1)
    if not 1 <= abs(part.number) <= MAX_NUMBER:
        raise ValueError(f"{quoted(text)} starts with a number, which must be from 1 to {MAX_NUMBER}, or minus that")
    if len(part.kind) > _LONGEST_KIND:
        raise ValueError(f"{quoted(text)} is longer than the limit of {_LONGEST_KIND} characters for a kind")
    return part


def unclear_cards(texts: Collection[str], has_sums: bool) -> Iterator[str]:
    """Why each is at fault that looks like several parts, or like a number, and would not be read so."""
    cards_with = Counter(kind for text in texts for kind in {*_pieces(text)})
    for text in texts:
        parts = parts_of(text)
        kinds = [part.kind.translate(_SIGNS) for part in parts]
        if len(parts) > MAX_PARTS:
            yield f"{quoted(text)} has {len(parts)} parts, which is over the limit of {MAX_PARTS}"
        elif any(map(_LONE_PLUS.search, kinds)):
            yield f"{quoted(text)} has a + with no part on one side"
        elif any(_hides_parts(piece, cards_with, has_sums) for piece in _PLUS.split(text)):
            yield (
                f"{quoted(text)} looks like a card of several parts. Join those with +, as in '2 pear + 1 fig', or if "
                "it is one kind, name it another way"
            )
        elif has_sums and any(_has_an_odd_number(kind, len(parts)) for kind in kinds):
            yield f"{quoted(text)} has a number that cannot be added up. Write a whole one and a space, as in '-1 pear'"


def _pieces(text: str) -> list[str]:
    """The kinds that it would have, if any mark joined parts."""
    pieces = [piece for part in parts_of(text) for piece in _OTHER_JOINS.split(part.kind)]
    return [key_of(re.sub(r"^-?\d+ ", "", piece)) for piece in pieces]


def _hides_parts(text: str, cards_with: Counter[str], has_sums: bool) -> bool:
    """As `2 pear 1 fig` does, or `red & circle` beside other cards that are red and others that are circles."""
    kind = _part(text).kind
    inner = _INNER_NUMBER.search(kind.translate(_SIGNS))
    if inner and (kind != text or (has_sums and cards_with[key_of(inner[1])])):
        return True
    pieces = _pieces(text)
    return len(pieces) > 1 and (all(cards_with[piece] > 1 for piece in pieces) or (has_sums and kind != text))


def _has_an_odd_number(kind: str, parts: int) -> bool:
    return bool(_ODD_NUMBER.match(kind) or (parts > 1 and NUMBER_WITH_NO_SPACE.match(kind)))
