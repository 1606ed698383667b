"""Each trigger in words, and in cards of the game's own deck that show it."""

import itertools

from cardslap_simulate.games.slap.rules import Rules
from cardslap_simulate.games.slap.spelling import card_of, kinds_of, number_of
from cardslap_simulate.games.slap.triggers import DIFFICULTIES, AnyTrigger, OneOf, Sum, read_trigger
from cardslap_simulate.words.phrases import listed
from cardslap_simulate.words.rule_card import Example

_MOST_CARDS_SHOWN = 3


def examples() -> dict[str, dict[str, Example]]:
    """For a form, which must suit any deck."""
    shapes = Rules.model_validate({"deck": {"●": 2, "▲": 1}, "chant": ["●"]})
    found = {name: example_of(read_trigger(name), shapes) for name in DIFFICULTIES}
    found["pair"] = found["pair"]._replace(meaning="two of a kind on top")
    return {"slaps": found}


def example_of(trigger: AnyTrigger, rules: Rules) -> Example:
    meaning, cards = _meaning_and_cards(trigger, rules)
    if trigger.action_ms:
        meaning += ". Do its action first"
    return Example(trigger.name, meaning, cards[:_MOST_CARDS_SHOWN], is_own_text=True)


def _meaning_and_cards(trigger: AnyTrigger, rules: Rules) -> tuple[str, list[str]]:
    if isinstance(trigger, OneOf):
        return f"any {listed(trigger.cards, 'or')}", list(trigger.cards)
    if isinstance(trigger, Sum):
        return f"the top cards show exactly {trigger.sum} of one kind", _adding_up(trigger.sum, rules)
    if trigger.pattern == "chant":
        return "the card is what was just called", [rules.chant[0], f"“{rules.chant[0]}!”"]
    commonest = [rules.kinds[kind] for kind, _ in rules.copies_of_kinds.most_common(2)]
    kind, other = commonest[0], commonest[-1]
    if trigger.pattern == "sandwich":
        return "two of a kind with another between", [kind, other, kind]
    return "the same kind on top of two piles" if rules.has_own_piles else "two of a kind in a row", [kind, kind]


def _adding_up(total: int, rules: Rules) -> list[str]:
    """Two cards that do, or else one, or none."""
    deck = {spelling: card_of(spelling) for spelling, copies in rules.deck.items() if copies}
    pairs = (two for two in itertools.product(deck, repeat=2) if two[0] != two[1] or rules.deck[two[0]] > 1)
    for some in itertools.chain(pairs, zip(deck)):
        for kind in kinds_of(deck[some[0]]):
            numbers = [number_of(deck[spelling], kind) for spelling in some]
            if all(numbers) and sum(numbers) == total:
                return list(some)
    return []
