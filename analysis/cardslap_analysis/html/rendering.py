"""Fills in the HTML templates. Users' text is always escaped."""

import base64
import functools
import hashlib
import re
from importlib import resources
from typing import Any

import jinja2
from markupsafe import Markup

from cardslap_analysis.html.card_size import card_layout
from cardslap_analysis.text import shown

# The one script that a report's content security policy allows.
_PRINT_CARD = "document.body.className='only-card';onafterprint=()=>document.body.className='';print()"
_RIGHT_TO_LEFT = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"  # Hebrew, Arabic and their kin
_RIGHT_TO_LEFT_WORDS = re.compile(f"{_RIGHT_TO_LEFT}+(?:[ -]{_RIGHT_TO_LEFT}+)*")
_LEFT_TO_RIGHT_MARK = "\u200e"


def _as_text(value: object) -> str:
    """Without the mark, two Arabic names in a list would change places, and take the numbers between them along."""
    if isinstance(value, Markup):
        return value
    return _RIGHT_TO_LEFT_WORDS.sub(lambda words: words[0] + _LEFT_TO_RIGHT_MARK, shown(value))


@functools.cache
def _templates() -> jinja2.Environment:
    folder = resources.files(__package__) / "templates"
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    print_hash = base64.b64encode(hashlib.sha256(_PRINT_CARD.encode()).digest()).decode()
    environment.globals.update(print_card=_PRINT_CARD, print_hash=print_hash, card_layout=card_layout)
    environment.filters["base64"] = lambda data: Markup(base64.b64encode(data).decode())
    return environment


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)
