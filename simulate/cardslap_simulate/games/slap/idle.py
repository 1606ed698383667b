"""The settings that do nothing at a table of a slap game. checks.py refuses those that ask for the impossible."""

from collections.abc import Iterator

from cardslap_simulate.games.slap.rules import Rules, dealt_hand, starting_hands
from cardslap_simulate.games.slap.spelling import key_of
from cardslap_simulate.players.player import Player
from cardslap_simulate.players.tactics import Gamble
from cardslap_simulate.slapping.idle import OF_DIFFICULTY, OF_SPEED, idle_in_a_race
from cardslap_simulate.tables.idle import Idle, idle_rules, idle_traits, idle_with_tokens
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.phrases import cards


def idle_settings(setup: Setup[Rules]) -> Iterator[Idle]:
    yield from _of_the_rules(setup)
    yield from _of_the_hand(setup)
    yield from _of_racers(setup)
    yield from _of_false_slaps(setup)
    yield from idle_with_tokens(setup)


def _of_the_rules(setup: Setup[Rules]) -> Iterator[Idle]:
    rules = setup.rules
    if rules.sheds:
        winner = "the first who is out and then wins a race" if rules.last_slap else "the first one out"
        yield from idle_rules(f"the aim is to shed, so {winner} wins", "ending")
        yield from idle_rules("the aim is to shed", "penalty", "slap_in")
    else:
        yield from idle_rules("the aim is to collect", "last_slap")
    if not rules.has_own_piles:
        yield from idle_rules("all lay on one pile", "racers", "stake", "turn_over")
    if not rules.has_trigger("pair"):
        yield from idle_rules("no pair is slapped", "racers", "stake")
    if not rules.has_trigger("chant"):
        yield from idle_rules("the chant is not among the things to slap", "chant")
    if len(setup.players) == 2:
        slap_in = ("slap_in",) if rules.has_own_piles else ()  # on one pile, it saves a last card
        yield from idle_rules("there are only two players", "racers", "stake", "ending", *slap_in)


def _of_the_hand(setup: Setup[Rules]) -> Iterator[Idle]:
    """Without it all the cards are dealt, so it cannot go where some are left over."""
    rules, dealt = setup.rules, dealt_hand(setup)
    are_all_dealt = sum(starting_hands(setup)) == rules.deck_size
    if dealt and dealt != rules.hand:
        reason = f"the deck is enough to deal only {cards(dealt)} each"
        yield Idle("rules.hand", reason, acts_as=None if are_all_dealt else dealt)
    elif are_all_dealt and all(player.cards for player in setup.players):
        yield Idle("rules.hand", "everyone has a number of cards of their own")


def _of_racers(setup: Setup[Rules]) -> Iterator[Idle]:
    rules = setup.rules
    for player in setup.players:
        yield from idle_in_a_race(player, [trigger.difficulty for trigger in rules.slaps])
        if player.slap_share == 0:
            yield from idle_traits(player, "they overlook everything", "miss", "difficulty_miss")
        notices_nothing = player.miss == 1 if player.slap_share is None else player.slap_share == 0
        if notices_nothing:
            yield from idle_traits(player, "they overlook everything", "min_pile")
        if notices_nothing and not rules.sheds:  # or else they follow the first hand
            yield from idle_traits(player, "they overlook everything", *OF_SPEED, *OF_DIFFICULTY)


def _gambles(player: Player, rules: Rules) -> bool:
    gamble = player.gamble or Gamble()
    has_its_kind = not gamble.after or any(rules.copies_of_kinds[key_of(kind)] for kind in gamble.after)
    may_when_out = rules.slap_in and not rules.sheds
    return gamble.chance > 0 and ((gamble.while_holding and has_its_kind) or (gamble.when_out and may_when_out))


def _of_false_slaps(setup: Setup[Rules]) -> Iterator[Idle]:
    offenders = [player for player in setup.players if player.false_slap or _gambles(player, setup.rules)]
    if not offenders:
        yield from idle_rules("nobody makes a false slap", "penalty", "penalty_ms")
    elif all(player.forgiven for player in offenders):
        yield from idle_rules("every false slap is forgiven", "penalty")
    for player in setup.players:
        if not _gambles(player, setup.rules):
            yield from idle_traits(player, "there is no card that they would slap unseen", "gamble")
        if player not in offenders:
            yield from idle_traits(player, "they make no false slaps", "forgiven")
