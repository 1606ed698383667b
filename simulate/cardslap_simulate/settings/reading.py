"""Words and numbers as people type them: any letter case, `1e6`, `5%`, `yes`, `none`."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal, InvalidOperation
from numbers import Real
from typing import Any, NamedTuple

from cardslap_simulate.settings.messages import Message, advice, predicate

MAX_NAME_LENGTH = 200
RANGE = re.compile(r"(\S{1,40}?(?: %)?)\s+to\s+(\S{1,40}(?: %)?)", re.IGNORECASE)

Location = tuple[str | int, ...]  # the keys and list positions that lead to a value

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?", re.IGNORECASE | re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([,_ \u00a0\u2009\u202f]\d{3})+(\.\d+)?", re.ASCII)
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LONGEST_QUOTE = 60
_NEAR = 0.75  # the share of their letters that two words must have in common, in order


class Fault(NamedTuple):
    """Something wrong with the setting at `location`."""

    location: Location
    message: str


def quoted(value: object) -> str:
    """A value as an error message shows it."""
    if value is None:
        return "nothing"
    if isinstance(value, Mapping):
        return "a mapping"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    text = f"'{value}'" if isinstance(value, str) else str(value).lower()
    if len(text) > _LONGEST_QUOTE:
        return f"{text[: _LONGEST_QUOTE - 4]}...'"
    return text


def unknown(kind: str, word: object, known: Iterable[str], *, are_keywords: bool = False) -> str:
    """The message for a word that is not among `known`, with the likeliest remedy.

    Only a config spells keywords out. The page has buttons for them.
    """
    choices = list(dict.fromkeys(known))
    fault, remedy = f"unknown {kind} {quoted(word)}", f". Choose from: {', '.join(choices)}"
    if isinstance(word, Mapping | list | tuple):
        fault = f"expected one {kind}, not {quoted(word)}"
    elif not choices:
        remedy = ". There is none to choose from"
    elif (meant := nearest(str(word)[:100].casefold(), choices)) is not None:
        remedy = f". Did you mean '{meant}'?"
    return Message(fault, advice(remedy) if are_keywords else remedy)


def nearest(typed: str, choices: Sequence[str]) -> str | None:
    """The choice of which `typed` could be a misspelling or the first word."""
    kind, dot, name = typed.partition(".")
    of_that_kind = {choice.partition(".")[2]: choice for choice in choices if choice.startswith(f"{kind}.")}
    if dot and of_that_kind:  # `win_rate.Gran` has many letters of `win_rate.Dad`, and is not near it
        return of_that_kind.get(nearest(name, list(of_that_kind)) or "")

    likeness = {choice: difflib.SequenceMatcher(None, typed, choice.casefold()).ratio() for choice in choices}
    near = [
        choice
        for choice in choices
        if likeness[choice] >= _NEAR or _is_one_slip(typed, choice.casefold()) or choice.startswith(f"{typed}_")
    ]
    return max(near, key=likeness.__getitem__, default=None)


def _is_one_slip(typed: str, word: str) -> bool:
    """One wrong letter, or two in each other's places. In a short word that leaves little in common."""
    if len(typed) != len(word) or len(word) < 3:
        return False
    wrong = sum(ours != theirs for ours, theirs in zip(typed, word, strict=True))
    return wrong == 1 or (wrong == 2 and sorted(typed) == sorted(word))


def folded(word: object) -> str:
    """For comparing words whatever their letter case."""
    return str(word).strip().casefold()


def find_name(typed: object, names: Sequence[str]) -> str | None:
    """The name that was meant: as typed, or else the only one that differs just in letter case or kind of space."""
    if str(typed) in names:
        return str(typed)
    alike = [name for name in names if folded(name) == folded(typed)]
    if not alike:
        alike = [name for name in names if folded(name).split() == folded(typed).split()]
    return alike[0] if len(alike) == 1 else None


def by_key(typed: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    """A small mapping with its keys in lower case. Raises ValueError for one that is unknown or repeated."""
    entries: dict[str, Any] = {}
    for key, value in typed.items():
        if folded(key) not in keys:
            raise ValueError(unknown("key", key, keys, are_keywords=True))
        if folded(key) in entries:
            raise ValueError(f"the key '{key}' is repeated")
        entries[folded(key)] = value
    return entries


def is_cleared(value: object) -> bool:
    """Whether it is left empty or written as `none`."""
    return value is None or (isinstance(value, str) and folded(value) == "none")


def read_number(value: object, *, percent: bool = False) -> Decimal:
    """The exact number that was typed, so that `0.1` and `10%` are the same."""
    if isinstance(value, int) and not isinstance(value, bool):
        return Decimal(value)
    text = str(value).strip() if isinstance(value, str | Real | Decimal) else ""
    is_percentage = percent and text.endswith("%")
    if is_percentage:
        text = text.removesuffix("%").rstrip()
    if _THOUSANDS.fullmatch(text):
        text = re.sub(r"[,\s]", "", text)
    text = re.sub(r"(?<=\d)_(?=\d)", "", text)

    if not _NUMBER.fullmatch(text):
        message = f"expected a number, not {quoted(value)}"
        if RANGE.fullmatch(str(value)):
            message += ". This setting takes no range"
        elif re.fullmatch(r"-?\d+,\d+", text):
            message += ". Write decimals with a point"
        raise ValueError(message)
    try:
        return Decimal(text).scaleb(-2 if is_percentage else 0)
    except InvalidOperation:
        raise ValueError(f"{quoted(value)} is too large") from None


def plain_number(number: Decimal) -> int | float:
    return int(number) if number == number.to_integral_value() else float(number)


def read_name(value: object) -> str:
    if not isinstance(value, str | Real):
        raise ValueError(
            Message(f"expected text, not {quoted(value)}", advice(". Put quotes around text that has brackets"))
        )
    name = str(value).lower() if isinstance(value, bool) else str(value)
    if not name.strip():
        raise ValueError(predicate("must not be empty"))
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(predicate(f"is longer than the limit of {MAX_NAME_LENGTH} characters"))
    try:  # JSON spells an emoji as two surrogates
        return name.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeDecodeError:
        raise ValueError(predicate("holds half of a Unicode character")) from None


def read_switch(value: object) -> bool:
    if not isinstance(value, str | bool) or folded(value) not in _SWITCHES:
        raise ValueError(f"expected yes or no, not {quoted(value)}")
    return _SWITCHES[folded(value)]
