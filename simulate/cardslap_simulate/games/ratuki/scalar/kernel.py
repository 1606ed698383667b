"""Plays Ratuki, as looks and landings in continuous time. It follows "A round" in docs/ratuki.md."""

from cardslap_simulate.compiling.bits import NOBODY, choose, has, lowest, sole_leader, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined, kernel, seldom, store_row, unsigned
from cardslap_simulate.compiling.stream import any_of, draw, happens, start
from cardslap_simulate.games.ratuki.scalar.cards import (
    clear_table,
    deal,
    draw_card,
    give_up,
    in_piles,
    is_stalled,
    junk_card,
    show,
)
from cardslap_simulate.games.ratuki.scalar.decisions import best_plays, least_wanted
from cardslap_simulate.games.ratuki.scalar.state import (
    MAX_EVENTS,
    NEW_STACK,
    NO_LIMIT,
    NO_PLAY,
    SHORTEST_REACTION,
    SLOT,
    WILD,
    Game,
    Happening,
    Table,
)
from cardslap_simulate.kernels.following import Course, is_followed, note_end, note_position
from cardslap_simulate.kernels.reactions import add_form, reaction_time
from cardslap_simulate.kernels.series import begin_game, move_ladder, take_tokens

MAX_WORK = 1 << 24  # in events: under half a second, so that progress shows and little is lost


@kernel
def play_games(
    tables: Array,
    reflexes: Array,
    games: Array,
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
    table, game = tables[0], games[0]
    columns, totals, bonuses, tokens, deficits, round_scores = out
    work = 0
    for index in range(*rows):
        start(game.stream, seed, first_game + index)
        seats = draws[begin_game(game.standing, draws, index)]
        for seat in range(table.players):
            table.seats[seat] = seats[seat]
            add_form(game.stream, table.seats[seat].reactions)
            tokens[seat, index] = game.standing.tokens[seat]
        play_game(table, reflexes, game, round_scores, log, course)
        if is_followed(course):
            note_end(course, index, game.total)
        store_row(columns, index, game.row)
        for seat in range(table.players):
            totals[seat, index] = game.total[seat]
            deficits[seat, index] = game.deficit[seat]
            bonuses[seat, index] = game.standing.handicap[seat]
        if game.row.winner != NOBODY:
            move_ladder(game.standing, table.players, ~(1 << game.row.winner))
        work += MAX_EVENTS - game.events_left
        if work > MAX_WORK:
            return index + 1
    return rows[1]


@inlined
def play_game(table: Table, reflexes: Array, game: Game, round_scores: Array, log: Array, course: Course) -> None:
    row = game.row
    row.drawn = row.timed_out = row.rounds = row.stalled_rounds = row.clock = row.cards = row.lost_races = 0
    row.spread = row.margin = row.winner_deficit = row.lead_changes = row.decided = 0
    row.winner = last_leader = NOBODY
    game.events_left = MAX_EVENTS
    for seat in range(table.players):
        game.total[seat] = game.deficit[seat] = 0

    has_reached_end, highest = False, 0
    time_limit = table.seats[0].time_limit
    while row.rounds < table.max_rounds:
        if is_followed(course):
            note_position(course, row.clock, game.total)
        game.time_left = NO_LIMIT if has_reached_end else time_limit - row.clock  # a tie is played on in whole rounds
        for seat in range(table.players):  # only a standing with a round still to play counts
            game.deficit[seat] = max(game.deficit[seat], highest - game.total[seat])
        if not play_round(table, reflexes, game, log):
            row.clock += game.now
            return
        highest = score_round(table, game, round_scores, log)
        leader = sole_leader(game.total, (1 << table.players) - 1, NOBODY)
        if leader not in (last_leader, NOBODY):
            row.lead_changes += last_leader != NOBODY
            last_leader = leader
            row.decided = row.clock
        if table.rounds:
            has_reached_end |= row.rounds == table.rounds
        else:
            has_reached_end |= highest >= table.target
        if row.clock >= time_limit and not has_reached_end:
            has_reached_end = True
            row.timed_out = 1
        if has_reached_end and leader != NOBODY:
            row.winner = leader
            row.winner_deficit = game.deficit[leader]
            return
        if has_reached_end and not table.play_on:
            row.drawn = 1
            return


@inlined
def play_round(table: Table, reflexes: Array, game: Game, log: Array) -> bool:
    """Returns whether the round reached its end, and was not cut."""
    clear_table(table, game)
    game.now = 0
    for seat in range(table.players):
        deal(table, game, game.hands[seat], table.seats[seat].hand_size)
        game.due[seat] = 0
    record(table, game, log, Happening.ROUND, NOBODY, 0, 0, 0)
    while game.events_left:
        game.events_left -= 1
        seat = next_to_act(table, game)
        hand = game.hands[unsigned(seat)]
        if hand.play == NO_PLAY:
            look(table, reflexes, game, log, seat)
        elif land(table, game, log, seat):
            if in_piles(hand) == 0 and not (table.play_out_hand and hand.held):
                game.rounds_ended[seat] += 1
                record(table, game, log, Happening.OUT, seat, 0, 0, 0)
                return True
            if game.now >= game.time_left:
                game.row.timed_out = 1
                record(table, game, log, Happening.TIME, NOBODY, 0, 0, 0)
                return True
            if is_stalled(game):
                game.row.stalled_rounds += 1
                record(table, game, log, Happening.STALL, NOBODY, 0, 0, 0)
                return True
    return False


@inlined
def next_to_act(table: Table, game: Game) -> int:
    """Moves the clock to the next event, and returns whose it is. Ties go at random."""
    now, ready = game.due[0], 1
    for seat in range(1, table.players):
        due = game.due[seat]
        ready = choose(due < now, 0, ready) | ((due <= now) << seat)
        now = choose(due < now, due, now)
    game.now = now
    return any_of(game.stream, ready) if without_lowest(ready) else lowest(ready)


@inlined
def look(table: Table, reflexes: Array, game: Game, log: Array, seat: int) -> None:
    player, hand = table.seats[unsigned(seat)], game.hands[unsigned(seat)]
    bits = draw(game.stream)
    wait = reaction_time(reflexes, player.reactions, bits, 0, SHORTEST_REACTION)
    plays = 0 if happens(bits, player.miss) else best_plays(table, game, player, hand)
    if plays:
        hand.play = any_of(game.stream, plays)
        hand.aimed_at = game.serial[unsigned(hand.play) % unsigned(SLOT)]
        hand.idle_looks = 0
        wait += player.reach_time + game.standing.tokens[unsigned(seat)] * game.standing.token_time
    else:
        hand.idle_looks += 1
        if in_piles(hand):
            slot = unsigned(any_of(game.stream, least_wanted(player, hand))) // unsigned(SLOT)
            card = junk_card(hand, slot)
            draw_card(table, game, hand, slot)
            wait += player.junk_time + player.draw_time
            record(table, game, log, Happening.JUNK, seat, card, 0, 0)
    game.due[unsigned(seat)] = game.now + wait


@inlined
def land(table: Table, game: Game, log: Array, seat: int) -> bool:
    """Returns whether the card was played. After a lost race the player is still due, and so looks at once."""
    hand = game.hands[unsigned(seat)]
    slot, aim = divmod(unsigned(hand.play), unsigned(SLOT))
    card = hand.card_in[slot]
    hand.play = NO_PLAY
    still_fits = has(game.takes[unsigned(card)], aim) & (game.serial[aim] == hand.aimed_at)
    if not still_fits:
        game.row.lost_races += 1
        record(table, game, log, Happening.LOST_RACE, seat, card, choose(aim == NEW_STACK, -1, aim), 0)
        return False

    give_up(hand, slot)
    game.row.cards += 1
    game.unplayed[unsigned(card)] -= 1
    opens = aim == NEW_STACK
    place = choose(opens, lowest(~game.stacks), aim)
    wild_number = choose(table.wild_captures != 0, 5, game.top[unsigned(place)] + 1)
    number = choose(opens, 1, choose(card == WILD, wild_number, card))
    game.height[unsigned(place)] += 1
    height = game.height[unsigned(place)]
    kind = Happening.OPEN if opens else Happening.BUILD
    wait = 0
    if number == 5:
        hand.taken += height
        game.five_takes[seat] += card == 5
        game.wild_takes[seat] += card == WILD
        game.serial[place] += 1
        game.height[place] = number = 0
        kind = Happening.TAKE
        wait = table.pickup_time
        if game.standing.catch_up:
            take_tokens(game.standing, table.players, 1 << seat, (1 << table.players) - 1, height)
    show(table, game, place, number)
    if in_piles(hand):
        draw_card(table, game, hand, slot)
        wait += table.seats[unsigned(seat)].draw_time
    game.due[unsigned(seat)] = game.now + wait
    record(table, game, log, kind, seat, card, place, height)
    return True


@inlined
def score_round(table: Table, game: Game, round_scores: Array, log: Array) -> int:
    """Returns the highest total."""
    row = game.row
    for seat in range(table.players):
        player, hand = table.seats[seat], game.hands[seat]
        against = in_piles(hand) + (hand.held if table.hand_counts else 0)
        if player.forgiven:
            against = 0
        earned = max(hand.taken * player.points_per_card - against, table.lowest_score)
        score = earned + game.standing.handicap[seat]
        round_scores[seat, score - table.lowest_score] += 1
        game.total[seat] += score
        record(table, game, log, Happening.SCORE, seat, 0, 0, score)
    row.rounds += 1
    row.clock += game.now + table.shuffle_time

    highest = last = game.total[0]
    second = min(game.total[0], game.total[1])
    for seat in range(1, table.players):
        total = game.total[seat]
        second = max(second, min(highest, total))
        highest = max(highest, total)
        last = min(last, total)
    row.spread = highest - last
    row.margin = highest - second
    return highest


@inlined
def record(
    table: Table, game: Game, log: Array, kind: Happening, seat: int, card: int, place: int, amount: int
) -> None:
    if len(log):
        _write_down(table, game, log, kind, seat, card, place, amount)


@seldom
def _write_down(
    table: Table, game: Game, log: Array, kind: Happening, seat: int, card: int, place: int, amount: int
) -> None:
    """Events that do not fit are only counted."""
    if game.events < len(log):
        event = log[game.events]
        event.kind = kind.value
        event.seat = seat
        event.card = card
        event.amount = amount
        event.clock = game.row.clock + game.now
        event.round = game.row.rounds + 1
        event.stack = place
        event.shows = game.top[max(place, 0)]
        for player in range(table.players):
            hand = game.hands[player]
            event.left[player] = hand.held + in_piles(hand)
            event.taken[player] = hand.taken
            event.total[player] = game.total[player]
            event.tokens[player] = game.standing.tokens[player]
    game.events += 1
