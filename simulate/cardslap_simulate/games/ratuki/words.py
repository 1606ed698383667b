"""Ratuki's rules in force, in words to read aloud."""

from collections.abc import Iterator

from cardslap_simulate.games.ratuki.options import LADDER
from cardslap_simulate.games.ratuki.rules import Rules, stacks_allowed
from cardslap_simulate.players.player import Player
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.phrases import cards, chance, listed, seconds
from cardslap_simulate.words.players import described, reaction
from cardslap_simulate.words.rule_card import Example, RuleCard, Section, rule_card

_PLAYS = (
    Example("open", "a 1 or a wild starts a stack, as a 1", ["1"]),
    Example("build", "one more or one less than the top card", ["1", "2", "3", "2"]),
    Example("take", "a 5 on a 4: shout “Ratuki!” and take the stack", ["3", "4", "5"]),
)


def card(setup: Setup[Rules]) -> RuleCard:
    sections = [
        Section("The deal", list(_dealing(setup))),
        Section("Playing", list(_playing(setup)), _PLAYS),
        Section("Scoring", list(_scoring(setup.rules))),
    ]
    return rule_card(setup, sections, list(_personal(setup)), LADDER)


def _dealing(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    split = listed([f"{copies} × {kind}" for kind, copies in rules.deck.items() if copies])
    yield f"Sit round the table, all within reach of the middle: {listed(setup.names)}."
    yield f"Everyone has a deck of {cards(rules.deck_size)} ({split})."
    yield f"Shuffle yours, lay it face down as your draw pile, and take {cards(rules.hand_size)} into your hand."


def _playing(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    yield "There are no turns. All play at once, a card at a time, on stacks in the middle:"
    yield f"There may be {stacks_allowed(setup)} stacks at most. Keep those that you take in a pile of their own."
    yield "A wild takes any stack." if rules.wild == "captures" else "A wild stands for the top card plus one."
    yield "After each card that you play, draw another."
    turned = "shuffle" if rules.junk == "shuffled" else "turn over"
    yield (
        f"With no play, put a card on your own junk pile and draw. When your draw pile runs out, {turned} your "
        "junk to make a new one."
    )
    end = "draw and junk piles are empty" if rules.round_ends == "piles_empty" else "cards are all played"
    yield f"A round ends when someone's {end}, or when nobody has a legal card."


def _scoring(rules: Rules) -> Iterator[str]:
    against = "hand, draw and junk piles" if rules.hand_counts else "draw and junk piles"
    floor = "never below 0" if rules.floor_at_zero else "even below 0"
    yield f"Score a point for each card that you took, less one for each left in your {against}, {floor}."
    yield "Then give everyone their own cards back, and deal the next round."
    end = f"After round {rules.rounds}" if rules.rounds else f"Once someone has {rules.target:,} points"
    tie = "is a draw" if rules.ties == "draw" else "is played on"
    yield f"{end}, the highest total wins. A tie {tie}."


def _personal(setup: Setup[Rules]) -> Iterator[str]:
    for person in setup.players:
        habits = [f"holds {cards(person.hand_size)}"] if person.hand_size else []
        if person.points_per_card != 1:
            habits.append(f"scores {person.points_per_card} points for each card taken")
        if person.bonus:
            habits.append(f"{'begins with' if setup.step else 'has'} a bonus of {person.bonus}")
        if habits:
            yield f"{person.name} {listed(habits)}."
    if setup.step or any(person.bonus for person in setup.players):
        yield "A bonus is added to your score after every round, last of all."


def describe_player(person: Player) -> str:
    habits = [
        reaction(person),
        f"overlooks {chance(person.miss)} of plays",
        f"takes {seconds(person.reach_ms * person.pace)} to reach, {seconds(person.draw_ms * person.pace)} to draw "
        f"and {seconds(person.junk_ms * person.pace)} to junk",
        "plays a 4 only when holding a 5" if person.style == "careful" else "plays any number that fits",
        f"keeps wilds for stacks of {person.wild_min} or more, until {person.patience} looks have been idle",
    ]
    return described(person, habits)


def assumptions(setup: Setup[Rules]) -> list[str]:
    rules = setup.rules
    deck = []
    if rules.deck == Rules.declarations()["deck"].default:
        deck.append("The deck's split among the numbers. The published rules give only 35 cards, 2 of them wild.")
    return [
        *deck,
        "Nobody tires or learns, and a stalled round is scored as it stands.",
        f"Gathering a stack takes {seconds(rules.pickup_ms)}, and scoring a round {seconds(rules.shuffle_ms)}.",
        f"A game is cut short after {rules.max_rounds:,} rounds.",
    ]


def likely_slips(setup: Setup[Rules]) -> Iterator[str]:
    if not (setup.rules.deck.get("5") or setup.rules.deck.get("wild")):
        yield "No stack can ever be taken, since the deck has no 5 and no wild."
