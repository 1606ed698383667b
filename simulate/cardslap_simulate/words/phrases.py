"""Lists and amounts, as a sentence has them."""

from collections.abc import Mapping, Sequence


def listed(items: Sequence[object], conjunction: str = "and") -> str:
    """`a, b and c`."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(amount: int, noun: str) -> str:
    """`1 token`, `2 tokens`."""
    return f"1 {noun}" if amount == 1 else f"{amount:,} {noun}s"


def cards(amount: int) -> str:
    return counted(amount, "card")


def times(amount: int) -> str:
    return {1: "once", 2: "twice"}.get(amount, f"{amount:,} times")


def minutes(amount: float) -> str:
    return "1 minute" if amount == 1 else f"{amount:g} minutes"


def chance(probability: float) -> str:
    return f"{probability * 100:.3g}%"


def seconds(ms: float) -> str:
    decimals = 2 if ms >= 100 else 6
    return f"{round(ms / 1000, decimals):g} s"


def tokens_held(tokens: Mapping[str, int]) -> str:
    each = ", ".join(f"{name} {count}" for name, count in tokens.items())
    return f"Tokens: {each}."
