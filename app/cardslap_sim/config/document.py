"""Reads a config into plain lists and dicts, keeping each value's line.

YAML's own idea of types is not used: it would make `No` false and `007` seven. Only numbers that print as
they were typed become numbers, and each setting reads the rest as it needs.
"""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_sim.text_files import decoded
from cardslap_simulate.settings.reading import Fault, Location, folded

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_VALUES = 20_000
_PLAYED_WEIGHT = 0.2  # of a value under `played`, which leaves room for an entry for each game
_CHARACTERS_PER_VALUE = 100  # a long text counts as many values, or aliases could multiply it without limit

_TOO_DEEP = f"nesting is over the limit of {MAX_DEPTH} levels"
_TOO_MANY = f"over the limit of {MAX_VALUES:,} values, counting what aliases stand for"
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_THOUSANDS = re.compile(r"-?[1-9]\d?(,\d{3})+(?![\d])|-?[1-9]\d\d(,\d{3})*,0\d\d(?!\d)")

# Pasting from a page or a phone brings spaces that YAML takes for letters. Inside a name they stay.
_ODD_SPACE = r"[^\S \t\n]"
_GAP = r"[^\S\n]*+"
_LAYOUT = re.compile(rf"(?m)(^{_GAP}(-{_GAP})?|[,{{[]{_GAP})([^:,{{[\n]{{1,250}}+:{_GAP})?|(?<=\S){_GAP}(?=[#}}\]]|$)")
_UNSPACED_KEY = re.compile(r"(?m)^[ -]*+[\w.*]{1,250}+(:[^\s:][^:\n]*+$|：)")


@dataclass
class Document:
    tree: Any
    name: str = ""  # what messages call it
    text: str | None = None
    lines: dict[Location, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)  # those that did not stop the reading

    def line(self, location: Location) -> int | None:
        """The line of this value, or of the nearest one that holds it."""
        for length in range(len(location), 0, -1):
            if (key := _line_key(location[:length])) in self.lines:
                return self.lines[key]
        return None if self.text is None else 1


def _weight(section: Location) -> float:
    return _PLAYED_WEIGHT if _line_key(section) == ("played",) else 1


def _line_key(location: Location) -> Location:
    return tuple(map(folded, location))


def read_file(path: Path) -> Document:
    def refusal(message: str) -> ConfigError:
        return ConfigError(ConfigFault(message, str(path)))

    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise refusal("no such file. `cardslap-sim init` writes a config to start from") from None
    except (OSError, ValueError) as error:
        raise refusal(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_BYTES:
        raise refusal("the file is over the limit of 1 MB for a config")
    if (text := decoded(data)) is None:
        raise refusal("this is not text. Save the file as UTF-8")
    if text.code_page:
        warnings.warn(f"Read {path} as {text.code_page}. If names look wrong, save it as UTF-8.", stacklevel=1)
    return read_text(text.text, str(path))


def read_text(text: str, name: str) -> Document:
    text = _LAYOUT.sub(lambda gap: re.sub(_ODD_SPACE, " ", gap[0]), re.sub("\r\n?", "\n", text))
    document = Document(None, name, text)
    try:
        _Builder(document, YAML(typ="safe", pure=True).parse(text)).build()
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        if isinstance(error, ConfigError):
            raise
        line, message = _syntax_fault(error, text)
        raise ConfigError(ConfigFault(message, name, line)) from None
    return document


def _syntax_fault(error: Exception, text: str) -> tuple[int, str]:
    if not isinstance(error, MarkedYAMLError) or error.problem_mark is None:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        return line, f"not valid YAML: {str(error).partition(chr(10))[0]}"
    line = error.problem_mark.line + 1
    if "\t" in "".join(text.split("\n")[line - 1 : line]):
        return line, "a tab is not allowed here. Use spaces"
    if (key := _UNSPACED_KEY.search(text)) and (at := text.count("\n", 0, key.start()) + 1) <= line:
        return at, "a key needs a plain colon and then a space, as in game: ratscrew"
    began = f" ({error.context} from line {error.context_mark.line + 1})" if error.context_mark else ""
    return line, f"not valid YAML: {error.problem}{began}. Check the indents, brackets and quotes"


class _Builder:
    """Builds the tree from the parser's events, and stops as soon as a limit is passed."""

    def __init__(self, document: Document, stream: Iterator[Any]) -> None:
        self._document, self._events = document, stream
        self._anchors: dict[str, tuple[Any, float]] = {}
        self._values = 0.0
        self._thousands_end = 0

    def build(self) -> None:
        for event in self._events:
            if isinstance(event, events.DocumentStartEvent):
                tree = self._value(start := next(self._events), (), in_flow=False)
                if tree is not None and self._document.tree is not None:
                    raise self._refusal(start, "a config is one YAML document. Remove the line with ---")
                self._document.tree = self._document.tree if tree is None else tree

    def _refusal(self, event: Any, message: str) -> ConfigError:
        return ConfigError(ConfigFault(message, self._document.name, event.start_mark.line + 1))

    def _value(self, event: Any, location: Location, in_flow: bool) -> Any:
        if len(location) > MAX_DEPTH:
            raise self._refusal(event, _TOO_DEEP)
        self._document.lines.setdefault(_line_key(location), event.start_mark.line + 1)
        values_before = self._values
        self._values += _weight(location[:1])
        value: Any
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._refusal(event, f"the alias *{event.anchor} is not defined before it is used. Quote text")
            value, size = self._anchors[event.anchor]
            self._values = values_before + size
        elif isinstance(event, events.ScalarEvent):
            value = self._scalar(event, location, in_flow)
            self._values += len(event.value) // _CHARACTERS_PER_VALUE
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._value(item, (*location, i), event.flow_style) for i, item in enumerate(self._children())]
        else:
            value = self._mapping(location, event.flow_style)
        if self._values > MAX_VALUES:
            raise self._refusal(event, _TOO_MANY)
        if isinstance(event, events.AliasEvent):
            return plain(value, self._document.name, len(location))
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - values_before
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            yield event

    def _mapping(self, location: Location, in_flow: bool) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self._children():
            if not isinstance(event, events.ScalarEvent):
                raise self._refusal(event, "a key must be plain text. If this follows a }, move it inside the braces")
            key, line = event.value, event.start_mark.line + 1
            where = (*location, f"{key} " if key in mapping else key)
            self._document.lines[_line_key(where)] = line
            value = self._value(next(self._events), where, in_flow)
            if key == "<<" and not event.style:
                for source in reversed(value if isinstance(value, list) else [value]):
                    if not isinstance(source, dict):
                        raise self._refusal(event, "<< needs a mapping to merge")
                    merged |= source
            elif key in mapping:
                self._document.faults.append(Fault((*location, key), f"the key '{key}' is repeated"))
            elif event.start_mark.index >= self._thousands_end:  # and is not the 500 of {ms: 1,500}
                mapping[key] = value
        return merged | mapping

    def _scalar(self, event: Any, location: Location, in_flow: bool) -> Any:
        if event.style:
            return event.value
        start = event.start_mark.index
        if in_flow and start >= self._thousands_end and (typed := _THOUSANDS.match(self._document.text or "", start)):
            self._thousands_end = typed.end()
            one, several = typed[0].replace(",", "_"), typed[0].replace(",", ", ")
            message = f"{typed[0]} is ambiguous inside [] or {{}}. Write {one} for one number, or {several} for several"
            self._document.faults.append(Fault(location, message))
        if event.value in _WORDS:
            return _WORDS[event.value]
        if re.fullmatch(r"-?\d{1,20}(\.\d{1,20})?", event.value, re.ASCII):
            number = float(event.value) if "." in event.value else int(event.value)
            return number if str(number) == event.value else event.value
        return event.value


def plain(value: Any, name: str, depth: int = 0) -> Any:
    """A copy in plain lists and dicts, within the limits. Tuples, ranges and arrays count as lists."""
    values = 0.0

    def copy(item: Any, level: int, section: Location) -> Any:
        nonlocal values
        if level > MAX_DEPTH or (values := values + _weight(section)) > MAX_VALUES:
            raise ConfigError(ConfigFault(_TOO_DEEP if level > MAX_DEPTH else _TOO_MANY, name))
        if getattr(item, "ndim", None) == 0:
            item = item.item()
        if isinstance(item, Mapping):
            return {str(key): copy(inner, level + 1, section or (key,)) for key, inner in item.items()}
        if isinstance(item, Iterable) and not isinstance(item, str | bytes):
            return [copy(inner, level + 1, section) for inner in item]
        return item if item is None or type(item) in (str, int, float, bool) else str(item)

    return copy(value, depth, (name,) if name == "played" else ())


def as_yaml(tree: Any, *, in_flow: bool = False) -> str:
    writer = YAML(typ="safe", pure=True)
    writer.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    writer.width, writer.default_flow_style = 10**6, in_flow or None
    writer.brace_single_entry_mapping_in_flow_sequence = True
    writer.representer.ignore_aliases = lambda _value: True
    text = io.StringIO()
    writer.dump(tree, text)
    return text.getvalue()
