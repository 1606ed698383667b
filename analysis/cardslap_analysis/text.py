"""Keeps users' text text, wherever it is shown."""

import re
from collections.abc import Iterable, Mapping, Sequence

CREATOR = "cardslap-sim"  # in the metadata of charts
OWN_RULES = "your own rules"  # the baseline, in words that need no config
_EDITS = {"add": "also", "remove": "without"}  # of a list
_KINDS = ("pattern", "dist")  # keys that say what kind of thing a mapping is

# Control characters, line separators, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def shown(text: object) -> str:
    """Text as typed, with control characters escaped."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), str(text))


def spreadsheet_cell(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    text = shown(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """`a, b and c`."""
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} {conjunction} {texts[-1]}"


def counted(amount: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"1 {noun}" if amount == 1 else f"{amount:,} {noun}s"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def in_scenario(name: str) -> str:
    return f"under {OWN_RULES}" if name == "baseline" else f"in '{name}'"


def spelled(value: object) -> str:
    """A config's value on one line, much as it is typed."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {spelled(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(spelled, value)) + "]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def section(heading: str, items: Sequence[str]) -> list[str]:
    """The lines of a list under its heading, or none."""
    bullets = [f"- {item}" for item in items]
    return [f"{heading}:", *bullets] if heading and items else bullets


def page(*paragraphs: Sequence[str]) -> str:
    """Plain text, from paragraphs of lines."""
    return "\n\n".join("\n".join(map(shown, lines)) for lines in paragraphs if lines)


def spoken(value: object) -> str:
    """A config's value in a sentence."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return _spoken_mapping(value)
    if isinstance(value, list | tuple):
        return listed(map(spoken, value)) or "none"
    text = spelled(value)
    is_keyword = re.fullmatch(r"[a-z]+(_[a-z]+)+", text)
    return text.replace("_", " ") if is_keyword else text


def _spoken_mapping(value: Mapping[str, object]) -> str:
    if "name" in value:
        return str(value["name"])
    if set(value) <= set(_EDITS):
        return " but ".join(f"{word} {spoken(value[key])}" for key, word in _EDITS.items() if key in value) or "none"
    kind = [spoken(item) for key, item in value.items() if key in _KINDS]
    entries = ", ".join(f"{spoken(key)}: {spoken(item)}" for key, item in value.items() if key not in _KINDS)
    return " ".join([*kind, f"({entries})"] if entries else kind)
