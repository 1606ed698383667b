"""Turns Ratuki's rules and players into the kernel's arrays, and plays games from them."""

import functools
from typing import NamedTuple

import numpy as np

from cardslap_simulate.jit import Array, empty_columns, fill, is_uncompiled, named_columns, records, unsigned
from cardslap_simulate.ratuki.kernel import play_games
from cardslap_simulate.ratuki.rules import KINDS, Rules, stacks_allowed
from cardslap_simulate.ratuki.state import Event, Game, Row, Table
from cardslap_simulate.setups import Setup
from cardslap_simulate.stream import as_chance
from cardslap_simulate.timing import microseconds, pack_reflexes

needs_compiling = functools.partial(is_uncompiled, play_games)


class Packed(NamedTuple):
    table: Array
    reflexes: Array
    round_scores: range  # all that a round can score, before any bonus


def pack(setup: Setup[Rules]) -> Packed:
    rules, players = setup
    reflexes, spans = pack_reflexes([player.reflex for player in players])
    copies = [0, *(rules.deck.get(kind, 0) for kind in KINDS)]
    lowest_score = 0 if rules.floor_at_zero else -rules.deck_size
    highest_score = rules.deck_size * len(players) * max(player.points_per_card for player in players)

    table = records(Table)
    fill(
        table[0],
        players=len(players),
        deck_size=rules.deck_size,
        deck=np.repeat(range(len(copies)), copies),
        copies=copies,
        hand_size=rules.hand_size,
        places=(1 << stacks_allowed(setup)) - 1,
        wild_captures=rules.wild == "captures",
        shuffled_junk=rules.junk == "shuffled",
        play_out_hand=rules.round_ends == "all_cards",
        hand_counts=rules.hand_counts,
        lowest_score=lowest_score,
        target=rules.target,
        rounds=rules.rounds or 0,
        play_on=rules.ties == "play_on",
        max_rounds=rules.max_rounds,
        pickup_time=microseconds(rules.pickup_ms),
        shuffle_time=microseconds(rules.shuffle_ms),
    )
    for seat, player, (first, length) in zip(table["seats"][0], players, spans, strict=False):
        fill(
            seat,
            reflex_first=first,
            reflex_length=length,
            shift=microseconds(player.shift_ms),
            miss=as_chance(player.miss),
            reach_time=microseconds(player.reach_ms),
            draw_time=microseconds(player.draw_ms),
            junk_time=microseconds(player.junk_ms),
            points_per_card=player.points_per_card,
            bonus=player.bonus,
            careful=player.style == "careful",
            wild_min=player.wild_min,
            patience=player.patience,
        )
    return Packed(table, reflexes, range(lowest_score, highest_score + 1))


def play(packed: Packed, seed: int, first_game: int, games: int, log: Array = None) -> dict[str, Array]:
    """Plays from one to `games` games. The arrays go by game, by player and game, or by player."""
    players = packed.table["players"][0]
    game, columns = records(Game), empty_columns(Row, games)
    scores = np.empty((players, games), np.int64)
    round_scores = np.zeros((players, len(packed.round_scores)), np.int64)
    out, log = (columns, scores, round_scores), records(Event, 0) if log is None else log
    played = play_games(packed.table, packed.reflexes, game, unsigned(seed), first_game, out, log)
    bonuses = packed.table["seats"]["bonus"][0, :players]
    return named_columns(Row, columns[:, :played]) | {
        "scores": scores[:, :played],
        "round_score_values": np.add.outer(bonuses, packed.round_scores),
        "round_score_counts": round_scores,
        **{name: game[name][0, :players] for name in ("rounds_ended", "five_takes", "wild_takes")},
        "events": game["events"],
    }
