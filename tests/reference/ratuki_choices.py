"""What a Ratuki player decides: which of the legal plays to make, and which card to junk."""

from collections import namedtuple

WILD = "wild"

# A play whose stack is None opens a new one.
Play = namedtuple("Play", ["card", "stack", "takes"])


def pick_play(player, plays, rng):
    """None if they would rather wait."""
    settings = player.settings

    fives = [each for each in plays if each.card == 5]
    if fives:
        return one_with_most(stack_size, fives, rng)

    wilds = [each for each in plays if each.card == WILD and each.takes and stack_size(each) >= settings.wild_min]
    if wilds:
        return one_with_most(stack_size, wilds, rng)

    numbers = [each for each in plays if each.card != WILD]
    if settings.style == "careful" and 5 not in player.hand:
        numbers = [each for each in numbers if each.card != 4]
    if numbers:
        return one_with_most(LIKINGS[settings.prefers], numbers, rng)

    if plays and player.idle_looks >= settings.patience:
        return rng.choice(plays)
    return None


def stack_size(play):
    return 0 if play.stack is None else len(play.stack.cards)


LIKINGS = {"any": lambda play: 0, "high": lambda play: play.card, "big_stack": stack_size}


def one_with_most(measure, plays, rng):
    most = max(map(measure, plays))
    return rng.choice([each for each in plays if measure(each) == most])


def pick_junk(player, rng):
    kept = [str(card) for card in player.settings.keeps]
    unwanted = [card for card in player.hand if str(card) not in kept]
    if player.settings.style == "careful" and 5 in unwanted:
        unwanted.remove(5)
    return rng.choice(unwanted or player.hand)
