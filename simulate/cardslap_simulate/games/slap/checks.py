"""Rules that contradict each other, and those that are allowed but look like a slip."""

import itertools
from collections.abc import Iterator
from difflib import SequenceMatcher

from cardslap_simulate.games.slap.rules import Rules, starting_hands
from cardslap_simulate.games.slap.spelling import (
    NUMBER_WITH_NO_SPACE,
    key_of,
    kinds_of,
    number_of,
    parts_of,
    unclear_cards,
)
from cardslap_simulate.games.slap.triggers import AnyTrigger, OneOf, Sum
from cardslap_simulate.settings.messages import predicate
from cardslap_simulate.settings.reading import Fault, quoted, unknown
from cardslap_simulate.slapping.rules import faults_of_pattern_names, faults_of_the_deal
from cardslap_simulate.slapping.shares import share_checks
from cardslap_simulate.tables.setups import Setup, constraint
from cardslap_simulate.tables.tokens import tokens_are_within_the_limit
from cardslap_simulate.words.phrases import listed

_NEED_OWN_PILES = ("racers", "stake", "turn_over")
_NEED_AN_AIM = {"penalty": "collect", "slap_in": "collect", "ending": "collect", "last_slap": "shed"}
_NEARLY_THE_SAME = 0.85  # as `cat` and `cats` are
_LIKE_A_PLURAL = 0.6  # as `cherries` is of `cherry`
_SHORTEST_ACTION_MS = 10

# Past these, equal adults who collect with a pile each were found to need an hour or more.
_CARDS_TO_A_PAIR = 8
_SMALL_DECK = 20
_FULL_DECK = 50
_CARDS_TIMES_BYSTANDERS = 200


@constraint("deck", "hand", "cards")
def _cards_go_round(setup: Setup[Rules]) -> Iterator[Fault]:
    yield from faults_of_the_deal(setup.players, setup.rules.deck_size, deals_all=setup.rules.hand is None)


@constraint("deck", "slaps")
def _cards_are_clear(setup: Setup[Rules]) -> Iterator[Fault]:
    for message in unclear_cards(setup.rules.deck, setup.rules.has_sums):
        yield Fault(("rules", "deck"), message)


@constraint("piles", "aim", "slaps")
def _every_rule_can_apply(setup: Setup[Rules]) -> Iterator[Fault]:
    rules = setup.rules
    for key in rules.in_use():
        if key in _NEED_OWN_PILES and not rules.has_own_piles:
            yield Fault(("rules", key), predicate("is only for games in which each player has their own pile"))
        elif key in ("racers", "stake") and not rules.has_trigger("pair"):
            yield Fault(("rules", key), predicate("is only for games in which a pair is slapped"))
        elif _NEED_AN_AIM.get(key, rules.aim) != rules.aim:
            yield Fault(("rules", key), predicate(f"is only for games whose aim is to {_NEED_AN_AIM[key]}"))
    if rules.last_slap and rules.racers == "pair":
        yield Fault(
            ("rules", "last_slap"),
            predicate("cannot be won if only a pair's owners race, since the winner has no pile"),
        )


@constraint("deck", "chant", "slaps")
def _kinds_are_in_the_deck(setup: Setup[Rules]) -> Iterator[Fault]:
    rules, kinds = setup.rules, setup.rules.kinds
    named = [("chant", kind) for kind in rules.chant]
    named += [("slaps", kind) for trigger in rules.slaps if isinstance(trigger, OneOf) for kind in trigger.cards]
    for key, kind in dict.fromkeys(named):
        if key_of(kind) not in kinds:
            is_a_card = any(key_of(card) == key_of(kind) for card in rules.deck)
            with_a_number = f"{quoted(kind)} is a card. Give only its kind, or one of its kinds, without a number"
            message = with_a_number if is_a_card else unknown("kind", kind, kinds.values())
            yield Fault(("rules", key), predicate(f"names no kind of card in the deck: {message}"))


@constraint("deck", "chant", "slaps", "piles")
def _a_race_can_come(setup: Setup[Rules]) -> Iterator[Fault]:
    rules = setup.rules
    faults = [*faults_of_pattern_names([trigger.name for trigger in rules.slaps])]
    faults += [Fault(("rules", "slaps"), fault) for trigger in rules.slaps for fault in _unfit(trigger, rules)]
    if not rules.slaps:
        faults.append(Fault(("rules", "slaps"), predicate("needs at least one thing to slap")))
    yield from faults
    if faults or any(_kinds_are_in_the_deck.faults(setup)) or any(_cards_are_clear.faults(setup)):
        return
    reasons = [_why_it_never_shows(trigger, setup) for trigger in rules.slaps]
    if all(reasons):
        yield Fault(("rules", "deck"), predicate(f"can never bring a race: {'; '.join(reasons)}"))


def _unfit(trigger: AnyTrigger, rules: Rules) -> Iterator[str]:
    if isinstance(trigger, Sum):
        if not rules.has_own_piles:
            yield f"'{trigger.name}' adds up the top cards, so each player needs their own pile"
    elif isinstance(trigger, OneOf):
        if not trigger.cards:
            yield f"'{trigger.name}' names no card"
    elif trigger.pattern == "sandwich" and rules.has_own_piles:
        yield "a sandwich needs everyone to lay on one pile"
    elif trigger.pattern == "chant" and not rules.chant:
        yield "the chant cannot be slapped, since there is none. Give the kinds to call"


def _why_it_never_shows(trigger: AnyTrigger, setup: Setup[Rules]) -> str:
    """Nothing, if it can."""
    copies = setup.rules.copies_of_kinds
    if isinstance(trigger, Sum):
        if any(_can_add_up(kind, trigger.sum, setup) for kind in copies):
            return ""
        return f"no {len(setup.players)} cards or fewer of one kind add up to {trigger.sum}"
    if isinstance(trigger, OneOf) or trigger.pattern == "chant":
        kinds = trigger.cards if isinstance(trigger, OneOf) else setup.rules.chant
        return "" if any(copies[key_of(kind)] for kind in kinds) else f"there is no card for '{trigger.name}'"
    if max(copies.values(), default=0) < 2:
        return "no two cards are of one kind"
    if trigger.pattern == "sandwich" and not any(2 <= amount < setup.rules.deck_size for amount in copies.values()):
        return "a sandwich needs a second kind of card"
    return ""


def _can_add_up(kind: str, total: int, setup: Setup[Rules]) -> bool:
    """With one top card for each player at most."""
    fewest_cards = {0: 0}  # by the sum that they make
    numbers = sorted(number_of(card, kind) for card in setup.rules.cards if kind in kinds_of(card))
    for number in numbers:  # from the lowest, so a sum that is past the total cannot come back
        for made, cards in list(fewest_cards.items()):
            if made + number <= total and cards < len(setup.players):
                fewest_cards[made + number] = min(fewest_cards.get(made + number, cards + 1), cards + 1)
    return total in fewest_cards


CHECKS = (
    _cards_go_round,
    _cards_are_clear,
    _every_rule_can_apply,
    _kinds_are_in_the_deck,
    _a_race_can_come,
    tokens_are_within_the_limit,
    *share_checks("slap"),
)


def likely_slips(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    for trigger in rules.slaps:
        if reason := _why_it_never_shows(trigger, setup):
            yield f"'{trigger.name}' can never be slapped: {reason}."
        if 0 < trigger.action_ms < _SHORTEST_ACTION_MS:
            yield f"The action for '{trigger.name}' takes only {trigger.action_ms:g} ms. Is that in seconds?"
    yield from _slips_in_the_kinds(rules)
    for player in setup.players:  # no fault, since they may wait for that card in another game
        awaited = player.gamble.after or () if player.gamble else ()
        if unknown_kinds := [quoted(kind) for kind in awaited if key_of(kind) not in rules.kinds]:
            yield f"{player.name} slaps unseen after {listed(unknown_kinds, 'or')}, which this deck does not have."
    numbered = [(spelling, kind) for spelling in rules.deck for kind, number in parts_of(spelling) if number != 1]
    if numbered and not rules.has_sums:
        spelling, kind = numbered[0]
        yield f"'{spelling}' is read as a card of the kind '{kind}', whose number no rule uses."
    if rules.time_limit_min is None and (reason := _why_it_seldom_ends(setup)):
        yield f"This game may seldom end: {reason}. A time limit would end it."


def _slips_in_the_kinds(rules: Rules) -> Iterator[str]:
    """A deck that was meant to change one count replaces them all, and a stray plural makes a second kind."""
    kinds = rules.kinds
    of_all = [kind for kind, copies in rules.copies_of_kinds.items() if copies == rules.deck_size]
    if of_all and rules.has_trigger("pair"):
        yield f"The whole deck is of the kind '{kinds[of_all[0]]}', so any two cards are a pair."
    parts = {part for card in rules.cards for part in card}
    numbers = {kind: {part.number for part in parts if part.kind == kind} for kind in kinds}
    unnumbered = [kind for kind in kinds if not any(map(str.isdigit, kind))]
    for one, other in itertools.combinations(unnumbered, 2):
        likeness = SequenceMatcher(None, one, other).ratio()
        is_misspelt = len(one) != len(other) and likeness >= _NEARLY_THE_SAME
        if is_misspelt or (likeness >= _LIKE_A_PLURAL and _are_one_and_many(numbers[one], numbers[other])):
            yield f"'{kinds[one]}' and '{kinds[other]}' are two kinds of card. If they should be one, spell them alike."
    joined = [spelling for spelling in kinds.values() if NUMBER_WITH_NO_SPACE.match(spelling)]
    if joined and rules.has_sums:
        yield f"'{joined[0]}' is read as a kind of its own that counts 1. For a number, put a space after it."


def _are_one_and_many(numbers: set[int], others: set[int]) -> bool:
    """As in `1 cherry` beside `2 cherries` and `3 cherries`."""
    return (numbers == {1} and 1 not in others) or (others == {1} and 1 not in numbers)


def _why_it_seldom_ends(setup: Setup[Rules]) -> str:
    """Nothing, unless the rules alone show it. A run also warns, as soon as its first games turn out very long."""
    rules, in_play = setup.rules, sum(starting_hands(setup))
    if rules.sheds or not rules.has_own_piles or in_play < _SMALL_DECK:
        return ""
    pairs = sum(copies * (copies - 1) // 2 for copies in rules.copies_of_kinds.values())
    pairs_in_play = pairs * (in_play / rules.deck_size) ** 2
    if len(rules.slaps) == 1 and rules.has_trigger("pair") and pairs_in_play * _CARDS_TO_A_PAIR < in_play:
        return "the cards in play hold few pairs, and go round and round until one shows"
    if setup.typical_sds:  # among people who differ, the quickest soon gathers them all
        return ""
    bystanders = len(setup.players) - 2  # who may slap in when the last two are about to finish
    if rules.slap_in and in_play >= _FULL_DECK and in_play * bystanders >= _CARDS_TIMES_BYSTANDERS:
        return f"someone must gather all {in_play} cards, while everyone who is out can slap back in"
    return ""
