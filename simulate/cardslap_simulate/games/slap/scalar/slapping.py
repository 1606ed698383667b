"""Steps 2 and 3 of a card: the race, and false slaps."""

from cardslap_simulate.compiling.bits import NOBODY, choose, has, lowest, next_after, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined
from cardslap_simulate.compiling.stream import happens
from cardslap_simulate.games.slap.scalar.cards import cards_at_stake, find_holders, first_from, from_stock
from cardslap_simulate.games.slap.scalar.decisions import who_lets_go
from cardslap_simulate.games.slap.scalar.recorder import record
from cardslap_simulate.games.slap.scalar.state import POT, Game, Happening
from cardslap_simulate.kernels.reactions import reaction_time
from cardslap_simulate.kernels.series import take_tokens
from cardslap_simulate.slapping.scalar.hands import append
from cardslap_simulate.slapping.scalar.races import as_hand, count_patterns, delayed, draw_next_race, seat_of, time_of
from cardslap_simulate.slapping.scalar.state import NEVER


@inlined
def may_race(game: Game) -> int:
    return game.table.everyone if game.table.sheds or game.table.slap_in else game.holders


@inlined
def race(
    game: Game, reflexes: Array, log: Array, layer: int, showing: int, racers: int, gamblers: int, at_stake: int
) -> tuple[int, int]:
    """Returns whose hand was first and who takes the stake. Both are NOBODY if nobody noticed."""
    table, trigger = game.table, lowest(showing)
    count_patterns(game.shown, showing)
    cards = cards_at_stake(game, at_stake) if game.standing.catch_up | table.tactics.choosy else 0
    letting_go = who_lets_go(game, log, racers & ~gamblers, showing, cards)
    earliest, noticers, seats = NEVER, 0, racers
    while seats:
        seat = lowest(seats)
        sees_it = happens(game.race_draw[seat], table.notices[trigger][seat])
        notices = has(((sees_it << seat) & ~letting_go) | gamblers, seat)
        game.hand[seat] = _hand(game, reflexes, seat, layer, trigger, has(gamblers, seat))
        earliest = min(earliest, choose(notices, game.hand[seat], NEVER))
        noticers |= notices << seat
        seats = without_lowest(seats)
    draw_next_race(game, reflexes, racers)
    if not noticers:
        count_patterns(game.unslapped, showing)
        record(game, log, Happening.NO_SLAP, NOBODY, 0, showing)
        return NOBODY, NOBODY

    first = seat_of(earliest)
    game.slaps_won[first] += 1
    game.row.clock += time_of(earliest)
    if not table.sheds:
        if game.standing.catch_up:
            take_tokens(game.standing, table.players, 1 << first, may_race(game), cards)
        record(game, log, Happening.SLAP, first, time_of(earliest), showing)
        return first, first

    record(game, log, Happening.SLAP, first, time_of(earliest), showing)
    latest = _latest_hand(game, racers & ~(1 << first), noticers, time_of(earliest))
    slowest = seat_of(latest)
    game.row.clock += time_of(latest) - time_of(earliest)
    if game.standing.catch_up:
        take_tokens(game.standing, table.players, racers & ~(1 << slowest), table.everyone, cards)
    record(game, log, Happening.SLOWEST, slowest, time_of(latest), 0)
    return first, slowest


@inlined
def _hand(game: Game, reflexes: Array, seat: int, layer: int, trigger: int, gambles: bool) -> int:
    table, bits = game.table, game.race_draw[seat]
    delay = table.delay[trigger][seat] + choose(seat == layer, table.own_card_time[seat], 0)
    time = reaction_time(reflexes, table.reactions[seat], bits, delay, 0)
    time = choose(gambles, table.tactics.gamble_time[seat], time)
    time += table.action_time[trigger] + game.standing.tokens[seat] * game.standing.token_time
    return as_hand(time, bits, seat)


@inlined
def _latest_hand(game: Game, seats: int, noticers: int, first_time: int) -> int:
    """Whoever did not notice starts only when they see the first hand land."""
    latest = 0
    while seats:
        seat = lowest(seats)
        latest = max(latest, delayed(game.hand[seat], choose(has(noticers, seat), 0, first_time)))
        seats = without_lowest(seats)
    return latest


@inlined
def make_false_slaps(game: Game, log: Array, layer: int, offenders: int) -> int:
    """From the layer round. Returns who must take the cards for theirs, or NOBODY."""
    table = game.table
    while offenders:
        seat = first_from(layer, offenders)
        offenders ^= 1 << seat
        if not has(may_race(game), seat):
            continue
        game.row.mistakes += 1
        game.row.clock += table.penalty_time
        is_forgiven = has(table.forgiven, seat)
        paid = 0 if is_forgiven or table.sheds else _pay(game, seat)
        record(game, log, Happening.FALSE_SLAP, seat, paid, 0)
        if table.sheds and not is_forgiven:
            return seat
    return NOBODY


@inlined
def _pay(game: Game, offender: int) -> int:
    """As far as their stock lasts. Returns the cards paid."""
    before = game.held[offender]
    if game.table.pays:
        receivers = game.holders & ~(1 << offender)
        while receivers and game.held[offender]:
            receiver = next_after(offender, receivers)
            append(game, receiver, from_stock(game, offender))
            game.stocked |= 1 << receiver
            receivers ^= 1 << receiver
    elif before:
        append(game, POT, from_stock(game, offender))
    find_holders(game)
    return before - game.held[offender]
