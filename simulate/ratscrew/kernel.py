"""Plays Egyptian Ratscrew. The steps are those of "One card" in docs/ratscrew.md."""

from numpy import uint64

from cardslap_sim.simulate.bits import (
    NOBODY,
    choose,
    has,
    lowest,
    next_after,
    note_leader,
    size,
    sole_leader,
    without_lowest,
)
from cardslap_sim.simulate.jit import Array, inlined, kernel
from cardslap_sim.simulate.ratscrew.hands import (
    append,
    demand_of,
    end_of,
    place_of,
    rank_of,
    shuffle_pile,
    take_pile,
    take_top,
)
from cardslap_sim.simulate.ratscrew.mistakes import make_mistakes, plan_slips, slipping
from cardslap_sim.simulate.ratscrew.recorder import record
from cardslap_sim.simulate.ratscrew.slapping import confirm, count_patterns, race, who_gambles
from cardslap_sim.simulate.ratscrew.state import (
    FACE,
    NO_CARD,
    PILE,
    PLAIN_RANK,
    SUIT_SHIFT,
    Game,
    Happening,
    Lookups,
    Table,
)
from cardslap_sim.simulate.stream import shuffle, start

MAX_WORK = 1 << 25  # in cards laid: under half a second, so that progress shows and little is lost


@kernel
def play_games(
    tables: Array,
    lookups: Lookups,
    games: Array,
    seed: int,
    first_game: int,
    out: tuple[Array, ...],
    log: Array,
) -> int:
    """Plays a game for each row of `out`, or as many as make MAX_WORK, and returns how many.

    With room in `log`, it also records every event there.
    """
    table, game = tables[0], games[0]
    rows, slaps_won, time_out = out
    work = 0
    for index in range(len(rows)):
        start(game.stream, seed, first_game + index)
        first = table.seat_of[(first_game + index) % table.players] if table.first == NOBODY else table.first
        deal(table, game, first)
        record(game, log, Happening.DEAL, first, 0, 0)
        while game.winner == NOBODY and game.row.cards < table.max_cards:
            play_on(table, lookups, game, log)
        wind_up(table, game, first)
        rows[index] = game.row
        for player in range(table.players):
            slaps_won[player, index] = game.slaps_won[table.seat_of[player]]
            time_out[player, index] = game.time_out[table.seat_of[player]]
        work += game.row.cards + 4 * game.row.mistakes + table.players * game.row.slaps
        if work > MAX_WORK:
            return index + 1
    return len(rows)


@inlined
def deal(table: Table, game: Game, first: int) -> None:
    for index in range(table.deck_size):
        game.loose[index] = table.deck[index]
    if table.shuffled_deal:
        shuffle(game.stream, game.loose, table.deck_size)
    dealt = 0
    for seat in range(table.players):
        cards, place = table.seats[seat].hand_size[first], seat
        for index in range(dealt, dealt + cards):
            game.link[place] = game.loose[uint64(index)]
            place = place_of(game.link[place])
        dealt += cards
        game.last[seat] = place
        game.held[seat] = game.fewest[seat] = cards
        game.strikes[seat] = game.slaps_won[seat] = game.time_out[seat] = 0

    row = game.row
    row.cards = row.piles = row.clock = row.slaps = row.slap_ins = row.mistakes = 0
    row.lead_changes = row.timed_out = game.slapped_in = game.held[PILE] = 0
    game.winner = game.leader = NOBODY
    game.holders = (1 << table.players) - 1
    game.let_in = game.holders if table.may_slap_in else 0
    begin_pile(game, first)
    for index in range(dealt, table.deck_size):
        append(game, PILE, game.loose[index])
    if table.burned_is_bottom and game.held[PILE]:
        game.bottom = rank_of(game.link[PILE])
    plan_slips(table, game, game.holders)


@inlined
def begin_pile(game: Game, layer: int) -> None:
    game.turn = layer
    game.owed = -1
    game.recent = game.pile_ranks = game.locked_out = 0
    game.bottom = NO_CARD
    game.pile_began = game.row.cards


@inlined
def play_on(table: Table, lookups: Lookups, game: Game, log: Array) -> None:
    """Lays cards up to the next one on which something happens, and takes that one through steps 3 to 6."""
    holders_before = game.holders
    stop_at = min(game.next_slip, table.max_cards)
    if table.gamblers or len(log) or without_lowest(holders_before) == 0:
        stop_at = game.row.cards + 1  # then any card may matter
    if table.ranks_only:  # compiles the loop twice, so that rules which are off cost nothing
        layer, card, showing = lay(table, lookups, game, stop_at, True)
    else:
        layer, card, showing = lay(table, lookups, game, stop_at, False)
        showing = confirm(table, lookups, game, showing)
    game.holders ^= (game.held[uint64(layer)] == 0) << layer
    record(game, log, Happening.LAY, layer, card, showing)

    paid_off = game.owed == 0
    can_slap = table.slap_last_card or not paid_off
    gamblers = who_gambles(table, game, card) if table.gamblers else 0
    slips = slipping(table, game) if game.row.cards == game.next_slip else 0
    collector = NOBODY
    if showing:
        count_patterns(game.shown, showing)
        if can_slap:
            collector = race(table, lookups, game, log, layer, showing, gamblers)
    elif slips | gamblers and can_slap:
        make_mistakes(table, game, log, layer, slips, gamblers)
    if slips:
        plan_slips(table, game, slips)

    if collector == NOBODY:
        collector = game.challenger if paid_off else pass_turn(table, game, layer, card)
    if collector != NOBODY:
        collect(table, game, log, collector)
    if game.holders != holders_before:
        clock_in_and_out(game, game.holders ^ holders_before)


@inlined
def lay(table: Table, lookups: Lookups, game: Game, stop_at: int, ranks_only: bool) -> tuple[int, int, int]:
    """Steps 1 and 2, card after card. Returns the last layer, their card and the patterns showing.

    Four cards in five only pass the turn. They stay in this loop, whose one unpredictable branch is its exit.
    """
    turn, owed, challenger, holders = game.turn, game.owed, game.challenger, game.holders
    recent, recent_mask, bottom = game.recent, table.recent_mask, game.bottom
    top, clock, to_go = end_of(game, PILE), game.row.clock, stop_at - game.row.cards
    while True:
        layer = turn
        card = take_top(game, layer)
        is_last_card = game.held[uint64(layer)] == 0
        game.link[top] = card
        top = uint64(place_of(card))
        clock += table.seats[uint64(layer)].flip_time
        to_go -= 1

        demand = demand_of(card)
        following = next_after(layer, holders)
        turn = choose(demand != 0, following, choose(owed > 0, layer, following))
        challenger = choose(demand != 0, layer, challenger)
        owed = choose(demand != 0, demand, owed - 1)

        if ranks_only:
            recent = (recent << 4 | rank_of(card)) & recent_mask
            showing = lookups.by_ranks[uint64(recent)] + 0
        else:
            recent = (recent << 4 | card & FACE) & recent_mask
            showing = lookups.by_ranks[recent & 0xFFFF] & lookups.by_suits[uint64(recent >> SUIT_SHIFT)]
            showing |= choose((rank_of(card) == bottom) & (bottom != PLAIN_RANK), table.bottom_patterns, 0)
            bottom = choose(bottom == NO_CARD, rank_of(card), bottom)
        if showing or owed == 0 or is_last_card or to_go == 0:
            break
    game.held[PILE] += stop_at - to_go - game.row.cards
    game.last[PILE], game.row.clock, game.row.cards = top, clock, stop_at - to_go  # type: ignore[call-overload]
    game.owed, game.challenger, game.recent, game.bottom = owed, challenger, recent, bottom
    return layer, card, showing


@inlined
def pass_turn(table: Table, game: Game, layer: int, card: int) -> int:
    """Step 6. Sets who lays next and returns NOBODY, or returns who collects."""
    holders = game.holders
    if game.owed > 0:
        was_payment = demand_of(card) == 0
        if was_payment and has(holders, layer):
            game.turn = layer
            return NOBODY
        holders &= ~(1 << game.challenger)
        if not holders or (was_payment and table.challenger_collects):
            return game.challenger
    elif not holders:
        return layer
    elif size(holders) == 1 and (
        table.sole_holder_collects or (table.sole_layer_collects and has(holders, layer))
    ):
        return lowest(holders)
    game.turn = next_after(layer, holders)
    return NOBODY


@inlined
def collect(table: Table, game: Game, log: Array, collector: int) -> None:
    seat, cards = uint64(collector), game.held[PILE]
    if table.shuffled_pickup:
        shuffle_pile(game)
    game.fewest[seat] = min(game.fewest[seat], game.held[seat])
    take_pile(game, collector)
    game.row.piles += 1
    game.row.clock += table.pickup_time
    game.holders |= 1 << collector
    game.strikes[seat] = 0
    if table.may_slap_in:
        game.let_in = game.holders if table.same_pile_only else game.let_in | 1 << collector
    begin_pile(game, collector)
    record(game, log, Happening.COLLECT, collector, cards, 0)

    leader = sole_leader(game.held, table.players)
    note_leader(game, leader)
    if game.held[seat] == table.deck_size:
        game.winner = collector
    elif game.row.clock >= table.time_limit and leader != NOBODY:
        game.winner = leader
        game.row.timed_out = 1


@inlined
def clock_in_and_out(game: Game, seats: int) -> None:
    """Starts or stops the time out of cards for those whom this card put out or brought back."""
    while seats:
        seat = lowest(seats)
        game.time_out[seat] += choose(has(game.holders, seat), game.row.clock, -game.row.clock)
        seats = without_lowest(seats)


@inlined
def wind_up(table: Table, game: Game, first: int) -> None:
    row, winner = game.row, game.winner
    for seat in range(table.players):
        game.time_out[seat] += choose(has(game.holders, seat), 0, row.clock)
    row.first = table.seats[first].player
    row.winner = NOBODY
    row.winner_start = row.winner_low = row.winner_slapped_in = 0
    if winner != NOBODY:
        row.winner = table.seats[winner].player
        row.winner_start = table.seats[winner].hand_size[first]
        row.winner_low = min(game.fewest[winner], game.held[winner])
        row.winner_slapped_in = has(game.slapped_in, winner)
