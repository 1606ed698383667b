"""Turns Ratuki's rules and players into the kernel's arrays, and plays games from them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cardslap_simulate.compiling.jit import Array, empty_columns, fill, named_columns, records, unsigned
from cardslap_simulate.compiling.stream import as_chance
from cardslap_simulate.games.ratuki.lanes import kernel as lanes_kernel
from cardslap_simulate.games.ratuki.lanes.state import Shape, as_bytes
from cardslap_simulate.games.ratuki.options import LADDER
from cardslap_simulate.games.ratuki.quick_paths import IN_LANES
from cardslap_simulate.games.ratuki.rules import KINDS, MAX_MISS, Rules, stacks_allowed
from cardslap_simulate.games.ratuki.scalar.kernel import play_games
from cardslap_simulate.games.ratuki.scalar.state import Event, Game, Row, Table
from cardslap_simulate.kernels.calling import first_standing, in_real_time, on_the_kernels_clock, play_whole_blocks
from cardslap_simulate.kernels.following import Course
from cardslap_simulate.kernels.lanes_calling import LanesKernel
from cardslap_simulate.players.player import MAX_BONUS
from cardslap_simulate.players.timing import microseconds, pack_reactions, pack_reflexes
from cardslap_simulate.tables.lineups import Games, Lineups
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import uses_tokens

LANES = LanesKernel(lanes_kernel.play_games, scalar=play_games, price=10**7)

_TOTALS = ("rounds_ended", "five_takes", "wild_takes")  # by player, over all the games


class Packed(NamedTuple):
    table: Array
    reflexes: Array
    reflex_spans: list[tuple[int, int]]  # by player
    round_scores: range  # all that a round can score, with any bonus
    time_limit_min: float | None
    standing: Array
    shape: Shape | None  # of the lanes kernel, if that can play it


def pack(setup: Setup[Rules]) -> Packed:
    rules, players = setup.rules, setup.players
    copies = [0, *(rules.deck.get(kind, 0) for kind in KINDS)]  # kinds are numbered from 1
    round_scores = _possible_round_scores(setup)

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
        lowest_score=round_scores.start,
        score_count=len(round_scores),
        target=rules.target,
        rounds=rules.rounds or 0,
        play_on=rules.ties == "play_on",
        max_rounds=rules.max_rounds,
        pickup_time=microseconds(rules.pickup_ms),
        shuffle_time=microseconds(rules.shuffle_ms),
    )
    for seat, player in enumerate(players):
        fill(
            table["seats"][0, seat],
            points_per_card=player.points_per_card,
            forgiven=player.forgiven,
            hand_size=player.hand_size or rules.hand_size,
            careful=player.style == "careful",
            keeps=sum(1 << number for number, kind in enumerate(KINDS, start=1) if kind in player.keeps),
            prefers_high=player.prefers == "high",
            prefers_big_stack=player.prefers == "big_stack",
            wild_min=player.wild_min,
            patience=player.patience,
        )

    standing = first_standing(setup, range(len(players)), LADDER)
    reflexes, reflex_spans = pack_reflexes([player.reflex for player in players])
    return Packed(table, reflexes, reflex_spans, round_scores, rules.time_limit_min, standing, _lanes_shape(setup))


def expect(setups: Iterable[Setup[Rules]]) -> None:
    LANES.expect(map(_lanes_shape, setups))


def _lanes_shape(setup: Setup[Rules]) -> Shape | None:
    if not IN_LANES.supports(setup):
        return None
    return Shape(
        players=len(setup.players),
        places=stacks_allowed(setup),
        wild_captures=setup.rules.wild == "captures",
        has_tokens=uses_tokens(setup),
        has_preferences=any(player.prefers != "any" for player in setup.players),
    )


def _possible_round_scores(setup: Setup[Rules]) -> range:
    rules, players = setup.rules, setup.players
    lowest = 0 if rules.floor_at_zero else -rules.deck_size
    most_bonus = MAX_BONUS if setup.step else max(player.bonus for player in players)
    most_earned = rules.deck_size * len(players) * max(player.points_per_card for player in players)
    return range(lowest, most_earned + most_bonus + 1)


def _drawn_seats(packed: Packed, lineups: Lineups) -> Array:
    """A `Seat` for each draw and seat."""
    traits = lineups.traits
    draws, players = traits["miss"].shape
    seats = np.tile(packed.table["seats"][0, :players], (draws, 1))
    pack_reactions(seats, packed.reflex_spans, traits["shift_ms"], traits["form_ms"])
    seats["miss"] = as_chance(np.minimum(traits["miss"], MAX_MISS))
    seats["reach_time"] = microseconds(traits["reach_ms"])
    seats["draw_time"] = microseconds(traits["draw_ms"])
    seats["junk_time"] = microseconds(traits["junk_ms"])
    seats["time_limit"] = on_the_kernels_clock(packed.time_limit_min, lineups)
    return seats


def play(packed: Packed, lineups: Lineups, games: Games, log: Array = None) -> dict[str, Array]:
    """Plays one block or more. The arrays go by game, by player and game, or by player."""
    table, players = packed.table, packed.table["players"][0]
    game = records(Game)
    game["standing"] = packed.standing
    game["standing"]["block"] = lineups.block
    draws = _drawn_seats(packed, lineups)
    columns, scores, bonuses, tokens, deficits = empty_columns(Row, games.most, *[players] * 4)
    round_scores = np.zeros((players, len(packed.round_scores)), np.int64)
    course = Course.empty(games.most, games.room, players)

    played = 0
    log = records(Event, 0) if log is None else log
    if not (len(log) or games.room):
        played = LANES.play(
            packed.shape,
            as_bytes(table["deck"][0, : table["deck_size"][0]]),
            lineups,
            games,
            table=table,
            draws=draws,
            reflexes=packed.reflexes,
            standing=game["standing"],
            columns=columns,
            totals=scores,
            bonuses=bonuses,
            tokens=tokens,
            deficits=deficits,
            round_scores=round_scores,
            **{name: game[name] for name in _TOTALS},
        )
    if not played:
        round_scores[:] = 0
        game[list(_TOTALS)] = 0
        out = columns, scores, bonuses, tokens, deficits, round_scores

        def play_rows(first: int, stop: int) -> int:
            seed, rows = unsigned(games.seed), (first, stop)
            return play_games(table.copy(), packed.reflexes, game, draws, seed, games.first, rows, out, log, course)

        played = play_whole_blocks(play_rows, games.most, lineups.block, games.on_pause)
        LANES.note_scalar(packed.shape, named_columns(Row, columns)["cards"][:played])

    arrays = named_columns(Row, columns[:, :played]) | {
        "scores": scores[:, :played],
        "handicaps": bonuses[:, :played],
        "tokens": tokens[:, :played],
        "deficit": deficits[:, :played],
        "round_score_values": np.tile(packed.round_scores, (players, 1)),
        "round_score_counts": round_scores,
        **{name: game[name][0, :players] for name in _TOTALS},
        "events": game["events"],
        **course.arrays(played, range(players), {}),
    }
    return in_real_time(arrays, lineups)
