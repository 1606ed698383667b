"""Each slap pattern in words, and in cards that show it."""

from cardslap_simulate.games.ratscrew.patterns import (
    ANY_CARD,
    DIFFICULTIES,
    LETTERS,
    AnyPattern,
    Custom,
    Flush,
    Run,
    Tens,
    read_pattern,
)
from cardslap_simulate.words.rule_card import Example

_ANY = {ANY_CARD: "any card", "*C": "any club", "*D": "any diamond", "*H": "any heart", "*S": "any spade"}
_FIXED = {
    "double": ("two of a rank in a row", "7S 7H"),
    "sandwich": ("two of a rank with one card between", "7S 2D 7H"),
    "hoagie": ("two of a rank with two cards between", "7S 2D 9C 7H"),
    "top_bottom": ("the same rank as the pile's bottom card", "7S … 7H"),
    "marriage": ("a king and a queen in a row", "KS QH"),
    "divorce": ("a king and a queen with one card between", "KS 2D QH"),
    "tens": ("two cards in a row that add up to ten", "4S 6H"),
    "ten_sandwich": ("two cards that add up to ten, with one between", "4S 9D 6H"),
    "joker": ("any joker", "joker"),
}
_ACES = {"both": "ace high or low", "low": "ace low", "high": "ace high"}


def examples() -> dict[str, dict[str, Example]]:
    """For a form, by rule and by choice."""
    return {"slaps": {name: example_of(read_pattern(name)) for name in DIFFICULTIES}}


def example_of(pattern: AnyPattern) -> Example:
    if isinstance(pattern, Custom):
        return _of_custom(pattern)
    name = spoken(pattern.name)
    if isinstance(pattern, Run):
        order = "in any order" if pattern.any_order else "up or down"
        ace = "round the corner too" if pattern.wrap else _ACES[pattern.ace]
        meaning = f"{pattern.length} ranks in a row, {order}, {ace}"
        return Example(name, meaning, ["4S", "5D", "6C", "7H"][: pattern.length])
    if isinstance(pattern, Flush):
        meaning = f"{pattern.length} cards of one suit in a row"
        return Example(name, meaning, ["2H", "9H", "5H", "8H"][: pattern.length])
    meaning, cards = _FIXED[pattern.pattern]
    if isinstance(pattern, Tens):
        meaning += ", the ace as 1" if pattern.ace else ", no aces"
    return Example(name, meaning, cards.split())


def _of_custom(pattern: Custom) -> Example:
    slots = [slot.split("|") for slot in pattern.cards.split()]
    meaning = ", ".join(" or ".join(_ANY.get(choice, choice) for choice in choices) for choices in slots)
    if pattern.any_order:
        meaning += ", in any order"
    elif len(slots) > 1:
        meaning += ", in that order"
    if any(choices[0] in LETTERS for choices in slots):
        meaning += "; the same letter is the same rank"
    return Example(pattern.name, meaning, [choices[0].replace(ANY_CARD, "?") for choices in slots])


def spoken(name: str) -> str:
    return {"top_bottom": "top and bottom", "ten_sandwich": "ten sandwich"}.get(name, name)
