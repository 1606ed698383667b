"""Plays a slap game. The steps are those of "One card" in docs/slap.md."""

from cardslap_simulate.compiling.bits import NOBODY, has, lowest, next_after, size, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined, kernel, store_row, unsigned
from cardslap_simulate.compiling.stream import exponential, start
from cardslap_simulate.games.slap.scalar.cards import (
    cards_of,
    count_cards,
    find_holders,
    hide_top_card,
    lay,
    shuffle_own_piles,
    take,
    topped_alike,
    who_is_ahead,
)
from cardslap_simulate.games.slap.scalar.decisions import who_gambles
from cardslap_simulate.games.slap.scalar.recorder import record
from cardslap_simulate.games.slap.scalar.slapping import make_false_slaps, may_race, race
from cardslap_simulate.games.slap.scalar.state import MIDDLE, OWN_PILE, POT, Game, Happening
from cardslap_simulate.kernels.following import Course, is_followed, note_deal, note_end, note_position
from cardslap_simulate.kernels.series import begin_game
from cardslap_simulate.slapping.scalar.hands import deal_hands, fetch_deck, link_up
from cardslap_simulate.slapping.scalar.mistakes import plan_mistakes
from cardslap_simulate.slapping.scalar.races import draw_next_race, seat_racer
from cardslap_simulate.slapping.scalar.rows import add_up_row, begin_row, update_time_out

MAX_WORK = 1 << 24  # in cards: under half a second, so that progress shows and little is lost


@kernel
def play_games(
    games: Array,
    reflexes: Array,
    draws: Array,
    seed: int,
    first_game: int,
    rows: tuple[int, int],
    out: tuple[Array, ...],
    log: Array,
    course: Course,
) -> int:
    """Plays the games of a range of `out`'s rows, or as many as make MAX_WORK, and returns the next row to play.

    With room in `log`, it also records every event there.
    """
    game, table = games[0], games[0].table
    columns, slaps_won, time_out, tokens, starts, worst = out
    work = 0
    for index in range(*rows):
        start(game.stream, seed, first_game + index)
        seats = draws[begin_game(game.standing, draws, index)]
        for seat in range(table.players):
            seat_racer(game, seat, seats[seat])
            table.flip_time[seat] = seats[seat].flip_time
            tokens[seat, index] = game.standing.tokens[seat]
        first = (first_game + index) % table.players
        set_up(game, reflexes, first)
        record(game, log, Happening.DEAL, first, 0, 0)
        if is_followed(course):
            note_deal(course, index, game.loose)
            note_position(course, 0, game.held)
        play_game(game, reflexes, log, course, first)
        if is_followed(course):
            count_cards(game)
            note_end(course, index, game.cards)
        finish_row(game, first)
        store_row(columns, index, game.row)
        for seat in range(table.players):
            slaps_won[seat, index] = game.slaps_won[seat]
            time_out[seat, index] = game.time_out[seat]
            starts[seat, index] = table.hand_size[first][seat]
            worst[seat, index] = game.most[seat] if table.sheds else game.fewest[seat]
        work += table.deck_size + game.row.cards + table.players * (game.row.mistakes + game.row.slaps)
        if work > MAX_WORK:
            return index + 1
    return rows[1]


@inlined
def set_up(game: Game, reflexes: Array, first: int) -> None:
    table = game.table
    begin_row(game)
    fetch_deck(game, True)
    deal_hands(game, first)
    link_up(game, MIDDLE, 0, 0)
    link_up(game, POT, 0, 0)
    for seat in range(table.players):
        link_up(game, OWN_PILE + seat, 0, 0)
        hide_top_card(game, seat, table.has_parts != 0)  # which the last game left
        game.most[seat] = game.held[seat]
        game.emptied_at[seat] = 0
    game.stocked = table.everyone
    game.with_pile = game.call = 0
    game.top_kinds = game.second_kinds = game.pile_kinds = game.pile_began = 0
    game.next_gap = exponential(game.stream)
    plan_mistakes(game, table.everyone)
    draw_next_race(game, reflexes, table.everyone)


@inlined
def play_game(game: Game, reflexes: Array, log: Array, course: Course, layer: int) -> None:
    table, row = game.table, game.row
    while game.winner == NOBODY and row.cards < table.max_cards:
        holders_before = game.holders
        if table.has_parts:  # with constants for these switches, each kind of game has a loop of its own
            layer, showing = lay_until_due(game, log, layer, table.own_piles != 0, True)
        elif table.own_piles:
            layer, showing = lay_until_due(game, log, layer, True, False)
        else:
            layer, showing = lay_until_due(game, log, layer, False, False)
        layer = settle(game, reflexes, log, course, layer, showing, holders_before)


@inlined
def lay_until_due(game: Game, log: Array, layer: int, own_piles: bool, has_parts: bool) -> tuple[int, int]:
    """Most cards only pass the turn. Returns who laid the first that may do more, and the triggers that show."""
    table, layers = game.table, who_can_lay(game)
    stop_at = min(game.next_mistake, table.max_cards)
    while True:
        showing = lay(game, log, layer, own_piles, has_parts)
        is_due = game.row.cards == stop_at or game.row.clock >= table.time_limit or not has(game.stocked, layer)
        if table.tactics.gamblers:
            find_holders(game)
            game.gamblers = who_gambles(game, log, may_race(game))
            is_due |= game.gamblers != 0
        if showing or is_due:
            find_holders(game)
            return layer, showing
        if not own_piles:
            game.fewest[unsigned(layer)] = min(game.fewest[unsigned(layer)], game.held[unsigned(layer)])
        layer = next_after(layer, layers)


@inlined
def who_can_lay(game: Game) -> int:
    return game.holders if game.table.turn_over else game.stocked


@inlined
def settle(
    game: Game,
    reflexes: Array,
    log: Array,
    course: Course,
    layer: int,
    showing: int,
    holders_before: int,
) -> int:
    """Steps 2 to 6. Returns who lays next."""
    table, gamblers = game.table, game.gamblers
    first_hand = taker = NOBODY
    at_stake = table.everyone
    offenders = game.next_offenders if game.row.cards == game.next_mistake else 0
    if showing:
        racers = may_race(game)
        if table.own_piles and not showing & ~table.pair_triggers:
            paired = topped_alike(game, game.top[layer], table.has_parts != 0)
            racers = paired if table.pair_races else racers
            at_stake = paired if table.pair_is_stake else at_stake
        first_hand, taker = race(game, reflexes, log, layer, showing, racers, gamblers, at_stake)
    elif offenders | gamblers:
        taker = make_false_slaps(game, log, layer, offenders | gamblers)
    if offenders:
        plan_mistakes(game, offenders)

    while True:  # twice, where the layer is left to take the cards
        if taker != NOBODY:
            take(game, log, taker, layer, at_stake)
        decide(game, layer, first_hand, taker != NOBODY and size(holders_before) <= 2)
        if is_followed(course) and taker != NOBODY and game.winner == NOBODY:
            count_cards(game)
            note_position(course, game.row.clock, game.cards)
        if game.winner != NOBODY or who_can_lay(game) or not table.sheds:
            break
        taker, at_stake = layer, table.everyone
    if game.winner == NOBODY and not who_can_lay(game):
        shuffle_own_piles(game, log)

    update_time_out(game, game.holders ^ holders_before)
    for seat in range(table.players):
        game.fewest[seat] = min(game.fewest[seat], cards_of(game, seat))
        game.most[seat] = max(game.most[seat], cards_of(game, seat))
    if taker != NOBODY or game.winner != NOBODY:
        return taker
    return next_after(layer, who_can_lay(game))


@inlined
def decide(game: Game, layer: int, first_hand: int, one_of_two_took: bool) -> None:
    """Step 5."""
    table = game.table
    if table.sheds:
        rid_of_cards = table.everyone & ~game.holders
        if table.last_slap:
            rid_of_cards &= 0 if first_hand == NOBODY else 1 << first_hand
        game.winner = longest_without_a_stock(game, rid_of_cards)
    elif size(game.holders) <= 1:
        game.winner = lowest(game.holders) if game.holders else layer
    elif table.last_two and table.players > 2 and one_of_two_took:
        game.winner = who_is_ahead(game)
    if game.winner == NOBODY and game.row.clock >= table.time_limit:
        game.winner = who_is_ahead(game)
        game.row.timed_out = game.winner != NOBODY


@inlined
def longest_without_a_stock(game: Game, seats: int) -> int:
    """Of a set, which may be empty."""
    found = NOBODY
    while seats:
        seat = lowest(seats)
        if found == NOBODY or game.emptied_at[seat] < game.emptied_at[found]:
            found = seat
        seats = without_lowest(seats)
    return found


@inlined
def finish_row(game: Game, first: int) -> None:
    row, winner = game.row, game.winner
    add_up_row(game)
    row.first, row.winner, row.winner_high = first, winner, 0
    if winner != game.leader:
        row.decided = row.clock
    if winner != NOBODY:
        row.winner_start = game.table.hand_size[first][winner]
        row.winner_low, row.winner_high = game.fewest[winner], game.most[winner]
