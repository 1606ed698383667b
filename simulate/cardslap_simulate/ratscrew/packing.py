"""Turns Ratscrew's rules and players into the kernel's arrays, and plays games from them."""

import functools
from typing import Any, NamedTuple

import numpy as np

from cardslap_simulate.bits import NOBODY
from cardslap_simulate.cards import Card, read_card
from cardslap_simulate.jit import Array, empty_columns, fill, is_uncompiled, named_columns, records, unsigned
from cardslap_simulate.players import Player
from cardslap_simulate.ratscrew import state
from cardslap_simulate.ratscrew.kernel import play_games
from cardslap_simulate.ratscrew.matching import RANK_CODES, SUIT_CODES, matcher
from cardslap_simulate.ratscrew.patterns import AnyPattern
from cardslap_simulate.ratscrew.rules import Rules, first_player, own_patterns, seated
from cardslap_simulate.ratscrew.state import NEVER, TIME_SHIFT, Event, Game, Lookups, Row, Table
from cardslap_simulate.setups import Setup
from cardslap_simulate.stream import as_chance, gap_scale
from cardslap_simulate.timing import microseconds, pack_reflexes

needs_compiling = functools.partial(is_uncompiled, play_games)
_NO_WINDOW = 1 << 40  # later than any hand, and earlier than a hand that never comes


class Packed(NamedTuple):
    table: Array
    by_ranks: Array
    lookups: Lookups
    pattern_bits: list[int]  # the kernel's number for each pattern of the config


def pack(setup: Setup[Rules]) -> Packed:
    rules, listed = setup.rules, seated(setup)
    order = list(range(len(listed)))[:: 1 if rules.direction == "clockwise" else -1]  # the player in each seat
    players = [listed[index] for index in order]
    patterns = tuple(sorted(rules.slaps, key=lambda pattern: pattern.difficulty))
    matching = matcher(patterns)
    reflexes, spans = pack_reflexes([player.reflex for player in players])
    cards = [read_card(card) for index in order for card in rules.deal[index]] if rules.deal else rules.cards
    hands = [len(rules.deal[index]) if rules.deal else listed[index].cards for index in order]
    first = first_player(setup)

    tables = records(Table)
    table = tables[0]
    fill(
        table,
        players=len(players),
        everyone=(1 << len(players)) - 1,
        player_in=order,
        seat_of=np.argsort(order),
        first=NOBODY if first is None else order.index(setup.names.index(first)),
        deck_size=len(cards),
        deck=[_encode(card, index, rules) for index, card in enumerate(cards)],
        shuffled_deal=rules.deal is None,
        hand_size=[_hand_sizes(hands, len(cards), rules, seat) for seat in range(len(players))],
        reflex_first=[start for start, _ in spans],
        reflex_length=[length for _, length in spans],
        recent_mask=matching.recent_mask,
        bottom_patterns=matching.bottom_patterns,
        unsure_patterns=matching.unsure_patterns,
        has_gamblers=any(player.gamble for player in players),
        **_switches(rules),
    )
    for seat, player in enumerate(players):
        _seat_player(table, seat, player, patterns, own_patterns(player, rules))
    rare = ("has_gamblers", "bottom_patterns", "last_card_is_safe", "lockout", "same_pile_only", "shuffled_pickup")
    table["has_rare_rules"] = (
        any(table[rule] for rule in rare)
        or any(player.slaps is not None for player in players)
        or len(matching.by_suits) > 1
        or table["own_card_time"].any()
        or reflexes.min() + (table["delay"].min() >> TIME_SHIFT) < 0
        or rules.time_limit_min is not None
    )
    lookups = Lookups(matching.by_suits, matching.clauses, reflexes)
    return Packed(tables, matching.by_ranks, lookups, [patterns.index(pattern) for pattern in rules.slaps])


def _switches(rules: Rules) -> dict[str, int]:
    return {
        "challenger_collects": rules.short_payer == "challenger_collects",
        "last_card_is_safe": not rules.slap_last_card,
        "window": _NO_WINDOW if rules.window_ms is None else microseconds(rules.window_ms),
        "may_slap_in": rules.slap_in != "never",
        "same_pile_only": rules.slap_in == "same_pile",
        "strikes": rules.strikes or NEVER,
        "penalty_cards": rules.penalty_cards,
        "penalty_to_opponents": rules.penalty_to == "opponents",
        "lockout": rules.lockout,
        "burned_is_bottom": rules.burned_cards == "bottom",
        "shuffled_pickup": rules.pickup == "shuffled",
        "sole_holder_collects": rules.ending == "last_holder",
        "sole_layer_collects": rules.ending == "last_turn",
        "time_limit": NEVER if rules.time_limit_min is None else microseconds(rules.time_limit_min * 60_000),
        "max_cards": rules.max_cards,
        "pickup_time": microseconds(rules.pickup_ms),
        "penalty_time": microseconds(rules.penalty_ms),
    }


def _encode(card: Card, index: int, rules: Rules) -> int:
    demand = state.STOPPER if card.rank in rules.stoppers else rules.challenges.get(card.rank, 0)
    return (
        RANK_CODES[card.rank]
        | (demand & 0xFF) << state.DEMAND_SHIFT
        | (state.HAS_DEMAND if demand else 0)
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


def _seat_player(table: Any, seat: int, player: Player, patterns: tuple[AnyPattern, ...], own: list[str]) -> None:
    for bit, pattern in enumerate(patterns):
        table["sees"][bit, seat] = as_chance((1 - player.miss) * (1 - player.difficulty_miss) ** pattern.difficulty)
        delay = microseconds(player.shift_ms + pattern.difficulty * player.difficulty_ms)
        table["delay"][bit, seat] = delay << TIME_SHIFT
    slip, gamble = player.false_slap + player.out_of_turn, player.gamble
    habits = {
        "meter_step": microseconds(player.flip_ms) + (1 << state.METER_SHIFT),
        "own_card_time": microseconds(player.own_card_ms) << TIME_SHIFT,
        "patterns": sum(1 << bit for bit, pattern in enumerate(patterns) if pattern.name in own),
        "slip_gap": gap_scale(slip),
        "false_slap_share": as_chance(player.false_slap / slip) if slip else 0,
        "gamble_ranks": sum(1 << RANK_CODES[rank] for rank in gamble.after or ()) if gamble else 0,
        "gamble_pile": (gamble and gamble.pile) or NEVER,
        "gamble_time": microseconds(gamble.ms) << TIME_SHIFT if gamble else 0,
    }
    for field, value in habits.items():
        table[field][seat] = value


def play(packed: Packed, seed: int, first_game: int, games: int, log: Array = None) -> dict[str, Array]:
    """Plays from one to `games` games. The arrays go by game, by player and game, or by pattern."""
    game, columns = records(Game), empty_columns(Row, games)
    fill(game[0], table=packed.table[0], by_ranks=packed.by_ranks)
    slaps_won, time_out = np.empty((2, packed.table["players"][0], games), np.int64)
    out, log = (columns, slaps_won, time_out), records(Event, 0) if log is None else log
    played = play_games(game, packed.lookups, unsigned(seed), first_game, out, log)
    return named_columns(Row, columns[:, :played]) | {
        "slaps_won": slaps_won[:, :played],
        "time_out": time_out[:, :played],
        "shown": game["shown"][0, packed.pattern_bits],
        "slapped": (game["shown"] - game["unslapped"])[0, packed.pattern_bits],
        "events": game["events"],
    }
