"""Where the items of a list or mapping lie in a config's text, and which comments are theirs."""

import re
from typing import NamedTuple

from cardslap_sim.config.parsing import Node

_COMMENT_LINE = re.compile(r"(?P<indent> *)#.*\n")
_OPENING_BRACKET = re.compile(r"[\[{]")
# Settings that are switched off by a #, which say nothing about the item below.
_SWITCHED_OFF = re.compile(r" *#\s*(- |[\w.]+:|kept for )")


class Lines(NamedTuple):
    """An item of a block, with its comments."""

    start: int
    end: int
    indent: int  # of its key or dash
    shares_a_line: bool  # with the dash of the item that holds it, as the first key in `- name: Gran` does


class Comments(NamedTuple):
    """Those of an item between brackets."""

    above: list[str]
    beside: str


class Layout:
    """Places are indices into the text. A block is a list or mapping without brackets, and a flow is one with them."""

    def __init__(self, text: str) -> None:
        self.text = text  # which ends with a line break

    def line_start(self, index: int) -> int:
        return self.text.rfind("\n", 0, index) + 1

    def line_end(self, index: int) -> int:
        """Past the line break."""
        return self.text.index("\n", index) + 1

    def end_of(self, node: Node) -> int:
        """The parser's own end of a `>` or `|` text takes in the line breaks after it."""
        last = node
        while last.children:
            last = last.children[-1]
        keeps_blank_lines = isinstance(last.value, str) and last.value.endswith("\n\n")  # as `|+` does
        if keeps_blank_lines and self.text[node.end - 1] == "\n":
            return node.end - 1
        return node.start + len(self.text[node.start : node.end].rstrip())

    def lines_of(self, block: Node, number: int) -> Lines:
        """An item's own comments are those on its lines, those just above it, and indented ones just below."""
        item = block.children[number]
        previous_end = self.end_of(block.children[number - 1]) if number else block.start
        first = item.item_start if item.key else self._dash_before(item, previous_end)
        start = self.line_start(first)
        indent = first - start
        end = self._past_comments_below(self.line_end(self.end_of(item)), indent)

        if self.text[start:first].strip():
            return Lines(first, end, indent, shares_a_line=True)
        is_first_in_the_file = number == 0 and item.key is not None and indent == 0
        if not is_first_in_the_file:  # what stands above that is about the whole file
            start = self._before_comments_above(start, indent, limit=previous_end if number else 0)
        return Lines(start, end, indent, shares_a_line=False)

    def _past_comments_below(self, end: int, indent: int) -> int:
        while True:
            comment = _COMMENT_LINE.match(self.text, end)
            if not comment or len(comment["indent"]) <= indent:
                return end
            end = comment.end()

    def _before_comments_above(self, start: int, indent: int, limit: int) -> int:
        while start > 0:
            above = self.line_start(start - 1)
            comment = _COMMENT_LINE.match(self.text, above)
            is_theirs = comment and len(comment["indent"]) == indent and not _SWITCHED_OFF.match(self.text, above)
            if not is_theirs or above < limit:
                break
            start = above
        return start

    def _dash_before(self, item: Node, previous_end: int) -> int:
        # Comments are blanked out, since they may hold dashes too.
        gap = re.sub(r"#.*", lambda comment: " " * len(comment[0]), self.text[previous_end : item.start])
        return previous_end + gap.rindex("-")

    def opening_bracket(self, flow: Node) -> int | None:
        """After any anchor. The mapping in `[a: 1]` has none."""
        if flow.children and flow.children[0].item_start == flow.start:
            return None
        bracket = _OPENING_BRACKET.search(self.text, flow.start)
        return bracket.start() if bracket else None

    def comments_in(self, flow: Node, bracket: int) -> tuple[str, list[Comments], list[str]]:
        """The comment beside the opening bracket, each item's, and those after the last item."""
        starts = [*(item.item_start for item in flow.children), flow.end - 1]
        ends = [bracket + 1, *(self.end_of(item) for item in flow.children)]
        besides = []
        aboves = []
        for end, next_start in zip(ends, starts, strict=True):
            rest_of_line, _, later_lines = self.text[end:next_start].partition("\n")
            beside = re.search(r"\s*#.*", rest_of_line)
            besides.append(beside[0] if beside else "")
            aboves.append(re.findall(r"#.*", later_lines))
        items = [Comments(above, beside) for above, beside in zip(aboves[:-1], besides[1:], strict=True)]
        return besides[0], items, aboves[-1]


def indented(lines: str, by: int) -> str:
    """To the right, or with a negative number to the left as far as each line can go."""
    if by >= 0:
        return re.sub(r"(?m)^(?=.)", " " * by, lines)
    return re.sub(rf"(?m)^ {{0,{-by}}}", "", lines)
