"""Ratscrew's rules in force, in words to read aloud."""

from collections import Counter
from collections.abc import Iterator

from cardslap_simulate.games.ratscrew.examples import example_of, spoken
from cardslap_simulate.games.ratscrew.options import LADDER
from cardslap_simulate.games.ratscrew.patterns import DIFFICULTIES, read_pattern
from cardslap_simulate.games.ratscrew.rules import Rules, first_player, own_patterns
from cardslap_simulate.players.player import HANDS_MS, Player
from cardslap_simulate.settings.cards import JOKER
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.players import cards, chance, reaction, seconds, series
from cardslap_simulate.words.rule_card import Example, RuleCard, Section, ladder_lines

_NOUNS = ("double", "sandwich", "hoagie", "marriage", "divorce", "run", "flush", "joker")
_HANDS = {"lap": "in their lap", "head": "on their head", "behind_back": "behind their back"}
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
    "last_holder": "When only one player has cards{}, they take the pile and win.",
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
    ladder = ladder_lines(setup, LADDER)
    tolls = dict(zip(setup.names, LADDER.standing(setup), strict=True))
    return RuleCard(sections, list(_personal(setup)), ladder, LADDER.handicap, tolls, setup.legs)


def _dealing(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    yield f"Sit in this order, clockwise: {series(setup.names)}."
    if rules.deal:
        hands = "; ".join(f"{name} has {' '.join(hand)}" for name, hand in zip(setup.names, rules.deal, strict=True))
        yield f"The hands are fixed, top card first: {hands}."
    else:
        packs = f"{rules.packs} packs" if rules.packs > 1 else "one pack of 52"
        jokers = f" and {rules.jokers} joker{'s' * (rules.jokers > 1)}" if rules.jokers else ""
        counts = (f"{copies} × {name}" if copies > 1 else name for name, copies in Counter(rules.deck or ()).items())
        deck = f"these cards ({', '.join(counts)})" if rules.deck else packs + jokers
        fixed = [player.cards for player in setup.players]
        shares = (
            ": everyone's share is below"
            if all(fixed)
            else ". Those named below get their number, and the others share the rest" * any(fixed)
        )
        extras = " Cards that do not divide evenly start the pile." if rules.leftovers == "pile" else ""
        yield f"Shuffle and deal out {deck}{shares}.{extras}"
    yield "Hold your cards face down, and do not look at them."
    first = first_player(setup)
    yield f"{f'{first} lays first' if first else 'Take turns to lay first'}, and play goes {rules.direction}."


def _turn(rules: Rules) -> Iterator[str]:
    yield "Lay your top card face up on one pile in the middle. Anyone with no cards is passed over."
    if rules.challenges:
        owed = series([f"{amount} for {rank}" for rank, amount in rules.challenges.items()])
        yield f"Some cards are challenges, after which the next player owes cards: {owed}."
        yield (
            "They lay them one at a time. If one is a challenge, they stop, and the next player owes for that."
            " If all are paid, the "
            "challenger takes the pile."
        )
        if rules.stoppers:
            yield f"A challenge is cancelled by any {series(rules.stoppers, 'or')}."
        short = (
            "the next player pays the rest"
            if rules.short_payer == "next_continues"
            else "the challenger takes the pile"
        )
        yield f"If a payer runs out, {short}."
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
    yield _ENDINGS[rules.ending].format(" and no challenge is open" * bool(rules.challenges))
    if rules.time_limit_min is not None:
        yield (
            f"After {rules.time_limit_min:g} minutes, finish the pile; whoever then has most cards wins. In a tie,"
            " play another pile."
        )


def _personal(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    for player in setup.players:
        habits, own = [], own_patterns(player, rules)
        if player.cards and not rules.deal:
            habits.append(f"starts with {cards(player.cards)}")
        if player.hands != "table":
            habits.append(f"waits with hands {_HANDS[player.hands]}")
        if own != rules.pattern_names:
            spelt = [f"a {name}" if name in _NOUNS else spoken(name) for name in own]
            habits.append(f"may slap only {series(spelt, 'or')}" if own else "may not slap")
        if player.toll:
            habits.append(f"{'begins with' if setup.step else 'pays'} a toll of {cards(player.toll)}")
        if habits:
            yield f"{player.name} {series(habits)}."
    if setup.step or any(player.toll for player in setup.players):
        yield (
            "A toll: each time that you take the pile, put that many of your top cards face down to start the new"
            " one. Never pay your last card."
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


def examples() -> dict[str, dict[str, Example]]:
    return {"slaps": {name: example_of(read_pattern(name)) for name in DIFFICULTIES}}
