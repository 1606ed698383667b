"""Records a game of Ratscrew, tells it in words, and notices if it loops."""

import functools
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from cardslap_simulate.compiling.jit import Array
from cardslap_simulate.compiling.recording import as_tuples, record
from cardslap_simulate.game import Line, Lineups, Recording
from cardslap_simulate.games.ratscrew import packing
from cardslap_simulate.games.ratscrew.rules import Rules, own_patterns
from cardslap_simulate.games.ratscrew.scalar.matching import RANK_CODES, SUIT_CODES
from cardslap_simulate.games.ratscrew.scalar.state import PILE, SUIT_SHIFT, Event, Happening
from cardslap_simulate.settings.cards import Card, read_card
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.words.players import cards, series

_CHARTED = "cards", "Cards in hand"

_RANKS = {code: rank for rank, code in RANK_CODES.items()}
_SUITS = {code: suit for suit, code in SUIT_CODES.items()}


class _Loop(NamedTuple):
    cards: int
    period_cards: int
    period_piles: int


def replay(setup: Setup[Rules], lineups: Lineups, seed: int, game: int) -> Recording:
    packed = packing.pack(setup)
    seat_of = packed.table["seat_of"][0, : len(setup.players)]
    arrays, log = record(packing.play, Event, packed, lineups, seed, game)
    corrections: dict[str, object] = {}
    if arrays["winner"][0] < 0 and (loop := _first_repeat(setup, seat_of.tolist(), log)):
        packed.table["max_cards"] = loop.cards
        arrays, log = record(packing.play, Event, packed, lineups, seed, game)
        corrections = {"status": "loop", "period_cards": loop.period_cards, "period_piles": loop.period_piles}
    held = {f"cards.{name}": log["held"][:, seat] for name, seat in zip(setup.names, seat_of, strict=True)}
    lines = functools.partial(_lines, setup, packed, log)
    return Recording(
        arrays,
        corrections,
        log["clock"],
        lines,
        held | {"pile": log["held"][:, PILE]},
        _CHARTED,
        _deal(packed, lineups, seed, game, log[0]),
    )


def _card(code: int) -> Card:
    return Card(_RANKS[code & 15], _SUITS[code >> SUIT_SHIFT & 15])


def _deal(packed: packing.Packed, lineups: Lineups, seed: int, game: int, dealt: Array) -> list[list[str]]:
    """Each player's starting cards, top first: the shuffled deck is still there after one card."""
    table = packed.table.copy()
    table["max_cards"], table["shuffled_pickup"] = 1, False
    deck = iter(packing.play(packed._replace(table=table), lineups, seed, game, 1)["loose"].tolist())
    players = table["players"][0]
    hands = [[str(_card(next(deck))) for _ in range(cards)] for cards in dealt["held"][:players]]
    return [hands[seat] for seat in table["seat_of"][0, :players]]


def _first_repeat(setup: Setup[Rules], seat_of: list[int], log: Array) -> _Loop | None:
    """Follows the recorded cards from hand to pile to hand, until a position comes round again."""
    rules = setup.rules
    if rules.deal is None or rules.pickup == "shuffled":
        return None
    if any(player.out_of_turn or player.toll or own_patterns(player, rules) for player in setup.players):
        return None
    roles = rules.challenges | dict.fromkeys(rules.stoppers, 255)  # cards with no role are alike
    hands = {
        seat: deque(roles.get(read_card(card).rank, 0) for card in hand)
        for seat, hand in zip(seat_of, rules.deal, strict=True)
    }
    pile: list[int] = []
    seen: dict[tuple[int | bytes, ...], tuple[int, int]] = {}
    laid = piles = 0
    for _clock, _patterns, _amount, kind, seat, *_ in as_tuples(log):
        if kind == Happening.LAY:
            pile.append(hands[seat].popleft())
            laid += 1
        elif kind in (Happening.DEAL, Happening.COLLECT):
            hands[seat].extend(pile)
            pile, piles = [], piles + (kind == Happening.COLLECT)
            first_laid, first_piles = seen.setdefault((seat, *map(bytes, hands.values())), (laid, piles))
            if first_piles != piles:
                return _Loop(laid, laid - first_laid, piles - first_piles)
    return None


def _lines(setup: Setup[Rules], packed: packing.Packed, log: Array) -> Iterator[Line]:
    rules = setup.rules
    names = [setup.names[player] for player in packed.table["player_in"][0, : len(setup.players)]]
    seats = {name: names.index(name) for name in setup.names}
    owed_before = pile_before = -1
    for _clock, showing, amount, kind, seat, owed, held in as_tuples(log):
        name, card = names[seat] if seat >= 0 else None, None
        patterns = [
            one for one, bit in zip(rules.pattern_names, packed.pattern_bits, strict=True) if showing >> bit & 1
        ]
        if kind == Happening.LAY:
            laid = _card(amount)
            card = str(laid)
            text = f"{name} lays {card}{_challenge(laid, rules, owed_before, owed)}."
            text += f" {name} is out of cards." * (not held[seat])
        elif kind == Happening.SLAP:
            back_in = "" if held[seat] else ", and is back in"
            text = f"{name} slaps the {series(patterns)} in {amount / 1000:,.0f} ms{back_in}!"
        elif kind == Happening.TOLL:
            text = f"{name} burns a toll of {cards(amount)}."
        elif kind == Happening.NO_SLAP:
            text = f"Nobody slaps the {series(patterns)}."
        elif kind in (Happening.FALSE_SLAP, Happening.OUT_OF_TURN):
            mistake = "slaps with no pattern showing" if kind == Happening.FALSE_SLAP else "lays out of turn"
            verb = "burns" if held[PILE] > pile_before else "gives away"
            text = f"{name} {mistake}{f', and {verb} {cards(amount)}' * bool(amount)}."
        else:
            standing = ", ".join(f"{holder} {held[at]}" for holder, at in seats.items())
            step = "lays first" if kind == Happening.DEAL else f"takes {cards(amount)}"
            text = f"{name} {step}. Cards in hand: {standing}."
        owed_before, pile_before = owed, held[PILE]
        yield Line(Happening(kind).name.lower(), name, card, text)


def _challenge(card: Card, rules: Rules, owed_before: int, owed: int) -> str:
    if card.rank in rules.challenges:
        return f": a challenge, with {owed} to pay"
    if owed_before <= 0:
        return ""
    return ", which stops the challenge" if owed < 0 else f", {owed} more to pay" if owed else ", the last to pay"
