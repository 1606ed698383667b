"""Turns Ratuki's rules and players into the kernel's arrays, and plays games from them."""

import functools
from typing import NamedTuple

import numpy as np

from cardslap_simulate.compiling.jit import Array, empty_columns, fill, is_uncompiled, named_columns, records, unsigned
from cardslap_simulate.compiling.lanes.compiling import LanesKernel
from cardslap_simulate.compiling.series import Standing
from cardslap_simulate.compiling.stream import as_chance
from cardslap_simulate.game import Lineups
from cardslap_simulate.games.ratuki.lanes import kernel as in_lanes
from cardslap_simulate.games.ratuki.lanes.state import MOST_STACKS, RING, Variant
from cardslap_simulate.games.ratuki.rules import KINDS, MAX_MISS, Rules, stacks_allowed
from cardslap_simulate.games.ratuki.scalar.kernel import play_games
from cardslap_simulate.games.ratuki.scalar.state import Event, Game, Row, Table
from cardslap_simulate.players.player import MAX_BONUS
from cardslap_simulate.players.timing import microseconds, pack_reflexes
from cardslap_simulate.tables.setups import Setup

needs_compiling = functools.partial(is_uncompiled, play_games)

LANES = LanesKernel(in_lanes.play_games, price=10**7)

_TOTALS = ("rounds_ended", "five_takes", "wild_takes")
_TIMES = {
    "shift": "shift_ms",
    "form_sd": "form_ms",
    "reach_time": "reach_ms",
    "draw_time": "draw_ms",
    "junk_time": "junk_ms",
}


class Packed(NamedTuple):
    table: Array
    reflexes: Array
    round_scores: range  # all that a round can score, with any bonus
    standing: Array
    variant: Variant | None  # of the lanes kernel, if that can play it


def pack(setup: Setup[Rules]) -> Packed:
    rules, players = setup.rules, setup.players
    reflexes, spans = pack_reflexes([player.reflex for player in players])
    copies = [0, *(rules.deck.get(kind, 0) for kind in KINDS)]
    lowest_score = 0 if rules.floor_at_zero else -rules.deck_size
    most_bonus = MAX_BONUS if setup.step else max(player.bonus for player in players)
    highest_score = most_bonus + rules.deck_size * len(players) * max(player.points_per_card for player in players)

    table = records(Table)
    fill(
        table[0],
        players=len(players),
        deck_size=rules.deck_size,
        deck=np.repeat(range(len(copies)), copies),
        copies=copies,
        places=(1 << stacks_allowed(setup)) - 1,
        wild_captures=rules.wild == "captures",
        shuffled_junk=rules.junk == "shuffled",
        play_out_hand=rules.round_ends == "all_cards",
        hand_counts=rules.hand_counts,
        lowest_score=lowest_score,
        score_count=highest_score + 1 - lowest_score,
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
            points_per_card=player.points_per_card,
            hand_size=player.hand_size or rules.hand_size,
            careful=player.style == "careful",
            wild_min=player.wild_min,
            patience=player.patience,
        )
    standing = records(Standing)
    fill(standing[0], legs=setup.legs, step=setup.step, most=MAX_BONUS, start=[player.bonus for player in players])
    variant = Variant(len(players), stacks_allowed(setup), rules.wild == "captures")
    fits = variant.places <= MOST_STACKS and rules.deck_size <= RING
    return Packed(table, reflexes, range(lowest_score, highest_score + 1), standing, variant if fits else None)


def seats(packed: Packed, habits: dict[str, Array]) -> Array:
    """By draw and seat."""
    draws, players = habits["miss"].shape
    found = np.tile(packed.table["seats"][0, :players], (draws, 1))
    found["miss"] = as_chance(np.minimum(habits["miss"], MAX_MISS))
    for field, setting in _TIMES.items():
        found[field] = microseconds(habits[setting])
    return found


def play(
    packed: Packed, lineups: Lineups, seed: int, first_game: int, games: int, log: Array = None
) -> dict[str, Array]:
    """Plays from one block to `games` games. The arrays go by game, by player and game, or by player."""
    players = packed.table["players"][0]
    game, (columns, scores, bonuses) = records(Game), empty_columns(Row, games, players, players)
    game["standing"], game["standing"]["block"] = packed.standing, lineups.block
    round_scores = np.zeros((players, len(packed.round_scores)), np.int64)
    out, log = (columns, scores, bonuses, round_scores), records(Event, 0) if log is None else log
    draws = seats(packed, lineups.habits)
    played = 0 if len(log) else _play_in_lanes(packed, game, draws, seed, first_game, out)
    if not played:
        round_scores[:] = game[list(_TOTALS)] = 0
        played = play_games(packed.table.copy(), packed.reflexes, game, draws, unsigned(seed), first_game, out, log)
        LANES.note_scalar(packed.variant, named_columns(Row, columns)["cards"][:played])
    return named_columns(Row, columns[:, :played]) | {
        "scores": scores[:, :played],
        "handicaps": bonuses[:, :played],
        "round_score_values": np.tile(packed.round_scores, (players, 1)),
        "round_score_counts": round_scores,
        **{name: game[name][0, :players] for name in _TOTALS},
        "events": game["events"],
    }


def _play_in_lanes(
    packed: Packed, game: Array, draws: Array, seed: int, first_game: int, out: tuple[Array, ...]
) -> int:
    table = packed.table
    return LANES.play(
        packed.variant,
        1 << table["deck"][0, : table["deck_size"][0]] - 1,
        [*(draws[time] for time in _TIMES), packed.reflexes, table["pickup_time"]],
        seed,
        first_game,
        table=table,
        draws=draws,
        reflexes=packed.reflexes,
        **{name: game[name] for name in ("standing", *_TOTALS)},
        **dict(zip(("columns", "totals", "bonuses", "round_scores"), out, strict=True)),
    )
