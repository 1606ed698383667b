"""Fills in the HTML templates. Users' text is always escaped."""

import base64
import functools
import hashlib
from importlib import resources
from typing import Any

import jinja2
from markupsafe import Markup

from cardslap_analysis.reports.card_size import card_layout
from cardslap_analysis.text import shown

# The one script that a report's content security policy allows.
_PRINT_CARD = "document.body.className='only-card';onafterprint=()=>document.body.className='';print()"


@functools.cache
def _templates() -> jinja2.Environment:
    folder = resources.files(__package__) / "templates"
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: value if isinstance(value, Markup) else shown(value),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    print_hash = base64.b64encode(hashlib.sha256(_PRINT_CARD.encode()).digest()).decode()
    environment.globals.update(print_card=_PRINT_CARD, print_hash=print_hash, card_layout=card_layout)
    environment.filters["base64"] = lambda data: Markup(base64.b64encode(data).decode())
    return environment


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)
