"""How the rule card is laid out, and how large its text can be on one page.

A report runs no script, so nothing can measure the card. Its height is added up here instead, in ems, from the sizes
in templates/card.css.
"""

import math
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

# Inside the margins, at the usual size of text. A4 is the narrower paper, and Letter the shorter.
_PAGE_WIDTH = 50
_PAGE_HEIGHT = 69
_PERCENTS = range(110, 10, -2)  # of the usual size

_LINE = 1.25
_GAP = 0.5
_FRAME = 2.5  # the border and padding, on both sides together
_BOX_PADDING = 1.3  # likewise
_HEADING = 1.65
_BULLET = 1.2
_BETWEEN_ITEMS = 0.15
_PICTURE = 2.6
_FACE_WIDTH = 1.75
_FACE_HEIGHT = 2.5
_LEAST_FACES_WIDTH = 5.1
_RULE_COLUMNS = 3
_RULE_GAP = 1.2
_UNEVEN_COLUMNS = 2.5  # a rule is not split, so the longest column is above the average
_SHEET_ROW = 1.9

# Sizes of text, against the card's own.
_TITLE_SIZE = 1.6
_PERSON_SIZE = 1.15
_NAME_SIZE = 1.25  # against the text of its box
_NOTES_SIZE = 0.9
_RULES_SIZE = 0.85
_EXAMPLES_SIZE = 0.8

# Widths of letters.
_NARROW_LETTERS = "ijlft.,:;'!I "
_NARROW, _USUAL, _CAPITAL, _WIDE = 0.28, 0.55, 0.74, 1.0
_BOLD = 1.08

_MOST_BOXES = 20
_BOXES_WITHOUT_SERIES = 10
_WIDEST_NAMES = 16
_MOST_ACROSS = 4
_NARROWEST_BOX = 16


class CardSize(NamedTuple):
    scale: float  # of the printed text
    across: int  # people's boxes in a row
    boxes: int  # for games, on the score sheet
    names_width: int  # there


def card_layout(card: Any, title: str, warning: str, tonight: Sequence[str], expected: Sequence[str]) -> CardSize:
    """With the largest text at which the card fits."""
    boxes = min(card.sheet.games, _MOST_BOXES) if card.sheet.games > 1 else _BOXES_WITHOUT_SERIES
    longest_name = max(_width(name) for name in ["Game", *card.tasks])
    names_width = min(math.ceil(longest_name * _BOLD) + 1, _WIDEST_NAMES)

    for percent in _PERCENTS:
        scale = percent / 100
        width = _PAGE_WIDTH / scale - _FRAME
        across = _best_across(card, width)
        heights = [
            _FRAME,
            _text_height(title, width / _BOLD, _TITLE_SIZE),
            _people_height(card, width, across),
            _panels_height(card, tonight, width),
            _notes_height(card, expected, warning, width),
            _rules_height(card, width),
            _sheet_height(card.sheet, width, names_width),
        ]
        if scale * sum(heights) <= _PAGE_HEIGHT:
            break
    return CardSize(scale, across, boxes, names_width)


def _best_across(card: Any, width: float) -> int:
    """How many boxes in a row take least room, of those that are wide enough to read."""
    most = min(len(card.tasks), _MOST_ACROSS, int(width / _NARROWEST_BOX))
    return min(range(1, most + 1), key=lambda across: _people_height(card, width, across))


def _people_height(card: Any, width: float, across: int) -> float:
    inside = _column_width(width, across, _GAP) / _PERSON_SIZE - _BOX_PADDING
    boxes = [_person_height(name, tasks or [card.usual_task], inside) for name, tasks in card.tasks.items()]
    return sum(_GAP + _PERSON_SIZE * max(boxes[start : start + across]) for start in range(0, len(boxes), across))


def _person_height(name: str, tasks: Sequence[Any], width: float) -> float:
    height = _BOX_PADDING + _text_height(name, width / _BOLD, _NAME_SIZE)
    beside_picture = width - _PICTURE - _GAP
    for task in tasks:
        words = _text_height(task.text, beside_picture / _BOLD) + _text_height(task.detail, beside_picture)
        examples = [_EXAMPLES_SIZE * _FACE_WIDTH * len(example.cards) for example in task.examples]
        rows_of_examples = _rows(examples, beside_picture, gap=_EXAMPLES_SIZE)
        height += 2 * _BETWEEN_ITEMS + max(words + rows_of_examples * _EXAMPLES_SIZE * _FACE_HEIGHT, _PICTURE)
    return height


def _panels_height(card: Any, tonight: Sequence[str], width: float) -> float:
    inside = _column_width(width, len(card.corrections) + 1, _GAP) - _BOX_PADDING
    panels = [_list_height(section.lines, inside) for section in card.corrections]
    panels.append(_list_height(tonight, inside) + _list_height([card.next_time], inside))
    return _GAP + _BOX_PADDING + max(panels)


def _notes_height(card: Any, expected: Sequence[str], warning: str, width: float) -> float:
    inside = _column_width(width / _NOTES_SIZE, 2, _GAP) - _BOX_PADDING
    tips = _list_height(card.tips_as_printed, inside) if card.tips else 0
    height = _GAP + max(_list_height(expected, inside) + tips, _list_height(card.guests, inside))
    if warning:
        height += _BOX_PADDING + _text_height(warning, width)
    return _NOTES_SIZE * height


def _rules_height(card: Any, width: float) -> float:
    column = _column_width(width / _RULES_SIZE, _RULE_COLUMNS, _RULE_GAP)
    end_to_end = 0.0
    for section in card.sections:
        end_to_end += _list_height(section.lines, column, in_bold=card.house_rules)
        for example in section.examples:
            end_to_end += _example_height(example, column - _BULLET)
    return 2 * _GAP + _HEADING + _RULES_SIZE * (end_to_end / _RULE_COLUMNS + _UNEVEN_COLUMNS)


def _example_height(example: Any, width: float) -> float:
    caption = f"{example.name}: {example.meaning}"
    if example.is_own_text:  # its cards are as wide as their words, and the caption goes under them
        faces = [_EXAMPLES_SIZE * (_BOLD * _width(text) + _GAP) for text in example.cards]
        return _rows(faces, width, _BETWEEN_ITEMS) * _FACE_HEIGHT + _text_height(caption, width) + _GAP
    beside_faces = width - max(_FACE_WIDTH * len(example.cards), _LEAST_FACES_WIDTH) - _GAP
    return max(_text_height(caption, beside_faces / _BOLD) + _BETWEEN_ITEMS, _FACE_HEIGHT)


def _sheet_height(sheet: Any, width: float, names_width: float) -> float:
    rows = [max(_text_height(name, names_width / _BOLD), _SHEET_ROW) for name in sheet.first_boxes]
    return _NOTES_SIZE * (_GAP + _text_height(sheet.caption, width) + _LINE + sum(rows))


def _column_width(width: float, columns: int, gap: float) -> float:
    return (width - gap * (columns - 1)) / columns


def _list_height(lines: Sequence[str], width: float, in_bold: frozenset[str] = frozenset()) -> float:
    """With its heading."""
    height = _HEADING
    for line in lines:
        weight = _BOLD if line in in_bold else 1
        height += _BETWEEN_ITEMS + _text_height(line, (width - _BULLET) / weight)
    return height


def _text_height(text: str, width: float, size: float = 1) -> float:
    return size * _LINE * _rows([_width(word) for word in text.split()], width / size, gap=_NARROW)


def _rows(widths: Sequence[float], room: float, gap: float) -> int:
    """How many rows these things take when they wrap. One that is wider than a row is broken."""
    rows = 0
    used = math.inf  # of the last row
    for width in widths:
        if used + gap + width <= room:
            used += gap + width
        else:
            whole_rows, used = divmod(width, room)
            rows += int(whole_rows) + 1
    return rows


def _width(text: str) -> float:
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in _NARROW_LETTERS:
        return _NARROW
    if letter in "MW" or unicodedata.east_asian_width(letter) in ("W", "F"):
        return _WIDE
    return _CAPITAL if letter.isupper() or letter in "mw" else _USUAL
