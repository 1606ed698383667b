"""How far the rule card's text must shrink to fit one page. The figures follow templates/card.html, in ems."""

import math
import unicodedata
from typing import Any

_PAGE = 73  # Letter, which is shorter than A4, by these generous figures
_COLUMN = 34  # characters across, in a wide font
_LINE = 1.3


def card_scale(card: Any, title: str, *paragraphs: str) -> float:
    def height(scale: float) -> float:
        def folded(text: str, across: float) -> float:
            return _LINE * math.ceil(
                sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text) / across
            )

        across = _COLUMN / scale
        lines = [*(line for section in card.sections for line in section.lines), *card.personal, *card.ladder]
        examples = [one for section in card.sections for one in section.examples]
        columns = 2.6 * (len(card.sections) + 2) + sum(0.2 + folded(line, across) for line in lines)
        columns += sum(0.3 + max(folded(one.name + one.meaning, across - 15), 2.6) for one in examples)
        below = sum(1.2 + folded(text, 2.2 * across) for text in paragraphs) + 3.3 + 2.05 * len(card.starts)
        return scale * (5 + 1.6 * folded(title, 1.2 * across) + columns / 2 + below)

    return next((step / 100 for step in range(100, 20, -2) if height(step / 100) <= _PAGE), 0.2)
