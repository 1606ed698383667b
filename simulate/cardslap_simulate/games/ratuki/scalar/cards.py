"""Where Ratuki's cards lie: a player's hand and piles, and the stacks on the table."""

from cardslap_simulate.compiling.bits import choose, lowest, without_lowest
from cardslap_simulate.compiling.jit import inlined, unsigned
from cardslap_simulate.compiling.stream import below
from cardslap_simulate.games.ratuki.scalar.state import NEW_STACK, NO_PLAY, RING, SLOT, WILD, Game, Hand, Table


@inlined
def deal(table: Table, game: Game, hand: Hand, hand_size: int) -> None:
    for index in range(table.deck_size):
        hand.ring[index] = table.deck[index]
    for kind in range(WILD + 1):
        hand.slots[kind] = 0
    hand.draw_top = hand.held = hand.taken = hand.idle_looks = 0
    hand.junk_start = hand.junk_end = table.deck_size
    hand.unshuffled = True
    hand.play = NO_PLAY
    for slot in range(hand_size):
        draw_card(table, game, hand, unsigned(slot))


@inlined
def in_piles(hand: Hand) -> int:
    return hand.junk_end - hand.draw_top


@inlined
def draw_card(table: Table, game: Game, hand: Hand, slot: int) -> None:
    """Fills a slot from piles that are not both empty."""
    if hand.draw_top == hand.junk_start:
        hand.junk_start = hand.junk_end
        hand.unshuffled = table.shuffled_junk
    # Shuffling a card at a time: any card of the pile is drawn, and the top one takes its place.
    depth = below(game.stream, hand.junk_start - hand.draw_top) if hand.unshuffled else 0
    top = hand.draw_top & (RING - 1)
    chosen = (hand.draw_top + depth) & (RING - 1)
    card = hand.ring[chosen]
    hand.ring[chosen] = hand.ring[top]
    hand.draw_top += 1
    hand.card_in[slot] = card
    hand.slots[card] |= 1 << (SLOT * slot)
    hand.held += 1


@inlined
def give_up(hand: Hand, slot: int) -> int:
    card = hand.card_in[slot]
    hand.slots[unsigned(card)] ^= 1 << (SLOT * slot)
    hand.held -= 1
    return card


@inlined
def junk_card(hand: Hand, slot: int) -> int:
    card = give_up(hand, slot)
    hand.ring[hand.junk_end & (RING - 1)] = card
    hand.junk_end += 1
    return card


@inlined
def clear_table(table: Table, game: Game) -> None:
    game.stacks = 0
    for place in range(NEW_STACK):
        game.top[place] = game.height[place] = 0
    for kind in range(WILD + 1):
        game.showing[kind] = 0
        game.unplayed[kind] = table.copies[kind] * table.players
    find_legal_places(table, game)


@inlined
def show(table: Table, game: Game, place: int, number: int) -> None:
    """Makes the stack in this place show a number, or with 0 takes it off the table."""
    game.showing[unsigned(game.top[unsigned(place)])] &= ~(1 << place)
    game.showing[unsigned(number)] |= 1 << place
    game.top[unsigned(place)] = number
    game.stacks = game.showing[1] | game.showing[2] | game.showing[3] | game.showing[4]
    find_legal_places(table, game)


@inlined
def find_legal_places(table: Table, game: Game) -> None:
    """The "Legal plays" of the rules page."""
    showing = game.showing
    opening = choose(game.stacks != table.places, 1 << NEW_STACK, 0)
    game.takes[1] = showing[2] | opening
    game.takes[2] = showing[1] | showing[3]
    game.takes[3] = showing[2] | showing[4]
    game.takes[4] = showing[3]
    game.takes[5] = showing[4]
    game.takes[WILD] = game.stacks | opening


@inlined
def is_stalled(game: Game) -> bool:
    playable = 0
    for kind in range(1, WILD + 1):
        playable |= game.unplayed[kind] * game.takes[kind]
    return playable == 0


@inlined
def biggest(game: Game, places: int, at_least: int) -> int:
    """Those of `places` with the most cards, if that is `at_least`."""
    best = 0
    while places:
        place = lowest(places)
        height = game.height[unsigned(place)]
        best = choose(height > at_least, 0, best) | choose(height >= at_least, 1 << place, 0)
        at_least = max(at_least, height)
        places = without_lowest(places)
    return best
