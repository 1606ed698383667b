"""Records a slap game, and tells it in words."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from cardslap_simulate.compiling.jit import Array
from cardslap_simulate.game import Line, Recording
from cardslap_simulate.games.slap import packing
from cardslap_simulate.games.slap.rules import Rules
from cardslap_simulate.games.slap.scalar.state import FIRST_PLACE, MIDDLE, OWN_PILE, POT, Event, Happening
from cardslap_simulate.games.slap.spelling import card_of
from cardslap_simulate.kernels.calling import as_tuples, record
from cardslap_simulate.slapping.scalar.state import PLACE_SHIFT
from cardslap_simulate.tables.lineups import Lineups
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import uses_tokens
from cardslap_simulate.words.phrases import cards, listed, tokens_held


class _Event(NamedTuple):
    """The fields of `Event`, in its order."""

    clock: int
    triggers: int
    amount: int
    kind: int
    seat: int
    call: int
    held: Array
    tokens: Array

    def cards_of(self, seat: int) -> int:
        return self.held[seat] + self.held[OWN_PILE + seat]


def replay(setup: Setup[Rules], lineups: Lineups, seed: int, game: int) -> Recording:
    packed = packing.pack(setup)
    arrays, log = record(packing.play, Event, packed, lineups, seed, game)
    held = log["held"]
    state = {f"cards.{name}": held[:, seat] + held[:, OWN_PILE + seat] for seat, name in enumerate(setup.names)}
    state["pile"] = held[:, MIDDLE] + held[:, POT]
    if uses_tokens(setup):
        state |= {f"tokens.{name}": log["tokens"][:, seat] for seat, name in enumerate(setup.names)}
    return Recording(arrays, {}, log["clock"], functools.partial(_lines, setup, packed, log), state, ("cards", "Cards"))


def _spellings(rules: Rules) -> dict[int, str]:
    """Each card as it was typed, by the place in its code."""
    typed = {card_of(spelling): spelling for spelling in rules.deck}
    return {place: typed[card] for place, card in enumerate(rules.cards, start=FIRST_PLACE)}


def _lines(setup: Setup[Rules], packed: packing.Packed, log: Array) -> Iterator[Line]:
    rules, names = setup.rules, setup.names
    spellings = _spellings(rules)
    for event in map(_Event._make, as_tuples(log)):
        name = names[event.seat] if event.seat >= 0 else None
        showing = [
            one.name for one, bit in zip(rules.slaps, packed.trigger_bits, strict=True) if event.triggers >> bit & 1
        ]
        time = f"{event.amount / 1000:,.0f} ms"
        tokens = f" {tokens_held(dict(zip(names, event.tokens, strict=False)))}" if rules.catch_up else ""
        card = None
        match event.kind:
            case Happening.LAY:
                card = spellings[event.amount >> PLACE_SHIFT & 0xFFFF]
                text = f"{name} lays {card}{f', and calls {rules.chant[event.call]}' if rules.chant else ''}."
                if not event.cards_of(event.seat):
                    text += f" {name} is out of cards."
            case Happening.SLAP:
                text = f"{name} is first to slap for {listed(showing)}, in {time}!{'' if rules.sheds else tokens}"
            case Happening.SLOWEST:
                text = f"{name} is slowest, at {time}.{tokens}"
            case Happening.GAMBLE:
                text = f"{name} gambles, and slaps without waiting to see the card."
            case Happening.LET_GO:
                text = f"{name} lets {listed(showing)} go: it is for only {cards(event.amount)}."
            case Happening.NO_SLAP:
                text = f"Nobody slaps for {listed(showing)}."
            case Happening.FALSE_SLAP:
                text = f"{name} slaps for nothing{f', and pays {cards(event.amount)}' if event.amount else ''}."
            case Happening.TURN_OVER:
                text = f"{name} turns their pile over."
            case Happening.SHUFFLE:
                text = "Nobody has a card to lay, so all shuffle their own piles."
            case _:
                step = "lays first" if event.kind == Happening.DEAL else f"takes {cards(event.amount)}"
                everyones = ", ".join(f"{holder} {event.cards_of(seat)}" for seat, holder in enumerate(names))
                text = f"{name} {step}. Cards: {everyones}."
        yield Line(Happening(event.kind).name.lower(), name, card, text)
