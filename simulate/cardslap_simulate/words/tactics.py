"""A way to play, as one player would tell another."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardslap_simulate.players.tactics import Gamble
from cardslap_simulate.words.phrases import cards, listed, times

_CARDS = {"J": "a jack", "Q": "a queen", "K": "a king", "A": "an ace", "8": "an 8", "joker": "a joker"}
_FACE_CARDS = {"J", "Q", "K"}
_PREFERENCES = {
    "any": "play any number that fits",
    "high": "play your highest card first",
    "big_stack": "play on the biggest stack",
}
_STYLES = {"careful": "play a 4 only when you hold a 5", "greedy": "play a 4 even when you hold no 5"}
_PATIENT = 30  # idle looks, which few rounds have in a row


def in_a_sentence(changes: Mapping[str, Any]) -> str:
    """`changes` are a player's new values, by trait."""
    *most, last = (clause for trait, value in changes.items() for clause in _clauses(trait, value))
    text = f"{', '.join(most)}, and {last}" if most else last
    return f"{text[0].upper()}{text[1:]}."


def _clauses(trait: str, value: Any) -> Iterator[str]:
    match trait:
        case "gamble":
            yield from _gambling(value)
        case "min_pile":
            yield f"let piles of under {cards(value)} go" if value else "slap for every pile, however small"
        case "keeps":
            yield _keeping(value)
        case "prefers":
            yield _PREFERENCES[value]
        case "style":
            yield _STYLES[value]
        case "wild_min":
            yield f"save your wilds for stacks of {value} or more" if value > 1 else "play a wild on any stack"
        case "patience":
            yield _waiting(value)


def _keeping(kept: Sequence[str]) -> str:
    if not kept:
        return "junk wilds like any card"
    never = f"never junk {listed([f'a {card}' for card in kept], 'or')}"
    return never if "wild" in kept else f"{never} (but do junk wilds)"


def _gambling(gamble: Gamble | None) -> Iterator[str]:
    if gamble is None:
        yield "wait to see each card before you slap"
        return
    conditions = [f"{_any_of(gamble.after)} is down"] if gamble.after else []
    if gamble.pile and gamble.pile > 1:
        conditions.append(f"the pile has {cards(gamble.pile)}")
    if gamble.while_holding and gamble.when_out and not conditions:
        yield "slap every card, even with none of your own"
        return
    if gamble.while_holding:
        yield f"slap every card once {listed(conditions)}" if conditions else "slap every card"
    if gamble.when_out:
        yield "slap every card while you have none"


def _any_of(kinds: Sequence[str]) -> str:
    if set(kinds) == _FACE_CARDS | {"A"}:
        return "a face card or an ace"
    if set(kinds) == _FACE_CARDS:
        return "a face card"
    return listed([_CARDS.get(kind, f"a {kind}" if kind.isdigit() else f"any “{kind}”") for kind in kinds], "or")


def _waiting(looks: int) -> str:
    if not looks:
        return "play a saved card as soon as nothing else fits"
    if looks >= _PATIENT:
        return "hold on to a saved card however long it takes"
    return f"give up a saved card only when stuck {times(looks)}{' running' if looks > 1 else ''}"
