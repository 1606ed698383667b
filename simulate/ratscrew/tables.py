"""Turns Ratscrew's rules and players into the kernel's arrays, and plays games from them."""

from typing import Any, NamedTuple

import numpy as np

from cardslap_sim.simulate.bits import NOBODY
from cardslap_sim.simulate.cards import Card, read_card
from cardslap_sim.simulate.jit import Array, columns, fill, records
from cardslap_sim.simulate.players import Player
from cardslap_sim.simulate.ratscrew import state
from cardslap_sim.simulate.ratscrew.kernel import play_games
from cardslap_sim.simulate.ratscrew.matching import RANK_CODES, SUIT_CODES, matcher
from cardslap_sim.simulate.ratscrew.patterns import AnyPattern
from cardslap_sim.simulate.ratscrew.rules import Rules, first_player, own_patterns, seated
from cardslap_sim.simulate.ratscrew.state import NEVER, Event, Game, Lookups, Row, Table
from cardslap_sim.simulate.setups import Setup
from cardslap_sim.simulate.stream import as_chance, gap_scale
from cardslap_sim.simulate.timing import microseconds, pack_reflexes

KERNEL = play_games
_NO_WINDOW = 1 << 40  # later than any hand, and earlier than a hand that never comes


class Tables(NamedTuple):
    table: Array
    lookups: Lookups
    pattern_bits: list[int]  # the kernel's number for each pattern of the config


def build(setup: Setup[Rules]) -> Tables:
    rules, players = setup.rules, seated(setup)
    order = list(range(len(players)))[
        :: 1 if rules.direction == "clockwise" else -1
    ]  # the player in each seat
    patterns = tuple(sorted(rules.slaps, key=lambda pattern: pattern.difficulty))
    matching = matcher(patterns)
    reflexes, spans = pack_reflexes([player.reflex for player in players])
    cards = [read_card(card) for index in order for card in rules.deal[index]] if rules.deal else rules.cards
    first = first_player(setup)

    table = records(Table)
    fill(
        table,
        players=len(players),
        deck_size=len(cards),
        shuffled_deal=rules.deal is None,
        first=NOBODY if first is None else order.index(setup.names.index(first)),
        recent_mask=matching.recent_mask,
        ranks_only=len(matching.by_suits) == 1 and not matching.bottom_patterns,
        bottom_patterns=matching.bottom_patterns,
        unsure_patterns=matching.unsure_patterns,
        gamblers=any(player.gamble for player in players),
        challenger_collects=rules.short_payer == "challenger_collects",
        slap_last_card=rules.slap_last_card,
        window=_NO_WINDOW if rules.window_ms is None else microseconds(rules.window_ms),
        may_slap_in=rules.slap_in != "never",
        same_pile_only=rules.slap_in == "same_pile",
        strikes=rules.strikes or NEVER,
        penalty_cards=rules.penalty_cards,
        penalty_to_opponents=rules.penalty_to == "opponents",
        lockout=rules.lockout,
        burned_is_bottom=rules.burned_cards == "bottom",
        shuffled_pickup=rules.pickup == "shuffled",
        sole_holder_collects=rules.ending == "last_holder",
        sole_layer_collects=rules.ending == "last_turn",
        time_limit=NEVER if rules.time_limit_min is None else microseconds(rules.time_limit_min * 60_000),
        max_cards=rules.max_cards,
        pickup_time=microseconds(rules.pickup_ms),
        penalty_time=microseconds(rules.penalty_ms),
    )
    table["deck"][0, : len(cards)] = [_encode(card, index, rules) for index, card in enumerate(cards)]
    table["seat_of"][0, order] = range(len(players))
    hands = [len(rules.deal[index]) if rules.deal else players[index].cards for index in order]
    hand_sizes = np.array([_hand_sizes(hands, len(cards), rules, first) for first in range(len(players))])
    for number, (seat, index) in enumerate(zip(table["seats"][0], order, strict=False)):
        fill(seat, player=index, reflex_first=spans[index][0], reflex_length=spans[index][1])
        seat["hand_size"][: len(players)] = hand_sizes[:, number]
        _seat_player(seat, players[index], patterns, own_patterns(players[index], rules))
    lookups = Lookups(matching.by_ranks, matching.by_suits, matching.clauses, reflexes)
    return Tables(table, lookups, [patterns.index(pattern) for pattern in rules.slaps])


def _encode(card: Card, index: int, rules: Rules) -> int:
    demand = state.STOPPER if card.rank in rules.stoppers else rules.challenges.get(card.rank, 0)
    return (
        RANK_CODES[card.rank]
        | (demand & 0xFF) << state.DEMAND_SHIFT
        | SUIT_CODES[card.suit] << state.SUIT_SHIFT
        | state.FIRST_PLACE + index << state.PLACE_SHIFT
    )


def _hand_sizes(fixed: list[int | None], deck_size: int, rules: Rules, first: int) -> list[int]:
    """The starting hands, when the deal begins with the seat `first`."""
    sizes = [cards or 0 for cards in fixed]
    others = [seat for seat in [*range(first, len(fixed)), *range(first)] if fixed[seat] is None]
    share, extras = divmod(deck_size - sum(sizes), len(others) or 1)
    for position, seat in enumerate(others):
        sizes[seat] = share + (position < extras and rules.leftovers == "dealt")
    return sizes


def _seat_player(seat: Any, player: Player, patterns: tuple[AnyPattern, ...], own: list[str]) -> None:
    for bit, pattern in enumerate(patterns):
        seat["sees"][bit] = as_chance((1 - player.miss) * (1 - player.difficulty_miss) ** pattern.difficulty)
        seat["delay"][bit] = microseconds(player.shift_ms + pattern.difficulty * player.difficulty_ms)
    slip = player.false_slap + player.out_of_turn
    gamble = player.gamble
    fill(
        seat,
        flip_time=microseconds(player.flip_ms),
        own_card_time=microseconds(player.own_card_ms),
        patterns=sum(1 << bit for bit, pattern in enumerate(patterns) if pattern.name in own),
        slip_gap=gap_scale(slip),
        false_slap_share=as_chance(player.false_slap / slip) if slip else 0,
        gamble_ranks=sum(1 << RANK_CODES[rank] for rank in gamble.after or ()) if gamble else 0,
        gamble_pile=(gamble and gamble.pile) or NEVER,
        gamble_time=microseconds(gamble.ms) if gamble else 0,
    )


def play(tables: Tables, seed: int, first_game: int, games: int, log: Array = None) -> dict[str, Array]:
    """Plays from one to `games` games. The arrays go by game, by player and game, or by pattern."""
    game, rows = records(Game), records(Row, games)
    slaps_won, time_out = np.empty((2, tables.table["players"][0], games), np.int64)
    out, log = (rows, slaps_won, time_out), records(Event, 0) if log is None else log
    played = play_games(tables.table, tables.lookups, game, np.uint64(seed), first_game, out, log)
    return columns(rows[:played]) | {
        "slaps_won": slaps_won[:, :played],
        "time_out": time_out[:, :played],
        "shown": game["shown"][0, tables.pattern_bits],
        "slapped": game["slapped"][0, tables.pattern_bits],
        "events": game["events"],
    }
