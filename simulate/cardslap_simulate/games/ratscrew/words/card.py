"""Ratscrew's rules in force, in words to read aloud."""

from collections import Counter
from collections.abc import Iterator

from cardslap_simulate.games.ratscrew.options import LADDER
from cardslap_simulate.games.ratscrew.rules import Rules, first_player, own_patterns
from cardslap_simulate.games.ratscrew.words.examples import example_of, spoken
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.phrases import cards, listed
from cardslap_simulate.words.rule_card import RuleCard, Section, rule_card

_NOUNS = ("double", "sandwich", "hoagie", "marriage", "divorce", "run", "flush", "joker")
HANDS = {"lap": "in their lap", "head": "on their head", "behind_back": "behind their back"}
_SLAPPING_IN = {
    "always": "A player with no cards may slap back in.",
    "never": "A player with no cards may not slap back in.",
    "same_pile": "A player who runs out may slap back in only until that pile is taken.",
}
_PAID_TO = {
    "pile": "burned: put under the pile",
    "opponents": "to each opponent",
    "layer": "to whoever laid the top card, or under the pile if that was you or they have no cards",
}
_ENDINGS = {
    "last_holder": "When only one player has cards, they take the pile and win.",
    "last_turn": "When only one player has cards, they lay once more, then take the pile and win.",
    "all_cards": "Play goes on until one player holds every card.",
}


def card(setup: Setup[Rules]) -> RuleCard:
    rules = setup.rules
    sections = [
        Section("The deal", list(_dealing(setup))),
        Section("A turn", list(_turn(rules))),
        Section("Slapping", list(_slapping(rules)), tuple(map(example_of, rules.slaps))),
        Section("Winning", list(_ending(rules))),
    ]
    return rule_card(setup, sections, list(_personal(setup)), LADDER)


def _dealing(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    yield f"Sit in this order, clockwise: {listed(setup.names)}."
    if rules.deal:
        hands = [f"{name} has {' '.join(hand)}" for name, hand in zip(setup.names, rules.deal, strict=True)]
        yield f"The hands are fixed, top card first: {'; '.join(hands)}."
    else:
        yield _shuffled_deal(setup)
    yield "Hold your cards face down, and do not look at them."
    first = first_player(setup)
    opening = f"{first} lays first" if first else "Take turns to lay first"
    yield f"{opening}, and play goes {rules.direction}."


def _shuffled_deal(setup: Setup[Rules]) -> str:
    text = f"Shuffle and deal out {_deck(setup.rules)}"
    if all(player.cards for player in setup.players):
        text += ": everyone's share is below"
    elif any(player.cards for player in setup.players):
        text += ". Those named below get their number, and the others share the rest"
    if setup.rules.leftovers == "pile":
        text += ". Cards that do not divide evenly start the pile"
    return f"{text}."


def _deck(rules: Rules) -> str:
    if rules.deck:
        counts = [f"{copies} × {card}" if copies > 1 else card for card, copies in Counter(rules.deck).items()]
        return f"these cards ({', '.join(counts)})"
    text = f"{rules.packs} packs" if rules.packs > 1 else "one pack of 52"
    if rules.jokers:
        text += " and 1 joker" if rules.jokers == 1 else f" and {rules.jokers} jokers"
    return text


def _turn(rules: Rules) -> Iterator[str]:
    yield "Lay your top card face up on one pile in the middle. Anyone with no cards is passed over."
    if rules.challenges:
        owed = listed([f"{amount} for {rank}" for rank, amount in rules.challenges.items()])
        yield f"Some cards are challenges, after which the next player owes cards: {owed}."
        yield (
            "They lay them one at a time. If one is a challenge, they stop, and the next player owes for that."
            " If all are paid, the challenger takes the pile."
        )
        if rules.stoppers:
            yield f"A challenge is cancelled by any {listed(rules.stoppers, 'or')}."
        if rules.short_payer == "next_continues":
            yield "If a payer runs out, the next player pays the rest."
        else:
            yield "If a payer runs out, the challenger takes the pile."
    how = "shuffles it" if rules.pickup == "shuffled" else "turns it over"
    yield f"Whoever takes the pile {how}, puts it under their cards, and lays next."


def _slapping(rules: Rules) -> Iterator[str]:
    if not rules.slaps:
        yield "There is no slapping."
    else:
        yield "At any time, the first to slap one of these takes the pile:"
        if not rules.slap_last_card:
            yield "The card that pays off a challenge cannot be slapped."
        if rules.window_ms is not None:
            yield f"A slap later than {rules.window_ms / 1000:g} seconds does not count."
        yield _SLAPPING_IN[rules.slap_in]
        if rules.strikes:
            yield f"False slaps with no cards are strikes: at {rules.strikes}, a player cannot slap back in."
        if rules.lockout:
            yield "After a false slap, a player may not slap until the pile is taken."
    cost = f"{cards(rules.penalty_cards)}, {_PAID_TO[rules.penalty_to]}" if rules.penalty_cards else "no cards"
    yield f"A false slap or a card out of turn costs {cost}."
    if rules.burned_cards == "bottom":
        yield "The lowest burned card counts as the pile's bottom card."


def _ending(rules: Rules) -> Iterator[str]:
    if rules.ending == "last_holder" and rules.challenges:
        yield "When only one player has cards and no challenge is open, they take the pile and win."
    else:
        yield _ENDINGS[rules.ending]
    if rules.time_limit_min is not None:
        yield (
            f"After {rules.time_limit_min:g} minutes, finish the pile; whoever then has most cards wins. In a tie,"
            " play another pile."
        )


def _personal(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    for player in setup.players:
        habits = []
        own = own_patterns(player, rules)
        if player.cards and not rules.deal:
            habits.append(f"starts with {cards(player.cards)}")
        if player.hands != "table":
            habits.append(f"waits with hands {HANDS[player.hands]}")
        if own != rules.pattern_names:
            spelt = [f"a {name}" if name in _NOUNS else spoken(name) for name in own]
            habits.append(f"may slap only {listed(spelt, 'or')}" if own else "may not slap")
        if player.toll:
            habits.append(f"{'begins with' if setup.step else 'pays'} a toll of {cards(player.toll)}")
        if habits:
            yield f"{player.name} {listed(habits)}."
    if setup.step or any(player.toll for player in setup.players):
        yield (
            "A toll: each time that you take the pile, put that many of your top cards face down to start the new"
            " one. Never pay your last card."
        )
