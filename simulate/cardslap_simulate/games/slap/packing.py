"""Turns a slap game's rules and players into the kernel's arrays, and plays games from them."""

from typing import Any, NamedTuple

import numpy as np

from cardslap_simulate.compiling.bits import as_set
from cardslap_simulate.compiling.jit import Array, empty_columns, fill, named_columns, records, unsigned
from cardslap_simulate.games.slap.rules import Rules, seated, starting_hands
from cardslap_simulate.games.slap.scalar.kernel import play_games
from cardslap_simulate.games.slap.scalar.state import (
    FIRST_PLACE,
    MAX_SUM,
    MORE_SHIFT,
    NO_KIND,
    NUMBER_SHIFT,
    PART_BITS,
    Event,
    Game,
    Row,
    Table,
)
from cardslap_simulate.games.slap.spelling import Card, key_of
from cardslap_simulate.games.slap.triggers import AnyTrigger, OneOf, Sum, is_built_in
from cardslap_simulate.kernels.calling import first_standing, in_real_time, play_whole_blocks
from cardslap_simulate.kernels.following import Course
from cardslap_simulate.players.timing import microseconds
from cardslap_simulate.slapping.scalar.packing import Racers, packed_tactics, table_fields
from cardslap_simulate.slapping.scalar.state import PLACE_SHIFT, Seat
from cardslap_simulate.tables.lineups import Games, Lineups
from cardslap_simulate.tables.setups import Setup


class Packed(NamedTuple):
    table: Array
    standing: Array
    racers: Racers
    trigger_bits: list[int]  # the kernel's number for each trigger of the config
    listed_kinds: dict[str, Array]  # for each kind that a trigger lists, whether each place's card has it


def pack(setup: Setup[Rules]) -> Packed:
    setup = setup._replace(players=seated(setup))
    rules, players = setup.rules, setup.players
    seats, kinds = range(len(players)), sorted(rules.kinds)
    triggers = sorted(rules.slaps, key=lambda trigger: trigger.difficulty)
    deck = [_encoded(card, place, kinds) for place, card in enumerate(rules.cards, start=FIRST_PLACE)]
    table = records(Table)
    fill(
        table[0],
        **table_fields(rules, players, [trigger.difficulty for trigger in triggers]),
        **_trigger_fields(triggers, kinds),
        tactics=packed_tactics(players, lambda named: {kinds.index(key) for key in map(key_of, named) if key in kinds}),
        deck=deck,
        deck_size=len(deck),
        hand_size=[starting_hands(setup, first) for first in seats],
        chant=[kinds.index(key_of(kind)) for kind in rules.chant] or [NO_KIND],
        has_parts=any(len(card) > 1 for card in rules.cards),
        chant_length=len(rules.chant),
        own_piles=rules.has_own_piles,
        sheds=rules.sheds,
        pair_races=rules.racers == "pair",
        pair_is_stake=rules.stake == "pair",
        pays=rules.penalty == "pay",
        slap_in=rules.slap_in,
        turn_over=rules.turn_over,
        last_two=rules.ending == "last_two",
        last_slap=rules.last_slap,
    )
    trigger_bits = [triggers.index(trigger) for trigger in rules.slaps]
    return Packed(table, first_standing(setup, seats, None), Racers.of(setup), trigger_bits, _listed_kinds(rules))


def _listed_kinds(rules: Rules) -> dict[str, Array]:
    spellings: dict[str, str] = {}
    for kind in (kind for trigger in rules.slaps if isinstance(trigger, OneOf) for kind in trigger.cards):
        spellings.setdefault(key_of(kind), kind)
    by_place = [*[()] * FIRST_PLACE, *rules.cards]
    return {typed: np.array([key in dict(card) for card in by_place]) for key, typed in spellings.items()}


def _encoded(card: Card, place: int, kinds: list[str]) -> int:
    first, *more = (kinds.index(kind) | (number & 0xFF) << NUMBER_SHIFT for kind, number in card)
    return first | place << PLACE_SHIFT | sum(part << (MORE_SHIFT + PART_BITS * at) for at, part in enumerate(more))


def _trigger_fields(triggers: list[AnyTrigger], kinds: list[str]) -> dict[str, Any]:
    named = [set(map(key_of, trigger.cards)) if isinstance(trigger, OneOf) else set() for trigger in triggers]
    triggers_of_sum = np.zeros(2 * MAX_SUM + 1, np.uint32)
    for bit, trigger in enumerate(triggers):
        if isinstance(trigger, Sum):
            triggers_of_sum[MAX_SUM + trigger.sum] |= 1 << bit
    return {
        "pair_triggers": as_set(is_built_in(trigger, "pair") for trigger in triggers),
        "sandwich_triggers": as_set(is_built_in(trigger, "sandwich") for trigger in triggers),
        "chant_triggers": as_set(is_built_in(trigger, "chant") for trigger in triggers),
        "triggers_of_kind": [as_set(kind in own for own in named) for kind in kinds],
        "triggers_of_sum": triggers_of_sum,
        "action_time": microseconds([trigger.action_ms for trigger in triggers]),
    }


def play(packed: Packed, lineups: Lineups, games: Games, log: Array = None) -> dict[str, Array]:
    """Plays one block or more. The arrays go by game, by player and game, or by trigger."""
    players = packed.table["players"][0]
    game = records(Game)
    fill(game[0], table=packed.table[0], standing=packed.standing[0])
    game["standing"]["block"] = lineups.block
    draws = packed.racers.drawn(Seat, lineups, lineups.traits["false_slap"])
    out = columns, slaps_won, time_out, tokens, starts, worst = tuple(empty_columns(Row, games.most, *[players] * 5))
    log = records(Event, 0) if log is None else log
    course = Course.empty(games.most, games.room, players, packed.table["hand_size"][0, 0].sum())

    def play_rows(first: int, stop: int) -> int:
        return play_games(
            game, packed.racers.reflexes, draws, unsigned(games.seed), games.first, (first, stop), out, log, course
        )

    played = play_whole_blocks(play_rows, games.most, lineups.block, games.on_pause)
    arrays = named_columns(Row, columns[:, :played]) | {
        "slaps_won": slaps_won[:, :played],
        "time_out": time_out[:, :played],
        "tokens": tokens[:, :played],
        "start": starts[:, :played],
        "high" if packed.table["sheds"][0] else "low": worst[:, :played],
        "shown": game["shown"][0, packed.trigger_bits],
        "slapped": (game["shown"] - game["unslapped"])[0, packed.trigger_bits],
        "events": game["events"],
    }
    if games.room:
        places = course.deals[:played] >> PLACE_SHIFT & 0xFFFF
        wanted = {kind: has_it[places] for kind, has_it in packed.listed_kinds.items()}
        arrays |= course.arrays(played, range(players), wanted)
    return in_real_time(arrays, lineups)
