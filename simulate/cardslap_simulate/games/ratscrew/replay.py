"""Records a game of Ratscrew, tells it in words, and notices if it loops."""

import functools
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from cardslap_simulate.compiling.jit import Array
from cardslap_simulate.game import Line, Recording
from cardslap_simulate.games.ratscrew import packing
from cardslap_simulate.games.ratscrew.rules import Rules, own_patterns
from cardslap_simulate.games.ratscrew.scalar.matching import RANK_CODES, SUIT_CODES
from cardslap_simulate.games.ratscrew.scalar.state import PILE, SUIT_SHIFT, Event, Happening
from cardslap_simulate.kernels.calling import as_tuples, record
from cardslap_simulate.settings.cards import Card, read_card
from cardslap_simulate.tables.lineups import Games, Lineups
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import uses_tokens
from cardslap_simulate.words.phrases import cards, listed, tokens_held

_CHARTED = "cards", "Cards in hand"

_RANKS = {code: rank for rank, code in RANK_CODES.items()}
_SUITS = {code: suit for suit, code in SUIT_CODES.items()}


class _Event(NamedTuple):
    """The fields of `Event`, in its order."""

    clock: int
    patterns: int
    amount: int
    kind: int
    seat: int
    owed: int
    held: Array
    tokens: Array


class _Loop(NamedTuple):
    cards: int
    period_cards: int
    period_piles: int


def replay(setup: Setup[Rules], lineups: Lineups, seed: int, game: int) -> Recording:
    packed = packing.pack(setup)
    seat_of = packed.table["seat_of"][0, : len(setup.players)]
    arrays, log = record(packing.play, Event, packed, lineups, seed, game)
    corrections: dict[str, object] = {}
    loop = _first_repeat(setup, seat_of.tolist(), log) if arrays["winner"][0] < 0 else None
    if loop:
        packed.table["max_cards"] = loop.cards
        arrays, log = record(packing.play, Event, packed, lineups, seed, game)
        corrections = {"status": "loop", "period_cards": loop.period_cards, "period_piles": loop.period_piles}
    held = {f"cards.{name}": log["held"][:, seat] for name, seat in zip(setup.names, seat_of, strict=True)}
    state = held | {"pile": log["held"][:, PILE]}
    if uses_tokens(setup):
        state |= {f"tokens.{name}": log["tokens"][:, seat] for name, seat in zip(setup.names, seat_of, strict=True)}
    lines = functools.partial(_lines, setup, packed, log)
    return Recording(
        arrays,
        corrections,
        log["clock"],
        lines,
        state,
        _CHARTED,
        _deal(packed, lineups, seed, game, log[0]),
    )


def _card(code: int) -> Card:
    return Card(_RANKS[code & 15], _SUITS[(code >> SUIT_SHIFT) & 15])


def _deal(packed: packing.Packed, lineups: Lineups, seed: int, game: int, dealt: Array) -> list[list[str]]:
    """Each player's starting cards, top first: the shuffled deck is still there after one card."""
    table = packed.table.copy()
    table["max_cards"] = 1
    table["shuffled_pickup"] = False
    arrays = packing.play(packed._replace(table=table), lineups, Games(seed, game, 1))
    deck = iter(arrays["loose"].tolist())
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
    seen: dict[object, tuple[int, int]] = {}
    laid = piles = 0
    for event in map(_Event._make, as_tuples(log)):
        kind, seat = event.kind, event.seat
        if kind == Happening.LAY:
            pile.append(hands[seat].popleft())
            laid += 1
        elif kind in (Happening.DEAL, Happening.COLLECT):
            hands[seat].extend(pile)
            pile = []
            if kind == Happening.COLLECT:
                piles += 1
            position = (seat, *map(bytes, hands.values()))
            first_laid, first_piles = seen.setdefault(position, (laid, piles))
            if first_piles != piles:
                return _Loop(laid, laid - first_laid, piles - first_piles)
    return None


def _lines(setup: Setup[Rules], packed: packing.Packed, log: Array) -> Iterator[Line]:
    rules = setup.rules
    names = [setup.names[player] for player in packed.table["player_in"][0, : len(setup.players)]]  # by seat
    pattern_bits = dict(zip(rules.pattern_names, packed.pattern_bits, strict=True))
    before = _Event._make(log[0].item())
    for event in map(_Event._make, as_tuples(log)):
        name = names[event.seat] if event.seat >= 0 else None
        patterns = [pattern for pattern, bit in pattern_bits.items() if (event.patterns >> bit) & 1]
        card = None
        match event.kind:
            case Happening.LAY:
                card = str(_card(event.amount))
                text = f"{name} lays {card}{_challenge(event, before, rules)}."
                if not event.held[event.seat]:
                    text += f" {name} is out of cards."
            case Happening.SLAP:
                back_in = "" if event.held[event.seat] else ", and is back in"
                text = f"{name} slaps the {listed(patterns)} in {event.amount / 1000:,.0f} ms{back_in}!"
                if rules.catch_up:
                    text += f" {tokens_held({one: event.tokens[names.index(one)] for one in setup.names})}"
            case Happening.TOLL:
                text = f"{name} burns a toll of {cards(event.amount)}."
            case Happening.GIVE_UP:
                text = f"{name} gives up waiting to slap back in."
            case Happening.GAMBLE:
                text = f"{name} gambles, and slaps without waiting to see the card."
            case Happening.LET_GO:
                text = f"{name} lets the {listed(patterns)} go: the pile has only {cards(event.held[PILE])}."
            case Happening.READY:
                text = f"{name} saw that card coming."
            case Happening.NO_SLAP:
                text = f"Nobody slaps the {listed(patterns)}."
            case Happening.FALSE_SLAP:
                text = f"{name} slaps with no pattern showing{_penalty(event, before)}."
            case Happening.OUT_OF_TURN:
                text = f"{name} lays out of turn{_penalty(event, before)}."
            case _:
                step = "lays first" if event.kind == Happening.DEAL else f"takes {cards(event.amount)}"
                hands = [f"{holder} {event.held[names.index(holder)]}" for holder in setup.names]
                text = f"{name} {step}. Cards in hand: {', '.join(hands)}."
        before = event
        yield Line(Happening(event.kind).name.lower(), name, card, text)


def _challenge(laid: _Event, before: _Event, rules: Rules) -> str:
    if _card(laid.amount).rank in rules.challenges:
        return f": a challenge, with {laid.owed} to pay"
    if before.owed <= 0:
        return ""
    if laid.owed < 0:
        return ", which stops the challenge"
    return f", {laid.owed} more to pay" if laid.owed else ", the last to pay"


def _penalty(mistake: _Event, before: _Event) -> str:
    if not mistake.amount:
        return ""
    verb = "burns" if mistake.held[PILE] > before.held[PILE] else "gives away"
    return f", and {verb} {cards(mistake.amount)}"
