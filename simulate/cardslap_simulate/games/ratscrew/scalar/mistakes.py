"""Step 4 of a card: false slaps, cards out of turn, and what they cost."""

from cardslap_simulate.compiling.bits import NOBODY, has, next_after, size
from cardslap_simulate.compiling.jit import Array, inlined
from cardslap_simulate.compiling.stream import draw, happens
from cardslap_simulate.games.ratscrew.scalar.hands import burn, note_if_empty
from cardslap_simulate.games.ratscrew.scalar.recorder import record
from cardslap_simulate.games.ratscrew.scalar.slapping import may_slap
from cardslap_simulate.games.ratscrew.scalar.state import Game, Happening
from cardslap_simulate.players.player import MAX_PLAYERS
from cardslap_simulate.slapping.scalar.hands import append, take_top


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
