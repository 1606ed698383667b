"""Ratuki's rules in force, in words to read aloud."""

from collections.abc import Iterator

from cardslap_simulate.players import MAX_BONUS, Player
from cardslap_simulate.ratuki.rules import Rules, stacks_allowed
from cardslap_simulate.setups import Setup
from cardslap_simulate.words import cards, chance, reaction, seconds, series


def rules(setup: Setup[Rules]) -> list[str]:
    """What the table does, handicaps included."""
    return [*_playing(setup), *_scoring(setup), *_series(setup)]


def _playing(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    split = series([f"{copies} × {kind}" for kind, copies in rules.deck.items() if copies])
    yield f"Everyone has a deck of {cards(rules.deck_size)} ({split}), holds {rules.hand_size} and plays at once."
    yield from (f"{one.name} holds {cards(one.hand_size)}." for one in setup.players if one.hand_size)
    yield (
        f"A 1 or a wild opens a stack, up to {stacks_allowed(setup)} on the table. "
        "A number goes on one more or one less, and a 5 takes the stack."
    )
    yield ("A wild takes any stack." if rules.wild == "captures" else "A wild stands for the top card plus one.")
    turned = "shuffled" if rules.junk == "shuffled" else "turned over, unshuffled,"
    yield f"With no play, junk a card and draw. The junk pile is {turned} to become the next draw pile."
    end = "draw and junk piles are empty" if rules.round_ends == "piles_empty" else "cards are all played"
    yield f"A round ends when someone's {end}, or when nobody has a legal card."


def _scoring(setup: Setup[Rules]) -> Iterator[str]:
    rules = setup.rules
    against = "hand, draw and junk piles" if rules.hand_counts else "draw and junk piles"
    floor = "never below 0" if rules.floor_at_zero else "even below 0"
    yield f"Score the cards that you took, less those left in your {against}, {floor}."
    for person in setup.players:
        if person.points_per_card != 1:
            yield f"Each card that {person.name} takes is worth {person.points_per_card} points."
        if person.bonus:
            yield f"{person.name} adds a bonus of {person.bonus} to every round's score."
    end = f"After round {rules.rounds}" if rules.rounds else f"Once someone has {rules.target:,} points"
    tie = "is a draw" if rules.ties == "draw" else "is played on"
    yield f"{end}, the highest total wins. A tie {tie}."


def _series(setup: Setup[Rules]) -> Iterator[str]:
    if setup.series:
        yield f"Play {setup.legs} games in a row."
    if setup.step:
        yield (
            f"After each game that has a winner, everyone else's bonus per round goes up by {setup.step}. "
            f"Then take the smallest bonus off everyone's. None stays above {MAX_BONUS:,}."
        )


def player(person: Player) -> str:
    """How the model has someone play."""
    habits = [
        reaction(person),
        f"overlooks {chance(person.miss)} of plays",
        f"takes {seconds(person.reach_ms * person.pace)} to reach, {seconds(person.draw_ms * person.pace)} to draw "
        f"and {seconds(person.junk_ms * person.pace)} to junk",
        "plays a 4 only when holding a 5" if person.style == "careful" else "plays any number that fits",
        f"keeps wilds for stacks of {person.wild_min} or more, until {person.patience} looks have been idle",
    ]
    return f"{person.name} ({person.kind}) {'; '.join(habits)}."


def assumptions(setup: Setup[Rules]) -> list[str]:
    rules = setup.rules
    split = ["The deck's split among the numbers. The published rules give only 35 cards, 2 of them wild."]
    return [
        *(split if rules.deck == Rules.model_fields["deck"].default else []),
        "Nobody tires or learns, and a stalled round is scored as it stands.",
        f"Gathering a stack takes {seconds(rules.pickup_ms)}, and scoring a round {seconds(rules.shuffle_ms)}.",
        f"A game is cut short after {rules.max_rounds:,} rounds.",
    ]


def doubts(setup: Setup[Rules]) -> Iterator[str]:
    if not (setup.rules.deck.get("5") or setup.rules.deck.get("wild")):
        yield "No stack can ever be taken, since the deck has no 5 and no wild."
