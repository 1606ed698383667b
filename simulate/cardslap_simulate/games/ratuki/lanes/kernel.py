"""Plays Ratuki in lanes. It follows "A round" in docs/ratuki.md."""

from typing import Any

from numpy import int32

from cardslap_simulate.compiling.jit import layout
from cardslap_simulate.compiling.lanes.memory import Lanes
from cardslap_simulate.compiling.lanes.sets import (
    EMPTY,
    has_bit,
    lowest_bit,
    number_of,
    sole_leader_bit,
    union,
    without_lowest,
)
from cardslap_simulate.compiling.lanes.stream import any_of, draw, happens
from cardslap_simulate.compiling.lanes.vectors import choose, count_bits, maximum, minimum, only, rarely
from cardslap_simulate.games.ratuki.lanes import cards
from cardslap_simulate.games.ratuki.lanes.decisions import best_plays, least_wanted
from cardslap_simulate.games.ratuki.lanes.state import (
    CHOOSE,
    DRAW,
    FIVE,
    GOES_ON,
    LAND,
    LOOK,
    NEW_STACK,
    NO_SLOT,
    NOTHING,
    ONE,
    SLOT,
    STALLED,
    TIME_IS_UP,
    WILD,
    Seat,
)
from cardslap_simulate.games.ratuki.scalar.state import NO_LIMIT, SHORTEST_REACTION, Row
from cardslap_simulate.kernels.lanes_reactions import reaction_time, take_reactions
from cardslap_simulate.kernels.lanes_series import AllLanes


def play_games(chunk: AllLanes, lanes: Lanes) -> None:
    """In a pass each game has a landing and then a look, as far as those come next. Mostly they take turns."""
    for _ in chunk.passes():
        for game in lanes.one_by_one(lambda game: (game.ending != GOES_ON) | (game.is_on == 0)):
            with rarely(game.is_on):
                score_round(chunk, game)
                judge(chunk, game)
            with rarely(game.is_on == 0):
                with rarely(chunk.counts(game)):
                    finish_row(chunk, game)
                set_up(chunk, game, chunk.begin_game(game))
            begin_round(chunk, game)
        for game in lanes.together():
            find_next_to_act(chunk, game)
        for game in lanes.together():
            with only(game.to_do == LAND):
                land(chunk, game)
        for game in lanes.together():
            with only(game.to_do == DRAW):
                fill_slot(chunk, game)
        for game in lanes.together():
            find_next_to_act(chunk, game)
        for game in lanes.together():
            with only(game.to_do == LOOK):
                look(chunk, game)
        for game in lanes.together():
            with only(game.to_do == CHOOSE):
                game.chosen = any_of(game.stream, game.options)
        for game in lanes.together():
            with only(game.to_do == CHOOSE):
                aim_or_junk(chunk, game)


def set_up(chunk: AllLanes, game: Any, players: list[Any]) -> None:
    game.is_on = True
    game.drawn = game.rounds = game.stalled_rounds = game.clock = game.cards = game.lost_races = 0
    game.lead_changes = game.decided = game.has_reached_end = game.timed_out = 0
    game.time_limit = players[0].time_limit
    game.winner = game.leader = EMPTY
    for seat, player in zip(chunk.seats, players, strict=True):
        take_reactions(chunk, game, game.seats[seat].reactions, player.reactions)
        for field in layout(Seat).names or ():
            if field != "reactions":
                setattr(game.seats[seat], field, getattr(player, field))
        game.total[seat] = game.deficit[seat] = 0


def begin_round(chunk: AllLanes, game: Any) -> None:
    highest = maximum(*(game.total[seat] for seat in chunk.seats))
    for seat in chunk.seats:  # only a standing with a round still to play counts
        game.deficit[seat] = maximum(game.deficit[seat], highest - game.total[seat])
    cards.clear_table(chunk, game)
    cards.deal(chunk, game)
    game.now = 0
    game.time_left = choose(game.has_reached_end, NO_LIMIT, game.time_limit - game.clock)
    game.ending = GOES_ON
    for seat in chunk.seats:
        game.due[seat] = game.five_takes[seat] = game.wild_takes[seat] = 0


def find_next_to_act(chunk: AllLanes, game: Any) -> None:
    """Once the last event is done, moves the clock to the next, and finds whose it is. Ties go at random."""
    with only((game.to_do == NOTHING) & (game.ending == GOES_ON)):
        wait = minimum(*(game.due[seat] for seat in chunk.seats))
        game.now += wait
        for seat in chunk.seats:
            game.due[seat] -= wait
        game.seat = union(choose(game.due[seat] == 0, seat, EMPTY) for seat in chunk.seats)
        with rarely(without_lowest(game.seat)):
            game.seat = any_of(game.stream, game.seat)
        game.to_do = choose(game.hands[game.seat].in_flight == NO_SLOT, LOOK, LAND)


def look(chunk: AllLanes, game: Any) -> None:
    player, hand = game.seats[game.seat], game.hands[game.seat]
    bits = draw(game.stream)
    reaction = reaction_time(chunk, player.reactions, bits, 0, SHORTEST_REACTION)
    plays = choose(happens(bits, player.miss), 0, best_plays(chunk, game, player, hand))
    game.aims = plays != 0
    to_junk = choose(cards.in_piles(hand), least_wanted(player, hand), EMPTY)
    game.options = choose(plays, plays, to_junk)
    hand.idle_looks = choose(plays, 0, hand.idle_looks + 1)
    reaching = player.reach_time + chunk.token_time(game, game.seat)
    moving = choose(plays, reaching, choose(game.options, player.junk_time, 0))
    game.due[game.seat] = reaction + moving
    game.to_do = choose(game.options, CHOOSE, NOTHING)


def aim_or_junk(chunk: AllLanes, game: Any) -> None:
    hand = game.hands[game.seat]
    chosen_bit = count_bits(game.chosen - 1)
    slot = chosen_bit // SLOT * SLOT
    with only(game.aims):
        hand.in_flight = slot
        hand.aim = game.chosen >> slot
    with only(game.aims == 0):
        cards.junk_card(chunk, hand, slot)
        game.to_fill = slot
    game.to_do = choose(game.aims, NOTHING, DRAW)


def fill_slot(chunk: AllLanes, game: Any) -> None:
    cards.draw_card(chunk, game, game.hands[game.seat], game.to_fill)
    game.due[game.seat] += game.seats[game.seat].draw_time
    game.to_do = NOTHING


def land(chunk: AllLanes, game: Any) -> None:
    """After a lost race the player is still due, and so looks at once."""
    hand = game.hands[game.seat]
    slot = maximum(hand.in_flight, 0)  # a lane that is held back has NO_SLOT
    aim = hand.aim
    card = cards.card_in(hand, slot)
    fits = has_bit(game.takes[card], aim)
    hand.in_flight = NO_SLOT
    game.lost_races += ~fits
    left = cards.in_piles(hand)
    game.to_fill = slot
    game.to_do = choose(fits & (left != 0), DRAW, NOTHING)
    with only(fits):
        cards.give_up(hand, slot)
        play_card(chunk, game, card, aim)
        is_out = choose(chunk.table.play_out_hand, (left == 0) & (hand.cards == 0), left <= 1)  # once they have drawn
        otherwise = choose(game.now >= game.time_left, TIME_IS_UP, choose(cards.is_stalled(game), STALLED, GOES_ON))
        game.ending = choose(is_out, game.seat, otherwise)


def play_card(chunk: AllLanes, game: Any, card: Any, aim: Any) -> None:
    seat, opens = game.seat, aim == NEW_STACK
    game.cards += 1
    game.unplayed[card] -= 1
    place = choose(opens, lowest_bit(~game.stacks), aim)
    wild_number = FIVE if chunk.shape.wild_captures else cards.number_on(game, place) << 1
    number = choose(opens, ONE, choose(card == WILD, wild_number, card))
    height = game.height[place] + 1
    game.height[place] = choose(number == FIVE, 0, height)
    cards.show(chunk, game, place, number)
    with only(number == FIVE):
        game.hands[seat].taken += height
        game.five_takes[seat] += card == FIVE
        game.wild_takes[seat] += card == WILD
        game.due[seat] = chunk.table.pickup_time.to(int32)
        for other in chunk.seats:
            game.hands[other].aim &= ~place
        chunk.take_token(game, seat, sum(chunk.seats), height)


def score_round(chunk: AllLanes, game: Any) -> None:
    table = chunk.table
    for number, seat in enumerate(chunk.seats):
        hand = game.hands[seat]
        against = cards.in_piles(hand) + choose(table.hand_counts, count_bits(hand.cards), 0)
        against = choose(table.seats[number].forgiven, 0, against)
        earned = maximum(hand.taken * table.seats[number].points_per_card - against, table.lowest_score)
        score = earned + game.handicap[seat]
        game.total[seat] += score
        with only(chunk.counts(game)):
            chunk.round_scores[number * table.score_count + score - table.lowest_score] += 1
            chunk.rounds_ended[number] += game.ending == seat
            chunk.five_takes[number] += game.five_takes[seat]
            chunk.wild_takes[number] += game.wild_takes[seat]
    game.rounds += 1
    game.stalled_rounds += game.ending == STALLED
    game.timed_out |= game.ending == TIME_IS_UP
    game.clock += game.now + table.shuffle_time


def judge(chunk: AllLanes, game: Any) -> None:
    """Finds who leads, and whether the game is over."""
    table = chunk.table
    highest = maximum(*(game.total[seat] for seat in chunk.seats))
    leader = sole_leader_bit(game.total, chunk.seats)
    with only((leader != EMPTY) & (leader != game.leader)):
        game.lead_changes += game.leader != EMPTY
        game.leader = leader
        game.decided = game.clock
    game.has_reached_end |= choose(table.rounds, game.rounds == table.rounds, highest >= table.target)
    with only((game.clock >= game.time_limit) & (game.has_reached_end == 0)):
        game.has_reached_end = game.timed_out = 1
    with only(game.has_reached_end):
        game.winner = leader
        game.drawn = (leader == EMPTY) & (table.play_on == 0)
    game.is_on = (game.winner == EMPTY) & (game.drawn == 0) & (game.rounds < table.max_rounds)


def finish_row(chunk: AllLanes, game: Any) -> None:
    totals = [game.total[seat] for seat in chunk.seats]
    highest, second = maximum(*totals[:2]), minimum(*totals[:2])
    for total in totals[2:]:
        second = maximum(second, minimum(highest, total))
        highest = maximum(highest, total)
    chunk.store_row(
        game,
        Row,
        winner=number_of(game.winner),
        spread=highest - minimum(*totals),
        margin=highest - second,
        winner_deficit=choose(game.winner, game.deficit[game.winner], 0),
    )
    for number, seat in enumerate(chunk.seats):
        chunk.store(game, chunk.totals, number, game.total[seat])
        chunk.store(game, chunk.bonuses, number, game.handicap[seat])
        chunk.store(game, chunk.deficits, number, game.deficit[seat])
        chunk.store_tokens(game, number, seat)
    with only(game.winner):
        chunk.move_ladder(game, ~game.winner)
