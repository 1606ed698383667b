"""Parses YAML into plain lists and dicts, and keeps where each value stands in the text.

YAML's own idea of types is not used: it would make `No` false and `007` seven. Only numbers that print as
they were typed become numbers, and each setting reads the rest as it needs.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import yaml
from yaml import events

from cardslap_sim.errors import ConfigError, ConfigFault
from cardslap_simulate.settings.reading import Fault, Location, folded

MAX_DEPTH = 32
MAX_VALUES = 20_000

RECORD_KEYS = ("played", "other_games")  # these grow for as long as a family plays
_RECORD_WEIGHT = 0.01  # what a value under those counts towards MAX_VALUES
_RECORD_ALIAS_WEIGHT = 0.2  # and one that an alias there stands for
_CHARACTERS_PER_VALUE = 100  # a long text counts as many values, or aliases could multiply it without limit
_TOO_DEEP = f"nesting is over the limit of {MAX_DEPTH} levels"
_TOO_MANY = f"over the limit of {MAX_VALUES:,} values, counting what aliases stand for"

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"-?\d{1,20}(\.\d{1,20})?", re.ASCII)
# Between brackets, `1,500` and `100,000` look like one number each, and are two. `300,400` is surely two.
_THOUSANDS = re.compile(r"-?[1-9]\d?(,\d{3})+(?![\d])|-?[1-9]\d\d(,\d{3})*,0\d\d(?!\d)")
# `game:ratscrew`, or a key with the wide colon of a Chinese or Japanese keyboard.
_UNSPACED_KEY = re.compile(r"(?m)^[ -]*+[\w.*]{1,250}+(:[^\s:][^:\n]*+$|：)")

# Pasting from a page or a phone brings spaces that YAML takes for letters. Inside a name, that is right.
_ODD_SPACE = r"[^\S \t\n]"
_ODD_SPACE_AS_LAYOUT = re.compile(rf"(^-?|[\s:]){_ODD_SPACE}|{_ODD_SPACE}([\s#]|$)")  # in a word with no quotes
_ODD_SPACE_OUTSIDE_A_NAME = re.compile(rf"(?<!\w){_ODD_SPACE}|{_ODD_SPACE}(?!\w)")


@dataclass(slots=True)
class Node:
    """A value, and the stretch of the text that it takes up."""

    value: Any
    start: int
    end: int
    children: Sequence["Node"] = ()  # a list's items or a mapping's values, as typed
    key: "Node | None" = None  # if it is a value of a mapping
    is_block: bool = False  # a list or mapping with an item on each line, and no brackets
    is_alias: bool = False

    @property
    def item_start(self) -> int:
        """Where it starts, with its key."""
        return self.key.start if self.key else self.start

    def child(self, step: str | int) -> "Node | None":
        """By position, or by key in any letter case. Of a repeated key, the last."""
        if isinstance(self.value, list):
            return self.children[step] if isinstance(step, int) and step < len(self.children) else None
        return next((one for one in reversed(self.children) if one.key and folded(one.key.value) == folded(step)), None)


def parse(text: str, name: str) -> tuple[Node | None, list[Fault]]:
    """The document's root, unless it is empty, and the faults that did not stop the reading."""
    return _Builder(text, name).build()


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


class _Builder:
    """Builds nodes from the parser's events, and stops as soon as a limit is passed."""

    def __init__(self, text: str, name: str) -> None:
        self._text = text
        self._name = name
        self._faults: list[Fault] = []
        self._anchors: dict[str, tuple[Any, int]] = {}  # each value, with its size
        self._size = 0  # of all values so far
        self._weight = 0.0  # what they count towards the limit
        self._in_record = False
        self._read_to = 0  # where the last word ended
        self._thousands_end = 0  # where the last number such as 1,500 ended

    def build(self) -> tuple[Node | None, list[Fault]]:
        root = None
        data = self._text.encode(errors="surrogatepass")
        # libyaml, since a parser in Python is ten times slower, which a long record would feel.
        self._events: Iterator[Any] = yaml.parse(data, yaml.CBaseLoader)
        try:
            for event in self._events:
                if isinstance(event, events.DocumentStartEvent):
                    node = self._node(next(self._events), (), in_flow=False)
                    if node.value is not None and root is not None:
                        raise self._refusal(node.start, "a config is one YAML document. Remove the line with ---")
                    if node.value is not None:
                        root = node
        except yaml.reader.ReaderError as error:
            index = len(data[: error.position].decode(errors="ignore"))
            character = f"U+{ord(self._text[index]):04X}"
            raise self._refusal(index, f"{character} is not text. Delete it, or save the file as UTF-8") from None
        except yaml.MarkedYAMLError as error:
            raise self._syntax_refusal(error) from None
        return root, self._faults

    def _syntax_refusal(self, error: Any) -> ConfigError:
        """The parser's own words seldom name the cause, so the usual causes are looked for."""
        text, index = self._text, error.problem_mark.index
        line_start = text.rfind("\n", 0, index) + 1
        line = text[line_start:].partition("\n")[0]
        if refusal := self._odd_space_refusal(self._read_to, line_start + len(line)):
            return refusal
        if "\t" in line:
            return self._refusal(index, "a tab is not allowed here. Use spaces")
        unspaced = _UNSPACED_KEY.search(text)
        if unspaced and unspaced.start() <= index:
            return self._refusal(unspaced.start(), "a key needs a plain colon and then a space, as in game: ratscrew")
        if "nesting depth" in error.problem:  # the parser looks ahead, so it may meet its own limit first
            return self._refusal(index, _TOO_DEEP)
        if "Unicode character escape" in error.problem:  # JSON spells an emoji as two halves
            return self._refusal(index, "this \\u escape is not a whole character. Type the character itself")
        began = f" ({error.context} from line {line_at(text, error.context_mark.index)})" if error.context_mark else ""
        return self._refusal(index, f"not valid YAML: {error.problem}{began}. Check the indents, brackets and quotes")

    def _odd_space_refusal(self, start: int, end: int) -> ConfigError | None:
        space = _ODD_SPACE_OUTSIDE_A_NAME.search(self._text, start, end)
        if not space:
            return None
        kind = unicodedata.name(space[0], "odd space").lower()
        column = space.start() - self._text.rfind("\n", 0, space.start())
        return self._refusal(
            space.start(),
            f"column {column} has a pasted {kind} (U+{ord(space[0]):04X}), which YAML takes for a letter. "
            "Replace each one with a plain space",
        )

    def _refusal(self, index: int, message: str) -> ConfigError:
        return ConfigError(ConfigFault(message, self._name, line_at(self._text, index)))

    def _count(self, values: int, index: int, record_weight: float = _RECORD_WEIGHT) -> None:
        self._size += values
        self._weight += values * record_weight if self._in_record else values
        if self._weight > MAX_VALUES:
            raise self._refusal(index, _TOO_MANY)

    def _node(self, event: Any, location: Location, in_flow: bool) -> Node:
        node = Node(None, event.start_mark.index, event.end_mark.index)
        if len(location) > MAX_DEPTH:
            raise self._refusal(node.start, _TOO_DEEP)
        if isinstance(event, events.AliasEvent):
            self._read_alias(node, event.anchor, len(location))
            return node

        size_before = self._size
        if isinstance(event, events.ScalarEvent):
            typed = self._word(event)
            self._count(1 + len(typed) // _CHARACTERS_PER_VALUE, node.start)
            node.value = typed if event.style else self._unquoted(typed, node.start, location, in_flow)
        else:
            self._count(1, node.start)
            node.is_block = not event.flow_style
            if isinstance(event, events.SequenceStartEvent):
                self._read_list(node, location)
            else:
                self._read_mapping(node, location)
        if event.anchor:
            self._anchors[event.anchor] = node.value, self._size - size_before
        return node

    def _word(self, event: Any) -> str:
        """The text of a key or a value."""
        start, self._read_to = event.start_mark.index, event.end_mark.index
        if not event.style and not event.value.isascii() and _ODD_SPACE_AS_LAYOUT.search(event.value):
            raise self._odd_space_refusal(start, self._read_to) or self._refusal(start, "put this text in quotes")
        return event.value

    def _read_alias(self, node: Node, anchor: str, depth: int) -> None:
        if anchor not in self._anchors:
            raise self._refusal(node.start, f"the alias *{anchor} is not defined before it is used. Quote text")
        value, size = self._anchors[anchor]
        self._count(size, node.start, _RECORD_ALIAS_WEIGHT)
        node.value = plain(value, self._name, depth)
        node.is_alias = True

    def _inner_events(self, node: Node) -> Iterator[Any]:
        """The first event of each part of a list or mapping. After the last, it notes where the node ends."""
        for event in self._events:
            if isinstance(event, events.CollectionEndEvent):
                node.end = node.children[-1].end if node.is_block and node.children else event.end_mark.index
                return
            yield event

    def _read_list(self, node: Node, location: Location) -> None:
        children: list[Node] = []
        node.children = children
        for event in self._inner_events(node):
            children.append(self._node(event, (*location, len(children)), not node.is_block))
        node.value = [child.value for child in children]

    def _read_mapping(self, node: Node, location: Location) -> None:
        children: list[Node] = []
        node.children = children
        own: dict[str, Any] = {}
        inherited: dict[str, Any] = {}
        for event in self._inner_events(node):
            if not isinstance(event, events.ScalarEvent):
                message = "a key must be plain text. If this follows a }, move it inside the braces"
                raise self._refusal(event.start_mark.index, message)
            key = Node(self._word(event), event.start_mark.index, event.end_mark.index)
            if not location:
                self._in_record = folded(key.value) in RECORD_KEYS
            child = self._node(next(self._events), (*location, key.value), not node.is_block)
            child.key = key
            if child.start == child.end:  # the parser puts an empty value at whatever follows
                child.start = child.end = self._after_colon(key)
            children.append(child)

            if key.value == "<<" and not event.style:
                inherited |= self._merged(child)
            elif key.value in own:
                self._faults.append(Fault((*location, key.value), f"the key '{key.value}' is repeated"))
            elif key.start >= self._thousands_end:  # and so is not the 500 of {ms: 1,500}
                own[key.value] = child.value
        node.value = inherited | own

    def _after_colon(self, key: Node) -> int:
        colon = re.compile(r"[ \t]*:").match(self._text, key.end)
        return colon.end() if colon else key.end

    def _merged(self, sources: Node) -> dict[str, Any]:
        """What a `<<` brings in. Of several mappings, the first wins."""
        merged: dict[str, Any] = {}
        for source in reversed(sources.value if isinstance(sources.value, list) else [sources.value]):
            if not isinstance(source, dict):
                raise self._refusal(sources.item_start, "<< needs a mapping to merge")
            merged |= source
        return merged

    def _unquoted(self, typed: str, start: int, location: Location, in_flow: bool) -> Any:
        """The value of a word that has no quotes. `in_flow` says that it is between brackets."""
        if typed in _WORDS:
            return _WORDS[typed]
        if not _NUMBER.fullmatch(typed):
            return typed
        thousands = _THOUSANDS.match(self._text, start) if in_flow and start >= self._thousands_end else None
        if thousands:
            self._thousands_end = thousands.end()
            whole = thousands[0]
            remedy = f"Write {whole.replace(',', '_')} for one number, or {whole.replace(',', ', ')} for several"
            self._faults.append(Fault(location, f"{whole} is ambiguous inside [] or {{}}. {remedy}"))
        number = float(typed) if "." in typed else int(typed)
        return number if str(number) == typed else typed


def plain(value: Any, name: str, depth: int = 0) -> Any:
    """A copy in plain lists and dicts, within the limits. Tuples, ranges and arrays count as lists."""
    total = 0.0

    def copy(item: Any, level: int, section: str | None) -> Any:
        nonlocal total
        total += _RECORD_WEIGHT if section in RECORD_KEYS else 1
        if level > MAX_DEPTH or total > MAX_VALUES:
            raise ConfigError(ConfigFault(_TOO_DEEP if level > MAX_DEPTH else _TOO_MANY, name))
        if getattr(item, "ndim", None) == 0:  # one of numpy's numbers
            item = item.item()
        if item is None or type(item) in (str, int, float, bool):
            return item
        if isinstance(item, Mapping):
            return {str(key): copy(inner, level + 1, section or folded(key)) for key, inner in item.items()}
        if isinstance(item, Iterable) and not isinstance(item, str | bytes):
            return [copy(inner, level + 1, section) for inner in item]
        return str(item)

    return copy(value, depth, name if name in RECORD_KEYS else None)
