"""How far the rule card's text must shrink to fit one page. Heights are in ems, and follow templates/card.html."""

import math
import unicodedata
from typing import Any

_PAGE = 73  # Letter, which is shorter than A4, by these generous figures
_FRAME = 5
_LINE = 1.3
_HEADING = 2.6
_EXAMPLE = 2.6  # a row of pictured cards
_BOXES_HEADER = 3.3
_BOXES_ROW = 2.05

# In characters of a wide font.
_COLUMN_WIDTH = 34
_EXAMPLE_WIDTH = 15

_SMALLEST_PERCENT = 20


def card_scale(card: Any, title: str, *paragraphs: str) -> float:
    """The largest scale, up to 1, at which the card fits."""
    for percent in range(100, _SMALLEST_PERCENT, -2):
        scale = percent / 100
        if scale * _height(card, title, paragraphs, _COLUMN_WIDTH / scale) <= _PAGE:
            return scale
    return _SMALLEST_PERCENT / 100


def _height(card: Any, title: str, paragraphs: tuple[str, ...], column_width: float) -> float:
    """The title, the rules in two columns, and below them the paragraphs and the boxes for the wins."""
    title_height = 1.6 * _text_height(title, 1.2 * column_width)
    below = sum(1.2 + _text_height(text, 2.2 * column_width) for text in paragraphs)
    boxes = _BOXES_HEADER + _BOXES_ROW * len(card.starts)
    return _FRAME + title_height + _rules_height(card, column_width) / 2 + below + boxes


def _rules_height(card: Any, width: float) -> float:
    """As one long column."""
    lines = [*(line for section in card.sections for line in section.lines), *card.personal, *card.ladder]
    examples = [one for section in card.sections for one in section.examples]
    height = _HEADING * (len(card.sections) + 2)  # the handicaps and the ladder have headings too
    height += sum(0.2 + _text_height(line, width) for line in lines)
    for example in examples:
        height += 0.3 + max(_text_height(example.name + example.meaning, width - _EXAMPLE_WIDTH), _EXAMPLE)
    return height


def _text_height(text: str, width: float) -> float:
    length = sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in text)
    return _LINE * math.ceil(length / width)
