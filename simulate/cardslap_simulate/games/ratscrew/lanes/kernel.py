"""Plays Egyptian Ratscrew in lanes. The steps are those of "One card" in docs/ratscrew.md."""

from typing import Any

from numpy import int32

from cardslap_simulate.compiling.lanes.chunk import Chunk
from cardslap_simulate.compiling.lanes.memory import Lanes
from cardslap_simulate.compiling.lanes.sets import (
    NOBODY,
    has,
    members,
    next_after,
    number_of,
    sole_leader,
    union,
    without_lowest,
)
from cardslap_simulate.compiling.lanes.stream import exponential, form
from cardslap_simulate.compiling.lanes.vectors import choose, maximum, minimum, only, rarely, vector
from cardslap_simulate.games.ratscrew.lanes import hands
from cardslap_simulate.games.ratscrew.lanes.patterns import rank_of, shows
from cardslap_simulate.games.ratscrew.lanes.slapping import get_ready, make_mistakes, plan_slips, race
from cardslap_simulate.games.ratscrew.scalar.state import NO_CARD, Row

_CARDS_A_PASS = 6  # at most, and no more than `laid` holds. More would mostly be laid by lanes that have stopped


def play_games(chunk: Chunk, lanes: Lanes) -> None:
    """In a pass each game lays cards up to one on which something happens, and takes that through steps 3 to 6."""
    for _ in chunk.passes():
        for game in lanes.one_by_one(lambda game: game.is_on == 0):
            with rarely(chunk.counts(game)):
                wind_up(chunk, game)
            sit_down(chunk, game, chunk.begin_game(game))
            set_up(chunk, game)
        for game in lanes.one_by_one(lambda game: hands.has_crept_far(chunk, game)):
            hands.move_hands_home(chunk, game)
        for game in lanes.together():
            begin_laying(chunk, game)
        for number in range(_CARDS_A_PASS):
            for game in lanes.together():
                with only(game.goes_on):
                    lay(chunk, game, number)
        for game in lanes.together():
            end_laying(chunk, game)
        for game in lanes.together():
            race(chunk, game)
        for game in lanes.one_by_one(lambda game: game.cards == game.next_slip):
            make_mistakes(chunk, game)
        for game in lanes.together():
            pass_turn(chunk, game)
            move_clock(chunk, game)
            with only(game.collector):
                collect(chunk, game)
            with only(game.cards == chunk.table.max_cards.to(int32)):
                game.is_on = False


def sit_down(chunk: Chunk, game: Any, players: list[Any]) -> None:
    for seat, player in zip(chunk.seats, players, strict=True):
        today = form(game.stream, chunk.normals, player.form_sd)
        for difficulty in chunk.variant.by_difficulty:
            game.sees[1 << difficulty][seat] = player.sees[difficulty]
            game.delay[1 << difficulty][seat] = player.delay[difficulty] + today
        game.flip_time[seat], game.own_card_time[seat] = player.flip_time, player.own_card_time
        game.slip_gap[seat], game.false_slap_share[seat] = player.slip_gap, player.false_slap_share


def set_up(chunk: Chunk, game: Any) -> None:
    table, everyone = chunk.table, vector(sum(chunk.seats), int32)
    rotated = table.seat_of[(chunk.job.first_game + game.index) % len(chunk.seats)]
    game.is_on, game.first = True, 1 << choose(table.first < 0, rotated, table.first)
    game.cards = game.piles = game.clock = game.slap_ins = game.mistakes = game.timed_out = game.decided = 0
    game.leaders = 0
    game.winner = game.leader = game.slapped_in = NOBODY
    game.let_in = choose(table.may_slap_in, everyone, NOBODY)
    hands.deal(chunk, game)
    for seat in chunk.seats:
        game.strikes[seat] = game.slaps_won[seat] = game.time_out[seat] = 0
        game.fewest[seat] = game.held[seat]
    for pattern in members(len(chunk.variant.patterns)):
        game.shown[pattern] = game.unslapped[pattern] = 0
    begin_pile(game, game.first)
    with only(game.pile_start < game.pile_end):
        hands.note_burned(chunk, game)
    game.next_gap = exponential(game.stream)
    plan_slips(chunk, game, everyone)
    get_ready(chunk, game, everyone)


def begin_pile(game: Any, layer: Any) -> None:
    game.turn, game.owed, game.recent, game.bottom, game.locked_out = layer, -1, NO_CARD, NO_CARD, NOBODY


def begin_laying(chunk: Chunk, game: Any) -> None:
    next_due = minimum(game.next_slip, chunk.table.max_cards.to(int32))
    game.stop_at = choose(without_lowest(game.holders), next_due, game.cards + 1)
    game.goes_on, game.holders_before, game.elapsed = True, game.holders, 0
    hands.peek(chunk, game)


def lay(chunk: Chunk, game: Any, number: int) -> None:
    """Steps 1 and 2, for a pass's card of this number. A lane goes on while its cards only pass the turn."""
    if number:
        game.turn = choose(pays_on(game), game.turn, next_after(game.turn, game.holders))
    card, under = game.upcoming[game.turn] & 255, game.upcoming[game.turn] >> 8
    game.upcoming[game.turn] = under
    hands.put_on_pile(game, card, number)
    if chunk.variant.has_bottom:
        game.bottom = choose(game.bottom == NO_CARD, rank_of(game.recent), game.bottom)
    game.recent = game.recent << 8 | card
    game.cards += 1

    game.demand = union(choose(rank_of(card) == rank, demand, 0) for rank, demand in chunk.variant.demands)
    game.owed = choose(game.demand, game.demand, game.owed - 1)
    game.challenger = choose(game.demand, game.turn, game.challenger)
    any_shows = union(shows(pattern, game.recent, game.bottom) for pattern in chunk.variant.patterns)
    game.goes_on = ~(any_shows | (game.owed == 0) | (under == NO_CARD) | (game.cards == game.stop_at))


def end_laying(chunk: Chunk, game: Any) -> None:
    patterns = enumerate(chunk.variant.patterns)
    game.showing = union(choose(shows(one, game.recent, game.bottom), 1 << bit, 0) for bit, one in patterns)
    hands.move_laid(chunk, game)


def pays_on(game: Any) -> Any:
    """Whether the last card was a payment, and more is owed."""
    return (game.demand == 0) & (game.owed > 0)


def pass_turn(chunk: Chunk, game: Any) -> None:
    """Steps 5 and 6. Sets who lays next, and who collects if nobody has slapped."""
    table, layer, holders = chunk.table, game.turn, game.holders
    stays = pays_on(game) & has(holders, layer)
    others = choose(game.owed > 0, holders & ~game.challenger, holders)
    with only(game.collector == NOBODY):
        is_short = (others == NOBODY) | pays_on(game) & (table.challenger_collects != 0)
        with only((game.owed == 0) | (game.owed > 0) & ~stays & is_short):
            game.collector = game.challenger
        sole_one_collects = (table.sole_holder_collects != 0) | (table.sole_layer_collects != 0) & (holders == layer)
        with only((game.owed < 0) & (without_lowest(holders) == NOBODY)):
            game.collector = choose(holders == NOBODY, layer, choose(sole_one_collects, holders, NOBODY))
    game.turn = choose(stays, layer, next_after(layer, others))


def move_clock(chunk: Chunk, game: Any) -> None:
    elapsed = game.elapsed + choose(game.collector, chunk.table.pickup_time.to(int32), 0)
    game.clock += elapsed
    for seat in chunk.seats:
        game.time_out[seat] += choose(has(game.holders_before, seat), 0, elapsed)


def collect(chunk: Chunk, game: Any) -> None:
    table, seat = chunk.table, game.collector
    game.fewest[seat] = minimum(game.fewest[seat], game.held[seat])
    hands.take_pile(chunk, game, seat)
    game.piles += 1
    with only(~has(game.holders, seat)):
        game.holders |= seat
        game.let_in |= choose(table.may_slap_in, seat, NOBODY)
        game.strikes[seat] = 0
    game.let_in = choose(table.same_pile_only, game.holders, game.let_in)
    begin_pile(game, seat)

    held, ahead = game.held[seat], sole_leader(game.held, chunk.seats)
    with only((ahead != NOBODY) & (ahead != game.leader)):
        game.leader, game.decided = ahead, game.clock
        game.leaders += 1
    has_all = held == chunk.variant.deck_size
    with only(has_all | (game.clock >= table.time_limit) & (ahead != NOBODY)):
        game.is_on, game.winner, game.timed_out = False, ahead, ~has_all
    toll = minimum(game.handicap[seat], held - 1)
    with rarely((toll > 0) & (game.is_on != 0)):
        hands.burn(chunk, game, seat, toll)


def wind_up(chunk: Chunk, game: Any) -> None:
    table, winner, first = chunk.table, game.winner, number_of(game.first)
    winners_seat = maximum(number_of(winner), 0)
    chunk.store_row(
        game,
        Row,
        winner=choose(winner, table.player_in[winners_seat], -1),
        first=table.player_in[first],
        slaps=sum(game.slaps_won[seat] for seat in chunk.seats),
        lead_changes=maximum(game.leaders - 1, 0),
        winner_start=choose(winner, table.hand_size[first][winners_seat], 0),
        winner_low=choose(winner, minimum(game.fewest[winner], game.held[winner]), 0),
        winner_slapped_in=has(game.slapped_in, winner),
    )
    for number, seat in enumerate(chunk.seats):
        player = table.player_in[number]
        chunk.store(game, chunk.slaps_won, player, game.slaps_won[seat])
        chunk.store(game, chunk.time_out, player, game.time_out[seat])
        chunk.store(game, chunk.tolls, player, game.handicap[seat])
    for number, pattern in enumerate(members(len(chunk.variant.patterns))):
        chunk.shown[number] += game.shown[pattern]
        chunk.unslapped[number] += game.unslapped[pattern]
    with only(winner):
        chunk.climb(game, winner)
