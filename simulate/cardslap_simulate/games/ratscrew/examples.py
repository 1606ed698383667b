"""Each slap pattern in words, and in cards that show it."""

from cardslap_simulate.games.ratscrew.patterns import ANY_CARD, LETTERS, AnyPattern, Custom, Flush, Run, Tens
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


def example_of(pattern: AnyPattern) -> Example:
    if isinstance(pattern, Custom):
        slots = pattern.cards.split()
        order = ", in any order" if pattern.any_order else ", in that order" * (len(slots) > 1)
        letters = "; the same letter is the same rank" * any(slot in LETTERS for slot in slots)
        meaning = ", ".join(" or ".join(_ANY.get(choice, choice) for choice in slot.split("|")) for slot in slots)
        return Example(
            pattern.name, meaning + order + letters, [slot.split("|")[0].replace(ANY_CARD, "?") for slot in slots]
        )
    if isinstance(pattern, Run):
        ace = "round the corner too" if pattern.wrap else f"ace {pattern.ace.replace('both', 'high or low')}"
        meaning = f"{pattern.length} ranks in a row, {'in any order' if pattern.any_order else 'up or down'}, {ace}"
        cards = ["4S", "5D", "6C", "7H"][: pattern.length]
    elif isinstance(pattern, Flush):
        meaning, cards = f"{pattern.length} cards of one suit in a row", ["2H", "9H", "5H", "8H"][: pattern.length]
    else:
        meaning, cards = _FIXED[pattern.pattern][0], _FIXED[pattern.pattern][1].split()
        meaning += f", {'the ace as 1' if pattern.ace else 'no aces'}" if isinstance(pattern, Tens) else ""
    return Example(spoken(pattern.name), meaning, cards)


def spoken(name: str) -> str:
    return {"top_bottom": "top and bottom", "ten_sandwich": "ten sandwich"}.get(name, name)
