"""Turns Ratscrew's rules and players into the kernel's arrays, and plays games from them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from cardslap_simulate.compiling.bits import NOBODY, as_set
from cardslap_simulate.compiling.jit import (
    Array,
    empty_columns,
    fill,
    layout,
    named_columns,
    records,
    unsigned,
)
from cardslap_simulate.compiling.stream import as_chance
from cardslap_simulate.games.ratscrew.lanes import kernel as lanes_kernel
from cardslap_simulate.games.ratscrew.lanes.state import Shape, as_bytes
from cardslap_simulate.games.ratscrew.options import LADDER
from cardslap_simulate.games.ratscrew.quick_paths import IN_LANES, PLAIN
from cardslap_simulate.games.ratscrew.rules import Rules, first_player, own_patterns, seated
from cardslap_simulate.games.ratscrew.scalar import state
from cardslap_simulate.games.ratscrew.scalar.hands import rank_of
from cardslap_simulate.games.ratscrew.scalar.kernel import play_games
from cardslap_simulate.games.ratscrew.scalar.matching import RANK_CODES, SUIT_CODES, matcher
from cardslap_simulate.games.ratscrew.scalar.state import Event, Game, Lookups, Row, Seat, Table
from cardslap_simulate.kernels.calling import first_standing, in_real_time, on_the_kernels_clock, play_whole_blocks
from cardslap_simulate.kernels.following import Course
from cardslap_simulate.kernels.lanes_calling import LanesKernel
from cardslap_simulate.players.player import Player
from cardslap_simulate.players.timing import microseconds
from cardslap_simulate.settings.cards import Card, read_card
from cardslap_simulate.slapping.rules import hand_sizes
from cardslap_simulate.slapping.scalar.packing import Racers, packed_tactics, table_fields
from cardslap_simulate.slapping.scalar.state import NEVER, PLACE_SHIFT
from cardslap_simulate.tables.lineups import Games, Lineups
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import uses_tokens

LANES = LanesKernel(lanes_kernel.play_games, scalar=play_games, price=10**8)

_NO_WINDOW = 1 << 40  # later than any hand, and earlier than a hand that never comes


class Packed(NamedTuple):
    table: Array
    by_ranks: Array
    lookups: Lookups
    standing: Array
    pattern_bits: list[int]  # the kernel's number for each pattern of the config
    challenge_ranks: list[str]
    racers: Racers
    shape: Shape | None  # of the lanes kernel, if that can play it
    needs_width: int  # of the processor's vectors, for lanes to beat the scalar kernel


def pack(setup: Setup[Rules]) -> Packed:
    setup = setup._replace(players=seated(setup))
    rules = setup.rules
    player_in = list(range(len(setup.players)))  # by seat
    if rules.direction == "counterclockwise":
        player_in.reverse()
    patterns, is_plain = _from_the_easiest(rules), PLAIN.supports(setup)
    matching = matcher(patterns)
    racers = Racers.of(setup)
    by_seat = [setup.players[player] for player in player_in]
    slappers = [one if own_patterns(one, rules) else one.model_copy(update={"gamble": None}) for one in by_seat]

    table = records(Table)
    fill(
        table[0],
        player_in=player_in,
        seat_of=np.argsort(player_in),
        recent_mask=matching.recent_mask,
        bottom_patterns=matching.bottom_patterns,
        unsure_patterns=matching.unsure_patterns,
        patterns=[as_set(one.name in own_patterns(player, rules) for one in patterns) for player in by_seat],
        tactics=packed_tactics(slappers, lambda ranks: {RANK_CODES[rank] for rank in ranks}),
        remember=as_set(player.memory > 0 and rules.pickup != "shuffled" for player in by_seat),
        may_give_up=as_set(player.gives_up_min is not None for player in by_seat),
        is_general=not is_plain,
        **table_fields(rules, by_seat, [one.difficulty for one in patterns]),
        **_deal_fields(setup, player_in),
        **_rule_fields(rules),
    )

    return Packed(
        table=table,
        by_ranks=matching.by_ranks,
        lookups=Lookups(matching.by_suits, matching.clauses, racers.reflexes),
        standing=first_standing(setup, player_in, LADDER),
        pattern_bits=[patterns.index(pattern) for pattern in rules.slaps],
        challenge_ranks=list(rules.challenges),
        racers=racers,
        shape=_lanes_shape(setup),
        needs_width=_width_to_beat_scalar(setup, is_plain),
    )


def _from_the_easiest(rules: Rules) -> tuple[Any, ...]:
    return tuple(sorted(rules.slaps, key=lambda pattern: pattern.difficulty))


def expect(setups: Iterable[Setup[Rules]]) -> None:
    LANES.expect(map(_lanes_shape, setups))


def _lanes_shape(setup: Setup[Rules]) -> Shape | None:
    if not IN_LANES.supports(setup):
        return None
    demands = sorted((RANK_CODES[rank], demand) for rank, demand in _demands(setup.rules).items())
    patterns = _from_the_easiest(setup.rules)
    return Shape(
        players=len(setup.players),
        deck_size=len(setup.rules.cards),
        demands=tuple(demands),
        patterns=patterns,
        has_tokens=uses_tokens(setup),
        has_tactics=any(player.gamble or player.min_pile for player in setup.players),
        has_quitters=any(player.gives_up_min is not None for player in setup.players),
    )


def _width_to_beat_scalar(setup: Setup[Rules], is_plain: bool) -> int:
    """Lanes pay for every seat in every pass, and the scalar kernel is at its best with plain rules and no tolls."""
    has_tolls = setup.step or any(player.toll for player in setup.players)
    return 16 if len(setup.players) > (4 if is_plain and not has_tolls else 6) else 8


def _rule_fields(rules: Rules) -> dict[str, int]:
    return {
        "challenger_collects": rules.short_payer == "challenger_collects",
        "last_card_is_safe": not rules.slap_last_card,
        "window": _NO_WINDOW if rules.window_ms is None else microseconds(rules.window_ms),
        "may_slap_in": rules.slap_in != "never",
        "same_pile_only": rules.slap_in == "same_pile",
        "strikes": rules.strikes or NEVER,
        "max_slap_ins": rules.max_slap_ins or NEVER,
        "false_slap_gives_pile": rules.false_slap_pile == "given",
        "next_leads": rules.leads == "next",
        "penalty_cards": rules.penalty_cards,
        "penalty_to_opponents": rules.penalty_to == "opponents",
        "penalty_to_layer": rules.penalty_to == "layer",
        "lockout": rules.lockout,
        "burned_is_bottom": rules.burned_cards == "bottom",
        "shuffled_pickup": rules.pickup == "shuffled",
        "sole_holder_collects": rules.ending == "last_holder",
        "sole_layer_collects": rules.ending == "last_turn",
    }


def _deal_fields(setup: Setup[Rules], player_in: list[int]) -> dict[str, Any]:
    rules = setup.rules
    if rules.deal is None:
        cards = rules.cards
        fixed_sizes = [setup.players[index].cards for index in player_in]
    else:
        cards = [read_card(card) for index in player_in for card in rules.deal[index]]
        fixed_sizes = [len(rules.deal[index]) for index in player_in]
    deals_leftovers = rules.leftovers == "dealt"
    first, demands = first_player(setup), _demands(rules)
    sure_cards = _sure_cards([setup.players[index] for index in player_in])
    return {
        "sure_cards": sure_cards,
        "sure_card_count": len(sure_cards),
        "first": NOBODY if first is None else player_in.index(setup.names.index(first)),
        "deck_size": len(cards),
        "deck": [_encoded(card, index, demands.get(card.rank, 0)) for index, card in enumerate(cards)],
        "shuffled_deal": rules.deal is None,
        "hand_size": [hand_sizes(fixed_sizes, len(cards), seat, deals_leftovers) for seat in range(len(player_in))],
    }


def _demands(rules: Rules) -> dict[str, int]:
    """What each rank makes the next player owe, for those that have a role."""
    return rules.challenges | dict.fromkeys(rules.stoppers, state.STOPPER)


def _encoded(card: Card, index: int, demand: int) -> int:
    code = RANK_CODES[card.rank]
    code |= SUIT_CODES[card.suit] << state.SUIT_SHIFT
    code |= (state.FIRST_PLACE + index) << PLACE_SHIFT
    if demand:
        code |= state.HAS_DEMAND | (demand & 0xFF) << state.DEMAND_SHIFT
    return code


def _sure_cards(by_seat: list[Player]) -> Array:
    """A `SureCard` for each."""
    found = []
    for seat, player in enumerate(by_seat):
        for number, card in enumerate(map(read_card, player.holds or ())):
            looks_at = state.FACE if card.suit else state.RANK
            found.append((seat, number, _encoded(card, 0, 0) & looks_at, looks_at))
    return np.array(sorted(found, key=lambda sure: sure[-1] != state.FACE), layout(state.SureCard))


def _drawn_seats(packed: Packed, lineups: Lineups) -> Array:
    """A `Seat` for each draw and seat."""
    traits = lineups.traits
    any_mistake = traits["false_slap"] + traits["out_of_turn"]
    seats = packed.racers.drawn(Seat, lineups, any_mistake)
    seats["gives_up_after"] = on_the_kernels_clock(traits["gives_up_min"], lineups)
    seats["memory"] = as_chance(traits["memory"])
    seats["ready_time"] = microseconds(traits["ready_ms"])
    seats["false_slap_share"] = as_chance(traits["false_slap"] / any_mistake.clip(1e-300))

    player_in = packed.table["player_in"][0, : seats.shape[1]]
    return seats.take(player_in, axis=1)


def play(packed: Packed, lineups: Lineups, games: Games, log: Array = None) -> dict[str, Array]:
    """Plays one block or more. The arrays go by game, by player and game, or by pattern."""
    table, players = packed.table, packed.table["players"][0]
    game = records(Game)
    fill(game[0], table=table[0], by_ranks=packed.by_ranks, standing=packed.standing[0])
    game["standing"]["block"] = lineups.block
    draws = _drawn_seats(packed, lineups)
    out = tuple(empty_columns(Row, games.most, *[players] * 6))
    columns, slaps_won, time_out, tolls, tokens, starts, lows = out
    course = Course.empty(games.most, games.room, players, table["deck_size"][0])

    played = 0
    log = records(Event, 0) if log is None else log
    if not (len(log) or games.room):
        played = LANES.play(
            packed.shape,
            as_bytes(table["deck"][0, : table["deck_size"][0]]),
            lineups,
            games,
            packed.needs_width,
            table=table,
            draws=draws,
            reflexes=packed.lookups.reflexes,
            standing=game["standing"],
            shown=game["shown"],
            unslapped=game["unslapped"],
            columns=columns,
            slaps_won=slaps_won,
            time_out=time_out,
            tolls=tolls,
            tokens=tokens,
            starts=starts,
            lows=lows,
        )
    if not played:
        game["shown"] = game["unslapped"] = 0

        def play_rows(first: int, stop: int) -> int:
            seed, rows = unsigned(games.seed), (first, stop)
            return play_games(game, packed.lookups, draws, seed, games.first, rows, out, log, course)

        played = play_whole_blocks(play_rows, games.most, lineups.block, games.on_pause)
        LANES.note_scalar(packed.shape, named_columns(Row, columns)["cards"][:played])

    arrays = named_columns(Row, columns[:, :played]) | {
        "slaps_won": slaps_won[:, :played],
        "time_out": time_out[:, :played],
        "handicaps": tolls[:, :played],
        "tokens": tokens[:, :played],
        "start": starts[:, :played],
        "low": lows[:, :played],
        "shown": game["shown"][0, packed.pattern_bits],
        "slapped": (game["shown"] - game["unslapped"])[0, packed.pattern_bits],
        "events": game["events"],
        "loose": game["loose"][0],
    }
    if games.room:
        ranks = rank_of(course.deals[:played])
        wanted = {rank: ranks == RANK_CODES[rank] for rank in packed.challenge_ranks}
        arrays |= course.arrays(played, table["seat_of"][0, :players], wanted)
    return in_real_time(arrays, lineups)
