"""Records a game of Ratuki, and tells it in words."""

import functools
from collections.abc import Iterator

from cardslap_simulate.compiling.jit import Array
from cardslap_simulate.game import Line, Recording
from cardslap_simulate.games.ratuki import packing
from cardslap_simulate.games.ratuki.rules import KINDS, Rules
from cardslap_simulate.games.ratuki.scalar.state import Event, Happening
from cardslap_simulate.kernels.calling import as_tuples, record
from cardslap_simulate.tables.lineups import Lineups
from cardslap_simulate.tables.setups import Setup
from cardslap_simulate.tables.tokens import uses_tokens
from cardslap_simulate.words.phrases import cards, tokens_held

_CHARTED = "score", "Total score (points)"


def replay(setup: Setup[Rules], lineups: Lineups, seed: int, game: int) -> Recording:
    arrays, log = record(packing.play, Event, packing.pack(setup), lineups, seed, game)
    fields = {"cards": "left", "taken": "taken", "score": "total"}  # by column
    if uses_tokens(setup):
        fields["tokens"] = "tokens"
    state = {
        f"{column}.{name}": log[field][:, seat]
        for column, field in fields.items()
        for seat, name in enumerate(setup.names)
    }
    lines = functools.partial(_lines, setup, log)
    return Recording(arrays, {}, log["clock"], lines, {"round": log["round"], **state}, _CHARTED)


def _lines(setup: Setup[Rules], log: Array) -> Iterator[Line]:
    names = setup.names
    for _, amount, round_number, kind, seat, kind_of_card, place, shows, _, taken, total, tokens in as_tuples(log):
        name = names[seat] if seat >= 0 else None
        card = KINDS[kind_of_card - 1] if kind_of_card else None
        stack = f"stack {chr(ord('A') + place)}" if place >= 0 else "a free place"
        match kind:
            case Happening.ROUND:
                text = f"Round {round_number} begins."
            case Happening.OPEN:
                text = f"{name} opens {stack} with a {card}."
            case Happening.BUILD if card == "wild":
                text = f"{name} plays a wild on {stack}, as a {shows}."
            case Happening.BUILD:
                text = f"{name} plays a {card} on {stack}."
            case Happening.TAKE:
                text = f"Ratuki! {name} takes {stack} with a {card}: {cards(amount)}, {taken[seat]} in all."
                if setup.rules.catch_up:
                    text += f" {tokens_held(dict(zip(names, tokens, strict=False)))}"
            case Happening.LOST_RACE:
                text = f"{name}'s {card} is too late for {stack}."
            case Happening.JUNK:
                text = f"{name} junks a {card}."
            case Happening.OUT:
                text = f"{name} has run out, which ends the round."
            case Happening.STALL:
                text = "Nobody has a legal card: the round has stalled."
            case Happening.TIME:
                text = "Time is up: the round is scored as it stands."
            case _:
                text = f"{name} took {cards(taken[seat])} and scores {amount}, for a total of {total[seat]}."
        yield Line(Happening(kind).name.lower(), name, card, text)
