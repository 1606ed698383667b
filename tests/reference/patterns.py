"""Ratscrew's cards, and the patterns that may be slapped."""

import itertools
from collections import namedtuple

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = ["C", "D", "H", "S"]

Card = namedtuple("Card", ["rank", "suit"])
PLAIN = Card(None, None)
JOKER = Card("joker", None)

DIFFICULTY = {
    "double": 0,
    "sandwich": 1,
    "hoagie": 2,
    "top_bottom": 2,
    "marriage": 1,
    "divorce": 2,
    "tens": 2,
    "ten_sandwich": 3,
    "run": 2,
    "flush": 2,
    "joker": 0,
}


def read_card(word):
    word = str(word)
    if word == "-":
        return PLAIN
    if word[-1] in SUITS:
        return Card(word[:-1], word[-1])
    return Card(word, None)


def read_cards(written):
    """Cards from a list, a spaced string, or an unspaced string of `-JQKA`."""
    if isinstance(written, str):
        unspaced = all(letter in "-JQKA" for letter in written)
        written = list(written) if unspaced else written.split()
    return [read_card(word) for word in written]


def read_ranks(written):
    return [card.rank for card in read_cards(written)]


class Pattern:
    """One entry of the table's `slaps`. Its kind is None if the user defined it."""

    def __init__(self, entry):
        if isinstance(entry, str):
            entry = {"pattern": entry}
        self.kind = entry.get("pattern")
        self.name = entry.get("name", self.kind)
        self.difficulty = entry.get("difficulty", DIFFICULTY.get(self.kind, 1))
        self.length = entry.get("length", 3)
        self.ace = entry.get("ace", "both" if self.kind == "run" else True)
        self.wrap = entry.get("wrap", False)
        self.any_order = entry.get("any_order", False)
        slots = entry.get("cards", [])
        self.slots = [str(slot) for slot in slots] if isinstance(slots, list) else str(slots).split()


def shows(pattern, laid, burned_bottom=None):
    """Whether `laid`, top card last, shows the pattern. `burned_bottom` is a burned card that counts."""
    c0 = from_top(laid, 0)
    c1 = from_top(laid, 1)
    c2 = from_top(laid, 2)
    match pattern.kind:
        case "double":
            return same_rank(c0, c1)
        case "sandwich":
            return same_rank(c0, c2) and not same_rank(c0, c1)
        case "hoagie":
            return same_rank(c0, from_top(laid, 3))
        case "top_bottom":
            if burned_bottom is not None:
                return same_rank(c0, burned_bottom)
            return len(laid) > 1 and same_rank(c0, laid[0])
        case "marriage":
            return {c0.rank, c1.rank} == {"K", "Q"}
        case "divorce":
            return {c0.rank, c2.rank} == {"K", "Q"}
        case "tens":
            return make_ten(c0, c1, pattern.ace)
        case "ten_sandwich":
            return make_ten(c0, c2, pattern.ace)
        case "run":
            return shows_run(pattern, laid)
        case "flush":
            return shows_flush(pattern, laid)
        case "joker":
            return c0.rank == "joker"
    assert pattern.kind is None
    return shows_own(pattern, laid)


def from_top(laid, depth):
    # A plain card equals nothing, so it can stand in for a card that is not there.
    return laid[-1 - depth] if depth < len(laid) else PLAIN


def same_rank(one, other):
    return one.rank is not None and one.rank == other.rank


def make_ten(one, other, ace):
    counted = RANKS[:9] if ace else RANKS[1:9]
    if one.rank not in counted or other.rank not in counted:
        return False
    return (RANKS.index(one.rank) + 1) + (RANKS.index(other.rank) + 1) == 10


def ladder(pattern):
    """The ranks in rising order. A run is any stretch of it."""
    if pattern.wrap:
        return RANKS + RANKS[: pattern.length - 1]
    if pattern.ace == "low":
        return RANKS
    if pattern.ace == "high":
        return [*RANKS[1:], "A"]
    return [*RANKS, "A"]


def shows_run(pattern, laid):
    ranks = [card.rank for card in laid[-pattern.length :]]
    rungs = ladder(pattern)
    for start in range(len(rungs) - pattern.length + 1):
        stretch = rungs[start : start + pattern.length]
        if ranks in (stretch, stretch[::-1]):
            return True
        if pattern.any_order and set(ranks) == set(stretch):
            return True
    return False


def shows_flush(pattern, laid):
    suits = [card.suit for card in laid[-pattern.length :]]
    return suits[0] is not None and suits.count(suits[0]) == pattern.length


def shows_own(pattern, laid):
    if len(laid) < len(pattern.slots):
        return False
    cards = laid[-len(pattern.slots) :]
    orders = itertools.permutations(cards) if pattern.any_order else [cards]
    return any(fill_slots(order, pattern.slots) for order in orders)


def fill_slots(cards, slots):
    rank_of_letter = {}
    for card, slot in zip(cards, slots, strict=True):
        if card == PLAIN:
            return False
        if slot in ("x", "y", "z"):
            if rank_of_letter.setdefault(slot, card.rank) != card.rank:
                return False
        elif slot != "*" and not is_among(card, slot.split("|")):
            return False
    # Different letters must be different ranks.
    return len(set(rank_of_letter.values())) == len(rank_of_letter)


def is_among(card, words):
    return any(wanted.rank in ("*", card.rank) and wanted.suit in (None, card.suit) for wanted in read_cards(words))
