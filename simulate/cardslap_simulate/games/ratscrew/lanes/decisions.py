"""What Ratscrew players decide, in lanes: when to slap unseen, which piles to let go, and when to give up."""

from collections.abc import Iterator
from typing import Any

from numpy import int32

from cardslap_simulate.compiling.lanes.sets import EMPTY, has_bit, union
from cardslap_simulate.compiling.lanes.stream import draw, happens
from cardslap_simulate.compiling.lanes.vectors import choose, minimum, only, rarely
from cardslap_simulate.compiling.stream import CERTAIN
from cardslap_simulate.games.ratscrew.lanes.state import NEVER
from cardslap_simulate.kernels.lanes_series import AllLanes


def _what_gamblers_await(chunk: AllLanes, game: Any, allowed: Any) -> Iterator[tuple[Any, Any]]:
    """For each seat, the first card that they might slap unseen, and the ranks of which one must be down by then."""
    tactics = chunk.table.tactics
    with_cards = allowed & game.holders & tactics.gamble_with_cards.to(int32)
    when_out = allowed & ~game.holders & tactics.gamble_when_out.to(int32)
    for number, seat in enumerate(chunk.seats):
        pile_is_big_enough = game.pile_began + tactics.gamble_pile[number].to(int32)
        first = choose(with_cards & seat, pile_is_big_enough, choose(when_out & seat, 0, NEVER))
        yield first, choose(with_cards & seat, tactics.gamble_after[number].to(int32), EMPTY)


def watch_for_gambles(chunk: AllLanes, game: Any, allowed: Any) -> None:
    """Has laying stop at any card on which one of these seats may gamble."""
    game.awaited = EMPTY
    for first, ranks in _what_gamblers_await(chunk, game, allowed):
        game.stop_at = minimum(game.stop_at, choose(ranks, NEVER, first))
        game.awaited |= ranks


def find_gamblers(chunk: AllLanes, game: Any, allowed: Any) -> None:
    """Those of these seats who slap the top card unseen."""
    game.gamblers = EMPTY
    for number, (first, ranks) in enumerate(_what_gamblers_await(chunk, game, allowed)):
        seat, chance = chunk.seats[number], chunk.table.tactics.gamble_chance[number].to(int32)
        is_ripe = (game.cards >= first) & ((ranks == EMPTY) | has_bit(ranks, game.pile_kinds))
        game.gamblers |= choose(is_ripe & (chance == CERTAIN), seat, EMPTY)
        with rarely(is_ripe & (chance != CERTAIN)):
            game.gamblers |= choose(happens(draw(game.stream), chance), seat, EMPTY)


def who_lets_go(chunk: AllLanes, game: Any) -> Any:
    """Those for whom so few cards are not worth a slap."""
    cards, min_pile = game.pile_end - game.pile_start, chunk.table.tactics.min_pile
    choosy = union(choose(cards < min_pile[number].to(int32), seat, EMPTY) for number, seat in enumerate(chunk.seats))
    return choosy & game.holders & ~game.gamblers


def let_players_give_up(chunk: AllLanes, game: Any) -> None:
    """Those who did so before the top card. Nothing happened on the pass's others, so they needed no look."""
    before_it = game.clock + (game.elapsed - game.flip_time[game.turn])
    fed_up = union(choose(before_it >= game.gives_up_at[seat], seat, EMPTY) for seat in chunk.seats)
    game.retired |= fed_up & ~game.holders_before
    game.may_come_back &= ~game.retired


def renew_patience(chunk: AllLanes, game: Any) -> None:
    """Of those who began this pass with cards, and so may have run out just now."""
    for seat in chunk.seats:
        with only(has_bit(game.holders_before, seat)):
            game.gives_up_at[seat] = game.clock + game.gives_up_after[seat]
