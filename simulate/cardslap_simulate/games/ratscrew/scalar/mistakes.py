"""Step 4 of a card: false slaps, cards out of turn, and what they cost.

Mistakes are rare, so each player draws how many cards pass until their next one, not a chance on every card.
A mistake that falls on a card with a pattern is dropped, which leaves the chance on other cards as it was.
"""

from cardslap_simulate.compiling.bits import NOBODY, choose, has, lowest, next_after, size, without_lowest
from cardslap_simulate.compiling.jit import Array, inlined
from cardslap_simulate.compiling.stream import draw, exponential, happens
from cardslap_simulate.games.ratscrew.scalar.hands import append, burn, note_if_empty, take_top
from cardslap_simulate.games.ratscrew.scalar.recorder import record
from cardslap_simulate.games.ratscrew.scalar.slapping import may_slap
from cardslap_simulate.games.ratscrew.scalar.state import NEVER, Game, Happening
from cardslap_simulate.players.player import MAX_PLAYERS

_LONGEST_GAP = 1e15  # in cards: longer than any game, and short of overflowing


@inlined
def plan_mistakes(game: Game, seats: int) -> None:
    """Draws the card of these players' next mistake, and finds whose comes first of all."""
    while seats:
        seat = lowest(seats)
        gap = min(game.next_gap * game.table.mistake_gap[seat], _LONGEST_GAP)
        game.mistake_at[seat] = game.row.cards + 1 + int(gap)
        game.next_gap = exponential(game.stream)
        seats = without_lowest(seats)

    earliest, offenders = NEVER, 0
    seats = game.table.everyone
    while seats:
        seat = lowest(seats)
        card = game.mistake_at[seat]
        offenders = choose(card < earliest, 0, offenders) | ((card <= earliest) << seat)
        earliest = choose(card < earliest, card, earliest)
        seats = without_lowest(seats)
    game.next_mistake = earliest
    game.next_offenders = offenders


@inlined
def make_mistakes(game: Game, log: Array, layer: int, mistaken: int, gamblers: int) -> int:
    """From the layer round. Returns those who made a false slap."""
    false_slappers = 0
    offenders = mistaken | gamblers
    before_layer = (layer - 1) % MAX_PLAYERS
    while offenders:
        seat = next_after(before_layer, offenders)
        offenders ^= 1 << seat
        if has(gamblers, seat) or happens(draw(game.stream), game.table.false_slap_share[seat]):
            if not (has(may_slap(game), seat) and game.table.patterns[seat]):
                continue
            kind = Happening.FALSE_SLAP
            false_slappers |= 1 << seat
            _bar_from_slapping(game, seat)
        elif has(game.holders, seat):
            kind = Happening.OUT_OF_TURN
        else:
            continue
        paid = _penalise(game, seat, layer)
        record(game, log, kind, seat, paid, 0)
    return false_slappers


@inlined
def who_is_given_the_pile(game: Game, layer: int, false_slappers: int) -> int:
    """With `false_slap_pile: given`. It is NOBODY if the pile stays."""
    blameless = (game.holders | (1 << layer)) & ~false_slappers
    if not (false_slappers & ~game.table.forgiven and blameless):
        return NOBODY
    return layer if has(blameless, layer) else next_after(layer, blameless)


@inlined
def _bar_from_slapping(game: Game, seat: int) -> None:
    """Lockouts and strikes, after a false slap."""
    if game.table.lockout:
        game.locked_out |= 1 << seat
    if not has(game.holders, seat):
        game.strikes[seat] += 1
    if game.strikes[seat] >= game.table.strikes:
        game.may_come_back &= ~(1 << seat)


@inlined
def _penalise(game: Game, offender: int, layer: int) -> int:
    """Returns the cards paid."""
    table, before = game.table, game.held[offender]
    game.row.mistakes += 1
    game.row.clock += table.penalty_time
    if has(table.forgiven, offender):
        return 0

    receivers = game.holders & ~(1 << offender)
    if table.penalty_to_opponents:
        _give_cards(game, offender, receivers)
    elif table.penalty_to_layer and has(receivers, layer):
        _give_cards(game, offender, 1 << layer)
    else:
        burn(game, offender, min(table.penalty_cards, before))
    note_if_empty(game, offender)
    return before - game.held[offender]


@inlined
def _give_cards(game: Game, offender: int, receivers: int) -> None:
    """A card to each in turn, as far as the offender's hand lasts."""
    seat = offender
    for _ in range(min(game.table.penalty_cards * size(receivers), game.held[offender])):
        seat = next_after(seat, receivers)
        game.fewest[seat] = min(game.fewest[seat], game.held[seat])
        append(game, seat, take_top(game, offender))
