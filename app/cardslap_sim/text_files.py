"""Bytes to text, for every file that people write."""

import locale
from typing import NamedTuple

import charset_normalizer

_UNICODE = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]


class Decoded(NamedTuple):
    text: str
    code_page: str | None  # if it is not Unicode. A file does not say which, so this is a guess


def decoded(data: bytes, *more_code_pages: str) -> Decoded | None:
    """None if it is not text."""
    encodings = [*_UNICODE, locale.getencoding(), "cp1252", *more_code_pages]
    # Only the start is judged for oddness: it shows UTF-16, while a rare name further on would count against UTF-8.
    best = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=100, steps=1, chunk_size=14).best()
    return None if best is None else Decoded(str(best), None if best.encoding in _UNICODE else best.encoding)
