"""A deck of one's own: counts by card, or a list in which repeats add up."""

from collections.abc import Iterable, Iterator, Mapping

from cardslap_simulate.games.slap.spelling import Card, card_of, read_text
from cardslap_simulate.settings.cards import MAX_CARDS, RANKS, WORDS_SCHEMA
from cardslap_simulate.settings.messages import Message, advice, said_of
from cardslap_simulate.settings.readers import Reader, count
from cardslap_simulate.settings.reading import is_cleared, quoted

MAX_KINDS = 64
USUAL_DECK = dict.fromkeys(RANKS, 4)

COPIES = count(0, MAX_CARDS)


def added_up(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Each card as it was first spelt."""
    spellings: dict[Card, str] = {}
    deck: dict[str, int] = {}
    for text, copies in counts:
        first = spellings.setdefault(card_of(text), text)
        deck[first] = deck.get(first, 0) + copies
    return deck


def _counts(typed: Mapping[object, object]) -> Iterator[tuple[str, int]]:
    """A path sets a card's count, so here a card must have just one."""
    seen: set[Card] = set()
    for spelling, copies in typed.items():
        text = read_text(spelling)
        if card_of(text) in seen:
            raise ValueError(f"the card {quoted(spelling)} is repeated")
        seen.add(card_of(text))
        if copies is None:  # YAML reads `seal:12` and `seal 12` as a name with no value
            remedy = advice(". Write it like 'taco: 8', with a colon and then a space")
            raise ValueError(Message(f"{quoted(spelling)} has no count", remedy))
        try:
            yield text, 0 if is_cleared(copies) else COPIES.read(copies)
        except ValueError as error:
            raise ValueError(said_of(f"the count of {quoted(spelling)}", str(error))) from None


def _read_deck(typed: object) -> dict[str, int]:
    """An item of a list is a card, or counts."""
    if not isinstance(typed, Mapping | list | tuple):
        forms = advice(", as in {taco: 8, 3 banana: 2}, a list as in [owl, bat, owl], or a file as in cards.csv")
        raise ValueError(Message("expected counts by card", forms, f", not {quoted(typed)}"))
    items = [typed] if isinstance(typed, Mapping) else typed
    deck = added_up(
        one for item in items for one in (_counts(item) if isinstance(item, Mapping) else [(read_text(item), 1)])
    )
    kinds = len({part.kind for text in deck for part in card_of(text)})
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


_COUNTS = {"type": "object", "additionalProperties": COPIES.schema}
_LIST = {"type": "array", "items": {"anyOf": [{"type": ["string", "integer"]}, _COUNTS]}}
_FILE = {"type": "string", "pattern": r"\.[cCtT][sS][vV]$"}  # the app reads it, and gives this reader its counts
DECK = Reader(_read_deck, {"anyOf": [_COUNTS, _LIST, _FILE]})
KINDS = Reader(_read_kinds, WORDS_SCHEMA)
