"""Writes changed values into a config's own text, and leaves every other character as it is.

A comment stays with its item, and goes when that item does. A round trip through ruamel would indent the file anew,
and give the comments of whatever is deleted to its neighbour.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from cardslap_sim.config.document import Document, as_yaml, on_one_line, read_text
from cardslap_sim.config.parsing import Node
from cardslap_sim.config.rewriting import matching
from cardslap_sim.config.rewriting.layout import Comments, Layout, indented
from cardslap_sim.config.rewriting.matching import Item
from cardslap_sim.errors import ConfigError
from cardslap_simulate.settings.reading import Location, folded

_INDENT = 2
_DEPTH_OF_OTHER_SECTIONS = 3  # as of `other_games.ratuki.played`
_COMMENT = re.compile(r"(?m)(?:^|(?<=\s))#.*\n")
_COMMENTED_HEADING = re.compile(r"[>|][-+\d]*(?P<comment>\s+#.*)")  # such as `>-  # our night`


class Splice(NamedTuple):
    """A stretch of the text, and what replaces it."""

    start: int
    end: int
    text: str


def spliced(
    document: Document,
    tree: dict[str, Any],
    *,
    moved: Mapping[Any, str | None] | None = None,
    by_position: tuple[type, ...] = (),
) -> Document:
    """The document, changed to say `tree`.

    `moved` has the lines of sections that come from elsewhere, by their new location. `by_position` is for changes
    that move nothing: in containers of these types, each new item is the old one in the same place.
    """
    text, tree = _whole_lines(document), document.deck_files.by_name(tree)
    assert document.root is not None
    # An alias ties a value to others. If those must not change with it, the second try writes every alias out.
    for keep_aliases in (True, False):
        writer = _Writer(text, moved or {}, by_position, keep_aliases)
        try:
            splices = writer.changes(document.root, tree, (), in_block=False)
            result = document.with_text(writer.applied(0, len(text), splices))
        except ConfigError:
            continue
        if not result.faults and _says(result.tree, tree):
            return result
    # No value is ever lost to an odd layout: the file is then written afresh, under its comments.
    return document.with_text("".join(_COMMENT.findall(text)) + as_yaml(tree))


def section_lines(document: Document, *keys: str) -> str | None:
    """The lines of a section with its comments, with no indent. None if it is between brackets."""
    layout = Layout(_whole_lines(document))
    node = document.root
    for key in keys[:-1]:
        node = node.child(key) if node else None
    section = node.child(keys[-1]) if node else None
    if node is None or section is None or not node.is_block:
        return None
    number = next(number for number, child in enumerate(node.children) if child is section)
    lines = layout.lines_of(node, number)
    return indented(layout.text[lines.start : lines.end], -lines.indent)


def _whole_lines(document: Document) -> str:
    """Its text, ending with a line break."""
    return (document.text or "").removesuffix("\n") + "\n"


def _says(read: Any, wanted: Any) -> bool:
    """Whether the new text reads as it should. A number such as 1e-07 rightly comes back as text."""
    if read == wanted:
        return True
    if isinstance(wanted, dict):
        has_its_keys = isinstance(read, dict) and read.keys() == wanted.keys()
        return has_its_keys and all(_says(read[key], value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return isinstance(read, list) and len(read) == len(wanted) and all(map(_says, read, wanted))
    return read == read_text(f"[{on_one_line(wanted)}]", "").tree[0]


def _is_section(location: Location, value: Any) -> bool:
    """Whether it is written with a line for each of its parts."""
    if not (location and value and isinstance(value, list | dict)):
        return False
    if folded(location[0]) == "other_games":
        return len(location) <= _DEPTH_OF_OTHER_SECTIONS
    return len(location) == 1


def _with_other_games_last(items: list[Item]) -> list[Item]:
    """New top-level keys go above `other_games`, unless the user has put something below it."""
    last_old = max((place for place, item in enumerate(items) if item.old is not None), default=-1)
    for place, item in enumerate(items):
        if folded(item.key) == "other_games" and place >= last_old:
            return [*items[:place], *items[place + 1 :], item]
    return items


class _Writer:
    """Compares the nodes of a text with their new values, and works out the splices."""

    def __init__(
        self, text: str, moved: Mapping[Any, str | None], by_position: tuple[type, ...], keep_aliases: bool
    ) -> None:
        self._text = text
        self._layout = Layout(text)
        self._moved = moved
        self._by_position = by_position
        self._keep_aliases = keep_aliases

    def applied(self, start: int, end: int, splices: Iterable[Splice]) -> str:
        """A stretch of the text, with splices that lie inside it. Those at one place keep their order."""
        parts = []
        for splice in sorted(splices, key=lambda one: (one.start, one.end)):
            parts += [self._text[start : splice.start], splice.text]
            start = splice.end
        return "".join([*parts, self._text[start:end]])

    def changes(self, node: Node, new: Any, location: Location, in_block: bool) -> Iterator[Splice]:
        """The splices that turn a node into its new value. `in_block` says that what holds it has no brackets."""
        is_same = node.value is new or (type(node.value) is type(new) and node.value == new)
        may_hold_an_alias = node.is_alias or bool(node.children)
        if is_same and (self._keep_aliases or not may_hold_an_alias):
            return
        can_change_by_item = node.children and new and type(node.value) is type(new)
        if not can_change_by_item:
            yield from self._replaced(node, new, location, in_block)
            return
        items = self._items(node, new, location)
        has_the_same_items = [item.old for item in items] == list(range(len(node.children)))
        if has_the_same_items:
            for item in items:
                yield from self._item_changes(node, item, location)
        elif node.is_block:
            yield from self._of_block(node, items, location)
        else:
            yield self._of_flow(node, items, location)

    def _items(self, node: Node, new: Any, location: Location) -> list[Item]:
        """The items of the new list or mapping, each with the old one that it is."""
        if isinstance(new, self._by_position) and self._keep_aliases:
            in_place = matching.in_the_same_places(node, new)
            if in_place is not None:
                return in_place
        if isinstance(new, list):
            return matching.of_list(node.value, new)
        items = matching.of_mapping(node, new, keep_merges=self._keep_aliases)
        return items if location else _with_other_games_last(items)

    def _item_changes(self, node: Node, item: Item, location: Location) -> Iterator[Splice]:
        assert item.old is not None
        child = node.children[item.old]
        if child.key and child.key.value != item.key:
            yield Splice(child.key.start, child.key.end, on_one_line(item.key))
        step = item.old if item.key is None else item.key
        yield from self.changes(child, item.value, (*location, step), node.is_block)

    def _replaced(self, node: Node, new: Any, location: Location, in_block: bool) -> Iterator[Splice]:
        """The whole value. A comment beside its key stays."""
        layout = self._layout
        end = layout.end_of(node)
        if node.key is None or not in_block:
            yield Splice(node.start, end, self._value_text(node, new))
            return

        after_colon = self._text.index(":", node.key.end) + 1
        if node.is_block:
            first = layout.lines_of(node, 0)
            last = layout.lines_of(node, len(node.children) - 1)
            yield Splice(after_colon, after_colon, f" {on_one_line(new)}")
            yield Splice(first.start, last.end, "")
        elif _is_section(location, new) and not node.value:
            indent = node.key.start - layout.line_start(node.key.start)
            yield Splice(after_colon, end, "")
            yield Splice(layout.line_end(end), layout.line_end(end), self._parts(location, new, indent + _INDENT))
        else:
            yield Splice(node.start, end, self._value_text(node, new))

    def _value_text(self, node: Node, new: Any) -> str:
        """What takes the place of the node's own characters."""
        if node.start == self._layout.end_of(node):  # nothing was typed
            lacks_a_colon = node.key is not None and node.key.end == node.start  # as in `{age}`
            return (": " if lacks_a_colon else " ") + on_one_line(new)
        # A `>` or `|` text may have a comment on its first line, in the midst of the value.
        heading = _COMMENTED_HEADING.match(self._text, node.start, self._layout.line_end(node.start))
        return on_one_line(new) + (heading["comment"] if heading else "")

    def _new_lines(self, location: Location, item: Item, indent: int) -> str:
        """For an item that the text does not have yet."""
        margin = " " * indent
        if item.key is None:
            return f"{margin}- {on_one_line(item.value)}\n"
        location = (*location, item.key)
        moved = self._moved.get(location)
        if moved:
            return indented(moved, indent)
        if _is_section(location, item.value):
            return f"{margin}{on_one_line(item.key)}:\n" + self._parts(location, item.value, indent + _INDENT)
        return f"{margin}{on_one_line(item.key)}: {on_one_line(item.value)}\n"

    def _parts(self, location: Location, section: Any, indent: int) -> str:
        pairs = section.items() if isinstance(section, dict) else [(None, value) for value in section]
        return "".join(self._new_lines(location, Item(None, key, value), indent) for key, value in pairs)

    def _of_block(self, node: Node, items: list[Item], location: Location) -> Iterator[Splice]:
        """Items that are still in order stay where they are. Each other one is written after the one before it."""
        first = self._layout.lines_of(node, 0)
        staying: list[int] = []
        for item in items:
            if item.old is not None and (not staying or item.old > staying[-1]):
                staying.append(item.old)
                yield from self._item_changes(node, item, location)
                continue
            if item.old is None:
                lines = self._new_lines(location, item, first.indent)
            else:
                old = self._layout.lines_of(node, item.old)
                lines = self.applied(old.start, old.end, self._item_changes(node, item, location))
                lines = " " * old.indent + lines if old.shares_a_line else lines
            if staying:
                after = self._layout.lines_of(node, staying[-1]).end
                yield Splice(after, after, lines)
            elif first.shares_a_line:
                yield Splice(first.start, first.start, lines.lstrip(" ") + " " * first.indent)
            else:
                yield Splice(first.start, first.start, lines)

        for number in set(range(len(node.children))).difference(staying):
            gone = self._layout.lines_of(node, number)
            yield Splice(gone.start, gone.end, "\n" if gone.shares_a_line else "")

    def _of_flow(self, node: Node, items: list[Item], location: Location) -> Splice:
        """Items between brackets stay on one line, or else get a line each."""
        texts = [self._flow_item(node, item, location) for item in items]
        opening, closing = "[]" if isinstance(node.value, list) else "{}"
        bracket = self._layout.opening_bracket(node)
        if bracket is None or "\n" not in self._text[bracket : node.end]:
            return Splice(bracket or node.start, node.end, f"{opening}{', '.join(texts)}{closing}")

        heading, comments, last_comments = self._layout.comments_in(node, bracket)
        margin, closing_margin = self._margins(node, bracket)
        lines = [opening + heading]
        for item, text in zip(items, texts, strict=True):
            own = Comments([], "") if item.old is None else comments[item.old]
            comma = "," if item is not items[-1] or self._ends_with_a_comma(node) else ""
            lines += [margin + comment for comment in own.above]
            lines.append(f"{margin}{text}{comma}{own.beside}")
        lines += [margin + comment for comment in last_comments]
        return Splice(bracket, node.end, "\n".join([*lines, closing_margin + closing]))

    def _flow_item(self, node: Node, item: Item, location: Location) -> str:
        if item.old is not None:
            child = node.children[item.old]
            return self.applied(child.item_start, child.end, self._item_changes(node, item, location))
        value = on_one_line(item.value)
        return value if item.key is None else f"{on_one_line(item.key)}: {value}"

    def _margins(self, node: Node, bracket: int) -> tuple[str, str]:
        """For the items and for the closing bracket. Each keeps its own if it begins a line."""
        layout = self._layout
        first_line = self._text[layout.line_start(bracket) : bracket]
        deeper = " " * (len(first_line) - len(first_line.lstrip(" -")) + _INDENT)
        before_item = self._text[layout.line_start(node.children[0].item_start) : node.children[0].item_start]
        before_closing = self._text[layout.line_start(node.end - 1) : node.end - 1]
        item_margin = deeper if before_item.strip() else before_item
        closing_margin = deeper if before_closing.strip() else before_closing
        return item_margin, closing_margin

    def _ends_with_a_comma(self, node: Node) -> bool:
        return "," in re.sub("#.*", "", self._text[node.children[-1].end : node.end])
