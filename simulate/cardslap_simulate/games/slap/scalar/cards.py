"""Laying cards, what they show, and taking them."""

from cardslap_simulate.compiling.bits import NOBODY, choose, has, lowest, next_after, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined, unsigned
from cardslap_simulate.games.slap.scalar.recorder import record
from cardslap_simulate.games.slap.scalar.state import MIDDLE, NO_KIND, NUMBER_SHIFT, OWN_PILE, POT, Game, Happening
from cardslap_simulate.players.player import MAX_PLAYERS
from cardslap_simulate.slapping.scalar.hands import append, shuffle_pile, take_pile, take_top
from cardslap_simulate.slapping.scalar.rows import note_leader


@inlined
def kind_of(card: int) -> int:
    return card & 0xFF


@inlined
def number_of(card: int) -> int:
    return (card >> NUMBER_SHIFT) & 0xFF


@inlined
def cards_of(game: Game, seat: int) -> int:
    return game.held[unsigned(seat)] + game.held[unsigned(OWN_PILE + seat)]


@inlined
def first_from(layer: int, seats: int) -> int:
    """The first of some seats, from the layer round."""
    return next_after((layer - 1) % MAX_PLAYERS, seats)


@inlined
def from_stock(game: Game, seat: int) -> int:
    """Its top card."""
    card = take_top(game, seat)
    if game.held[unsigned(seat)] == 0:
        game.last[unsigned(seat)] = seat
        game.stocked &= ~(1 << seat)
    return card


@inlined
def find_holders(game: Game) -> None:
    game.holders = game.stocked | game.with_pile


@inlined
def lay(game: Game, log: Array, layer: int) -> int:
    """Step 1. Returns the triggers that show."""
    table = game.table
    if not has(game.stocked, layer):
        take_own_pile(game, layer, layer)
        record(game, log, Happening.TURN_OVER, layer, 0, 0)
    card = from_stock(game, layer)
    game.row.cards += 1
    game.row.clock += table.flip_time[unsigned(layer)]
    if not has(game.stocked, layer):
        game.emptied_at[layer] = game.row.cards

    showing = table.triggers_of_kind[unsigned(kind_of(card))]
    showing |= _lay_on_own_pile(game, layer, card) if table.own_piles else _lay_in_the_middle(game, card)
    showing |= choose(table.chant[unsigned(game.call)] == kind_of(card), table.chant_triggers, 0)
    find_holders(game)
    record(game, log, Happening.LAY, layer, card, showing)
    game.call = choose(game.call + 1 < table.chant_length, game.call + 1, 0)
    return showing


@inlined
def _lay_in_the_middle(game: Game, card: int) -> int:
    table, kind = game.table, kind_of(card)
    append(game, MIDDLE, card)
    if_no_pair = choose(kind == game.second_kind, table.sandwich_triggers, 0)
    showing = choose(kind == game.top_kind, table.pair_triggers, if_no_pair)
    game.second_kind, game.top_kind = game.top_kind, kind
    return showing


@inlined
def _lay_on_own_pile(game: Game, layer: int, card: int) -> int:
    kind = unsigned(kind_of(card))
    _hide_top_card(game, layer)
    append(game, OWN_PILE + layer, card)
    showing = choose(game.topped_by[kind] != 0, game.table.pair_triggers, 0)
    game.top[unsigned(layer)] = card
    game.topped_by[kind] |= 1 << layer
    game.top_sum[kind] += number_of(card)
    game.with_pile |= 1 << layer
    return showing | _sums_showing(game)


@inlined
def _hide_top_card(game: Game, seat: int) -> None:
    """As it is covered or taken. With no pile, `top` is NO_KIND and has no number."""
    card = game.top[unsigned(seat)]
    game.topped_by[unsigned(kind_of(card))] &= ~(1 << seat)
    game.top_sum[unsigned(kind_of(card))] -= number_of(card)
    game.top[unsigned(seat)] = NO_KIND


@inlined
def _sums_showing(game: Game) -> int:
    table, showing = game.table, 0
    triggers = table.sum_triggers
    while triggers:
        trigger = lowest(triggers)
        for seat in range(table.players):
            showing |= (game.top_sum[unsigned(kind_of(game.top[seat]))] == table.sum_wanted[trigger]) << trigger
        triggers = without_lowest(triggers)
    return showing


@inlined
def take_own_pile(game: Game, taker: int, owner: int) -> None:
    """One that is not empty."""
    _hide_top_card(game, owner)
    take_pile(game, taker, OWN_PILE + owner)
    game.with_pile &= ~(1 << owner)
    game.stocked |= 1 << taker


@inlined
def take(game: Game, log: Array, taker: int, layer: int, owners: int) -> None:
    """Step 4. `owners` are those whose own piles are at stake."""
    before = game.held[taker]
    for pile in (POT, MIDDLE):
        if game.held[pile]:
            take_pile(game, taker, pile)
            game.stocked |= 1 << taker
    owners &= game.with_pile
    while owners:
        owner = first_from(layer, owners)
        take_own_pile(game, taker, owner)
        owners ^= 1 << owner
    game.top_kind = game.second_kind = NO_KIND
    game.call = 0
    find_holders(game)

    game.row.piles += 1
    game.row.clock += game.table.pickup_time
    leader = who_is_ahead(game)
    if leader != NOBODY:
        note_leader(game, leader)
    record(game, log, Happening.COLLECT, taker, game.held[taker] - before, 0)


@inlined
def who_is_ahead(game: Game) -> int:
    """With strictly most cards, or when shedding fewest. Else NOBODY."""
    sign = -1 if game.table.sheds else 1
    ahead, best = 0, sign * cards_of(game, 0)
    for seat in range(1, game.table.players):
        standing = sign * cards_of(game, seat)
        ahead = choose(standing > best, seat, choose(standing == best, NOBODY, ahead))
        best = max(best, standing)
    return ahead


@inlined
def shuffle_own_piles(game: Game, log: Array) -> None:
    """Into stocks, when nobody has one left."""
    while game.with_pile:
        seat = lowest(game.with_pile)
        shuffle_pile(game, OWN_PILE + seat)
        take_own_pile(game, seat, seat)
    game.row.clock += game.table.pickup_time
    record(game, log, Happening.SHUFFLE, NOBODY, 0, 0)
