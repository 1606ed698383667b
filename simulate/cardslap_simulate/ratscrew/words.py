"""Ratscrew's rules in force, in words to read aloud."""

from collections.abc import Iterator

from cardslap_simulate.cards import JOKER
from cardslap_simulate.players import HANDS_MS, MAX_TOLL, Player
from cardslap_simulate.ratscrew.patterns import AnyPattern, Custom, Flush, Run, Tens
from cardslap_simulate.ratscrew.rules import Rules, first_player, own_patterns
from cardslap_simulate.setups import Setup
from cardslap_simulate.words import cards, chance, reaction, seconds, series

_PATTERNS = {
    "double": "two of a rank in a row",
    "sandwich": "two of a rank with one card between",
    "hoagie": "two of a rank with two cards between",
    "top_bottom": "the same rank as the pile's bottom card",
    "marriage": "a king and a queen in a row",
    "divorce": "a king and a queen with one card between",
    "tens": "two cards in a row that add up to ten",
    "ten_sandwich": "two cards that add up to ten, with one between",
    "joker": "any joker",
}
_HANDS = {"lap": "in their lap", "head": "on their head", "behind_back": "behind their back"}
_SLAPPING_IN = {
    "always": "A player with no cards may slap back in.",
    "never": "A player with no cards may not slap back in.",
    "same_pile": "A player who runs out may slap back in only until that pile is taken.",
}
_ENDINGS = {
    "last_holder": "When only one player has cards and no challenge is open, they take the pile and win.",
    "last_turn": "When only one player has cards, they lay once more, then take the pile and win.",
    "all_cards": "Play goes on until one player holds every card.",
}


def _explained(pattern: AnyPattern) -> str:
    if isinstance(pattern, Custom):
        meaning = pattern.cards + (", in any order" if pattern.any_order else "")
    elif isinstance(pattern, Run):
        ace = "round the corner too" if pattern.wrap else f"ace {pattern.ace.replace('both', 'high or low')}"
        meaning = f"{pattern.length} ranks in a row, {'in any order' if pattern.any_order else 'up or down'}, {ace}"
    elif isinstance(pattern, Flush):
        meaning = f"{pattern.length} cards of one suit in a row"
    else:
        ace = f", {'the ace as 1' if pattern.ace else 'no aces'}" if isinstance(pattern, Tens) else ""
        meaning = _PATTERNS[pattern.pattern] + ace
    return f"{pattern.name} ({meaning})"


def rules(setup: Setup[Rules]) -> list[str]:
    """What the table does, handicaps included."""
    return [*_dealing(setup), *_challenging(setup.rules), *_slapping(setup), *_ending(setup.rules), *_handicaps(setup)]


def _dealing(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    if rules.deal:
        hands = "; ".join(f"{name} has {' '.join(hand)}" for name, hand in zip(setup.names, rules.deal, strict=True))
        yield f"The hands are fixed, top card first: {hands}."
    else:
        packs = f"{rules.packs} packs" if rules.packs > 1 else "one pack"
        jokers = f" and {rules.jokers} joker{'s' * (rules.jokers > 1)}" if rules.jokers else ""
        extras = " Cards that do not divide evenly start the pile." if rules.leftovers == "pile" else ""
        deck = f"these cards: {' '.join(rules.deck)}" if rules.deck else packs + jokers
        yield f"Shuffle and deal {deck}.{extras}"
        yield from (f"{player.name} starts with {cards(player.cards)}." for player in setup.players if player.cards)
    first = first_player(setup)
    yield f"{f'{first} lays first' if first else 'Take turns to lay first'}, and play goes {rules.direction}."


def _challenging(rules: Rules) -> Iterator[str]:
    if not rules.challenges:
        yield "There are no challenge cards."
        return
    owed = series([f"{amount} for {rank}" for rank, amount in rules.challenges.items()])
    yield f"After a challenge card the next player owes cards: {owed}. If all are paid, the challenger takes the pile."
    if rules.stoppers:
        yield f"A challenge is cancelled by any {series(rules.stoppers, 'or')}."
    short = (
        "the next player pays the rest" if rules.short_payer == "next_continues" else "the challenger takes the pile"
    )
    yield f"If a payer runs out, {short}."


def _slapping(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    if not rules.slaps:
        yield "There is no slapping."
    else:
        yield f"The first to slap takes the pile. Slap: {series([_explained(one) for one in rules.slaps])}."
        for player in setup.players:
            own = own_patterns(player, rules)
            if own != rules.pattern_names:
                yield (f"{player.name} may slap only: {series(own)}." if own else f"{player.name} may not slap.")
        if not rules.slap_last_card:
            yield "The card that pays off a challenge cannot be slapped."
        if rules.window_ms is not None:
            yield f"A slap later than {seconds(rules.window_ms)} does not count."
        yield _SLAPPING_IN[rules.slap_in]
        if rules.strikes:
            yield f"False slaps with no cards are strikes: at {rules.strikes}, a player cannot slap back in."
        if rules.lockout:
            yield "After a false slap, a player may not slap until the pile is taken."
    paid_to = "to each opponent" if rules.penalty_to == "opponents" else "burned under the pile"
    cost = f"{cards(rules.penalty_cards)}, {paid_to}" if rules.penalty_cards else "no cards"
    yield f"A false slap or a card out of turn costs {cost}."
    if rules.burned_cards == "bottom":
        yield "The lowest burned card counts as the pile's bottom card."


def _ending(rules: Rules) -> Iterator[str]:
    if rules.pickup == "shuffled":
        yield "Shuffle a pile before it goes under your hand."
    yield _ENDINGS[rules.ending]
    if rules.time_limit_min is not None:
        yield f"After {rules.time_limit_min:g} minutes, finish the pile; whoever then has most cards wins."


def _handicaps(setup: Setup[Rules]) -> Iterator[str]:
    for player in setup.players:
        if player.hands != "table":
            yield f"{player.name} waits with both hands {_HANDS[player.hands]}."
        if player.toll:
            yield f"{player.name} pays a toll of {cards(player.toll)} after taking a pile."
    if setup.step or any(player.toll for player in setup.players):
        yield "A toll is burned from the top of your hand under the new pile. It never takes your last card."
    if setup.series:
        yield f"Play {setup.legs} games in a row."
    if setup.step:
        yield (
            f"After each game the winner's toll goes up by {setup.step}. "
            f"Then take the smallest toll off everyone's. None stays above {MAX_TOLL}."
        )


def player(person: Player) -> str:
    """How the model has someone play."""
    habits = [
        reaction(person),
        f"misses {chance(person.miss)} of the easiest patterns",
        f"per step of difficulty, misses a further {chance(person.difficulty_miss)} "
        f"and takes {person.difficulty_ms:.4g} ms more",
    ]
    if person.slap_share == 0:
        return f"{person.name} ({person.kind}) never slaps, and lays a card in {seconds(person.flip_ms * person.pace)}."
    if person.slap_share:
        habits = [f"wins {chance(person.slap_share)} of the slaps that are open to all"]
    habits += [
        f"slaps falsely on {chance(person.false_slap)} of cards and lays out of turn on {chance(person.out_of_turn)}",
        f"lays a card in {seconds(person.flip_ms * person.pace)}",
    ]
    if person.own_card_ms:
        habits.append(f"takes {person.own_card_ms:+g} ms on their own card")
    if gamble := person.gamble:
        when = f"after any {series(gamble.after, 'or')}" if gamble.after else f"from {cards(gamble.pile or 0)} on"
        habits.append(f"slaps unseen {when}, landing at {gamble.ms:g} ms")
    return f"{person.name} ({person.kind}) {'; '.join(habits)}."


def assumptions(setup: Setup[Rules]) -> list[str]:
    rules = setup.rules
    return [
        "Nobody tires, learns or wanders off, even while out of cards.",
        f"Taking a pile takes {seconds(rules.pickup_ms)}, and a mistake {seconds(rules.penalty_ms)}.",
        *(
            f"Hands {_HANDS[place]} add {HANDS_MS[place]} ms to a slap."
            for place in dict.fromkeys(player.hands for player in setup.players if player.hands != "table")
        ),
        f"A game is cut short after {cards(rules.max_cards)}.",
    ]


def doubts(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    if "joker" in rules.pattern_names and all(card.rank != JOKER for card in rules.cards):
        yield "The joker pattern can never show, since the deck has no jokers. Add them with jokers: 2."
