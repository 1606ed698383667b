"""Writes changed values into a config's own text, and leaves every other character as it is.

A round trip through ruamel would indent the file anew, and lose the comments that follow whatever is deleted.
"""

import difflib
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from ruamel.yaml import YAML, events

from cardslap_sim.config.document import as_yaml, read_text
from cardslap_sim.errors import ConfigError

Splice = tuple[int, int, str]  # a stretch of the text, and what replaces it


class _Node(NamedTuple):
    start: int
    end: int
    children: list["_Node"]  # a mapping's are its keys and values in turn
    is_block: bool = False
    text: str = ""


def spliced(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """`old` is what the text says, and the result says `new`. A comment among what goes moves to the line above."""
    source = _Source(text if text.endswith("\n") else text + "\n")
    result = source.text
    for start, end, replacement in sorted(source.changes(source.root, old, new), key=lambda one: one[:2])[::-1]:
        result = result[:start] + replacement + result[end:]
    try:
        document = read_text(result, "")
        if not document.faults and document.tree == read_text(in_flow(new), "").tree:
            return result
    except ConfigError:
        pass
    # An alias ties a changed value to others, which must not change with it.
    return source.comments(0, len(source.text)) + "".join(_entry(key, value, "") for key, value in new.items())


def lines_of(text: str, keys: Collection[str]) -> set[int]:
    """The numbers, from 0, of the lines that these top-level keys and their values take up."""
    parts = _Source(text).root.children
    spans = [(key.start, value.end) for key, value in zip(parts[::2], parts[1::2], strict=True) if key.text in keys]
    return {line for start, end in spans for line in range(text.count("\n", 0, start), text.count("\n", 0, end) + 1)}


def in_flow(value: Any) -> str:
    return as_yaml([value], in_flow=True).strip()[1:-1]


def _entry(key: str, value: Any, indent: str) -> str:
    """A section gets a line for each of its parts."""
    if indent or not value or not isinstance(value, list | dict):
        return f"{indent}{in_flow(key)}: {in_flow(value)}\n"
    if isinstance(value, list):
        return f"{in_flow(key)}:\n" + "".join(f"  - {in_flow(item)}\n" for item in value)
    return f"{in_flow(key)}:\n" + "".join(_entry(inner, own, "  ") for inner, own in value.items())


class _Source:
    def __init__(self, text: str) -> None:
        self.text, self._outside_values = text, list(text)
        stream = YAML(typ="safe", pure=True).parse(text)
        self.root = self._node(next(event for event in stream if isinstance(event, events.MappingStartEvent)), stream)

    def _node(self, event: Any, stream: Iterator[Any]) -> _Node:
        start, end = event.start_mark.index, event.end_mark.index
        if not isinstance(event, events.CollectionStartEvent):
            self._outside_values[start:end] = re.sub(".", "x", self.text[start:end])
            return _Node(start, start + len(self.text[start:end].rstrip()), [], text=getattr(event, "value", ""))
        children = []
        while not isinstance(inner := next(stream), events.CollectionEndEvent):
            children.append(child := self._node(inner, stream))
            if child.start == child.end and isinstance(event, events.MappingStartEvent) and len(children) % 2 == 0:
                after_colon = children[-2].end + len(
                    re.split("(?<=:)|\n", self.text[children[-2].end :], maxsplit=1)[0]
                )
                children[-1] = _Node(after_colon, after_colon, [])  # the parser puts an empty value at what follows
        return _Node(
            start, inner.end_mark.index if event.flow_style else children[-1].end, children, not event.flow_style
        )

    def comments(self, start: int, end: int) -> str:
        return "".join(f"{comment}\n" for comment in re.findall("#.*", "".join(self._outside_values[start:end])))

    def _line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def _line_end(self, at: int) -> int:
        return self.text.index("\n", at) + 1

    def _lead(self, node: _Node) -> str:
        """What stands before it on its line."""
        return self.text[self._line_start(node.start) : node.start]

    def _deleted(self, first: _Node, last: _Node) -> Splice:
        start, end = self._line_start(first.start), self._line_end(last.end)
        return start, end, self.comments(start, end)

    def changes(self, node: _Node, old: Any, new: Any) -> Iterator[Splice]:
        if repr(old) == repr(new):
            return
        is_alike = bool(node.children and new) and type(old) is type(new)
        if is_alike and isinstance(new, dict) and self._takes_keys(node, old, new):
            yield from self._of_mapping(node, old, new)
        elif is_alike and isinstance(new, list) and (self._has_plain_items(node) or len(old) == len(new)):
            yield from self._of_list(node, old, new)
        else:
            line = self._line_start(node.start)
            yield line, line, self.comments(node.start, node.end)
            gap = " " if node.start == node.end else "  " * (node.is_block and not self._lead(node))
            yield node.start, node.end, gap + in_flow(new)

    def _takes_keys(self, node: _Node, old: dict[str, Any], new: dict[str, Any]) -> bool:
        """Whether keys can come and go a line at a time, or none need to."""
        first = node.children[0]
        return (node.is_block and (first.text in new or not self._lead(first).strip())) or old.keys() == new.keys()

    def _has_plain_items(self, node: _Node) -> bool:
        return node.is_block and all(re.fullmatch(" *- +", self._lead(item)) for item in node.children)

    def _of_mapping(self, node: _Node, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Splice]:
        entries = {key.text: (key, value) for key, value in zip(node.children[::2], node.children[1::2], strict=True)}
        for name, (key, value) in entries.items():
            if name in new and node is self.root and node.is_block and value.start == value.end and new[name]:
                first, _, parts = _entry(name, new[name], "").partition("\n")
                yield key.start, value.end, first
                yield self._line_end(value.end), self._line_end(value.end), parts
            elif name in new:
                yield from self.changes(value, old[name], new[name])
            elif name in old:
                yield self._deleted(key, value)
        end, indent = self._line_end(node.end), " " * len(self._lead(node.children[0]))
        added = {key: value for key, value in new.items() if key not in entries and old.get(key, ...) != value}
        yield end, end, "".join(_entry(key, value, indent) for key, value in added.items())

    def _of_list(self, node: _Node, old: list[Any], new: list[Any]) -> Iterator[Splice]:
        items, matcher = node.children, difflib.SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), False)
        stretches = [("", 0, len(old), 0, len(new))] if len(old) == len(new) else matcher.get_opcodes()
        for _, first, stop, new_first, new_stop in stretches:
            kept = min(stop - first, new_stop - new_first)
            for step in range(kept):
                yield from self.changes(items[first + step], old[first + step], new[new_first + step])
            yield from (self._deleted(item, item) for item in items[first + kept : stop])
            at = self._line_end(items[stop - 1].end) if stop else self._line_start(items[0].start)
            lines = (f"{self._lead(items[0])}{in_flow(item)}\n" for item in new[new_first + kept : new_stop])
            yield at, at, "".join(lines)
