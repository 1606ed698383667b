"""Bytes to text, for every file that people write."""

import locale
from typing import NamedTuple

import charset_normalizer

_UNICODE = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]


class Decoded(NamedTuple):
    text: str
    code_page: str | None  # if it is not Unicode. A file does not say which, so this is a guess


def decoded(data: bytes) -> Decoded | None:
    """None if it is not text."""
    encodings = [*_UNICODE, locale.getencoding(), "cp1252"]
    best = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=1.0).best()
    return None if best is None else Decoded(str(best), None if best.encoding in _UNICODE else best.encoding)
