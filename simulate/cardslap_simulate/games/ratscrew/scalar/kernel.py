"""Plays Egyptian Ratscrew. The steps are those of "One card" in docs/ratscrew.md.

The game is compiled twice from this one source, with `general` true and false. Code behind `if general` costs nothing
in the second, plain copy, which is given only the tables that `quick_paths.PLAIN` lists. Both play the same games.
"""

from cardslap_simulate.compiling.bits import NOBODY, choose, has, lowest, next_after, size, sole_leader, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined, kernel, store_row, unsigned
from cardslap_simulate.compiling.stream import exponential, start
from cardslap_simulate.games.ratscrew.scalar.decisions import forget_all, remember_pile, who_gambles
from cardslap_simulate.games.ratscrew.scalar.hands import (
    burn,
    deal,
    demand_of,
    find_next_holders,
    has_demand,
    note_if_empty,
    rank_of,
)
from cardslap_simulate.games.ratscrew.scalar.mistakes import make_mistakes, who_is_given_the_pile
from cardslap_simulate.games.ratscrew.scalar.recorder import record
from cardslap_simulate.games.ratscrew.scalar.slapping import (
    confirm_suits,
    may_slap,
    race,
    retire,
)
from cardslap_simulate.games.ratscrew.scalar.state import (
    COUNT_SHIFT,
    FACE,
    NO_CARD,
    PILE,
    PLAIN_RANK,
    SUIT_SHIFT,
    Game,
    Happening,
    Lookups,
)
from cardslap_simulate.kernels.following import Course, is_followed, note_deal, note_end, note_position
from cardslap_simulate.kernels.series import begin_game, move_ladder
from cardslap_simulate.slapping.scalar.hands import place_of, shuffle_pile, take_pile
from cardslap_simulate.slapping.scalar.mistakes import plan_mistakes
from cardslap_simulate.slapping.scalar.races import count_patterns, draw_next_race, seat_racer
from cardslap_simulate.slapping.scalar.rows import add_up_row, begin_row, note_leader, update_time_out

MAX_WORK = 1 << 25  # in cards laid: under half a second, so that progress shows and little is lost


@kernel
def play_games(
    games: Array,
    lookups: Lookups,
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
    columns, slaps_won, time_out, tolls, tokens, starts, lows = out
    work = 0
    for index in range(*rows):
        start(game.stream, seed, first_game + index)
        draw = begin_game(game.standing, draws, index)
        seat_players(game, draws[draw])
        for player in range(table.players):
            tokens[player, index] = game.standing.tokens[table.seat_of[player]]
        first = table.seat_of[(first_game + index) % table.players] if table.first == NOBODY else table.first
        set_up(game, lookups, first)
        if is_followed(course):
            note_deal(course, index, game.loose)
            note_position(course, 0, game.held)
        if table.is_general or has_tolls(game) or len(log) or is_followed(course):
            record(game, log, Happening.DEAL, first, 0, 0)
            play_game(game, lookups, log, course, True)
        else:
            play_game(game, lookups, log[:0], course, False)
        if is_followed(course):
            note_end(course, index, game.held)
        finish_row(game, first)
        store_row(columns, index, game.row)
        for player in range(table.players):
            seat = table.seat_of[player]
            slaps_won[player, index] = game.slaps_won[seat]
            time_out[player, index] = game.time_out[seat]
            tolls[player, index] = game.standing.handicap[seat]
            starts[player, index] = table.hand_size[first][seat]
            lows[player, index] = min(game.fewest[seat], game.held[seat])
        if game.winner != NOBODY:
            move_ladder(game.standing, table.players, 1 << game.winner)
        work += game.row.cards + 4 * game.row.mistakes + table.players * game.row.slaps
        if work > MAX_WORK:
            return index + 1
    return rows[1]


@inlined
def seat_players(game: Game, seats: Array) -> None:
    """Puts a draw's players into the table, laid out as the steps read them."""
    table = game.table
    for seat in range(table.players):
        player = seats[seat]
        seat_racer(game, seat, player)
        table.lay_step[seat] = player.flip_time + (1 << COUNT_SHIFT)
        table.false_slap_share[seat] = player.false_slap_share
        table.gives_up_after[seat] = player.gives_up_after
        table.memory[seat] = player.memory
        table.ready_time[seat] = player.ready_time


@inlined
def has_tolls(game: Game) -> bool:
    total = 0
    for seat in range(game.table.players):
        total += game.standing.handicap[seat]
    return total > 0


@inlined
def set_up(game: Game, lookups: Lookups, first: int) -> None:
    table = game.table
    begin_row(game)
    game.row.slap_ins = game.slapped_in = game.retired = 0
    game.may_come_back = table.everyone if table.may_slap_in else 0
    for seat in range(table.players):
        game.strikes[seat] = game.slap_ins[seat] = 0
    if table.remember:
        forget_all(game)
    deal(game, first)
    begin_pile(game, first, True)
    if table.burned_is_bottom and game.held[PILE]:
        game.bottom = rank_of(game.link[PILE])
    game.next_gap = exponential(game.stream)
    plan_mistakes(game, table.everyone)
    draw_next_race(game, lookups.reflexes, table.everyone)


@inlined
def begin_pile(game: Game, layer: int, general: bool) -> None:
    game.turn = layer
    game.owed = -1
    game.recent = NO_CARD
    if general:
        game.bottom = NO_CARD
        game.pile_began = game.row.cards
        game.pile_kinds = game.locked_out = 0


@inlined
def play_game(game: Game, lookups: Lookups, log: Array, course: Course, general: bool) -> None:
    """Lays cards up to the next one on which something happens, takes that through steps 3 to 6, and so on."""
    table = game.table
    has_gamblers = general and table.tactics.gamblers != 0
    plan_stop(game, has_gamblers or len(log) > 0)
    while True:
        holders_before = game.holders
        layer, card, showing = lay(game, lookups, general)
        note_if_empty(game, layer)
        showing = confirm_suits(game, lookups, showing) if general else showing
        record(game, log, Happening.LAY, layer, card, showing)

        paid_off = game.owed == 0
        can_slap = not (general and paid_off and table.last_card_is_safe)
        gamblers = who_gambles(game, log, card, may_slap(game) if can_slap else 0) if has_gamblers else 0
        was_planned = game.row.cards == game.stop_at
        mistaken = game.next_offenders if was_planned and game.row.cards == game.next_mistake else 0
        collector = NOBODY
        if showing:
            count_patterns(game.shown, showing)
            if can_slap:
                collector = race(game, lookups, log, layer, showing, gamblers, general)
            if collector == NOBODY:
                count_patterns(game.unslapped, showing)
        elif (mistaken | gamblers) and can_slap:
            false_slappers = make_mistakes(game, log, layer, mistaken, gamblers)
            if general and table.false_slap_gives_pile:
                collector = who_is_given_the_pile(game, layer, false_slappers)
        if mistaken:
            plan_mistakes(game, mistaken)

        was_slapped = showing != 0 and collector != NOBODY
        if collector == NOBODY:
            collector = game.challenger if paid_off else pass_turn(game, layer, card)
        if general and table.remember and collector != NOBODY:
            remember_pile(game, was_slapped)
        is_over = collector != NOBODY and collect(game, log, collector, general)
        if general and is_followed(course) and collector != NOBODY and not is_over:
            note_position(course, game.row.clock, game.held)
        if game.holders != holders_before:
            update_time_out(game, game.holders ^ holders_before)
            if general:
                note_who_went_out(game, holders_before & ~game.holders)
            find_next_holders(game)
        elif not (was_planned or is_over):
            continue
        if is_over or game.row.cards == table.max_cards:
            return
        someone_may_give_up = general and let_players_give_up(game, log)
        plan_stop(game, has_gamblers or someone_may_give_up or len(log) > 0)


@inlined
def let_players_give_up(game: Game, log: Array) -> bool:
    """At the end of a card. Returns whether anyone is still waiting who may give up later."""
    waiting = seats = game.table.may_give_up & ~(game.holders | game.retired)
    while seats:
        seat = lowest(seats)
        if game.row.clock - game.out_since[seat] >= game.table.gives_up_after[seat]:
            if has(game.may_come_back, seat):
                record(game, log, Happening.GIVE_UP, seat, 0, 0)
            retire(game, seat)
        seats = without_lowest(seats)
    return (waiting & ~game.retired) != 0


@inlined
def plan_stop(game: Game, any_card_matters: bool) -> None:
    """Sets the card at which `lay` must stop even if nothing shows."""
    has_one_holder = without_lowest(game.holders) == 0
    next_due = min(game.next_mistake, game.table.max_cards)
    game.stop_at = choose(any_card_matters | has_one_holder, game.row.cards + 1, next_due)


@inlined
def lay(game: Game, lookups: Lookups, general: bool) -> tuple[int, int, int]:
    """Steps 1 and 2, card after card. Returns the last layer, their card and the patterns showing.

    Four cards in five only pass the turn. They stay in this loop, whose one unpredictable branch is its exit.
    It fetches both cards that may come next before it knows which, so that no card waits for the one before.
    """
    table = game.table
    # Local names stay in the processor's registers, and are written back after the loop.
    layer = game.turn
    following = game.next_holder[unsigned(layer)]
    card = game.link[unsigned(layer)]
    top = game.last[PILE]
    owed, challenger = game.owed, game.challenger
    recent, bottom = game.recent, game.bottom
    # There is no register to spare, so this one counts both the time and, upwards to 0, the cards until `stop_at`.
    counter = (game.row.cards - game.stop_at) << COUNT_SHIFT
    while True:
        if general:
            recent = (recent << 4 | card & FACE) & table.recent_mask
            showing = game.by_ranks[recent & 0xFFFF] & lookups.by_suits[unsigned(recent >> SUIT_SHIFT)]
            showing |= choose((rank_of(card) == bottom) & (bottom != PLAIN_RANK), table.bottom_patterns, 0)
            bottom = choose(bottom == NO_CARD, rank_of(card), bottom)
        else:
            recent = ((recent << 4) & table.recent_mask) | rank_of(card)
            showing = game.by_ranks[unsigned(recent)] + 0  # adding 0 widens it to the other branch's type

        card_under = game.link[place_of(card)]
        left = game.held[unsigned(layer)] - 1
        game.link[unsigned(layer)] = card_under
        game.held[unsigned(layer)] = left
        game.link[unsigned(top)] = card
        top = place_of(card)
        counter += table.lay_step[unsigned(layer)]

        # One test of two signs: the card demands nothing, and at least two were owed.
        keeps_paying = (card | (owed - 2)) >= 0
        challenger = choose(has_demand(card), layer, challenger)
        owed = choose(has_demand(card), demand_of(card), owed - 1)
        if showing or owed == 0 or left == 0 or counter >= 0:
            break
        card = choose(keeps_paying, card_under, game.link[unsigned(following)])
        layer = choose(keeps_paying, layer, following)
        following = choose(keeps_paying, following, game.next_holder[unsigned(following)])

    cards = game.stop_at + (counter >> COUNT_SHIFT)
    game.held[PILE] += cards - game.row.cards
    game.row.cards = cards
    game.row.clock += counter & ((1 << COUNT_SHIFT) - 1)
    game.last[PILE] = top
    game.owed, game.challenger = owed, challenger
    game.recent = recent
    if general:
        game.bottom = bottom
    return layer, card, showing


@inlined
def pass_turn(game: Game, layer: int, card: int) -> int:
    """Step 6. Sets who lays next and returns NOBODY, or returns who collects."""
    table, holders = game.table, game.holders
    if game.owed > 0:
        was_payment = not has_demand(card)
        if was_payment and has(holders, layer):
            game.turn = layer
            return NOBODY
        holders &= ~(1 << game.challenger)
        if not holders or (was_payment and table.challenger_collects):
            return game.challenger
    elif not holders:
        return layer
    elif size(holders) == 1 and (table.sole_holder_collects or (table.sole_layer_collects and has(holders, layer))):
        return lowest(holders)
    game.turn = next_after(layer, holders)
    return NOBODY


@inlined
def collect(game: Game, log: Array, collector: int, general: bool) -> bool:
    """Returns whether that ends the game."""
    table, seat = game.table, unsigned(collector)
    cards = game.held[PILE]
    if general and table.shuffled_pickup:
        shuffle_pile(game, PILE)
    game.fewest[seat] = min(game.fewest[seat], game.held[seat])
    take_pile(game, collector, PILE)
    game.row.piles += 1
    game.row.clock += table.pickup_time
    if not has(game.holders, collector):
        game.holders |= 1 << collector
        game.may_come_back |= table.may_slap_in << collector
        game.strikes[seat] = 0
    if general and table.same_pile_only:
        game.may_come_back = game.holders
    if general:
        game.may_come_back &= ~game.retired
    is_next_to_lead = general and table.next_leads
    begin_pile(game, next_after(collector, game.holders) if is_next_to_lead else collector, general)
    record(game, log, Happening.COLLECT, collector, cards, 0)

    update_leader(game)
    if game.held[seat] == table.deck_size:
        game.winner = collector
        return True
    if general and game.row.clock >= table.time_limit:
        game.winner = sole_leader(game.held, table.everyone, NOBODY)
        game.row.timed_out = game.winner != NOBODY
        if game.winner != NOBODY:
            return True
    toll = min(game.standing.handicap[seat], game.held[seat] - 1) if general else 0
    if toll:
        burn(game, collector, toll)
        record(game, log, Happening.TOLL, collector, toll, 0)
    return False


@inlined
def update_leader(game: Game) -> None:
    table = game.table
    if game.leader != NOBODY and 2 * game.held[unsigned(game.leader)] >= table.deck_size:
        return  # nobody can be ahead of half the deck
    note_leader(game, sole_leader(game.held, table.everyone, game.leader))


@inlined
def note_who_went_out(game: Game, seats: int) -> None:
    while seats:
        game.out_since[lowest(seats)] = game.row.clock
        seats = without_lowest(seats)


@inlined
def finish_row(game: Game, first: int) -> None:
    table, row, winner = game.table, game.row, game.winner
    add_up_row(game)
    row.first = table.player_in[first]
    row.winner = NOBODY
    row.winner_slapped_in = 0
    if winner != NOBODY:
        row.winner = table.player_in[winner]
        row.winner_start = table.hand_size[first][winner]
        row.winner_low = min(game.fewest[winner], game.held[winner])
        row.winner_slapped_in = has(game.slapped_in, winner)
