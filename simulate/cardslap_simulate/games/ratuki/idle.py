"""The settings that do nothing at a Ratuki table."""

from collections.abc import Iterator

from cardslap_simulate.games.ratuki.rules import Rules
from cardslap_simulate.tables.idle import Idle, idle_rules, idle_traits, idle_with_tokens
from cardslap_simulate.tables.setups import Setup


def idle_settings(setup: Setup[Rules]) -> Iterator[Idle]:
    rules, players = setup.rules, setup.players
    if rules.rounds:
        reason = "a fixed number of rounds is played"
        yield Idle("rules.target", reason)
        if rules.ties == "draw" and rules.rounds <= rules.declarations()["max_rounds"].default:
            yield Idle("rules.max_rounds", reason)
    if all(player.hand_size for player in players):
        yield Idle("rules.hand_size", "everyone has a size of hand of their own")
    if all(player.forgiven for player in players):
        yield from idle_rules("no cards count against anyone", "hand_counts", "floor_at_zero")
    yield from _of_missing_cards(setup)
    yield from idle_with_tokens(setup)


def _of_missing_cards(setup: Setup[Rules]) -> Iterator[Idle]:
    kinds = {kind for kind, copies in setup.rules.deck.items() if copies}
    no_wild, no_taking = "the deck has no wild", "no stack can be taken"
    can_take = not kinds.isdisjoint(("5", "wild"))
    if "wild" not in kinds:
        yield Idle("rules.wild", no_wild)
    if not can_take:
        yield from idle_rules(no_taking, "pickup_ms", "catch_up", "big_pile")
    for player in setup.players:
        if "wild" not in kinds:
            yield from idle_traits(player, no_wild, "wild_min")
            if player.style == "greedy":
                yield from idle_traits(player, "they never hold a card back", "patience")
        if kinds.intersection(player.keeps) == kinds & {"wild"}:
            yield from idle_traits(player, "the deck has no such card", "keeps")
        if (player.hand_size or setup.rules.hand_size) == 1:
            yield from idle_traits(player, "they hold one card at a time", "keeps")
        if kinds.isdisjoint(("4", "5")):
            yield from idle_traits(player, "the deck has no 4 and no 5", "style")
        if not can_take:
            yield from idle_traits(player, no_taking, "points_per_card")
