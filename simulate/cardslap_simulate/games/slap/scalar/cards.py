"""Laying cards, what they show, and taking them."""

from cardslap_simulate.compiling.bits import NOBODY, choose, has, lowest, next_after, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined, unsigned
from cardslap_simulate.games.slap.deck import MAX_KINDS
from cardslap_simulate.games.slap.scalar.recorder import record
from cardslap_simulate.games.slap.scalar.state import (
    MAX_SUM,
    MIDDLE,
    MORE_SHIFT,
    NO_KIND,
    NUMBER_SHIFT,
    OWN_PILE,
    PART_BITS,
    POT,
    Game,
    Happening,
)
from cardslap_simulate.players.player import MAX_PLAYERS
from cardslap_simulate.slapping.scalar.hands import append, shuffle_pile, take_pile, take_top
from cardslap_simulate.slapping.scalar.rows import note_leader


@inlined
def kind_of(parts: int) -> int:
    """Of the first."""
    return parts & ((1 << NUMBER_SHIFT) - 1)


@inlined
def number_of(parts: int) -> int:
    return (((parts >> NUMBER_SHIFT) & 0xFF) ^ 0x80) - 0x80


@inlined
def _more_parts(card: int, has_parts: bool) -> int:
    """Those after the first. Each has a number, so none is 0."""
    return card >> MORE_SHIFT if has_parts else 0


@inlined
def cards_of(game: Game, seat: int) -> int:
    return game.held[unsigned(seat)] + game.held[unsigned(OWN_PILE + seat)]


@inlined
def count_cards(game: Game) -> None:
    for seat in range(game.table.players):
        game.cards[seat] = cards_of(game, seat)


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
def lay(game: Game, log: Array, layer: int, own_piles: bool, has_parts: bool) -> int:
    """Step 1. Returns the triggers that show. The holders must be found afterwards."""
    table = game.table
    if not has(game.stocked, layer):
        take_own_pile(game, layer, layer)
        record(game, log, Happening.TURN_OVER, layer, 0, 0)
    card = from_stock(game, layer)
    game.row.cards += 1
    game.row.clock += table.flip_time[unsigned(layer)]
    if not has(game.stocked, layer):
        game.emptied_at[layer] = game.row.cards

    showing, kinds = _shown_by_a_kind(game, card), 1 << kind_of(card)
    more = _more_parts(card, has_parts)
    while more:
        showing |= _shown_by_a_kind(game, more)
        kinds |= 1 << kind_of(more)
        more >>= PART_BITS
    game.laid_kinds = kinds
    showing |= _lay_on_own_pile(game, layer, card, has_parts) if own_piles else _lay_in_the_middle(game, card, kinds)
    record(game, log, Happening.LAY, layer, card, showing)
    if table.chant_length:
        game.call = choose(game.call + 1 < table.chant_length, game.call + 1, 0)
    return showing


@inlined
def _shown_by_a_kind(game: Game, parts: int) -> int:
    table, kind = game.table, kind_of(parts)
    showing = table.triggers_of_kind[unsigned(kind)]
    if table.chant_triggers:
        showing |= choose(table.chant[unsigned(game.call)] == kind, table.chant_triggers, 0)
    return showing


@inlined
def _lay_in_the_middle(game: Game, card: int, kinds: int) -> int:
    table = game.table
    append(game, MIDDLE, card)
    showing = choose(kinds & game.top_kinds != 0, table.pair_triggers, 0)
    showing |= choose(kinds & game.second_kinds & ~game.top_kinds != 0, table.sandwich_triggers, 0)
    game.second_kinds, game.top_kinds = game.top_kinds, kinds
    return showing


@inlined
def _lay_on_own_pile(game: Game, layer: int, card: int, has_parts: bool) -> int:
    hide_top_card(game, layer, has_parts)
    append(game, OWN_PILE + layer, card)
    showing = choose(topped_alike(game, card, has_parts) != 0, game.table.pair_triggers, 0)
    game.top[unsigned(layer)] = card
    _show_part(game, layer, card)
    more = _more_parts(card, has_parts)
    while more:
        _show_part(game, layer, more)
        more >>= PART_BITS
    game.with_pile |= 1 << layer
    return showing | _sums_showing(game)


@inlined
def topped_alike(game: Game, card: int, has_parts: bool) -> int:
    """The seats whose top cards share a kind with this one."""
    seats = game.topped_by[unsigned(kind_of(card))]
    more = _more_parts(card, has_parts)
    while more:
        seats |= game.topped_by[unsigned(kind_of(more))]
        more >>= PART_BITS
    return seats & game.table.everyone  # the last seat is the sign of 16 bits


@inlined
def _show_part(game: Game, seat: int, parts: int) -> None:
    if game.table.pair_triggers:
        game.topped_by[unsigned(kind_of(parts))] |= 1 << seat
    _add_to_sum(game, kind_of(parts), number_of(parts))


@inlined
def _hide_part(game: Game, seat: int, parts: int) -> None:
    if game.table.pair_triggers:
        game.topped_by[unsigned(kind_of(parts))] &= ~(1 << seat)
    _add_to_sum(game, kind_of(parts), -number_of(parts))


@inlined
def hide_top_card(game: Game, seat: int, has_parts: bool) -> None:
    """As it is covered or taken. With no pile, `top` is NO_KIND and has no number."""
    card = game.top[unsigned(seat)]
    _hide_part(game, seat, card)
    more = _more_parts(card, has_parts)
    while more:
        _hide_part(game, seat, more)
        more >>= PART_BITS
    game.top[unsigned(seat)] = NO_KIND


@inlined
def _add_to_sum(game: Game, kind: int, number: int) -> None:
    before = game.top_sum[unsigned(kind)]
    game.top_sum[unsigned(kind)] = before + number
    has_changed = (_triggers_of_sum(game, before) != 0) != (_triggers_of_sum(game, before + number) != 0)
    game.summed ^= has_changed << (kind % MAX_KINDS)  # NO_KIND never changes


@inlined
def _triggers_of_sum(game: Game, total: int) -> int:
    return game.table.triggers_of_sum[unsigned(MAX_SUM + total)]


@inlined
def _sums_showing(game: Game) -> int:
    showing, kinds = 0, game.summed
    while kinds:
        showing |= _triggers_of_sum(game, game.top_sum[unsigned(lowest(kinds))])
        kinds = without_lowest(kinds)
    return showing


@inlined
def take_own_pile(game: Game, taker: int, owner: int) -> None:
    """One that is not empty."""
    hide_top_card(game, owner, game.table.has_parts != 0)
    take_pile(game, taker, OWN_PILE + owner)
    game.with_pile &= ~(1 << owner)
    game.stocked |= 1 << taker


@inlined
def cards_at_stake(game: Game, owners: int) -> int:
    """All that `take` would give."""
    cards = game.held[POT] + game.held[MIDDLE]
    owners &= game.with_pile
    while owners:
        cards += game.held[OWN_PILE + lowest(owners)]
        owners = without_lowest(owners)
    return cards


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
    game.top_kinds = game.second_kinds = game.pile_kinds = 0
    game.pile_began = game.row.cards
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
