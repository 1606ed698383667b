"""Plays Egyptian Ratscrew in lanes. The steps are those of "One card" in docs/ratscrew.md."""

from typing import Any

from numpy import int32

from cardslap_simulate.compiling.bits import NOBODY
from cardslap_simulate.compiling.lanes.memory import Lanes
from cardslap_simulate.compiling.lanes.sets import (
    EMPTY,
    first_bits,
    has_bit,
    next_bit,
    number_of,
    sole_leader_bit,
    union,
    without_lowest,
)
from cardslap_simulate.compiling.lanes.stream import exponential
from cardslap_simulate.compiling.lanes.vectors import choose, look_up, maximum, minimum, only, rarely, vector
from cardslap_simulate.games.ratscrew.lanes import decisions, hands
from cardslap_simulate.games.ratscrew.lanes.patterns import rank_of, shows
from cardslap_simulate.games.ratscrew.lanes.slapping import (
    draw_next_race,
    has_a_mistake,
    is_safe,
    make_mistakes,
    may_slap,
    plan_mistakes,
    race,
)
from cardslap_simulate.games.ratscrew.lanes.state import CARDS_A_PASS
from cardslap_simulate.games.ratscrew.scalar.state import NO_CARD, Row
from cardslap_simulate.kernels.lanes_reactions import take_reactions
from cardslap_simulate.kernels.lanes_series import AllLanes

_SEATS_OF_MANY_MISTAKES = 48  # in one vector. With so many, or with gambles, most vectors have a mistake in a pass


def play_games(chunk: AllLanes, lanes: Lanes) -> None:
    """In a pass each game lays cards up to one on which something happens, and takes that through steps 3 to 6."""
    has_many_mistakes = chunk.shape.has_tactics or chunk.shape.players * lanes.width >= _SEATS_OF_MANY_MISTAKES
    for _ in chunk.passes():
        for game in lanes.one_by_one(lambda game: game.is_on == 0):
            with rarely(chunk.counts(game)):
                finish_row(chunk, game)
            seat_players(chunk, game, chunk.begin_game(game))
            set_up(chunk, game)
        for game in lanes.one_by_one(lambda game: hands.has_moved_far(chunk, game)):
            hands.move_hands_home(chunk, game)
        for game in lanes.together():
            begin_laying(chunk, game)
        for number in range(CARDS_A_PASS):
            for game in lanes.side_by_side():
                with only(game.goes_on):
                    lay(chunk, game, number)
        for game in lanes.together():
            end_laying(chunk, game)
        for game in lanes.together():
            race(chunk, game)
        for game in lanes.together() if has_many_mistakes else lanes.one_by_one(has_a_mistake):
            make_mistakes(chunk, game)
        for game in lanes.together():
            pass_turn(chunk, game)
            move_clock(chunk, game)
            with only(game.collector):
                collect(chunk, game)
            with only(game.cards == chunk.table.max_cards.to(int32)):
                game.is_on = False


def seat_players(chunk: AllLanes, game: Any, players: list[Any]) -> None:
    game.time_limit = players[0].time_limit
    for seat, player in zip(chunk.seats, players, strict=True):
        take_reactions(chunk, game, game.reactions[seat], player.reactions)
        for difficulty in chunk.shape.by_difficulty:
            game.notices[1 << difficulty][seat] = player.notices[difficulty]
            game.delay[1 << difficulty][seat] = player.delay[difficulty]
        game.flip_time[seat] = player.flip_time
        game.own_card_time[seat] = player.own_card_time
        game.mistake_gap[seat] = player.mistake_gap
        game.false_slap_share[seat] = player.false_slap_share
        if chunk.shape.has_quitters:
            game.gives_up_after[seat] = player.gives_up_after


def set_up(chunk: AllLanes, game: Any) -> None:
    table, everyone = chunk.table, vector(sum(chunk.seats), int32)
    rotated = table.seat_of[(chunk.job.first_game + game.index) % len(chunk.seats)]
    game.is_on = True
    game.first = 1 << choose(table.first == NOBODY, rotated, table.first)
    game.cards = game.piles = game.clock = game.slap_ins = game.mistakes = game.timed_out = game.decided = 0
    game.leaders = 0
    game.winner = game.leader = game.slapped_in = game.retired = EMPTY
    game.may_come_back = choose(table.may_slap_in, everyone, EMPTY)
    hands.deal(chunk, game)
    for seat in chunk.seats:
        game.strikes[seat] = game.slaps_won[seat] = game.time_out[seat] = 0
        game.fewest[seat] = game.held[seat]
    for pattern in first_bits(len(chunk.shape.patterns)):
        game.shown[pattern] = game.unslapped[pattern] = 0
    begin_pile(chunk, game, game.first)
    with only(game.pile_start < game.pile_end):
        hands.note_burned(chunk, game)
    game.next_gap = exponential(game.stream)
    plan_mistakes(chunk, game, everyone)
    draw_next_race(chunk, game, everyone)


def begin_pile(chunk: AllLanes, game: Any, layer: Any) -> None:
    game.turn = layer
    game.owed = -1
    game.recent = game.bottom = NO_CARD
    game.locked_out = EMPTY
    if chunk.shape.has_tactics:
        game.pile_began = game.cards
        game.pile_kinds = EMPTY


def begin_laying(chunk: AllLanes, game: Any) -> None:
    next_due = minimum(game.next_mistake, chunk.table.max_cards.to(int32))
    has_one_holder = without_lowest(game.holders) == EMPTY
    game.stop_at = choose(has_one_holder, game.cards + 1, next_due)
    if chunk.shape.has_tactics:
        decisions.watch_for_gambles(chunk, game, may_slap(game))
    game.goes_on = True
    game.holders_before = game.holders
    game.elapsed = 0
    hands.peek(chunk, game)


def lay(chunk: AllLanes, game: Any, number: int) -> None:
    """Steps 1 and 2, for a pass's card of this number. A lane goes on while its cards only pass the turn."""
    if number:
        game.turn = choose(keeps_paying(game), game.turn, next_bit(game.turn, game.holders))
    upcoming = game.upcoming[game.turn]
    card, under = upcoming & 0xFF, upcoming >> 8
    game.upcoming[game.turn] = under
    hands.put_on_pile(game, card, number)
    if chunk.shape.has_bottom:
        game.bottom = choose(game.bottom == NO_CARD, rank_of(game.recent), game.bottom)
    if chunk.shape.has_tactics:
        game.pile_kinds |= 1 << rank_of(game.recent)
    game.recent = (game.recent << 8) | card
    game.cards += 1

    game.demand = look_up(dict(chunk.shape.demands), card)
    game.owed = choose(game.demand, game.demand, game.owed - 1)
    game.challenger = choose(game.demand, game.turn, game.challenger)
    any_shows = union(shows(pattern, game.recent, game.bottom) for pattern in chunk.shape.patterns)
    may_be_gambled_on = chunk.shape.has_tactics and has_bit(game.pile_kinds, game.awaited)
    game.goes_on = ~(
        any_shows | (game.owed == 0) | (under == NO_CARD) | (game.cards >= game.stop_at) | may_be_gambled_on
    )


def end_laying(chunk: AllLanes, game: Any) -> None:
    patterns = enumerate(chunk.shape.patterns)
    game.showing = union(choose(shows(one, game.recent, game.bottom), 1 << bit, 0) for bit, one in patterns)
    hands.move_laid(chunk, game)
    if chunk.shape.has_quitters:
        decisions.let_players_give_up(chunk, game)
    if chunk.shape.has_tactics:
        decisions.find_gamblers(chunk, game, choose(is_safe(chunk, game), EMPTY, may_slap(game)))


def keeps_paying(game: Any) -> Any:
    """Whether the last card was a payment, and more is owed."""
    return (game.demand == 0) & (game.owed > 0)


def pass_turn(chunk: AllLanes, game: Any) -> None:
    """Steps 5 and 6. Sets who lays next, and who collects if nobody has slapped."""
    table = chunk.table
    layer, holders = game.turn, game.holders
    lays_again = keeps_paying(game) & has_bit(holders, layer)
    next_layers = choose(game.owed > 0, holders & ~game.challenger, holders)
    with only(game.collector == EMPTY):
        is_paid_off = game.owed == 0
        nobody_pays_on = (next_layers == EMPTY) | (keeps_paying(game) & (table.challenger_collects != 0))
        cannot_be_paid = (game.owed > 0) & ~lays_again & nobody_pays_on
        with only(is_paid_off | cannot_be_paid):
            game.collector = game.challenger

        has_just_laid = holders == layer
        sole_one_collects = (table.sole_holder_collects != 0) | ((table.sole_layer_collects != 0) & has_just_laid)
        with only((game.owed < 0) & (without_lowest(holders) == EMPTY)):  # no challenge, and one holder at most
            game.collector = choose(holders == EMPTY, layer, choose(sole_one_collects, holders, EMPTY))
    game.turn = choose(lays_again, layer, next_bit(layer, next_layers))


def move_clock(chunk: AllLanes, game: Any) -> None:
    elapsed = game.elapsed + choose(game.collector, chunk.table.pickup_time.to(int32), 0)
    game.clock += elapsed
    for seat in chunk.seats:
        game.time_out[seat] += choose(has_bit(game.holders_before, seat), 0, elapsed)
    if chunk.shape.has_quitters:
        decisions.renew_patience(chunk, game)


def collect(chunk: AllLanes, game: Any) -> None:
    table, seat = chunk.table, game.collector
    game.fewest[seat] = minimum(game.fewest[seat], game.held[seat])
    hands.take_pile(chunk, game, seat)
    game.piles += 1
    with only(~has_bit(game.holders, seat)):
        game.holders |= seat
        game.may_come_back |= choose(table.may_slap_in, seat, EMPTY)
        game.strikes[seat] = 0
    game.may_come_back = choose(table.same_pile_only, game.holders, game.may_come_back)
    begin_pile(chunk, game, seat)

    held = game.held[seat]
    ahead = sole_leader_bit(game.held, chunk.seats)
    with only((ahead != EMPTY) & (ahead != game.leader)):
        game.leader = ahead
        game.decided = game.clock
        game.leaders += 1
    has_all = held == chunk.shape.deck_size
    wins_on_time = (game.clock >= game.time_limit) & (ahead != EMPTY)
    with only(has_all | wins_on_time):
        game.is_on = False
        game.winner = ahead
        game.timed_out = ~has_all
    toll = minimum(game.handicap[seat], held - 1)
    with rarely((toll > 0) & (game.is_on != 0)):
        hands.burn(chunk, game, seat, toll)


def finish_row(chunk: AllLanes, game: Any) -> None:
    table, winner = chunk.table, game.winner
    first = number_of(game.first)
    winners_seat = maximum(number_of(winner), 0)  # with no winner it is not used, but must be safe to read
    chunk.store_row(
        game,
        Row,
        winner=choose(winner, table.player_in[winners_seat], NOBODY),
        first=table.player_in[first],
        slaps=sum(game.slaps_won[seat] for seat in chunk.seats),
        lead_changes=maximum(game.leaders - 1, 0),
        winner_start=choose(winner, table.hand_size[first][winners_seat], 0),
        winner_low=choose(winner, minimum(game.fewest[winner], game.held[winner]), 0),
        winner_slapped_in=has_bit(game.slapped_in, winner),
    )
    for number, seat in enumerate(chunk.seats):
        player = table.player_in[number]
        chunk.store(game, chunk.slaps_won, player, game.slaps_won[seat])
        chunk.store(game, chunk.time_out, player, game.time_out[seat])
        chunk.store(game, chunk.tolls, player, game.handicap[seat])
        chunk.store(game, chunk.starts, player, table.hand_size[first][number])
        chunk.store(game, chunk.lows, player, minimum(game.fewest[seat], game.held[seat]))
        chunk.store_tokens(game, player, seat)
    for number, pattern in enumerate(first_bits(len(chunk.shape.patterns))):
        chunk.shown[number] += game.shown[pattern]
        chunk.unslapped[number] += game.unslapped[pattern]
    with only(winner):
        chunk.move_ladder(game, winner)
