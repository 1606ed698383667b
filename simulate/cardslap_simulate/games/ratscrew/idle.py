"""The settings that do nothing at a Ratscrew table."""

from collections.abc import Iterator

from cardslap_simulate.games.ratscrew.patterns import BuiltIn
from cardslap_simulate.games.ratscrew.rules import Rules, own_patterns
from cardslap_simulate.players.player import Player
from cardslap_simulate.players.tactics import Gamble
from cardslap_simulate.slapping.idle import OF_DIFFICULTY, OF_SPEED, idle_in_a_race
from cardslap_simulate.tables.idle import Idle, idle_rules, idle_traits, idle_with_tokens
from cardslap_simulate.tables.setups import Setup

_OF_A_SLAPPER = (
    *OF_SPEED,
    *OF_DIFFICULTY,
    "miss",
    "false_slap",
    "gamble",
    "min_pile",
    "memory",
    "ready_ms",
    "gives_up_min",
)
_OF_SLAPPING_IN = ("strikes", "max_slap_ins")
_OF_FALSE_SLAPS = ("strikes", "lockout", "false_slap_pile")
_OF_TOKENS = ("catch_up", "big_pile", "max_tokens", "token_ms")


def idle_settings(setup: Setup[Rules]) -> Iterator[Idle]:
    yield from _of_the_deal(setup)
    yield from _of_challenges(setup)
    yield from _of_slapping(setup)
    yield from _of_mistakes(setup)
    yield from idle_with_tokens(setup)


def _of_the_deal(setup: Setup[Rules]) -> Iterator[Idle]:
    rules, players = setup.rules, setup.players
    if rules.deal or rules.deck:
        yield from idle_rules("every card is listed", "packs", "jokers")
    if rules.deal:
        reason = "the hands are fixed"
        yield from idle_rules(reason, "leftovers")
        for player in players:
            yield from idle_traits(player, reason, "cards")
    sharing = sum(player.cards is None for player in players)
    if not sharing or (len(rules.cards) - sum(player.cards or 0 for player in players)) % sharing == 0:
        yield from idle_rules("the deal leaves no cards over", "leftovers")
    if len(players) == 2:
        yield from idle_rules("there are only two players", "direction", "short_payer")


def _of_challenges(setup: Setup[Rules]) -> Iterator[Idle]:
    rules = setup.rules
    ranks, absent = {card.rank for card in rules.cards}, "the deck has none of those ranks"
    if ranks.isdisjoint(rules.challenges):
        yield from idle_rules("no card starts a challenge", "stoppers", "short_payer", "slap_last_card")
        if rules.challenges:
            yield Idle("rules.challenges", absent, acts_as={})
    if rules.stoppers and ranks.isdisjoint(rules.stoppers):
        yield Idle("rules.stoppers", absent)


def _slaps(player: Player, rules: Rules) -> bool:
    return player.slap_share != 0 and bool(own_patterns(player, rules))


def _of_slapping(setup: Setup[Rules]) -> Iterator[Idle]:
    rules, players = setup.rules, setup.players
    if not any(_slaps(player, rules) for player in players):
        reason = "nobody has a pattern to slap"
        yield from idle_rules(reason, "window_ms", "slap_in", *_OF_SLAPPING_IN, *_OF_FALSE_SLAPS, *_OF_TOKENS)
        if not any(player.out_of_turn for player in players):  # which a safe last card also prevents
            yield from idle_rules(reason, "slap_last_card")
        for player in players:
            yield from idle_traits(player, reason, *_OF_A_SLAPPER, "tokens", "slap_share")
            if not rules.slaps:
                yield from idle_traits(player, reason, "slaps")
    if rules.slap_in == "never":
        reason = "nobody may slap back in"
        yield from idle_rules(reason, *_OF_SLAPPING_IN)
        for player in players:
            yield from idle_traits(player, reason, "gives_up_min")
    if not any(isinstance(pattern, BuiltIn) and pattern.pattern == "top_bottom" for pattern in rules.slaps):
        yield from idle_rules("no pattern looks at the bottom card", "burned_cards")
    for player in players:
        yield from _of_a_slapper(player, rules)


def _of_a_slapper(player: Player, rules: Rules) -> Iterator[Idle]:
    if not _slaps(player, rules):
        tokens = () if rules.catch_up else ("tokens",)  # theirs still decide when the others put one back
        yield from idle_traits(player, "they never slap", *_OF_A_SLAPPER, *tokens)
        return
    allowed = own_patterns(player, rules)
    yield from idle_in_a_race(player, [pattern.difficulty for pattern in rules.slaps if pattern.name in allowed])
    if rules.pickup == "shuffled":
        yield from idle_traits(player, "piles are shuffled, so no card can be seen coming", "memory", "ready_ms")
    elif not player.memory:
        yield from idle_traits(player, "they see no card coming", "ready_ms")
    if not _gambles(player, rules):
        yield from idle_traits(player, "there is no card that they would slap unseen", "gamble")
    if player.miss == 1 and not player.slap_share and not player.memory:
        yield from idle_traits(player, "they overlook everything", *OF_SPEED, "min_pile")


def _gambles(player: Player, rules: Rules) -> bool:
    gamble = player.gamble or Gamble()
    has_its_rank = not gamble.after or any(card.rank in gamble.after for card in rules.cards)
    may_when_out = rules.slap_in != "never"
    return gamble.chance > 0 and ((gamble.while_holding and has_its_rank) or (gamble.when_out and may_when_out))


def _of_mistakes(setup: Setup[Rules]) -> Iterator[Idle]:
    rules, players = setup.rules, setup.players
    false_slappers = [one for one in players if _slaps(one, rules) and (one.false_slap or _gambles(one, rules))]
    offenders = [one for one in players if one.out_of_turn or one in false_slappers]
    if not false_slappers:
        yield from idle_rules("nobody makes a false slap", *_OF_FALSE_SLAPS)
    if not offenders:
        yield from idle_rules("nobody makes a mistake", "penalty_cards", "penalty_to", "penalty_ms")
    if all(player.forgiven for player in offenders):
        yield from idle_rules("every mistake is forgiven", "penalty_cards", "penalty_to", "false_slap_pile")
    if not rules.penalty_cards:
        yield from idle_rules("a mistake costs no cards", "penalty_to")
    for player in players:
        if player not in offenders:
            yield from idle_traits(player, "they make no mistakes", "forgiven")
        elif not rules.penalty_cards and rules.false_slap_pile == "stays":
            yield from idle_traits(player, "a mistake costs no cards", "forgiven")
