"""Turns Ratscrew's rules and players into the kernel's arrays, and plays games from them."""

import functools
from typing import Any, NamedTuple

import numpy as np

from cardslap_simulate.compiling.bits import NOBODY
from cardslap_simulate.compiling.jit import (
    Array,
    empty_columns,
    fill,
    is_uncompiled,
    layout,
    named_columns,
    records,
    unsigned,
)
from cardslap_simulate.compiling.lanes.compiling import LanesKernel
from cardslap_simulate.compiling.series import Standing
from cardslap_simulate.compiling.stream import as_chance, gap_scale
from cardslap_simulate.game import Lineups
from cardslap_simulate.games.ratscrew.lanes import kernel as in_lanes
from cardslap_simulate.games.ratscrew.lanes.state import MOST_CARDS, MOST_PATTERNS, MOST_PLAYERS, SUIT_SHIFT, Variant
from cardslap_simulate.games.ratscrew.patterns import AnyPattern, BuiltIn
from cardslap_simulate.games.ratscrew.rules import Rules, first_player, own_patterns, seated
from cardslap_simulate.games.ratscrew.scalar import state
from cardslap_simulate.games.ratscrew.scalar.kernel import play_games
from cardslap_simulate.games.ratscrew.scalar.matching import RANK_CODES, SUIT_CODES, matcher
from cardslap_simulate.games.ratscrew.scalar.state import NEVER, TIME_SHIFT, Event, Game, Lookups, Row, Seat, Table
from cardslap_simulate.players.player import HANDS_MS, MAX_TOLL, Player
from cardslap_simulate.players.timing import microseconds, pack_reflexes
from cardslap_simulate.settings.cards import Card, read_card
from cardslap_simulate.tables.setups import Setup

needs_compiling = functools.partial(is_uncompiled, play_games)
LANES = LanesKernel(in_lanes.play_games, price=10**8)
_NO_WINDOW = 1 << 40  # later than any hand, and earlier than a hand that never comes


class Packed(NamedTuple):
    table: Array
    by_ranks: Array
    lookups: Lookups
    pattern_bits: list[int]  # the kernel's number for each pattern of the config
    standing: Array
    hands_ms: list[int]  # by player
    variant: Variant | None  # of the lanes kernel, if that can play it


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
        pattern_count=len(patterns),
        difficulty=[pattern.difficulty for pattern in patterns],
        quickest=reflexes.min(),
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
        or rules.time_limit_min is not None
    )
    lookups = Lookups(matching.by_suits, matching.clauses, reflexes)
    standing = records(Standing)
    fill(standing[0], legs=setup.legs, step=setup.step, most=MAX_TOLL, start=[player.toll for player in players])
    bits, hands_ms = list(map(patterns.index, rules.slaps)), [HANDS_MS[player.hands] for player in listed]
    return Packed(tables, matching.by_ranks, lookups, bits, standing, hands_ms, _variant(setup, table, patterns))


def _variant(setup: Setup[Rules], table: Any, patterns: tuple[AnyPattern, ...]) -> Variant | None:
    rules, deck = setup.rules, table["deck"][: table["deck_size"]]
    built_in = tuple(pattern for pattern in patterns if isinstance(pattern, BuiltIn))
    is_usual = rules.deck is None and rules.deal is None and rules.penalty_to == "pile" and rules.pickup == "in_order"
    fits = len(setup.players) <= MOST_PLAYERS and len(deck) <= MOST_CARDS and len(patterns) <= MOST_PATTERNS
    if not (is_usual and fits and built_in == patterns) or table["has_gamblers"]:
        return None
    demands = rules.challenges | dict.fromkeys(rules.stoppers, state.STOPPER)
    by_rank = tuple(sorted((RANK_CODES[rank], demand) for rank, demand in demands.items()))
    return Variant(len(setup.players), len(deck), by_rank, built_in)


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
        "penalty_to_layer": rules.penalty_to == "layer",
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
    gamble = player.gamble
    habits = {
        "patterns": sum(1 << bit for bit, pattern in enumerate(patterns) if pattern.name in own),
        "gamble_ranks": sum(1 << RANK_CODES[rank] for rank in gamble.after or ()) if gamble else 0,
        "gamble_pile": (gamble and gamble.pile) or NEVER,
        "gamble_time": microseconds(gamble.ms) << TIME_SHIFT if gamble else 0,
    }
    for field, value in habits.items():
        table[field][seat] = value


def seats(packed: Packed, habits: dict[str, Array]) -> Array:
    """By draw and seat."""
    found, steps = np.zeros(habits["miss"].shape, layout(Seat)), np.arange(4)
    found["sees"] = as_chance((1 - habits["miss"][..., None]) * (1 - habits["difficulty_miss"][..., None]) ** steps)
    found["delay"] = microseconds(
        (habits["shift_ms"] + packed.hands_ms)[..., None] + steps * habits["difficulty_ms"][..., None]
    )
    for field, setting in (("form_sd", "form_ms"), ("own_card_time", "own_card_ms"), ("flip_time", "flip_ms")):
        found[field] = microseconds(habits[setting])
    slip = habits["false_slap"] + habits["out_of_turn"]
    found["slip_gap"], found["false_slap_share"] = gap_scale(slip), as_chance(habits["false_slap"] / slip.clip(1e-300))
    return found.take(packed.table["player_in"][0, : found.shape[1]], axis=1)


def play(
    packed: Packed, lineups: Lineups, seed: int, first_game: int, games: int, log: Array = None
) -> dict[str, Array]:
    """Plays from one block to `games` games. The arrays go by game, by player and game, or by pattern."""
    game, players = records(Game), packed.table["players"][0]
    fill(game[0], table=packed.table[0], by_ranks=packed.by_ranks, standing=packed.standing[0])
    game["standing"]["block"] = lineups.block
    columns, slaps_won, time_out, tolls = empty_columns(Row, games, players, players, players)
    out, log = (columns, slaps_won, time_out, tolls), records(Event, 0) if log is None else log
    draws = seats(packed, lineups.habits)
    played = 0 if len(log) else _play_in_lanes(packed, game, draws, seed, first_game, out)
    if not played:
        game["shown"] = game["unslapped"] = 0
        played = play_games(game, packed.lookups, draws, unsigned(seed), first_game, out, log)
        LANES.note_scalar(packed.variant, named_columns(Row, columns)["cards"][:played])
    return named_columns(Row, columns[:, :played]) | {
        "slaps_won": slaps_won[:, :played],
        "time_out": time_out[:, :played],
        "handicaps": tolls[:, :played],
        "shown": game["shown"][0, packed.pattern_bits],
        "slapped": (game["shown"] - game["unslapped"])[0, packed.pattern_bits],
        "events": game["events"],
        "loose": game["loose"][0],
    }


def _play_in_lanes(
    packed: Packed, game: Array, draws: Array, seed: int, first_game: int, out: tuple[Array, ...]
) -> int:
    table, reflexes = packed.table, packed.lookups.reflexes
    deck = table["deck"][0, : table["deck_size"][0]]
    times = [draws[time] for time in ("delay", "form_sd", "own_card_time", "flip_time")]
    return LANES.play(
        packed.variant,
        deck & 15 | (deck >> state.SUIT_SHIFT & 15) << SUIT_SHIFT,
        [*times, reflexes, table["pickup_time"], table["penalty_time"]],
        seed,
        first_game,
        table=table,
        draws=draws,
        reflexes=reflexes,
        **{name: game[name] for name in ("standing", "shown", "unslapped")},
        **dict(zip(("columns", "slaps_won", "time_out", "tolls"), out, strict=True)),
    )
